"""Figures as SVG, legible in black and white: series differ by shape and fill, never by color.

Ink is `currentColor`, so a page's dark theme carries over.
"""

from collections import defaultdict
from functools import lru_cache
from html import escape
from math import atan2, ceil, cos, floor, sin
from typing import NamedTuple

from srm_drill.document.nodes import (
    XY,
    Axis,
    Figure,
    Label,
    Mark,
    Point,
    Rectangle,
    Segments,
    text_cells,
)
from srm_drill.render.label_places import MARK, TEXT, Box, InkMap, box_at
from srm_drill.render.scale import Scale

# In points.
_COLUMN, _ROW, _LETTER_HEIGHT, _BOX_HEIGHT, _LEAST_LEGEND = 4.6, 9.2, 7.5, 12.5, 150
_FONTS = "Libertinus Serif, Times New Roman, Liberation Serif, serif"
# Each marker, drawn from its center.
_OUTLINES = {
    "dot": "m-2.3 0a2.3 2.3 0 1 0 4.6 0a2.3 2.3 0 1 0-4.6 0",
    "square": "m-2.5-2.5h5v5h-5z",
    "triangle": "m0-3.4l3.2 5.7h-6.4z",
    "diamond": "m0-3.4l3.4 3.4l-3.4 3.4l-3.4-3.4z",
    "cross": "m-3.2-3.2l6.4 6.4m0-6.4l-6.4 6.4",
}
_RING = "m-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0"
_THIN, _FAINT = 'stroke-width=".6"', 'stroke-width=".3" stroke-opacity=".4"'
_STROKES = {
    "solid": 'stroke-width=".8"',
    "dashed": 'stroke-width=".9" stroke-dasharray="4 2.5"',
    "dotted": 'stroke-width="1.1" stroke-dasharray="1.1 2"',
    "dash-dot": 'stroke-width=".9" stroke-dasharray="6 2 1.2 2"',
    "long-dash": 'stroke-width=".9" stroke-dasharray="10 3"',
    "bold": 'stroke-width="2"',
}
_FILLS = {
    "none": _THIN,
    "light": f'{_THIN} fill="currentColor" fill-opacity=".15"',
    "medium": f'{_THIN} fill="currentColor" fill-opacity=".5"',
    "solid": f'{_THIN} fill="currentColor"',
}


class Drawing(NamedTuple):
    svg: str
    # In points.
    width: int


def _width(text: str) -> float:
    return text_cells(text) * _COLUMN


def _path(points: list[XY]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


class _Canvas:
    """The origin is the plot's lower left corner, and the picture grows to hold what is drawn."""

    def __init__(self, figure: Figure) -> None:
        self.x_scale, self.y_scale = (Scale(axis, axis.cells) for axis in (figure.x, figure.y))
        self.right, self.top = self.x_scale.cells * _COLUMN, -self.y_scale.cells * _ROW
        self.bounds = Box(0, self.top - 3, self.right + 3, 3)
        # One path for each style, since Typst pays for each element.
        self.paths: dict[str, str] = defaultdict(str)
        self.texts: list[str] = []
        self.ink = InkMap()
        # How far short of its center a line must stop, for each label that a line may end in.
        self.stops = {
            self.at(mark.x, mark.y): _BOX_HEIGHT / 2 if mark.boxed else 5
            for mark in figure.marks
            if isinstance(mark, Label) and mark.toward is None
        }

    def at(self, x: float, y: float) -> XY:
        return self.x_scale(x) * _COLUMN, -self.y_scale(y) * _ROW

    def hold(self, box: Box) -> None:
        self.bounds = Box(*map(min, self.bounds[:2], box[:2]), *map(max, self.bounds[2:], box[2:]))

    def text(self, x: float, y: float, text: str, side: int = 0, style: str = "") -> None:
        """Centered on the place, or to the left (−1) or right (1) of it."""
        box = box_at(x + side * _width(text) / 2, y, _width(text), _LETTER_HEIGHT + 2)
        self.hold(box)
        self.ink.cover(box, TEXT)
        style += ("", ' text-anchor="start"', ' text-anchor="end"')[side]
        self.texts.append(f'<text x="{x:.1f}" y="{y + 2.7:.1f}"{style}>{escape(text)}</text>')

    def turned_text(self, x: float, y: float, text: str) -> None:
        self.hold(box_at(x, y, _LETTER_HEIGHT + 3, _width(text)))
        turn = f"translate({x + 2.7:.1f} {y:.1f})rotate(-90)"
        self.texts.append(f'<text transform="{turn}">{escape(text)}</text>')

    def axis(self, axis: Axis, is_across: bool, is_second: bool, grid: bool) -> None:
        length = self.right if is_across else self.top
        # Where the axis lies, and which way is out of the plot.
        edge = (self.top if is_across else self.right) if is_second else 0
        out = 1 if is_across != is_second else -1

        def point(along: float, off: float) -> XY:
            return (along, edge + out * off) if is_across else (edge + out * off, along)

        scale, last = Scale(axis, axis.cells), None
        if axis.drawn:
            self.paths[_THIN] += _path(ends := [point(0, 0), point(length, 0)])
            self.ink.trace(ends)
        for value, label in axis.ticks:
            along = scale(value) / scale.cells * length
            room = _width(label) / 2 + 0.5 if is_across else _LETTER_HEIGHT / 2
            if axis.drawn:
                self.paths[_THIN] += _path([point(along, 0), point(along, 2.5)])
            if grid and axis.drawn:
                depth = self.top if is_across else -self.right
                self.paths[_FAINT] += _path(ends := [point(along, 0), point(along, depth)])
                self.ink.trace(ends)
            if last is None or abs(along - last[0]) >= room + last[1]:
                self.text(*point(along, 8 if is_across else 4), label, 0 if is_across else out)
                last = along, room
        if axis.title and is_across:
            self.text(*point(length / 2, 19 if axis.ticks else 8), axis.title)
        elif axis.title:
            widest = max((_width(label) for _, label in axis.ticks), default=-2)
            self.turned_text(*point(length / 2, widest + 11), axis.title)

    def point(self, x: float, y: float, point: Point) -> None:
        shape = point.shape.removeprefix("open-")
        style = _THIN if shape != point.shape else _FILLS["solid"]
        start = f"M{x:.1f} {y:.1f}"
        self.paths['stroke-width="1.4"' if shape == "cross" else style] += start + _OUTLINES[shape]
        if point.circled:
            self.paths[_THIN] += start + _RING
        box = box_at(x, y, *(10, 10) if point.circled else (6, 6))
        self.hold(box)
        self.ink.cover(box, MARK)

    def segments(self, points: list[XY], line: Segments) -> None:
        for end, inner in ((0, 1), (-1, -2)):
            if len(points) > 1 and (stop := self.stops.get(points[end])):
                x, y = points[end]
                points[end] = x, y + (stop if points[inner][1] > y else -stop)
        self.paths[_STROKES[line.stroke]] += _path(points)
        self.ink.trace(points)
        x, y = points[-1]
        if line.arrow:
            angle = atan2(y - points[-2][1], x - points[-2][0])
            barbs = [(x - 5 * cos(angle + by), y - 5 * sin(angle + by)) for by in (-0.35, 0.35)]
            self.paths[_FILLS["solid"]] += _path([(x, y), *barbs]) + "z"
        if line.capped:
            self.paths[_THIN] += "".join(f"M{x - 2.5:.1f} {y:.1f}h5" for x, y in points)

    def rectangle(self, box: Box, fill: str) -> None:
        x0, y0, x1, y1 = box
        points = [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]
        self.paths[_FILLS[fill]] += _path(points[:-1]) + "z"
        self.ink.trace(points)

    def mark(self, mark: Mark) -> None:
        match mark:
            case Point():
                self.point(*self.at(mark.x, mark.y), mark)
            case Segments():
                self.segments([self.at(*point) for point in mark.points], mark)
            case Rectangle():
                corners = (*self.at(mark.x0, mark.y0), *self.at(mark.x1, mark.y1))
                self.rectangle(Box(*corners), mark.fill)
            case Label(toward=None):
                x, y = self.at(mark.x, mark.y)
                self.text(x, y, mark.text, style=' font-weight="bold"' * mark.bold)
                if mark.boxed:
                    self.hold(box := box_at(x, y, _width(mark.text) + 6, _BOX_HEIGHT))
                    self.rectangle(box, "light" if mark.bold else "none")

    def label(self, mark: Mark) -> None:
        """The mark's label, if it has one that may move."""
        match mark:
            case Point() if mark.label:
                clearance = 6 if mark.circled else 3.5
                self._near(self.at(mark.x, mark.y), mark.label, (1, -1), clearance)
            case Segments() if mark.label:
                (x0, y0), (x, y) = self.at(*mark.points[0]), self.at(*mark.points[-1])
                toward = (x - x0, y - y0) if mark.arrow or x == x0 else (1, 0)
                self._near((x, y), mark.label, toward, 3.5)
            case Label(toward=(dx, dy)):
                self._near(self.at(mark.x, mark.y), mark.text, (dx, -dy), 2.5)

    def _near(self, at: XY, text: str, toward: XY, clearance: float) -> None:
        width = _width(text)
        (x, y), is_far = self.ink.place(at, (width, _LETTER_HEIGHT), toward, clearance)
        # Set from the end nearest its mark, since the width is only an estimate.
        side = (x > at[0]) - (x < at[0])
        x -= side * width / 2
        self.text(x, y, text, side)
        if is_far:
            end = x - side, y if side else y + (4 if y < at[1] else -4)
            self.paths['stroke-width=".3"'] += _path([at, end])

    def legend(self, entries: tuple[tuple[Mark, str], ...]) -> None:
        """Above the plot, where it takes none of a phone's width."""
        left = max(self.bounds.left + 2, -20)
        room = max(self.bounds.right - left, _LEAST_LEGEND)
        placed, x, row = [], 0.0, 0
        for sample, name in entries:
            sample_width = 18 if isinstance(sample, Segments) else 8
            if x and x + sample_width + _width(name) > room:
                x, row = 0, row + 1
            placed.append((sample, name, left + x, row, sample_width))
            x += sample_width + _width(name) + 9
        top = self.bounds.top - 6 - 11 * row
        for sample, name, x, row, sample_width in placed:
            y = top + 11 * row
            if isinstance(sample, Point):
                self.point(x + 4, y, Point(0, 0, sample.shape))
            elif isinstance(sample, Segments):
                self.segments([(x, y), (x + 18, y)], Segments((), sample.stroke, "", sample.arrow))
            elif isinstance(sample, Rectangle):
                self.rectangle(box_at(x + 4, y, 8, 6), sample.fill)
            self.hold(box_at(x, y, 2, 2))
            self.text(x + sample_width + 3, y, name, 1)

    def finished(self, alt: str) -> Drawing:
        left, top = floor(self.bounds.left) - 1, floor(self.bounds.top) - 1
        width, height = ceil(self.bounds.right) + 1 - left, ceil(self.bounds.bottom) + 1 - top
        paths = "".join(f'<path d="{data}" {style}/>' for style, data in self.paths.items())
        return Drawing(
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" '
            f'width="{width}pt" height="{height}pt" role="img" aria-label="{escape(alt)}" '
            f'fill="currentColor" font-size="8.5" font-family="{_FONTS}" text-anchor="middle">'
            f'<g fill="none" stroke="currentColor">{paths}</g>{"".join(self.texts)}</svg>',
            width,
        )


@lru_cache(maxsize=256)
def drawing(figure: Figure) -> Drawing:
    canvas = _Canvas(figure)
    for at, axis in enumerate((figure.x, figure.y, figure.top, figure.right)):
        if axis is not None:
            canvas.axis(axis, at % 2 == 0, at > 1, figure.grid and at < 2)
    for mark in figure.marks:
        canvas.mark(mark)
    for mark in figure.marks:
        canvas.label(mark)
    canvas.legend(figure.legend)
    if figure.caption:
        style = ' font-weight="bold" font-size="10.5"'
        canvas.text(canvas.right / 2, canvas.bounds.top - 7, figure.caption, style=style)
    return canvas.finished(figure.alt)


def svg(figure: Figure) -> str:
    return drawing(figure).svg
