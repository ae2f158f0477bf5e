"""Each kind of layer of a plot as marks, with its entries in the legend and its data in words."""

from collections.abc import Callable, Iterable, Sequence
from itertools import cycle, pairwise
from math import copysign, inf
from typing import NamedTuple, cast, get_args

from srm_drill.core.errors import capitalized
from srm_drill.document.figures.reader import Reader, number_text
from srm_drill.document.figures.spec import Layer
from srm_drill.document.nodes import (
    XY,
    Fill,
    Label,
    Mark,
    Point,
    Rectangle,
    Segments,
    Shape,
    Stroke,
)

# The cross is kept for a point that stands apart from the groups, such as a query.
_GROUP_SHAPES = [shape for shape in get_args(Shape) if shape != "cross"]
_FILLS: tuple[Fill, ...] = ("light", "solid", "medium")
_MOST_SPOKEN_ON_A_CURVE, _STEPS_OF_A_CURVE = 12, 8


class Drawn(NamedTuple):
    marks: Sequence[Mark]
    spoken: str
    legend: Sequence[tuple[Mark, str]] = ()


def drawn_layers(reader: Reader, layers: Sequence[Layer]) -> list[tuple[Layer, Drawn]]:
    found = []
    for number, layer in enumerate(layers, 1):
        own = reader.within(layer, f"layers.{number}")
        if not (reader.shows(layer.shown_in) and own.flag("when", True)):
            continue
        marks, spoken, legend = _KINDS[layer.kind](own, layer)
        if not marks:
            continue
        name = own.text("name")
        legend = [*legend, (marks[0], name)] if name and not legend else legend
        spoken = f"{capitalized(name)}: {spoken}" if name else spoken
        spoken = f"{spoken[0].upper()}{spoken[1:]}." if layer.describe else ""
        found.append((layer, Drawn(marks, spoken, legend)))
    return found


def _floats(reader: Reader, key: str) -> list[float]:
    return [float(value) for value in reader.numbers(key)]


def _aligned(reader: Reader, columns: dict[str, list[float]]) -> list[tuple[float, ...]]:
    """Rows from the columns. One number serves for every row, and x is 1, 2, … unless given."""
    lengths = [len(column) for key, column in columns.items() if column or reader.has(key)]
    count = max(lengths) if min(lengths) else 0
    filled = []
    for key, column in columns.items():
        if count and len(column) not in (0, 1, count):
            reader.fail(key, f"has {len(column)} values where {count} are needed")
        default = [float(at + 1) if key == "x" else 0.0 for at in range(count)]
        filled.append(column * count if len(column) == 1 else column or default)
    return list(zip(*filled, strict=False))[:count]


def _columns(reader: Reader, *keys: str) -> list[tuple[float, ...]]:
    columns = {key: _floats(reader, key) for key in keys}
    for table, pair in (("points", ("x", "y")), ("to", ("to-x", "to-y"))):
        if rows := reader.rows(table, 1, 2):
            cells = ([float(cell) for cell in column] for column in zip(*rows, strict=True))
            columns.update(zip(pair, cells, strict=False))
    return _aligned(reader, columns) if any(columns.values()) else []


def _labels(reader: Reader, count: int) -> list[str]:
    if reader.flag("numbered"):
        return [str(at + 1) for at in range(count)]
    return reader.names("labels", count) or [""] * count


def _stroke(reader: Reader, default: Stroke = "solid") -> Stroke:
    return cast(Stroke, reader.choice("stroke", default))


def _pair(x: float, y: float) -> str:
    return f"({number_text(x)}, {number_text(y)})"


def _listed(what: str, items: Iterable[str]) -> str:
    return f"{what} {'; '.join(item.strip() for item in items)}"


def _groups(reader: Reader, count: int) -> tuple[list[int], list[str]]:
    """Each point's group, and the groups' names."""
    given, names = reader.items("groups"), reader.names("names")
    if len(given) != count:
        reader.fail("groups", f"has {len(given)} values where {count} are needed")
    if not all(isinstance(item, str) for item in given):
        groups = reader.positions("groups", len(names) or len(_GROUP_SHAPES))
        return groups, names or [str(at + 1) for at in range(max(groups, default=-1) + 1)]
    names = names or sorted(set(given))
    if strays := set(given) - set(names):
        reader.fail("groups", f"holds {min(strays)}, which is not among `names`")
    return [names.index(item) for item in given], names


def _group_samples(names: Sequence[str]) -> list[Point]:
    initials = [name[:1].upper() for name in names]
    if len(set(initials)) < len(names) or not all(i.isascii() and i.isalpha() for i in initials):
        initials = [chr(ord("A") + at % 26) for at in range(len(names))]
    return [
        Point(0, 0, shape, letter=letter)
        for shape, letter in zip(cycle(_GROUP_SHAPES), initials, strict=False)
    ]


def _points(reader: Reader, layer: Layer) -> Drawn:
    places = _columns(reader, "x", "y")
    count = len(places)
    groups, names = _groups(reader, count) if reader.has("groups") else ([0] * count, [])
    samples = _group_samples(names) or [Point(0, 0, cast(Shape, reader.choice("shape", "dot")))]
    circled = reader.positions("circled", count) if reader.shows(layer.circled_in) else []
    is_flat = not any(y for _, y in places) and not reader.has("y")
    marks, spoken = [], []
    for at, ((x, y), label) in enumerate(zip(places, _labels(reader, count), strict=True)):
        sample = samples[groups[at]]
        marks.append(Point(x, y, sample.shape, label, at in circled, sample.letter))
        notes = [*names[groups[at] :][:1], *["circled"] * (at in circled)]
        place = number_text(x) if is_flat else _pair(x, y)
        spoken.append(", ".join([f"{label} at {place}" if label else place, *notes]))
    what = "point" if count == 1 else "points"
    return Drawn(marks, _listed(what, spoken), list(zip(samples, names, strict=False)))


def _smoothed(points: Sequence[XY]) -> list[XY]:
    """A curve through the points that turns only where they do: cubics with harmonic slopes."""
    slopes = [(y1 - y0) / (x1 - x0) for (x0, y0), (x1, y1) in pairwise(points)]
    inner = (2 * a * b / (a + b) if a * b > 0 else 0 for a, b in pairwise(slopes))
    tangents = pairwise([slopes[0], *inner, slopes[-1]])
    curve = [points[0]]
    for ((x0, y0), (x1, y1)), (m0, m1) in zip(pairwise(points), tangents, strict=True):
        for step in range(1, _STEPS_OF_A_CURVE + 1):
            t, run = step / _STEPS_OF_A_CURVE, x1 - x0
            bend = run * t * (1 - t) * (m0 * (1 - t) - m1 * t)
            curve.append((x0 + run * t, y0 + (y1 - y0) * t * t * (3 - 2 * t) + bend))
    return curve


def _series(reader: Reader) -> list[list[XY]]:
    """The points of each row of y."""
    if reader.has("points"):
        return [[(x, y) for x, y in _columns(reader, "x", "y")]]
    xs = _floats(reader, "x")
    columns = ({"x": xs, "y": [float(y) for y in row]} for row in reader.rows("y"))
    return [[(x, y) for x, y in _aligned(reader, pair)] for pair in columns]


def _line(reader: Reader, layer: Layer) -> Drawn:
    curves = [points for points in _series(reader) if points]
    labels, names = _labels(reader, len(curves)), reader.names("names", len(curves))
    marks: list[Mark] = []
    lines, spoken = [], []
    for at, (points, default) in enumerate(zip(curves, cycle(get_args(Stroke)), strict=False)):
        stroke, through = _stroke(reader, default), points
        if reader.flag("smooth") and len(points) > 2:
            if any(x1 <= x0 for (x0, _), (x1, _) in pairwise(points)):
                reader.fail("x", "must rise from each value to the next in a smooth line")
            through = _smoothed(points)
        lines.append(Segments(tuple(through), stroke, labels[at]))
        if shape := reader.choice("shape", ""):
            marks += (Point(x, y, cast(Shape, shape)) for x, y in points)
        elif reader.flag("smooth") or len(points) > 5 * _MOST_SPOKEN_ON_A_CURVE:
            gap = -(-len(points) // _MOST_SPOKEN_ON_A_CURVE)
            points = [*points[:-1:gap], points[-1]]
        title = labels[at] or (names[at] if names else "")
        pairs = ", ".join(_pair(*point) for point in points)
        spoken.append(f"{stroke} line {title}".strip() + f" through {pairs}")
    return Drawn([*lines, *marks], "; ".join(spoken), list(zip(lines, names, strict=False)))


def _segments(reader: Reader, layer: Layer) -> Drawn:
    is_arrow = layer.kind == "arrows"
    rows = _columns(reader, "x", "y", "to-x", "to-y")
    marks, spoken = [], []
    for (x, y, to_x, to_y), label in zip(rows, _labels(reader, len(rows)), strict=True):
        x = x if reader.has("x") or reader.has("points") or not is_arrow else 0
        to_x = to_x if reader.has("to-x") or reader.has("to") else x
        to_y = to_y if reader.has("to-y") or reader.has("to") else y
        marks.append(Segments(((x, y), (to_x, to_y)), _stroke(reader), label, is_arrow))
        spoken.append(f"{label} from {_pair(x, y)} to {_pair(to_x, to_y)}")
    return Drawn(marks, _listed(layer.kind, spoken))


def _spikes(reader: Reader, layer: Layer) -> Drawn:
    rows = _columns(reader, "x", "y")
    marks = [Segments(((x, 0), (x, y)), _stroke(reader, "bold")) for x, y in rows]
    return Drawn(marks, _listed("spikes to", (_pair(x, y) for x, y in rows)))


def _error_bars(reader: Reader, layer: Layer) -> Drawn:
    rows = _columns(reader, "x", "low", "high")
    marks = [Segments(((x, low), (x, high)), capped=True) for x, low, high in rows]
    spoken = ("at {} from {} to {}".format(*map(number_text, row)) for row in rows)
    return Drawn(marks, _listed("error bars", spoken))


def _bars(reader: Reader, layer: Layer) -> Drawn:
    series = _series(reader)
    names, places = reader.names("names", len(series)), reader.places()
    xs = sorted({x for bars in series for x, _ in bars})
    thickness = min((b - a for a, b in pairwise(xs)), default=1) / (len(series) + 1)
    marks, legend, spoken = [], [], []
    for at, (bars, fill) in enumerate(zip(series, cycle(_FILLS), strict=False)):
        for x, y in bars:
            start = x + (at - len(series) / 2) * thickness
            corners = (start, 0.0, start + thickness, y)
            corners = (0.0, start, y, start + thickness) if layer.horizontal else corners
            marks.append(Rectangle(*corners, fill))
        legend += [(Rectangle(0, 0, 1, 1, fill), name) for name in names[at:][:1]]
        lengths = ", ".join(number_text(y, places) for _, y in bars)
        spoken.append(f"{names[at] if names else ''} {lengths}")
    labels = [_length(bar, layer.horizontal, places) for bar in marks if places is not None]
    return Drawn([*marks, *labels], _listed("bars, in order:", spoken), legend)


def _length(bar: Rectangle, horizontal: bool, places: int) -> Label:
    """The bar's length, written past its end."""
    if horizontal:
        way: XY = copysign(1, bar.x1), 0
        return Label(bar.x1, (bar.y0 + bar.y1) / 2, number_text(bar.x1, places), way)
    way = 0, copysign(1, bar.y1)
    return Label((bar.x0 + bar.x1) / 2, bar.y1, number_text(bar.y1, places), way)


def _rule(reader: Reader, layer: Layer) -> Drawn:
    """Its ends are infinite until the axes are known."""
    rules = [("vertical", x, ((x, -inf), (x, inf))) for x in _floats(reader, "x")]
    rules += [("horizontal", y, ((-inf, y), (inf, y))) for y in _floats(reader, "y")]
    marks, spoken = [], []
    for (way, value, ends), label in zip(rules, _labels(reader, len(rules)), strict=True):
        marks.append(Segments(ends, _stroke(reader, "dashed"), label))
        spoken.append(f"{way} line {label}".strip() + f" at {number_text(value)}")
    return Drawn(marks, "; ".join(spoken))


def _rectangles(reader: Reader, layer: Layer) -> Drawn:
    rows = _columns(reader, "x", "y", "to-x", "to-y")
    marks: list[Mark] = []
    spoken = []
    for (x, y, to_x, to_y), label in zip(rows, _labels(reader, len(rows)), strict=True):
        marks.append(Rectangle(x, y, to_x, to_y, "light" if reader.flag("shaded") else "none"))
        marks += [Label((x + to_x) / 2, (y + to_y) / 2, label)] * bool(label)
        spoken.append(f"{label} from {_pair(x, y)} to {_pair(to_x, to_y)}")
    return Drawn(marks, _listed("rectangles", spoken))


def _text(reader: Reader, layer: Layer) -> Drawn:
    rows = _columns(reader, "x", "y")
    pairs = zip(rows, _labels(reader, len(rows)), strict=True)
    marks = [Label(x, y, label, (0, 0)) for (x, y), label in pairs]
    return Drawn(marks, _listed("labels", (f"{m.text} at {_pair(m.x, m.y)}" for m in marks)))


_KINDS: dict[str, Callable[[Reader, Layer], Drawn]] = {
    "points": _points,
    "line": _line,
    "segments": _segments,
    "arrows": _segments,
    "spikes": _spikes,
    "error-bars": _error_bars,
    "bars": _bars,
    "rule": _rule,
    "rectangles": _rectangles,
    "text": _text,
}
