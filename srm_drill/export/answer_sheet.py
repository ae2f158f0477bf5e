"""Answer sheets to scan or photograph, and a list of their fields for other programs."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import msgspec
import segno

from srm_drill.export.answer_layout import (
    PrintedField,
    asked_on,
    form_number,
    printed_fields,
    with_answer_forms,
)
from srm_drill.export.formats import WORKSHEET_FORMATS
from srm_drill.export.job import Files, Job, in_volumes
from srm_drill.record.answer_form import PageCode, drill_tag
from srm_drill.record.drill import Drill, Sheet
from srm_drill.render.layout import Layout
from srm_drill.render.names import printed_names
from srm_drill.render.typesetter import typeset, typst_layout

# Typst's memory grows with the document, so more sheets than fill this come in volumes.
_PAGES_IN_A_FILE = 1500


class _Page(NamedTuple):
    code: PageCode
    fields: tuple[PrintedField, ...]


def files(job: Job) -> Files:
    drill = with_answer_forms(job.drill)
    names = printed_names(job.sheets, drill.sections, job.notes)
    if WORKSHEET_FORMATS.isdisjoint(drill.formats):
        job.notes.append("Answer sheets carry no questions. --format pdf prints those.")
    volumes = dict(_volumes(drill, job))
    sources = (
        (f"handouts/{stem}.pdf", _source(drill, pages, names)) for stem, pages in volumes.items()
    )
    for done, (file, stem) in enumerate(zip(typeset(sources), volumes, strict=True), start=1):
        job.progress("Typesetting answer sheets", done, len(volumes))
        yield file
        yield f"{stem}.json", _listing(drill, volumes[stem])


def _volumes(drill: Drill, job: Job) -> Iterator[tuple[str, list[_Page]]]:
    size = _PAGES_IN_A_FILE // max(len(form.pages) for form in drill.answer_forms)
    for batch, sheets in job.batches():
        for suffix, volume in in_volumes(sheets, size):
            yield f"answer-sheets{batch}{suffix}", list(_pages(drill, volume))


def _pages(drill: Drill, sheets: Sequence[Sheet]) -> Iterator[_Page]:
    needs = ((sheet, (sheet.student is not None, asked_on(drill, sheet))) for sheet in sheets)
    for (named, asked), alike in groupby(needs, lambda pair: pair[1]):
        form = form_number(drill, named, asked)
        printed = [printed_fields(page, asked) for page in drill.answer_forms[form].pages]
        for sheet, _ in alike:
            for number, fields in enumerate(printed):
                yield _Page(PageCode(drill_tag(drill.id), sheet.code, form, number, 0), fields)


def _listing(drill: Drill, pages: list[_Page]) -> bytes:
    listed = {
        fields: [{"part": one.part, "choice": one.choice, "box": one.box} for one in fields]
        for fields in {page.fields for page in pages}
    }
    entries = [
        {
            "sheet": code.sheet,
            "fields": listed[fields],
            "id_grid": drill.answer_forms[code.form].id_grid,
        }
        for code, fields in pages
    ]
    return msgspec.json.encode({"pages": entries}) + b"\n"


def _source(drill: Drill, pages: list[_Page], names: dict[str, str]) -> str:
    """The template is given no answers. What pages share is set once, as a numbered body."""
    bodies: dict[tuple[int, int, tuple[PrintedField, ...]], int] = {}
    versions = {sheet.code: sheet.version for sheet in drill.sheets}
    shown = [
        {
            "body": bodies.setdefault((code.form, code.page, fields), len(bodies)),
            "code": code.sheet,
            "name": names.get(code.sheet, ""),
            "version": versions[code.sheet],
            "qr_codes": [_qr_path(code._replace(corner=corner).text) for corner in (0, 1)],
        }
        for code, fields in pages
    ]
    layout = typst_layout(drill.templates)
    return layout.render(
        "answer-sheets.typ.j2",
        title=drill.title,
        bodies=[_body(layout, drill, *body) for body in bodies],
        pages=shown,
    )


def _body(
    layout: Layout, drill: Drill, form_at: int, page_at: int, fields: tuple[PrintedField, ...]
) -> dict[str, object]:
    form = drill.answer_forms[form_at]
    body = {"form": form, "page": form.pages[page_at], "number": page_at + 1, "fields": fields}
    # As on the worksheet, where a five-choice question has a number and no letter.
    labels = {
        part.id: str(slot.number) if slot.style == "choice" else part.id
        for slot in drill.slots
        for part in slot.parts
    }
    return {**body, "drawing": layout.render("answer-fields.xml.j2", labels=labels, **body)}


def _qr_path(text: str) -> str:
    """The dark dots of a QR code, 21 to a side, as an SVG path."""
    # Any mask can be read, and trying all eight takes five times as long.
    matrix = segno.make_qr(text, version=1, error="Q", mask=2).matrix
    runs = []
    for y, row in enumerate(matrix):
        x = 0
        for is_dark, dots in groupby(row):
            length = len(list(dots))
            if is_dark:
                runs.append(f"M{x} {y}h{length}v1h-{length}z")
            x += length
    return "".join(runs)
