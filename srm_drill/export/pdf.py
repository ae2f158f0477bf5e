"""The worksheets, the compact key and the worked solutions, as PDFs."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from itertools import islice
from typing import NamedTuple

from srm_drill.compose.question import Question, marking_rule, question, restatement
from srm_drill.compose.solution import key_text, solution
from srm_drill.core.drill import Drill, Posed, Sheet
from srm_drill.core.exact import Fraction, marks_text
from srm_drill.core.nodes import Block
from srm_drill.export.job import Files, Job
from srm_drill.render.layout import Layout
from srm_drill.render.typesetter import printed_names, start, typeset, typst_layout

# Typst's memory grows with the document, so a larger drill comes in volumes.
PROBLEMS_IN_A_VOLUME = 600
_ROWS_ON_A_PAGE = 18
_KEYS_ON_A_PAGE = 150
# The slowest first, so that the cores finish together.
_DOCUMENTS = {"solutions": "keys", "worksheets": "handouts", "key": "keys"}


def files(job: Job) -> Files:
    count = len(list(_volumes(job))) * len(_DOCUMENTS)
    for done, file in enumerate(typeset(_sources(job)), start=1):
        job.progress("Typesetting", done, count)
        yield file


def head_start(job: Job) -> dict[str, Future[bytes]]:
    """Start on the first solutions and worksheets, which need no keys, while those are computed."""
    return {path: start(str(text)) for path, text in islice(_sources(job), 2)}


def _sources(job: Job) -> Iterator[tuple[str, str | Future[bytes]]]:
    layout, names = typst_layout(job.drill), printed_names(job.sheets, job.notes)
    for suffix, sheets in _volumes(job):
        for document, folder in _DOCUMENTS.items():
            path = f"{folder}/{document}{suffix}.pdf"
            started = job.started.pop(path, None)
            yield path, started or source(layout, document, job.drill, sheets, names)


def _volumes(job: Job) -> Iterator[tuple[str, Sequence[Sheet]]]:
    size = max(1, PROBLEMS_IN_A_VOLUME // len(job.drill.slots))
    for suffix, sheets in job.batches():
        starts = range(0, len(sheets), size)
        for volume, first in enumerate(starts, start=1):
            number = f"-{volume:0{len(str(len(starts)))}d}" if len(starts) > 1 else ""
            yield f"{suffix}{number}", sheets[first : first + size]


def source(
    layout: Layout, document: str, drill: Drill, sheets: Sequence[Sheet], names: dict[str, str]
) -> str:
    """The Typst source of one document. A worksheet's template is given no answers."""
    problem_view = {"worksheets": _to_answer, "key": _keyed, "solutions": _solved}[document]
    return layout.render(
        f"{document}.typ.j2",
        title=drill.title,
        paper=drill.paper,
        rule=marking_rule(drill),
        is_long=len(drill.part_ids) > _KEYS_ON_A_PAGE or len(drill.slots) > 35,
        possible=marks_text(drill.possible),
        sheets=[
            {
                "code": sheet.code,
                "name": names.get(sheet.code, ""),
                "problems": map(problem_view, drill.posed(sheet)),
            }
            for sheet in sheets
        ],
    )


class _ToAnswer(NamedTuple):
    number: int
    marks: str
    question: Question
    # Too long for one page, so that it must be allowed to break.
    is_long: bool


class _Solved(NamedTuple):
    number: int
    title: str
    statement: list[Block]
    solution: list[Block]


def _to_answer(posed: Posed) -> _ToAnswer:
    slot = posed.slot
    return _ToAnswer(
        slot.number, marks_text(Fraction(slot.marks)), question(posed), slot.rows > _ROWS_ON_A_PAGE
    )


def _keyed(posed: Posed) -> list[tuple[str, str]]:
    return [(part.id, key_text(posed, at)) for at, part in enumerate(posed.slot.parts)]


def _solved(posed: Posed) -> _Solved:
    return _Solved(posed.slot.number, posed.title, restatement(posed), solution(posed))
