"""Marks drawn in characters. Series differ by letter or by mark, never by color."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count, pairwise, product

from rich.cells import cell_len

from srm_drill.document.nodes import XY, Label, Mark, Point, Rectangle, Segments
from srm_drill.render.scale import nearest

Cell = tuple[int, int]
_SHAPES = {
    "dot": "•",
    "open-square": "=",
    "triangle": "^",
    "open-diamond": "%",
    "square": "#",
    "open-dot": "o",
    "diamond": "@",
    "open-triangle": "v",
    "cross": "x",
}
# For a line that slopes, one that is level and one that is upright. Solid ones join up instead.
_STROKES = {
    "solid": ".",
    "dashed": "--:",
    "dotted": ":.:",
    "dash-dot": "+++",
    "long-dash": "~~~",
    "bold": "#━┃",
}
FILLS = {"none": " ", "light": "░", "medium": "▒", "solid": "█"}
# By the sum of the ways in which lines leave the cell.
_WAYS = {(1, 0): 1, (0, 1): 2, (-1, 0): 4, (0, -1): 8}
_JOINS = " ─│└──┘┴│┌│├┐┬┤┼"
_AROUND = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]


def sample(mark: Mark) -> str:
    """The mark as a legend shows it."""
    match mark:
        case Point():
            return mark.letter or _SHAPES[mark.shape]
        case Segments():
            slopes = not _is_square(mark.points)
            return (_STROKES[mark.stroke] + "─")[0 if slopes else 1] * 3
        case Rectangle():
            return FILLS[mark.fill] * 2
    return ""


def _is_square(points: Sequence[XY]) -> bool:
    return all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise(points))


def _steps(start: XY, end: XY) -> Iterator[Cell]:
    steps = max(abs(nearest(b) - nearest(a)) for a, b in zip(start, end, strict=True)) or 1
    for step in range(steps + 1):
        x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        yield nearest(x), nearest(y)


class Grid:
    """Characters by column and by row, counted up from the bottom left."""

    def __init__(self, at: Callable[[float, float], XY], spell: Callable[[str], str]) -> None:
        self.at, self.spell = at, spell
        self.lines: dict[Cell, str] = {}
        self.joins: dict[Cell, int] = defaultdict(int)
        self.texts: dict[Cell, str] = {}
        # Across and up: the places of the rules and the edges of regions.
        self.bounds: tuple[set[float], set[float]] = (set(), set())
        # Where each point ended up.
        self.points: dict[int, tuple[Cell, int]] = {}

    def cell(self, x: float, y: float) -> Cell:
        column, row = self.at(x, y)
        return nearest(column), nearest(row)

    def _sided(self, x: float, y: float) -> Cell:
        """The cell of a value, moved off a bound that it is only near, so that its side shows."""
        cell = []
        for place, bounds in zip(self.at(x, y), self.bounds, strict=True):
            gaps = [place - bound for bound in bounds if nearest(bound) == nearest(place)]
            gap = min(gaps, key=abs, default=0)
            cell.append(max(nearest(place) + (gap > 1e-9) - (gap < -1e-9), 0))
        return cell[0], cell[1]

    def _find_bounds(self, marks: Sequence[Mark]) -> None:
        for mark in marks:
            if isinstance(mark, Rectangle) and mark.fill == "none":
                for corner in (self.at(mark.x0, mark.y0), self.at(mark.x1, mark.y1)):
                    for side in (0, 1):
                        self.bounds[side].add(corner[side])
            elif isinstance(mark, Segments) and mark.stroke in ("dashed", "dotted"):
                for side in (0, 1):
                    if len({point[side] for point in mark.points}) == 1:
                        self.bounds[side].add(self.at(*mark.points[0])[side])

    def put(self, column: int, row: int, text: str) -> None:
        for character in text:
            if size := cell_len(character):
                self.texts.update({(column + at, row): "" for at in range(size)})
                self.texts[column, row] = character
                column += size
            elif (column - 1, row) in self.texts:
                self.texts[column - 1, row] += character

    def join(self, corners: Sequence[Cell]) -> None:
        for start, end in pairwise(corners):
            for a, b in pairwise(_steps(start, end)):
                if a != b:
                    self.joins[a] |= _WAYS[b[0] - a[0], b[1] - a[1]]
                    self.joins[b] |= _WAYS[a[0] - b[0], a[1] - b[1]]

    def row(self, row: int, columns: range) -> str:
        return "".join(self._character((column, row)) for column in columns)

    def _character(self, cell: Cell) -> str:
        if cell in self.texts:
            return self.texts[cell]
        ways, line = self.joins.get(cell, 0), self.lines.get(cell, "")
        is_bold = line in ("━", "┃") and _JOINS[ways] in "─│"
        return self.spell(line if is_bold or (line and not ways) else _JOINS[ways])[:1]

    def draw(self, marks: Sequence[Mark]) -> None:
        self._find_bounds(marks)
        for at, mark in enumerate(marks):
            match mark:
                case Segments():
                    self._segments(mark)
                case Rectangle():
                    self._rectangle(mark)
                case Point():
                    self._point(at, mark)
                case Label(toward=None):
                    text = self.spell(f"[{mark.text}]" if mark.boxed else mark.text)
                    column, row = self.cell(mark.x, mark.y)
                    self.put(column - cell_len(text) // 2, row, text)
        for at, mark in enumerate(marks):
            match mark:
                case Point() if mark.label:
                    self._near(*self.points[at], mark.label, (1, 0), gap=0)
                case Segments() if mark.label:
                    (x0, y0), (x, y) = self.at(*mark.points[0]), self.at(*mark.points[-1])
                    toward = (x - x0, 2 * (y - y0)) if mark.arrow or x == x0 else (1, 0)
                    self._near(self.cell(*mark.points[-1]), 1, mark.label, toward)
                case Label(toward=(dx, dy)):
                    self._near(self.cell(mark.x, mark.y), 1, mark.text, (dx, dy))

    def _segments(self, line: Segments) -> None:
        is_square, strokes = _is_square(line.points), _STROKES[line.stroke]
        is_joined = is_square and line.stroke in ("solid", "bold")
        cells = [self.cell(*point) for point in line.points]
        if line.stroke == "bold" and len(cells) == 2 and cells[0][0] == cells[1][0]:
            cells[1] = cells[1][0], self._sided(*line.points[1])[1]
        if is_joined:
            self.join(cells)
        corners = cells if is_square else [self.at(*point) for point in line.points]
        for a, b in pairwise(corners):
            if a != b and not (is_joined and line.stroke == "solid"):
                character = strokes[1 + (a[0] == b[0]) if is_square else 0]
                free = (cell for cell in _steps(a, b) if self.lines.get(cell) != "┃")
                self.lines.update(dict.fromkeys(free, character))
        if line.capped:
            for column, row in cells:
                self.joins[column, row] |= _WAYS[1, 0] | _WAYS[-1, 0]
        if line.arrow:
            (x0, y0), (x, y) = cells[-2:]
            self.put(x, y, "<>"[x > x0] if abs(x - x0) > 2 * abs(y - y0) else "v^"[y > y0])

    def _rectangle(self, box: Rectangle) -> None:
        corners = self.at(box.x0, box.y0), self.at(box.x1, box.y1)
        (x0, x1), (y0, y1) = (sorted(pair) for pair in zip(*corners, strict=True))
        if box.fill == "none":
            x0, x1, y0, y1 = map(nearest, (x0, x1, y0, y1))
            self.join([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)])
            return
        columns, rows = (range(nearest(a + 0.5), nearest(b + 0.5)) for a, b in ((x0, x1), (y0, y1)))
        self.lines.update(dict.fromkeys(product(columns, rows), FILLS[box.fill]))

    def _point(self, at: int, point: Point) -> None:
        """A point that can be told from the others moves aside, so as not to hide one."""
        text = self.spell(f"({sample(point)})" if point.circled else sample(point))
        column, row = self._sided(point.x, point.y)
        column -= len(text) // 2
        if point.label or point.letter or self.texts.get((column, row), text) != text:
            starts = (column + side * shift for shift in count() for side in (1, -1))
            taken = self.texts.keys()
            column = next(
                start
                for start in starts
                if start >= 0 and taken.isdisjoint((start + n, row) for n in range(len(text)))
            )
        self.put(column, row, text)
        self.points[at] = (column, row), len(text)

    def _near(self, cell: Cell, taken: int, text: str, toward: XY, gap: int = 1) -> None:
        """Beside the `taken` cells that start at the cell, on as little else as can be."""
        text = self.spell(text)
        size, (column, row) = cell_len(text), cell
        starts = {1: column + taken + gap, 0: column - (size - taken) // 2, -1: column - gap - size}
        ways = sorted(
            _AROUND, key=lambda way: -(way[0] * toward[0] + way[1] * toward[1]) / abs(complex(*way))
        )
        ways = [(0, 0), *ways] if toward == (0, 0) else ways
        places = [(max(starts[dx], 1), row + dy * far) for far in (1, 2) for dx, dy in ways]

        def cost(place: Cell) -> float:
            cells = [(place[0] + at, place[1]) for at in range(size)]
            beside = {(place[0] - 1, place[1]), (place[0] + size, place[1])}
            beside -= {(column + at, row) for at in range(taken)}
            return (
                100 * (place[1] < 0)
                + sum(50 * (c in self.texts) + 5 * (c in self.joins) for c in cells)
                + sum(0.3 * (self.lines.get(c, "░") != "░") for c in cells)
                + sum(4 * (c in self.texts) for c in beside)
                + abs(place[1] - row)
            )

        self.put(*min(places, key=cost), text)
