"""A table of answers: answers.xlsx, a CSV file, or the export of an online form."""

import re
from collections.abc import Mapping
from itertools import pairwise

from srm_drill.class_files.answer_run import RUN
from srm_drill.class_files.headers import Columns, missing_columns
from srm_drill.class_files.marks_report import (
    looks_scored,
    refuse_class_list,
    refuse_marks,
    refuse_marks_header,
)
from srm_drill.class_files.response import Parts, Response
from srm_drill.class_files.screening import is_summary
from srm_drill.class_files.source import Row, Table
from srm_drill.class_files.timestamps import read_times
from srm_drill.class_files.tool_exports import as_ordinary_table
from srm_drill.class_files.tool_layouts import find_layout, refuse_points_only
from srm_drill.core.errors import quoted, some

# What Google Forms and Microsoft Forms put beside each question of a quiz.
_QUIZ_EXTRA = re.compile(
    r"^\s*(?:points|feedback|punkte|puntos|commentaires?|comentarios) ?[-–:] "
    r"|\[(?:score|feedback)\]\s*$",
    re.IGNORECASE,
)
_LETTERED = re.compile(r"\d[ ._(-]{0,2}[a-z]", re.IGNORECASE)
_CELLS_COMPARED = 10
_WHO = ("student", "sheet", "id", "login", "email")
# What people write in the row of a student who handed nothing in.
_NO_WORK = re.compile(
    r"[-–—]*|n/?a|(?:abs(?:ent)?|exc(?:used)?|exempt|ill|sick|missing|no submission)\.?",
    re.IGNORECASE,
)


def header_score(cells: list[str], parts: Parts, named: Mapping[str, str] | None) -> int:
    """How well a row serves as the header; zero for a line of a list, such as "1b: 0,4"."""
    if len(cells) < 2:
        return 0
    columns = Columns(cells, named)
    if layout := find_layout(cells, columns, parts):
        return len(layout.columns) + len(columns.identity())
    headed = {part: cells[index] for index, part in _answer_columns(cells, columns, parts).items()}
    lettered = sum(bool(_LETTERED.search(cell)) for cell in headed.values())
    if columns.identity():
        fits = lettered or len(headed) > 1 or columns["sheet"] or len(parts.ids) == 1
    else:
        in_order = len(headed) > 2 and list(headed) == parts.ids[: len(headed)]
        fits = (lettered > 1 or in_order) and not re.search("[:=]", "".join(headed.values()))
    return len(headed) + len(columns.identity()) if headed and fits else 0


def read_table(
    table: Table, parts: Parts, named: Mapping[str, str] | None, attention: list[str]
) -> list[Response]:
    """A response for each row that has an answer in it."""
    if layout := find_layout(table.header, Columns(table.header, named), parts):
        table = as_ordinary_table(table, layout, parts, named, attention)
    refuse_marks_header(table.name, table.header)
    attention += table.notes
    rows = list(table.rows)
    columns = Columns(table.header, named)
    if message := missing_columns(table.name, table.header, columns):
        attention.append(message)
    if _numbers_responses(columns, rows):
        columns.ignore(columns.keys.index("id"))
    answers = _answer_columns(table.header, columns, parts)
    if not columns.identity():
        refuse_class_list(table.name, rows[:_CELLS_COMPARED])
    rows = _without_summaries(table.name, rows, columns, attention)
    refuse_points_only(table.name, table.header, columns, set(answers))
    refuse_marks(table.name, table.header, rows, answers)
    if len(answers) > 3 and len(rows) > 1 and looks_scored(rows, answers):
        attention.append(
            f"{table.name}: every entry is a small round number. If these are marks, or bubbles "
            "numbered 1 to 5, export the students' responses as letters and grade that file."
        )
    if unknown := _unknown_columns(table.header, rows, answers.keys() | columns.recognized):
        attention.append(
            f"{table.name}: unknown column {some(unknown)}, not read. The header of an answer "
            f"starts with its part, such as {parts.ids[0]}; for a column of sheet codes or ids, "
            "add --column sheet=HEADER or --column id=HEADER."
        )
    width = len(table.header)
    unheaded = [index for index, cell in enumerate(table.header) if not cell.strip()]
    trailing = [index for index in unheaded if index > max(answers, default=0)]
    # Some programs end every row with a separator: a length is harmless if a sound row has it.
    sound = {len(c) for _, c in rows if len(c) > width and not _has_split_number(table, c)}
    anonymous = not columns.identity()
    responses = []
    for number, cells in rows:
        response = Response(f"{table.name}, row {number}", {}, table=table.name)
        padded = cells + [""] * (width - len(cells))
        _fill(response, answers, padded)
        if all(map(_NO_WORK.fullmatch, response.typed.values())) or padded == table.header:
            continue
        extra = "".join(cells[width:] + [padded[index] for index in trailing]).strip()
        if table.separator is None:
            if extra:
                response.notes.append(f"{quoted(extra)} is in a column with no header.")
        elif extra or (len(cells) > width and len(cells) not in sound):
            response.fault = (
                "there are more cells than headers, so the answers are out of place. "
                'Put an answer that holds a comma in quotation marks: "0,25".'
            )
        elif len(cells) <= max(answers):
            response.notes.append("there are fewer cells than headers; the last parts are blank.")
        if table.separator == ",":
            response.rejoined = [
                _rejoined(padded, index, answers) for index in _splits(cells) if index in answers
            ]
        response.code = columns.first("sheet", cells)
        response.ids = [
            value
            for role in ("id", "student", "login", "email")
            for value in columns.values(role, cells)
            if value.casefold() != "anonymous"
        ]
        response.name = columns.name(cells)
        response.anonymous = anonymous
        responses.append((response, columns.first("time", cells)))
    if columns["time"]:
        times = read_times([time for _, time in responses])
        for (response, _), when in zip(responses, times, strict=True):
            response.when = when
    return [response for response, _ in responses]


def _without_summaries(
    name: str, rows: list[Row], columns: Columns, attention: list[str]
) -> list[Row]:
    kept = []
    for number, cells in rows:
        who = [columns.name(cells), *(columns.first(role, cells) for role in _WHO)]
        if is_summary(who):
            label = quoted(next(filter(None, who)))
            attention.append(f"{name}, row {number}: {label} is not a student, and was skipped.")
        else:
            kept.append((number, cells))
    return kept


def _fill(response: Response, answers: dict[int, str], cells: list[str]) -> None:
    typed = response.typed = {part: cells[index].strip() for index, part in answers.items()}
    # Remark and other scanners write a word for an empty row of bubbles.
    typed |= {part: "" for part, text in typed.items() if text == "BLANK"}
    first, *others = typed.values() or [""]
    if (
        len(first) == len(typed) > 4
        and first.isupper()
        and RUN.fullmatch(first)
        and not any(others)
    ):
        typed |= zip(list(typed), (letter.strip(" _.-") for letter in first), strict=True)
    if len(typed) == len(answers):
        return
    # A form keeps the old column of a question that was deleted and asked again.
    values: dict[str, dict[str, None]] = {part: {} for part in typed}
    for index, part in answers.items():
        if cell := cells[index].strip():
            values[part][cell] = None
    for part, found in values.items():
        typed[part] = " | ".join(found)
        if len(found) > 1:
            response.notes.append(f"the columns headed {part} disagree. Delete all but one.")
            response.flags = ["columns disagree"]


def _answer_columns(header: list[str], columns: Columns, parts: Parts) -> dict[int, str]:
    identity = columns.identity()
    return {
        index: part
        for index, cell in enumerate(header)
        if (part := parts.heading(cell)) and index not in identity and not _QUIZ_EXTRA.search(cell)
    }


def _unknown_columns(header: list[str], rows: list[Row], known: set[int]) -> list[str]:
    return [
        quoted(cell)
        for index, cell in enumerate(header)
        if index not in known and cell.strip() and not _QUIZ_EXTRA.search(cell)
        if any(index < len(cells) and cells[index].strip() for _, cells in rows)
    ]


def _numbers_responses(columns: Columns, rows: list[Row]) -> bool:
    """Microsoft Forms, in any language, starts with ID (a response number) and two times."""
    if "id" not in columns.keys or not rows:
        return False
    after = slice(columns.keys.index("id") + 1, columns.keys.index("id") + 3)
    if "starttime" in columns.keys or "completiontime" in columns.keys:
        return True
    times = read_times([cell.strip() for cell in rows[0][1][after]])
    unnamed = not any(key[:1].isdigit() for key in columns.keys[after])
    return len(times) == 2 and all(times) and unnamed


def _has_split_number(table: Table, cells: list[str]) -> bool:
    """Whether "0,25" may have become two cells, in a row whose surplus cells are empty."""
    return table.separator == "," and bool(_splits(cells))


def _splits(cells: list[str]) -> list[int]:
    """Each cell that, with a comma and the next, makes a number."""
    return [
        index
        for index, (whole, rest) in enumerate(pairwise(cells))
        if rest.rstrip("% ").isdigit() and whole.strip().lstrip("-").isdigit()
    ]


def _rejoined(cells: list[str], split: int, answers: dict[int, str]) -> dict[str, str]:
    joined = f"{cells[split].strip()},{cells[split + 1]}"
    moved = [joined, *cells[split + 2 : split + 1 + _CELLS_COMPARED], ""][:_CELLS_COMPARED]
    return {answers[at]: cell.strip() for at, cell in enumerate(moved, split) if at in answers}
