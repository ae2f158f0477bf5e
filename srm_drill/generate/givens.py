"""What a problem's givens must be, whether they were drawn or typed."""

from collections.abc import Callable, Mapping

from srm_drill.bank.problem_type import CLASS, CLASSES, Given, ProblemType, each_of
from srm_drill.bank.variant import applies, variant_of
from srm_drill.core.errors import counted
from srm_drill.core.exact import Fraction
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.evaluation import Evaluator
from srm_drill.formula.parsing import parse
from srm_drill.formula.values import Value, holds, lengths
from srm_drill.record.exercise import Exercise
from srm_drill.record.wording import Wording

_RULES: dict[str, tuple[Callable[[Fraction], bool], str]] = {
    "whole": (lambda x: x.denominator == 1, "it must be a whole number"),
    "count": (lambda x: x >= 0 and x.denominator == 1, "a count is a whole number, 0 or more"),
    "positive-count": (lambda x: x > 0 and x.denominator == 1, "it must be a whole number above 0"),
    "share": (lambda x: 0 <= x <= 1, "it lies between 0 and 1 (write 70% or 0.70)"),
    "positive-share": (lambda x: 0 < x <= 1, "it must be above 0 and at most 1"),
    "probability": (lambda x: 0 < x < 1, "it must be above 0 and below 1 (write 70% or 0.70)"),
    "positive": (lambda x: x > 0, "it must be above zero"),
    "non-negative": (lambda x: x >= 0, "it cannot be negative"),
}


def kind_fault(given: Given, value: Value, classes: int) -> str | None:
    """Why one item will not do for this given, as a clause."""
    if given.words:
        return None if value in given.words else f"it must be one of {', '.join(given.words)}"
    if type(value) is not Fraction:
        return "it must be a number"
    if given.kind == "label":
        return None if value in range(1, classes + 1) else "it must be the position of a class"
    allowed, reason = _RULES.get(given.kind, (None, ""))
    return None if not allowed or allowed(value) else given.reason or reason


def length_fault(kind: ProblemType, values: Mapping[str, Value], classes: int) -> str | None:
    """Givens that share an axis must agree on its length."""
    first: dict[str, tuple[str, int]] = {CLASS: ("", classes)} if kind.classes else {}
    for name, value in values.items():
        for axis, length in zip(each_of(kind.givens[name].per), lengths(value), strict=False):
            other, wanted = first.setdefault(axis, (name, length))
            if length != wanted:
                others = f"{other} has {wanted}" if other else f"there are {wanted} classes"
                return (
                    f"The lists differ in length: {name} has {counted(length, 'value')}, but "
                    f"{others}. Give one for each {axis.replace('-', ' ')}, with commas between "
                    "and decimal points."
                )
    return None


def with_defaults(kind: ProblemType, values: Mapping[str, Value], classes: int) -> dict[str, Value]:
    """In the order of the type's file. A default number is taken only if the working uses it."""
    known = Evaluator({}, {**values, CLASSES: Fraction(classes)})
    for name, given in kind.givens.items():
        if name not in known and applies(given.when, known):
            usable = [
                expr for expr in map(parse, each_of(given.default)) if expr.names <= known.keys()
            ]
            if usable:
                known[name] = known.evaluate(usable[0])
    full = {name: known[name] for name in kind.givens if name in known}
    if len(full) == len(values):
        return full
    method = variant_of(kind, full).method
    return {
        name: value
        for name, value in full.items()
        if name in values or isinstance(value, str) or method.affected_by[name] & method.asks.keys()
    }


def refusal_of(exercise: Exercise) -> str | None:
    """Why these givens have no answer, in the type's own words."""
    for rule in exercise.type.refuse:
        try:
            is_refused = holds(exercise.working.evaluate(parse(rule.when)))
        except FormulaError:
            # It is about a value that these givens do not reach.
            continue
        if is_refused:
            return Wording(exercise, solved=True).words(rule.say) or rule.say
    return None


def is_printable(value: Value) -> bool:
    """Whether a drawn number is short enough for the page to show it exactly."""
    return type(value) is not Fraction or value.denominator < 1000 or not 10**8 % value.denominator
