"""From a figure's spec and one problem's values to blocks."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from srm_drill.core.exact import Fraction
from srm_drill.document.figures.dendrogram import dendrogram
from srm_drill.document.figures.partition import partition
from srm_drill.document.figures.plot import plot
from srm_drill.document.figures.printout import printout
from srm_drill.document.figures.reader import Reader
from srm_drill.document.figures.spec import FigureSpec
from srm_drill.document.figures.tree import tree
from srm_drill.document.nodes import Block, Figure, Panels

_KINDS = {"plot": plot, "tree": tree, "partition": partition, "dendrogram": dendrogram}
_CAPTIONS = {
    "letters": tuple("ABCDEFGH"),
    "roman": ("I", "II", "III", "IV", "V", "VI", "VII", "VIII"),
}


def draw(
    spec: FigureSpec, value: Callable[..., Any], words: Callable[[str], str], solved: bool
) -> list[Block]:
    """The figure as the question or the solution shows it, or nothing if that one does not.

    `value(formula)` works out a formula; for panels it is `value(formula, {"panel": number})`,
    counted from 1. `words` fills in wording. A value of the wrong shape raises ValueError.
    """
    reader = Reader(spec, value, words, solved)
    if not (reader.shows(spec.shown_in) and reader.flag("when", True)):
        return []
    if spec.kind == "printout":
        return [printout(reader, spec)]
    if spec.of is None:
        return [_figure(reader, spec, reader.text("alt"))]
    count = reader.whole("count", 1, len(_CAPTIONS["letters"]))
    captions = _CAPTIONS.get(reader.get("captions") or "letters") or reader.names("captions", count)
    panels = []
    for at, caption in enumerate(captions[:count]):
        bound = {"panel": Fraction(at + 1)}
        own = reader._replace(value=lambda formula, bound=bound: value(formula, bound))  # type: ignore[misc]
        figure = _figure(own, spec, f"Figure {caption}. {reader.text('alt')}".strip())
        panels.append(replace(figure, caption=caption))
    return [Panels(tuple(panels))]


def _figure(reader: Reader, spec: FigureSpec, alt: str) -> Figure:
    figure = _KINDS[spec.of or spec.kind](reader, spec)
    return replace(figure, alt=f"{alt} {figure.alt}".strip() or "A plot.")
