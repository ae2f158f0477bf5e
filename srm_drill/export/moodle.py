"""moodle.xml: a category for each problem, holding a question for each of its variants."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from io import BytesIO
from math import lcm
from typing import NamedTuple

from markupsafe import Markup

from srm_drill.compose.question import Field, groups, statement
from srm_drill.compose.solution import solution
from srm_drill.core.exact import marks_text
from srm_drill.export import lms, lms_answers
from srm_drill.export.job import Files, Job
from srm_drill.export.lms_html import Figures, inline, without_tex, xml_safe
from srm_drill.record.drill import Drill, Slot
from srm_drill.record.exercise import Exercise
from srm_drill.render.layout import Layout

_FILES = "@@PLUGINFILE@@"
# Moodle stores a question's mark in five whole digits. The rest is room for rounding weights up.
_MOST_MARKS = 99_000
_LONGEST_TITLE = 200


class _Text(NamedTuple):
    html: str
    # Each figure in base 64, by file name.
    files: dict[str, str]


def files(job: Job) -> Files:
    drill, sheets = job.drill, lms.exported_sheets(job, "Moodle")
    layout, answers = Layout(drill.templates, cdata=_cdata), lms_answers.Answers(drill.content)
    # A gap's feedback comes in a pop-up, where Moodle typesets nothing and TeX would show raw.
    in_gaps = lms_answers.Answers(drill.content, without_tex)
    factor = _mark_factor(drill.slots)
    # Written a question at a time, so that a large export is held once, as bytes.
    document = BytesIO()
    document.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n')
    for slot in drill.slots:
        weight = max(1, round(slot.part_marks * factor))
        for variant in lms.variants(drill, slot, sheets):
            exercise = variant.exercise
            written = layout.render(
                "moodle-question.xml.j2",
                category=_category(drill, exercise) if variant.version == 1 else "",
                id=variant.id,
                name=variant.name,
                marks=weight * len(slot.parts),
                question=_question(exercise, in_gaps, weight),
                solution=_solution(exercise),
                options=answers.options(exercise, 0) if exercise.problem.options else [],
            )
            document.write(f"{written}\n".encode())
        job.progress("Writing for Moodle", slot.number, len(drill.slots))
    document.write(b"</quiz>\n")
    job.notes += _notes(drill.slots, factor)
    yield "moodle.xml", document.getvalue()


def _cdata(html: str) -> Markup:
    """Text for the XML file. If it were escaped, Moodle would drop a space between two entities."""
    return Markup(f"<![CDATA[{html.replace(']]>', ']]]]><![CDATA[>')}]]>")


def _mark_factor(slots: Sequence[Slot]) -> int:
    """What to multiply all marks by, since a gap's weight must be a whole number."""
    exact = lcm(*(slot.part_marks.denominator for slot in slots))
    return min(exact, int(_MOST_MARKS / max(slot.worth for slot in slots)))


def _notes(slots: Sequence[Slot], factor: int) -> Iterator[str]:
    yield (
        "In Moodle, import moodle.xml into the question bank, add one random question from each "
        "problem's category to a quiz, and give it the marks in the category's name."
    )
    if factor > 1:
        is_exact = all((slot.part_marks * factor).denominator == 1 for slot in slots)
        yield (
            "Moodle needs a whole number of marks for each part, so the question bank shows all "
            f"marks multiplied by {factor:,}{'' if is_exact else ' and rounded'}."
        )


def _category(drill: Drill, exercise: Exercise) -> str:
    slot = exercise.slot
    number = f"{slot.number:0{len(str(len(drill.slots)))}d}"
    return (
        f"top/Drill {drill.id[:6]}: {_level(drill.title)} /"
        f"Problem {number}: {_level(exercise.title)} ({marks_text(slot.worth)})"
    )


def _level(title: str) -> str:
    """A title inside a category's path, from which Moodle strips tags and in which / divides."""
    shown = xml_safe(title).replace("&", "&amp;").replace("<", "&lt;")
    return shown[:_LONGEST_TITLE].replace("/", "//")


def _with_files(html: str, figures: Figures) -> _Text:
    return _Text(html, {name: b64encode(data).decode() for name, data in figures.files.items()})


def _solution(exercise: Exercise) -> _Text:
    figures = Figures(_FILES)
    return _with_files(figures.html(solution(exercise)), figures)


def _question(exercise: Exercise, answers: lms_answers.Answers, weight: int) -> _Text:
    figures, blocks, keys = Figures(_FILES), statement(exercise), lms_answers.number_keys(exercise)
    if keys:
        blocks.append(lms.number_rule(exercise, keys))
    pieces = [figures.html(blocks)]
    for group in groups(exercise):
        pieces.append(figures.html([lms.prompt(exercise, group)]))
        pieces += [
            f"<p><strong>{field.id}.</strong> {inline((field.label,))}: "
            f"{_gap(exercise, field, answers, keys.get(field.position, ()), weight)}</p>"
            for field in group.fields
            if field.kind != "choice"
        ]
    return _with_files("".join(pieces), figures)


def _gap(
    exercise: Exercise, field: Field, answers: lms_answers.Answers, keys: Sequence[int], weight: int
) -> str:
    if field.kind == "number":
        kind, listed = "NUMERICAL", answers.numbers(exercise, field.position, keys)
        texts = [f"{answer.text}:{lms_answers.TOLERANCE}" for answer in listed]
    else:
        kind, listed = "MULTICHOICE", answers.options(exercise, field.position)
        # In a choice, the # of &#126; would start the feedback, so it is escaped in its turn.
        texts = [_in_a_gap(answer.text.replace("~", "&#126;")) for answer in listed]
    alternatives = [
        f"{'=' if is_right else '%0%'}{text}{feedback and '#'}{_in_a_gap(feedback)}"
        for text, (_, is_right, feedback) in zip(texts, listed, strict=True)
    ]
    return f"{{{weight}:{kind}:{'~'.join(alternatives)}}}"


def _in_a_gap(html: str) -> str:
    """Moodle decodes a gap's entities once, then its escaped } and #. It has no escape for ~."""
    return html.replace("&", "&amp;").replace("}", r"\}").replace("#", r"\#").replace("~", "&#126;")
