"""Every formula of a type, with the key at which it stands."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from srm_drill.bank.problem_type import ProblemType, each_of
from srm_drill.bank.variant import with_forms
from srm_drill.document import figures
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.parsing import parse

# What a formula may use: the draws; the givens and steps; all of those; or the givens and steps
# with the story and the axes.
Place = Literal["draw", "method", "condition", "figure"]


def formulas_of(kind: ProblemType) -> Iterator[tuple[str, str, Place]]:
    yield from ((f"draw.{name}", text, "draw") for name, text in kind.draw.items())
    yield from (("require", text, "condition") for text in each_of(kind.require))
    for name, case in kind.cases.items():
        yield from (
            (f"cases.{name}.draw.{given}", text, "draw") for given, text in case.draw.items()
        )
        yield from ((f"cases.{name}.require", text, "condition") for text in each_of(case.require))
    yield from ((key, text, "method") for key, text in _of_the_method(kind) if text)
    for name, spec in kind.figures.items():
        yield from (
            (f"figures.{name}.{key}", text, "figure") for key, text, _ in figures.formulas(spec)
        )


def _of_the_method(kind: ProblemType) -> Iterator[tuple[str, str]]:
    for name, axis in kind.axes.items():
        yield from ((f"axes.{name}.start", axis.start), (f"axes.{name}.size", axis.size))
    for name, given in kind.givens.items():
        yield from ((f"givens.{name}.default", text) for text in each_of(given.default))
    for name, step in kind.steps.items():
        yield from ((f"steps.{name}", way.formula or " ") for way in step.ways)
        yield f"steps.{name}.solves", step.solves
    for name, ask in kind.asks.items():
        yield from ((f"asks.{name}.least", ask.least), (f"asks.{name}.most", ask.most))
        yield f"asks.{name}.offered-if", ask.offered_if
        yield from ((f"asks.{name}.routes", text) for text in ask.routes)
    for name, mistake in kind.mistakes.items():
        for at, texts in mistake.instead.items():
            yield from ((f"mistakes.{name}.instead.{at}", text or " ") for text in each_of(texts))
    yield from kind.conditions
    yield from ((f"refuse {count}.when", rule.when) for count, rule in enumerate(kind.refuse, 1))


def operations_of(kind: ProblemType) -> set[str]:
    found: set[str] = set()
    for form in (kind, *(with_forms(kind, [name]) for name in kind.forms)):
        for _, text, _ in formulas_of(form):
            with suppress(FormulaError):
                found |= parse(text).operations
    return found
