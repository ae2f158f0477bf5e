"""From an axis's values to positions along it, in cells."""

from bisect import bisect
from math import ceil, floor

from srm_drill.document.nodes import Axis


def nearest(value: float) -> int:
    # `round` takes halves to even, which would space equal steps unequally.
    return floor(value + 0.5 + 1e-9)


class Scale:
    """Linear, but for the least stretching that keeps the axis's `apart` values a gap apart."""

    def __init__(self, axis: Axis, cells: float, whole: bool = False, start: float = 0) -> None:
        self.low, self.span, self.start = axis.low, axis.high - axis.low, start
        self.shares = sorted({0.0, 1.0, *map(self._share, axis.apart)})
        gap = ceil(axis.gap) if whole else axis.gap
        self.cells = max(cells, gap * (len(self.shares) - 1))
        places = [share * self.cells for share in self.shares]
        self.places = [float(nearest(p)) for p in places] if whole and axis.apart else places
        for at in range(1, len(places) - 1):
            self.places[at] = max(self.places[at], self.places[at - 1] + gap)
        for at in range(len(places) - 2, 0, -1):
            self.places[at] = min(self.places[at], self.places[at + 1] - gap)

    def _share(self, value: float) -> float:
        return (value - self.low) / self.span

    def __call__(self, value: float) -> float:
        share = self._share(value)
        at = min(max(bisect(self.shares, share), 1), len(self.shares) - 1)
        (a, b), (start, end) = self.shares[at - 1 : at + 1], self.places[at - 1 : at + 1]
        return self.start + start + (share - a) / (b - a) * (end - start)
