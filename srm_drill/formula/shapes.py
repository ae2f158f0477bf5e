"""Shapes: which axis each dimension of a value runs along, or how long it is.

An operation's signature, such as "r c, c -> r", names the dimensions of each argument and of the
result. A dot is a single value, ? a dimension of its own, and * any further dimensions. The same
signature checks the names of axes when a type is loaded, and their lengths when it is worked.
"""

from collections.abc import Sequence
from functools import lru_cache

from srm_drill.formula.errors import FormulaError

# An axis's name, or "" if it has none.
Shape = tuple[str, ...]
_Dimensions = tuple[str | int, ...]
# The signature of an operation that works item by item.
EACH = "each"
_KINDS = ("a single value", "a list", "a matrix")


def kind_of(rank: int) -> str:
    return _KINDS[rank] if rank < len(_KINDS) else "a list of matrices"


def _paired(one: str | int, other: str | int) -> str | int:
    if one != other and "" not in (one, other):
        if isinstance(one, int):
            raise FormulaError(f"lists of {one} and {other} values cannot be paired")
        raise FormulaError(f"a value for each {one} cannot be paired with one for each {other}")
    return one or other


def _broadcast(shapes: Sequence[_Dimensions]) -> _Dimensions:
    result = [*sorted([(), *shapes], key=len)[-1]]
    for shape in shapes:
        for back, dimension in enumerate(reversed(shape), start=1):
            result[-back] = _paired(result[-back], dimension)
    return tuple(result)


def _fits(pattern: list[str], shape: _Dimensions) -> bool:
    return len(shape) >= len(pattern) - 1 if "*" in pattern else len(shape) == len(pattern)


@lru_cache(maxsize=8192)
def result_shape(name: str, signature: str, shapes: tuple[_Dimensions, ...]) -> _Dimensions:
    if signature == EACH:
        return _broadcast(shapes)
    wanted = []
    for alternative in signature.split("|"):
        takes, _, gives = alternative.replace(".", "").partition("->")
        patterns = [argument.split() for argument in takes.split(",")][: len(shapes)]
        if all(map(_fits, patterns, shapes)):
            return _bound(patterns, shapes, gives.split())
        wanted.append(", ".join(kind_of(len(p) - p.count("*")) for p in patterns))
    found = ", ".join(kind_of(len(shape)) for shape in shapes)
    raise FormulaError(f"{name} takes {' or '.join(wanted)}, and is given {found}")


def _bound(
    patterns: list[list[str]], shapes: Sequence[_Dimensions], gives: list[str]
) -> _Dimensions:
    named: dict[str, _Dimensions] = {"?": ("",)}
    for pattern, shape in zip(patterns, shapes, strict=True):
        for at, letter in enumerate(pattern):
            if letter == "*":
                named.setdefault(letter, shape[at:])
            elif letter != "?":
                named[letter] = (_paired(named.get(letter, ("",))[0], shape[at]),)
    return tuple(dimension for letter in gives for dimension in named.get(letter, ()))
