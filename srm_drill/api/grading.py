"""Grading answers, and grading them again after a decision."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path

from srm_drill.answers.marking import fit
from srm_drill.api.grading_run import Graded, Run
from srm_drill.class_files.answer_files import list_files
from srm_drill.class_files.answers import read_answers
from srm_drill.class_files.ownership import Owners
from srm_drill.class_files.response import Parts
from srm_drill.core.errors import DrillError, argument, counted, suggestion
from srm_drill.core.files import StrPath
from srm_drill.core.progress import Progress, unwatched
from srm_drill.grading.decisions import (
    Amount,
    Decision,
    in_words,
    load_decisions,
)
from srm_drill.grading.submission import Submission
from srm_drill.record.drill import Drill, Exercise
from srm_drill.record.storage import opened_drill


def grade(
    folder: StrPath,
    answers: StrPath | Sequence[StrPath] | Mapping[str, object],
    *,
    sheet: str | None = None,
    follow_through: Amount | None = None,
    feedback: bool = False,
    gradebook: StrPath | None = None,
    gradebook_column: str | None = None,
    columns: Mapping[str, str] | None = None,
    progress: Progress = unwatched,
) -> Graded:
    """Mark `answers`, and write the results of all the sheets graded so far.

    `answers` is files and folders, or one sheet's answers by part, as in {"1a": "tie"}.
    `follow_through` is remembered for the drill.
    """
    with opened_drill(Path(folder)) as drill:
        run = Run(Path(folder), drill, feedback, gradebook, gradebook_column, progress)
        run.set_follow_through(follow_through)
        if isinstance(answers, Mapping):
            given = {chosen_sheet(drill, sheet): _typed_submission(drill, answers)}
        else:
            named = [answers] if isinstance(answers, str | PathLike) else answers
            if not named:
                raise DrillError("Name at least one file of answers.")
            paths = list_files([Path(path) for path in named])
            found = read_answers(
                paths, drill.part_ids, drill.people, sheet, columns, _fit_to(drill)
            )
            given, run.attention = found.submissions, found.attention
            run.inputs += paths
        run.attention += run.register.take(given, whole_files=sheet is None)
        return run.finish(given, whole_class=sheet is None or gradebook is not None)


def regrade(
    folder: StrPath,
    decide: Iterable[Decision] = (),
    *,
    undo: Iterable[int] = (),
    forget: Iterable[str] = (),
    sheet: str | None = None,
    follow_through: Amount | None = None,
    feedback: bool = False,
    gradebook: StrPath | None = None,
    gradebook_column: str | None = None,
    progress: Progress = unwatched,
) -> Graded:
    """Store these decisions, drop those numbered in `undo`, and mark the answers again.

    The answers of the sheets in `forget` are dropped, which makes those students absent.
    With `sheet`, the result is about that sheet alone.
    """
    with opened_drill(Path(folder)) as drill:
        run = Run(Path(folder), drill, feedback, gradebook, gradebook_column, progress)
        run.set_follow_through(follow_through)
        run.undo(set(undo))
        for decision in decide:
            run.decide(decision)
        if not run.register.submissions and (feedback or gradebook or not run.has_decided):
            raise DrillError(
                f"Nothing is graded yet. Start with: srm-drill grade {argument(folder)} FILE"
            )
        for code in {Owners(drill.people).chosen(who, "--forget") for who in forget}:
            if run.register.submissions.pop(code, None) is None:
                raise DrillError(f"--forget: no answers have been graded for sheet {code}.")
        # Not the same command, since a second --undo would drop another decision.
        run.to_finish = f"run srm-drill regrade {argument(folder)}" + " --feedback" * feedback
        run.to_finish += "" if gradebook is None else f" --gradebook {argument(gradebook)}"
        shown = run.register.submissions
        if sheet is not None:
            if (code := chosen_sheet(drill, sheet)) not in shown:
                raise DrillError(f"--sheet: no answers have been graded for sheet {code}.")
            shown = {code: shown[code]}
        return run.finish(shown, whole_class=sheet is None or gradebook is not None)


def decisions_made(folder: StrPath) -> list[str]:
    """The drill's decisions in words, in the order that `regrade` counts them from 1."""
    with opened_drill(Path(folder)) as drill:
        return list(in_words(load_decisions(Path(folder), drill), drill))


def chosen_sheet(drill: Drill, sheet: str | None) -> str:
    if sheet is not None:
        return Owners(drill.people).chosen(sheet)
    if len(drill.sheets) > 1:
        raise DrillError(
            f"This drill has {counted(len(drill.sheets), 'sheet')}. Say whose answers these are "
            "with --sheet CODE, or name a file of answers."
        )
    return drill.sheets[0].code


def _fit_to(drill: Drill) -> Callable[[str, str, str], int]:
    sheets = {sheet.code: sheet for sheet in drill.sheets}
    places = {part.id: (slot, at) for slot in drill.slots for at, part in enumerate(slot.parts)}

    def judge(code: str, part: str, text: str) -> int:
        slot, position = places[part]
        exercise = Exercise(drill, slot, sheets[code].problems[slot.number - 1])
        return fit(exercise, position, text)

    return judge


def _typed_submission(drill: Drill, answers: Mapping[str, object]) -> Submission:
    parts, typed = Parts(drill.part_ids), {}
    for label, answer in answers.items():
        if (part := parts.find(label)) is None:
            raise DrillError(f"This drill has no part {label}.{suggestion(label, parts.ids)}")
        typed[part] = "" if answer is None else str(answer).strip()
    return Submission(typed, "typed answers")
