"""Arithmetic in SymPy, where roots, logarithms and inverses stay exact."""

from collections.abc import Callable
from functools import partial
from itertools import islice

import sympy

from srm_drill.core.exact import Fraction
from srm_drill.formula.arithmetic import FRACTIONS, Arithmetic
from srm_drill.formula.operation import Operation
from srm_drill.formula.values import DIGITS, Value, itemwise, near

# A closed form with more pieces or bits than this helps no reader, and is slow to work with.
_MOST_PIECES = 60
_MOST_BITS = 3500


def as_digits(value: Value, count: int = DIGITS) -> Value:
    fraction = near(value)
    return sympy.Float(sympy.Rational(fraction.numerator, fraction.denominator), count)


def _exactly(entry: Operation, *args: Value) -> Value:
    """The closed form if the operation has one here, or else its digits."""
    assert entry.exact is not None
    found = entry.exact(sympy, *args)
    if found is not None:
        return found
    return itemwise(as_digits, entry.value(*(itemwise(near, arg) for arg in args)))


class _Exact(Arithmetic):
    def function(self, entry: Operation) -> Callable[..., Value]:
        return partial(_exactly, entry) if entry.exact else entry.value

    def settled(self, value: Value) -> Value:
        if type(value) is tuple:
            return tuple(map(self.settled, value))
        if isinstance(value, Fraction | int):
            return sympy.Rational(value.numerator, value.denominator)
        if not isinstance(value, sympy.Expr):
            return FRACTIONS.settled(value)
        if value.is_Rational:
            is_long = max(value.p.bit_length(), value.q.bit_length()) > _MOST_BITS
        else:
            is_long = any(True for _ in islice(sympy.preorder_traversal(value), _MOST_PIECES, None))
        return as_digits(value) if is_long and value.is_number else value


EXACT = _Exact()
