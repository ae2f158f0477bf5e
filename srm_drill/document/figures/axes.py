"""Axes that hold a figure's marks, with round ticks."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil, floor, isfinite, log10

from msgspec.structs import replace

from srm_drill.document.figures.reader import Reader, number_text
from srm_drill.document.figures.spec import AxisSpec
from srm_drill.document.nodes import XY, Axis, Mark, Rectangle, Segments, text_cells

# Columns and rows. A cell is the room of one character, twice as tall as it is wide.
_SIZES = {"small": (24, 8), "medium": (44, 12), "large": (48, 17)}
_MARGIN = 0.05


def size(reader: Reader) -> tuple[int, int]:
    return _SIZES[reader.choice("size", "small" if reader.has("of") else "medium")]


def corners(mark: Mark) -> tuple[XY, ...]:
    if isinstance(mark, Rectangle):
        return (mark.x0, mark.y0), (mark.x1, mark.y1)
    return mark.points if isinstance(mark, Segments) else ((mark.x, mark.y),)


def moved(mark: Mark, move: Callable[[float, float], XY]) -> Mark:
    points = tuple(move(*point) for point in corners(mark))
    if isinstance(mark, Rectangle):
        return Rectangle(*points[0], *points[1], mark.fill)
    if isinstance(mark, Segments):
        return replace(mark, points=points)
    return replace(mark, x=points[0][0], y=points[0][1])


def clamped(marks: Iterable[Mark], across: Axis, up: Axis) -> tuple[Mark, ...]:
    """The marks, with each rule ending at the plot's edges."""

    def inside(x: float, y: float) -> XY:
        return _inside(x, across), _inside(y, up)

    return tuple(moved(mark, inside) for mark in marks)


def _inside(value: float, axis: Axis) -> float:
    low, high = sorted((axis.low, axis.high))
    return min(max(value, low), high)


def coordinates(marks: Iterable[Mark], side: int) -> list[float]:
    return [point[side] for mark in marks for point in corners(mark) if isfinite(point[side])]


def round_ticks(low: float, high: float, most: int, whole: bool = False) -> list[tuple[float, str]]:
    """Round values within the range, at most `most` gaps apart, with their labels."""
    rough = max((high - low) / max(most, 1), 1 if whole else 0)
    power = floor(log10(rough))
    factor = next(factor for factor in (1, 2, 5, 10) if factor * 10.0**power >= rough * 0.999)
    gap, places = factor * 10.0**power, max(0, -power - (factor == 10))
    counts = range(ceil(low / gap - 1e-9), floor(high / gap + 1e-9) + 1)
    if len(counts) < 2 and most < 8 and not (whole and gap == 1):
        return round_ticks(low, high, most + 1, whole)
    return [(gap * count, number_text(gap * count, places)) for count in counts]


def numeric_axis(
    reader: Reader, key: str, values: Sequence[float], cells: int, from_zero: bool = False
) -> Axis:
    """The axis under the key. It reaches past its limits where the values do."""
    own = reader.within(getattr(reader.table, key) or AxisSpec(), key)
    limits, ticks = ([float(v) for v in own.numbers(name)] for name in ("limits", "ticks"))
    if own.has("limits") and (len(limits) != 2 or limits[0] >= limits[1]):
        own.fail("limits", "must be two numbers, the lower one first")
    labels = own.names("labels", len(ticks) if own.has("ticks") else None)
    if not own.has("ticks"):
        ticks = [float(at + 1) for at in range(len(labels))]
    spanned = [*values, *ticks, *limits] or [0, 1]
    low, high = min(spanned), max(spanned)
    is_level = high - low <= 1e-9 * max(abs(low), abs(high), 1e-3)
    margin = max(abs(low) / 10, 1) if is_level else (high - low) * _MARGIN
    if not (from_zero and low == 0) and low not in limits[:1]:
        low -= margin
    if high not in limits[1:]:
        high += margin
    if labels and not own.has("ticks"):
        low, high = min([0.5, *values]), max([len(labels) + 0.5, *values])
    axis = Axis(low, high, cells, own.text("title"))
    if own.has("ticks") or labels:
        labels = labels or [number_text(tick) for tick in ticks]
        return replace(axis, ticks=tuple(sorted(zip(ticks, labels, strict=True))))
    return ticked(axis, key in ("x", "top"), all(value == round(value) for value in spanned))


def ticked(axis: Axis, is_across: bool, whole: bool = False) -> Axis:
    """The axis with as many round ticks as its length has room for."""
    whole = whole and axis.high - axis.low > 1.2
    most = min(axis.cells // 4, 11) if is_across else int(axis.cells / 1.6)
    ticks = round_ticks(axis.low, axis.high, most, whole)
    if is_across and ticks:
        room = max(text_cells(label) for _, label in ticks) + 1.5
        ticks = round_ticks(axis.low, axis.high, min(most, int(axis.cells / room)), whole)
    return replace(axis, ticks=tuple(ticks))
