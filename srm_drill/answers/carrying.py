"""Whether an answer follows from the student's own earlier answers, and whether that took work."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from srm_drill.answers.codes import TIE, key_value, places_in, table_workings
from srm_drill.answers.diagnosis import diagnose, mistakes_of_method
from srm_drill.answers.entries import Entry
from srm_drill.bank.problem_type import NUMBER_KINDS
from srm_drill.core.exact import UNITS_IN_ONE, Fraction, units
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.expression import Expr
from srm_drill.formula.method import Working
from srm_drill.formula.values import Value, flattened, item_at, lengths, near
from srm_drill.record.exercise import Exercise

# Each earlier ask may be carried in a few ways, and no more mixtures of them than this are tried.
_MOST_MIXTURES = 64
# An unexplained value this near the key is taken for a slip in real work.
_NEAR = Fraction(1, 5)


class Carrier:
    """One student's entries for a problem. `verdicts` are those of the parts marked so far."""

    def __init__(
        self, exercise: Exercise, entries: Sequence[Entry], verdicts: Sequence[str]
    ) -> None:
        self.exercise = exercise
        self.entries = entries
        self.verdicts = verdicts
        self.earns = [verdict in ("right", "follow-through") for verdict in verdicts]
        self._unrounded: dict[str, list[list[Fraction]]] = {}
        self.positions = exercise.slot.positions

    def _earlier(self, position: int) -> list[str]:
        first = self.positions[self.exercise.slot.parts[position].asks][0]
        return [ask for ask, at in self.positions.items() if at[0] < first]

    def routes(self, position: int) -> list[tuple[Expr, tuple[str, ...]]]:
        name, earlier = self.exercise.slot.parts[position].asks, self._earlier(position)
        return self.exercise.method.routes(name, earlier) if earlier else []

    def follows(self, position: int, route: Expr, names: Sequence[str], *, wrongly: bool) -> bool:
        """With `wrongly`, some of those answers are wrong, and only honest work counts."""
        exercise, entry = self.exercise, self.entries[position]
        index, kind = exercise.slot.parts[position].index, exercise.ask(position).kind
        for carried, working in self._workings(names):
            with suppress(FormulaError, IndexError):
                result = working.evaluate(route)
                if entry.states(item_at(result, index), kind):
                    return not wrongly or self._took_work(carried, result, kind)
        return False

    def recurrence(self, position: int) -> tuple[str, ...] | None:
        """For an item that is worked from the item before it, the earlier asks that it uses too."""
        exercise, part = self.exercise, self.exercise.slot.parts[position]
        formula = exercise.method.formulas[part.asks]
        is_later_item = len(part.index) == 1 and part.index[0] > 0
        if formula.op != "running" or not is_later_item or exercise.kind(position) != "number":
            return None
        return exercise.method.answers_used(formula, set(self._earlier(position)))

    def continues(self, position: int, names: Sequence[str], *, wrongly: bool) -> bool:
        """Like `follows`, for an item of a recurrence and the student's own item before it."""
        exercise, part = self.exercise, self.exercise.slot.parts[position]
        ask, givens = exercise.ask(position), [exercise.working[n] for n in exercise.problem.given]
        for previous in self.entries[position - 1].numbers:
            if previous < 0 and (ask.kind != "number" or ask.least == "0"):
                continue
            for carried, working in self._workings(names):
                with suppress(FormulaError, IndexError):
                    result = working.item_after(part.asks, part.index[0], previous)
                    if self.entries[position].states(result, ask.kind):
                        own = (previous, *carried.values())
                        return not wrongly or not (
                            any(map(_is_filler, (result, *own)))
                            or any(_is_copy(result, source) for source in (*own, *givens))
                        )
        return False

    def _workings(self, names: Sequence[str]) -> Iterator[tuple[dict[str, Value], Working]]:
        """Each way to read the answers to these asks, with the working that goes on from it."""
        own = self.exercise.working
        mixtures = list(islice(product(*map(self._carried, names)), _MOST_MIXTURES))
        for working in (own, *table_workings(own)) if mixtures else ():
            for values in mixtures:
                carried = dict(zip(names, values, strict=True))
                yield carried, working.replacing(carried)

    def _carried(self, name: str) -> Iterator[Value]:
        """The values that the student may have carried forward from the answers to `name`."""
        exercise, positions = self.exercise, self.positions[name]
        entries, ask = [self.entries[at] for at in positions], exercise.type.asks[name]
        if not all(entry.codes for entry in entries):
            return
        key = exercise.working[name]
        if ask.kind not in NUMBER_KINDS:
            codes = [entry.codes[0] for entry in entries]
            if TIE not in codes:
                yield shaped(
                    list(map(_picked, codes, flattened(key), [ask.kind] * len(codes))), key
                )
            return
        as_typed = tuple(entry.numbers[0] for entry in entries)
        if min(as_typed) < 0 and (ask.kind != "number" or ask.least == "0"):
            return
        other_reading = tuple(entry.numbers[-1] for entry in entries)
        for values in dict.fromkeys((as_typed, other_reading, *self._recognized(name, as_typed))):
            yield shaped(values, key)

    def _recognized(self, name: str, typed: tuple[Fraction, ...]) -> Iterator[tuple[Fraction, ...]]:
        """The typed values, each put back to the key, mistake or own result that it rounds."""
        exercise, positions = self.exercise, self.positions[name]
        keys = [key_value(exercise, at) for at in positions]
        made = {
            mistake
            for at, key in zip(positions, keys, strict=True)
            # A right entry that ends on a half has a wrong neighbor's code too.
            if not (self.entries[at].ends_on_a_half and self.entries[at].states(key))
            for code in self.entries[at].codes
            for mistake in mistakes_of_method(exercise, at, code)
        }
        workings = table_workings(exercise.working)
        rows = [keys, *values_in(name, workings, len(keys)), *self._own_results(name)]
        for mistake in exercise.method.mistakes:
            if mistake.id in made:
                rows += values_in(name, [exercise.working, *workings[:1]], len(keys), mistake)
        scale = exercise.type.asks[name].scale
        for divisor in (1, exercise.working[scale]) if scale else (1,):
            for row in rows:
                yield tuple(
                    _first_rounding_to(value, exact / divisor, key / divisor)
                    for value, exact, key in zip(typed, row, keys, strict=True)
                )

    def _own_results(self, name: str) -> list[list[Fraction]]:
        """Answers that followed from a slip, to all the digits that a calculator kept of them."""
        positions = self.positions[name]
        if name not in self._unrounded:
            rows = self._unrounded[name] = []
            if any(self.verdicts[at] == "follow-through" for at in positions):
                indexes = [self.exercise.slot.parts[at].index for at in positions]
                for route, names in self.routes(positions[0]):
                    for _, working in self._workings(names):
                        with suppress(FormulaError, IndexError):
                            result = working.evaluate(route)
                            rows.append([near(item_at(result, index)) for index in indexes])
        return self._unrounded[name]

    def _took_work(self, carried: dict[str, Value], result: Value, kind: str) -> bool:
        """A sheet can be made to agree with itself by copying, and that earns nothing."""
        asks = self.exercise.type.asks
        wrong = [name for name in carried if not all(self.earns[at] for at in self.positions[name])]
        numbers = {name: carried[name] for name in wrong if asks[name].kind in NUMBER_KINDS}
        if any(map(_is_filler, numbers.values())):
            return False
        is_explained = all(map(self._is_explained, wrong))
        givens = [self.exercise.working[name] for name in self.exercise.problem.given]
        sources = (*carried.values(), *givens)
        if kind in NUMBER_KINDS:
            is_copy = _is_filler(result) or any(_is_copy(result, one) for one in sources)
            # Real work can give such a value too, as when scores happen to sum to 10.
            return (is_explained and result not in sources) or (
                not is_copy and numbers.keys() == set(wrong)
            )
        is_copied = any(
            _is_counting(value) or any(_is_copy(value, given) for given in givens)
            for value in numbers.values()
        )
        return is_explained and not is_copied and result not in carried.values()

    def _is_explained(self, name: str) -> bool:
        """Whether wrong answers bear signs of work: one named mistake, or being mostly near."""
        exercise, positions = self.exercise, self.positions[name]
        wrong = [at for at in positions if not self.earns[at]]
        named = [set(diagnose(exercise, at, self.entries[at].codes)) for at in wrong]
        close = sum(self.earns[at] or self._is_near(at) for at in positions)
        return bool(set.intersection(*named)) or 2 * close >= len(positions)

    def _is_near(self, position: int) -> bool:
        if not (numbers := self.entries[position].numbers):
            return False
        key = key_value(self.exercise, position)
        digits = [sorted(_digits(value)) for value in (numbers[0], key)]
        return abs(numbers[0] - key) <= _NEAR * abs(key) or (
            digits[0] == digits[1] and len(digits[0]) > 2
        )


def values_in(
    name: str, workings: Sequence[Working], count: int, mistake: Value = None
) -> Iterator[list[Fraction]]:
    for working in workings:
        try:
            values = list(flattened((working.mistaken(mistake) if mistake else working)[name]))
        except FormulaError:
            continue
        if len(values) == count:
            yield values


def _picked(code: int, like: Value, kind: str) -> Value:
    """A pick's code as a value of the sort that the step itself has."""
    places = places_in(code)
    if kind == "yes-no":
        return Fraction(places == (0,))
    if type(like) is frozenset or len(places) > 1:
        return frozenset(place + 1 for place in places)
    return Fraction(places[0] + 1 if places else 0)


def shaped(items: Sequence[Value], like: Value) -> Value:
    shape = lengths(like)
    if len(shape) < 2:
        return tuple(items) if shape else items[0]
    return tuple(tuple(items[at : at + shape[1]]) for at in range(0, len(items), shape[1]))


def _first_rounding_to(typed: Fraction, *candidates: Fraction) -> Fraction:
    for candidate in candidates:
        if abs(candidate - typed) * 2 * UNITS_IN_ONE <= 1:
            return candidate
    return typed


def _is_filler(value: Value) -> bool:
    """Nothing but zeros and ones, or one value throughout."""
    items = list(flattened(value))
    return all(item in (0, 1, -1) for item in items) or len(set(items)) == 1 < len(items)


def _is_counting(value: Value) -> bool:
    items = sorted(flattened(value))
    return (
        len(items) > 1
        and items == list(range(int(items[0]), int(items[0]) + len(items)))
        and items[0] in (0, 1)
    )


def _is_copy(value: Value, source: Value) -> bool:
    """Whether the digits are the source's, or for one number, those of any item of it."""
    theirs = [_digits(item) for item in flattened(source) if type(item) is Fraction]
    if type(value) is not tuple:
        return _digits(value) in theirs
    return [_digits(item) for item in flattened(value)] == theirs


def _digits(value: Fraction) -> str:
    return str(abs(units(value))).strip("0")
