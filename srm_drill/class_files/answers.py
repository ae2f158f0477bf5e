"""What each student handed in, from any number of files, and what needs a person's attention."""

import os
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from urllib.parse import quote

from srm_drill.class_files.answer_files import contents, list_files, shown_names
from srm_drill.class_files.answer_table import header_score, read_table
from srm_drill.class_files.headers import check_roles
from srm_drill.class_files.intake_notes import IntakeNotes
from srm_drill.class_files.ownership import Unplaced, describe
from srm_drill.class_files.papers import Papers
from srm_drill.class_files.response import Parts, Response
from srm_drill.class_files.source import open_source
from srm_drill.class_files.spoilt_cells import note_spoilt_cells
from srm_drill.core.errors import DrillError, counted, shortened, some
from srm_drill.grading.intake import Fit, Intake, Row
from srm_drill.grading.register import Register
from srm_drill.grading.submission import Entry, Submission, When
from srm_drill.record.student import Student

_MOST_SEPARATE_LINES = 10
# Seconds by which a true time may be ahead of this computer's. A table seldom gives its zone.
_CLOCK_AHEAD, _ZONE_AHEAD = 600, 24 * 3600


@dataclass
class Answers:
    # By the paper's key: what now counts for each student in the files.
    submissions: dict[str, Submission]
    attention: list[str]


def read_answers(
    paths: Sequence[Path],
    part_ids: Sequence[str],
    people: Mapping[str, Student | None],
    sheet: str | None = None,
    columns: Mapping[str, str] | None = None,
    fit: Fit = lambda code, part, text: 0,
    register: Register | None = None,
    more: Iterable[Response] = (),
    noted: Iterable[str] = (),
) -> Answers:
    """Add tables, lists, folders and zip archives to the register, and then `more`.

    With `sheet`, only that sheet's or student's answers are taken. `noted` is what already needs
    attention.
    """
    check_roles(columns)
    register = register or Register(Register.VERSION, "")
    parts, attention = Parts(part_ids), list(noted)
    papers = Papers(people, register, parts.ids)
    responses = chain(_responses(paths, parts, columns, attention), more)
    placed, held_back = _placed(responses, papers, sheet, fit, attention)
    if not placed:
        raise DrillError(_nothing_usable(paths, sheet and papers.chosen(sheet)[0], attention))
    by_file: dict[str, list[Row]] = defaultdict(list)
    for at, response in _in_order(placed):
        code = register.papers[at].sheet
        if not response.pictures:
            note_spoilt_cells(response, code, fit)
        if code in held_back and register.papers[at].student is None:
            response.flags.append("another row not marked")
        by_file[response.file].append(Row(at, _entry(response, is_vouched_for=bool(sheet))))
    intake, notes = Intake(register, fit), IntakeNotes(papers)
    only = {at for at, _ in placed} if sheet else None
    for file, rows in by_file.items():
        notes.add(rows, intake.take(file, rows, only))
    submissions = {at: papers.submission(at) for at, _ in placed}
    counting = {at: submission for at, submission in submissions.items() if submission}
    attention += [f"{one.source}: {note}" for _, one in placed for note in one.notes]
    attention += notes.lines(counting)
    return Answers({register.papers[at].key: one for at, one in counting.items()}, attention)


def _placed(
    responses: Iterable[Response], papers: Papers, sheet: str | None, fit: Fit, attention: list[str]
) -> tuple[list[tuple[int, Response]], set[str]]:
    """The responses with their papers, and the sheets that others may have been meant for."""
    wanted, student = papers.chosen(sheet) if sheet else (None, None)
    held_back: set[str] = set()

    def hold_back(response: Response, unplaced: Unplaced) -> None:
        held_back.update(unplaced.sheets)
        if wanted is None or wanted in unplaced.sheets or not unplaced.sheets:
            attention.append(f"{response.source}: {unplaced}")

    on_sheets = []
    for response in responses:
        try:
            code = papers.sheet_of(response, wanted)
            if response.fault:
                raise Unplaced(response.fault, {code})
            for rejoined in response.rejoined:
                _refuse_if_split(code, response.typed, rejoined, fit)
        except Unplaced as unplaced:
            hold_back(response, unplaced)
            continue
        if wanted in (None, code) and papers.may_be(response, student):
            on_sheets.append((code, response))
        elif response.table is None:
            whose = describe(code, papers.student_of(code, response))
            attention.append(f"{response.source} is from {whose}, not {sheet}.")
    papers.expect(on_sheets)
    placed = []
    for code, response in on_sheets:
        try:
            placed.append((papers.paper_of(code, response, student), response))
        except Unplaced as unplaced:
            hold_back(response, unplaced)
    return placed, held_back


def _entry(response: Response, is_vouched_for: bool) -> Entry:
    return Entry(
        response.source,
        0,
        typed=response.typed,
        waits=response.waits,
        pictures=response.pictures,
        flags=response.flags,
        when=_believable_time(response),
        is_row=response.table is not None,
        erases=response.erases,
        is_weak=response.is_weak,
        lacks_code=bool(response.ids) and not (response.code or response.table or is_vouched_for),
    )


def _in_order(placed: list[tuple[int, Response]]) -> list[tuple[int, Response]]:
    """A form's times still put its own rows in order if this computer's clock is behind."""
    ahead = defaultdict(list)
    for position, (at, response) in enumerate(placed):
        if response.table and response.when and not _believable_time(response):
            ahead[at, response.file].append((position, response.when))
    ordered = placed.copy()
    for rows in ahead.values():
        month_first, day_first = (sorted(rows, key=lambda row: row[1][way]) for way in (0, 1))
        if month_first == day_first:
            for (position, _), (taken, _) in zip(rows, month_first, strict=True):
                ordered[position] = placed[taken]
    return ordered


def _believable_time(response: Response) -> When | None:
    latest = time.time() + (_ZONE_AHEAD if response.table else _CLOCK_AHEAD)
    past = [reading for reading in response.when or () if reading <= latest]
    return (past[0], past[-1]) if past else None


def _refuse_if_split(code: str, typed: dict[str, str], rejoined: dict[str, str], fit: Fit) -> None:
    gain = 0
    for part, text in rejoined.items():
        gain += fit(code, part, text) - fit(code, part, typed[part])
        if gain < -1:
            return  # as for most neighboring whole numbers, within a part or two
    if gain > 0:
        part, number = next(iter(rejoined.items()))
        raise Unplaced(
            f"{part} and the next cell look like the one number {shortened(number)}, so the "
            "answers are out of place. Put it in quotation marks or, if they are two, add .0 to "
            "the first.",
            {code},
        )


def _responses(
    paths: Sequence[Path], parts: Parts, columns: Mapping[str, str] | None, attention: list[str]
) -> Iterator[Response]:
    for path, shown in shown_names(list_files(paths)).items():
        try:
            for name, data in contents(path, shown):
                try:
                    for response in _file_responses(name, data, parts, columns, attention):
                        response.file = quote(
                            os.fsencode(f"{path.resolve()}{name.removeprefix(shown)}")
                        )
                        yield response
                except DrillError as error:
                    attention.append(str(error))
        except DrillError as error:
            attention.append(str(error))


def _file_responses(
    name: str, data: bytes, parts: Parts, columns: Mapping[str, str] | None, attention: list[str]
) -> list[Response]:
    source = open_source(name, data)
    if tables := source.tables(lambda cells: header_score(cells, parts, columns)):
        return [row for table in tables for row in read_table(table, parts, columns, attention)]
    from srm_drill.class_files.answer_list import is_turned, read_list

    if is_turned(source, parts):
        raise DrillError(
            f"{name} has a row for each part and several columns. Give it a row for each student "
            "(in Excel: copy, Paste Special, Transpose), or keep only the part and one answer."
        )
    response = read_list(source, parts)
    if response is None:
        first = parts.ids[0]
        raise DrillError(
            f"{name} has no answers to this drill: it needs a column headed sheet and one for "
            f'each part ({some(parts.ids, 4)}), or lines such as "{first}: answer". '
            f"It starts with {source.first_line()}."
        )
    if not any(response.typed.values()):
        raise DrillError(f"{name}: every answer is blank, so it does not count as handed in.")
    return [response]


def _nothing_usable(paths: Sequence[Path], wanted: str | None, attention: list[str]) -> str:
    if len(attention) == 1:
        return attention[0]
    where = some([str(path) for path in paths], 4) or "these files"
    if not attention:
        whose = f" for sheet {wanted}" if wanted else ""
        return f"No answers{whose} were found in {where}. If you typed some, save the file."
    more = len(attention) - _MOST_SEPARATE_LINES
    lines = attention[:_MOST_SEPARATE_LINES] + ([f"and {more:,} more."] if more > 0 else [])
    return "\n  ".join([f"Nothing in {where} can be marked:", *lines])


def absences(absent: Mapping[str, Student | None]) -> list[str]:
    named = [describe(code, student) for code, student in absent.items() if student]
    spare = [code for code, student in absent.items() if not student]
    if len(named) > _MOST_SEPARATE_LINES:
        named = [f"{counted(len(named), 'student')}, {some(named, 200)}"]
    lines = [f"Answers are missing for {who}: absent, not zero." for who in named]
    if spare:
        sheets = "sheet" if len(spare) == 1 else f"{len(spare):,} sheets,"
        lines.append(f"Answers are missing for {sheets} {some(spare, 40)}: absent, not zero.")
    return lines
