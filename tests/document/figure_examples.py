"""The manual's figures, with a value for each formula in them."""

import re
import tomllib
from fractions import Fraction
from pathlib import Path

import msgspec

from srm_drill.document.figures import FigureSpec, draw

MANUAL = Path(__file__).parents[2] / "docs" / "figures.md"


def exact(value):
    if isinstance(value, list | tuple):
        return tuple(map(exact, value))
    return Fraction(str(value)) if type(value) in (int, float) else value


TREE = [
    *([1, 35, 2, 3], [2, 12.5, 4, 5], [1, 60, 6, 7], [0, 410, 0, 0], [0, 780, 0, 0]),
    *([2, 20, 8, 9], [0, 520, 0, 0], [0, 250, 0, 0], [0, 390, 0, 0]),
]
MERGES = [[1, 4, 1], [2, 5, 1.5], [7, 3, 3.9], [8, 6, 4.1], [9, 10, 9]]
VALUES = {
    "points": [[1, 2], [4, 4], [0, 5], [3, 1], [6, 2], [4, 5], [7, 7]],
    "classes": [1, 2, 1, 3, 2, 2, 3],
    "labels('class')": ["Red", "Green", "Blue"],
    "nearest": frozenset({1, 2, 4}),
    "query": [3, 3],
    "fraction": [0.6, 0.3, 0.1],
    "probability": [0.25, 0.25, 0.5],
    "weight": 2.5,
    "2 * weight": 5,
    "first": 5,
    "2 * first": 10,
    "sizes": [1, 2, 3, 4, 5, 6],
    "errors": [9, 6, 4.5, 4, 4.25, 5],
    "errors - se": [8.25, 5.25, 3.75, 3.25, 3.5, 4.25],
    "errors + se": [9.75, 6.75, 5.25, 4.75, 5, 5.75],
    "min(errors) + se": 4.75,
    "autocorrelations": [0.8, 0.62, 0.5, 0.37, 0.2, 0.1, -0.05, -0.2, -0.3, -0.12],
    "bound": 0.25,
    "-bound": -0.25,
    "scores": [[-2, 1], [1.5, 1.2], [2.4, -0.5], [-1, -1.6], [0.2, 0.4], [-1.1, 0.5]],
    "loadings": [[0.7, 0.1], [0.68, -0.3], [-0.2, 0.95]],
    "labels('variable')": ["Premium", "Claims", "Age"],
    "tree": TREE,
    "driver": [35, 14],
    "merges": MERGES,
    "estimates": [2.938889, 0.045765, 0.18853, -0.001037],
    "standard_errors": [0.311908, 0.001395, 0.008611, 0.005871],
    "p_values": [1e-17, 1e-80, 1e-54, 0.86],
    "fitted": [1, 2, 3, 4, 5, 6, 7, 8],
    "residuals[panel]": [
        [1, -1, 0.5, -0.8, 1.1, -0.3, 0.6, -1],
        [2, 0.5, -0.7, -1.5, -1.4, -0.6, 0.4, 1.9],
        [0.1, -0.3, 0.6, -0.9, 1.3, -1.8, 2.2, -2.9],
    ],
}


def value(formula, bound=None):
    found = exact(VALUES[formula])
    return found[int(bound["panel"]) - 1] if "[panel]" in formula else found


def words(text):
    return text.format(s="1.686", df="196")


def spec_of(**keys):
    return msgspec.convert({key.replace("_", "-"): v for key, v in keys.items()}, FigureSpec)


def drawn(solved=False, **keys):
    (block,) = draw(spec_of(**keys), value, words, solved)
    return block


EXAMPLES = {
    name: msgspec.convert(table, FigureSpec)
    for source in re.findall(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    for name, table in tomllib.loads(source)["figures"].items()
}


def example(name):
    """The figure at its fullest."""
    spec = EXAMPLES[name]
    (block,) = draw(spec, value, words, solved=spec.shown_in != "question")
    return block
