"""What right work gives when it starts from earlier right answers, rounded as they were written.

`mark_problem` works this out from what a student typed. A browser page and an LMS cannot, so
here it is listed beforehand.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, product
from typing import NamedTuple

from srm_drill.answers.carrying import shaped, values_in
from srm_drill.answers.codes import key_value, table_workings
from srm_drill.core.exact import PLACES, UNITS_IN_ONE, Fraction, roundings
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.expression import Expr
from srm_drill.formula.method import Working
from srm_drill.formula.values import item_at, near
from srm_drill.record.exercise import Exercise

Values = tuple[Fraction, ...]
_UNIT = Fraction(1, UNITS_IN_ONE)
# Bounds for an instructor's type with a long chain of asks. No built-in type comes near them.
_MOST_ROWS = 100
_MOST_MIXTURES = 1000
# As many decimals as a calculator shows.
_MOST_PLACES = 9
# A value half-way between two roundings may be written as either.
_SIDES = (0, -1)


class Row(NamedTuple):
    """Right answers to all the parts of an ask."""

    values: Values
    # Whether they are unrounded, so that one who wrote them rounded may have kept them whole.
    is_exact: bool
    is_scaled: bool


class Way(NamedTuple):
    """One formula that reaches an ask from earlier answers."""

    formula: Expr
    # The earlier asks that it uses: those for numbers, and the others.
    numbers: tuple[str, ...]
    picks: tuple[str, ...]
    # From a row's place for each of `numbers`, to the answers that follow. Tables may give several.
    results: dict[tuple[int, ...], list[Values]]


class RoundedWork:
    """For each ask for numbers in a written problem, its right rows and the ways to reach it."""

    def __init__(self, exercise: Exercise, places: int = PLACES, *, chains: bool = True) -> None:
        """Answers are written to `places` decimals.

        Without `chains`, what an item of a recurrence gives the next is left to `chain_slopes`.
        """
        self.exercise = exercise
        self._chain_sides = _SIDES if chains else ()
        self._finer = 10 ** (places - PLACES)
        self.rows: dict[str, list[Row]] = {}
        self.ways: dict[str, list[Way]] = {}
        earlier: list[str] = []
        for name, positions in exercise.slot.positions.items():
            if exercise.kind(positions[0]) == "number":
                routes = exercise.method.routes(name, earlier) if earlier else []
                formula = exercise.method.formulas[name]
                if self._is_recurrence(name, formula) and formula not in dict(routes):
                    routes.append((formula, ()))
                self.ways[name] = [way for route in routes if (way := self._way(name, *route))]
                self.rows[name] = list(islice(self._rows(name), _MOST_ROWS))
            earlier.append(name)

    def results(self, name: str) -> Iterator[Values]:
        for way in self.ways[name]:
            for results in way.results.values():
                yield from results

    def moves_no_answer(self, name: str) -> bool:
        """Whether errors as large as these roundings make, either way, leave the answers alone."""
        exact = [row.values for row in self.rows[name] if row.is_exact]
        for values in self.results(name):
            for value, *keys in zip(values, *exact, strict=True):
                error, key = min((abs(value - key), key) for key in keys)
                if error and {*roundings(key - error), *roundings(key + error)} - {*roundings(key)}:
                    return False
        return True

    def slopes(self, name: str, way: Way, places: Sequence[int]) -> list[list[list[Values]]]:
        """How the answers move with each part of each earlier ask: its slopes below and above.

        An answer worked from values near those rows lies between what the two slopes give.
        """
        start = [self.rows[used][at].values for used, at in zip(way.numbers, places, strict=True)]
        middle = self._worked(name, way, self.exercise.working, start)

        def slope(which: int, at: int, step: Fraction) -> Values:
            moved = list(start)
            moved[which] = (*start[which][:at], start[which][at] + step, *start[which][at + 1 :])
            end = self._worked(name, way, self.exercise.working, moved)
            if not (end and middle):
                return (Fraction(0),) * len(self.exercise.slot.positions[name])
            return tuple((after - before) / step for before, after in zip(middle, end, strict=True))

        return [
            [[slope(which, at, -_UNIT), slope(which, at, _UNIT)] for at in range(len(values))]
            for which, values in enumerate(start)
        ]

    def chain_slopes(self, name: str, way: Way) -> list[Fraction]:
        """For a recurrence, how each item after the first moves with the one before it."""
        if not self._is_recurrence(name, way.formula):
            return []
        working, keys = self.exercise.working, self.rows[name][0].values
        try:
            moved = [
                working.item_after(name, at, keys[at - 1] + _UNIT) for at in range(1, len(keys))
            ]
        except FormulaError:
            return []
        return [(near(item) - key) / _UNIT for item, key in zip(moved, keys[1:], strict=True)]

    @cached_property
    def _table_workings(self) -> list[Working]:
        return table_workings(self.exercise.working)

    def _written(self, value: Fraction, side: int) -> Fraction:
        return Fraction(roundings(value * self._finer)[side], UNITS_IN_ONE * self._finer)

    def _rows(self, name: str) -> Iterator[Row]:
        exercise, positions = self.exercise, self.exercise.slot.positions[name]
        keys = tuple(key_value(exercise, at) for at in positions)
        by_table = values_in(name, self._table_workings, len(keys))
        found = {keys: Row(keys, True, False)}
        if name in exercise.method.from_tables:
            found |= {tuple(row): Row(tuple(row), True, False) for row in by_table}
        if scale := exercise.type.asks[name].scale:
            scaled = tuple(key / exercise.working[scale] for key in keys)
            found.setdefault(scaled, Row(scaled, True, True))
        for row in (*found.values(), *(Row(v, False, False) for v in self.results(name))):
            for side in _SIDES:
                written = tuple(self._written(value, side) for value in row.values)
                found.setdefault(written, Row(written, False, row.is_scaled))
        yield from found.values()

    def _way(self, name: str, formula: Expr, used: Sequence[str]) -> Way | None:
        numbers = tuple(one for one in used if one in self.rows)
        way = Way(formula, numbers, tuple(one for one in used if one not in numbers), {})
        is_recurrence = self._is_recurrence(name, formula)
        sides = self._chain_sides if is_recurrence else ()
        if not is_recurrence and all(len(self.rows[one]) == 1 for one in numbers):
            return None
        workings = [self.exercise.working, *self._table_workings]
        mixtures = product(*(range(len(self.rows[one])) for one in numbers))
        for places in islice(mixtures, _MOST_MIXTURES):
            rows = [self.rows[one][at].values for one, at in zip(numbers, places, strict=True)]
            results = (
                self._worked(name, way, working, rows, side)
                for working in workings
                for side in (None, *sides)
            )
            way.results[places] = list(dict.fromkeys(filter(None, results)))
        return way

    def _is_recurrence(self, name: str, formula: Expr) -> bool:
        method = self.exercise.method
        is_list = len(method.shapes[name]) == 1
        return formula.op == "running" and is_list and formula == method.formulas[name]

    def _worked(
        self, name: str, way: Way, working: Working, rows: Sequence[Values], side: int | None = None
    ) -> Values:
        """The answers to `name` from these earlier ones, or none if they cannot be worked out.

        With a `side`, each item of a recurrence is worked from the one before as it was written.
        """
        own, slot = self.exercise.working, self.exercise.slot
        carried = {one: own[one] for one in way.picks}
        carried |= {one: shaped(row, own[one]) for one, row in zip(way.numbers, rows, strict=True)}
        try:
            working = working.replacing(carried)
            result = working.evaluate(way.formula)
            values = [near(item_at(result, slot.parts[at].index)) for at in slot.positions[name]]
            if side is not None:
                for at in range(1, len(values)):
                    previous = self._written(values[at - 1], side)
                    values[at] = near(working.item_after(name, at, previous))
        except (FormulaError, IndexError):
            return ()
        return tuple(values)


def worked_codes(exercise: Exercise) -> dict[int, list[int]]:
    """By position, what right work gives from answers written to four decimals, or five, or more.

    For a marker that sees one part alone, and so cannot tell which of those the student wrote.
    """
    codes: dict[int, list[int]] = {}
    for places in range(PLACES, _MOST_PLACES + 1):
        work = RoundedWork(exercise, places)
        for name in work.ways:
            for values in work.results(name):
                for position, value in zip(exercise.slot.positions[name], values, strict=True):
                    codes.setdefault(position, []).extend(roundings(value))
        if all(map(work.moves_no_answer, work.ways)):
            break
    return codes
