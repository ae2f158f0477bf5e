"""Picks among the items of a list. A pick is a set of positions, so that it can be a tie."""

from collections.abc import Callable

from srm_drill.core.exact import Fraction
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.operation import Operation
from srm_drill.formula.operations.lists import place_of
from srm_drill.formula.values import Positions, Value, comparable, whole


def as_positions(value: Value) -> Positions:
    """A set; or a position, or a list of them, as a set. Position 0 is none."""
    if type(value) is frozenset:
        return value
    return frozenset(map(whole, value if type(value) is tuple else (value,))) - {0}


def _extremes(choose: Callable[[list[Fraction]], Fraction]) -> Callable[[Value], Positions]:
    def positions(values: Value) -> Positions:
        keys = comparable(values)
        best = choose(keys) if keys else None
        return frozenset([at for at, key in enumerate(keys, start=1) if key == best])

    return positions


_highest, _lowest = _extremes(max), _extremes(min)


def _members(positions: Value) -> tuple[int, ...]:
    return tuple(sorted(as_positions(positions)))


def _pick(values: Value, positions: Value) -> Value:
    return tuple([values[place_of(values, at)] for at in _members(positions)])


def _among(best: Callable[[Value], Positions]) -> Callable[[Value, Value], Positions]:
    return lambda values, positions: frozenset(
        _members(positions)[at - 1] for at in best(_pick(values, positions))
    )


def _closest(distances: Value, count: Value) -> Positions:
    keys = comparable(distances)
    if not 1 <= whole(count) <= len(keys):
        raise FormulaError(f"there are no {whole(count)} smallest among {len(keys)} values")
    reach = sorted(keys)[whole(count) - 1]
    return frozenset([at for at, key in enumerate(keys, start=1) if key <= reach])


def _first_among(labels: Value, positions: Value) -> Positions:
    allowed = as_positions(positions)
    return frozenset([at for at in map(whole, labels) if at in allowed][:1]) or allowed


def _dropping_last(labels: Value, leaders: Value) -> Positions:
    left, tied = list(map(whole, labels)), as_positions(leaders)
    while len(tied) > 1 and len(left) > 1:
        left.pop()
        counts = {label: left.count(label) for label in set(left)}
        tied = frozenset(label for label in counts if counts[label] == max(counts.values()))
    return tied


def _contains(items: Value, wanted: Value) -> Value:
    if type(wanted) is tuple:
        return tuple([_contains(items, one) for one in wanted])
    return whole(wanted) in items if type(items) is frozenset else wanted in items


ENTRIES = (
    Operation(
        "contains(x, items)",
        "., . -> . | ., ? -> . | n, . -> n | n, ? -> n",
        lambda x, items: _contains(items, x),
        "",
        cost=5,
    ),
    Operation(
        "highest(x)", "n -> .", _highest, "The position of the largest value, or all that tie"
    ),
    Operation("lowest(x)", "n -> .", _lowest, "Likewise of the smallest"),
    Operation("highest_among(x, pick)", "n, . -> .", _among(_highest), "The highest within a pick"),
    Operation("lowest_among(x, pick)", "n, . -> .", _among(_lowest), "The lowest within a pick"),
    Operation(
        "closest(x, k)", "n, . -> .", _closest, "The k smallest, and any that tie with the last"
    ),
    Operation(
        "which(conditions)",
        "n -> .",
        lambda x: frozenset([at for at, holds in enumerate(x, start=1) if holds]),
        "The positions at which a condition holds",
    ),
    Operation(
        "just(positions)", "* -> .", as_positions, "A position, or a list of them, as a pick"
    ),
    Operation("members(pick)", ". -> ?", _members, "A pick's positions, as a list"),
    Operation(
        "position(pick)",
        ". -> .",
        lambda pick: min(as_positions(pick), default=0),
        "A pick's first position, or 0 if it is empty",
    ),
    Operation("picked(x, pick)", "n *, . -> ? *", _pick, "The items or rows that a pick names"),
    Operation(
        "first_among(labels, pick)",
        "n, . -> .",
        _first_among,
        "The first of the labels that is in the pick",
    ),
    Operation(
        "dropping_last(labels, leaders)",
        "n, . -> .",
        _dropping_last,
        "The commonest label, once the last ones have been dropped for as long as there is a tie",
        cost=200,
    ),
)
