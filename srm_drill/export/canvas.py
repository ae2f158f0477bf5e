"""canvas.zip: a QTI 1.2 package of Classic Quizzes.

Canvas draws from each group of questions separately, so groups would mix the parts of different
variants. A problem of several parts therefore goes, ungrouped, in a quiz for each version. All
else goes in one quiz for the whole class.
"""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from srm_drill.core.errors import problem_numbers
from srm_drill.export import lms, lms_answers
from srm_drill.export.canvas_items import Item, ItemWriter
from srm_drill.export.job import Files, Job
from srm_drill.export.lms_html import Figures, xml_safe
from srm_drill.record.drill import Drill, Sheet, Slot
from srm_drill.render.layout import Layout

_FIGURES = "images"
# Canvas's titles hold 255 characters, and the version's name is added to these.
_LONGEST_TITLE = 200


class _Quiz(NamedTuple):
    id: str
    title: str
    # For each problem, the variants to pick one from.
    problems: list[list[lms.Variant]]


class _Section(NamedTuple):
    """A problem's items. With an id, they are a group from which Canvas picks one."""

    group_id: str
    title: str
    items: list[Item]


def files(job: Job) -> Files:
    drill, sheets = job.drill, lms.exported_sheets(job, "Canvas")
    versioned = [s for s in drill.slots if len(s.parts) > 1 and not s.fixed and len(sheets) > 1]
    quizzes = list(_quizzes(drill, sheets, versioned))
    layout, figures = Layout(drill.templates), Figures(_FIGURES)
    writer = ItemWriter(lms_answers.Answers(drill.content), figures)
    package = BytesIO()
    with ZipFile(package, "w") as archive:

        def put(path: str, data: str | bytes) -> None:
            # ZipInfo's fixed date, and a fixed system, make the bytes repeat.
            entry = ZipInfo(path)
            entry.create_system = 0
            archive.writestr(entry, data, ZIP_DEFLATED)

        for done, (ident, title, problems) in enumerate(quizzes, start=1):
            points = float(sum(first.exercise.slot.worth for first, *_ in problems))
            sections = (_section(writer, variants) for variants in problems)
            quiz = layout.render("canvas-quiz.xml.j2", id=ident, title=title, sections=sections)
            put(f"{ident}/{ident}.xml", quiz)
            settings = layout.render("canvas-settings.xml.j2", id=ident, title=title, points=points)
            put(f"{ident}/assessment_meta.xml", settings)
            job.progress("Writing for Canvas", done, len(quizzes))
        paths = {f"{_FIGURES}/{name}": drawing for name, drawing in figures.files.items()}
        for path, drawing in paths.items():
            put(path, drawing)
        idents = [quiz.id for quiz in quizzes]
        manifest = layout.render("canvas-manifest.xml.j2", id=drill.id, quizzes=idents, files=paths)
        put("imsmanifest.xml", manifest)
    job.notes += _notes(job, len(sheets), versioned, sorted(writer.shortened))
    yield "canvas.zip", package.getvalue()


def _quizzes(drill: Drill, sheets: Sequence[Sheet], versioned: list[Slot]) -> Iterator[_Quiz]:
    ident, title = f"srm{drill.id}", xml_safe(drill.title)[:_LONGEST_TITLE]
    shared = [list(lms.variants(drill, s, sheets)) for s in drill.slots if s not in versioned]
    if shared:
        yield _Quiz(ident, f"{title}, for everyone" if versioned else title, shared)
    for version in zip(*(lms.variants(drill, slot, sheets) for slot in versioned), strict=True):
        yield _Quiz(
            f"{ident}_v{version[0].version}",
            f"{title}, {version[0].version_name}",
            [[variant] for variant in version],
        )


def _section(writer: ItemWriter, variants: list[lms.Variant]) -> _Section:
    exercise = variants[0].exercise
    return _Section(
        f"srm{exercise.drill.id}_p{exercise.slot.number}" if len(variants) > 1 else "",
        f"Problem {exercise.slot.number}",
        [item for variant in variants for item in writer.items(variant)],
    )


def _notes(job: Job, versions: int, versioned: list[Slot], shortened: list[int]) -> Iterator[str]:
    yield (
        "In Canvas, import canvas.zip as a QTI .zip file, into Classic Quizzes. Students get the "
        "feedback and solutions only when you let them see their quiz responses."
    )
    if versioned:
        others = [slot.number for slot in job.drill.slots if slot not in versioned]
        also = f", and everyone the quiz that holds {problem_numbers(others)}" if others else ""
        yield (
            f"Canvas cannot draw a problem of several parts at random, so it gets {versions:,} "
            f"quizzes, one for each version of {problem_numbers(s.number for s in versioned)}. "
            f"Assign each student one of them{also}."
        )
    if shortened:
        yield (
            f"Canvas limits the length of feedback, so some is left out of "
            f"{problem_numbers(shortened)}. The PDF solutions are whole."
        )
