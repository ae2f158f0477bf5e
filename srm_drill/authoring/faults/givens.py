"""Faults in a type's givens, their columns, and the ranges that they are drawn from."""

from collections.abc import Iterator

from srm_drill.authoring.faults.forms import when_faults
from srm_drill.bank.bank import spelled
from srm_drill.bank.problem_type import CLASS, CLASSES, ProblemType, each_of
from srm_drill.bank.recipe import range_fault
from srm_drill.bank.toml_file import Fault, unknown_keys
from srm_drill.core import limits


def given_faults(kind: ProblemType) -> Iterator[Fault]:
    for name, given in kind.givens.items():
        yield from when_faults(kind, given.when, f"givens.{name}.when")
        for word in given.words:
            if word != spelled(word):
                yield Fault(f"givens.{name}.words", f"write {word!r} as {spelled(word)!r}.")
        if len(each_of(given.per)) > (0 if given.words else 2):
            yield Fault(f"givens.{name}.per", "a given is one word, a number, a list or a matrix.")
        if (
            (given.kind == "label" or CLASS in each_of(given.per))
            and not kind.classes
            and CLASS not in kind.axes
        ):
            yield Fault(f"givens.{name}", "this needs classes: add classes = [2, 8] at the top.")
    stated = [*kind.givens, *(name for name, step in kind.steps.items() if step.stated)]
    yield from unknown_keys(kind.columns, stated, "columns", "given or stated step")
    for name in kind.columns:
        if name in kind.givens and not kind.givens[name].per:
            yield Fault(f"columns.{name}", "only a list or a matrix can be a column.")


def range_faults(kind: ProblemType) -> Iterator[Fault]:
    yield from unknown_keys(kind.sizes, kind.ranges, "sizes", "range")
    for name, span in kind.ranges.items():
        if message := range_fault(name, span):
            yield Fault(f"ranges.{name}", message)
        elif (
            name == CLASSES
            and kind.classes
            and not kind.classes[0] <= span[0] <= span[1] <= kind.classes[1]
        ):
            yield Fault("ranges.classes", "this type takes {} to {} classes.".format(*kind.classes))
    if kind.classes and not 2 <= kind.classes[0] <= kind.classes[1] <= limits.CLASSES:
        yield Fault("classes", f"a type can have 2 to {limits.CLASSES} classes.")
