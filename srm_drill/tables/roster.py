"""A class list, as an LMS exports it or as a person types it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from srm_drill.core import limits
from srm_drill.core.errors import DrillError
from srm_drill.core.files import read_input
from srm_drill.core.student import Student
from srm_drill.tables.directory import ROUNDED_ID, Directory, bare_id, id_key, name_key
from srm_drill.tables.headers import Columns, check_roles, folded, missing_columns
from srm_drill.tables.source import Source, Table, open_source, quoted, shortened

_ADDRESS = re.compile(r"[^\s<>,;()\"]{1,64}@[^\s<>,;()\"]{1,255}")
_STAFF = re.compile(r"teacher|instructor|professor|assistant|observer|designer|grader|\bta\b")
_SUMMARY = re.compile(r"(?:class |grand )?(?:totals?|average|mean|median|count|sum)\W*(?:\d|$)")
_TITLE = re.compile(r"^#\D|:$|\b(?:roster|class list|student list)\b|^sep=.$", re.IGNORECASE)
_LONGEST_VALUE = 300
_NAME_COLUMNS = "name them, as in --column id=HEADER --column name=HEADER"


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    notes: list[str]


def read_roster(path: Path, columns: Mapping[str, str] | None = None) -> Roster:
    """The students in a file. `columns` maps a role, such as "id", to its header."""
    check_roles(columns)
    source = open_source(str(path), read_input(path))
    notes: list[str] = []

    def score(cells: list[str]) -> int:
        found = Columns(cells, columns)
        named = len(columns or {}) - len(found.not_found)
        return found.identity_count() - len(found["sheet"]) + named

    tables = source.tables(score)
    if tables:
        name, rows = tables[0].name, _table_students(tables[0], columns, notes)
    elif columns:
        raise DrillError(
            f"{path} has no column {quoted(next(iter(columns.values())))}. "
            f"It starts with {source.first_line()}."
        )
    else:
        name, rows = source.name, _listed_students(source, notes)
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
        if "@" in value or _is_id(value) or name:
            ids.append(bare_id(value))
        else:
            name = value
    ids += [bare_id(value) for value in columns.values("login", cells)]
    ids = list(dict.fromkeys(filter(None, ids)))
    if not email and _ADDRESS.fullmatch(name):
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


def _is_id(text: str) -> bool:
    plain = re.fullmatch(r"[\w./-]+", bare_id(text)) or ROUNDED_ID.fullmatch(text)
    return bool(plain) and any(character.isdigit() for character in text)


def _table_students(
    table: Table, named: Mapping[str, str] | None, notes: list[str]
) -> Iterator[tuple[int, Student]]:
    columns = Columns(table.header, named)
    if message := missing_columns(table.name, table.header, columns):
        raise DrillError(message)
    if not any(columns[role] for role in ("id", "login", "email", "student", "lms-id")):
        others = [
            c for i, c in enumerate(table.header) if c.strip() and i not in columns.recognized
        ]
        if others:
            notes.append(
                f"{table.name} has no id or e-mail column that is known. If "
                f"{quoted(others[0])} or another holds ids, add --column id=HEADER."
            )
    for number, cells in table.rows:
        place = f"{table.name}, row {number}"
        student = row_student(columns, cells)
        label = student.label.casefold()
        if label == "points possible" or (columns.is_canvas and not label):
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


def _is_footer(student: Student, alone: bool, cells: Sequence[str]) -> bool:
    """A total, or a remark under the table, which lands in whatever column comes first."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    if _SUMMARY.match(filled[0].casefold()) and all(cell[0].isdigit() for cell in filled[1:]):
        return True
    sentence = student.name is None and len(student.label.split()) > 2
    return alone and len(filled) == 1 and (sentence or bool(re.search(r": |^# ", filled[0])))


def _listed_students(source: Source, notes: list[str]) -> Iterator[tuple[int, Student]]:
    """A file with no header: on each line a name, an id, an address, or one of each."""
    shape = None
    for number, line in Source(source.name, source.text, tabs=_first_tab(source)).lines():
        if _TITLE.search(line) and shape is None:
            notes.append(f"{source.name}, row {number}: {quoted(line)} was skipped as a title.")
            continue
        if len(line) > 10 * _LONGEST_VALUE:
            raise DrillError(f"{source.name}, row {number} is too long to be a student.")
        addresses = _ADDRESS.findall(line)
        rest = re.sub(r'<\s*>|\(\s*\)|^(?:\d{1,3}[.)]|[-*•]) |"', "", _ADDRESS.sub("", line))
        fields = [" ".join(part.split()) for part in re.split("[,;\t|]", rest) if part.strip()]
        ids = [bare_id(part) for part in fields if _is_id(part)]
        names = [part for part in fields if not _is_id(part)]
        if not (addresses or fields):
            continue
        this_shape = (len(addresses), len(ids), bool(names))
        suffix = bool(re.search(r", *(?:jr|sr|ii|iii|iv)\b", rest, re.IGNORECASE))
        # A first line of words over lines with ids or addresses is a header that is not known.
        under_header = shape == (0, 0, True, 2) and (addresses or ids) and sum(this_shape) > 1
        if len(addresses) > 1 or len(ids) > 1 or len(names) > 2 + suffix or under_header:
            raise DrillError(
                f"{source.name} has no column headed name, id or e-mail, and is not a list with "
                f"one student on each line (see row {number}). It starts with "
                f"{source.first_line()}. If those are headers, {_NAME_COLUMNS}."
            )
        shape = (*this_shape, len(names) if shape is None and ", " not in rest else 0)
        name = (", " if "," in rest and ", " in rest else " ").join(names)
        yield number, Student("".join(ids) or None, name or None, "".join(addresses) or None)


def _first_tab(source: Source) -> dict[str, list[tuple[int, list[str]]]]:
    return dict(list(source.tabs.items())[:1])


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
