"""A type as it stands for one set of givens: with its forms laid over it, and its method."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import msgspec

from srm_drill.bank.problem_type import (
    CLASSES,
    ROUNDED_EARLY,
    Case,
    ProblemType,
    Step,
    Way,
    When,
    each_of,
)
from srm_drill.bank.toml_file import Table, overlaid
from srm_drill.formula.errors import DoesNotArise, FormulaError
from srm_drill.formula.expression import Expr
from srm_drill.formula.method import Method, Mistake
from srm_drill.formula.parsing import parse
from srm_drill.formula.shapes import Shape, kind_of

_EARLY_PLACES = (2, 3, 4)


class Variant(NamedTuple):
    type: ProblemType
    method: Method
    # For each step of the method, the reason that goes with the way taken.
    reasons: dict[str, str]


class TypeFault(FormulaError):
    """A fault at one key of a type's file."""

    def __init__(self, key: str, message: object) -> None:
        super().__init__(str(message))
        self.key = key
        # Whether it is only a condition that these numbers do not meet.
        self.is_condition = isinstance(message, DoesNotArise)


@contextmanager
def at_key(key: str) -> Iterator[None]:
    try:
        yield
    except TypeFault:
        raise
    except FormulaError as error:
        raise TypeFault(key, error) from error


def applies(when: When, given: Mapping[str, object]) -> bool:
    return all(
        (name in given) == wanted
        if isinstance(wanted, bool)
        else given.get(name) in each_of(wanted)
        for name, wanted in when.items()
    )


def given_names(kind: ProblemType, case: Case) -> Sequence[str]:
    return case.given or [name for name in kind.givens if name in kind.draw or name in case.draw]


def variant_of(kind: ProblemType, given: Mapping[str, object]) -> Variant:
    """Only which givens there are matters, and the values of those that are words."""
    key = frozenset([(name, (kind.givens[name].words and given[name]) or None) for name in given])
    if key not in kind.variants:
        kind.variants[key] = _variant(with_forms(kind, _forms_for(kind, given)), given)
    found: Variant = kind.variants[key]
    return found


def _forms_for(kind: ProblemType, given: Mapping[str, object]) -> list[str]:
    return [
        name
        for name, form in kind.forms.items()
        if applies(msgspec.convert(form.get("when", {}), When), given)
    ]


def with_form(table: Table, form: Table) -> Table:
    return overlaid(table, {key: value for key, value in form.items() if key != "when"})


def with_forms(kind: ProblemType, names: list[str]) -> ProblemType:
    if not names:
        return kind
    table = msgspec.to_builtins(kind)
    for name in names:
        table = with_form(table, kind.forms[name])
    return msgspec.convert(table, ProblemType, strict=False)


def _variant(kind: ProblemType, given: Mapping[str, object]) -> Variant:
    shapes: dict[str, Shape] = {name: each_of(kind.givens[name].per) for name in given}
    if kind.classes:
        shapes[CLASSES] = ()
    ways = _ways_taken(kind.steps, set(shapes))
    formulas = {name: parse(ways[name].formula) for name in _in_working_order(kind, ways)}
    for name, formula in formulas.items():
        with at_key(f"steps.{name}"):
            shapes[name] = _shape(kind.steps[name], formula.shape(shapes))
    asks = {
        name: tuple(route for route in map(parse, ask.routes) if route.names <= shapes.keys())
        for name, ask in kind.asks.items()
        if name in formulas
    }
    method = Method(formulas, shapes, asks, tuple(_mistakes(kind, formulas, shapes)))
    return Variant(
        kind, method, {name: way.why or kind.steps[name].why for name, way in ways.items()}
    )


def _ways_taken(steps: Mapping[str, Step], known: set[str]) -> dict[str, Way]:
    """Each step that can be reached, by its first way that does not lead back to it."""
    waiting = {name: step.ways for name, step in steps.items() if name not in known}
    reachable = set(known)
    while fresh := [
        name
        for name, ways in waiting.items()
        if name not in reachable and any(parse(way.formula).names <= reachable for way in ways)
    ]:
        reachable.update(fresh)
    open_ways = {
        name: [way for way in ways if parse(way.formula).names <= reachable - {name}]
        for name, ways in waiting.items()
        if name in reachable
    }
    taken: dict[str, Way] = {}
    while open_ways:
        ready = [
            (rank, name, way)
            for name, ways in open_ways.items()
            for rank, way in enumerate(ways)
            if parse(way.formula).names <= known
        ]
        # A later way is taken only when all the first ones wait for one another.
        for _, name, way in [one for one in ready if not one[0]] or ready[:1]:
            taken[name] = way
            known.add(name)
            del open_ways[name]
    return taken


def _in_working_order(kind: ProblemType, ways: Mapping[str, Way]) -> list[str]:
    """The file's order, except that a step comes after all that it uses."""
    waiting = [name for name in kind.steps if name in ways]
    ordered = []
    while waiting:
        first = next(
            name for name in waiting if parse(ways[name].formula).names.isdisjoint(waiting)
        )
        waiting.remove(first)
        ordered.append(first)
    return ordered


def _shape(step: Step, found: Shape | None) -> Shape:
    declared = each_of(step.per)
    if declared and found is not None and len(declared) != len(found):
        raise FormulaError(
            f"`per` makes this {kind_of(len(declared))}, but it is {kind_of(len(found))}"
        )
    return declared or found or ()


def _mistakes(
    kind: ProblemType, formulas: Mapping[str, Expr], shapes: Mapping[str, Shape]
) -> Iterator[Mistake]:
    for name, entry in kind.mistakes.items():
        for at, texts in entry.instead.items():
            for instead in map(parse, each_of(texts)):
                if at in shapes and instead.names <= shapes.keys():
                    with at_key(f"mistakes.{name}.instead.{at}"):
                        found = instead.shape(shapes)
                        if found is not None and len(found) != len(shapes[at]):
                            raise FormulaError(
                                f"this is {kind_of(len(found))}, but {at} is "
                                f"{kind_of(len(shapes[at]))}"
                            )
                    yield Mistake(name, at, instead, entry.slip or name == ROUNDED_EARLY)
    for at in formulas:
        for places in _EARLY_PLACES if kind.steps[at].rounds else ():
            yield Mistake(
                ROUNDED_EARLY, at, parse(f"round({at.replace('-', '_')}, {places})"), True
            )
