"""A kind of arithmetic: what numbers are made of, and how an operation is applied to them."""

from collections.abc import Callable
from functools import cache, partial

from srm_drill.core import limits
from srm_drill.core.exact import Fraction
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.operation import Operation
from srm_drill.formula.values import Value, as_decimal

_LONGEST = 1 << 1000
_TRUTHS = (Fraction(0), Fraction(1))
# The decimals of the quantiles in printed tables. The exam's have three or four.
TABLE_PLACES = (3, 4)
# In place of those: whichever of them the student's own table of each distribution has.
AS_PRINTED = -1


class Arithmetic:
    """In fractions, which are quick and need no SymPy."""

    def __init__(self, table_places: int = 0) -> None:
        """With `table_places`, values that the exam's tables hold are read as printed there."""
        self.table_places = table_places

    def function(self, entry: Operation) -> Callable[..., Value]:
        if self.table_places and entry.from_table:
            return partial(entry.from_table, self.table_places)
        return entry.value

    def settled(self, value: Value) -> Value:
        """An operation's result in this arithmetic's numbers, and of bounded size."""
        if type(value) is Fraction:
            if value.denominator < _LONGEST > abs(value.numerator):
                return value
            if abs(value) >= _LONGEST:
                raise FormulaError("a number grows too large")
            return Fraction(as_decimal(value)) if abs(value) * _LONGEST > 1 else Fraction(0)
        if type(value) is tuple:
            return tuple([self.settled(item) for item in value])
        if isinstance(value, int):
            return _TRUTHS[value] if type(value) is bool else self.settled(Fraction(int(value)))
        if isinstance(value, str) and len(value) > limits.FORMULA_CHARACTERS:
            raise FormulaError("a text grows too long")
        return value


FRACTIONS = Arithmetic()


@cache
def from_tables(places: int) -> Arithmetic:
    return Arithmetic(places)
