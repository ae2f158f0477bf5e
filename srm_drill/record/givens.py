"""A problem's givens: as the record holds them, and as values to work with."""

from collections.abc import Mapping, Sequence

from srm_drill.bank.problem_type import CLASSES, Given
from srm_drill.bank.variant import Variant
from srm_drill.core.exact import Fraction, fraction
from srm_drill.formula.method import Working
from srm_drill.formula.values import Value, whole

# Text, a list of texts, or a table of them.
GivenText = str | tuple[str | tuple[str, ...], ...]


def given_text(given: Given, value: Value, classes: Sequence[str]) -> GivenText:
    if type(value) is tuple:
        return tuple([given_text(given, item, classes) for item in value])  # type: ignore[misc]
    return classes[whole(value) - 1] if given.kind == "label" else str(value)


def given_value(given: Given, text: GivenText, classes: Sequence[str]) -> Value:
    if not isinstance(text, str):
        return tuple([given_value(given, item, classes) for item in text])
    if given.words:
        return text
    return Fraction(classes.index(text) + 1) if given.kind == "label" else fraction(text)


def working_on(variant: Variant, values: Mapping[str, Value], classes: Sequence[str]) -> Working:
    working = Working(variant.method, values)
    if variant.type.classes:
        working[CLASSES] = Fraction(len(classes))
    return working


def start_working(
    variant: Variant, given: Mapping[str, GivenText], classes: Sequence[str]
) -> Working:
    givens = variant.type.givens
    values = {name: given_value(givens[name], text, classes) for name, text in given.items()}
    return working_on(variant, values, classes)
