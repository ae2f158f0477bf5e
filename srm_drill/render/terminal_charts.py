"""Figures as rows of characters: the marks, and the axes and legend around them."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from math import floor

from rich.cells import cell_len, set_cell_size

from srm_drill.document.nodes import Axis, Figure, Point
from srm_drill.render.character_grid import FILLS, Grid, sample
from srm_drill.render.scale import Scale, nearest

Spell = Callable[[str], str]
# A terminal can place a mark only to the nearest cell, so it takes more cells than paper does.
_ENLARGED = 1.3
_LEAST_COLUMNS, _BETWEEN_PANELS = 8, 3


def bar(share: float, length: int) -> str:
    """A gauge of the given length, filled to the share."""
    filled = round(share * length)
    return FILLS["solid"] * filled + FILLS["light"] * (length - filled)


def figure_rows(figure: Figure, width: int, spell: Spell = str) -> list[str]:
    """The figure, no wider than `width` but for its lines of words."""
    columns = figure.x.cells if figure.x.fixed else int(figure.x.cells * _ENLARGED)
    rows = _framed(figure, columns, spell)
    while (excess := max(map(cell_len, rows)) - width) > 0 and columns > _LEAST_COLUMNS:
        if figure.as_text:
            rows = list(map(spell, figure.as_text))
            break
        columns = max(columns - excess, _LEAST_COLUMNS)
        rows = _framed(figure, columns, spell)
    entries = [spell(_entry(sample(mark), name)) for mark, name in figure.legend]
    if any(isinstance(mark, Point) and mark.circled for mark in figure.marks):
        entries.append("( ) circled")
    legend: list[str] = []
    for entry in entries:
        if legend and cell_len(f"{legend[-1]}   {entry}") <= width:
            entry = f"{legend.pop()}   {entry}"
        legend.append(entry)
    return [*[spell(f"({figure.caption})")] * bool(figure.caption), *rows, *legend]


def _entry(mark: str, name: str) -> str:
    """A class that is named by its letter, as "B (fraudulent)" is, needs no mark before it."""
    return name if name.partition(" (")[0] == mark else f"{mark} {name}"


def panel_rows(figures: Sequence[Figure], width: int, spell: Spell = str) -> list[str]:
    """The figures side by side, as many as fit."""
    panels = [figure_rows(figure, width, spell) for figure in figures]
    each = max(cell_len(row) for panel in panels for row in panel) + _BETWEEN_PANELS
    across = max((width + _BETWEEN_PANELS) // each, 1)
    rows = []
    for at in range(0, len(panels), across):
        lines = zip_longest(*panels[at : at + across], fillvalue="")
        rows += ["", *("".join(set_cell_size(c, each) for c in line).rstrip() for line in lines)]
    return rows[1:]


def _per_unit(axis: Axis, cells: float) -> float:
    """Whole numbers, or else the ticks, stay evenly spaced only at whole numbers of cells apart."""
    per_unit = cells / abs(axis.high - axis.low)
    step = axis.ticks[1][0] - axis.ticks[0][0] if len(axis.ticks) > 1 else 0
    step = 1 if step > 1 and per_unit >= 1 else step
    if axis.fixed or axis.apart or per_unit * step < 1:
        return per_unit
    return floor(per_unit * step + 0.35) / step


def _scale(axis: Axis, per_unit: float) -> Scale:
    cells = per_unit * abs(axis.high - axis.low)
    if axis.fixed or axis.apart:
        return Scale(axis, nearest(cells), whole=True)
    # Round values fall on the middles of cells.
    return Scale(axis, cells, start=axis.low * per_unit - floor(axis.low * per_unit + 1e-9))


def _ticks(axis: Axis | None, first: Axis, scale: Scale, spell: Spell) -> dict[int, str]:
    """The labels by cell. A second axis is measured along the first."""
    if axis is None:
        return {}
    stretch = (first.high - first.low) / (axis.high - axis.low)
    return {
        nearest(scale(first.low + (value - axis.low) * stretch)): spell(label)
        for value, label in axis.ticks
    }


def _numbers(ticks: dict[int, str], gutter: int) -> str:
    row = ""
    for column, label in sorted(ticks.items()):
        start = max(gutter + column - (cell_len(label) - 1) // 2, 0)
        if not row or start > cell_len(row):
            row = set_cell_size(row, start) + label
    return row


def _framed(figure: Figure, columns: int, spell: Spell) -> list[str]:
    x, y = figure.x, figure.y
    across, up = _per_unit(x, columns), _per_unit(y, y.cells * (1 if y.fixed else _ENLARGED))
    if figure.equal_scale:
        # A character is about twice as tall as it is wide.
        up = _per_unit(y, columns / 2 / (x.high - x.low) * (y.high - y.low))
        across = 2 * up
    x_scale, y_scale = _scale(x, across), _scale(y, up)
    last_column, last_row = nearest(x_scale(x.high)), nearest(y_scale(y.high))
    grid = Grid(lambda a, b: (x_scale(a), y_scale(b)), spell)
    bottom, top = (_ticks(axis, x, x_scale, spell) for axis in (x, figure.top))
    left, right = (_ticks(axis, y, y_scale, spell) for axis in (y, figure.right))
    for axis, ticks, row, out in ((x, bottom, 0, -1), (figure.top, top, last_row, 1)):
        if axis and axis.drawn:
            grid.join([(0, row), (last_column, row)])
            for column in ticks:
                grid.join([(column, row), (column, row + out)])
                del grid.joins[column, row + out]
    for axis, ticks, column, out in ((y, left, 0, -1), (figure.right, right, last_column, 1)):
        if axis and axis.drawn:
            grid.join([(column, 0), (column, last_row)])
            for row in ticks:
                grid.join([(column, row), (column + out, row)])
                del grid.joins[column + out, row]
    for row, label in right.items():
        grid.put(last_column + 2, row, label)
    grid.draw(figure.marks)
    inked = [*grid.texts, *grid.lines, *grid.joins] or [(0, 0)]
    span = range(min(0, *(column for column, _ in inked)), max(column for column, _ in inked) + 1)
    gutter = max((cell_len(label) + 1 for label in left.values()), default=0)
    body = [
        " " * (gutter - 1 - cell_len(left.get(row, "")))
        + (f"{left.get(row, '')} " if gutter else "")
        + grid.row(row, span)
        for row in range(max(row for _, row in inked), -1, -1)
    ]
    gutter -= span.start

    def centered(axis: Axis | None) -> str:
        return " " * gutter + spell(axis.title).center(last_column) if axis else ""

    titles = spell(y.title)
    if figure.right and figure.right.title:
        titles += "  " + spell(figure.right.title).rjust(gutter + last_column - len(titles))
    above = [centered(figure.top), titles, _numbers(top, gutter)]
    below = [_numbers(bottom, gutter), centered(x)]
    rows = [*filter(str.strip, above), *body, *filter(str.strip, below)]
    return [row.rstrip() for row in rows]
