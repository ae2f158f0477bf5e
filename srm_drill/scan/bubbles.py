"""Which bubbles a student marked, and whether that is beyond doubt."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from srm_drill.record.answer_form import Box
from srm_drill.scan import doubts
from srm_drill.scan.pixels import SCALE, Pixels, cut, darkness

# In points: how far a group may be from its place, and a bubble from its place in the group.
_SLACK, _OWN_SLACK = 4, 1.5
# In points: how far around a bubble its cell reaches.
_BESIDE, _ABOVE, _BELOW = 7, 11, 6
# Darkness runs from 0 for paper to 1 for black.
_TRACE = 0.045
_FAINTEST_INK = 0.17
_SURE_INK = 0.42
# In square points.
_STRAY_AREA = 9
_WIDER_THAN_A_STROKE = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (13, 13))


class Bubble(NamedTuple):
    # The mean darkness inside it, and the darkness of the strokes there.
    fill: float
    ink: float
    # How dark its printed ring is, along the faintest side.
    ring: float
    # The area of ink around it.
    stray: float

    @property
    def is_touched(self) -> bool:
        return self.fill > _TRACE or self.ink > 0.2

    @property
    def is_solid(self) -> bool:
        return self.fill > 0.7 * self.ink


class Hand(NamedTuple):
    """What is usual on a page: how darkly its student marks, and how its rings came out."""

    ink: float
    ring: float


class Marked(NamedTuple):
    positions: tuple[int, ...]
    doubt: str = ""


class _Cell(NamedTuple):
    """Masks over the pixels around one bubble."""

    inside: Pixels
    # Positive on the ring, and negative just outside it.
    ring: Pixels
    ring_sides: list[Pixels]
    around: Pixels


@lru_cache(maxsize=64)
def _cell(diameter: float, label_length: int) -> _Cell:
    size = (round((diameter + _ABOVE + _BELOW) * SCALE), round((diameter + 2 * _BESIDE) * SCALE))
    y, x = (np.indices(size) + 0.5) / SCALE - diameter / 2
    x, y = x - _BESIDE, y - _ABOVE
    out = np.hypot(x, y) - diameter / 2
    ring = np.abs(out) < 0.7
    label = (y < 0) & (np.abs(x) < 4 + 2.2 * label_length)
    sides = [ring & side for side in (x > abs(y), -x > abs(y), y > abs(x), -y > abs(x))]
    return _Cell(
        out < -2.1,
        (ring - 0.5 * (np.abs(out - 1.9) < 0.7)).astype(np.float32),
        sides,
        (out > 3.8) & ~label,
    )


def surroundings(boxes: Sequence[Box]) -> Box:
    """The part of the page that the cells of these bubbles cover."""
    left, top = min(box[0] for box in boxes) - _BESIDE, min(box[1] for box in boxes) - _ABOVE
    right = max(box[0] + box[2] for box in boxes) + _BESIDE
    return left, top, right - left, max(box[1] + box[3] for box in boxes) + _BELOW - top


def measure(page: Pixels, boxes: Sequence[Box], labels: Sequence[str]) -> list[Bubble]:
    """A group of bubbles, lined up by their printed rings: first together, then each a little."""
    left, top, width, height = surroundings(boxes)
    piece = cut(page, left - _SLACK, top - _SLACK, width + 2 * _SLACK + 1, height + 2 * _SLACK + 1)
    dark = cv2.GaussianBlur(darkness(piece), (0, 0), 0.8)
    cells = [_cell(box[2], len(label)) for box, label in zip(boxes, labels, strict=True)]
    # Capped, so that a dark mark cannot draw a faint ring toward itself.
    likeness = cv2.matchTemplate(np.minimum(dark, 0.25), cells[0].ring, cv2.TM_CCORR)
    reach = 2 * round(_SLACK * SCALE) + 1
    places = [
        (round((y - _ABOVE - top) * SCALE), round((x - _BESIDE - left) * SCALE))
        for x, y, _, _ in boxes
    ]
    fits = np.array([likeness[y : y + reach, x : x + reach] for y, x in places])
    together = np.unravel_index(fits.sum(0).argmax(), (reach, reach))
    down, across = np.indices((reach, reach))
    is_near = np.hypot(down - together[0], across - together[1]) <= _OWN_SLACK * SCALE
    rows, columns = cells[0].ring.shape
    # Strokes alone: neither a shadow nor a generous filling-in is writing.
    lines = cv2.morphologyEx(dark, cv2.MORPH_TOPHAT, _WIDER_THAN_A_STROKE)
    bubbles = []
    for (y, x), fit, cell in zip(places, np.where(is_near, fits, -np.inf), cells, strict=True):
        dy, dx = divmod(int(fit.argmax()), reach)
        at = np.s_[y + dy : y + dy + rows, x + dx : x + dx + columns]
        bubbles.append(_bubble(dark[at], lines[at], cell))
    return bubbles


def _bubble(dark: Pixels, lines: Pixels, cell: _Cell) -> Bubble:
    inside = np.sort(dark[cell.inside])
    ink = float(inside[len(inside) * 92 // 100])
    # A thin stroke is much fainter than a filled bubble of the same pencil.
    stroke = max(0.09, 0.25 * ink) if ink > _FAINTEST_INK else 0.15
    return Bubble(
        fill=float(inside.mean()),
        ink=ink,
        ring=min(float(dark[side].mean()) for side in cell.ring_sides),
        stray=np.count_nonzero(lines[cell.around] > stroke) / SCALE**2,
    )


def usual_hand(groups: Sequence[Sequence[Bubble]]) -> Hand:
    ring = float(np.median([min(bubble.ring for bubble in group) for group in groups]))
    marks = [mark for mark in map(max, groups) if mark.is_touched]
    # One or two marks may be erasures, and cannot vouch for themselves.
    if len(marks) < 3:
        return Hand(_SURE_INK, ring)
    return Hand(float(np.median([mark.ink for mark in marks])), ring)


def judge(group: Sequence[Bubble], hand: Hand, several: bool = False) -> Marked:
    """Marks of any shape count, if each is as dark as its student's and the rest is clean."""
    marks = [at for at, bubble in enumerate(group) if _is_mark(bubble, hand)]
    if marks:
        strongest = max(group[at] for at in marks)
        marks = [at for at in marks if not _is_erased(group[at], strongest)]
    others = [bubble for at, bubble in enumerate(group) if at not in marks]
    return Marked(tuple(marks), _doubt([group[at] for at in marks], others, hand, several))


def _is_mark(bubble: Bubble, hand: Hand) -> bool:
    least_ink = max(_FAINTEST_INK, min(_SURE_INK, 0.65 * hand.ink))
    # A stroke through the bubble, and not a speck or the touch of a resting pen.
    return bubble.ink >= least_ink and bubble.fill >= max(0.2 * bubble.ink, _TRACE)


def _is_erased(bubble: Bubble, beside: Bubble) -> bool:
    """Whether this is what an eraser left, beside the mark that replaced it."""
    return bubble.ink < min(0.45 * beside.ink, 0.36) and bubble.fill < 0.6 * beside.fill


def _doubt(marks: list[Bubble], others: list[Bubble], hand: Hand, several: bool) -> str:
    if min(bubble.ring for bubble in marks + others) < max(0.35 * hand.ring, 0.035):
        return doubts.HIDDEN
    if len(marks) > 1 and not several:
        return doubts.SEVERAL
    for other in others:
        if other.is_touched and not (marks and _is_erased(other, max(marks))):
            return doubts.FAINT
    if any(other.stray > _STRAY_AREA for other in others):
        return doubts.STRAY
    if any(mark.is_solid and mark.stray > _STRAY_AREA for mark in marks):
        return doubts.CROSSED_OUT
    return ""
