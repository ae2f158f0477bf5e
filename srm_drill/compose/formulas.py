"""A step's formula in symbols, such as r_c = π_t,c / π_s,c."""

from collections.abc import Mapping

from srm_drill.compose.symbols import item_symbol, numeral, symbol, symbol_text
from srm_drill.document.nodes import Atom, Bracketed, Math, Row, number, row, sign
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.expression import PREVIOUS, Expr
from srm_drill.formula.operation import FRACTION, POWER, PRODUCT, RELATION, SUM, WHOLE, Notation
from srm_drill.formula.operations import OPERATIONS
from srm_drill.formula.operations.lists import place_of
from srm_drill.formula.values import holds
from srm_drill.record.drill import Exercise

# Mathematics, and how tightly it holds together.
Written = tuple[Math, int]
_Bound = Mapping[str, Written]


class _Unwritable(Exception):
    """The operation, such as counting labels, has no formula worth showing."""


def bracketed(written: Written, needs: int) -> Math:
    math, tightness = written
    return math if tightness >= needs else Bracketed(math)


def applied(notation: Notation, args: list[Written]) -> Written:
    needs = [*notation.needs, *notation.needs[-1:] * len(args)]
    math = notation.write(*map(bracketed, args, needs))
    # A quotient that is set on one line is no tighter than a sum.
    is_inline = notation.tightness == FRACTION and isinstance(math, Row)
    return math, SUM if is_inline else notation.tightness


def is_unnamed(exercise: Exercise, name: str) -> bool:
    """A step that has neither a symbol nor words is written out wherever it is used."""
    is_step = name in exercise.method.formulas
    return is_step and not symbol_text(exercise, name) and not exercise.variant.reasons[name]


class _InSymbols:
    def __init__(self, exercise: Exercise, step: str, for_any_values: bool) -> None:
        self.exercise = exercise
        self.for_any_values = for_any_values
        self.step = step

    def write(self, expr: Expr, bound: _Bound) -> Written:
        op, args = expr.op, expr.args
        if op == "name":
            return bound.get(expr.text) or self._name(expr.text)
        if op == "constant":
            return numeral(expr.text), WHOLE
        if op == "only":
            return self.write(args[1], bound)
        if op == "if" and args[0].names.isdisjoint(bound) and self._is_settled(args[0]):
            return self.write(
                args[1 if holds(self.exercise.working.evaluate(args[0])) else 2], bound
            )
        if op == "item":
            return self._item(expr, bound), WHOLE
        if op == "running" or (op == "each" and len(args) == 2):
            return self.write(args[1], {**bound, **self._loop(expr, bound)})
        notation = OPERATIONS[op].notation if op in OPERATIONS else None
        if notation is None:
            raise _Unwritable
        terms = [self.write(arg, bound) for arg in args]
        if notation.in_symbols:
            is_call = notation.tightness == POWER
            term = bracketed(terms[0], RELATION if is_call else PRODUCT)
            return notation.in_symbols(term), POWER if is_call else SUM
        return applied(notation, terms)

    def _is_settled(self, expr: Expr) -> bool:
        """Whether this problem's value of it may stand in the formula. A word's always may."""
        givens = self.exercise.type.givens
        return not self.for_any_values or all(n in givens and givens[n].words for n in expr.names)

    def _name(self, name: str) -> Written:
        if text := symbol_text(self.exercise, name):
            return symbol(text), _tightness(symbol(text))
        if is_unnamed(self.exercise, name):
            return self.write(self.exercise.method.formulas[name], {})
        raise _Unwritable

    def _loop(self, expr: Expr, bound: _Bound) -> dict[str, Written]:
        """The item of a list has the list's symbol; a position is its own letter."""
        items, letter = expr.args[0], Atom("variable", expr.text[0])
        is_position = items.op in ("positions", "sequence") or (
            len(expr.text) == 1 and items.op != "name"
        )
        inner = {expr.text: (letter, WHOLE) if is_position else self.write(items, bound)}
        if expr.op == "running":
            own = symbol_text(self.exercise, self.step)
            at = (
                letter
                if is_position
                else Atom("variable", own.rpartition("_")[2].strip("(")[:1] or "t")
            )
            inner[PREVIOUS] = symbol(own, row(at, sign("−"), number("1"))), WHOLE
        return inner

    def _item(self, expr: Expr, bound: _Bound) -> Math:
        positions: list[Expr] = []
        while expr.op == "item":
            expr, position = expr.args
            positions.insert(0, position)
        if (
            expr.op != "name"
            or expr.text in bound
            or not (text := symbol_text(self.exercise, expr.text))
        ):
            raise _Unwritable
        if len(positions) != len(self.exercise.method.shapes[expr.text]):
            raise _Unwritable
        if not all(at.names.isdisjoint(bound) and self._is_settled(at) for at in positions):
            return symbol(text, *(self.write(position, bound)[0] for position in positions))
        working, index = self.exercise.working, []
        value = working[expr.text]
        for position in positions:
            index.append(place_of(value, working.evaluate(position)))
            value = value[index[-1]]
        return item_symbol(self.exercise, expr.text, tuple(index))


def _tightness(math: Math) -> int:
    """A symbol such as s² or se(b) needs brackets under a power."""
    if isinstance(math, Row):
        has_sign = any(item in (sign("+"), sign("−")) for item in math.items)
        return SUM if has_sign else POWER
    return POWER if getattr(math, "raised", False) else WHOLE


def in_symbols(exercise: Exercise, step: str, *, for_any_values: bool = False) -> Math | None:
    """The step's formula, if it has one that can be written: for this problem's values, or any."""
    if not (own := symbol_text(exercise, step)):
        return None
    try:
        math, _ = _InSymbols(exercise, step, for_any_values).write(
            exercise.method.formulas[step], {}
        )
    except (_Unwritable, FormulaError):
        return None
    return None if math == symbol(own) else row(symbol(own), sign("="), math)
