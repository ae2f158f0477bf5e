"""Writing a drill's files, from its record alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from srm_drill.api.pending import clear_pending, pending_sheets, saying_how_to_finish
from srm_drill.compose.question import part_label
from srm_drill.core.errors import DrillError, argument
from srm_drill.core.files import StrPath, write_whole
from srm_drill.core.progress import Progress, unwatched
from srm_drill.export.formats import (
    NOT_HANDED_OUT,
    WHOLE_DRILL,
    WORKSHEET_FORMATS,
    format_files,
    known_formats,
)
from srm_drill.export.job import Files, Job
from srm_drill.record.drill import Drill
from srm_drill.record.exercise import exercises_of
from srm_drill.record.storage import load_record, opened_drill, save_record
from srm_drill.record.student import Student
from srm_drill.render.layout import read_templates

_QUIZ_VERSIONS = 20
_PROBLEMS_IN_A_QUIZ = 200
# Of each case of each type, which comes to about ten of a type.
_COURSE_VERSIONS = 2


@dataclass(frozen=True)
class Written:
    """What `make`, `add` or `export_drill` did."""

    drill: Drill
    # The codes of the sheets written.
    sheets: list[str]
    files: list[Path]
    notes: list[str]


def export_drill(
    folder: StrPath,
    formats: Iterable[str] = (),
    *,
    templates: StrPath | None = None,
    progress: Progress = unwatched,
) -> Written:
    """Write the drill in these formats, or else in its usual ones. Nothing is drawn again."""
    wanted = known_formats(formats)
    with opened_drill(Path(folder)) as drill:
        if templates is not None:
            drill = replace(drill, templates=read_templates(Path(templates)))
        return write_formats(Path(folder), Job(drill, drill.sheets, progress), wanted)


def write_formats(folder: Path, job: Job, wanted: Sequence[str] = ()) -> Written:
    """The usual formats are those it was made in, and any whole-drill files exported since."""
    exported = [name for name, file in WHOLE_DRILL.items() if (folder / file).exists()]
    usual = tuple(dict.fromkeys([*known_formats(job.drill.formats), *exported]))
    usual = _keeping_secrets(folder, job, usual, wanted)
    formats, paths = wanted or usual, []
    command = f"srm-drill export {argument(folder)}"
    options = "".join(f" --format {name}" for name in wanted)
    with saying_how_to_finish(f"The drill itself is saved; to finish, run: {command}{options}"):
        if "answer-sheet" in formats:
            _freeze_answer_forms(folder, job)
        if "quiz" in formats and job.drill.quiz_form != "drill" and not job.course:
            from srm_drill.api.quiz_course import add_course

            add_course(job)
        for files in (_missing_entry_tables(folder, job, formats), format_files(job, formats)):
            for name, data in files:
                paths.append(folder / name)
                write_whole(paths[-1], data)
    if set(usual) <= set(formats):
        clear_pending(folder)
    elif pending_sheets(folder, job.drill):
        job.notes.append(f"An earlier command was cut off. To write its files, run: {command}")
    return Written(job.drill, [sheet.code for sheet in job.sheets], sorted(paths), job.notes)


def usual_quiz_versions(drill: Drill) -> int:
    if drill.quiz_form == "course":
        return _COURSE_VERSIONS
    return max(3, min(_QUIZ_VERSIONS, _PROBLEMS_IN_A_QUIZ // len(drill.slots)))


def quizzes_its_sheets(folder: Path, drill: Drill) -> bool:
    """Release 0.1 could hand out the sheets of a drill that was made only as a quiz."""
    handed_out = ("handouts", WHOLE_DRILL["moodle"], WHOLE_DRILL["canvas"])
    return drill.is_only_a_quiz and not any((folder / name).exists() for name in handed_out)


def _keeping_secrets(
    folder: Path, job: Job, usual: tuple[str, ...], wanted: Sequence[str]
) -> tuple[str, ...]:
    """The usual formats that are safe to write. A wanted one that is not is refused."""
    if quizzes_its_sheets(folder, job.drill):
        if handouts := [name for name in wanted if name not in NOT_HANDED_OUT]:
            raise DrillError(
                f"{folder} was made as a quiz, which shows the answers to all its problems, so "
                "they cannot be handed out. For sheets with numbers of their own, make another "
                f"drill: srm-drill make NEW-FOLDER --format {','.join(handouts)}"
            )
        return usual
    if job.drill.quiz:
        return usual
    advice = (
        "A quiz needs numbers of its own, so that it gives away no sheet, and this drill has none "
        f"yet. To draw them and write the quiz, run: srm-drill add {argument(folder)} "
        f"--quiz {usual_quiz_versions(job.drill)}"
    )
    if "quiz" in wanted:
        raise DrillError(advice)
    if "quiz" in usual:
        job.notes.append(f"Do not share an earlier quiz.html: it holds the sheets' keys. {advice}")
    return tuple(name for name in usual if name != "quiz")


def _freeze_answer_forms(folder: Path, job: Job) -> None:
    """The record gets an answer sheet's geometry before any page is printed from it."""
    from srm_drill.export.answer_layout import with_answer_forms

    forms = with_answer_forms(job.drill).answer_forms
    if forms != job.drill.answer_forms:
        # The stored drill, since the job's may carry templates that are for this export alone.
        save_record(folder, replace(load_record(folder), answer_forms=forms))
        job.drill = replace(job.drill, answer_forms=forms)


def _missing_entry_tables(folder: Path, job: Job, formats: Sequence[str]) -> Files:
    """An entry table is written only where there is none, as someone may have typed in it."""
    if WORKSHEET_FORMATS.isdisjoint(formats):
        return
    from srm_drill.class_files.entry import entry_table

    parts = [
        (part.id, part_label(exercise, position))
        for exercise in exercises_of(job.drill, job.sheets[0])
        for position, part in enumerate(exercise.slot.parts)
    ]
    for suffix, sheets in job.batches():
        if not (folder / (name := f"answers{suffix}.xlsx")).exists():
            # Copies of a version share its code, so their rows need columns for the student.
            nobody = Student() if job.drill.versions else None
            yield name, entry_table({s.code: s.student or nobody for s in sheets}, parts)
