"""An operation's one entry: its shape, its value, its exact value and how it is printed."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from srm_drill.document.math_markup import parse_math
from srm_drill.document.nodes import Bracketed, Math, Row, row, sign
from srm_drill.formula.values import Value

# How tightly a piece of mathematics holds together.
RELATION, SUM, PRODUCT, FRACTION, POWER, WHOLE = range(6)


class Notation(NamedTuple):
    write: Callable[..., Math]
    tightness: int = WHOLE
    # What each argument must have, or be put in brackets. The last stands for any further ones.
    needs: tuple[int, ...] = (RELATION,)
    # Set if the argument is a list, whose items are written out. It writes the list in symbols.
    in_symbols: Callable[[Math], Math] | None = None


def no_closed_form(sympy: Any, *args: Value) -> None:
    """As `exact`: SymPy takes over the digits of the operation's own value."""


class Operation(NamedTuple):
    # As it is called, with any defaults: "round(x, places=0)".
    call: str
    # A signature; see shapes.
    shape: str
    value: Callable[..., Value]
    about: str
    # With none, working shows only the operation's result.
    notation: Notation | None = None
    # Given the module sympy first. With none, `value` serves for SymPy's numbers too.
    exact: Callable[..., Value] | None = None
    # What a printed table gives, if one is used for this. Given the table's decimals first.
    from_table: Callable[..., Value] | None = None
    # The work for one item, where an addition is 1.
    cost: int = 1
    # Whether it is given the problem being drawn or worded first, so that no step can use it.
    needs_context: bool = False

    @property
    def name(self) -> str:
        return self.call.partition("(")[0]


def between(terms: Sequence[Math], mark: str) -> Row:
    return row(*[piece for term in terms for piece in (sign(mark), term)][1:])


def infix(mark: str, tightness: int, needs: tuple[int, ...]) -> Notation:
    return Notation(lambda *terms: between(terms, mark), tightness, needs)


def called(name: str) -> Callable[..., Math]:
    """Writes a function such as ln(x). The name is in the notation of a bank's mathematics."""
    return lambda *terms: row(
        parse_math(name), Bracketed(between(terms, ",") if terms[1:] else terms[0])
    )


def function(name: str) -> Notation:
    return Notation(called(name), POWER)


def enclosed(pair: str) -> Notation:
    return Notation(lambda term: Bracketed(term, pair))
