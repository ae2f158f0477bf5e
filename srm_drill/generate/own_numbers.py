"""Reading a person's own numbers, and refusing impossible ones in a student's words."""

from collections.abc import Mapping, Sequence
from math import lcm

from srm_drill.answers.numerals import read_number, tidy
from srm_drill.bank.bank import spelled
from srm_drill.bank.problem_type import CLASS, Given, ProblemType, each_of
from srm_drill.bank.variant import applies
from srm_drill.core import limits
from srm_drill.core.errors import DrillError, listed, suggestion
from srm_drill.core.exact import Fraction
from srm_drill.formula.values import Value
from srm_drill.generate.givens import kind_fault, length_fault, with_defaults
from srm_drill.record.drill import Drill, Problem, class_letters
from srm_drill.record.givens import given_text

OWN_CASE = "own"


def own_problem(
    drill: Drill, type_id: str, given: Mapping[str, str], names: Sequence[str] = ()
) -> Problem:
    """The problem that the typed givens describe, not yet solved."""
    kind = drill.content.types[type_id]
    typed = _by_name(type_id, kind, given)
    classes = _classes(kind, typed, names)
    values = {name: _value(name, kind.givens[name], text, classes) for name, text in typed.items()}
    values = with_defaults(kind, _with_columns(kind, values, len(classes)), len(classes))
    for name in typed:
        if not applies(when := kind.givens[name].when, values):
            raise DrillError(f"{type_id} has no given {name!r} here; see {listed(list(when))}.")
    if fault := length_fault(kind, values, len(classes)):
        raise DrillError(fault)
    texts = {name: given_text(kind.givens[name], value, classes) for name, value in values.items()}
    stories = drill.content.stories.items()
    # With no plain story, the wording still needs a story's words. One's classes would not fit.
    fitting = [(n, s) for n, s in stories if kind.stories in s.suits and not s.classes]
    story = min(fitting, key=lambda pair: not pair[1].plain)[0] if fitting else ""
    return Problem(type_id, (), OWN_CASE, story, classes, (), texts)


def _with_columns(kind: ProblemType, values: dict[str, Value], classes: int) -> dict[str, Value]:
    """A matrix typed as one row is one column, if only that fits the other givens."""
    if length_fault(kind, values, classes):
        for name, value in values.items():
            if len(each_of(kind.givens[name].per)) == 2 and len(value) == 1:
                turned = values | {name: tuple(zip(*value, strict=True))}
                if not length_fault(kind, turned, classes):
                    return turned
    return values


def _by_name(type_id: str, kind: ProblemType, given: Mapping[str, str]) -> dict[str, str]:
    typed = {spelled(name): text for name, text in given.items()}
    for name, text in list(typed.items()):
        if name not in kind.givens:
            raise DrillError(f"{type_id} has no given {name!r}.{suggestion(name, kind.givens)}")
        word, colon, rest = text.partition(":")
        # A word may bring the given of that name along, as in order:B,A,C.
        if colon and kind.givens[name].words and spelled(word) in kind.givens:
            typed |= {name: word, spelled(word): rest}
    return {name: typed[name] for name in kind.givens if name in typed}


def _items(name: str, text: str, separator: str = ",") -> list[str]:
    items = [item.strip() for item in text.strip().strip(separator).split(separator)]
    if len(items) > limits.TABLE_ROWS:
        raise DrillError(f"{name} has {len(items):,} entries; the limit is {limits.TABLE_ROWS}.")
    if not all(items):
        raise DrillError(f"{name} has an empty entry. Separate the values with single commas.")
    return items


def _classes(kind: ProblemType, typed: Mapping[str, str], names: Sequence[str]) -> tuple[str, ...]:
    if not kind.classes:
        if names:
            raise DrillError("This problem has no classes to name.")
        return ()
    givens, (low, high) = kind.givens, kind.classes
    labels = [
        x for name in typed if givens[name].kind == "label" for x in _items(name, typed[name])
    ]
    by_class = (name for name in typed if each_of(givens[name].per) == (CLASS,))
    count = next((len(_items(name, typed[name])) for name in by_class), low)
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
        if spelling in ("", "tie") or len(name) > limits.CLASS_NAME or not name.isprintable():
            raise DrillError(
                f"A class cannot be called {name[:50]!r}: use 1 to {limits.CLASS_NAME} printable "
                "characters, and not the word tie."
            )
    return tuple(classes) or class_letters(count)


def _value(name: str, given: Given, text: str, classes: tuple[str, ...]) -> Value:
    def item(entry: str) -> Value:
        if given.words:
            return _word(name, given, entry)
        return (
            _label(name, entry, classes) if given.kind == "label" else _number(name, given, entry)
        )

    rank = len(each_of(given.per))
    if rank < 2:
        values = tuple(map(item, _items(name, text.replace(";", ",")))) if rank else item(text)
        return _with_short_sum(name, values) if rank and given.kind != "probability" else values
    rows = [_items(name, row) for row in _items(name, text, ";")]
    advice = "Put commas within a row and semicolons between rows."
    if len(set(map(len, rows))) > 1:
        raise DrillError(f"{name}: its rows differ in length. {advice}")
    if len(rows) * len(rows[0]) > limits.FORMULA_LIST:
        raise DrillError(f"{name} has more than the limit of {limits.FORMULA_LIST:,} values.")
    return tuple(tuple(map(item, row)) for row in rows)


def _word(name: str, given: Given, text: str) -> str:
    word = given.spellings.get(spelled(text), spelled(text))
    if word not in given.words:
        raise DrillError(f"{name}: there is no {name} {word!r}.{suggestion(word, given.words)}")
    return word


def _label(name: str, label: str, classes: tuple[str, ...]) -> Fraction:
    spellings = [tidy(known) for known in classes]
    if tidy(label) not in spellings:
        raise DrillError(f"{name}: {label!r} is not a class.{suggestion(label, classes)}")
    return Fraction(spellings.index(tidy(label)) + 1)


def _number(name: str, given: Given, text: str) -> Fraction:
    if sum(character.isdigit() for character in text) > limits.GIVEN_DIGITS:
        raise DrillError(f"{name}: a value has more than {limits.GIVEN_DIGITS} digits.")
    readings = read_number(text)
    if readings[1:]:
        raise DrillError(f"{name}: {two_readings(text, readings)}")
    if not readings:
        raise DrillError(
            f"{name}: {text[:40]!r} is not one number. Write it as 3, 0.25, 1/4 or 25%."
        )
    if abs(readings[0]) >= 10**limits.GIVEN_DIGITS:
        raise DrillError(
            f"{name}: {text.strip()} has more than {limits.GIVEN_DIGITS} digits in full."
        )
    if reason := kind_fault(given, readings[0], 0):
        raise DrillError(f"{name}: {text.strip()} will not do, as {reason}.")
    return readings[0]


def two_readings(text: str, readings: Sequence[Fraction]) -> str:
    either = listed([f"{float(reading):.15g}" for reading in readings], "or")
    return f"{text[:40]!r} could mean {either}. Write the one that you mean."


def _with_short_sum(name: str, values: Value) -> Value:
    """Past this, an exact sum of the values would be too long to keep."""
    denominators = (value.denominator for value in values if not isinstance(value, str))
    if lcm(*denominators) >= 10**limits.COMMON_DENOMINATOR_DIGITS:
        raise DrillError(
            f"{name}: the common denominator of these fractions has more than "
            f"{limits.COMMON_DENOMINATOR_DIGITS:,} digits. Give them as decimals."
        )
    return values
