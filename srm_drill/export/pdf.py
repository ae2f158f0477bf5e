"""The worksheets, the compact key and the worked solutions, as PDFs."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from typing import NamedTuple

from srm_drill.compose.question import Question, marking_rule, question, restatement
from srm_drill.compose.solution import key_text, solution
from srm_drill.core.exact import Fraction, marks_text
from srm_drill.document.nodes import Block, Equations, Listing, Paragraph, Table
from srm_drill.export.job import Files, Job
from srm_drill.record.drill import Drill, Exercise, Sheet
from srm_drill.render.layout import Layout
from srm_drill.render.names import printed_names
from srm_drill.render.plain import plain
from srm_drill.render.typesetter import start, typeset, typst_layout

# Typst's memory grows with the document, so a drill of more problems comes in volumes.
MOST_IN_ONE_FILE = 650
_LINES_ON_A_PAGE, _CHARACTERS_IN_A_LINE = 44, 95
_KEYS_IN_A_LINE = 4
# Each document's folder, and the parts in one of its volumes.
DOCUMENTS = {"worksheets": ("handouts", 5000), "solutions": ("keys", 3400), "key": ("keys", 30_000)}
# What a problem's story and method take, counted as so many more parts.
_PARTS_IN_A_STORY = 3


class _Volume(NamedTuple):
    path: str
    document: str
    sheets: Sequence[Sheet]


def files(job: Job) -> Files:
    volumes = list(_volumes(job))
    for done, file in enumerate(typeset(_sources(job, volumes)), start=1):
        job.progress("Typesetting", done, len(volumes))
        yield file


def head_start(job: Job) -> dict[str, Future[bytes]]:
    """Start on the solutions, which are the slowest and need no keys, while those are computed."""
    first = next(volume for volume in _volumes(job) if volume.document == "solutions")
    return {path: start(str(text)) for path, text in _sources(job, [first])}


def _volumes(job: Job) -> Iterator[_Volume]:
    bulk = len(job.drill.part_ids) + _PARTS_IN_A_STORY * len(job.drill.slots)
    for batch, sheets in job.batches():
        for document, (folder, parts) in DOCUMENTS.items():
            is_whole = len(sheets) * len(job.drill.slots) <= MOST_IN_ONE_FILE
            size = len(sheets) if is_whole else max(1, parts // bulk)
            firsts = range(0, len(sheets), size)
            for number, first in enumerate(firsts, start=1):
                suffix = f"-{number:0{len(str(len(firsts)))}d}" if len(firsts) > 1 else ""
                path = f"{folder}/{document}{batch}{suffix}.pdf"
                yield _Volume(path, document, sheets[first : first + size])


def _sources(job: Job, volumes: list[_Volume]) -> Iterator[tuple[str, str | Future[bytes]]]:
    layout, names = typst_layout(job.drill), printed_names(job.sheets, job.notes)
    for path, document, sheets in volumes:
        started = job.started.pop(path, None)
        yield path, started or source(layout, document, job.drill, sheets, names)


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
        is_long=len(drill.slots) + len(drill.part_ids) // _KEYS_IN_A_LINE > _LINES_ON_A_PAGE,
        possible=marks_text(drill.possible),
        sheets=[
            {
                "code": sheet.code,
                "name": names.get(sheet.code, ""),
                "problems": map(problem_view, drill.exercises(sheet)),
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


def _to_answer(exercise: Exercise) -> _ToAnswer:
    slot, asked = exercise.slot, question(exercise)
    is_long = _lines_at_most(asked) > _LINES_ON_A_PAGE
    return _ToAnswer(slot.number, marks_text(Fraction(slot.marks)), asked, is_long)


def _lines_at_most(asked: Question) -> int:
    texts = [plain(group.prompt) for group in asked.groups] + [text for _, text in asked.options]
    lines = sum(3 + len(group.fields) // 3 for group in asked.groups)
    for block in asked.blocks:
        match block:
            case Paragraph():
                texts.append(plain(block.phrase))
            case Listing():
                texts += [plain(text) for _, text in block.items]
            case Table():
                lines += 2 + len(block.rows) * (1 + max(map(len, map("".join, block.rows))) // 60)
            case Equations():
                lines += 2 * len(block.lines)
    return lines + sum(1 + len(text) // _CHARACTERS_IN_A_LINE for text in texts)


def _keyed(exercise: Exercise) -> list[tuple[str, str]]:
    return [(part.id, key_text(exercise, at)) for at, part in enumerate(exercise.slot.parts)]


def _solved(exercise: Exercise) -> _Solved:
    return _Solved(exercise.slot.number, exercise.title, restatement(exercise), solution(exercise))
