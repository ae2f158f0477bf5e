"""Tables as CSV and xlsx, in which a user's text stays text."""

import csv
import io
import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import chain, count
from typing import Any

from srm_drill.core.errors import DrillError

Cell = str | int | float | None
EXCEL_COLUMNS = 16_384
_EXCEL_ROWS = 1_048_576
_WIDTH_SAMPLE_ROWS = 200
_NOT_IN_A_TAB_NAME = re.compile(r"[\[\]:*?/\\\x00-\x1f\ufffe-\U0010ffff]")


def inert(text: str) -> str:
    """Text that a spreadsheet will not run as a formula when it opens a CSV file."""
    risky = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return f"'{text}" if risky else text


def csv_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    """UTF-8 with a byte order mark, without which Excel assumes the local code page."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig", "replace")


@contextmanager
def new_workbook(output: io.BytesIO) -> Iterator[Any]:
    from xlsxwriter import Workbook

    book = Workbook(output, {"in_memory": True, "nan_inf_to_errors": True})
    # With a fixed date, the same table gives the same bytes.
    book.set_properties({"created": datetime(2000, 1, 1)})
    yield book
    book.close()


def write_text(tab: Any, row: int, column: int, text: str, style: Any = None) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such a string for its own rich-text XML, and would not escape it.
        text += " "
    tab.write_string(row, column, text, style)


def column_width(cells: Iterable[Cell]) -> int:
    return min(50, max(7, 3 + max((len(str(cell or "")) for cell in cells), default=0)))


def tab_names(wanted: Iterable[str]) -> list[str]:
    """As near to these as Excel allows. A long name loses its middle, since ends tend to differ."""
    names: list[str] = []
    taken = {"history"}
    for text in wanted:
        name = " ".join(_NOT_IN_A_TAB_NAME.sub(" ", text).split()).strip("' ") or "Tab"
        name = f"{name[:12]}…{name[-13:]}" if len(name) > 26 else name
        tries = chain([name], (f"{name} ({number})" for number in count(2)))
        names.append(next(one for one in tries if one.lower() not in taken))
        taken.add(names[-1].lower())
    return names


def xlsx_bytes(
    sheets: Mapping[str, Iterable[Sequence[Cell]]], *, filtered: Container[str] = ()
) -> bytes:
    """A workbook with a tab for each table, whose first row is its header.

    The tabs in `filtered` get buttons to sort and filter by each column.
    """
    output = io.BytesIO()
    with new_workbook(output) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        for name, table in sheets.items():
            rows = list(table)
            width = max(map(len, rows), default=0)
            if width > EXCEL_COLUMNS or len(rows) > _EXCEL_ROWS:
                raise DrillError(f"The table {name} has more rows or columns than Excel allows.")
            tab = book.add_worksheet(name)
            tab.freeze_panes(1, 0)
            if name in filtered:
                tab.autofilter(0, 0, len(rows) - 1, width - 1)
            for column in range(width):
                sample = (row[column] for row in rows[:_WIDTH_SAMPLE_ROWS] if column < len(row))
                tab.set_column(column, column, column_width(sample))
            for number, row in enumerate(rows):
                style = None if number else bold
                for column, cell in enumerate(row):
                    if isinstance(cell, str):
                        if cell:
                            write_text(tab, number, column, cell, style)
                    elif cell is not None:
                        tab.write_number(number, column, cell, style)
    return output.getvalue()
