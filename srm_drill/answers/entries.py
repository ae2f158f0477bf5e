"""A typed answer as it is read, and whether it states a value."""

from msgspec import Struct

from srm_drill.answers.codes import codes_of
from srm_drill.answers.numerals import read_number
from srm_drill.answers.words import read_words
from srm_drill.core.exact import UNITS_IN_ONE, Fraction, is_half_way, units
from srm_drill.formula.values import Value
from srm_drill.record.exercise import Exercise

# Half a unit of the fifth decimal.
_FIFTH_PLACE = Fraction(1, 20 * UNITS_IN_ONE)


class Entry(Struct, gc=False):
    """A code for each reading, and for numbers each exact value."""

    codes: tuple[int, ...]
    numbers: tuple[Fraction, ...] = ()

    def has_code(self, codes: tuple[int, ...]) -> bool:
        for code in self.codes:  # noqa: SIM110 (any() is slower on this hot path)
            if code in codes:
                return True
        return False

    @property
    def ends_on_a_half(self) -> bool:
        return any(map(is_half_way, self.numbers))

    def states(self, value: Value, kind: str = "number") -> bool:
        """0.11765 is 2/17 rounded to five decimals, though a second rounding would give 0.1177."""
        return self.has_code(codes_of(value, kind)) or any(
            is_half_way(number) and abs(number - value) <= _FIFTH_PLACE for number in self.numbers
        )


def takes_roots(exercise: Exercise) -> bool:
    return "sqrt" in exercise.method.operations


def read_entry(exercise: Exercise, position: int, text: str) -> Entry:
    if not text:
        return Entry(())
    if isinstance(exercise.problem.key[position], str):
        numbers = read_number(text) or read_number(text, takes_roots(exercise))
        return Entry(tuple(map(units, numbers)), numbers)
    code = read_words(text, exercise, position)
    return Entry(() if code is None else (code,))
