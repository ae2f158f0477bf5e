"""Lessons, the formula sheet or the statistical tables as one PDF."""

from collections.abc import Sequence

from srm_drill.compose.course import Page
from srm_drill.document.nodes import Table
from srm_drill.render.typesetter import typeset, typst_layout

_SEVERAL = "Exam SRM"
_ROWS_OF_A_LONG_TABLE = 30


def reading_pdf(name: str, pages: Sequence[Page], paper: str) -> bytes:
    """`name` is the file's, for a message."""
    source = typst_layout({}).render(
        "reading.typ.j2",
        title=_SEVERAL if pages[1:] else pages[0].title,
        paper=paper,
        pages=[(page, _is_for_reference(page)) for page in pages],
    )
    ((_, pdf),) = typeset([(name, source)])
    return pdf


def _is_for_reference(page: Page) -> bool:
    blocks = (block for section in page.sections for block in section.blocks)
    return any(isinstance(b, Table) and len(b.rows) > _ROWS_OF_A_LONG_TABLE for b in blocks)
