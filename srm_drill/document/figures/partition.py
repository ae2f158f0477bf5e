"""The regions into which a tree, or any list of rectangles, divides two predictors."""

from collections.abc import Iterator, Sequence
from math import ceil, floor
from typing import NamedTuple

from srm_drill.document.figures.axes import clamped, coordinates, moved, round_ticks, size
from srm_drill.document.figures.layers import drawn_layers
from srm_drill.document.figures.reader import Reader, number_text
from srm_drill.document.figures.spec import FigureSpec
from srm_drill.document.figures.tree_table import (
    Node,
    highlighted,
    leaf_labels,
    read_tree,
    region_labels,
    variable_names,
)
from srm_drill.document.nodes import XY, Axis, Figure, Label, Mark, Rectangle, text_cells

# The least and greatest value of each predictor.
Box = Sequence[XY]


class _Region(NamedTuple):
    box: Box
    label: str
    is_marked: bool = False


def partition(reader: Reader, spec: FigureSpec) -> Figure:
    layers = [drawn for _, drawn in drawn_layers(reader, spec.layers)]
    extras = [mark for drawn in layers for mark in drawn.marks]
    regions = _of_tree(reader, extras) if reader.has("tree") else _of_rectangles(reader)
    names = variable_names(reader, 2)
    order = -1 if reader.has("vertical") and reader.whole("vertical", 1, 2) == 1 else 1
    marks: list[Mark] = []
    for ((x0, x1), (y0, y1)), label, is_marked in regions:
        marks.append(Rectangle(x0, y0, x1, y1, "light" if is_marked else "none"))
        marks += [Label((x0 + x1) / 2, (y0 + y1) / 2, label, (0, 0))] * bool(label)
    across, up = (0, 1)[::order]
    columns, rows = size(reader)
    widest = max(text_cells(region.label) for region in regions)
    x = _axis(regions, across, names[across], columns * 4 // 5, widest)
    y = _axis(regions, up, names[up], rows, None)
    turned = [moved(m, lambda a, b: (a, b) if order == 1 else (b, a)) for m in (*marks, *extras)]
    spoken = [f"Horizontal axis: {x.title}. Vertical axis: {y.title}."]
    # In reading order, since the table's order would give the tree away.
    for box, label, is_marked in sorted(regions, key=lambda r: (-r.box[up][1], r.box[across])):
        spans = (
            f"{names[side]} from {number_text(box[side][0])} to {number_text(box[side][1])}"
            for side in (across, up)
        )
        spoken.append(f"Region {label}".strip() + f"{' (shaded)' * is_marked}: {', '.join(spans)}.")
    return Figure(
        " ".join([*spoken, *(drawn.spoken for drawn in layers if drawn.spoken)]),
        x,
        y,
        clamped(turned, x, y),
        tuple(entry for drawn in layers for entry in drawn.legend),
    )


def _axis(regions: list[_Region], side: int, title: str, cells: int, widest: float | None) -> Axis:
    """A tick at every edge, with room between them for the labels."""
    edges = sorted({edge for region in regions for edge in region.box[side]})
    ticks = tuple((edge, number_text(edge)) for edge in edges)
    gap = 1.2 if widest is None else max(widest, *(len(label) for _, label in ticks)) + 1.2
    return Axis(edges[0], edges[-1], cells, title, ticks, apart=tuple(edges), gap=gap)


def _of_rectangles(reader: Reader) -> list[_Region]:
    rows = [[float(edge) for edge in row] for row in reader.rows("rectangles", 4)]
    if not rows or any(a >= b or c >= d for a, b, c, d in rows):
        reader.fail("rectangles", "must give each predictor's lower edge and then its upper one")
    labels = region_labels(reader, len(rows), "regions") or map(str, range(1, len(rows) + 1))
    marked = reader.positions("path", len(rows)) if reader.solved else []
    return [
        _Region(((a, b), (c, d)), label, at in marked)
        for at, ((a, b, c, d), label) in enumerate(zip(rows, labels, strict=True))
    ]


def _of_tree(reader: Reader, extras: Sequence[Mark]) -> list[_Region]:
    nodes = read_tree(reader)
    if any(node.variable > 1 for node in nodes):
        reader.fail("tree", "must split on variables 1 and 2 only, to be drawn as regions")
    limits = [(float(low), float(high)) for low, high in reader.rows("limits", 2)]
    if reader.has("limits") and (len(limits) != 2 or any(low >= high for low, high in limits)):
        reader.fail("limits", "must have a row for each predictor, with its lower limit first")
    limits = limits or [
        _around([*(float(n.cut) for n in nodes if n.variable == side), *coordinates(extras, side)])
        for side in (0, 1)
    ]
    labels, marked = leaf_labels(reader, nodes), highlighted(reader, nodes)
    return [_Region(box, labels[at], at in marked) for at, box in _boxes(reader, nodes, 0, limits)]


def _around(cuts: Sequence[float]) -> XY:
    """Round limits that leave room beyond the outermost cuts."""
    if not cuts:
        return 0, 1
    low, high = min(cuts), max(cuts)
    margin = (high - low) / 2 or abs(low) or 1
    (first, _), (second, _), *_ = round_ticks(low - margin, high + margin, 8)
    gap = second - first
    start = floor((low - margin) / gap + 1e-9) * gap
    return max(start, 0) if low > 0 else start, ceil((high + margin) / gap - 1e-9) * gap


def _boxes(reader: Reader, nodes: list[Node], at: int, box: Box) -> Iterator[tuple[int, Box]]:
    node = nodes[at]
    if node.is_leaf:
        yield at, box
        return
    (low, high), cut = box[node.variable], float(node.cut)
    if not low < cut < high:
        reader.fail("tree", f"has a cut in row {at + 1} that lies outside its region")
    for child, span in ((node.below, (low, cut)), (node.above, (cut, high))):
        part = [span if side == node.variable else box[side] for side in (0, 1)]
        yield from _boxes(reader, nodes, child, part)
