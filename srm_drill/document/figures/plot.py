"""A plot: layers of marks on a pair of axes, and on a second pair if a layer asks for it."""

from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from srm_drill.document.figures.axes import (
    clamped,
    coordinates,
    moved,
    numeric_axis,
    size,
    ticked,
)
from srm_drill.document.figures.layers import Drawn, drawn_layers
from srm_drill.document.figures.reader import Reader
from srm_drill.document.figures.spec import AxisSpec, FigureSpec, Layer
from srm_drill.document.nodes import Axis, Figure, Mark, Rectangle, text_cells

_LEAST_ROWS, _MOST_COLUMNS = 3, 64
Layers = Sequence[tuple[Layer, Drawn]]


def plot(reader: Reader, spec: FigureSpec) -> Figure:
    layers = drawn_layers(reader, spec.layers)
    marks = [mark for layer, drawn in layers if not layer.second_axes for mark in drawn.marks]
    others = [mark for layer, drawn in layers if layer.second_axes for mark in drawn.marks]
    columns, rows = size(reader)
    # What a second pair of axes does not measure, the first does.
    xs = coordinates([*marks, *([] if spec.top else others)], 0)
    ys = coordinates([*marks, *([] if spec.right else others)], 1)
    standing = {layer.horizontal for layer, _ in layers if layer.kind in ("bars", "spikes")}
    x = numeric_axis(reader, "x", xs, columns, from_zero=True in standing)
    y = numeric_axis(reader, "y", ys, rows, from_zero=False in standing)
    if not any(ys) and all(layer.kind == "points" and layer.y is None for layer, _ in layers):
        y = Axis(-1, 2, _LEAST_ROWS, drawn=False, fixed=True)
    elif reader.flag("equal-scale"):
        x, y = _on_one_scale(spec, x, y, rows)
    x, y = _with_room_for_bars(layers, x, y)
    top, right = _second_axes(reader, spec, others, x, y)
    marks += [moved(m, lambda a, b: (_onto(a, top, x), _onto(b, right, y))) for m in others]
    return Figure(
        " ".join(filter(None, [_spoken_axes(x, y, top, right), *(d.spoken for _, d in layers)])),
        x,
        y,
        clamped(marks, x, y),
        tuple(entry for _, drawn in layers for entry in drawn.legend),
        top,
        right,
        grid=reader.flag("grid"),
        equal_scale=reader.flag("equal-scale") and y.drawn,
    )


def _on_one_scale(spec: FigureSpec, x: Axis, y: Axis, rows: int) -> tuple[Axis, Axis]:
    """Both axes, widened to whole cells of the same length in the data's units."""
    per_row = max((y.high - y.low) / rows, 2 * (x.high - x.low) / x.cells)
    fitted = []
    for axis, given, per_cell, least in ((x, spec.x, per_row / 2, 12), (y, spec.y, per_row, 4)):
        cells = max(ceil((axis.high - axis.low) / per_cell - 1e-9), least)
        middle, half = (axis.low + axis.high) / 2, cells * per_cell / 2
        wider = replace(axis, low=middle - half, high=middle + half, cells=cells)
        has_own_ticks = given and (given.ticks is not None or given.labels is not None)
        fitted.append(wider if has_own_ticks else ticked(wider, axis is x))
    return fitted[0], fitted[1]


def _with_room_for_bars(layers: Layers, x: Axis, y: Axis) -> tuple[Axis, Axis]:
    """Bars are equally thick in a terminal only at a whole number of cells each."""
    if x.ticks:
        needed = len(x.ticks) * ceil(max(text_cells(label) for _, label in x.ticks) + 1)
        x = replace(x, cells=max(x.cells, min(needed, _MOST_COLUMNS)))
    for layer, drawn in layers:
        if layer.kind == "bars" and isinstance(bar := drawn.marks[0], Rectangle):
            if layer.horizontal:
                slots = round((y.high - y.low) / (bar.y1 - bar.y0))
                # The first bar is at the top, as in a table.
                return x, replace(y, low=y.high, high=y.low, cells=min(slots, 120), fixed=True)
            slots = round((x.high - x.low) / (bar.x1 - bar.x0))
            if slots <= x.cells:
                return replace(x, cells=slots * round(x.cells / slots), fixed=True), y
    return x, y


def _second_axes(
    reader: Reader, spec: FigureSpec, marks: Sequence[Mark], x: Axis, y: Axis
) -> tuple[Axis | None, Axis | None]:
    """The top and right axes. Without limits, they share their zero with the first if they can."""
    sides = (("top", spec.top, x), ("right", spec.right, y))
    axes, stretches = {}, {}
    for side, (key, given, first) in enumerate(sides):
        if given is not None:
            axes[key] = axis = numeric_axis(reader, key, coordinates(marks, side), first.cells)
            if given == AxisSpec(given.title) and first.low < 0 < first.high:
                stretches[key] = max(axis.low / first.low, axis.high / first.high)
    for key, _, first in sides:
        if key in stretches:
            # One stretch for both keeps the directions of a biplot's arrows.
            stretch = 1.15 * max(stretches.values())
            wider = replace(axes[key], low=first.low * stretch, high=first.high * stretch)
            axes[key] = ticked(wider, key == "top")
    return axes.get("top"), axes.get("right")


def _onto(value: float, second: Axis | None, first: Axis) -> float:
    if second is None:
        return value
    return first.low + (value - second.low) / (second.high - second.low) * (first.high - first.low)


def _spoken_axes(x: Axis, y: Axis, top: Axis | None, right: Axis | None) -> str:
    sentences = []
    for name, axis in (("Horizontal", x), ("Vertical", y), ("Top", top), ("Right", right)):
        if axis is None:
            continue
        is_named = any(not label.lstrip("−").replace(".", "").isdigit() for _, label in axis.ticks)
        names = ", ".join(label for _, label in axis.ticks) if is_named else ""
        if words := ", marked ".join(filter(None, (axis.title, names))):
            sentences.append(f"{name} axis: {words}.")
    return " ".join(sentences)
