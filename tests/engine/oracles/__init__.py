"""Each type's answers by a library or from the definition, sharing no code with the package.

A module here has a function for each of its types. It takes the givens as floats, arrays and words,
and returns each ask's value: a pick as its position or 0, yes as 1, and a set as a set.
"""

from fractions import Fraction
from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np


@cache
def oracle_for(type_id):
    name = type_id.replace("-", "_")
    for path in Path(__file__).parent.glob("[!_]*.py"):
        if f"\ndef {name}(g)" in path.read_text(encoding="utf-8"):
            return getattr(import_module(f"{__name__}.{path.stem}"), name)
    raise LookupError(f"{type_id} has no oracle")


def _given(text):
    if not isinstance(text, str):
        return np.array([_given(item) for item in text])
    try:
        return float(Fraction(text))
    except ValueError:
        return text


def answers(problem):
    """For a problem as key.json has it."""
    given = {name.replace("-", "_"): _given(text) for name, text in problem["given"].items()}
    return oracle_for(problem["type"])(given)


def answer(found, part):
    """The value of one part of key.json, or of one thing that a five-choice part is about."""
    value = found[part["asks"]]
    for axis in ("row", "column"):
        if axis in part:
            value = value[part[axis] - 1]
    return value if isinstance(value, set | frozenset) else float(np.asarray(value).item())
