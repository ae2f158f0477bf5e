"""What the eye sees in a plot of residuals, as numbers."""

from collections.abc import Sequence
from itertools import pairwise
from math import fsum, sqrt

from srm_drill.core.exact import Fraction
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.operation import Operation
from srm_drill.formula.values import Value, near

_FEWEST_POINTS = 5
# Below this share of its former size, a list is rounding error.
_VANISHED = 1e-9


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return fsum(a * b for a, b in zip(one, other, strict=True))


def _without(values: Sequence[float], part: Sequence[float]) -> list[float]:
    """What is left after regressing on `part`."""
    slope = _dot(values, part) / (_dot(part, part) or 1)
    left = [value - slope * x for value, x in zip(values, part, strict=True)]
    return left if _dot(left, left) > _VANISHED**2 * _dot(values, values) else [0.0] * len(left)


def _centered(values: Sequence[float]) -> list[float]:
    return _without(values, [1.0] * len(values))


def _correlation(one: Sequence[float], other: Sequence[float]) -> float:
    one, other = _centered(one), _centered(other)
    return _dot(one, other) / (sqrt(_dot(one, one) * _dot(other, other)) or 1)


def _patterns(across: Value, residuals: Value) -> Value:
    if len(residuals) < _FEWEST_POINTS:
        raise FormulaError(f"a pattern takes at least {_FEWEST_POINTS} points to see")
    points = sorted(
        ((float(near(x)), float(near(e))) for x, e in zip(across, residuals, strict=True)),
        key=lambda point: point[0],
    )
    x, e = _centered([point[0] for point in points]), [point[1] for point in points]
    earlier, later = zip(*pairwise(e), strict=True)
    correlations = (
        _correlation(x, e),
        _correlation(_without([value * value for value in x], x), e),
        _correlation(x, list(map(abs, e))),
        _correlation(earlier, later),
    )
    return tuple([Fraction(round(value * 100), 100) for value in correlations])


ENTRIES = (
    Operation(
        "residual_patterns(x, residuals)",
        "n, n -> ?",
        _patterns,
        "Four correlations, to two decimals: of the residuals with x (a tilt), of the residuals "
        "with the part of x² that is not linear in x (a curve), of their sizes with x (a funnel), "
        "and of each with the next in the order of x (runs)",
        cost=10,
    ),
)
