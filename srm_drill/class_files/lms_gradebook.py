"""A copy of an instructor's gradebook download with one column of marks filled in."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from srm_drill.answers.numerals import read_number
from srm_drill.class_files.directory import Directory
from srm_drill.class_files.headers import Columns, is_points_row, words
from srm_drill.class_files.lms_layouts import Item, Layout, not_a_gradebook, recognize
from srm_drill.class_files.roster import row_student
from srm_drill.class_files.screening import is_placeholder
from srm_drill.class_files.source import Source, Table, open_source
from srm_drill.class_files.writing import inert
from srm_drill.core.errors import DrillError, counted, quoted, shortened, some
from srm_drill.core.files import read_input
from srm_drill.record.student import Student

_KEPT = {"ex", "excused", "exempt", "exempted", "excluded", "n/a"}
_NO_MARK = re.compile(r"-?|(?:needs grading|in progress|ready to post).*", re.IGNORECASE)
_PASS_OR_FAIL = {"complete", "incomplete", "pass", "fail"}


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    attention: list[str]


def fill_gradebook(
    path: Path,
    marks: Sequence[tuple[Student, float | None]],
    possible: float,
    title: str,
    column: str | None = None,
    maximum: float | None = None,
) -> Upload:
    """The file to upload. A mark of None is an absence, and leaves its cell as it is.

    `maximum` is what the column is out of, for a download that does not say.
    """
    if maximum is not None and not 0 < maximum < float("inf"):
        raise DrillError(f"--gradebook-max must be a number above zero, not {maximum:g}.")
    source = open_source(str(path), read_input(path))
    table, layout = _open_gradebook(source)

    def written(value: float) -> str:
        return f"{value:.4f}".rstrip("0").rstrip(".").replace(".", layout.decimal_mark)

    attention: list[str] = []
    rows, unmatched = _student_rows(path.name, layout, marks)
    item = _find_item(path, layout, title, column)
    if item is None:
        if reason := layout.cannot_add(title):
            raise DrillError(
                f"{path} has no column {quoted(title)}, and {reason} and download the file again. "
                f"{_choices(layout)}"
            )
        maximum = maximum or possible
        index = layout.add_item(title, written(maximum))
        attention.append(
            f"{path.name} has no column {quoted(title)}, so one was added, out of {maximum:g}. "
            f"{layout.new_column_advice.format(maximum=f'{maximum:g}')} "
            "To fill an existing one, use --gradebook-column."
        )
    else:
        index, maximum = item.index, _column_maximum(path, layout, item, maximum)
    scale = maximum / possible if possible else 1.0
    if scale != 1:
        attention.append(
            f"{path.name}: {quoted(item.titles[0] if item else title)} is out of {maximum:g}, "
            f"so the marks were scaled from {possible:g}."
        )
    attention += [
        f"{path.name}: {trouble}. Enter the mark by hand: {mark * scale:g} out of {maximum:g}."
        for trouble, mark in unmatched
    ]

    replaced = []
    for row, student, mark in rows:
        old, new = row[index].strip(), written(mark * scale)
        if old.casefold() in _KEPT:
            attention.append(
                f"{path.name}: {shortened(student.label)} keeps {old}, in place of the mark {new}."
            )
            continue
        if not _NO_MARK.fullmatch(old) and not _same_mark(old, mark * scale):
            replaced.append(f"{shortened(student.label)} ({shortened(old)} to {new})")
        row[index] = new
    if not column and 2 * len(replaced) > len(rows):
        raise DrillError(
            f"{path}: {quoted(layout.header[index], 100)} already holds other marks for most "
            "students, so it may be another assignment. To replace them, name it with "
            "--gradebook-column; or else name the right column."
        )
    if replaced:
        attention.append(
            f"{path.name}: the upload changes {counted(len(replaced), 'mark')} already in "
            f"{quoted(layout.header[index])}: {some(replaced)}."
        )
    if layout.import_advice:
        attention.append(layout.import_advice.format(column=quoted(layout.header[index], 100)))
    suffix = ".csv"
    if table.separator == "\t":
        suffix = ".xls" if layout.name == "Blackboard" else ".txt"
    data = _bytes(source, table, layout, layout.uploaded(index))
    return Upload(f"upload-{layout.name.lower()}{suffix}", data, attention)


def _open_gradebook(source: Source) -> tuple[Table, Layout]:
    tables = source.tables(lambda cells: len(Columns(cells).identity()), exact=True)
    if not tables:
        raise not_a_gradebook(source.name)
    table = tables[0]
    width = max((index + 1 for index, cell in enumerate(table.header) if cell.strip()), default=0)
    rows = []
    for number, cells in table.rows:
        if "".join(cells[width:]).strip():
            raise DrillError(
                f"{table.name}, row {number} has more cells than the header. Download it again."
            )
        rows.append(cells[:width] + [""] * (width - len(cells)))
    return table, recognize(source.name, table.header[:width], rows)


def _column_maximum(path: Path, layout: Layout, item: Item, given: float | None) -> float:
    """What the column is out of, once it is sure that it takes points on that scale."""
    shown = f"{path}: {quoted(item.titles[0])}"
    cells = {row[item.index].strip() for row in layout.rows if _is_student(layout, row)}
    held = sorted(c for c in cells if not _NO_MARK.fullmatch(c) and c.casefold() not in _KEPT)
    for cell in held:
        if cell.casefold() in _PASS_OR_FAIL or not read_number(cell) or "%" in cell:
            kind = "is pass or fail" if cell.casefold() in _PASS_OR_FAIL else "is not in points"
            raise DrillError(
                f"{shown} {kind}: it holds {quoted(cell)}. Have {layout.name} show it as points "
                "and download the file again, or name another with --gradebook-column."
            )
    if item.maximum:
        if given and abs(given - item.maximum) > 0.005:
            raise DrillError(
                f"{shown} is out of {item.maximum:g}, not {given:g}. Leave out --gradebook-max."
            )
        return item.maximum
    if given is None:
        why = "is worth no points" if item.maximum == 0 else "has no maximum in the file"
        raise DrillError(
            f"{shown} {why}, so the marks cannot be put on its scale. Look up what it is out of "
            f"in {layout.name}, and add that, as in --gradebook-max 100."
        )
    highest = max((float(min(read_number(cell))) for cell in held), default=0)
    if highest > given + 0.005:
        raise DrillError(
            f"{shown} already holds {highest:g}, so it cannot be out of {given:g}. "
            "Check --gradebook-max."
        )
    return given


def _is_student(layout: Layout, row: list[str]) -> bool:
    return bool(row_student(layout.columns, row).label) and not is_points_row(row)


def _same_mark(old: str, new: float) -> bool:
    # Downloads show two decimals.
    return any(abs(float(value) - new) < 0.00501 for value in read_number(old))


def _title_key(title: str) -> list[str]:
    """The same for "week3" and "Week 3", but not for "Quiz 1.1" and "Quiz 11"."""
    return [run for word in words(title) for run in re.findall(r"\d+|\D+", word)]


def _find_item(path: Path, layout: Layout, title: str, column: str | None) -> Item | None:
    key = _title_key(column or title)
    items = layout.items()
    found = [item for item in items if _title_key(layout.header[item.index]) == key] or [
        item for item in items if key and key in map(_title_key, item.titles)
    ]
    if found and all(item.obstacle for item in found):
        raise DrillError(
            f"{path}: {quoted(found[0].titles[0])} cannot take the marks: {found[0].obstacle}, "
            f"and download the file again. {_choices(layout)}"
        )
    found = [item for item in found if not item.obstacle]
    if len(found) > 1:
        headers = some([quoted(layout.header[item.index], 100) for item in found])
        raise DrillError(
            f"{path} has several columns called {quoted(column or title)}: {headers}. "
            "Give the whole header of one with --gradebook-column."
        )
    if column and not found:
        raise DrillError(f"{path} has no column of points {quoted(column)}. {_choices(layout)}")
    return found[0] if found else None


def _choices(layout: Layout) -> str:
    titles = [quoted(item.titles[0], 100) for item in layout.items() if not item.obstacle]
    if not titles:
        return "It has no column that takes points."
    return f"--gradebook-column can choose from {some(titles, 60)}."


def _student_rows(
    name: str, layout: Layout, marks: Sequence[tuple[Student, float | None]]
) -> tuple[list[tuple[list[str], Student, float]], list[tuple[str, float]]]:
    """The marked students' rows, and why others have none. Only a unique name decides."""
    people = [(row, row_student(layout.columns, row)) for row in layout.rows]
    listed = {i: person for i, (_, person) in enumerate(people) if not is_placeholder(person)}
    directory = Directory(listed)
    found = [directory.identify(student) for student, _ in marks]
    taken = set().union(*found)
    found = [
        rows or directory.namesakes(student) - taken
        for rows, (student, _) in zip(found, marks, strict=True)
    ]
    claims = Counter(index for rows in found for index in rows)
    matched, unmatched = [], []
    for rows, (student, mark) in zip(found, marks, strict=True):
        if mark is None:
            continue
        if len(rows) == 1 and claims[min(rows)] == 1:
            matched.append((people[min(rows)][0], student, mark))
            continue
        problem = "cannot be told from another student" if rows else "has no row"
        unmatched.append((f"{shortened(student.label)} {problem}", mark))
    if not any(found):
        raise DrillError(
            f"{name} has none of this drill's students. Check that it is from the right course, "
            "and that the drill was made with --roster."
        )
    return matched, unmatched


def _bytes(source: Source, table: Table, layout: Layout, kept: list[int]) -> bytes:
    """In the download's own dialect and encoding; a workbook becomes CSV, which all four take."""
    names = {i for role in ("name", "first-name", "last-name") for i in layout.columns[role]}
    separator = table.separator or ","
    all_quoted = separator.join(f'"{cell}"' for cell in table.header[:4]) in source.text[:10_000]
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=separator,
        quoting=csv.QUOTE_ALL if all_quoted else csv.QUOTE_MINIMAL,
        lineterminator="\n" if source.text and "\r" not in source.text else "\r\n",
    ).writerows(
        [
            inert(row[index]) if index in names and len(row[index]) > 1 else row[index]
            for index in kept
        ]
        for row in (layout.header, *layout.rows)
    )
    return text.getvalue().encode(source.encoding, "replace")
