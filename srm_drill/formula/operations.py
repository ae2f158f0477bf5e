"""What each operation of a formula computes.

They use plain operators only, so they run alike on Fractions and on SymPy numbers. A value is
a number, a tuple with an item per class or row, or a frozenset of positions, as a winner is.
"""

import operator
from collections.abc import Callable
from decimal import Context
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

from srm_drill.core.exact import Fraction, units

Value = Any
Positions = frozenset[int]


class DoesNotArise(ArithmeticError):
    """The formula, which is a mistake's, has no meaning for these numbers."""


class Arithmetic(NamedTuple):
    """The part of arithmetic that differs between kinds of number."""

    ratio: Callable[[int, int], Value]
    sqrt: Callable[[Value], Value]
    ln: Callable[[Value], Value]


IRRATIONAL_DIGITS = 50
_DECIMALS = Context(prec=IRRATIONAL_DIGITS)


def _approximately(function: Callable[[Any], Any]) -> Callable[[Fraction], Fraction]:
    @lru_cache(maxsize=1024)
    def approximate(x: Fraction) -> Fraction:
        return Fraction(function(_DECIMALS.divide(x.numerator, x.denominator)))

    return approximate


FRACTIONS = Arithmetic(Fraction, _approximately(_DECIMALS.sqrt), _approximately(_DECIMALS.ln))


def _itemwise(function: Callable[[Value, Value], Value]) -> Callable[[Value, Value], Value]:
    def apply(left: Value, right: Value) -> Value:
        if type(left) is tuple:
            return tuple(map(function, left, right if type(right) is tuple else repeat(right)))
        if type(right) is tuple:
            return tuple(map(function, repeat(left), right))
        return function(left, right)

    return apply


def _each(function: Callable[[Value], Value], value: Value) -> Value:
    return tuple(map(function, value)) if type(value) is tuple else function(value)


def _positions_of(wanted: Value, values: Value) -> Positions:
    return frozenset([position for position, value in enumerate(values) if value == wanted])


def _leaders(values: Value) -> Positions:
    return _positions_of(max(values), values)


def _when(condition: bool, value: Value) -> Value:
    if not condition:
        raise DoesNotArise
    return value


def _least_among(positions: Positions, values: Value) -> Positions:
    least = _positions_of(min(values[position] for position in positions), values) & positions
    return frozenset(_when(len(least) == 1, least))


def _member(positions: Positions, rank: Value) -> Positions:
    return frozenset(_when(rank < len(positions), sorted(positions))[int(rank) :][:1])


def _closest(distances: Value, count: Value) -> Positions:
    """The `count` smallest, with any that tie with the last of them."""
    # Squares of roots are rational, which SymPy compares exactly and quickly.
    squares = [distance**2 for distance in distances]
    reach = sorted(squares)[int(count) - 1]
    return frozenset(position for position, square in enumerate(squares) if square <= reach)


def _leaders_dropping_last(tied: Positions, labels: Value) -> Positions:
    while len(tied) > 1:
        labels = labels[:-1]
        tied = _leaders([labels.count(label) for label in range(max(labels) + 1)])
    return tied


def _gaps(points: Value, origin: Value) -> list[list[Value]]:
    return [[x - at for x, at in zip(point, origin, strict=True)] for point in points]


OPERATIONS: dict[str, Callable[..., Value]] = {
    "add": _itemwise(operator.add),
    "sub": _itemwise(operator.sub),
    "mul": _itemwise(operator.mul),
    "div": _itemwise(operator.truediv),
    "neg": lambda value: _each(operator.neg, value),
    "total": lambda values: sum(values[1:], values[0]),
    "largest": max,
    "smallest": min,
    "item": lambda values, position: values[int(position)],
    "pair": lambda first, second: (first, second),
    "reversed": lambda values: values[::-1],
    "first": lambda values, count: values[: int(count)],
    "pick": lambda values, positions: tuple(values[position] for position in sorted(positions)),
    "where": lambda positions, inside, outside: tuple(
        (inside if position in positions else outside)[position] for position in range(len(inside))
    ),
    "everyone": lambda values: frozenset(range(len(values))),
    "leaders": _leaders,
    "least-among": _least_among,
    "member": _member,
    "first-among": lambda positions, labels: frozenset(
        [label for label in labels if label in positions][:1] or positions
    ),
    "leaders-dropping-last": _leaders_dropping_last,
    "closest": _closest,
    "square-distance": lambda points, origin: tuple(
        sum(gap * gap for gap in gaps) for gaps in _gaps(points, origin)
    ),
    "block-distance": lambda points, origin: tuple(
        sum(map(abs, gaps)) for gaps in _gaps(points, origin)
    ),
    "when": _when,
    "equal": operator.eq,
    "greater": operator.gt,
    "at-most": operator.le,
}

# These make new numbers, so they take the kind of number as well.
MAKING_OPERATIONS: dict[str, Callable[..., Value]] = {
    "sqrt": lambda numbers, value: _each(numbers.sqrt, value),
    "ln": lambda numbers, value: _each(numbers.ln, value),
    "size": lambda numbers, values: numbers.ratio(len(values), 1),
    "floor": lambda numbers, value: numbers.ratio(value.numerator // value.denominator, 1),
    "rounded": lambda numbers, value, places: _each(
        lambda item: numbers.ratio(units(item, 10 ** int(places)), 10 ** int(places)), value
    ),
    "tally": lambda numbers, labels, classes: tuple(
        numbers.ratio(labels.count(label), 1) for label in range(int(classes))
    ),
}
