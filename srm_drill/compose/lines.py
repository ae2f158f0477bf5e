"""Lines of working: a formula with a problem's numbers put in.

Every line gives the result that it shows. So a value with no short form is put in with as many
decimals as that takes.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from srm_drill.compose.formulas import applied, is_unnamed
from srm_drill.compose.symbols import item_symbol, numeral, symbol, symbol_text, whole_value
from srm_drill.core.exact import Fraction, decimal_text, fraction, places_needed
from srm_drill.document.nodes import Atom, Math, Over, row, sign
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.evaluation import NO_SCOPE, Scope
from srm_drill.formula.expression import PREVIOUS, Expr
from srm_drill.formula.method import Index, Working
from srm_drill.formula.operation import FRACTION, RELATION, SUM, WHOLE
from srm_drill.formula.operations import OPERATIONS
from srm_drill.formula.operations.lists import place_of
from srm_drill.formula.shapes import EACH
from srm_drill.formula.values import Value, comparable, flattened, holds, item_at, lengths
from srm_drill.record.exercise import Exercise
from srm_drill.record.wording import exact_texts, rounded_text

_EQUALS, _NEARLY = sign("="), sign("≈")
_PLACES = (6, 7, 8, 10, 12, 16, 24, 40)
# Operations whose argument is worth showing worked out before the result is.
_STAGED = ("sqrt", "exp", "ln", "divide", "normal_cdf")
_LEAVES = ("name", "constant", "item")


class _Term(NamedTuple):
    math: Math
    tightness: int
    # What a calculator makes of it.
    value: Value
    is_rounded: bool = False


def _is_one_number(expr: Expr) -> bool:
    return (expr.args[0] if expr.op == "negate" else expr).op in _LEAVES


def _indexes(value: Value) -> Iterator[Index]:
    return product(*map(range, lengths(value)))


def _trailing(index: Index, value: Value) -> Index:
    """A number goes with every item of a list, and a list with every row of a matrix."""
    return index[len(index) - len(lengths(value)) :]


class Lines:
    """Writes the formulas of one working, which may be a mistaken one."""

    def __init__(self, exercise: Exercise, working: Working) -> None:
        self.exercise = exercise
        self.working = working
        self._places = _PLACES[0]
        self._texts: dict[str, dict[Index, str | None]] = {}
        self._values: dict[int, Value] = {}

    def of_step(self, step: str, formula: Expr | None = None) -> tuple[Math, ...]:
        """By the step's own formula, or by a mistaken one."""
        exercise, value = self.exercise, self.working[step]
        show = exercise.type.steps[step].show or ("lines" if len(lengths(value)) < 2 else "value")
        if show == "value" or any(type(item) is not Fraction for item in flattened(value)):
            is_exact = all(
                type(item) is not Fraction or self._exact(step, (item,))[0]
                for item in flattened(value)
            )
            own = symbol(symbol_text(exercise, step))
            return (row(own, _EQUALS if is_exact else _NEARLY, whole_value(exercise, step, value)),)
        expr = formula or exercise.method.formulas[step]
        return tuple(self._line(step, expr, index) for index in _indexes(value))

    def _exact(self, name: str, values: tuple[Fraction, ...]) -> list[str | None]:
        return exact_texts(self.exercise, name, values)

    def _line(self, step: str, formula: Expr, index: Index) -> Math:
        value, exact = self.working.at(step, index), self._text(step, index)
        is_asked = step in self.exercise.method.asks
        result = exact or (decimal_text(value) if is_asked else rounded_text(value))
        stages = self._stages(formula, index, value, result)
        pieces, shown = [item_symbol(self.exercise, step, index)], []
        follows_rounded = False
        for stage in stages:
            if stage.math not in shown and not isinstance(stage.math, Atom):
                shown.append(stage.math)
                pieces += (_NEARLY if stage.is_rounded or follows_rounded else _EQUALS, stage.math)
                follows_rounded = stage.is_rounded
        if numeral(result) not in shown:
            is_rounded = not exact or any(stage.is_rounded for stage in stages)
            pieces += (_NEARLY if is_rounded else _EQUALS, numeral(result))
        if "/" in result and (is_asked or not index):
            is_exact = places_needed((value,)) is not None
            pieces += (_EQUALS if is_exact else _NEARLY, numeral(decimal_text(value)))
        return row(*pieces)

    def _stages(self, formula: Expr, index: Index, value: Fraction, result: str) -> list[_Term]:
        places = max(4, len(result.partition(".")[2]))
        for self._places in _PLACES:
            try:
                stages = [self._write(formula, index, NO_SCOPE), *self._simpler(formula, index)]
            except FormulaError:
                continue
            wanted = decimal_text(value, places)
            if all(not s.is_rounded or decimal_text(s.value, places) == wanted for s in stages):
                return stages
        return []

    def _simpler(self, formula: Expr, index: Index) -> list[_Term]:
        """The outermost operation again, with its arguments worked out."""
        in_fractions = self.exercise.type.working == "fractions"
        if formula.op not in _STAGED[: 1 if in_fractions else None]:
            return []
        if all(map(_is_one_number, formula.args)):
            return []
        return [
            self._applied(formula.op, [self._result(arg, index, NO_SCOPE) for arg in formula.args])
        ]

    def _text(self, name: str, index: Index) -> str | None:
        if name not in self._texts:
            value = self.working[name]
            texts = self._exact(name, tuple(comparable(list(flattened(value)))))
            self._texts[name] = dict(zip(_indexes(value), texts, strict=True))
        return self._texts[name][index]

    def _number(self, value: Value, exact: str | None) -> _Term:
        text = exact or rounded_text(value, self._places)
        tightness = SUM if value < 0 else FRACTION if "/" in text else WHOLE
        return _Term(numeral(text), tightness, value if exact else fraction(text), not exact)

    def _value(self, expr: Expr, scope: Scope) -> Value:
        if scope:
            return self.working.evaluate(expr, scope)
        if id(expr) not in self._values:
            self._values[id(expr)] = self.working.evaluate(expr)
        return self._values[id(expr)]

    def _result(self, expr: Expr, index: Index, scope: Scope) -> _Term:
        whole = self._value(expr, scope)
        (value,) = comparable((item_at(whole, _trailing(index, whole)),))
        return self._number(value, self._exact("", (value,))[0])

    def _write(self, expr: Expr, index: Index, scope: Scope) -> _Term:
        op, args = expr.op, expr.args
        if op == "name" and expr.text not in scope:
            if is_unnamed(self.exercise, expr.text):
                return self._write(self.exercise.method.formulas[expr.text], index, NO_SCOPE)
            at = _trailing(index, self.working[expr.text])
            return self._number(self.working.at(expr.text, at), self._text(expr.text, at))
        if op == "constant":
            return self._number(expr.value, expr.text)
        if op == "only":
            return self._write(args[1], index, scope)
        if op in ("if", "where"):
            met = self._value(args[0], scope)
            is_met = holds(met if op == "if" else item_at(met, _trailing(index, met)))
            return self._write(args[1 if is_met else 2], index, scope)
        if op in ("item", "list", "each", "running", "matrix_product"):
            return self._part(expr, _trailing(index, self._value(expr, scope)), scope)
        entry = OPERATIONS.get(op)
        if entry and entry.notation and entry.notation.in_symbols:
            items = _indexes(self._value(args[0], scope))
            return self._applied(op, [self._write(args[0], at, scope) for at in items])
        if entry and entry.notation and entry.shape == EACH:
            return self._applied(op, [self._write(arg, index, scope) for arg in args])
        return self._result(expr, index, scope)

    def _part(self, expr: Expr, index: Index, scope: Scope) -> _Term:
        """One item of a value that is taken from lists or built as one."""
        op, args = expr.op, expr.args
        if op == "list":
            return self._write(args[index[0]], index[1:], scope)
        first = self._value(args[0], scope)
        if op == "item":
            position = self._value(args[1], scope)
            if type(position) is tuple:
                position, index = position[index[0]], index[1:]
            return self._write(args[0], (place_of(first, position), *index), scope)
        if op == "matrix_product":
            split = len(lengths(first)) - 1
            terms = [
                [
                    self._write(args[0], (*index[:split], k), scope),
                    self._write(args[1], (k, *index[split:]), scope),
                ]
                for k in range(lengths(first)[-1])
            ]
            return self._applied("sum", [self._applied("multiply", pair) for pair in terms])
        if op == "each" and len(args) > 2:
            first = [x for x in first if holds(self._value(args[2], {**scope, expr.text: x}))]
        inner = {**scope, expr.text: first[index[0]]}
        if op == "running":
            before = (self._value(args[2], scope), *self._value(expr, scope))
            inner[PREVIOUS] = before[index[0]]
        return self._write(args[1], index[1:], inner)

    def _applied(self, op: str, terms: list[_Term]) -> _Term:
        notation = OPERATIONS[op].notation
        assert notation is not None
        if len(terms) == 1 and op in ("sum", "product"):
            return terms[0]
        math, tightness = applied(notation, [(term.math, term.tightness) for term in terms])
        is_rounded = any(term.is_rounded for term in terms)
        values = [term.value for term in terms]
        value = self.working.apply(op, [tuple(values)] if notation.in_symbols else values)
        if op == "negate" and isinstance(terms[0].math, Atom) and value < 0:
            # As one number, so that a line does not repeat it as its result.
            math = numeral(f"-{terms[0].math.text}")
        return _Term(math, tightness, value, is_rounded)

    def check(self, relation: Expr) -> Math:
        """A relation with both sides worked out. Of a list of them, the first."""
        notation = OPERATIONS[relation.op].notation
        assert notation is not None and notation.tightness == RELATION
        index = next(_indexes(self.working.evaluate(relation)))
        left, right = (self._side(side, index, relation.op == "equal") for side in relation.args)
        if relation.op == "equal" and len(left) > 1:
            return row(*left, *right[-2::-1])
        if relation.op == "equal" and len(right) > 1:
            return row(*right[::-1])
        return row(notation.write(row(*left), row(*right[::-1])))

    def _side(self, expr: Expr, index: Index, keep_exact: bool) -> list[Math]:
        """The expression and its value. Sizes are easier to compare as decimals."""
        self._places = _PLACES[0]
        result = self._result(expr, index, NO_SCOPE)
        if result.is_rounded or (isinstance(result.math, Over) and not keep_exact):
            whole = self._value(expr, NO_SCOPE)
            value = item_at(whole, _trailing(index, whole))
            result = _Term(numeral(decimal_text(value)), WHOLE, value, True)
        stages = (
            [] if expr.op in ("name", "max", "min") else self._stages(expr, index, result.value, "")
        )
        if not stages or stages[0].math == result.math or isinstance(stages[0].math, Atom):
            return [result.math]
        is_rounded = result.is_rounded or stages[0].is_rounded
        return [stages[0].math, _NEARLY if is_rounded else _EQUALS, result.math]
