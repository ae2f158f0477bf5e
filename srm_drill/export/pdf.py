"""The worksheets, the compact key and the worked solutions, as PDFs."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from srm_drill.compose.keys import has_scores, key_to_mark_from
from srm_drill.compose.question import Question, marking_rule, question, restatement
from srm_drill.compose.solution import solution
from srm_drill.core.exact import marks_text
from srm_drill.document.nodes import Block, Equations, Listing, Paragraph, Table
from srm_drill.export.job import Files, Job, in_volumes
from srm_drill.record.drill import Drill, Front, Sheet
from srm_drill.record.exercise import Exercise, exercises_of
from srm_drill.render.layout import Layout
from srm_drill.render.names import printed_names
from srm_drill.render.plain import plain
from srm_drill.render.typesetter import start, typeset, typst_layout

# Typst's memory grows with the document, so a drill of more problems comes in volumes.
MOST_IN_ONE_FILE = 650
_LINES_ON_A_PAGE, _CHARACTERS_IN_A_LINE = 44, 95
_KEYS_IN_A_LINE = 4
# Each document's folder, and the parts in one of its volumes.
DOCUMENTS = {"worksheets": ("handouts", 5000), "solutions": ("keys", 2000), "key": ("keys", 30_000)}
# What a problem's story and method take, counted as so many more parts.
_PARTS_IN_A_STORY = 3
# Each is held in memory until the record is saved.
_STARTED_EARLY = 16


class _Volume(NamedTuple):
    path: str
    document: str
    sheets: Sequence[Sheet]


def files(job: Job) -> Files:
    volumes = list(_volumes(job))
    own = job.drill.templates.get("worksheets.typ.j2")
    has_front = job.drill.front != Front(tables=job.drill.front.tables)
    asks_more = has_front or job.drill.layout != "roomy" or job.drill.versions
    if asks_more and own and "is_compact" not in own:
        job.notes.append(
            "Your worksheets.typ.j2 prints no version letter, cover, instructions or compact "
            "layout. To get them, start from a new copy, which `srm-drill bank init` makes."
        )
    # Those that are under way come last, so that waiting for one leaves no core idle.
    volumes.sort(key=lambda volume: volume.path in job.started)
    write, started = _writer(job), job.started
    sources = ((v.path, started.pop(v.path) if v.path in started else write(v)) for v in volumes)
    for done, file in enumerate(typeset(sources), start=1):
        job.progress("Typesetting", done, len(volumes))
        yield file


def head_start(job: Job) -> Callable[[Sheet], None]:
    """For a job whose sheets are still blank: a function to be given each as it is drawn.

    It starts on the worksheets and the solutions, which need no keys, a volume at a time.
    """
    ending_with = defaultdict(list)
    for volume in _volumes(job):
        if volume.document != "key":
            ending_with[volume.sheets[-1].code].append(volume)
    write, drawn = _writer(job), dict[str, Sheet]()

    def take(sheet: Sheet) -> None:
        drawn[sheet.code] = sheet
        for volume in ending_with[sheet.code][: _STARTED_EARLY - len(job.started)]:
            so_far = tuple(drawn.get(one.code, one) for one in job.drill.sheets)
            job.drill = replace(job.drill, sheets=so_far)
            sheets = [drawn[blank.code] for blank in volume.sheets]
            job.started[volume.path] = start(write(volume._replace(sheets=sheets)))

    return take


def _volumes(job: Job) -> Iterator[_Volume]:
    bulk = len(job.drill.part_ids) + _PARTS_IN_A_STORY * len(job.drill.slots)
    for batch, dealt in job.batches():
        for document, (folder, parts) in DOCUMENTS.items():
            sheets = _entries(job.drill, document, dealt)
            is_whole = len(sheets) * len(job.drill.slots) <= MOST_IN_ONE_FILE
            # Of equal size, so that no core is left with more than its share.
            volumes = 1 if is_whole else ceil(len(sheets) * bulk / parts)
            for suffix, volume in in_volumes(sheets, max(1, ceil(len(sheets) / volumes))):
                yield _Volume(f"{folder}/{document}{batch}{suffix}.pdf", document, volume)


def _entries(drill: Drill, document: str, batch: Sequence[Sheet]) -> Sequence[Sheet]:
    """The sheets that stand for a batch. A version is solved once, and keyed once in a batch."""
    if not drill.versions or document == "worksheets":
        return batch
    firsts = batch[: drill.versions]
    if document == "key":
        return sorted(firsts, key=lambda sheet: sheet.version)
    unsolved = {sheet.code for sheet in drill.distinct_sheets}
    return [sheet for sheet in firsts if sheet.code in unsolved]


def _writer(job: Job) -> Callable[[_Volume], str]:
    layout = typst_layout(job.drill.templates)
    names = printed_names(job.sheets, job.drill.sections, job.notes)
    return lambda volume: source(layout, volume.document, job.drill, volume.sheets, names)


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
        has_scores=has_scores(drill),
        is_compact=drill.layout == "compact",
        front=drill.front,
        sheets=[
            {
                **_heading(document, drill, sheet, names),
                "version": sheet.version,
                "problems": map(problem_view, exercises_of(drill, sheet)),
            }
            for sheet in sheets
        ],
    )


def _heading(document: str, drill: Drill, sheet: Sheet, names: dict[str, str]) -> dict[str, object]:
    """Whose entry it is: a sheet's, or a version's, with the sheets that were dealt it."""
    if document == "worksheets" or not sheet.version:
        return {"code": sheet.code, "name": names.get(sheet.code, ""), "dealt": []}
    dealt = [s.code for s in drill.sheets if (s.version, s.batch) == (sheet.version, sheet.batch)]
    return {
        "code": f"Version {sheet.version}",
        "name": "",
        "dealt": [(code, names.get(code, "")) for code in dealt],
    }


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
    return _ToAnswer(slot.number, marks_text(slot.worth), asked, is_long)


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
    return [
        (part.id, key_to_mark_from(exercise, at)) for at, part in enumerate(exercise.slot.parts)
    ]


def _solved(exercise: Exercise) -> _Solved:
    return _Solved(exercise.slot.number, exercise.title, restatement(exercise), solution(exercise))
