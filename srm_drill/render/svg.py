"""Charts as SVG, legible in black and white: series differ by shape and fill, never by color.

Ink is `currentColor`, so a page's dark theme carries over.
"""

from html import escape
from math import ceil, floor, log10

from srm_drill.document.nodes import Bars, Chart, Lines, Scatter

# Each series' marker, drawn from its center, and whether it is filled.
_CIRCLE = "m-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0"
_SHAPES = (_CIRCLE, "m-3-3h6v6h-6z", "m0-4l3.8 6.8h-7.6z", "m0-4l4 4l-4 4l-4-4z")
_CROSS = "m-3.5-3.5l7 7m0-7l-7 7"


class _Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.shapes: list[str] = []

    def path(self, data: str, style: str = 'stroke-width=".7"', filled: bool = False) -> None:
        fill = "currentColor" if filled else "none"
        self.shapes.append(f'<path d="{data}" fill="{fill}" stroke="currentColor" {style}/>')

    def text(self, x: float, y: float, text: str, anchor: str = "middle", turn: int = 0) -> None:
        turned = f' transform="rotate({turn} {x:.1f} {y:.1f})"' if turn else ""
        self.shapes.append(
            f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{turned}>{escape(text)}</text>'
        )

    def marker(self, x: float, y: float, series: int) -> None:
        filled = (series + series // len(_SHAPES)) % 2 == 0
        self.path(f"M{x:.1f} {y:.1f}{_SHAPES[series % len(_SHAPES)]}", filled=filled)

    def finished(self, alt: str) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {self.height}" '
            f'width="{self.width}pt" height="{self.height}pt" role="img" '
            f'aria-label="{escape(alt)}" fill="currentColor" font-size="8.5" '
            f'font-family="Libertinus Serif, serif">{"".join(self.shapes)}</svg>'
        )


def svg(chart: Chart) -> str:
    match chart:
        case Scatter():
            return _scatter(chart).finished(chart.alt)
        case Bars():
            return _bars(chart).finished(chart.alt)
        case Lines():
            return _lines(chart).finished(chart.alt)


def round_ticks(low: float, high: float, most: int) -> list[float]:
    """Round values that span the range."""
    rough = (high - low) / most or 1
    power = 10.0 ** floor(log10(rough))
    gap = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [gap * count for count in range(floor(low / gap), ceil(high / gap) + 1)]


def tick_text(value: float) -> str:
    return f"{value:g}".replace("-", "−")


def _scatter(chart: Scatter) -> _Canvas:
    xs = [chart.query[0], *(point.x for point in chart.points)]
    ys = [chart.query[1], *(point.y for point in chart.points)]
    is_flat = not chart.axes[1]
    # One scale on both axes, or the nearest points would not look nearest.
    span = max(max(xs) - min(xs), max(ys) - min(ys)) or 1
    unit = (150 if is_flat else 96) / span
    left, top, margin = 28, 4, 12
    right = left + 2 * margin + (max(xs) - min(xs)) * unit
    bottom = top + 2 * margin + (max(ys) - min(ys)) * unit
    legend_width = 30 + round(4.2 * max(len(name) for name in (*chart.series, "query")))
    height = max(round(bottom) + 25, 12 * len(chart.series) + 22)
    canvas = _Canvas(round(right) + 4 + legend_width, height)

    def x_at(x: float) -> float:
        return left + margin + (x - min(xs)) * unit

    def y_at(y: float) -> float:
        return bottom - margin - (y - min(ys)) * unit

    grid = ""
    for tick in round_ticks(min(xs), min(xs) + span, 5):
        if left <= x_at(tick) <= right:
            grid += f"M{x_at(tick):.1f} {top}V{bottom:.1f}"
            canvas.text(x_at(tick), bottom + 10, tick_text(tick))
    for tick in [] if is_flat else round_ticks(min(ys), min(ys) + span, 5):
        if top <= y_at(tick) <= bottom:
            grid += f"M{left} {y_at(tick):.1f}H{right:.1f}"
            canvas.text(left - 3, y_at(tick) + 3, tick_text(tick), "end")
    canvas.path(grid, 'stroke-width=".3" stroke-opacity=".3"')
    canvas.path(f"M{left} {bottom if is_flat else top:.1f}V{bottom:.1f}H{right:.1f}")
    canvas.text((left + right) / 2, bottom + 21, chart.axes[0])
    if not is_flat:
        canvas.text(8, (top + bottom) / 2, chart.axes[1], turn=-90)
    for point in chart.points:
        x, y = x_at(point.x), y_at(point.y)
        canvas.marker(x, y, point.series)
        canvas.text(x + (0 if is_flat else 7), y - (8 if is_flat else 5), point.label)
        if point.circled:
            canvas.path(f"M{x - 6:.1f} {y:.1f}a6 6 0 1 0 12 0a6 6 0 1 0-12 0")
    legend_y = top + 6 + 12 * len(chart.series)
    for x, y in ((x_at(chart.query[0]), y_at(chart.query[1])), (right + 20, legend_y)):
        canvas.path(f"M{x:.1f} {y:.1f}{_CROSS}", 'stroke-width="1.4"')
    for series, name in enumerate((*chart.series, "query")):
        canvas.text(right + 28, top + 9 + 12 * series, name, "start")
    for series in range(len(chart.series)):
        canvas.marker(right + 20, top + 6 + 12 * series, series)
    return canvas


def _bars(chart: Bars) -> _Canvas:
    left = 8 + round(4.6 * max(len(name) for name, _, _ in chart.groups))
    length, top = 130, 16
    bottom = top + 19 * len(chart.groups)
    canvas = _Canvas(left + length + 50, bottom + 2)
    for series, name in enumerate(chart.series):
        legend_x = left + 88 * series
        outline = f"M{legend_x} 4h10v6h-10z"
        canvas.text(legend_x + 14, 10, name, "start")
        for row, (_, *shares) in enumerate(chart.groups):
            y, reach = top + 2 + 19 * row + 8 * series, shares[series] * length
            outline += f"M{left} {y}h{reach:.1f}v7h{-reach:.1f}z"
            canvas.text(left + reach + 3, y + 6.5, f"{shares[series]:.2f}", "start")
        canvas.path(outline, filled=series == 1)
    for row, (name, _, _) in enumerate(chart.groups):
        canvas.text(left - 4, top + 12 + 19 * row, name, "end")
    canvas.path(f"M{left} {top}V{bottom}")
    return canvas


def _lines(chart: Lines) -> _Canvas:
    left, right, top, bottom = 30, 180, 8, 76
    names_width = 8 + round(4.6 * max(len(name) for name, _, _ in chart.lines))
    canvas = _Canvas(right + names_width, bottom + 25)
    y_ticks = round_ticks(0, max(max(start, end) for _, start, end in chart.lines), 3)

    def x_at(x: float) -> float:
        return left + (right - left) * x / chart.width

    def y_at(y: float) -> float:
        return bottom - (bottom - top) * y / (y_ticks[-1] or 1)

    axes = f"M{left} {top}V{bottom}H{right}"
    for tick in round_ticks(0, chart.width, 4):
        if tick <= chart.width:
            axes += f"M{x_at(tick):.1f} {bottom}v2"
            canvas.text(x_at(tick), bottom + 10, tick_text(tick))
    for tick in y_ticks:
        axes += f"M{left} {y_at(tick):.1f}h-2"
        canvas.text(left - 4, y_at(tick) + 3, tick_text(tick), "end")
    canvas.path(axes)
    canvas.text((left + right) / 2, bottom + 21, chart.axes[0])
    canvas.text(8, (top + bottom) / 2, chart.axes[1], turn=-90)
    for series, (name, start, end) in enumerate(chart.lines):
        dashes = ' stroke-dasharray="4 2"' if series == 0 else ""
        canvas.path(
            f"M{left} {y_at(start):.1f}L{right} {y_at(end):.1f}", f'stroke-width="1.1"{dashes}'
        )
        canvas.text(right + 3, y_at(end) + 2, name, "start")
    _, start, end = chart.lines[0]
    x, y = x_at(chart.crossing), y_at(start + (end - start) * chart.crossing / chart.width)
    canvas.path(f"M{x:.1f} {y:.1f}V{bottom}", 'stroke-width=".6" stroke-dasharray="1 1.5"')
    canvas.marker(x, y, 0)
    return canvas
