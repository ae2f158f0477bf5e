"""How a problem is worked from the givens that it has: steps, asks and mistakes, as formulas.

One method serves the key, the worked solution, the diagnosis of wrong answers and follow-through.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from srm_drill.formula.arithmetic import FRACTIONS, Arithmetic
from srm_drill.formula.evaluation import Evaluator
from srm_drill.formula.expression import PREVIOUS, Expr
from srm_drill.formula.operations import OPERATIONS
from srm_drill.formula.shapes import Shape
from srm_drill.formula.values import Value, item_at

# Which item of a step is meant, counted from 0: () for a step that has one value.
Index = tuple[int, ...]


class Mistake(NamedTuple):
    """Step `at` worked as `instead`, in which every name still has its right value."""

    id: str
    at: str
    instead: Expr
    # A slip is a right method with a small error: it is no distractor, and may hit the key.
    slip: bool = False


@dataclass(frozen=True)
class Method:
    # The steps that the givens settle, in working order.
    formulas: dict[str, Expr]
    # Of the givens and the steps.
    shapes: dict[str, Shape]
    # For each step that can be asked, any further formulas that reach it from other answers.
    asks: dict[str, tuple[Expr, ...]]
    mistakes: tuple[Mistake, ...]

    @cached_property
    def operations(self) -> frozenset[str]:
        return frozenset().union(*(formula.operations for formula in self.formulas.values()))

    @cached_property
    def from_tables(self) -> set[str]:
        """The steps that rest on a value which a printed table would give."""
        return {
            later
            for name, formula in self.formulas.items()
            if any(OPERATIONS[op].from_table for op in formula.operations)
            for later in self.affected_by[name]
        }

    @cached_property
    def affected_by(self) -> dict[str, set[str]]:
        """For each name, the steps that depend on it, and itself."""
        affected = {name: {name} for name in self.shapes}
        for step, formula in reversed(self.formulas.items()):
            for name in formula.names:
                affected[name] |= affected[step]
        return affected

    def leading_to(self, names: Iterable[str]) -> list[str]:
        """These steps and all that they need, in working order."""
        wanted = set(names)
        return [step for step in self.formulas if not wanted.isdisjoint(self.affected_by[step])]

    def routes(self, name: str, answered: Iterable[str]) -> list[tuple[Expr, tuple[str, ...]]]:
        """The formulas that reach a step from other answers, each with the answers that it uses."""
        stops = set(answered)
        return [
            (route, used)
            for route in (self.formulas[name], *self.asks[name])
            if (used := self.answers_used(route, stops)) and name not in used
        ]

    def answers_used(self, route: Expr, stops: set[str]) -> tuple[str, ...]:
        """Those of the answered steps that a formula meets first, going back through the others."""
        seen, waiting = set[str](), set(route.names)
        while waiting:
            seen.add(name := waiting.pop())
            if name not in stops and name in self.formulas:
                waiting |= self.formulas[name].names - seen
        return tuple(sorted(seen & stops))


class Working(Evaluator):
    """A method at work on one problem's numbers."""

    __slots__ = ("method",)

    def __init__(
        self, method: Method, values: Mapping[str, Value], arithmetic: Arithmetic = FRACTIONS
    ) -> None:
        super().__init__(method.formulas, values, arithmetic)
        self.method = method

    def replacing(self, values: Mapping[str, Value]) -> "Working":
        """The same working with these steps' values put in, and all after them redone."""
        changed = Working(self.method, self, self.arithmetic)
        for name in values:
            for stale in self.method.affected_by[name]:
                changed.pop(stale, None)
        changed.update(values)
        return changed

    def mistaken(self, mistake: Mistake) -> "Working":
        """The working of one who makes the mistake. Raises FormulaError if no one can."""
        return self.replacing({mistake.at: self.evaluate(mistake.instead)})

    def item_after(self, name: str, place: int, previous: Value) -> Value:
        """An item of a step that is a recurrence, if the one before it had been `previous`."""
        formula = self.method.formulas[name]
        item = self.evaluate(formula.args[0])[place]
        return self.evaluate(formula.args[1], {formula.text: item, PREVIOUS: previous})

    def in_arithmetic(self, arithmetic: Arithmetic) -> "Working":
        givens = (name for name in self if name not in self.formulas)
        return Working(self.method, {n: arithmetic.settled(self[n]) for n in givens}, arithmetic)

    def at(self, name: str, index: Index) -> Value:
        return item_at(self[name], index) if index else self[name]
