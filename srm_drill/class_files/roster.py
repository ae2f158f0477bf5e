"""A class list, as an LMS exports it or as a person types it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from srm_drill.class_files.directory import ROUNDED_ID, Directory, bare_id, id_key, name_key
from srm_drill.class_files.headers import (
    Columns,
    check_roles,
    folded,
    is_points_row,
    missing_columns,
)
from srm_drill.class_files.name_list import ADDRESS, listed_students, looks_like_id
from srm_drill.class_files.source import Table, open_source, quoted, shortened
from srm_drill.core import limits
from srm_drill.core.errors import DrillError
from srm_drill.core.files import read_input
from srm_drill.record.student import Student

_STAFF = re.compile(r"teacher|instructor|professor|assistant|observer|designer|grader|\bta\b")
_SUMMARY = re.compile(r"(?:class |grand )?(?:totals?|average|mean|median|count|sum)\W*(?:\d|$)")
_ALSO_NAMES = {"sid", "first", "last", "nom", "mail", "login"}
_LONGEST_VALUE = 300


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    notes: list[str]


def read_roster(path: Path, columns: Mapping[str, str] | None = None) -> Roster:
    """The students in a file. `columns` maps a role, such as "id", to its header."""
    check_roles(columns)
    source = open_source(str(path), read_input(path))
    notes: list[str] = []

    tables = source.tables(lambda cells: _header_score(cells, columns))
    if tables:
        name, rows = tables[0].name, _table_students(tables[0], columns, notes)
    elif columns:
        raise DrillError(
            f"{path} has no column {quoted(next(iter(columns.values())))}. "
            f"It starts with {source.first_line()}."
        )
    else:
        name, rows = source.name, listed_students(source, notes)
    if len(source.tabs) > 1:
        tab = tables[0].name if tables else f"{name}, tab {next(iter(source.tabs))}"
        notes.append(f"{tab} was read; the other tabs were not.")
    students = _without_duplicates(name, rows, notes)
    if not students:
        raise DrillError(f"{path} lists no students.")
    return Roster(students, notes)


def newcomers(
    roster_students: Sequence[Student], existing_students: Iterable[Student | None]
) -> list[Student]:
    """The students of an updated roster who have no sheet yet."""
    existing = Directory(dict(enumerate(existing_students)))
    taken: set[int] = set()
    left = list(roster_students)
    # Identifiers claim their sheets first, so that a new namesake is not taken for the old one.
    for look_up in (existing.identify, existing.namesakes):
        unmatched = []
        for student in left:
            if free := look_up(student) - taken:
                taken.add(min(free))
            else:
                unmatched.append(student)
        left = unmatched
    return left


def row_student(columns: Columns, cells: Sequence[str]) -> Student:
    """Who a row is about; its label is empty if it says nothing of that."""
    name, email = columns.name(cells), columns.first("email", cells)
    ids = [bare_id(value) for value in columns.values("id", cells)[:1]]
    for value in columns.values("student", cells):
        if "@" in value or looks_like_id(value) or name:
            ids.append(bare_id(value))
        else:
            name = value
    ids += [bare_id(value) for value in columns.values("login", cells)]
    ids = list(dict.fromkeys(filter(None, ids)))
    if not email and ADDRESS.fullmatch(name):
        name, email = "", name
    email = email or next((value for value in ids if "@" in value), "")
    ids = [value for value in ids if value != email]
    aliases = (*ids[1:], *columns.values("lms-id", cells))
    return Student(ids[0] if ids else None, name or None, email or None, aliases)


def is_placeholder(student: Student) -> bool:
    """The account that an LMS adds so that a teacher can see the course as a student."""
    logins = [text.casefold() for text in (student.id or "", *student.aliases)]
    if any(login.endswith("_previewuser") for login in logins):
        return True
    name = name_key(student.name or "")
    # Canvas gives its test student no school id, and a long hash for a login.
    canvas = name == "student test" and student.aliases and not (student.id or "").isdigit()
    return bool(canvas) or name == "zzdemo zzstudent"


def _header_score(cells: list[str], named: Mapping[str, str] | None) -> int:
    columns = Columns(cells, named)
    found = len(named or {}) - len(columns.not_found)
    score = len(columns.identity()) - len(columns["sheet"]) + found
    # In a list with no header, "Patel, Sid" and "0042, Ann Roe, Student" must not pass for one.
    looks_like_a_student = _ALSO_NAMES.intersection(columns.keys) or any(
        key.isdigit() and len(key) > 2 for key in columns.keys
    )
    return 0 if score == 1 and (looks_like_a_student or "@" in "".join(cells)) else score


def _table_students(
    table: Table, named: Mapping[str, str] | None, notes: list[str]
) -> Iterator[tuple[int, Student]]:
    first_rows = list(islice(table.rows, 3))
    points = [number for number, cells in first_rows if is_points_row(cells)]
    columns = Columns(table.header, named, lms=bool(points))
    if message := missing_columns(table.name, table.header, columns):
        raise DrillError(message)
    _note_unread_columns(table, columns, notes)
    for number, cells in chain(first_rows, table.rows):
        place = f"{table.name}, row {number}"
        student = row_student(columns, cells)
        label = student.label
        if number in points or (columns.is_canvas and not label) or not folded("".join(cells)):
            continue
        alone = sum(map(bool, (student.id, student.name, student.email))) == 1
        role = columns.first("role", cells).casefold()
        if not label:
            notes.append(f"{place} has no name, id or e-mail address, and was skipped.")
        elif folded(cells[0]) == columns.keys[0] and list(map(folded, cells)) == columns.keys:
            continue
        elif (
            is_placeholder(student)
            or (_STAFF.search(role) and "student" not in role)
            or _is_footer(student, alone, cells)
        ):
            notes.append(f"{place}: {quoted(student.label)} is not a student, and was skipped.")
        elif table.separator and "".join(cells[len(table.header) :]).strip():
            raise DrillError(
                f"{place} has more cells than the header. "
                'Put a name that holds a comma in quotation marks: "Roe, Ann".'
            )
        else:
            yield number, student


def _note_unread_columns(table: Table, columns: Columns, notes: list[str]) -> None:
    others = [c for i, c in enumerate(table.header) if c.strip() and i not in columns.recognized]
    for role, sources in (
        ("id", ("id", "login", "email", "student", "lms-id")),
        ("name", ("name", "last-name", "student")),
    ):
        if others and not any(columns[source] for source in sources):
            notes.append(
                f"{table.name} has no known header for the {role}. If {quoted(others[0])} or "
                f"another column holds it, add --column {role}=HEADER."
            )


def _is_footer(student: Student, alone: bool, cells: Sequence[str]) -> bool:
    """A total, or a remark under the table, which lands in whatever column comes first."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    if _SUMMARY.match(filled[0].casefold()) and all(cell[0].isdigit() for cell in filled[1:]):
        return True
    sentence = student.name is None and len(student.label.split()) > 2
    return alone and len(filled) == 1 and (sentence or bool(re.search(r": |^# ", filled[0])))


def _without_duplicates(
    name: str, rows: Iterator[tuple[int, Student]], notes: list[str]
) -> list[Student]:
    students: list[Student] = []
    first_rows: dict[tuple[str, ...], int] = {}
    for number, student in rows:
        place = f"{name}, row {number}"
        _check(place, student)
        keys = {
            "id": id_key(student.id or ""),
            "e-mail address": id_key(student.email or ""),
            "name": name_key(student.name or ""),
        }
        identifier = keys["id"] or keys["e-mail address"] or " ".join(student.aliases)
        whole = ("student", identifier, keys["name"])
        if identifier and first_rows.setdefault(whole, number) != number:
            notes.append(
                f"{place}: {shortened(student.label)} is a duplicate of row {first_rows[whole]}, "
                "and gets one sheet."
            )
            continue
        earlier = {k: first_rows.setdefault((k, key), number) for k, key in keys.items() if key}
        if shared := next((kind for kind, row in earlier.items() if row != number), None):
            value = {"id": student.id, "name": student.name}.get(shared, student.email)
            notes.append(
                f"{place} has the same {shared} as row {earlier[shared]}, {quoted(value or '')}. "
                "Both get a sheet; if one is a duplicate, leave its sheet unused."
            )
        students.append(student)
        if len(students) > limits.SHEETS:
            raise DrillError(f"{name} lists more than the limit of {limits.SHEETS:,} students.")
    return students


def _check(place: str, student: Student) -> None:
    if ROUNDED_ID.fullmatch(student.id or ""):
        raise DrillError(
            f"{place}: a spreadsheet has rounded the id to {student.id}. "
            "Use the file as it was downloaded, or save it as xlsx."
        )
    for value in filter(None, (student.id, student.name, student.email)):
        if len(value) > _LONGEST_VALUE:
            raise DrillError(f"{place}: {quoted(value)} is too long for a name, id or address.")
