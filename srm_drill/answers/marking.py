"""Marking one problem's typed answers. Pure: no files, no problem types."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from srm_drill.answers.carrying import Carrier
from srm_drill.answers.codes import key_codes, key_value, scaled_key, table_keys
from srm_drill.answers.diagnosis import MIXED_SCALES, diagnose
from srm_drill.answers.entries import read_entry
from srm_drill.answers.numerals import tidy
from srm_drill.answers.words import offered
from srm_drill.core.errors import listed
from srm_drill.core.exact import Fraction, roundings
from srm_drill.record.exercise import Exercise

Verdict = Literal["right", "follow-through", "wrong", "blank", "unreadable"]
FOLLOW_THROUGH_SHARE = Fraction(1, 2)
_NOTHING = Fraction(0)


class Mark(Struct, gc=False):
    id: str
    typed: str
    verdict: Verdict
    earned: Fraction
    mistakes: tuple[str, ...] = ()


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
    codes = read_entry(exercise, position, text).codes
    if not codes:
        return 0 if text else 1
    return 1 if set(codes).isdisjoint(key_codes(exercise, position)) else 2


def expected_form(exercise: Exercise, position: int) -> str:
    """What a readable answer looks like, to tell one whose answer is not."""
    kind = exercise.kind(position)
    if kind == "number":
        return "one number, such as 0.1234 or 3/8"
    answers = offered(exercise, position)
    if kind == "choice":
        return f"one letter, {answers[0]} to {answers[-1]}"
    if kind == "set":
        return f"any of {listed(answers[:-1])}, or {answers[-1]}"
    return listed(answers, "or")


class _Marker:
    def __init__(
        self, exercise: Exercise, typed: Mapping[str, str], follow_through: Fraction
    ) -> None:
        self.exercise = exercise
        self.follow_through = follow_through
        self.texts = [typed.get(part.id, "") for part in exercise.slot.parts]
        self.entries = [read_entry(exercise, at, text) for at, text in enumerate(self.texts)]
        self.marks: list[Mark] = []
        for position in range(len(self.texts)):
            self.marks.append(self._mark(position))

    def _is_key(self, position: int) -> bool:
        entry = self.entries[position]
        if entry.has_code(key_codes(self.exercise, position)):
            return True
        if entry.ends_on_a_half and entry.states(key_value(self.exercise, position)):
            return True
        return any(map(entry.states, table_keys(self.exercise, position)))

    def _mark(self, position: int) -> Mark:
        exercise, text, entry = self.exercise, self.texts[position], self.entries[position]
        part_id, full = exercise.slot.parts[position].id, exercise.slot.part_marks
        if not entry.codes:
            return Mark(part_id, text, "unreadable" if tidy(text) else "blank", _NOTHING)
        is_key = self._is_key(position)
        if exercise.problem.options:
            verdict: Verdict = "right" if is_key else "wrong"
        elif exercise.ask(position).scale and (is_key or self._is_scaled(position)):
            if not self._keeps_scale(position):
                others = () if is_key else self._diagnosed(position)
                return Mark(part_id, text, "wrong", _NOTHING, (MIXED_SCALES, *others))
            verdict = "right"
        else:
            verdict = "right" if is_key else self._from_earlier_answers(position)
        if verdict == "wrong":
            return Mark(part_id, text, verdict, _NOTHING, self._diagnosed(position))
        earned = full if verdict == "right" else full * self.follow_through
        return Mark(part_id, text, verdict, earned)

    def _diagnosed(self, position: int) -> tuple[str, ...]:
        entry = self.entries[position]
        codes = [code for number in entry.numbers for code in roundings(number)] or entry.codes
        right = key_codes(self.exercise, position)
        return diagnose(self.exercise, position, [code for code in codes if code not in right])

    def _is_scaled(self, position: int) -> bool:
        scaled = scaled_key(self.exercise, position)
        return scaled is not None and self.entries[position].states(scaled)

    def _keeps_scale(self, position: int) -> bool:
        """Whether the answer is on the scale that most of its ask's use, or else the key's."""
        siblings = self.exercise.slot.positions[self.exercise.slot.parts[position].asks]
        plain = [self._is_key(other) for other in siblings]
        if all(plain):
            return True
        scaled = [self._is_scaled(other) for other in siblings]
        return max(plain, scaled, key=sum)[siblings.index(position)]

    def _from_earlier_answers(self, position: int) -> Verdict:
        exercise, marks = self.exercise, self.marks
        carrier = Carrier(exercise, self.entries, [mark.verdict for mark in marks])
        verdict: Verdict = "wrong"
        for route, names in carrier.routes(position):
            all_right = self._are_right(names)
            # Right answers cannot lead to another pick; rounding them only hides it.
            if all_right and exercise.kind(position) != "number":
                continue
            if carrier.follows(position, route, names, wrongly=not all_right):
                if all_right:
                    return "right"
                verdict = "follow-through"
        if (used := carrier.recurrence(position)) is not None:
            all_right = self._are_right(used) and marks[position - 1].verdict == "right"
            if carrier.continues(position, used, wrongly=not all_right):
                return "right" if all_right else "follow-through"
        return verdict

    def _are_right(self, asks: Iterable[str]) -> bool:
        positions = (at for name in asks for at in self.exercise.slot.positions[name])
        return all(self.marks[at].verdict == "right" for at in positions)
