"""Draws for problems with classes. Each gives a value for every class."""

from collections.abc import Sequence
from math import ceil, floor

from srm_drill.core.exact import Fraction
from srm_drill.formula.operations.samplers import Drawing, require, sampler
from srm_drill.formula.values import Value

_Vector = tuple[Fraction, ...]


def _vector(values: Sequence[int], over: int = 1) -> _Vector:
    return tuple([Fraction(value, over) for value in values])


def _in_class_order(d: Drawing, in_story_order: _Vector) -> _Vector:
    return tuple([in_story_order[place] for place in d.order])


def _counts(d: Drawing) -> _Vector:
    classes, k = len(d.order), d.stream.between(*d.span("k"))
    require(k >= classes > 0, "k is at least the number of classes")
    empty = int(classes > 2 and d.stream.below(8) == 0)
    return _vector(d.stream.shuffled(d.stream.split(k, classes - empty) + [0] * empty))


def _tied_counts(d: Drawing, factors: Value) -> _Vector:
    """Built for the purpose, since ties are too rare to wait for."""
    if type(factors) is not tuple:
        factors = (factors,) * len(d.order)
    one, other = d.stream.shuffled(range(len(factors)))[:2]
    ratio = factors[other] / factors[one]
    low, high = d.span("k")
    pair = ratio.numerator + ratio.denominator
    require(0 < pair <= high, "k is large enough for the tie")
    top = d.stream.between(1, high // pair) * ratio.numerator * factors[one]
    counts = []
    for index, factor in enumerate(factors):
        most = min(ceil(top / factor) - 1, high)
        is_tied = index in (one, other)
        counts.append(int(top / factor) if is_tied else d.stream.between(min(1, most), most))
    require(low <= sum(counts) <= high, "k is within its range")
    return _vector(counts)


def _population(d: Drawing) -> _Vector:
    classes = len(d.order)
    whole = 100 if d.stream.below(2 if classes == 2 else 12) == 0 else 20
    bounds = [
        (ceil(round(low * whole, 6)), floor(round(high * whole, 6))) for low, high in d.shares
    ]
    shares = [0] * classes
    left, waiting = whole, d.stream.shuffled(range(classes))
    while waiting:
        place = waiting.pop()
        low = max(bounds[place][0], left - sum(bounds[rest][1] for rest in waiting))
        high = min(bounds[place][1], left - sum(bounds[rest][0] for rest in waiting))
        require(low <= high, "the story's shares can sum to 1")
        shares[place] = d.stream.between(low, high)
        left -= shares[place]
    return _in_class_order(d, _vector(shares, whole))


def _training_shares(d: Drawing) -> _Vector:
    whole = 10 if len(d.order) < 5 and d.stream.below(2) else 20
    return _vector(d.stream.split(whole, len(d.order)), whole)


def _cost_weights(d: Drawing) -> _Vector:
    low, high = d.span("weight")
    one = 1 if d.stream.below(3) else 2
    least, most = max(low * one, one + 1), high * one
    require(most - least >= len(d.order) - 2, "each class can have a weight of its own")
    weights = {one}
    while len(weights) < len(d.order):
        weights.add(d.stream.between(least, most))
    return _in_class_order(d, _vector(sorted(weights), one))


ENTRIES = (
    sampler(
        "neighbor_counts()",
        "-> ?",
        _counts,
        "Counts whose total is in the range `k`. Of three or more, one is now and then 0",
    ),
    sampler(
        "tied_counts(factors=1)",
        "* -> ?",
        _tied_counts,
        "Such counts, of which two share the largest count times factor",
    ),
    sampler("population()", "-> ?", _population, "Prevalences that fit the story"),
    sampler("training_shares()", "-> ?", _training_shares, "Prevalences set by a sample's design"),
    sampler(
        "cost_weights()",
        "-> ?",
        _cost_weights,
        "Weights in the range `weight`, rising from 1 as the story's classes grow costlier",
    ),
)
