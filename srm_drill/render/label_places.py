"""Finding each label of a drawing a place near its mark, clear of other labels, marks and lines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import dist, hypot
from typing import NamedTuple

from srm_drill.document.nodes import XY

_DIRECTIONS = [(1, -1), (1, 0), (0, -1), (1, 1), (-1, -1), (-1, 0), (0, 1), (-1, 1)]
# In points: how far past its clearance a label may go, and the side of the squares of the map.
_REACHES, _SQUARE = (0, 4, 9, 15, 22), 2.0
# What it costs to cover a square of each, against 1 for each point of distance.
TEXT, MARK, LINE = 60.0, 12.0, 1.5


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


def box_at(x: float, y: float, width: float, height: float) -> Box:
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def _squares(box: Box) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = (round(edge / _SQUARE) for edge in box)
    return product(range(left, max(right, left + 1)), range(top, max(bottom, top + 1)))


class InkMap:
    """Where a drawing already has ink. The y axis points down."""

    def __init__(self) -> None:
        self.costs: dict[tuple[int, int], float] = defaultdict(float)

    def cover(self, box: Box, cost: float) -> None:
        for square in _squares(box):
            self.costs[square] += cost

    def trace(self, points: Sequence[XY]) -> None:
        for (x0, y0), (x1, y1) in pairwise(points):
            steps = int(dist((x0, y0), (x1, y1)) / _SQUARE) + 1
            for step in range(steps):
                x, y = x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps
                self.costs[int(x // _SQUARE), int(y // _SQUARE)] += LINE

    def place(self, at: XY, size: XY, toward: XY, clearance: float) -> tuple[XY, bool]:
        """The label's center, and whether that is so far off as to need a line to its mark."""
        ways = sorted(
            _DIRECTIONS, key=lambda way: -(way[0] * toward[0] + way[1] * toward[1]) / hypot(*way)
        )
        tries = [(0.0, 0, at)] if toward == (0, 0) else []
        for reach, (rank, (dx, dy)) in product(_REACHES, enumerate(ways)):
            gap = (clearance + reach) / hypot(dx, dy)
            center = at[0] + dx * (gap + size[0] / 2), at[1] + dy * (gap + size[1] / 2)
            tries.append((reach + rank * 0.4, reach, center))
        best = (float("inf"), 0, at)
        for cost, reach, center in tries:
            if cost >= best[0]:
                break
            # With a margin, or two numbers side by side would read as one.
            box = box_at(*center, size[0] + _SQUARE, size[1])
            cost += sum(self.costs.get(square, 0) for square in _squares(box))
            best = min(best, (cost, reach, center))
        return best[2], best[1] > _REACHES[1]
