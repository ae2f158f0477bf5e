"""Evaluating a method's steps on one problem's numbers."""

from collections.abc import Mapping, Sequence

from srm_drill.core.exact import Fraction
from srm_drill.formula.method import Expr, Method, Mistake
from srm_drill.formula.operations import (
    FRACTIONS,
    MAKING_OPERATIONS,
    OPERATIONS,
    Arithmetic,
    Value,
)

# A given as the record holds it: text, a list of texts, or a table of them.
GivenText = str | tuple[str | tuple[str, ...], ...]


class Working(dict[str, Value]):
    """Values by name. A step is worked out when it is first looked up."""

    __slots__ = ("classes", "method", "numbers")

    def __init__(
        self,
        method: Method,
        values: Mapping[str, Value],
        classes: int,
        numbers: Arithmetic = FRACTIONS,
    ) -> None:
        self.update(values)
        self.method = method
        self.classes = classes
        self.numbers = numbers

    def __missing__(self, name: str) -> Value:
        value = self[name] = self.evaluate(self.method.formulas[name])
        return value

    def evaluate(self, expr: Expr) -> Value:
        op = expr.op
        if op == "ref":
            return self[expr.text]
        if op == "const":
            return self.numbers.ratio(int(expr.text), 1)
        if op == "classes":
            return self.numbers.ratio(self.classes, 1)
        args = map(self.evaluate, expr.args)
        if op in OPERATIONS:
            return OPERATIONS[op](*args)
        return MAKING_OPERATIONS[op](self.numbers, *args)

    def replacing(self, values: Mapping[str, Value]) -> "Working":
        """The same working with these steps' values put in, and all after them redone."""
        changed = Working(self.method, self, self.classes, self.numbers)
        for name in values:
            for stale in self.method.affected_by[name]:
                changed.pop(stale, None)
        changed.update(values)
        return changed

    def mistaken(self, mistake: Mistake) -> "Working":
        """The working of one who makes the mistake. Raises ArithmeticError if no one can."""
        return self.replacing({mistake.at: self.evaluate(mistake.instead)})

    def at(self, name: str, index: int | None) -> Value:
        return self[name] if index is None else self[name][index]


def start_working(
    method: Method,
    given: Mapping[str, GivenText],
    classes: Sequence[str],
    numbers: Arithmetic = FRACTIONS,
) -> Working:
    def number(text: GivenText) -> Value:
        if not isinstance(text, str):
            return tuple(map(number, text))
        exact = Fraction(text)
        return numbers.ratio(exact.numerator, exact.denominator)

    values: dict[str, Value] = {}
    for item in method.givens:
        text = given[item.name]
        if item.kind == "label":
            values[item.name] = tuple(map(classes.index, text))
        else:
            values[item.name] = text if item.kind == "word" else number(text)
    return Working(method, values, len(classes), numbers)


def given_text(value: Value, kind: str, classes: Sequence[str]) -> GivenText:
    if type(value) is tuple:
        return tuple(given_text(item, kind, classes) for item in value)  # type: ignore[misc]
    return classes[value] if kind == "label" else str(value)
