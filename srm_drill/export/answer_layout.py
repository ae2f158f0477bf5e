"""Laying out the answer sheet: three columns of bubbles and boxes, between black anchors."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from srm_drill.answers.words import offered
from srm_drill.record.answer_form import AnswerForm, Box, FormField, FormPage
from srm_drill.record.drill import Drill, Exercise, Sheet

# All in points.
_PAPER = {"letter": (612.0, 792.0), "a4": (595.28, 841.89)}
_MARGIN = 34
_ANCHOR, _ANCHOR_ROWS = 7, 6
_QR_CODE = 63
_COLUMNS = 3
_BODY_TOP, _BODY_BOTTOM_MARGIN = 156, 104
# From a column's line of anchors to its fields, which leaves room for the part's label.
_INDENT = 34
_BUBBLE, _BUBBLE_STEP, _BUBBLES_IN_A_ROW, _BUBBLE_ROW = 13, 27, 5, 32
_NUMBER_BOX, _NUMBER_ROW = (128, 29), 38
_TALLEST_GROUP = 8 * _NUMBER_ROW
_ID_DIGITS, _ID_BUBBLE, _ID_STEP, _ID_HEADING = 10, 11, 14, 40
_ID_HEIGHT = _ID_HEADING + 10 * _ID_STEP + 10


class Asked(NamedTuple):
    part: str
    problem: int
    # Empty for a number.
    choices: tuple[str, ...]
    allows_several: bool


def _offered(exercise: Exercise, position: int) -> tuple[str, ...]:
    return () if exercise.kind(position) == "number" else tuple(offered(exercise, position))


def asked_on(drill: Drill, sheet: Sheet) -> tuple[Asked, ...]:
    return tuple(
        Asked(part.id, one.slot.number, _offered(one, at), one.kind(at) == "set")
        for one in drill.exercises(sheet)
        for at, part in enumerate(one.slot.parts)
    )


def with_answer_forms(drill: Drill) -> Drill:
    """The drill with a form for every sheet. A form that it has is never changed or dropped."""
    unserved: dict[bool, dict[tuple[Asked, ...], None]] = {}
    for named, asked in dict.fromkeys(_needs(drill, sheet) for sheet in drill.sheets):
        if not any(_serves(form, named, asked) for form in drill.answer_forms):
            unserved.setdefault(named, {})[asked] = None
    size = _PAPER[drill.paper]
    new = [_form(size, named, _widest(list(asks))) for named, asks in unserved.items()]
    return replace(drill, answer_forms=(*drill.answer_forms, *new))


def form_number(drill: Drill, named: bool, asked: Sequence[Asked]) -> int:
    return next(at for at, form in enumerate(drill.answer_forms) if _serves(form, named, asked))


def printed_fields(page: FormPage, asked: Sequence[Asked]) -> tuple[FormField, ...]:
    """The page's fields, without the bubbles that only other sheets' questions offer."""
    wanted = _answers(asked)
    return tuple(field for field in page.fields if (field.part, field.choice) in wanted)


def _needs(drill: Drill, sheet: Sheet) -> tuple[bool, tuple[Asked, ...]]:
    return sheet.student is not None, asked_on(drill, sheet)


def _answers(asked: Sequence[Asked]) -> set[tuple[str, str | None]]:
    return {(one.part, choice) for one in asked for choice in one.choices or (None,)}


def _serves(form: AnswerForm, named: bool, asked: Sequence[Asked]) -> bool:
    has = {(field.part, field.choice) for page in form.pages for field in page.fields}
    return named != bool(form.id_grid) and _answers(asked) <= has


def _widest(sheets: list[tuple[Asked, ...]]) -> list[Asked]:
    """Each part with every choice that any of these sheets offers for it."""
    widest = []
    for alike in zip(*sheets, strict=True):
        lists = sorted((one.choices for one in alike), key=len, reverse=True)
        choices = dict.fromkeys(choice for offered in lists for choice in offered)
        widest.append(alike[0]._replace(choices=tuple(choices)))
    return widest


def _form(size: tuple[float, float], named: bool, asked: list[Asked]) -> AnswerForm:
    width, height = size
    lines = [round(_MARGIN + at * (width - 2 * _MARGIN) / _COLUMNS) for at in range(_COLUMNS + 1)]
    bottom = round(height) - _MARGIN
    qr_codes = (
        (lines[-1] - _QR_CODE - 18, _MARGIN, _QR_CODE, _QR_CODE),
        (lines[0] + 18, bottom - _QR_CODE, _QR_CODE, _QR_CODE),
    )
    rows = [
        round(_MARGIN + at * (bottom - _MARGIN) / (_ANCHOR_ROWS - 1)) for at in range(_ANCHOR_ROWS)
    ]
    anchors = tuple(
        (x - _ANCHOR / 2, y - _ANCHOR / 2, _ANCHOR, _ANCHOR) for y in rows for x in lines
    )
    # Top and bottom of each column. The id grid heads the first.
    tops = [_BODY_TOP + (0 if named or at else _ID_HEIGHT) for at in range(_COLUMNS)]
    columns = list(zip(lines, tops, strict=False))
    pages = tuple(
        FormPage(
            tuple(field for _, fields in placed for field in fields),
            anchors,
            tuple(one.part for one, _ in placed if one.allows_several),
        )
        for placed in _pages(asked, columns, height - _BODY_BOTTOM_MARGIN)
    )
    name = (lines[0] + 52, 72, 340, 32)
    return AnswerForm(size, pages, qr_codes, name, () if named else _id_grid(lines[0] + 20))


def _id_grid(left: int) -> tuple[tuple[Box, ...], ...]:
    top = _BODY_TOP + _ID_HEADING
    return tuple(
        tuple(
            (left + 4 + place * _ID_STEP, top + digit * _ID_STEP, _ID_BUBBLE, _ID_BUBBLE)
            for digit in range(10)
        )
        for place in range(_ID_DIGITS)
    )


def _height(one: Asked) -> int:
    return -(-len(one.choices) // _BUBBLES_IN_A_ROW) * _BUBBLE_ROW or _NUMBER_ROW


def _pages(
    asked: list[Asked], columns: list[tuple[int, int]], bottom: float
) -> Iterator[list[tuple[Asked, list[FormField]]]]:
    """Down each column in turn, on the fewest pages.

    Where it costs no page, a problem's parts stay together and the columns end level.
    """
    together = [list(parts) for _, parts in groupby(asked, lambda one: one.problem)]
    shortest = _BODY_TOP + _TALLEST_GROUP
    trials = (
        list(_spots(groups, columns, end))
        for groups in (together, [[one] for one in asked])
        for end in (*range(shortest, int(bottom), _BUBBLE_ROW), bottom)
    )
    spots = min(trials, key=lambda spots: spots[-1][0])
    for _, placed in groupby(zip(spots, asked, strict=True), lambda pair: pair[0][0]):
        yield [(one, _fields(one, x + _INDENT, y)) for (_, x, y), one in placed]


def _spots(
    groups: list[list[Asked]], columns: list[tuple[int, int]], bottom: float
) -> Iterator[tuple[int, int, int]]:
    """The page, left and top of each part."""
    column, y = 0, columns[0][1]
    for group in groups:
        whole = sum(map(_height, group))
        for at, one in enumerate(group):
            needed = whole if at == 0 and whole <= _TALLEST_GROUP else _height(one)
            while y + needed > bottom and y > _BODY_TOP:
                column += 1
                y = columns[column % _COLUMNS][1]
            yield column // _COLUMNS, columns[column % _COLUMNS][0], y
            y += _height(one)


def _fields(one: Asked, left: int, top: int) -> list[FormField]:
    if not one.choices:
        return [FormField(one.part, None, (left, top + 4, *_NUMBER_BOX))]
    fields = []
    for at, choice in enumerate(one.choices):
        row, place = divmod(at, _BUBBLES_IN_A_ROW)
        x, y = left + 4 + place * _BUBBLE_STEP, top + 14 + row * _BUBBLE_ROW
        fields.append(FormField(one.part, choice, (x, y, _BUBBLE, _BUBBLE)))
    return fields
