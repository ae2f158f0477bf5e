"""A step's formula in symbols, such as r_c = π_t,c / π_s,c."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from srm_drill.compose.symbols import item_symbol, numeral, symbol, symbol_text
from srm_drill.document.nodes import Atom, Bracketed, Math, Over, Row, Script, number, row, sign
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.expression import PREVIOUS, Expr
from srm_drill.formula.method import Method
from srm_drill.formula.operation import FRACTION, POWER, PRODUCT, RELATION, SUM, WHOLE, Notation
from srm_drill.formula.operations import OPERATIONS
from srm_drill.formula.operations.lists import place_of
from srm_drill.formula.values import holds
from srm_drill.record.exercise import Exercise

# Mathematics, and how tightly it holds together.
Written = tuple[Math, int]
Bound = Mapping[str, Written]


class Unwritable(Exception):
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


def _end(math: Math, at: int) -> Math:
    """The first (0) or last (-1) thing in it, without its scripts."""
    if isinstance(math, Row):
        return _end(math.items[at], at)
    return _end(math.base, at) if isinstance(math, Script) else math


def _is(math: Math, kind: str) -> bool:
    return isinstance(math, Atom) and math.kind == kind


def _product(left: Math, right: Math) -> Math:
    """Side by side, unless the factors would read as one word, one number or a function."""
    before, after = _end(left, -1), _end(right, 0)
    is_call = isinstance(right, Row) and isinstance(_end(right, -1), Bracketed)
    needs_sign = (
        _is(after, "number")
        or _is(before, "word")
        or (_is(after, "word") and not is_call and not isinstance(before, Bracketed))
        or (isinstance(after, Over) and (isinstance(before, Over) or _is(before, "number")))
    )
    return row(left, sign("×"), right) if needs_sign else row(left, right)


def _needs_no_brackets(last: Math, op: str) -> bool:
    """As the last term of a sum, a difference or a negation."""
    is_one_sum = isinstance(last, Row) and last.items[:-1] == (sign("∑"),)
    return is_one_sum or (op == "add" and _end(last, 0) != sign("−"))


class InSymbols(ABC):
    """Writes the formula of one step of a method."""

    def __init__(self, method: Method, step: str) -> None:
        self.method = method
        self.step = step

    @abstractmethod
    def symbol_of(self, name: str) -> str: ...

    @abstractmethod
    def is_written_out(self, name: str) -> bool:
        """Whether a name that has no symbol is replaced by its formula."""

    @abstractmethod
    def holds(self, condition: Expr, bound: Bound) -> bool:
        """Which branch to write."""

    def item_of(self, name: str, positions: Sequence[Expr], bound: Bound) -> Math:
        return symbol(self.symbol_of(name), *(self.write(at, bound)[0] for at in positions))

    def equation(self) -> Math | None:
        if not (own := self.symbol_of(self.step)):
            return None
        try:
            math, _ = self.write(self.method.formulas[self.step], {})
        except (Unwritable, FormulaError):
            return None
        return None if math == symbol(own) else row(symbol(own), sign("="), math)

    def write(self, expr: Expr, bound: Bound) -> Written:
        op, args = expr.op, expr.args
        if op == "name":
            return bound.get(expr.text) or self._name(expr.text)
        if op == "constant":
            return numeral(expr.text), WHOLE
        if op == "only":
            return self.write(args[1], bound)
        if op == "if":
            return self.write(args[1 if self.holds(args[0], bound) else 2], bound)
        if op == "item":
            return self._item(expr, bound), WHOLE
        if op == "running" or (op == "each" and len(args) == 2):
            return self.write(args[1], {**bound, **self._loop(expr, bound)})
        notation = OPERATIONS[op].notation if op in OPERATIONS else None
        if notation is None:
            raise Unwritable
        terms = [self.write(arg, bound) for arg in args]
        if notation.in_symbols:
            is_call = notation.tightness == POWER
            term = bracketed(terms[0], RELATION if is_call else PRODUCT)
            return notation.in_symbols(term), POWER if is_call else SUM
        if op == "multiply":
            # A leading minus sign needs no brackets, but the product then holds no tighter than it.
            tightness = SUM if args[0].op == "negate" else PRODUCT
            return _product(bracketed(terms[0], tightness), bracketed(terms[1], PRODUCT)), tightness
        if op in ("add", "subtract", "negate") and _needs_no_brackets(terms[-1][0], op):
            terms[-1] = terms[-1][0], PRODUCT
        return applied(notation, terms)

    def _name(self, name: str) -> Written:
        if text := self.symbol_of(name):
            return as_written(text)
        if self.is_written_out(name):
            return self.write(self.method.formulas[name], {})
        raise Unwritable

    def _loop(self, expr: Expr, bound: Bound) -> dict[str, Written]:
        """The item of a list has the list's symbol; a position is its own letter."""
        items, letter = expr.args[0], Atom("variable", expr.text[0])
        is_position = items.op in ("positions", "sequence") or (
            len(expr.text) == 1 and items.op != "name"
        )
        inner = {expr.text: (letter, WHOLE) if is_position else self.write(items, bound)}
        if expr.op == "running":
            own = self.symbol_of(self.step)
            at = (
                letter
                if is_position
                else Atom("variable", own.rpartition("_")[2].strip("(")[:1] or "t")
            )
            inner[PREVIOUS] = symbol(own, row(at, sign("−"), number("1"))), WHOLE
        return inner

    def _item(self, expr: Expr, bound: Bound) -> Math:
        positions: list[Expr] = []
        while expr.op == "item":
            expr, position = expr.args
            positions.insert(0, position)
        if expr.op != "name" or expr.text in bound or not self.symbol_of(expr.text):
            raise Unwritable
        if len(positions) != len(self.method.shapes[expr.text]):
            raise Unwritable
        return self.item_of(expr.text, positions, bound)


class _ForOneProblem(InSymbols):
    """Its values settle the branches, and which items are meant."""

    def __init__(self, exercise: Exercise, step: str) -> None:
        super().__init__(exercise.method, step)
        self.exercise = exercise

    def symbol_of(self, name: str) -> str:
        return symbol_text(self.exercise, name)

    def is_written_out(self, name: str) -> bool:
        return is_unnamed(self.exercise, name)

    def holds(self, condition: Expr, bound: Bound) -> bool:
        if not condition.names.isdisjoint(bound):
            raise Unwritable
        return holds(self.exercise.working.evaluate(condition))

    def item_of(self, name: str, positions: Sequence[Expr], bound: Bound) -> Math:
        if not all(at.names.isdisjoint(bound) for at in positions):
            return super().item_of(name, positions, bound)
        working, index = self.exercise.working, []
        value = working[name]
        for position in positions:
            index.append(place_of(value, working.evaluate(position)))
            value = value[index[-1]]
        return item_symbol(self.exercise, name, tuple(index))


def as_written(text: str) -> Written:
    """A symbol such as s² or se(b) needs brackets under a power."""
    math = symbol(text)
    if isinstance(math, Row):
        has_sign = any(item in (sign("+"), sign("−")) for item in math.items)
        return math, SUM if has_sign else POWER
    return math, POWER if getattr(math, "raised", False) else WHOLE


def in_symbols(exercise: Exercise, step: str) -> Math | None:
    """The step's formula for this problem's values, if it has one that can be written."""
    return _ForOneProblem(exercise, step).equation()
