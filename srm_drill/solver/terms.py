"""Writing formulas: terms that combine with ordinary operators into a method's steps."""

from collections.abc import Iterable, Sequence
from typing import Literal

from srm_drill.formula.method import (
    Ask,
    Expr,
    Figure,
    Given,
    GivenKind,
    Method,
    Mistake,
    Per,
    Step,
)


class Term:
    """An expression, with every given and step that it needs, in working order."""

    def __init__(self, expr: Expr, needs: Iterable[Given | Step] = ()) -> None:
        self.expr = expr
        self.needs = {item.name: item for item in needs}

    @property
    def name(self) -> str:
        return self.expr.text

    def __add__(self, other: "Term | int") -> "Term":
        return apply("add", self, other)

    def __radd__(self, other: int) -> "Term":
        return apply("add", other, self)

    def __sub__(self, other: "Term | int") -> "Term":
        return apply("sub", self, other)

    def __rsub__(self, other: int) -> "Term":
        return apply("sub", other, self)

    def __mul__(self, other: "Term | int") -> "Term":
        return apply("mul", self, other)

    def __rmul__(self, other: int) -> "Term":
        return apply("mul", other, self)

    def __truediv__(self, other: "Term | int") -> "Term":
        return apply("div", self, other)

    def __rtruediv__(self, other: int) -> "Term":
        return apply("div", other, self)

    def __neg__(self) -> "Term":
        return apply("neg", self)

    def __getitem__(self, position: int) -> "Term":
        return apply("item", self, position)


def constant(value: int) -> Term:
    return Term(Expr("const", text=str(value)))


def apply(op: str, *args: Term | int) -> Term:
    """One of the operations in core.operations, on these arguments."""
    terms = [arg if isinstance(arg, Term) else constant(arg) for arg in args]
    needs = [item for term in terms for item in term.needs.values()]
    return Term(Expr(op, tuple(term.expr for term in terms)), needs)


CLASSES = apply("classes")


def given(name: str, symbol: str, kind: GivenKind, per: Per = "one") -> Term:
    return Term(Expr("ref", text=name), [Given(name, symbol, kind, per)])


def step(name: str, symbol: str, formula: Term, per: Per = "one") -> Term:
    needs = [*formula.needs.values(), Step(name, symbol, formula.expr, per)]
    return Term(Expr("ref", text=name), needs)


def total(values: Term) -> Term:
    return apply("total", values)


def leaders(values: Term) -> Term:
    return apply("leaders", values)


def equal(left: Term | int, right: Term | int) -> Term:
    return apply("equal", left, right)


def greater(left: Term | int, right: Term | int) -> Term:
    return apply("greater", left, right)


def at_most(left: Term | int, right: Term | int) -> Term:
    return apply("at-most", left, right)


def when(condition: Term, value: Term) -> Term:
    """For a mistake that only some numbers allow."""
    return apply("when", condition, value)


def mistake(id: str, at: Term, instead: Term) -> Mistake:
    return Mistake(id, at.name, instead.expr)


def rounded_early(at: Term, factor: Term | None = None) -> list[Mistake]:
    """Step `at` rounded to 2, 3 or 4 decimals; or `at / factor` so rounded, times `factor`."""

    def rounded(places: int) -> Term:
        if factor is None:
            return apply("rounded", at, places)
        return apply("rounded", at / factor, places) * factor

    return [Mistake("rounded-early", at.name, rounded(n).expr, slip=True) for n in (2, 3, 4)]


def ask(
    term: Term,
    kind: Literal["number", "share", "count", "winner"] = "number",
    *,
    scale: Term | None = None,
    routes: Sequence[Term] = (),
    at_most: Term | None = None,
    choice_only: bool = False,
) -> Ask:
    return Ask(
        term.name,
        kind,
        scale.name if scale else "",
        tuple(route.expr for route in routes),
        at_most.name if at_most else "",
        choice_only,
    )


def figure(kind: Literal["scatter", "bars", "lines"], *inputs: Term) -> Figure:
    return Figure(kind, tuple(term.name for term in inputs))


def method(
    *terms: Term,
    asks: Sequence[Ask],
    mistakes: Sequence[Mistake],
    checks: Sequence[Term],
    choices: Sequence[Sequence[Term]],
    figure: Figure | None = None,
) -> Method:
    """A method made of these terms and all that they need, worked in that order.

    List the mistakes commonest first: a solution warns of the first that matters.
    """
    needs = {name: item for term in (*terms, *checks) for name, item in term.needs.items()}
    return Method(
        givens=tuple(item for item in needs.values() if isinstance(item, Given)),
        steps=tuple(item for item in needs.values() if isinstance(item, Step)),
        asks=tuple(asks),
        mistakes=tuple(mistakes),
        checks=tuple(check.expr for check in checks),
        choices=tuple(tuple(term.name for term in choice) for choice in choices),
        figure=figure,
    )
