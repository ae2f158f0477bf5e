"""Random draws, for `[draw]` only."""

from collections.abc import Callable, Sequence
from math import ceil, exp, floor, log, sqrt
from typing import Protocol, TypeVar

from srm_drill.core.exact import Fraction
from srm_drill.formula.errors import DoesNotArise, FormulaError
from srm_drill.formula.operation import Operation
from srm_drill.formula.operations.lists import counted_off
from srm_drill.formula.shapes import EACH
from srm_drill.formula.values import Value, near, whole

T = TypeVar("T")
_STEPS = 10**9
_LARGEST_POISSON_MEAN = 500


class Stream(Protocol):
    def below(self, bound: int) -> int: ...
    def between(self, low: int, high: int) -> int: ...
    def pick(self, items: Sequence[T]) -> T: ...
    def shuffled(self, items: Sequence[T]) -> list[T]: ...
    def split(self, whole: int, pieces: int) -> list[int]: ...


class Drawing(Protocol):
    """The problem that is being drawn."""

    @property
    def stream(self) -> Stream: ...
    @property
    def shares(self) -> Sequence[tuple[float, float]]:
        """The least and greatest prevalence of each class, from cheap to costly."""

    @property
    def order(self) -> Sequence[int]:
        """For each class A, B, ..., its place in that list."""

    def span(self, name: str) -> tuple[int, int]: ...


def sampler(call: str, shape: str, value: Callable[..., Value], about: str) -> Operation:
    return Operation(call, shape, value, about, cost=5, needs_context=True)


def require(holds: object, condition: str) -> None:
    if not holds:
        raise DoesNotArise(condition)


def _multiple(d: Drawing, low: Value, high: Value, step: Value) -> Fraction:
    if near(step) <= 0:
        raise FormulaError("the step of a draw must be above zero")
    least, most = ceil(low / step), floor(high / step)
    require(least <= most, f"a value lies between {float(low):g} and {float(high):g}")
    return d.stream.between(least, most) * near(step)


def _decimal(d: Drawing, low: Value, high: Value, places: Value) -> Fraction:
    return _multiple(d, low, high, Fraction(10) ** -max(-20, min(20, whole(places))))


def _uniform(d: Drawing) -> float:
    return (d.stream.below(_STEPS) + 0.5) / _STEPS


def _standard_normal(d: Drawing) -> float:
    from statistics import NormalDist

    return NormalDist().inv_cdf(_uniform(d))


def _short(value: float) -> Fraction:
    """Six decimals, on which every machine's floating point agrees."""
    return Fraction(round(value * 10**6), 10**6)


def _poisson(d: Drawing, mean: Value) -> int:
    if not 0 <= near(mean) <= _LARGEST_POISSON_MEAN:
        raise FormulaError(f"a Poisson mean runs from 0 to {_LARGEST_POISSON_MEAN}")
    count, term = 0, exp(-float(mean))
    left = _uniform(d) - term
    while left > 0:
        count += 1
        term *= float(mean) / count
        left -= term
    return count


def _gamma(d: Drawing, mean: Value, shape: Value) -> Value:
    """By the method of Marsaglia and Tsang (2000)."""
    if near(shape) < 1:
        raise FormulaError("a gamma shape must be at least 1")
    base = float(shape) - 1 / 3
    while True:
        z = _standard_normal(d)
        cube = (1 + z / sqrt(9 * base)) ** 3
        if cube > 0 and log(_uniform(d)) < z * z / 2 + base * (1 - cube + log(cube)):
            return mean * _short(base * cube / float(shape))


def _whole_range(d: Drawing, name: str) -> Value:
    low, high = d.span(name)
    return tuple([low + at for at in counted_off(high - low + 1)])


def _split(d: Drawing, total: Value, pieces: Value) -> Value:
    count = len(counted_off(whole(pieces)))
    require(1 <= count <= whole(total), f"{total} can be split into {pieces} pieces")
    return tuple(d.stream.split(whole(total), count))


def _sample(d: Drawing, items: Value, count: Value) -> Value:
    require(0 <= whole(count) <= len(items), f"there are {count} different items to draw")
    return tuple(d.stream.shuffled(items)[: whole(count)])


ENTRIES = (
    sampler(
        "within(range)",
        ". -> .",
        lambda d, name: d.stream.between(*d.span(name)),
        "A whole number in one of the type's `ranges`, as in `within('rows')`",
    ),
    sampler(
        "whole_range(range)",
        ". -> ?",
        _whole_range,
        "All the whole numbers of such a range, as a list",
    ),
    sampler(
        "integer(low, high)",
        EACH,
        lambda d, low, high: _multiple(d, low, high, Fraction(1)),
        "A whole number, both ends included",
    ),
    sampler("decimal(low, high, places=2)", EACH, _decimal, "A number with that many decimals"),
    sampler("multiple(low, high, step)", EACH, _multiple, "A multiple of the step"),
    sampler(
        "normal(mean=0, sd=1)",
        EACH,
        lambda d, mean, sd: mean + sd * _short(_standard_normal(d)),
        "A normal value; round it before it becomes a given",
    ),
    sampler("poisson(mean)", EACH, _poisson, "A Poisson count")._replace(cost=100),
    sampler("gamma(mean, shape)", EACH, _gamma, "A gamma value"),
    sampler("chance(p)", EACH, lambda d, p: _uniform(d) < p, "1 with probability p, or else 0"),
    sampler("choose(x)", "n * -> *", lambda d, x: _sample(d, x, 1)[0], "One item of a list"),
    sampler("sample(x, n)", "n *, . -> ? *", _sample, "n different items, in random order"),
    sampler("shuffled(x)", "n * -> n *", lambda d, x: _sample(d, x, len(x)), "In random order"),
    sampler("split(total, pieces)", "., . -> ?", _split, "Whole numbers above 0 with that total"),
)
