"""The command `tables`: all of the statistical tables, one of them, or one row."""

import re

from msgspec.structs import replace

from srm_drill.answers.numerals import tidy
from srm_drill.compose.course import Page, Section
from srm_drill.compose.tables import statistical_tables
from srm_drill.document.nodes import Table
from srm_drill.practice.learn import show_pages
from srm_drill.practice.screen import QUIET, Screen

_ASKING = re.compile(r"tab(?:les?)?(?: +(?P<which>[^\d\s.-]\S*?)(?: *-?(?P<row>\d*\.?\d+))?)?")
_STARTS = {"n": "normal", "z": "normal", "t": "t ", "c": "chi", "χ": "chi"}
_HELP = (
    "For one table, type tables normal, tables t or tables chi. For one row, add z or the degrees "
    "of freedom, as in tables t 12. Type question to see the question again."
)


def show_tables(screen: Screen, typed: str) -> bool:
    """False if that is not what was typed."""
    if not (asked := _ASKING.fullmatch(tidy(typed[:40]))):
        return False
    start = _STARTS.get((asked["which"] or " ")[0], "")
    pages = [page for page in statistical_tables() if page.title.lower().startswith(start)]
    if start and asked["row"]:
        pages = [_rows_near(page, float(asked["row"])) for page in pages]
    screen.show("")
    show_pages(pages)
    screen.show("")
    if not (start and asked["row"]):
        screen.say(_HELP, QUIET)
    return True


def _rows_near(page: Page, value: float) -> Page:
    """With only the row for the value, or else the two that it lies between."""

    def cut(table: Table) -> Table:
        heads = [float(row[0].replace("∞", "inf")) for row in table.rows]
        below = max((at for at, head in enumerate(heads) if head <= value), default=0)
        return replace(table, rows=table.rows[below : below + 1 + (heads[below] < value)])

    def cut_section(section: Section) -> Section:
        # A table of a few common values is of use only whole.
        is_long = (isinstance(b, Table) and len(b.rows) > 10 for b in section.blocks)
        blocks = (cut(b) if isinstance(b, Table) else b for b in section.blocks)
        return replace(section, blocks=tuple(blocks)) if any(is_long) else section

    return replace(page, sections=tuple(map(cut_section, page.sections)))
