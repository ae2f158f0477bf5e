"""The picture that goes with a problem, from the values that its method names."""

from typing import Any

from srm_drill.compose.wording import class_title, phrase, predictor_names
from srm_drill.document.figures import FigureSpec, draw
from srm_drill.document.figures.spec import AxisSpec, Layer
from srm_drill.document.nodes import Block
from srm_drill.record.drill import Exercise

_MOST_POINTS = 30


def chart(exercise: Exercise, *, solved: bool) -> list[Block]:
    """The problem's chart, if it has one. Unless `solved`, it shows only givens."""
    figure, text = exercise.method.figure, exercise.wording.figure
    if figure is None or text is None or not (solved or figure.kind == "scatter"):
        return []
    values = [exercise.working[name] for name in figure.inputs]
    alt, *axes = (_words(exercise, words) for words in (text.alt, *text.axes))
    classes = tuple(exercise.problem.classes)
    named: dict[str, Any]
    layers: tuple[Layer, ...]
    if figure.kind == "bars":
        named = {"y": tuple(values)}
        x, y = AxisSpec(), AxisSpec(labels=classes)
        layers = (Layer("bars", y="y", names=text.series, horizontal=True, places=2),)
    elif figure.kind == "lines":
        starts, ends, width, crossing = values
        named = {"x": (0, width), "y": tuple(zip(starts, ends, strict=True))[:2], "at": crossing}
        x, y = AxisSpec(axes[0], limits="x"), AxisSpec(axes[1])
        layers = (
            Layer("line", x="x", y="y", labels=classes[:2]),
            Layer("rule", x="at", stroke="dotted"),
        )
    else:
        points, labels, query, nearest = values
        if len(query) > 2 or len(points) > _MOST_POINTS:
            return []
        named = {"points": points, "query": query, "groups": tuple(at + 1 for at in labels)}
        named["nearest"] = frozenset(at + 1 for at in nearest)
        x, y = (AxisSpec(name) for name in [*predictor_names(exercise), ""][:2])
        names = tuple(class_title(exercise, at) for at in range(len(classes)))
        layers = (
            Layer(
                "points",
                points="points",
                groups="groups",
                names=names,
                numbered=True,
                circled="nearest",
            ),
            Layer("points", points="query", shape="cross", name="query"),
        )
    is_map = figure.kind == "scatter"
    spec = FigureSpec("plot", alt, "both", x=x, y=y, layers=layers, equal_scale=is_map, grid=is_map)
    return draw(spec, named.__getitem__, str, solved)


def _words(exercise: Exercise, text: str) -> str:
    return "".join(piece for piece in phrase(exercise, text) if isinstance(piece, str))
