"""The wrong answers from which a five-choice question's options are chosen."""

from collections.abc import Sequence
from itertools import combinations, product
from math import inf, prod, sqrt

from srm_drill.answers.codes import NOTHING, TIE, places_in
from srm_drill.answers.diagnosis import (
    SIGN_REVERSED,
    SLIPS_OF_FORM,
    AnswerTable,
)
from srm_drill.bank.problem_type import NUMBER_KINDS
from srm_drill.core.exact import UNITS_IN_ONE, Fraction, units
from srm_drill.formula.parsing import parse
from srm_drill.formula.values import Value, holds, near
from srm_drill.generate.missteps import missteps
from srm_drill.generate.stream import RandomStream
from srm_drill.record.exercise import Exercise

# From an answer's code to the mistakes that give it, which may be none.
Wrong = dict[int, tuple[str, ...]]
_MOST_NAMED = 14
_FILLERS_A_SIDE = 6
_MOST_COMBINATIONS = 24
# No one believes an answer that is more times larger or smaller than this.
_FARTHEST = 40


def wrong_answers(
    exercise: Exercise, position: int, table: AnswerTable, stream: RandomStream
) -> Wrong:
    """Believable wrong answers to one part, those that a mistake gives first."""
    slips = {*SLIPS_OF_FORM, *(mistake.id for mistake in exercise.method.mistakes if mistake.slip)}
    diagnosed = stream.shuffled(list(table.diagnosed.items()))
    named = {code: ids for code, ids in diagnosed if slips.isdisjoint(ids)}
    if exercise.ask(position).kind not in NUMBER_KINDS:
        return _wrong_picks(exercise, position, table, named, stream)
    numbers = _Numbers(exercise, position, table, {*table.diagnosed} - {*named})
    for code, ids in named.items():
        if ids != (SIGN_REVERSED,):
            numbers.offer(code, ids, percent=1)
    parts = exercise.slot.parts
    if sum(exercise.type.asks[part.asks].kind in NUMBER_KINDS for part in parts) == 1:
        for code, ids in missteps(exercise, parts[position], stream):
            numbers.offer(code, ids)
            if len(numbers.wrong) >= _MOST_NAMED:
                break
    numbers.reverse_signs()
    numbers.fill(stream)
    return numbers.wrong


def _wrong_picks(
    exercise: Exercise, position: int, table: AnswerTable, named: Wrong, stream: RandomStream
) -> Wrong:
    ask, count = exercise.ask(position), len(exercise.labels(position))
    others = [1 << at for at in range(count)] + [TIE] * (ask.kind == "winner")
    others += [NOTHING] * ask.none
    if ask.kind == "set":
        others = [code for code in named if code < 1 << count]
        for start in [max(0, code) for code in (table.accepted[0], *others)] * 16:
            one, another = (1 << stream.below(count) for _ in range(2))
            others.append(start ^ one ^ another * stream.below(2) or NOTHING)
        others = list(dict.fromkeys(others))[:_MOST_COMBINATIONS]
    codes = [code for code in named if code in others] + stream.shuffled(others)
    return {code: named.get(code, ()) for code in codes if code not in table.accepted}


class _Numbers:
    """Wrong numbers that are believable, and clearly apart from the key and from each other."""

    def __init__(
        self, exercise: Exercise, position: int, table: AnswerTable, slips: set[int]
    ) -> None:
        part = exercise.slot.parts[position]
        self.wrong: Wrong = {}
        self._key: Fraction = near(exercise.working.at(part.asks, part.index))
        self._code = table.accepted[0]
        self._is_count = exercise.ask(position).kind == "count"
        self._is_exact = len(table.accepted) == 1 and UNITS_IN_ONE % self._key.denominator == 0
        self._low, self._high = _domain(exercise, position)
        self._slips = slips
        # Whoever rounds early lands near the key, and must not meet an option there.
        self._taken = [*table.accepted, *(c for c in slips if 0 < c / (self._code or 1) < 2)]

    def offer(self, code: int, mistakes: tuple[str, ...] = (), percent: int = 3) -> None:
        size, key_size = abs(code), abs(self._code)
        if (
            self._low <= code <= self._high
            and code not in self._slips
            and not (self._is_count and code % UNITS_IN_ONE)
            and not (size and key_size and not 1 / _FARTHEST < size / key_size < _FARTHEST)
            and all(self._are_apart(code, other, percent) for other in self._taken)
        ):
            self.wrong[code] = mistakes
            self._taken.append(code)

    def _are_apart(self, one: int, other: int, percent: int) -> bool:
        """Options a hair apart would test rounding and not the method."""
        gap = abs(one - other)
        return gap * 100 > max(percent * abs(one), percent * abs(other), 1000) or (
            self._is_exact and gap >= UNITS_IN_ONE
        )

    def reverse_signs(self) -> None:
        """Only where the problem itself shows that the answer can be negative."""
        if min((self._code, *self.wrong)) < 0:
            for code, mistakes in [(self._code, ()), *self.wrong.items()][:4]:
                if len(mistakes) < 2 and SIGN_REVERSED not in mistakes:
                    self.offer(-code, (*mistakes, SIGN_REVERSED))

    def fill(self, stream: RandomStream) -> None:
        """Adds values that no mistake gives, as round as the key and as spread as the mistakes."""
        key, named = self._code, list(self.wrong)
        size = abs(key) or max((UNITS_IN_ONE, *map(abs, named)))
        gaps = sorted(abs(code - key) for code in named) or [size // 3]
        reach = min(max(2 * gaps[len(gaps) // 2], size // 5, 100), 3 * size)
        # Fillers keep to the side of zero that the key and its mistakes are on.
        low = max(self._low, 1 if min((key, *named)) >= 0 else -inf)
        high = min(self._high, -1 if max((key, *named)) < 0 else inf)
        # An echo stands to one mistake as another does to the key, so the key is not the only hub.
        for one, other in stream.shuffled(list(combinations(named[:4], 2)))[:2]:
            for echo in (one + other - key, round(one * other / (key or 1))):
                is_as_round = _decimals(echo) <= max(map(_decimals, (key, one, other)))
                if is_as_round and max(low, key - reach) <= echo <= min(high, key + reach):
                    self.offer(echo)
        for side, room in ((-1, key - low), (1, high - key)):
            wanted = len(self.wrong) + _FILLERS_A_SIDE
            for tried in range(3 * _FILLERS_A_SIDE if room > 0 else 0):
                step = self._step(tried, stream)
                move = min(room, max(reach, 5 * step)) * stream.between(1, 1000) / 1000
                if low <= (code := self._rounded(key + side * move, step)) <= high:
                    self.offer(code)
                if len(self.wrong) == wanted:
                    break

    def _rounded(self, code: float, step: float) -> int:
        """To a multiple of the step; or, if the key is a whole number's root, to another's."""
        square = float(self._key) ** 2
        if self._key.denominator > 1 and self._key > 1 and abs(square - round(square)) < 1e-9:
            return round(sqrt(round((code / UNITS_IN_ONE) ** 2)) * UNITS_IN_ONE)
        return round(round(code / step) * step)

    def _step(self, tried: int, stream: RandomStream) -> float:
        """In units, what a filler is a multiple of: what the key is, or something like it."""
        top, bottom = self._key.numerator, self._key.denominator
        if bottom == 1 and (tried < 2 * _FILLERS_A_SIDE or self._is_count):
            zeros = len(str(top)) - len(str(top).rstrip("0")) if top else 0
            return UNITS_IN_ONE * 10.0 ** max(0, zeros - tried // _FILLERS_A_SIDE - stream.below(2))
        if tried >= 2 * _FILLERS_A_SIDE:
            bottom *= stream.pick((2, 5, 10))
        elif tried % 2 and UNITS_IN_ONE % bottom == 0 and bottom > 10:
            bottom = 10 ** (_decimals(self._code) - stream.below(2))
        elif tried % 2 and bottom < 100:
            bottom = stream.between(bottom // 2 + 1, bottom * 3 // 2 + 1)
        return max(1.0, UNITS_IN_ONE / min(bottom, UNITS_IN_ONE))


def _decimals(code: int) -> int:
    return len(f"{abs(code) % UNITS_IN_ONE:04d}".rstrip("0"))


def _domain(exercise: Exercise, position: int) -> tuple[float, float]:
    ask = exercise.ask(position)
    ends = (
        [1, UNITS_IN_ONE - 1] if ask.kind == "share" else [0 if ask.kind == "count" else -inf, inf]
    )
    for at, text in enumerate((ask.least, ask.most)):
        if text and parse(text).names <= exercise.method.shapes.keys():
            ends[at] = units(exercise.working.evaluate(parse(text)))
    return ends[0], ends[1]


def wrong_combinations(
    exercise: Exercise, right: tuple[int, ...], wrong: Sequence[Wrong], stream: RandomStream
) -> list[tuple[int, ...]]:
    """Wrong answers to several parts at once, in which the key's values recur like any others."""
    # The fewer values one part has, the more the other can bring.
    count = 1 if len(wrong) > 2 else max(4, _MOST_COMBINATIONS // (min(map(len, wrong)) + 1) - 1)
    values = [(key, *_a_few(pool, count, stream)) for key, pool in zip(right, wrong, strict=True)]
    if prod(map(len, values)) <= _MOST_COMBINATIONS:
        combined = list(product(*values))
    else:
        combined = [tuple(map(stream.pick, values)) for _ in range(_MOST_COMBINATIONS)]
    combined += _by_one_mistake(right, wrong)
    return [c for c in dict.fromkeys(combined) if c != right and _is_conceivable(exercise, c)]


def _a_few(pool: Wrong, count: int, stream: RandomStream) -> list[int]:
    """Half from the front, where the mistakes are, and half by chance."""
    codes, half = list(pool), (count + 1) // 2
    return codes[:half] + stream.shuffled(codes[half:])[: count - half]


def _by_one_mistake(right: tuple[int, ...], wrong: Sequence[Wrong]) -> list[tuple[int, ...]]:
    return [
        tuple(
            next((code for code, ids in pool.items() if mistake in ids), key)
            for pool, key in zip(wrong, right, strict=True)
        )
        for mistake in dict.fromkeys(m for pool in wrong for ids in pool.values() for m in ids)
    ]


def _is_conceivable(exercise: Exercise, codes: tuple[int, ...]) -> bool:
    parts = exercise.slot.parts
    asks = [exercise.type.asks[part.asks] for part in parts]
    conditions = [parse(ask.offered_if) for ask in asks if ask.offered_if]
    if not conditions:
        return True
    said = {p.asks: _value(c, ask.kind) for p, c, ask in zip(parts, codes, asks, strict=True)}
    return all(holds(exercise.working.evaluate(condition, said)) for condition in conditions)


def _value(code: int, kind: str) -> Value:
    if kind in NUMBER_KINDS:
        return Fraction(code, UNITS_IN_ONE)
    if kind == "yes-no":
        return Fraction(code == 1)
    # A bare "tie" does not say between which.
    return frozenset((1, 2) if code == TIE else (at + 1 for at in places_in(code)))
