"""Cells that a spreadsheet has turned into something else. They wait for the instructor."""

import re
from datetime import date, timedelta

from srm_drill.class_files.response import Response
from srm_drill.class_files.timestamps import DAY_ZERO, MONTH
from srm_drill.core.errors import quoted
from srm_drill.grading.intake import RIGHT, Fit
from srm_drill.grading.register import Register

_DATE = re.compile(
    rf"\d\d?[-./ ]{{1,2}}{MONTH}(?:[-./ ]\d+)?|{MONTH}[-./ ]\d+"
    r"|\d{1,4}([-./])\d\d?\1\d{1,4}(?:[ T]\d\d?:[\d:]+)?",
    re.IGNORECASE,
)
# What a date from 1930 to 2064 becomes when its cell is formatted as text or as a number.
_DAY_NUMBER = re.compile(r"([1-5][0-9]{4})(?:[.,]0+)?")
_ERROR = re.compile(r"#[A-Z/0_ÜÉ]+[!?]|#N/?[AV]|#{3,}|Err:\d+")
_BRACKETED = re.compile(r"\(([0-9.,]+)\)")


def note_spoilt_cells(response: Response, code: str, fit: Fit) -> None:
    for part, text in response.typed.items():
        found = _spoilt(text, response.table is not None)
        if (inner := _BRACKETED.fullmatch(text)) and fit(code, part, f"-{inner[1]}") == RIGHT:
            found = "brackets", f"is {text}. If that is a negative number, type a minus sign."
        if found and fit(code, part, text) != RIGHT:
            response.waits.setdefault(part, found[0])
            response.notes.append(f"{part} {found[1]}")


def upgrade_spoilt_cells(register: Register, fit: Fit) -> None:
    """Version 1 of the register flagged the whole sheet, and did not say which part waits."""
    for paper in register.papers:
        for entry in (entry for entry in paper.history if "date" in entry.flags):
            response = Response(entry.source, entry.typed, table="" if entry.is_row else None)
            note_spoilt_cells(response, paper.sheet, fit)
            entry.waits, entry.flags = response.waits, [f for f in entry.flags if f != "date"]


def _spoilt(text: str, is_cell: bool) -> tuple[str, str] | None:
    """A flag, and what to say."""
    if is_cell and (number := _DAY_NUMBER.fullmatch(text)):
        day = DAY_ZERO.date() + timedelta(int(number[1]))
        # 3/8 becomes a day of the year in which it is typed, and 5/36 the first of May 1936.
        if day.day == 1 or 2020 <= day.year <= date.today().year + 1:
            return "date", (
                f"is {text}, which is also Excel's number for the date {day}. If a fraction was "
                "typed, type it again, in a cell formatted as text."
            )
    elif len(text) < 4 or text.replace(".", "", 1).isdigit():
        return None  # most answers, at less cost than the patterns
    elif _DATE.fullmatch(text):
        return "date", (
            f"is the date {text}; Excel probably turned a fraction into it. "
            "Format the cell as text and type the fraction again."
        )
    elif _ERROR.fullmatch(text):
        return "error cell", f"holds the error {quoted(text)}. Type it again."
    return None
