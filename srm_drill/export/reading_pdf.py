"""Lessons, the formula sheet or the statistical tables as one PDF."""

from collections.abc import Sequence
from itertools import groupby

from srm_drill.compose.course import FormulaPage, Page, TablePage
from srm_drill.compose.tables import statistical_tables
from srm_drill.export.job import Files, Job
from srm_drill.render.typesetter import typeset, typst_layout

_SEVERAL = "Exam SRM"
_TITLES: dict[type, str] = {FormulaPage: "Formula sheet", TablePage: "Statistical tables"}


def reading_pdf(name: str, pages: Sequence[Page], paper: str) -> bytes:
    """`name` is the file's, for a message."""
    runs = [(kind, list(run)) for kind, run in groupby(pages, type)]
    title = _TITLES.get(runs[0][0], _SEVERAL) if len(runs) == 1 else _SEVERAL
    source = typst_layout({}).render(
        "reading.typ.j2",
        title=title if pages[1:] else pages[0].title,
        paper=paper,
        has_contents=sum(type(page) is Page for page in pages) > 3,
        runs=[(kind.__name__, run) for kind, run in runs],
    )
    ((_, pdf),) = typeset([(name, source)])
    return pdf


def tables_handout(job: Job) -> Files:
    name = "handouts/tables.pdf"
    yield name, reading_pdf(name, statistical_tables(wide=True), job.drill.paper)
