"""Laying out the answer sheet: three columns of bubbles and boxes, between black anchors."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from srm_drill.answers.words import offered
from srm_drill.record.answer_form import AnswerForm, Box, FormField, FormPage
from srm_drill.record.drill import Drill, Sheet
from srm_drill.record.exercise import Exercise, exercises_of

# All in points.
_PAPER = {"letter": (612.0, 792.0), "a4": (595.28, 841.89)}
_MARGIN = 34
_ANCHOR, _ANCHOR_ROWS = 7, 6
# A code's size, and its distances from the edges: clear of a staple or a torn corner.
_QR_CODE, _QR_SIDE, _QR_END = 63, 80, 42
_COLUMNS = 3
_BODY_TOP, _BODY_BOTTOM_MARGIN = 152, 108
# From a column's line of anchors to its fields, which leaves room for the part's label.
_INDENT = 34
_BUBBLE, _BUBBLE_ROW, _BUBBLES_WIDTH = 13, 32, 135
# By the most characters in a label.
_BUBBLES_IN_A_ROW = {5: 5, 9: 3, 14: 2, 28: 1}
_NUMBER_BOX, _NUMBER_ROW = (128, 29), 38
_TALLEST_GROUP = 8 * _NUMBER_ROW
_ID_DIGITS, _ID_BUBBLE, _ID_STEP, _ID_HEADING = 10, 11, 14, 40
_ID_HEIGHT = _ID_HEADING + 10 * _ID_STEP + 10


class Asked(NamedTuple):
    part: str
    problem: int
    # Its own labels, and then "tie" or "none". Both are empty for a number.
    labels: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    allows_several: bool = False

    @property
    def choices(self) -> dict[int | str | None, str | None]:
        """The text of each bubble, by what a form knows it as."""
        known_as: list[int | str | None] = [*range(len(self.labels)), *self.words]
        return dict(zip(known_as, (*self.labels, *self.words), strict=True))

    @property
    def room(self) -> int:
        longest = max(map(len, self.labels), default=0)
        return next((room for room in _BUBBLES_IN_A_ROW if longest <= room), max(_BUBBLES_IN_A_ROW))


class PrintedField(Struct, frozen=True, gc=False):
    part: str
    choice: str | None
    box: Box
    room: int


def asked_on(drill: Drill, sheet: Sheet) -> tuple[Asked, ...]:
    exercises = exercises_of(drill, sheet)
    return tuple(_asked(one, at) for one in exercises for at in range(len(one.slot.parts)))


def _asked(exercise: Exercise, position: int) -> Asked:
    slot, kind = exercise.slot, exercise.kind(position)
    if kind == "number":
        return Asked(slot.parts[position].id, slot.number)
    labels = tuple(exercise.labels(position))
    # A bubble for a tie that stood only where there is one would give the answer away.
    cases, asks = exercise.type.cases.values(), slot.parts[position].asks
    may_tie = kind == "pick" and bool(slot.fixed or any(asks in case.ties for case in cases))
    words = dict.fromkeys(["tie"] * may_tie + offered(exercise, position)[len(labels) :])
    return Asked(slot.parts[position].id, slot.number, labels, tuple(words), kind == "set")


def with_answer_forms(drill: Drill) -> Drill:
    """The drill with a form for every sheet. A form that it has is never changed or dropped."""
    unserved: dict[bool, list[tuple[Asked, ...]]] = {}
    needs = ((sheet.student is not None, asked_on(drill, sheet)) for sheet in drill.sheets)
    for named, asked in dict.fromkeys(needs):
        if not any(_serves(form, named, asked) for form in drill.answer_forms):
            unserved.setdefault(named, []).append(asked)
    size = _PAPER[drill.paper]
    new = [_form(size, named, _widest(asks)) for named, asks in unserved.items()]
    # As the record will give them back, so that every export writes the same files.
    stored = convert(to_builtins(new), list[AnswerForm])
    return replace(drill, answer_forms=(*drill.answer_forms, *stored))


def form_number(drill: Drill, named: bool, asked: Sequence[Asked]) -> int:
    return next(at for at, form in enumerate(drill.answer_forms) if _serves(form, named, asked))


def printed_fields(page: FormPage, asked: Sequence[Asked]) -> tuple[PrintedField, ...]:
    """The page's fields with one sheet's labels, less the bubbles that only others need."""
    texts = {one.part: one.choices or {None: None} for one in asked}
    return tuple(
        PrintedField(field.part, texts[field.part][field.choice], field.box, field.room)
        for field in page.fields
        if field.choice in texts[field.part]
    )


def _serves(form: AnswerForm, named: bool, asked: Sequence[Asked]) -> bool:
    rooms = {(field.part, field.choice): field.room for page in form.pages for field in page.fields}
    return named != bool(form.id_grid) and all(
        rooms.get((one.part, choice), -1) >= (0 if choice is None else one.room)
        for one in asked
        for choice in one.choices or (None,)
    )


def _widest(sheets: list[tuple[Asked, ...]]) -> list[Asked]:
    """Each part with as many labels, and as long, as any of these sheets has for it."""
    widest = []
    for alike in zip(*sheets, strict=True):
        longest = max((label for one in alike for label in one.labels), key=len, default="")
        labels = (longest,) * max(len(one.labels) for one in alike)
        words = dict.fromkeys(word for one in alike for word in one.words)
        widest.append(alike[0]._replace(labels=labels, words=tuple(words)))
    return widest


def _form(size: tuple[float, float], named: bool, asked: list[Asked]) -> AnswerForm:
    width, height = size
    lines = [round(_MARGIN + at * (width - 2 * _MARGIN) / _COLUMNS) for at in range(_COLUMNS + 1)]
    bottom = round(height) - _MARGIN
    qr_codes = (
        (round(width) - _QR_SIDE - _QR_CODE, _QR_END, _QR_CODE, _QR_CODE),
        (_QR_SIDE, round(height) - _QR_END - _QR_CODE, _QR_CODE, _QR_CODE),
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
    return -(-len(one.choices) // _BUBBLES_IN_A_ROW[one.room]) * _BUBBLE_ROW or _NUMBER_ROW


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
    fields, across = [], _BUBBLES_IN_A_ROW[one.room]
    for at, choice in enumerate(one.choices):
        row, place = divmod(at, across)
        x = round(left - 3 + (place + 0.5) * _BUBBLES_WIDTH / across - _BUBBLE / 2)
        box = (x, top + 14 + row * _BUBBLE_ROW, _BUBBLE, _BUBBLE)
        fields.append(FormField(one.part, choice, box, one.room))
    return fields
