"""Finding each label of a drawing a place near its mark, clear of other labels, marks and lines."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import dist, hypot, inf
from typing import NamedTuple

from srm_drill.document.nodes import XY

_DIRECTIONS = [(1, -1), (1, 0), (0, -1), (1, 1), (-1, -1), (-1, 0), (0, 1), (-1, 1)]
# In points: how far past its clearance a label may go, and the room that a line takes.
_REACHES, _THICKNESS = (0, 4, 9, 15, 22), 2.0
# In points: the pieces of a slanted line, and the width of the strips in which ink is filed.
_PIECE, _STRIP = 4, 48
# What it costs to cover a square point of each, against 1 for each point of distance.
TEXT, MARK, LINE = 15.0, 3.0, 0.375


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


def box_at(x: float, y: float, width: float, height: float) -> Box:
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def _strips(box: Box) -> range:
    return range(int(box.left // _STRIP), int(box.right // _STRIP) + 1)


@lru_cache(maxsize=64)
def _offsets(toward: XY) -> list[tuple[float, int, int, int, float]]:
    """Each place to try, cheapest first: its cost and reach, and a direction with its length."""
    ways = sorted(
        _DIRECTIONS, key=lambda way: -(way[0] * toward[0] + way[1] * toward[1]) / hypot(*way)
    )
    return [
        (reach + rank * 0.4, reach, *way, hypot(*way))
        for reach, (rank, way) in product(_REACHES, enumerate(ways))
    ]


class InkMap:
    """Where a drawing already has ink. The y axis points down."""

    def __init__(self) -> None:
        self._inked: dict[int, set[tuple[Box, float]]] = defaultdict(set)

    def cover(self, box: Box, cost: float) -> None:
        for strip in _strips(box):
            self._inked[strip].add((box, cost))

    def trace(self, points: Sequence[XY]) -> None:
        for (x0, y0), (x1, y1) in pairwise(points):
            pieces = 1 if x0 == x1 or y0 == y1 else int(dist((x0, y0), (x1, y1)) / _PIECE) + 1
            dx, dy = (x1 - x0) / pieces, (y1 - y0) / pieces
            width, height = max(abs(dx), _THICKNESS), max(abs(dy), _THICKNESS)
            for at in range(pieces):
                self.cover(box_at(x0 + dx * (at + 0.5), y0 + dy * (at + 0.5), width, height), LINE)

    def _cost(self, box: Box) -> float:
        left, top, right, bottom = box
        return sum(
            cost * (min(x1, right) - max(x0, left)) * (min(y1, bottom) - max(y0, top))
            for (x0, y0, x1, y1), cost in set().union(*map(self._inked.__getitem__, _strips(box)))
            if y0 < bottom and y1 > top and x0 < right and x1 > left
        )

    def place(self, at: XY, size: XY, toward: XY, clearance: float) -> tuple[XY, bool]:
        """The label's center, and whether that is so far off as to need a line to its mark."""
        # With a margin, or two numbers side by side would read as one. It may graze a line above.
        width, height = size[0] + _THICKNESS, size[1] - _THICKNESS / 4
        best = (self._cost(box_at(*at, width, height)) if toward == (0, 0) else inf, 0, at)
        for cost, reach, dx, dy, length in _offsets(toward):
            if cost >= best[0]:
                break
            gap = (clearance + reach) / length
            center = at[0] + dx * (gap + size[0] / 2), at[1] + dy * (gap + size[1] / 2)
            best = min(best, (cost + self._cost(box_at(*center, width, height)), reach, center))
        return best[2], best[1] > _REACHES[1]
