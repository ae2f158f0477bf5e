"""Marking one problem's typed answers. Pure: no files, no problem types."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Literal

from msgspec import Struct

from srm_drill.answers.diagnosis import (
    MIXED_SCALES,
    TIE,
    codes_of,
    diagnose,
    key_codes,
    key_value,
    positions_in,
    scaled_key,
)
from srm_drill.answers.numerals import read_number, tidy
from srm_drill.answers.words import read_words
from srm_drill.core.errors import listed
from srm_drill.core.exact import UNITS_IN_ONE, Fraction, roundings, units
from srm_drill.formula.method import Expr
from srm_drill.formula.operations import Value
from srm_drill.record.drill import OPTION_LETTERS, Exercise

Verdict = Literal["right", "follow-through", "wrong", "blank", "unreadable"]
FOLLOW_THROUGH_SHARE = Fraction(1, 2)
_NOTHING = Fraction(0)


class Mark(Struct, gc=False):
    id: str
    typed: str
    verdict: Verdict
    earned: Fraction
    mistakes: tuple[str, ...] = ()


class _Entry(Struct, gc=False):
    """A typed answer as read: a code for each reading, and for numbers each exact value."""

    codes: tuple[int, ...]
    numbers: tuple[Fraction, ...] = ()


def mark_problem(
    exercise: Exercise, typed: Mapping[str, str], follow_through: Fraction = FOLLOW_THROUGH_SHARE
) -> list[Mark]:
    """A mark for each part. `typed` is by part id, and a part missing from it is blank."""
    marks = _Marker(exercise, typed, follow_through).marks
    if unsure := [mark for mark in marks if len(mark.mistakes) > 1]:
        # The mistake that explains the most parts is the likeliest, so it is told first.
        named = [name for mark in marks for name in mark.mistakes]
        for mark in unsure:
            mark.mistakes = tuple(sorted(mark.mistakes, key=named.count, reverse=True))
    return marks


def fit(exercise: Exercise, position: int, text: str) -> int:
    """How well a text suits a part, taken alone: 2 for the key, 0 if unreadable, or else 1."""
    codes = _read(exercise, position, text).codes
    if not codes:
        return 0 if text else 1
    return 1 if set(codes).isdisjoint(key_codes(exercise, position)) else 2


def expected_form(exercise: Exercise, position: int) -> str:
    """What a readable answer looks like, to tell one whose answer is not."""
    kind = exercise.kind(position)
    if kind == "number":
        return "one number, such as 0.1234 or 3/8"
    if kind == "choice":
        return f"one letter, {OPTION_LETTERS[0]} to {OPTION_LETTERS[-1]}"
    return listed([*exercise.problem.classes, "tie"], "or")


def _read(exercise: Exercise, position: int, text: str) -> _Entry:
    if not text:
        return _Entry(())
    if isinstance(exercise.problem.key[position], str):
        numbers = read_number(text, exercise.method.has_roots)
        return _Entry(tuple(map(units, numbers)), numbers)
    code = read_words(text, exercise)
    return _Entry(() if code is None else (code,))


class _Marker:
    def __init__(
        self, exercise: Exercise, typed: Mapping[str, str], follow_through: Fraction
    ) -> None:
        self.exercise = exercise
        self.follow_through = follow_through
        self.texts = [typed.get(part.id, "") for part in exercise.slot.parts]
        self.entries = [_read(exercise, position, text) for position, text in enumerate(self.texts)]
        self.marks: list[Mark] = []
        for position in range(len(self.texts)):
            self.marks.append(self._mark(position))

    def _says(self, position: int, codes: tuple[int, ...]) -> bool:
        for code in self.entries[position].codes:  # noqa: SIM110 (any() is slower on this hot path)
            if code in codes:
                return True
        return False

    def _mark(self, position: int) -> Mark:
        exercise, text, codes = self.exercise, self.texts[position], self.entries[position].codes
        part_id, full = exercise.slot.parts[position].id, exercise.slot.part_marks
        if not codes:
            return Mark(part_id, text, "unreadable" if tidy(text) else "blank", _NOTHING)
        is_key = self._says(position, key_codes(exercise, position))
        if exercise.problem.options:
            verdict: Verdict = "right" if is_key else "wrong"
        elif exercise.ask(position).scale and (is_key or self._is_scaled(position)):
            if not self._keeps_scale(position):
                others = () if is_key else diagnose(exercise, position, codes)
                return Mark(part_id, text, "wrong", _NOTHING, (MIXED_SCALES, *others))
            verdict = "right"
        else:
            verdict = "right" if is_key else self._from_earlier_answers(position)
        if verdict == "wrong":
            return Mark(part_id, text, verdict, _NOTHING, diagnose(exercise, position, codes))
        earned = full if verdict == "right" else full * self.follow_through
        return Mark(part_id, text, verdict, earned)

    def _is_scaled(self, position: int) -> bool:
        scaled = scaled_key(self.exercise, position)
        return scaled is not None and self._says(position, roundings(scaled))

    def _keeps_scale(self, position: int) -> bool:
        """Whether the answer is on the scale that most of its fellows use, or else the key's."""
        fellows = self.exercise.slot.positions[self.exercise.slot.parts[position].asks]
        plain = [self._says(other, key_codes(self.exercise, other)) for other in fellows]
        if all(plain):
            return True
        scaled = [self._is_scaled(other) for other in fellows]
        return max(plain, scaled, key=sum)[fellows.index(position)]

    def _from_earlier_answers(self, position: int) -> Verdict:
        exercise = self.exercise
        part, ask = exercise.slot.parts[position], exercise.ask(position)
        verdict: Verdict = "wrong"
        for route, names in exercise.method.routes[part.asks]:
            sources = [at for name in names for at in exercise.slot.positions[name]]
            all_right = all(self.marks[at].verdict == "right" for at in sources)
            # Right answers cannot lead to another winner; rounding them only hides it.
            if all_right and ask.kind == "winner":
                continue
            if self._follows(position, route, names):
                if all_right:
                    return "right"
                verdict = "follow-through"
        return verdict

    def _follows(self, position: int, route: Expr, names: tuple[str, ...]) -> bool:
        index = self.exercise.slot.parts[position].index
        for values in product(*map(self._carried, names)):
            working = self.exercise.working.replacing(dict(zip(names, values, strict=True)))
            try:
                result = working.evaluate(route)
            except ArithmeticError:
                continue
            if self._says(position, codes_of(result if index is None else result[index])):
                return True
        return False

    def _carried(self, name: str) -> Iterator[Value]:
        """The values that the student may have carried forward from the answers to `name`."""
        positions = self.exercise.slot.positions[name]
        entries = [self.entries[at] for at in positions]
        if not all(entry.codes for entry in entries):
            return
        if not entries[0].numbers:
            if (code := entries[0].codes[0]) != TIE:
                yield frozenset(positions_in(code))
            return
        as_typed = tuple(entry.numbers[0] for entry in entries)
        if min(as_typed) < 0 or (len(as_typed) > 1 and len(set(as_typed)) == 1):
            return
        for values in dict.fromkeys(
            (
                as_typed,
                tuple(entry.numbers[-1] for entry in entries),
                *self._recognized(name, positions, as_typed),
            )
        ):
            yield values if self.exercise.slot.parts[positions[0]].index is not None else values[0]

    def _recognized(
        self, name: str, positions: list[int], as_typed: tuple[Fraction, ...]
    ) -> Iterator[tuple[Fraction, ...]]:
        """The typed values, each put back to the exact key or mistaken value that it rounds."""
        exercise = self.exercise
        keys = [key_value(exercise, at) for at in positions]
        made = 0
        for at in positions:
            for code in self.entries[at].codes:
                made |= exercise.problem.traps[at].get(code, 0)
        exact_rows = [keys]
        for bit in positions_in(made):
            working = exercise.working.mistaken(exercise.method.mistakes[bit])
            exact_rows.append([working.at(name, exercise.slot.parts[at].index) for at in positions])
        scale = exercise.method.ask[name].scale
        for divisor in (1, exercise.working[scale]) if scale else (1,):
            for exact_row in exact_rows:
                yield tuple(
                    _first_rounding_to(typed, exact / divisor, key / divisor)
                    for typed, exact, key in zip(as_typed, exact_row, keys, strict=True)
                )


def _first_rounding_to(typed: Fraction, *candidates: Fraction) -> Fraction:
    for candidate in candidates:
        if abs(candidate - typed) * 2 * UNITS_IN_ONE <= 1:
            return candidate
    return typed
