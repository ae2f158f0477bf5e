"""The picture that goes with a problem, from the values that its method names."""

from srm_drill.compose.wording import class_title, phrase, predictor_names
from srm_drill.document.nodes import Bars, Chart, Lines, Point, Scatter
from srm_drill.record.drill import Exercise

_MOST_POINTS = 30


def chart(exercise: Exercise, *, solved: bool) -> list[Chart]:
    """The problem's chart, if it has one. Unless `solved`, it shows only givens."""
    figure, text = exercise.method.figure, exercise.wording.figure
    if figure is None or text is None or not (solved or figure.kind == "scatter"):
        return []
    values = [exercise.working[name] for name in figure.inputs]
    alt, *axes = (_words(exercise, words) for words in (text.alt, *text.axes))
    classes = exercise.problem.classes
    if figure.kind == "bars":
        groups = zip(classes, *(map(float, shares) for shares in values), strict=True)
        return [Bars(alt, text.series, tuple(groups))]
    if figure.kind == "lines":
        starts, ends, width, crossing = values
        lines = tuple((classes[at], float(starts[at]), float(ends[at])) for at in range(2))
        return [Lines(alt, (axes[0], axes[1]), float(width), lines, float(crossing))]
    points, labels, query, nearest = values
    if len(query) > 2 or len(points) > _MOST_POINTS:
        return []
    circled = nearest if solved else frozenset()
    if circled:
        alt += f" Circled: points {', '.join(str(at + 1) for at in sorted(circled))}."
    names = [*predictor_names(exercise), ""]
    marks = tuple(
        Point(*_plane(point), str(at + 1), labels[at], at in circled)
        for at, point in enumerate(points)
    )
    series = tuple(class_title(exercise, at) for at in range(len(classes)))
    return [Scatter(alt, (names[0], names[1]), series, marks, _plane(query))]


def _words(exercise: Exercise, text: str) -> str:
    return "".join(piece for piece in phrase(exercise, text) if isinstance(piece, str))


def _plane(point: tuple[float, ...]) -> tuple[float, float]:
    return float(point[0]), float(point[1]) if len(point) > 1 else 0.0
