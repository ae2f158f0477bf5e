"""Charts drawn in characters. Series differ by letter or by mark, never by color."""

from collections.abc import Callable
from itertools import count
from math import floor

from srm_drill.document.nodes import Bars, Chart, Lines, Scatter
from srm_drill.record.drill import class_letters
from srm_drill.render.svg import round_ticks, tick_text

Scale = Callable[[float], int]
_MOST_ROWS = 16
# A character is about twice as tall as it is wide.
_COLUMNS_PER_ROW = 2
# Room for the numbers on the vertical axis, and for brackets around the outermost points.
_GUTTER, _MARGIN = 9, 3
_QUERY = "*"
_LINE_MARKS = ("•", "o")


def chart_rows(chart: Chart, width: int) -> list[str]:
    """The chart, no wider than `width` but for its lines of words."""
    match chart:
        case Scatter():
            return _scatter(chart, width)
        case Bars():
            return _bars(chart, width)
        case Lines():
            return _lines(chart, width)


def bar(share: float, length: int) -> str:
    """A gauge of the given length, filled to the share."""
    filled = round(share * length)
    return "█" * filled + "░" * (length - filled)


def _nearest(value: float) -> int:
    # `round` takes halves to even, which would space equal steps unequally.
    return floor(value + 0.5)


class _Plot:
    """Characters by column and by row, counted up from the horizontal axis."""

    def __init__(self, columns: int, rows: int) -> None:
        self.cells = [[" "] * columns for _ in range(rows)]

    def put(self, column: int, row: int, text: str) -> None:
        self.cells[row] += " " * (column + len(text) - len(self.cells[row]))
        self.cells[row][column : column + len(text)] = text

    def put_near(self, column: int, row: int, mark: str) -> None:
        """Center the mark as near as it can go without hiding another."""
        wanted = column - len(mark) // 2
        starts = (wanted + side * shift for shift in count() for side in (1, -1))
        cells = self.cells[row]
        free = (at for at in starts if at >= 0 and not "".join(cells[at : at + len(mark)]).strip())
        self.put(next(free), row, mark)

    def framed(
        self, axes: tuple[str, str], x_ticks: dict[int, float], y_ticks: dict[int, float]
    ) -> list[str]:
        labels = {row: tick_text(tick) for row, tick in y_ticks.items()}
        gutter = max([0, *(len(label) + 1 for label in labels.values())])
        rows = [axes[1]] if axes[1] else []
        for at, cells in reversed(list(enumerate(self.cells))):
            edge = f"{labels[at]} ┤" if at in labels else "│" if axes[1] else ""
            rows.append(edge.rjust(gutter + 1) + "".join(cells).rstrip())
        length = len(self.cells[0])
        x_ticks = {at: tick for at, tick in x_ticks.items() if 0 <= at < length}
        axis = "".join("┬" if at in x_ticks else "─" for at in range(length))
        numbers = ""
        for at, tick in x_ticks.items():
            start = gutter + 1 + at - (len(tick_text(tick)) - 1) // 2
            if start > len(numbers):
                numbers = numbers.ljust(start) + tick_text(tick)
        corner = "└" if axes[1] else "─"
        name = axes[0].center(length).rstrip()
        return [*rows, f"{corner:>{gutter + 1}}{axis}", numbers, " " * (gutter + 1) + name]


def _scale(low: float, per_unit: float, margin: int = 0) -> Scale:
    return lambda value: margin + _nearest((value - low) * per_unit)


def _whole(per_unit: float) -> float:
    """Whole-number coordinates stay evenly spaced only at a whole number of cells apart."""
    return floor(per_unit) if per_unit >= 1 else per_unit


def _scatter(chart: Scatter, width: int) -> list[str]:
    xs = [chart.query[0], *(point.x for point in chart.points)]
    ys = [chart.query[1], *(point.y for point in chart.points)]
    across, up = max(xs) - min(xs) or 1, max(ys) - min(ys)
    columns_per_unit = max(width - _GUTTER - 2 * _MARGIN, 2) / across
    # One scale on both axes, or the nearest points would not look nearest.
    rows_per_unit = _whole(min(_MOST_ROWS / up, columns_per_unit / _COLUMNS_PER_ROW)) if up else 0
    columns_per_unit = rows_per_unit * _COLUMNS_PER_ROW or _whole(columns_per_unit)
    column, row = _scale(min(xs), columns_per_unit, _MARGIN), _scale(min(ys), rows_per_unit)
    plot = _Plot(column(max(xs)) + _MARGIN, row(max(ys)) + 1)
    plot.put_near(column(chart.query[0]), row(chart.query[1]), _QUERY)
    letters = class_letters(len(chart.series))
    for point in sorted(chart.points, key=lambda point: not point.circled):
        letter = letters[point.series]
        plot.put_near(column(point.x), row(point.y), f"({letter})" if point.circled else letter)
    x_ticks = round_ticks(min(xs), min(xs) + across, max(1, min(8, column(max(xs)) // 4)))
    y_ticks = round_ticks(min(ys), max(ys), 6) if chart.axes[1] else []
    key = f"{_QUERY} is the query, and each letter is a point's class."
    if circled := [point.label for point in chart.points if point.circled]:
        key += f" The neighbors are in brackets: {', '.join(circled)} in the table."
    on_show = {row(tick): tick for tick in y_ticks if min(ys) <= tick <= max(ys)}
    return [*plot.framed(chart.axes, {column(tick): tick for tick in x_ticks}, on_show), key]


def _bars(chart: Bars, width: int) -> list[str]:
    names = max(len(name) for name, _, _ in chart.groups)
    labels = max(map(len, chart.series))
    length = max(min(40, width - names - labels - 10), 5)
    return [
        f"{'' if second else name:{names}}  {series:{labels}} │"
        f"{'░█'[second] * round(share * length)} {share:.2f}"
        for name, *shares in chart.groups
        for second, (series, share) in enumerate(zip(chart.series, shares, strict=True))
    ]


def _lines(chart: Lines, width: int) -> list[str]:
    y_ticks = round_ticks(0, max(max(start, end) for _, start, end in chart.lines) or 1, 4)
    last_column = max(min(50, width - _GUTTER - _MARGIN), 10)
    last_row = 12 // (len(y_ticks) - 1) * (len(y_ticks) - 1)
    column, row = _scale(0, last_column / chart.width), _scale(0, last_row / y_ticks[-1])
    plot = _Plot(last_column + 1, last_row + 1)
    _, start, end = chart.lines[0]
    crossing_column = min(column(chart.crossing), last_column)
    crossing_row = min(row(start + (end - start) * chart.crossing / chart.width), last_row)
    for below in range(crossing_row):
        plot.put(crossing_column, below, ":")
    for mark, (_, start, end) in zip(_LINE_MARKS, chart.lines, strict=True):
        for at in range(last_column + 1):
            plot.put(at, row(start + (end - start) * at / last_column), mark)
    plot.put(crossing_column, crossing_row, "X")
    x_ticks = {column(tick): tick for tick in round_ticks(0, chart.width, 5)}
    key = [f"{m * 3} class {line[0]}" for m, line in zip(_LINE_MARKS, chart.lines, strict=True)]
    return [
        *plot.framed(chart.axes, x_ticks, {row(tick): tick for tick in y_ticks}),
        "   ".join([*key, "X where they tie"]),
    ]
