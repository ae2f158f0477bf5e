"""Grading answers, and grading them again after a decision."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path

from srm_drill.api.grading_run import Graded, Run, open_papers
from srm_drill.class_files.answer_files import list_files
from srm_drill.class_files.answers import read_answers
from srm_drill.class_files.papers import Papers
from srm_drill.class_files.response import Parts, Response
from srm_drill.class_files.scan_files import may_hold_scans
from srm_drill.core.errors import DrillError, argument, counted, suggestion
from srm_drill.core.files import StrPath
from srm_drill.core.progress import Progress, unwatched
from srm_drill.grading.decisions import (
    Amount,
    Decision,
    in_words,
    load_decisions,
)
from srm_drill.grading.history import History, history_of
from srm_drill.grading.submission import Entry, Paper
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
    gradebook_max: float | None = None,
    columns: Mapping[str, str] | None = None,
    progress: Progress = unwatched,
) -> Graded:
    """Mark `answers`, and write the results of all the sheets graded so far.

    `answers` is files and folders (scans too), or one sheet's answers by part, as in {"1a": "tie"}.
    Other parts keep their answers; None or "" takes one away.
    `follow_through` is remembered for the drill.
    """
    with opened_drill(Path(folder)) as drill:
        run = Run(
            Path(folder), drill, feedback, gradebook, gradebook_column, gradebook_max, progress
        )
        run.set_follow_through(follow_through)
        given: Collection[str]
        if isinstance(answers, Mapping):
            paper = chosen_paper(run.papers(), sheet)
            _take_typed(run, paper, answers)
            given = [paper.key]
        else:
            named = [answers] if isinstance(answers, str | PathLike) else answers
            if not named:
                raise DrillError("Name at least one file of answers.")
            paths = list_files([Path(path) for path in named])
            given = _take_files(run, paths, sheet, columns)
        return run.finish(given, whole_class=sheet is None or gradebook is not None)


def regrade(
    folder: StrPath,
    decide: Iterable[Decision] = (),
    *,
    undo: Iterable[int] = (),
    forget: Iterable[str] = (),
    restore: Iterable[tuple[str, int]] = (),
    sheet: str | None = None,
    follow_through: Amount | None = None,
    feedback: bool = False,
    gradebook: StrPath | None = None,
    gradebook_column: str | None = None,
    gradebook_max: float | None = None,
    progress: Progress = unwatched,
) -> Graded:
    """Store these decisions, drop those numbered in `undo`, and mark the answers again.

    The students in `forget` become absent. Each one in `restore` gets back the answers that have
    that number in `answer_history`.
    With `sheet`, the result is about that sheet alone.
    """
    with opened_drill(Path(folder)) as drill:
        run = Run(
            Path(folder), drill, feedback, gradebook, gradebook_column, gradebook_max, progress
        )
        run.set_follow_through(follow_through)
        run.undo(set(undo))
        for decision in decide:
            run.decide(decision)
        if not run.register.papers and (feedback or gradebook or not run.has_decided):
            raise DrillError(
                f"Nothing is graded yet. Start with: srm-drill grade {argument(folder)} FILE"
            )
        for paper in {
            p.key: p for p in (_graded_paper(run, w, "--forget") for w in forget)
        }.values():
            run.register.forget(paper)
        for who, number in restore:
            _restore(run, who, number)
        # Not the same command, since a second --undo would drop another decision.
        run.to_finish = f"run srm-drill regrade {argument(folder)}" + " --feedback" * feedback
        upload = {"": gradebook, "-column": gradebook_column, "-max": gradebook_max}
        for option, value in upload.items():
            run.to_finish += "" if value is None else f" --gradebook{option} {argument(value)}"
        shown = run.register.papers if sheet is None else [_graded_paper(run, sheet, "--sheet")]
        keys = {paper.key for paper in shown}
        return run.finish(keys, whole_class=sheet is None or gradebook is not None)


def decisions_made(folder: StrPath) -> list[str]:
    """The drill's decisions in words, in the order that `regrade` counts them from 1."""
    with opened_drill(Path(folder)) as drill:
        return list(in_words(load_decisions(Path(folder), drill), drill))


def answer_history(folder: StrPath, who: str) -> History:
    """All that was ever read for one student, numbered as `regrade` counts it for `restore`."""
    with opened_drill(Path(folder)) as drill:
        paper = open_papers(Path(folder), drill).named(who, "--history")
        if not paper.history:
            raise DrillError(f"--history: no answers have been graded for sheet {paper.sheet}.")
        return history_of(drill, paper, load_decisions(Path(folder), drill))


def chosen_paper(papers: Papers, sheet: str | None) -> Paper:
    """It is in the register only if it has a history."""
    if sheet is None and len(papers.people) > 1:
        raise DrillError(
            f"This drill has {counted(len(papers.people), 'sheet')}. Say whose answers these are "
            "with --sheet CODE, or name a file of answers."
        )
    return papers.named(next(iter(papers.people)) if sheet is None else sheet, "--sheet")


def _graded_paper(run: Run, who: str, option: str) -> Paper:
    paper = run.papers().named(who, option)
    if not paper.submission(run.drill.part_ids):
        raise DrillError(f"{option}: no answers have been graded for sheet {paper.sheet}.")
    return paper


def _restore(run: Run, who: str, number: int) -> None:
    paper = run.papers().named(who, "--restore")
    if not (1 <= number <= len(paper.history) and paper.history[number - 1].typed):
        raise DrillError(
            f"--restore: the history of sheet {paper.sheet} has no answers numbered {number}. "
            f"To see it: srm-drill regrade {argument(run.folder)} --history {argument(paper.key)}"
        )
    run.register.restore(paper, number - 1, run.drill.part_ids)


def _take_files(
    run: Run, paths: list[Path], sheet: str | None, columns: Mapping[str, str] | None
) -> Collection[str]:
    """Returns the keys of the papers that the files are about."""
    drill, pages, notes = run.drill, list[Response](), run.attention
    run.inputs += paths
    if any(map(may_hold_scans, paths)):
        pages, paths = run.scanning.take(paths, run.register, run.progress, notes)
    found = read_answers(
        paths,
        drill.part_ids,
        drill.people,
        sheet,
        columns,
        run.keys.fit,
        run.register,
        pages,
        notes,
    )
    run.attention = found.attention
    return found.submissions


def _take_typed(run: Run, paper: Paper, answers: Mapping[str, object]) -> None:
    parts, typed = Parts(run.drill.part_ids), {}
    for label, answer in answers.items():
        if (part := parts.find(label)) is None:
            raise DrillError(f"This drill has no part {label}.{suggestion(label, parts.ids)}")
        typed[part] = "" if answer is None else str(answer).strip()
    if not paper.history:
        run.register.papers.append(paper)
    paper.add(Entry("typed answers", run.register.next_turn(), "typed", typed, erases=True))
