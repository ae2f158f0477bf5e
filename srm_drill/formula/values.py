"""The values of formulas, and what can be asked of any of them.

A value is a number, a word, a set of positions counted from 1, or a tuple of values that all have
one shape. A truth is the number 1 or 0. Numbers are Fractions, or SymPy's when a key is computed.
"""

from collections.abc import Callable, Iterator, Sequence
from decimal import Context, Decimal
from functools import lru_cache
from itertools import repeat
from typing import Any

from srm_drill.core.exact import Fraction, fraction, units
from srm_drill.formula.errors import FormulaError

Value = Any
Positions = frozenset[int]

# A root or a logarithm is held as a fraction that is right to this many digits.
DIGITS = 60
DECIMALS = Context(prec=DIGITS)
# Only such an approximation has a longer denominator, and it is compared no more finely than this.
_FINEST = 10**45


def as_decimal(value: Fraction) -> Decimal:
    return DECIMALS.divide(value.numerator, value.denominator)


def near(value: Value) -> Fraction:
    """Any number as a fraction: itself, or if it is irrational, its approximation."""
    if type(value) is Fraction:
        return value
    if isinstance(value, int):
        return Fraction(value)
    if not hasattr(value, "evalf"):
        raise FormulaError(f"a number is needed in place of {described(value)}")
    return Fraction(value.p, value.q) if value.is_Rational else _evaluated(value)


@lru_cache(maxsize=4096)
def _evaluated(value: Value) -> Fraction:
    return fraction(str(value.evalf(DIGITS, chop=1e-55)))


def comparable(values: Sequence[Value]) -> list[Fraction]:
    """Fractions in the same order, among which values that are really equal are equal."""
    fractions = [value if type(value) is Fraction else near(value) for value in values]
    for each in fractions:
        if each.denominator > _FINEST:
            return [Fraction(units(one, _FINEST), _FINEST) for one in fractions]
    return fractions


def whole(value: Value) -> int:
    number = value if type(value) is Fraction and value.denominator == 1 else comparable([value])[0]
    if number.denominator != 1:
        raise FormulaError(f"a whole number is needed in place of {float(number):g}")
    return number.numerator


def described(value: Value) -> str:
    if type(value) is tuple:
        return "a matrix" if value and type(value[0]) is tuple else "a list"
    return f"the word {value[:30]!r}" if isinstance(value, str) else "a set of positions"


def lengths(value: Value) -> tuple[int, ...]:
    """Its shape: () for a number, (n,) for a list, (rows, columns) for a matrix."""
    if type(value) is not tuple:
        return ()
    return (len(value), *lengths(value[0])) if value and type(value[0]) is tuple else (len(value),)


def flattened(value: Value) -> Iterator[Value]:
    if type(value) is tuple:
        for item in value:
            yield from flattened(item)
    else:
        yield value


def holds(value: Value) -> bool:
    """Whether a condition is met. A list of conditions must all be."""
    return all(map(holds, value)) if type(value) is tuple else bool(value)


def itemwise(function: Callable[..., Value], *values: Value) -> Value:
    """A number goes with every item of a list, and a list with every row of a matrix."""
    shapes = set(map(lengths, values)) - {()}
    if not shapes:
        return function(*values)
    if len(shapes) == 1 and len(shapes.pop()) == 1:
        return tuple(map(function, *[v if type(v) is tuple else repeat(v) for v in values]))
    ranks = [len(lengths(value)) for value in values]
    deepest = max(ranks)
    sizes = {len(v) for v, rank in zip(values, ranks, strict=True) if rank == deepest}
    if len(sizes) > 1:
        raise FormulaError(f"lists of {min(sizes)} and {max(sizes)} values cannot be paired")
    columns = [v if rank == deepest else repeat(v) for v, rank in zip(values, ranks, strict=True)]
    return tuple([itemwise(function, *items) for items in zip(*columns, strict=False)])


def item_at(value: Value, index: Sequence[int]) -> Value:
    """The item at this place, counted from 0."""
    for at in index:
        value = value[at]
    return value
