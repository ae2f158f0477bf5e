"""Reading a person's own numbers, and refusing impossible ones in a student's words."""

from collections.abc import Callable, Mapping, Sequence
from math import lcm

from srm_drill.answers.numerals import read_number, tidy
from srm_drill.bank.content import PLAIN_STORY
from srm_drill.core import limits
from srm_drill.core.errors import DrillError, counted, listed, suggestion
from srm_drill.core.exact import Fraction, decimal_text, places_needed
from srm_drill.formula.method import Given, Method
from srm_drill.formula.operations import Value
from srm_drill.formula.working import Working, given_text
from srm_drill.problems.kinds import Computed, form_id
from srm_drill.record.drill import Problem, class_letters

_LONGEST_NAME = 40
_RULES: dict[str, tuple[Callable[[Fraction], bool], str]] = {
    "count": (lambda x: x >= 0 and x.denominator == 1, "a count is a whole number, 0 or more"),
    "positive-count": (lambda x: x > 0 and x.denominator == 1, "it must be a whole number above 0"),
    "share": (lambda x: 0 <= x <= 1, "a prevalence lies between 0 and 1 (write 70% or 0.70)"),
    "positive-share": (
        lambda x: 0 < x <= 1,
        "a training prevalence must be above zero and at most 1 (write 70% or 0.70); the "
        "adjustment divides by it, so it is undefined for a class with no training examples",
    ),
    "probability": (lambda x: 0 < x < 1, "it must be above 0 and below 1"),
    "positive": (lambda x: x > 0, "it must be above zero"),
    "non-negative": (lambda x: x >= 0, "it cannot be negative"),
}


def own_problem(
    type_id: str, kind: Computed, given: Mapping[str, str], names: Sequence[str] = ()
) -> tuple[Problem, Working]:
    """The problem that the typed givens describe, not yet solved."""
    typed = {name.strip().lower().replace("_", "-"): text for name, text in given.items()}
    form = kind.form_for(typed)
    method = kind.methods[form]
    wanted = [item.name for item in method.givens]
    for name in typed:
        if name not in wanted:
            raise DrillError(f"{type_id} has no given {name!r} here.{suggestion(name, wanted)}")
    classes = _classes(method, typed, names, kind)
    typed = {**kind.defaults(classes), **typed}
    if missing := [name for name in wanted if name not in typed]:
        raise DrillError(f"{type_id} needs {listed(missing)}. For example: {kind.example}")
    values = {item.name: _value(item, typed[item.name], classes) for item in method.givens}
    _require_matching_lengths(method, values, len(classes))
    working = Working(method, values, len(classes))
    if refusal := kind.refusal(working):
        raise DrillError(refusal)
    texts = {g.name: given_text(values[g.name], g.kind, classes) for g in method.givens}
    return Problem(form_id(type_id, form), (), "own", PLAIN_STORY, classes, (), texts), working


def _items(name: str, text: str, separator: str = ",") -> list[str]:
    items = [item.strip() for item in text.strip().strip(separator).split(separator)]
    if len(items) > limits.TABLE_ROWS:
        raise DrillError(f"{name} has {len(items):,} entries; the limit is {limits.TABLE_ROWS}.")
    if not all(items):
        raise DrillError(f"{name} has an empty entry. Separate the values with single commas.")
    return items


def _classes(
    method: Method, typed: Mapping[str, str], names: Sequence[str], kind: Computed
) -> tuple[str, ...]:
    def entries(wanted: Callable[[Given], bool]) -> list[list[str]]:
        return [
            _items(g.name, typed[g.name]) for g in method.givens if g.name in typed and wanted(g)
        ]

    low, high = kind.classes
    labels = [label for items in entries(lambda g: g.kind == "label") for label in items]
    count = next(map(len, entries(lambda g: g.per == "class")), low)
    classes = [name.strip() for name in names]
    if not classes and labels:
        letters = class_letters(limits.CLASSES)
        if all(label.upper() in letters for label in labels):
            count = max(low, 1 + max(letters.index(label.upper()) for label in labels))
        else:
            by_spelling = {tidy(label): label for label in reversed(labels)}
            classes = list(dict.fromkeys(by_spelling[tidy(label)] for label in labels))
    count = len(classes) or count
    if not low <= count <= high:
        allowed = f"exactly {low}" if low == high else f"{low} to {high}"
        raise DrillError(f"This problem takes {allowed} classes, one value for each, not {count}.")
    spellings = [tidy(name) for name in classes]
    for name, spelling in zip(classes, spellings, strict=True):
        if spellings.count(spelling) > 1:
            raise DrillError(f"Two classes are both called {name!r}; each needs its own name.")
        if spelling in ("", "tie") or len(name) > _LONGEST_NAME or not name.isprintable():
            raise DrillError(
                f"A class cannot be called {name[:50]!r}: use 1 to {_LONGEST_NAME} printable "
                "characters, and not the word tie."
            )
    return tuple(classes) or class_letters(count)


def _value(item: Given, text: str, classes: tuple[str, ...]) -> Value:
    if item.kind == "word":
        return text
    if item.kind == "label":
        return tuple(_label(item.name, label, classes) for label in _items(item.name, text))
    if item.kind == "point":
        rows = [_items(item.name, row) for row in _items(item.name, text, ";")]
        if max(map(len, rows)) > limits.PREDICTORS:
            raise DrillError(
                f"{item.name}: a row has more than the limit of {limits.PREDICTORS} predictors. "
                "Put commas within a row and semicolons between rows."
            )
        return tuple(tuple(_number(item, x) for x in row) for row in rows)
    if item.per == "one":
        return _number(item, text)
    values = tuple(_number(item, entry) for entry in _items(item.name, text))
    # Probabilities are not summed: only their logarithms are.
    if item.kind != "probability":
        _require_short_sum(item, values)
    if item.kind.endswith("share") and len(values) == len(classes) and sum(values) != 1:
        whole = sum(values, Fraction(0))
        places = places_needed([whole], 8)
        raise DrillError(
            f"The {item.name} prevalences sum to "
            f"{whole if places is None else decimal_text(whole, places)}, but they must sum to 1. "
            "If they are rounded, give exact fractions such as 1/3."
        )
    if item.kind == "count" and not any(values):
        raise DrillError(f"The {item.name} are all zero, so there are no neighbors to vote.")
    return values


def _label(name: str, label: str, classes: tuple[str, ...]) -> int:
    spellings = [tidy(known) for known in classes]
    if tidy(label) not in spellings:
        raise DrillError(f"{name}: {label!r} is not a class.{suggestion(label, classes)}")
    return spellings.index(tidy(label))


def _number(item: Given, text: str) -> Fraction:
    if sum(character.isdigit() for character in text) > limits.GIVEN_DIGITS:
        raise DrillError(f"{item.name}: a value has more than {limits.GIVEN_DIGITS} digits.")
    readings = read_number(text)
    if len(readings) != 1:
        raise DrillError(
            f"{item.name}: {text[:40]!r} is not one number. Write it as 3, 0.25, 1/4 or 25%."
        )
    if abs(readings[0]) >= 10**limits.GIVEN_DIGITS:
        raise DrillError(
            f"{item.name}: {text.strip()} has more than {limits.GIVEN_DIGITS} digits in full."
        )
    allowed, reason = _RULES.get(item.kind, (lambda x: True, ""))
    if not allowed(readings[0]):
        raise DrillError(f"{item.name}: {text.strip()} will not do, as {reason}.")
    return readings[0]


def _require_short_sum(item: Given, values: Sequence[Fraction]) -> None:
    """Python will not print a number of over 4,300 digits, as an exact sum of these could be."""
    if lcm(*(value.denominator for value in values)) >= 10**limits.COMMON_DENOMINATOR_DIGITS:
        raise DrillError(
            f"{item.name}: the common denominator of these fractions has more than "
            f"{limits.COMMON_DENOMINATOR_DIGITS:,} digits. Give them as decimals."
        )


def _require_matching_lengths(method: Method, values: Mapping[str, Value], classes: int) -> None:
    first_row = next((item.name for item in method.givens if item.per == "row"), "")
    for item in method.givens:
        if item.per not in ("class", "row"):
            continue
        length = len(values[item.name])
        wanted = classes if item.per == "class" else len(values[first_row])
        if length != wanted:
            others = (
                f"there are {wanted} classes"
                if item.per == "class"
                else f"{first_row} has {wanted}"
            )
            raise DrillError(
                f"The lists differ in length: {item.name} has {counted(length, 'value')}, but "
                f"{others}. Give one for each {item.per}, with commas between and decimal points."
            )
