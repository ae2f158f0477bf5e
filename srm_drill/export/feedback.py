"""A PDF for each student: their answers as marked, and the solutions with their own numbers."""

from base64 import b64encode
from collections.abc import Mapping
from typing import NamedTuple

from srm_drill.answers.marking import Mark
from srm_drill.compose.help import feedback
from srm_drill.compose.keys import key_text
from srm_drill.compose.question import part_label, question, restatement
from srm_drill.compose.solution import solution
from srm_drill.core import limits
from srm_drill.core.errors import listed
from srm_drill.core.exact import out_of
from srm_drill.core.progress import Progress
from srm_drill.document.nodes import Block, Listing, Paragraph, Phrase, Strong
from srm_drill.export.feedback_paths import feedback_paths
from srm_drill.export.feedback_pile import Pile
from srm_drill.export.job import Files
from srm_drill.grading.results import ClassResults, SheetResult, total
from srm_drill.record.exercise import Exercise
from srm_drill.render.layout import Layout
from srm_drill.render.names import printed_names
from srm_drill.render.typed_text import printable
from srm_drill.render.typesetter import typeset, typst_layout

_LONGEST_REASON = 2000
_EXPLAINED_VERDICTS = {
    "follow-through": "This is not the key, but it follows correctly from your earlier answers.",
    "unreadable": "This could not be read as an answer. Ask your instructor if it should count.",
}


class _Part(NamedTuple):
    id: str
    label: str
    typed: str
    verdict: str
    key: str
    marks: str


class _Marked(NamedTuple):
    number: int
    title: str
    marks: str
    statement: list[Block]
    parts: list[_Part]
    remarks: list[Block]
    solution: list[Block]


def feedback_files(
    results: ClassResults, progress: Progress, notes: list[str], pictures: Mapping[str, bytes] = {}
) -> Files:
    """Each student's, and all in one. `pictures` has the crops of scanned answers, by their ids."""
    layout = typst_layout(results.drill.templates)
    paths = feedback_paths(results)
    sections, ordered = results.drill.sections, results.in_roster_order()
    # One at a time, since students may share a code.
    names = [printed_names([one.sheet], sections, notes).get(one.sheet.code, "") for one in ordered]
    sources = (
        (paths[result.key], _source(layout, results, result, name, pictures))
        for result, name in zip(ordered, names, strict=True)
    )
    pile = Pile(results.drill.title)
    for at, (path, data) in enumerate(typeset(sources)):
        progress("Typesetting feedback", at + 1, len(ordered))
        yield path, data
        yield from pile.add(data, names[at] or f"Sheet {ordered[at].sheet.code}")
    yield from pile.finish()


def _source(
    layout: Layout,
    results: ClassResults,
    result: SheetResult,
    name: str,
    pictures: Mapping[str, bytes],
) -> str:
    return layout.render(
        "feedback.typ.j2",
        title=results.drill.title,
        paper=results.drill.paper,
        code=result.sheet.code,
        name=name,
        total=out_of(result.earned, results.possible),
        written={
            part: _as_svg(pictures[key]) for part, key in result.pictures.items() if key in pictures
        },
        problems=[
            _marked(exercise, marks, result.reasons, exercise.slot.number in results.void)
            for exercise, marks in results.problems(result)
        ],
    )


def _as_svg(jpeg: bytes) -> str:
    """Typst is given text alone, and in an SVG a picture can be text."""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 140 38">'
        '<image width="140" height="38" preserveAspectRatio="xMinYMid" '
        f'href="data:image/jpeg;base64,{b64encode(jpeg).decode()}"/></svg>'
    )


def _marked(
    exercise: Exercise, marks: list[Mark], reasons: dict[str, str], is_void: bool
) -> _Marked:
    slot, statement = exercise.slot, restatement(exercise)
    # Options that are statements are in the restatement already.
    if exercise.type.poses != "one-statement" and (options := question(exercise).choices):
        statement.append(Listing(tuple((f"({letter})", text) for letter, text in options)))
    parts = [
        _Part(
            mark.id,
            part_label(exercise, position),
            printable(mark.typed, limits.ANSWER_CHARACTERS),
            mark.verdict,
            key_text(exercise, position),
            "void" if is_void else out_of(mark.earned, slot.part_marks),
        )
        for position, mark in enumerate(marks)
    ]
    earned = out_of(total(marks), slot.worth)
    remarks = _remarks(exercise, marks, reasons)
    if is_void:
        earned = "void"
        remarks = [Paragraph(("Your instructor voided this problem: it counts for no one.",))]
    return _Marked(
        slot.number, exercise.title, earned, statement, parts, remarks, solution(exercise)
    )


def _remarks(exercise: Exercise, marks: list[Mark], reasons: dict[str, str]) -> list[Block]:
    """Each thing to say, once, headed by the parts that it is about."""
    content = exercise.drill.content
    about: dict[Phrase, list[str]] = {}
    for mark in marks:
        said: list[Phrase] = [
            (
                Strong(f"{content.mistakes[name].name}."),
                " ",
                *feedback(content, name, after_name=True),
            )
            for name in mark.mistakes
        ]
        if mark.id in reasons:
            reason = printable(reasons[mark.id], _LONGEST_REASON)
            said.append((Strong("Your instructor set this mark."), " ", reason))
        elif mark.verdict in _EXPLAINED_VERDICTS:
            said.append((_EXPLAINED_VERDICTS[mark.verdict],))
        for remark in said:
            about.setdefault(remark, []).append(mark.id)
    return [Paragraph((Strong(f"{listed(ids)}:"), " ", *remark)) for remark, ids in about.items()]
