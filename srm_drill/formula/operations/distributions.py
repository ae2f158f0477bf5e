"""The normal, t, chi-square and F distributions. A probability is always that of the left tail."""

from collections.abc import Callable
from functools import lru_cache
from math import exp, lgamma, log, sqrt
from typing import Any

from srm_drill.core.exact import Fraction, fraction, units
from srm_drill.document.math_markup import parse_math
from srm_drill.document.nodes import Script
from srm_drill.formula.arithmetic import AS_PRINTED
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.operation import Notation, Operation, between, function, no_closed_form
from srm_drill.formula.shapes import EACH
from srm_drill.formula.values import Value, near

_MOST_DEGREES = 100_000
_TAIL = Fraction(1, 10**8)
# Past this many standard deviations a tail is nothing to twenty decimals.
_FAR = 12
_COST = 2000
# The decimals of each quantile in the tables that are printed for students.
PRINTED_PLACES = {"normal_quantile": 3, "t_quantile": 4, "chi_square_quantile": 3}


def _degrees(value: Value) -> float:
    if not 1 <= near(value) <= _MOST_DEGREES:
        raise FormulaError(f"degrees of freedom run from 1 to {_MOST_DEGREES:,}")
    return float(near(value))


def _probability(value: Value) -> float:
    if not _TAIL <= near(value) <= 1 - _TAIL:
        raise FormulaError("a quantile is taken at a probability above 0 and below 1")
    return float(near(value))


def _normal() -> Any:
    from statistics import NormalDist

    return NormalDist()


def _beta_below(x: float, a: float, b: float) -> float:
    """The regularized incomplete beta function, from the side on which its series converges."""
    import mpmath

    if x > 0.5:
        return 1 - _beta_below(1 - x, b, a)
    if x <= 0:
        return 0.0
    height = a * log(x) + b * log(1 - x) + lgamma(a + b) - lgamma(a + 1) - lgamma(b)
    if height < -(_FAR**2):
        return float(x > a / (a + b))
    return exp(height) * float(mpmath.hyp2f1(a + b, 1, a + 1, x, maxterms=10**6))


def _t_below(x: float, df: float) -> float:
    within = _beta_below(x * x / (df + x * x), 0.5, df / 2)
    return (1 + within) / 2 if x > 0 else (1 - within) / 2


def _chi_square_below(x: float, df: float) -> float:
    import mpmath

    if x <= 0 or x > df + _FAR * sqrt(2 * df) + _FAR**2:
        return float(x > 0)
    height = df / 2 * log(x / 2) - x / 2 - lgamma(df / 2 + 1)
    return exp(height) * float(mpmath.hyp1f1(1, df / 2 + 1, x / 2, maxterms=10**6))


def _f_below(x: float, top: float, bottom: float) -> float:
    return _beta_below(top * x / (top * x + bottom), top / 2, bottom / 2) if x > 0 else 0.0


def _root(below: Callable[[float], float], p: float, guess: float) -> float:
    """The x above 0 at which a distribution function reaches p."""
    import mpmath

    low = high = guess
    while below(high) < p:
        low, high = high, high * 1.5
    while below(low) >= p:
        low, high = low / 1.5, low
    found = mpmath.fp.findroot(
        lambda x: below(x) - p, (low, high), solver="ridder", tol=1e-14, maxsteps=60, verify=False
    )
    return float(found)


def _t_quantile(p: float, df: float) -> float:
    if p <= 0.5:
        return -_t_quantile(1 - p, df) if p < 0.5 else 0.0
    return _root(lambda x: _t_below(x, df), p, _normal().inv_cdf(p))


def _entry(
    call: str, value: Callable[..., float], about: str, notation: Notation | None = None
) -> Operation:
    is_quantile = "quantile" in call

    @lru_cache(maxsize=4096)
    def exactly(x: Value, *degrees: Value) -> Fraction:
        at = _probability(x) if is_quantile else max(-1e12, min(1e12, float(near(x))))
        return fraction(f"{value(at, *map(_degrees, degrees)):.13g}")

    def from_table(places: int, x: Value, *degrees: Value) -> Fraction:
        if is_quantile:
            places = PRINTED_PLACES[call.partition("(")[0]] if places == AS_PRINTED else places
            return Fraction(units(exactly(x, *degrees), 10**places), 10**places)
        # The normal table is entered with z to two decimals, and gives four.
        return Fraction(units(exactly(Fraction(units(near(x), 100), 100))), 10_000)

    is_printed = call.startswith(("normal", "t_quantile", "chi_square_quantile"))
    return Operation(
        call,
        EACH,
        exactly,
        about + "; work from the printed table is right too" * is_printed,
        notation,
        no_closed_form,
        from_table if is_printed else None,
        cost=30 if call.startswith("normal") else _COST,
    )


def _quantile(symbol: str) -> Notation:
    return Notation(lambda *terms: Script(parse_math(symbol), between(terms, ",")))


ENTRIES = (
    _entry("normal_cdf(z)", lambda z: _normal().cdf(z), "Φ(z)", function("Phi")),
    _entry("normal_quantile(p)", lambda p: _normal().inv_cdf(p), "Its inverse", _quantile("z")),
    _entry("t_cdf(t, df)", _t_below, "The probability below t"),
    _entry("t_quantile(p, df)", _t_quantile, "The t with probability p below it", _quantile("t")),
    _entry("chi_square_cdf(x, df)", _chi_square_below, "The probability below x"),
    _entry(
        "chi_square_quantile(p, df)",
        lambda p, df: _root(lambda x: _chi_square_below(x, df), p, df),
        "The value with probability p below it",
        _quantile("chi^2"),
    ),
    _entry("f_cdf(f, df1, df2)", _f_below, "The probability below f"),
    _entry(
        "f_quantile(p, df1, df2)",
        lambda p, top, bottom: _root(lambda x: _f_below(x, top, bottom), p, 1.0),
        "The F with probability p below it. The exam has no F table, so state this value",
        _quantile("F"),
    ),
)
