"""A user's file as rows of text, whatever it was saved as, and the table within them."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from srm_drill.class_files.refusals import too_many_cells
from srm_drill.core import limits
from srm_drill.core.errors import DrillError, quoted
from srm_drill.core.files import text_and_encoding

Row = tuple[int, list[str]]  # the number that a spreadsheet shows, and the cells

SEPARATORS = ",;\t|"
# A colon is one of Moodle's separators; with a space after it, it ends the label in a list.
_COLON_BETWEEN_WORDS = re.compile(r'[^\W\d]"?:"?[^\W\d]')
WHOLE_LINES = "\x1f"  # a separator that splits nothing
_HEADER_SEARCH_ROWS = 30
_HEADER_SEARCH_CHARACTERS = 1_000_000
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_DOCUMENT = re.compile(r"\s*(?:%PDF|\{\\rtf|<!doctype|<html|<\?xml|<table)", re.IGNORECASE)


@dataclass
class Table:
    name: str  # the file, and the tab if it has several
    header: list[str]
    rows: Iterator[Row]  # those below the header; read once
    separator: str | None = None  # None in a workbook
    widest_heading: int = 0  # the most cells in the header or a row above it
    notes: Sequence[str] = ()


@dataclass
class Source:
    """Either text or the tabs of a workbook."""

    name: str
    text: str = ""
    encoding: str = "utf_8_sig"
    tabs: dict[str, list[Row]] = field(default_factory=dict)

    @property
    def notes(self) -> list[str]:
        """Only Unicode can be recognized for certain, so any other encoding is said."""
        if self.encoding.lower().startswith("utf"):
            return []
        cells = (match[0] for match in re.finditer(r'[^,;\t\r\n"]+', self.text))
        shown = ", ".join(map(quoted, islice((cell for cell in cells if not cell.isascii()), 4)))
        return [
            f"{self.name} was read as {self.encoding}, which gives {shown}. "
            'If that is garbled, save the file as "CSV UTF-8" or xlsx.'
        ]

    def tables(self, score: Callable[[list[str]], int], exact: bool = False) -> list[Table]:
        """The table of each tab, headed by the early row that scores highest, if above zero.

        In text, the separator is the one that reveals that row. `exact` keeps leading spaces.
        """
        found = []
        for tab, rows in self.tabs.items():
            if best := _best_header(rows[:_HEADER_SEARCH_ROWS], score):
                name = self.name if len(self.tabs) == 1 else f"{self.name}, tab {tab}"
                found.append(Table(name, rows[best[1]][1], iter(rows[best[1] + 1 :])))
        colon = ":" if _COLON_BETWEEN_WORDS.search(self.text, 0, 2000) else ""
        trials = [
            (best, separator)
            for separator in (WHOLE_LINES, *SEPARATORS, *colon)
            if (best := _best_header(self._first_rows(separator), score))
            if separator != ":" or best[0] > 1
        ]
        if trials:
            (_, index), separator = max(trials, key=lambda trial: trial[0][0])
            below = self.rows(separator, exact)
            headings = [cells for _, cells in islice(below, index + 1)] or [[]]
            widest = max(map(len, headings))
            found.append(Table(self.name, headings[-1], below, separator, widest, self.notes))
        return found

    def rows(self, separator: str = WHOLE_LINES, exact: bool = False) -> Iterator[Row]:
        """The rows of the text that hold anything."""
        line_count = max(self.text.count("\n"), self.text.count("\r"))
        if self.text.count(separator) + line_count > limits.CELLS:
            raise too_many_cells(self.name)
        pending: list[str] = []

        def lines() -> Iterator[str]:
            for line in io.StringIO(self.text, newline=""):
                pending.append(line)
                yield line

        number = width = 0
        try:
            for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=not exact):
                if len(pending) > 1:
                    # A quotation mark that is never closed would swallow the rows after it.
                    list(
                        csv.reader(pending, delimiter=separator, skipinitialspace=True, strict=True)
                    )
                pending.clear()
                number += 1
                if "".join(cells).strip():
                    width = max(width, len(cells))
                    if width * number > limits.CELLS:
                        raise too_many_cells(self.name)
                    yield number, cells
        except csv.Error as error:
            raise DrillError(
                f"{self.name}, row {number + 1}: a quotation mark is never closed, "
                "or a cell is far too long."
            ) from error

    def lines(self) -> Iterator[tuple[int, str]]:
        """The lines that hold anything; a workbook's cells are joined by tabs."""
        for rows in self.tabs.values():
            for number, cells in rows:
                yield number, "\t".join(cells).strip()
        for number, line in enumerate(io.StringIO(self.text, newline=None), 1):
            if line := line.strip():
                yield number, line

    def openings(self) -> Iterator[list[Row]]:
        """The first rows of each tab, or of the text as each separator would split it."""
        yield from (rows[:_HEADER_SEARCH_ROWS] for rows in self.tabs.values())
        yield from map(self._first_rows, SEPARATORS)

    def first_line(self) -> str:
        return quoted(next(self.lines(), (0, ""))[1].replace("\t", ", "), 120)

    def _first_rows(self, separator: str) -> list[Row]:
        start = io.StringIO(self.text[:_HEADER_SEARCH_CHARACTERS], newline="")
        rows: list[Row] = []
        try:
            for row in enumerate(csv.reader(start, delimiter=separator, skipinitialspace=True), 1):
                if "".join(row[1]).strip():
                    rows.append(row)
                if len(rows) == _HEADER_SEARCH_ROWS:
                    break
        except csv.Error:
            pass  # reported by `rows`, should this be the separator
        return rows


def _best_header(rows: list[Row], score: Callable[[list[str]], int]) -> tuple[int, int] | None:
    """The highest score, and the index of the first row that has it."""
    scores = [score(cells) for _, cells in rows]
    best = max(scores, default=0)
    return (best, scores.index(best)) if best > 0 else None


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_workbook(name: str, data: bytes) -> bool:
    if not is_zip(data):
        return data.startswith(_OLD_OFFICE)
    from srm_drill.class_files.archive import open_archive

    with open_archive(name, data) as archive:
        members = set(archive.namelist())
    return "xl/workbook.xml" in members or {"mimetype", "content.xml"} <= members


def open_source(name: str, data: bytes) -> Source:
    """Read by content, not by extension: Blackboard's .xls, for one, is text."""
    if is_workbook(name, data):
        from srm_drill.class_files.workbook import read_tabs

        source = Source(name, tabs=read_tabs(name, data))
    else:
        text, encoding = ("\0", "") if is_zip(data) else text_and_encoding(data, name)
        if "\0" in text or _DOCUMENT.match(text):
            raise DrillError(
                f"{name} is not a spreadsheet or plain text. Save it as xlsx or as CSV UTF-8."
            )
        source = Source(name, text, encoding)
    if not source.tabs and not source.text.strip():
        raise DrillError(f"{name} is empty.")
    return source
