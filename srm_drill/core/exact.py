"""Exact numbers and their four-decimal form.

A value rounded to four decimals is held as a whole number of ten-thousandths, called units.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fractions import Fraction as Fraction
else:
    # The standard Fraction, compiled: drawing and marking spend most of their time in it.
    from quicktions import Fraction as Fraction

PLACES = 4
UNITS_IN_ONE = 10_000


def fraction(text: str) -> Fraction:
    """The number in a text. Never give Fraction a text that may be a single character: quicktions
    (1.21 to 1.24) then overwrites Python's shared zero byte, for the rest of the process.
    """
    return Fraction(f" {text}")


def units(value: Fraction, in_one: int = UNITS_IN_ONE) -> int:
    """The nearest whole number of units, with halves away from zero."""
    top, bottom = value.numerator, value.denominator
    nearest = (2 * abs(top) * in_one + bottom) // (2 * bottom)
    return -nearest if top < 0 else nearest


def is_half_way(value: Fraction) -> bool:
    bottom = value.denominator
    return 2 * UNITS_IN_ONE % bottom == 0 and UNITS_IN_ONE % bottom != 0


def roundings(value: Fraction) -> tuple[int, ...]:
    """The units that count as this value: both neighbors when it lies half-way."""
    nearest = units(value)
    if is_half_way(value):
        return nearest, nearest - (1 if value > 0 else -1)
    return (nearest,)


def units_text(count: int, places: int = PLACES) -> str:
    whole, rest = divmod(abs(count), 10**places)
    sign = "-" if count < 0 else ""
    return f"{sign}{whole}.{rest:0{places}d}" if places else f"{sign}{whole}"


def decimal_text(value: Fraction, places: int = PLACES) -> str:
    return units_text(units(value, 10**places), places)


def places_needed(values: Sequence[Fraction], most: int = PLACES) -> int | None:
    """The fewest decimals that write all the values exactly, or None if `most` cannot."""
    places = 0
    for value in values:
        while 10**places % value.denominator:
            places += 1
            if places > most:
                return None
    return places


def marks_number(marks: Fraction) -> int | float:
    """Marks as JSON and spreadsheets hold them."""
    return marks.numerator if marks.denominator == 1 else units(marks) / UNITS_IN_ONE


def marks_text(marks: Fraction) -> str:
    return f"{marks_number(marks)} mark{'' if marks == 1 else 's'}"


def out_of(earned: Fraction, possible: Fraction) -> str:
    return f"{marks_number(earned)} of {marks_number(possible)}"
