"""A method's formulas as mathematics: in symbols, and with a problem's numbers put in.

Working stays in exact fractions and is rounded only at the end of a line, so that every line
gives the result that it shows.
"""

from functools import lru_cache

from srm_drill.compose.wording import exact_texts, given_texts, item_label, step_texts
from srm_drill.core.exact import Fraction, decimal_text, places_needed
from srm_drill.document.math_markup import parse_math
from srm_drill.document.nodes import (
    Atom,
    Bracketed,
    Math,
    Over,
    Root,
    Row,
    Script,
    number,
    row,
    sign,
)
from srm_drill.document.nodes import word as upright
from srm_drill.formula.method import Expr, Step
from srm_drill.formula.working import Working
from srm_drill.record.drill import Exercise

_SIGNS = {"add": sign("+"), "sub": sign("−"), "mul": sign("×")}
_RELATIONS = {"equal": sign("="), "greater": sign(">"), "at-most": sign("≤")}
_FUNCTIONS = {"largest": "max", "smallest": "min"}
_EQUALS, _NEARLY, _TWO = sign("="), sign("≈"), number("2")
# How tightly a piece of mathematics holds together.
_SUM, _PRODUCT, _WHOLE = range(3)
_TIGHTNESS = {"add": _SUM, "sub": _SUM, "neg": _SUM, "total": _SUM, "mul": _PRODUCT}
_MOST_TERMS = 8
# Only an approximated root or logarithm has a denominator this long.
_APPROXIMATE = 10**40


@lru_cache(maxsize=4096)
def numeral(text: str) -> Math:
    top, slash, bottom = text.partition("/")
    return Over(number(top), number(bottom)) if slash else number(text)


@lru_cache(maxsize=4096)
def symbol(text: str, label: str = "") -> Math:
    """A symbol such as r_c, with the label of one class or row in place of its last index."""
    math = parse_math(text)
    if not label or not isinstance(math, Script):
        return math
    fixed = math.script.items[:-1] if isinstance(math.script, Row) else ()
    index = number(label) if label.isdigit() else upright(label)
    return Script(math.base, row(*fixed, index) if fixed else index)


def _joined(terms: list[Math], between: Atom) -> Math:
    if len(terms) > _MOST_TERMS:
        terms = [*terms[:3], sign("⋯"), terms[-1]]
    return row(*[piece for term in terms for piece in (between, term)][1:])


def _is_fraction(math: Math) -> bool:
    if isinstance(math, Row):
        return any(map(_is_fraction, math.items))
    return isinstance(math, Over) or (isinstance(math, Bracketed) and _is_fraction(math.body))


class _Writer:
    """Writes an expression; subclasses say what stands for a name and for a whole list."""

    def name(self, name: str, index: int | None) -> tuple[Math, int]:
        raise NotImplementedError

    def special(self, expr: Expr, index: int | None) -> Math:
        raise NotImplementedError

    def write(self, expr: Expr, index: int | None = None, at_least: int = _SUM) -> Math:
        if expr.op == "ref":
            math, tightness = self.name(expr.text, index)
        else:
            math, tightness = self._operation(expr, index), _TIGHTNESS.get(expr.op, _WHOLE)
            if expr.op == "div" and isinstance(math, Row):
                tightness = _SUM
        return math if tightness >= at_least else Bracketed(math)

    def _operation(self, expr: Expr, index: int | None) -> Math:
        op, args = expr.op, expr.args
        if op == "const":
            return number(expr.text)
        if op == "div":
            top, bottom = self.write(args[0], index), self.write(args[1], index)
            if _is_fraction(top) or _is_fraction(bottom):
                # A fraction of fractions would be set too small to read.
                sides = [self.write(arg, index, _WHOLE) for arg in args]
                return row(sides[0], sign("÷"), sides[1])
            return Over(top, bottom)
        if op in _SIGNS:
            left = self.write(args[0], index, _TIGHTNESS[op])
            return row(left, _SIGNS[op], self.write(args[1], index, _PRODUCT))
        if op == "neg":
            return row(_SIGNS["sub"], self.write(args[0], index, _PRODUCT))
        if op == "sqrt":
            return Root(self.write(args[0], index))
        if op == "ln":
            return row(upright("ln"), Bracketed(self.write(args[0], index)))
        if op == "floor":
            return Bracketed(self.write(args[0], index), "⌊⌋")
        if op == "item":
            return self.write(args[0], int(args[1].text), _PRODUCT)
        return self.special(expr, index)


class _InSymbols(_Writer):
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise

    def name(self, name: str, index: int | None) -> tuple[Math, int]:
        item = self.exercise.method.named[name]
        label = "" if index is None or item.per == "one" else item_label(self.exercise, name, index)
        return symbol(item.symbol, label), _WHOLE

    def special(self, expr: Expr, index: int | None) -> Math:
        if expr.op == "classes":
            return symbol("C")
        if expr.op == "total":
            return row(sign("∑"), self.write(expr.args[0], None, _PRODUCT))
        if expr.op in _FUNCTIONS:
            return row(upright(_FUNCTIONS[expr.op]), Bracketed(self.write(expr.args[0])))
        if expr.op == "square-distance":
            return row(sign("∑"), parse_math("(x_(i,j) - x_(0,j))^2"))
        raise _Unwritable


class _Unwritable(Exception):
    """The operation, such as counting labels, has no formula worth showing."""


class WithNumbers(_Writer):
    """Writes one working's formulas with its values put in."""

    def __init__(self, exercise: Exercise, working: Working) -> None:
        self.exercise = exercise
        self.working = working
        self._texts: dict[str, list[str]] = {}

    def _text(self, name: str, index: int | None) -> str:
        if name not in self._texts:
            value = self.working[name]
            self._texts[name] = (
                step_texts(value if type(value) is tuple else (value,))
                if name in self.exercise.method.formulas
                else given_texts(self.exercise, name)
            )
        return self._texts[name][index or 0 if type(self.working[name]) is tuple else 0]

    def _value(self, name: str, index: int | None) -> Fraction:
        value: Fraction = self.working.at(
            name, index if type(self.working[name]) is tuple else None
        )
        return value

    def name(self, name: str, index: int | None) -> tuple[Math, int]:
        value, formula = self._value(name, index), self.exercise.method.formulas.get(name)
        if formula and value.denominator > _APPROXIMATE:
            return self.write(formula, index), _TIGHTNESS.get(formula.op, _WHOLE)
        return numeral(self._text(name, index)), _SUM if value < 0 else _WHOLE

    def special(self, expr: Expr, index: int | None) -> Math:
        if expr.op == "when":
            return self.write(expr.args[1], index)
        if expr.op == "where":
            return self.write(
                expr.args[1 if index in self.working.evaluate(expr.args[0]) else 2], index
            )
        if expr.op == "square-distance":
            points, origin = (self.working.evaluate(arg) for arg in expr.args)
            pairs = zip(exact_texts(points[index or 0]), exact_texts(origin), strict=True)
            return _joined([_squared_gap(x, at) for x, at in pairs], _SIGNS["add"])
        if expr.op == "total" or expr.op in _FUNCTIONS:
            items = range(len(self.working.evaluate(expr.args[0])))
            terms = [self.write(expr.args[0], item, _PRODUCT) for item in items]
            if expr.op == "total":
                return _joined(terms, _SIGNS["add"])
            return row(upright(_FUNCTIONS[expr.op]), Bracketed(_joined(terms, sign(","))))
        value = self.working.evaluate(expr)
        return numeral(*exact_texts((value[index or 0] if type(value) is tuple else value,)))

    def lines(self, step: Step, formula: Expr | None = None) -> tuple[Math, ...]:
        """The step's lines of working, by its own formula or by a mistaken one."""
        value = self.working[step.name]
        indexes = range(len(value)) if type(value) is tuple else (None,)
        return tuple(self._line(step, formula or step.formula, index) for index in indexes)

    def _line(self, step: Step, formula: Expr, index: int | None) -> Math:
        label = "" if index is None else item_label(self.exercise, step.name, index)
        value = self._value(step.name, index)
        stages = [self.write(formula, index)]
        if formula.op == "sqrt":
            under = self.working.evaluate(formula.args[0])
            stages.append(Root(numeral(*exact_texts((under if index is None else under[index],)))))
        if value.denominator <= _APPROXIMATE:
            stages.append(numeral(self._text(step.name, index)))
        pieces = [symbol(step.symbol, label)]
        for stage in dict.fromkeys(stages):
            pieces += (_EQUALS, stage)
        is_result = step.name in self.exercise.method.ask or index is None
        if (is_result and isinstance(stages[-1], Over)) or value.denominator > _APPROXIMATE:
            is_exact = places_needed((value,)) is not None
            pieces += (_EQUALS if is_exact else _NEARLY, number(decimal_text(value)))
        return row(*pieces)

    def check(self, relation: Expr) -> Math:
        """A relation with both sides worked out."""
        is_equation = relation.op == "equal"
        left, right = (self._side(side, keep_exact=is_equation) for side in relation.args)
        if is_equation and len(left) > 1:
            return row(*left, *right[-2::-1])
        return row(*left, _RELATIONS[relation.op], *right[::-1])

    def _side(self, expr: Expr, keep_exact: bool) -> list[Math]:
        """The expression and its value. Sizes are easier to compare as decimals."""
        value = self.working.evaluate(expr)
        is_rounded = not keep_exact and places_needed((value,)) is None
        result = number(decimal_text(value)) if is_rounded else numeral(*exact_texts((value,)))
        if expr.op in ("ref", *_FUNCTIONS) or value.denominator > _APPROXIMATE:
            return [result]
        written = self.write(expr)
        return (
            [result] if written == result else [written, _NEARLY if is_rounded else _EQUALS, result]
        )


def _squared_gap(x: str, origin: str) -> Math:
    subtracted = Bracketed(numeral(origin)) if origin.startswith("-") else numeral(origin)
    return Script(Bracketed(row(numeral(x), _SIGNS["sub"], subtracted)), _TWO, raised=True)


def in_symbols(exercise: Exercise, step: Step) -> Math | None:
    """The step's formula, such as r_c = π_t,c / π_s,c, if it has one."""
    try:
        return row(symbol(step.symbol), _EQUALS, _InSymbols(exercise).write(step.formula))
    except _Unwritable:
        return None
