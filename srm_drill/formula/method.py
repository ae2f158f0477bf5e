"""How a problem is worked: its givens, named steps, questions and mistakes, as plain data.

One method serves the key, the worked solution, the diagnosis of wrong answers and
follow-through. It is stored in the record, so marking needs no problem type.
"""

from functools import cached_property
from typing import Literal

from msgspec import Struct

Per = Literal["one", "class", "row", "list"]
GivenKind = Literal[
    "count",
    "positive-count",
    "share",
    "positive-share",
    "probability",
    "positive",
    "non-negative",
    "number",
    "point",
    "label",
    "word",
]


class Expr(Struct, frozen=True, array_like=True):
    """An operation on `args`; or, with op "ref" or "const", the name or the number in `text`."""

    op: str
    args: tuple["Expr", ...] = ()
    text: str = ""

    def refs(self) -> set[str]:
        if self.op == "ref":
            return {self.text}
        return {name for arg in self.args for name in arg.refs()}


class Given(Struct, frozen=True):
    name: str
    symbol: str
    kind: GivenKind
    per: Per


class Step(Struct, frozen=True):
    """A named value. One with no symbol is told in words and has no line of working."""

    name: str
    symbol: str
    formula: Expr
    per: Per


class Ask(Struct, frozen=True, omit_defaults=True):
    """A step whose value the student is asked for."""

    name: str
    kind: Literal["number", "share", "count", "winner"] = "number"
    # A step by which the student may divide all of these answers alike.
    scale: str = ""
    # Formulas, besides the step's own, that reach this answer from earlier answers.
    routes: tuple[Expr, ...] = ()
    # A given that the answer cannot exceed.
    at_most: str = ""
    choice_only: bool = False


class Mistake(Struct, frozen=True, omit_defaults=True):
    """Step `at` worked as `instead`, in which every name still has its right value."""

    id: str
    at: str
    instead: Expr
    # A slip is a right method with a small error: it is no distractor, and may hit the key.
    slip: bool = False


class Figure(Struct, frozen=True):
    kind: Literal["scatter", "bars", "lines"]
    inputs: tuple[str, ...]


class Method(Struct, frozen=True, dict=True):
    givens: tuple[Given, ...]
    steps: tuple[Step, ...]
    asks: tuple[Ask, ...]
    mistakes: tuple[Mistake, ...]
    # Relations that hold when the working is right.
    checks: tuple[Expr, ...]
    # What a five-choice question may ask: one number, or two winners.
    choices: tuple[tuple[str, ...], ...]
    figure: Figure | None = None

    @cached_property
    def named(self) -> dict[str, Given | Step]:
        return {item.name: item for item in self.givens} | {item.name: item for item in self.steps}

    @cached_property
    def formulas(self) -> dict[str, Expr]:
        return {step.name: step.formula for step in self.steps}

    @cached_property
    def has_roots(self) -> bool:
        """Whether an exact answer may need a square root."""
        return any(step.formula.op == "sqrt" for step in self.steps)

    @cached_property
    def ask(self) -> dict[str, Ask]:
        return {ask.name: ask for ask in self.asks}

    @cached_property
    def routes(self) -> dict[str, list[tuple[Expr, tuple[str, ...]]]]:
        """For each ask, the formulas that reach it from other answers, and which those are."""
        return {
            ask.name: [
                (route, names)
                for route in (self.formulas[ask.name], *ask.routes)
                if (names := self._answers_used(route))
            ]
            for ask in self.asks
        }

    def _answers_used(self, route: Expr) -> tuple[str, ...]:
        """The nearest steps under the formula that a written problem asks for."""
        names: set[str] = set()
        waiting = route.refs()
        while waiting:
            name = waiting.pop()
            if name in self.ask and not self.ask[name].choice_only:
                names.add(name)
            elif name in self.formulas:
                waiting |= self.formulas[name].refs()
        return tuple(sorted(names))

    @cached_property
    def affected_by(self) -> dict[str, set[str]]:
        """For each name, the steps that depend on it, and itself."""
        affected = {name: {name} for name in self.named}
        for step in reversed(self.steps):
            for name in step.formula.refs():
                affected[name] |= affected[step.name]
        return affected
