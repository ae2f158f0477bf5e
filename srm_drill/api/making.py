"""Making a drill, and adding sheets to one."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from srm_drill.api.pending import pending_sheets, save_as_pending
from srm_drill.api.writing import (
    Written,
    quizzes_its_sheets,
    usual_quiz_versions,
    write_formats,
)
from srm_drill.authoring.opening import opened_bank
from srm_drill.bank.choosing import chosen_recipe
from srm_drill.bank.recipe import Recipe
from srm_drill.bank.recorded import own_tables
from srm_drill.core.errors import DrillError, argument, counted, suggestion
from srm_drill.core.files import StrPath, read_input
from srm_drill.core.lock import locked
from srm_drill.core.progress import Progress, unwatched
from srm_drill.export.formats import format_files, known_formats
from srm_drill.export.job import Job
from srm_drill.generate.again import planned_like
from srm_drill.generate.course_pools import with_course_pools
from srm_drill.generate.plan import plan_drill
from srm_drill.generate.sheets import (
    add_sheets,
    add_to_quiz,
    blank_sheets,
    fill_sheets,
    require_within_limits,
)
from srm_drill.record.drill import VERSION_NAMES, Drill, Front, PageLayout, Paper, Sheet, Style
from srm_drill.record.sections import Sections
from srm_drill.record.storage import OUTPUTS, RECORD_NAME, opened_drill, save_record
from srm_drill.record.student import Student
from srm_drill.render.layout import read_templates


def make(
    folder: StrPath,
    *,
    types: Sequence[str] = (),
    topics: Sequence[str] = (),
    problems: int | None = None,
    recipe: StrPath | None = None,
    style: Style | None = None,
    sheets: int | None = None,
    roster: StrPath | None = None,
    columns: Mapping[str, str] | None = None,
    seed: int | None = None,
    formats: Iterable[str] = (),
    title: str | None = None,
    paper: Paper | None = None,
    versions: int | None = None,
    layout: PageLayout | None = None,
    like: StrPath | None = None,
    bank: StrPath | None = None,
    templates: StrPath | None = None,
    progress: Progress = unwatched,
) -> Written:
    """Draw a new drill into `folder`, and write it in `formats` (PDF unless any are given).

    `columns` names roster columns that are not recognized, as in {"id": "Matrikel"}.
    `like` is an earlier drill, whose problems, students and settings serve where none are given.
    """
    folder, wanted = Path(folder), known_formats(formats)
    _require_unused(folder)
    students, notes = _students(sheets, roster, columns)
    if versions is not None and not 1 <= versions <= len(VERSION_NAMES):
        raise DrillError(f"There can be 1 to {len(VERSION_NAMES)} versions, not {versions:,}.")
    if layout and layout not in get_args(PageLayout):
        raise DrillError(
            f"There is no layout {layout!r}.{suggestion(layout, get_args(PageLayout))}"
        )
    questions = opened_bank(bank)
    own_templates = None if templates is None else read_templates(Path(templates))
    earlier: Sequence[Sheet] = ()
    if like is None:
        named = None if recipe is None else str(recipe)
        chosen, place, problems = chosen_recipe(questions, types, topics, named, problems, style)
        front = _front(chosen, place)
        bank_files = None if bank is None else _bank_digest(Path(bank))
        made_for = [student for student in students if student], versions, front.date, bank_files
        drill = plan_drill(
            chosen,
            questions,
            place=place,
            problems=problems,
            style=style,
            seed=seed,
            title=title,
            made_for=made_for,
        )
        drill = replace(drill, front=front)
        if drill.quiz_form != "drill":
            drill = replace(drill, own_bank=own_tables(questions))
    elif types or topics or recipe or style or bank or problems is not None:
        raise DrillError(
            "--like takes its problems from the earlier drill, so it cannot go with --type, "
            "--topic, --recipe, --problems, --style or --bank."
        )
    else:
        with opened_drill(Path(like)) as model:
            earlier, students = model.sheets, students or [one.student for one in model.sheets]
        drill = planned_like(model, seed, title, (list(filter(None, students)), versions))
        if drill.front.date:
            notes.append(f"The earlier drill's date, {drill.front.date}, is left off this one.")
            drill = replace(drill, front=replace(drill.front, date=""))
    wanted = wanted or drill.formats or ("pdf",)
    drill = replace(
        drill,
        formats=wanted,
        paper=paper or drill.paper,
        layout=layout or drill.layout,
        versions=versions or drill.versions,
        templates=own_templates or drill.templates,
    )
    if any(students) and drill.is_only_a_quiz:
        # Named sheets are for handing out, if only later.
        drill = replace(drill, quiz=((),) * len(drill.slots))
    if any(name.endswith("pdf") for name in wanted):
        from srm_drill.authoring.faults.fonts import require_printable

        require_printable(drill, questions)
    job = _with_new_sheets(
        drill, students or [None] * _usual_sheets(drill), notes, progress, earlier
    )
    if "quiz" in wanted and not drill.is_only_a_quiz:
        job.drill = add_to_quiz(job.drill, usual_quiz_versions(drill), progress)
    job.drill = with_course_pools(job.drill, progress)
    if "quiz" in wanted and drill.quiz_form != "drill":
        from srm_drill.api.quiz_course import add_course

        add_course(job)
    if drill.templates:
        _try_formats(job.drill, wanted)
    elif any(slot.fixed for slot in drill.slots):
        _try_formats(job.drill, [name for name in wanted if name in ("moodle", "canvas")])
    with locked(folder):
        _require_unused(folder)
        save_as_pending(folder, job.drill, len(job.sheets))
        return write_formats(folder, job)


def add(
    folder: StrPath,
    *,
    sheets: int | None = None,
    roster: StrPath | None = None,
    columns: Mapping[str, str] | None = None,
    quiz: int | None = None,
    progress: Progress = unwatched,
) -> Written:
    """Draw more sheets, or one for each student on `roster` who has none, in new files.

    `quiz` instead draws so many more versions of each problem for the quiz, and writes it.
    Repeating an `add` that was cut off finishes it, and draws no more.
    """
    folder = Path(folder)
    students, notes = _students(sheets, roster, columns)
    if quiz is not None:
        if students:
            raise DrillError("Add sheets first, and then use --quiz in a command of its own.")
        return _add_quiz(folder, quiz, progress)
    if not students:
        raise DrillError("Say what to add, with --sheets N, --roster FILE or --quiz N.")
    with opened_drill(folder) as drill:
        if roster is not None and quizzes_its_sheets(folder, drill):
            raise DrillError(f"{folder} was made as a quiz, so it has no sheets for students.")
        pending = pending_sheets(folder, drill)
        if roster is not None:
            from srm_drill.class_files.roster import newcomers

            had = [sheet.student for sheet in drill.sheets if sheet.student]
            students = newcomers([student for student in students if student], had)
        elif students == [s.student for s in pending if 0 < s.batch == pending[-1].batch]:
            students = []
        if not students and not pending:
            return Written(drill, [], [], [*notes, f"Everyone on {roster} already has a sheet."])
        if pending:
            lacking = counted(len(pending), "sheet")
            notes.append(f"Wrote the files of {lacking} from a command that was cut off.")
        job = Job(drill, (), progress, notes)
        if students:
            job = _with_new_sheets(drill, students, notes, progress)
            job.drill = with_course_pools(job.drill, progress)
            save_as_pending(folder, job.drill, len(students))
        job.sheets = (*pending, *job.sheets)
        return write_formats(folder, job)


def _add_quiz(folder: Path, versions: int, progress: Progress) -> Written:
    if versions < 1:
        raise DrillError(f"--quiz takes a number of versions, 1 or more, not {versions:,}.")
    with opened_drill(folder) as drill:
        if quizzes_its_sheets(folder, drill):
            require_within_limits(versions, 1)
            drill, _ = add_sheets(drill, [None] * versions, progress)
        else:
            drill = add_to_quiz(drill, versions, progress)
        drill = with_course_pools(drill, progress)
        save_record(folder, drill)
        return write_formats(folder, Job(drill, (), progress), ["quiz"])


def _front(recipe: Recipe, place: str) -> Front:
    date, limit = recipe.date, str(recipe.time_limit).strip()
    if isinstance(date, datetime.date):
        hour = f", {date:%H:%M}" if isinstance(date, datetime.datetime) else ""
        date = f"{date:%B} {date.day}, {date.year}{hour}"
    if not isinstance(date, str):
        raise DrillError(f'{place}: write the date as 2027-03-05, or in quotes, as in "March 5".')
    if limit.isdecimal():
        limit = counted(int(limit), "minute")
    return Front(recipe.cover, recipe.instructions.strip(), limit, date.strip(), recipe.tables)


def _bank_digest(folder: Path) -> list[str]:
    return sorted(sha256(read_input(file)).hexdigest() for file in folder.rglob("*.toml"))


def _with_new_sheets(
    drill: Drill,
    students: Sequence[Student | None],
    notes: list[str],
    progress: Progress,
    unlike: Sequence[Sheet] = (),
) -> Job:
    # Sheets are printed, and versions dealt, in this order.
    students = Sections([*drill.people.values(), *students]).order(students, lambda one: one)
    blanks = blank_sheets(drill, students)
    job = Job(replace(drill, sheets=(*drill.sheets, *blanks)), blanks, progress, notes)
    when_drawn = None
    if "pdf" in drill.formats:
        from srm_drill.export.pdf import head_start

        when_drawn = head_start(job)
    grown, exhausted = fill_sheets(drill, blanks, progress, when_drawn, unlike)
    return Job(
        grown, grown.sheets[len(drill.sheets) :], progress, job.notes + exhausted, job.started
    )


def _require_unused(folder: Path) -> None:
    if (folder / RECORD_NAME).exists():
        raise DrillError(
            f"{folder} already holds a drill, which is never replaced. Choose another folder, or "
            f"write this drill's files again with: srm-drill export {argument(folder)}"
        )
    if folder.is_file():
        raise DrillError(f"{folder} is a file. Name a new folder for the drill.")
    if taken := [name for name in ("answers.xlsx", *OUTPUTS) if (folder / name).exists()]:
        raise DrillError(f"{folder / taken[0]} is in the way. Name a new folder for the drill.")


def _students(
    sheets: int | None, roster: StrPath | None, columns: Mapping[str, str] | None
) -> tuple[Sequence[Student | None], list[str]]:
    if roster is None:
        if sheets is not None:
            require_within_limits(sheets, 1)
        return [None] * (sheets or 0), []
    if sheets is not None:
        raise DrillError("Give --sheets or --roster, not both: a roster gets a sheet per student.")
    from srm_drill.class_files.roster import read_roster

    found = read_roster(Path(roster), columns)
    return found.students, found.notes


def _usual_sheets(drill: Drill) -> int:
    return drill.versions or (usual_quiz_versions(drill) if drill.is_only_a_quiz else 1)


def _try_formats(drill: Drill, formats: Sequence[str]) -> None:
    """Refuse a faulty template, or numbers too long for an LMS, before a record holds them."""
    trial = replace(drill, sheets=drill.sheets[:1], quiz=tuple(p[:1] for p in drill.quiz))
    trial = replace(trial, course_pools=())
    for _ in format_files(Job(trial, trial.sheets), formats):
        pass
