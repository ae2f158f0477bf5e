"""Lists. Positions are counted from 1, and a matrix is a list of its rows."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from math import prod

from srm_drill.core import limits
from srm_drill.core.exact import Fraction
from srm_drill.document.nodes import Atom, Math, Over, number, row, sign
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.operation import (
    FRACTION,
    POWER,
    PRODUCT,
    SUM,
    Notation,
    Operation,
    between,
    called,
)
from srm_drill.formula.values import Value, comparable, flattened, lengths, whole

_MOST_TERMS = 12


def _abridged(terms: tuple[Math, ...]) -> tuple[Math, ...]:
    if len(terms) > _MOST_TERMS:
        return (*terms[:3], sign("⋯"), terms[-1])
    return terms or (number("0"),)


def added_terms(*terms: Math) -> Math:
    return between(_abridged(terms), "+")


def _extreme(name: str) -> Notation:
    return Notation(lambda *terms: called(name)(*_abridged(terms)), POWER, in_symbols=called(name))


def total(values: Value) -> Value:
    if values and type(values[0]) is tuple:
        values = tuple(flattened(values))
    return sum(values[1:], values[0]) if values else 0


def _some(values: Value) -> Value:
    if not values:
        raise FormulaError("a list is empty")
    return values


def _mean(values: Value) -> Value:
    return total(_some(values)) / len(values)


def _variance(values: Value) -> Value:
    mean = _mean(values)
    return total([(value - mean) ** 2 for value in values]) / (len(_some(values[1:])))


def ascending(values: Value) -> list[int]:
    """The places of the values from least to greatest, counted from 0. Equals keep their order."""
    return sorted(range(len(values)), key=comparable(values).__getitem__)


def _end(choose: Callable[[list[Fraction]], Fraction]) -> Callable[[Value], Value]:
    def value(values: Value) -> Value:
        items = _some(tuple(flattened(values)))
        keys = comparable(items)
        return items[keys.index(choose(keys))]

    return value


def _median(values: Value) -> Value:
    order = ascending(_some(values))
    return (values[order[(len(values) - 1) // 2]] + values[order[len(values) // 2]]) / 2


def place_of(values: Value, position: Value) -> int:
    """The place, counted from 0, of a position counted from 1, or back from the end."""
    at = whole(position)
    if not 1 <= abs(at) <= len(values):
        raise FormulaError(f"a list of {len(values)} has no item {at}")
    return at - 1 if at > 0 else len(values) + at


def _item(values: Value, position: Value) -> Value:
    if type(position) is tuple:
        return tuple([values[place_of(values, one)] for one in position])
    return values[place_of(values, position)]


def _some_of(values: Value, count: Value) -> int:
    if not 0 <= (wanted := whole(count)) <= len(values):
        raise FormulaError(f"{wanted} values cannot be taken from a list of {len(values)}")
    return wanted


def counted_off(count: int) -> range:
    if count > limits.FORMULA_LIST:
        raise FormulaError(f"a list can hold at most {limits.FORMULA_LIST:,} values")
    return range(count)


def _sequence(first: Value, last: Value) -> Value:
    start = whole(first)
    return tuple([start + at for at in counted_off(whole(last) - start + 1)])


def _joined(one: Value, other: Value) -> Value:
    one, other = (value if type(value) is tuple else (value,) for value in (one, other))
    if one and other and lengths(one)[1:] != lengths(other)[1:]:
        raise FormulaError("only lists, or matrices with equally long rows, can be joined")
    counted_off(len(one) + len(other))
    return one + other


def _replaced(values: Value, position: Value, new: Value) -> Value:
    at = place_of(values, position)
    if lengths(new) != lengths(values[at]):
        raise FormulaError("an item must be replaced by one of the same shape")
    return (*values[:at], new, *values[at + 1 :])


def _tally(labels: Value, count: Value) -> Value:
    seen = list(map(whole, labels))
    return tuple([seen.count(at + 1) for at in counted_off(whole(count))])


ENTRIES = (
    Operation("item(x, i)", "n *, . -> * | n *, m -> m *", _item, ""),
    Operation(
        "sum(x)",
        "n * -> .",
        total,
        "The sum. Of conditions, how many hold",
        Notation(added_terms, SUM, (PRODUCT,), lambda term: row(sign("∑"), term)),
    ),
    Operation(
        "product(x)",
        "n -> .",
        prod,
        "The product",
        Notation(
            lambda *terms: between(_abridged(terms or (number("1"),)), "×"),
            PRODUCT,
            (PRODUCT,),
            lambda term: row(sign("∏"), term),
        ),
        cost=20,
    ),
    Operation(
        "mean(x)",
        "n -> .",
        _mean,
        "The mean",
        Notation(
            lambda *terms: Over(added_terms(*terms), number(str(len(terms)))),
            FRACTION,
            (PRODUCT,),
            lambda term: row(Atom("word", "mean of"), term),
        ),
    ),
    Operation("variance(x)", "n -> .", _variance, "The sample variance, over n − 1", cost=3),
    Operation("median(x)", "n -> .", _median, "The median", cost=3),
    Operation("max(x)", "n * -> .", _end(max), "The largest value", _extreme("max")),
    Operation("min(x)", "n * -> .", _end(min), "The smallest value", _extreme("min")),
    Operation("any(x)", "n * -> .", lambda x: any(flattened(x)), "Whether any condition holds"),
    Operation("all(x)", "n * -> .", lambda x: all(flattened(x)), "Whether every one does"),
    Operation("size(x)", "* -> .", len, "How many items, rows or members it has"),
    Operation("sequence(first, last)", "., . -> ?", _sequence, "The whole numbers, both included"),
    Operation(
        "positions(x)", "n * -> n", lambda x: tuple(range(1, len(x) + 1)), "1, 2, … for its items"
    ),
    Operation(
        "first(x, n)", "n *, . -> ? *", lambda x, n: x[: _some_of(x, n)], "The first n items"
    ),
    Operation(
        "last(x, n)", "n *, . -> ? *", lambda x, n: x[len(x) - _some_of(x, n) :], "The last n items"
    ),
    Operation(
        "without_first(x, n=1)", "n *, . -> ? *", lambda x, n: x[_some_of(x, n) :], "The rest"
    ),
    Operation(
        "without_last(x, n=1)",
        "n *, . -> ? *",
        lambda x, n: x[: len(x) - _some_of(x, n)],
        "All but the last n",
    ),
    Operation(
        "join(a, b)",
        "., . -> ? | ., ? -> ? | ? *, * -> ? *",
        _joined,
        "One list or number after another, or one matrix under another",
    ),
    Operation("replace(x, i, new)", "n *, ., * -> n *", _replaced, "With item i changed"),
    Operation("reversed(x)", "n * -> n *", lambda x: x[::-1], "From last to first"),
    Operation(
        "sorted(x)", "n -> ?", lambda x: tuple([x[at] for at in ascending(x)]), "From least up"
    ),
    Operation(
        "order(x)",
        "n -> ?",
        lambda x: tuple([at + 1 for at in ascending(x)]),
        "The positions of the values, from the least value up",
    ),
    Operation(
        "ranks(x)",
        "n -> n",
        lambda x: tuple([at + 1 for at in ascending(ascending(x))]),
        "Each value's place in that order",
    ),
    Operation("distinct(x)", "n * -> ? *", lambda x: tuple(dict.fromkeys(x)), "Without repeats"),
    Operation("cumulative(x)", "n -> n", lambda x: tuple(accumulate(x)), "The running sums"),
    Operation(
        "differences(x)",
        "n -> ?",
        lambda x: tuple([later - earlier for earlier, later in pairwise(x)]),
        "Each value less the one before it",
    ),
    Operation("flattened(x)", "n * -> ?", lambda x: tuple(flattened(x)), "A matrix, row by row"),
    Operation(
        "tally(labels, n)", "n, . -> ?", _tally, "How many labels are 1, 2, and so on to n", cost=5
    ),
)
