"""Arithmetic and comparisons, which work on each item of a list."""

import operator
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from math import ceil, comb, factorial, floor, isqrt
from typing import Any

from srm_drill.core.exact import Fraction, fraction, units
from srm_drill.document.nodes import Bracketed, Math, Over, Root, Row, Script, row, sign
from srm_drill.formula.errors import DoesNotArise, FormulaError
from srm_drill.formula.operation import (
    FRACTION,
    POWER,
    PRODUCT,
    RELATION,
    SUM,
    WHOLE,
    Notation,
    Operation,
    called,
    enclosed,
    function,
    infix,
)
from srm_drill.formula.shapes import EACH
from srm_drill.formula.values import DECIMALS, Value, as_decimal, comparable, holds, near, whole

_LONGEST_EXACT_POWER_BITS = 3000
_LARGEST_FACTORIAL = 150
_MOST_PLACES = 30
# SymPy simplifies a root by factoring, which on longer numbers is slow and sometimes fails.
_LARGEST_FACTORED = 10**12


def _approximately(function: Callable[[Decimal], Decimal]) -> Callable[[Fraction], Fraction]:
    return lru_cache(maxsize=4096)(lambda x: Fraction(function(as_decimal(near(x)))))


def _sqrt(x: Fraction) -> Fraction:
    if near(x) < 0:
        raise FormulaError("a negative number has no square root")
    root = Fraction(isqrt(x.numerator), isqrt(x.denominator))
    return root if root * root == x else _approximate_sqrt(x)


def _exact_sqrt(sympy: Any, x: Value) -> Value:
    if not x.is_Rational or x.p * x.q < _LARGEST_FACTORED:
        return sympy.sqrt(x)
    root = sympy.Rational(isqrt(x.p), isqrt(x.q))
    return root if root**2 == x else sympy.sqrt(x, evaluate=False)


def _ln(x: Fraction) -> Fraction:
    if near(x) <= 0:
        raise FormulaError("only a number above zero has a logarithm")
    return _approximate_ln(x)


def _exp(x: Fraction) -> Fraction:
    if near(x) > 600:
        raise FormulaError("a number grows too large")
    return _approximate_exp(x) if x > -600 else Fraction(0)


_approximate_sqrt = _approximately(DECIMALS.sqrt)
_approximate_ln = _approximately(DECIMALS.ln)
_approximate_exp = _approximately(DECIMALS.exp)


def _is_short_power(base: Fraction, exponent: Fraction) -> bool:
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    return bits * abs(exponent.numerator) <= _LONGEST_EXACT_POWER_BITS


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    base, exponent = near(base), near(exponent)
    is_whole = exponent.denominator == 1
    if is_whole and _is_short_power(base, exponent):
        return base**exponent.numerator
    if base < 0 and not is_whole:
        raise FormulaError("a negative number has only whole powers")
    if not base:
        return base if exponent > 0 else 1 / base
    size = _exp(exponent * _ln(abs(base)))
    return -size if base < 0 and exponent.numerator % 2 else size


def _exact_power(sympy: Any, base: Value, exponent: Value) -> Value:
    if base.is_Rational and exponent.is_Rational:
        is_factored = exponent.q == 1 or (base.p * base.q < _LARGEST_FACTORED and exponent.q < 100)
        if not (is_factored and _is_short_power(near(base), near(exponent))):
            return None
    elif exponent.is_number and abs(near(exponent)) > 100:
        return None
    return base**exponent


def _circular(name: str) -> Callable[[Fraction], Fraction]:
    def value(x: Fraction) -> Fraction:
        import mpmath

        with mpmath.workdps(DECIMALS.prec):
            return fraction(str(getattr(mpmath, name)(mpmath.mpf(str(as_decimal(near(x)))))))

    return value


def _rounded(x: Value, places: Value) -> Fraction:
    if abs(digits := whole(places)) > _MOST_PLACES:
        raise FormulaError(f"a number is rounded to at most {_MOST_PLACES} places")
    unit = Fraction(10) ** digits
    return units(comparable((x,))[0] * unit, 1) / unit


def _counting(value: Value) -> int:
    if not 0 <= (count := whole(value)) <= _LARGEST_FACTORIAL:
        raise FormulaError(f"a factorial is taken of 0 to {_LARGEST_FACTORIAL} only")
    return count


def _only(condition: Value, value: Value) -> Value:
    if not holds(condition):
        raise DoesNotArise("a condition of `only` does not hold")
    return value


def _comparison(name: str, mark: str, test: Callable[[Any, Any], bool]) -> Operation:
    def compare(one: Value, other: Value) -> bool:
        if name.endswith("equal") and isinstance(one, str | frozenset):
            return test(one, other)
        return test(*comparable((one, other)))

    return Operation(f"{name}(a, b)", EACH, compare, "", infix(mark, RELATION, (SUM,)))


def _has_fraction(math: Math) -> bool:
    if isinstance(math, Row):
        return any(map(_has_fraction, math.items))
    return isinstance(math, Over) or (isinstance(math, Bracketed) and _has_fraction(math.body))


def _quotient(top: Math, bottom: Math) -> Math:
    if not (_has_fraction(top) or _has_fraction(bottom)):
        return Over(top, bottom)
    # A fraction of fractions would be set too small to read.
    sides = [Bracketed(side) if isinstance(side, Row) else side for side in (top, bottom)]
    return row(sides[0], sign("÷"), sides[1])


def _larger(one: Value, other: Value) -> Value:
    return one if operator.ge(*comparable((one, other))) else other


def _smaller(one: Value, other: Value) -> Value:
    return one if operator.le(*comparable((one, other))) else other


# Those with nothing said about them are written as signs.
ENTRIES = (
    Operation("add(a, b)", EACH, operator.add, "", infix("+", SUM, (SUM, PRODUCT))),
    Operation("subtract(a, b)", EACH, operator.sub, "", infix("−", SUM, (SUM, PRODUCT))),
    Operation("multiply(a, b)", EACH, operator.mul, "", infix("×", PRODUCT, (PRODUCT,))),
    Operation("divide(a, b)", EACH, operator.truediv, "", Notation(_quotient, FRACTION)),
    Operation(
        "negate(a)", EACH, operator.neg, "", Notation(lambda a: row(sign("−"), a), SUM, (PRODUCT,))
    ),
    Operation(
        "power(a, b)",
        EACH,
        _power,
        "",
        Notation(lambda a, b: Script(a, b, raised=True), POWER, (WHOLE, RELATION)),
        _exact_power,
        cost=5,
    ),
    _comparison("equal", "=", operator.eq),
    _comparison("unequal", "≠", operator.ne),
    _comparison("less", "<", operator.lt),
    _comparison("at_most", "≤", operator.le),
    _comparison("greater", ">", operator.gt),
    _comparison("at_least", "≥", operator.ge),
    Operation("opposite(a)", EACH, operator.not_, ""),
    Operation(
        "sqrt(x)", EACH, _sqrt, "The square root", Notation(Root, POWER), _exact_sqrt, cost=9
    ),
    Operation(
        "exp(x)", EACH, _exp, "e to the power x", function("exp"), lambda s, x: s.exp(x), cost=30
    ),
    Operation(
        "ln(x)", EACH, _ln, "The natural logarithm", function("ln"), lambda s, x: s.log(x), cost=30
    ),
    Operation(
        "log(x, base)",
        EACH,
        lambda x, base: _ln(x) / _ln(base),
        "The logarithm to another base",
        Notation(lambda x, base: row(Script(sign("log"), base), Bracketed(x)), POWER),
        lambda s, x, base: s.log(x) / s.log(base),
        cost=60,
    ),
    *(
        Operation(
            f"{name}_pi(x)",
            EACH,
            _circular(f"{name}pi"),
            f"The {word} of π times x",
            Notation(
                lambda x, name=name: called(name)(row(sign("π"), sign("×"), x)), POWER, (PRODUCT,)
            ),
            lambda s, x, name=name: getattr(s, name)(s.pi * x),
            cost=60,
        )
        for name, word in (("sin", "sine"), ("cos", "cosine"))
    ),
    Operation("abs(x)", EACH, lambda x: -x if near(x) < 0 else x, "The size", enclosed("||")),
    Operation(
        "sign(x)", EACH, lambda x: (near(x) > 0) - (near(x) < 0), "−1, 0 or 1", function("sign")
    ),
    Operation("floor(x)", EACH, lambda x: floor(*comparable((x,))), "Rounded down", enclosed("⌊⌋")),
    Operation("ceiling(x)", EACH, lambda x: ceil(*comparable((x,))), "Rounded up"),
    Operation("round(x, places=0)", EACH, _rounded, "Rounded, with halves away from zero"),
    Operation("mod(x, m)", EACH, lambda x, m: near(x) % near(m), "The remainder"),
    Operation(
        "factorial(n)",
        EACH,
        lambda n: factorial(_counting(n)),
        "n!",
        Notation(lambda n: row(n, sign("!")), POWER, (WHOLE,)),
        cost=5,
    ),
    Operation(
        "combinations(n, k)",
        EACH,
        lambda n, k: comb(_counting(n), _counting(k)),
        "n choose k",
        function("C"),
        cost=5,
    ),
    Operation("larger(a, b)", EACH, _larger, "The larger; also `max(a, b)`", function("max")),
    Operation("smaller(a, b)", EACH, _smaller, "The smaller; also `min(a, b)`", function("min")),
    Operation(
        "where(condition, a, b)",
        EACH,
        lambda condition, a, b: a if condition else b,
        "For each item, a where the condition holds and b elsewhere",
    ),
    Operation(
        "only(condition, value)",
        "*, * -> *",
        _only,
        "The value, if the condition holds. If not, a mistake or an ask does not arise, and a "
        "draw is made again",
    ),
)
