"""A class list, as an LMS exports it or as a person types it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from msgspec.structs import replace

from srm_drill.class_files.directory import ROUNDED_ID, Directory, bare_id, id_key, name_key
from srm_drill.class_files.headers import (
    Columns,
    check_roles,
    folded,
    is_points_row,
    missing_columns,
)
from srm_drill.class_files.name_list import ADDRESS, listed_students, looks_like_id
from srm_drill.class_files.screening import doubts, has_left, is_staff, standing, why_no_sheet
from srm_drill.class_files.source import Source, Table, open_source
from srm_drill.core import limits
from srm_drill.core.errors import DrillError, quoted, shortened
from srm_drill.core.files import read_input
from srm_drill.record.student import Student

_ALSO_NAMES = {"sid", "first", "last", "nom", "mail", "login", "nimi", "nome"}
_LONGEST_VALUE = 300
# WebAssign and Google Classroom divide a class by such lines.
_HEADING = re.compile(
    r"(?:current|enrolled|active|inactive|dropped|withdrawn|waitlisted)(?: students)?:?"
    r"|students:?|faculty(?: with .*)?|teachers:?|instructors:?",
    re.IGNORECASE,
)
# A Teams attendance report goes on to list each joining and leaving.
_NEXT_TABLE = re.compile(r"\d\. (?:in-meeting activities|meeting engagement)", re.IGNORECASE)
# WeBWorK's class list need not have a header: its fields come in a fixed order.
_WEBWORK_HEADER = "id,last,first,status,comment,section,recitation,email,login,password,permission"
_WEBWORK_ROW = re.compile(r"(?:[^,]*,){3} *(?:[cda]|enrolled|drop|audit) *(?:,[^,]*){5,}", re.I)
Listed = tuple[int, Student, str]  # the row, and a status or role that may need pointing out


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    notes: list[str]


def read_roster(path: Path, columns: Mapping[str, str] | None = None) -> Roster:
    """The students in a file. `columns` maps a role, such as "id", to its header.

    An empty header for "section" leaves the class undivided.
    """
    check_roles(columns)
    if columns and columns.get("section") == "":
        whole = read_roster(
            path, {role: name for role, name in columns.items() if role != "section"}
        )
        return Roster([replace(one, section=None) for one in whole.students], whole.notes)
    source = open_source(str(path), read_input(path))
    notes = source.notes
    tables = source.tables(lambda cells: _header_score(cells, columns)) or _webwork_list(source)
    if tables and not columns and _is_first_student(source, tables[0].header):
        tables = []
    if tables:
        name, rows = tables[0].name, _table_students(tables[0], columns, notes)
    elif columns:
        raise DrillError(
            f"{path} has no column {quoted(next(iter(columns.values())))}. "
            f"It starts with {source.first_line()}."
        )
    else:
        name = source.name
        rows = ((number, student, "") for number, student in listed_students(source, notes))
    if len(source.tabs) > 1:
        tab = tables[0].name if tables else f"{name}, tab {next(iter(source.tabs))}"
        notes.append(f"{tab} was read; the other tabs were not.")
    kept = _without_duplicates(name, rows, notes)
    notes += [
        f"{name}, row {number}: {quoted(student.label)} {doubt}, and gets a sheet. "
        "If this is not one of your students, leave that sheet unused."
        for number, student, doubt in doubts(kept)
    ]
    students = [student for _, student, _ in kept]
    if not students:
        raise DrillError(" ".join([f"{path} lists no students.", *notes[:3]]))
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
    section = columns.first("section", cells) or None
    return Student(ids[0] if ids else None, name or None, email or None, aliases, section)


def _webwork_list(source: Source) -> list[Table]:
    lines = [line for _, line in islice(source.lines(), 30) if not line.startswith("#")]
    if not lines or not _WEBWORK_ROW.fullmatch(lines[0]):
        return []
    rows = (row for row in source.rows(",") if not row[1][0].startswith("#"))
    return [Table(source.name, _WEBWORK_HEADER.split(","), rows)]


def _is_first_student(source: Source, header: list[str]) -> bool:
    """In "Ann Roe,Student", the word is a role and no header if the lines below have it too."""
    if len(Columns(header).identity()) > 1 or len(header) < 2 or folded(header[-1]) != "student":
        return False
    lines = {line for _, line in islice(source.lines(), 30)}
    return sum(line.endswith(header[-1].strip()) for line in lines) > 1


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
) -> Iterator[Listed]:
    first_rows = list(islice(table.rows, 3))
    points = [number for number, cells in first_rows if is_points_row(cells)]
    columns = Columns(table.header, named, lms=bool(points))
    if message := missing_columns(table.name, table.header, columns):
        raise DrillError(message)
    _note_unread_columns(table, columns, notes)
    heading = ""
    for number, cells in chain(first_rows, table.rows):
        place = f"{table.name}, row {number}"
        student = row_student(columns, cells)
        label = student.label
        if number in points or (columns.is_canvas and not label) or not folded("".join(cells)):
            continue
        filled = [cell.strip() for cell in cells if cell.strip()]
        if folded(cells[0]) == columns.keys[0] and list(map(folded, cells)) == columns.keys:
            continue
        if len(filled) == 1 and _NEXT_TABLE.fullmatch(filled[0]):
            notes.append(f"{place}: {quoted(filled[0])} and the rows below it were not read.")
            return
        if len(filled) == 1 and _HEADING.fullmatch(filled[0]):
            heading = filled[0] if has_left(filled[0]) or is_staff(filled[0].split()[0]) else ""
        elif not label:
            notes.append(f"{place} has no name, id or e-mail address, and was skipped.")
        elif reason := why_no_sheet(student, columns, cells) or (
            heading and f"is listed under {quoted(heading)}"
        ):
            notes.append(f"{place}: {quoted(label)} {reason}, and was skipped.")
        elif table.separator and "".join(cells[table.widest_heading :]).strip():
            raise DrillError(
                f"{place} has more cells than the header. "
                'Put a name that holds a comma in quotation marks: "Roe, Ann".'
            )
        else:
            yield number, student, standing(columns, cells)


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


def _without_duplicates(name: str, rows: Iterator[Listed], notes: list[str]) -> list[Listed]:
    students: list[Listed] = []
    first_rows: dict[tuple[str, ...], int] = {}
    for number, student, remark in rows:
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
        students.append((number, student, remark))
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
