"""Reading every field of a straightened page."""

from collections.abc import Sequence
from itertools import groupby
from statistics import median

import numpy as np

from srm_drill.export.answer_layout import PrintedField, asked_on, printed_fields
from srm_drill.record.answer_form import AnswerForm, Box
from srm_drill.record.drill import Drill, Sheet
from srm_drill.record.exercise import NONE, exercises_of
from srm_drill.scan import bubbles, doubts, writing
from srm_drill.scan.finding import FlatPage
from srm_drill.scan.pixels import SCALE, Pixels, as_jpeg, cut, darkness
from srm_drill.scan.store import Cell, Page
from srm_drill.scan.taking import doubt_about

# Of the straightened page's size, for the crops that are kept.
_BUBBLE_CROP, _WRITING_CROP = 0.6, 0.8
# In points: the room above the id grid where its digits are written.
_ID_HEADING = 18


def read_page(flat: FlatPage, drill: Drill, sheet: Sheet, page_id: str, source: str) -> Page:
    form = drill.answer_forms[flat.code.form]
    printed = form.pages[flat.code.page]
    fields = printed_fields(printed, asked_on(drill, sheet))
    by_part = {part: list(group) for part, group in groupby(fields, lambda field: field.part)}
    rows = {part: group for part, group in by_part.items() if group[0].choice}
    boxes = {part: group[0].box for part, group in by_part.items() if part not in rows}
    cells = _bubble_cells(flat.pixels, rows, printed.several)
    cells |= _number_cells(flat.pixels, boxes, drill, sheet)
    return Page(
        id=page_id,
        source=source,
        sheet=sheet.code,
        form=flat.code.form,
        number=flat.code.page,
        cells={part: cells[part] for part in by_part},
        student=_student(flat.pixels, form) if form.id_grid else None,
        pictures=[page_id],
    )


def _bubble_cells(
    page: Pixels, rows: dict[str, list[PrintedField]], several: Sequence[str]
) -> dict[str, Cell]:
    if not rows:
        return {}
    boxes = {part: [field.box for field in row] for part, row in rows.items()}
    labels = {part: [field.choice or "" for field in row] for part, row in rows.items()}
    measured = {part: bubbles.measure(page, boxes[part], labels[part]) for part in rows}
    hand = bubbles.usual_hand(list(measured.values()))
    cells = {}
    for part, group in measured.items():
        positions, doubt = bubbles.judge(group, hand, part in several)
        marked = [labels[part][at] for at in positions]
        if NONE in marked and len(marked) > 1:
            doubt = doubts.SEVERAL
        left, top, width, height = bubbles.surroundings(boxes[part])
        overhang = max(0, 2.2 * rows[part][0].room - 13)
        crop = cut(page, left - overhang, top, width + 2 * overhang, height)
        cells[part] = Cell(", ".join(marked), doubt, as_jpeg(crop, _BUBBLE_CROP))
    return cells


def _number_cells(
    page: Pixels, boxes: dict[str, Box], drill: Drill, sheet: Sheet
) -> dict[str, Cell]:
    if not boxes:
        return {}
    from srm_drill.scan.numbers import read_writing

    lifted = {part: writing.lift(page, box) for part, box in boxes.items()}
    pen = median([one.pen for one in lifted.values() if not one.is_blank] or [0])
    frame = median(one.frame for one in lifted.values())
    cells = {}
    for exercise in exercises_of(drill, sheet):
        for position, part in enumerate(exercise.slot.parts):
            if part.id in boxes:
                text, doubt = read_writing(lifted[part.id], pen, frame)
                doubt = doubt or (text and doubt_about(text, exercise, position))
                crop = as_jpeg(cut(page, *writing.surroundings(boxes[part.id])), _WRITING_CROP)
                cells[part.id] = Cell(text, doubt, crop)
    return cells


def _student(page: Pixels, form: AnswerForm) -> Cell:
    """The id, with a crop of the name and the grid unless both are untouched."""
    # These bubbles stand so close that each is ink around the next.
    columns = [
        [bubble._replace(stray=0) for bubble in bubbles.measure(page, boxes, [""] * len(boxes))]
        for boxes in form.id_grid
    ]
    hand = bubbles.usual_hand(columns)
    marked = [bubbles.judge(column, hand) for column in columns]
    text = "".join(str(one.positions[0]) if one.positions else " " for one in marked).strip()
    is_unclear = " " in text or any(one.doubt for one in marked)
    left, top, width, height = bubbles.surroundings([box for one in form.id_grid for box in one])
    grid = cut(page, left - 6, top - _ID_HEADING, width + 6, height + _ID_HEADING)
    name = cut(page, *form.name)
    # Above its line, there is only what the student wrote.
    has_name = np.count_nonzero(darkness(name[: -round(10 * SCALE)]) > 0.25) > 20 * SCALE**2
    if not (text or is_unclear or has_name):
        return Cell("")
    grid = np.pad(grid, ((0, 0), (0, name.shape[1] - grid.shape[1])), constant_values=255)
    crop = as_jpeg(np.vstack([name, grid]), _BUBBLE_CROP)
    return Cell(text.replace(" ", "?"), doubts.ID_UNCLEAR if is_unclear else "", crop)
