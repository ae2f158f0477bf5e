"""Filling the bank's placeholders with one problem's story and values."""

from collections.abc import Sequence

from srm_drill.bank.placeholders import (
    CLASS_PLACEHOLDERS,
    EACH,
    ITEM_PLACEHOLDERS,
    SUBJECT,
    read_placeholder,
)
from srm_drill.bank.problem_type import CLASS, CLASSES, NUMBER_KINDS, QUOTING, each_of
from srm_drill.core.errors import listed
from srm_drill.core.exact import Fraction, decimal_text, places_needed
from srm_drill.document.markup import filled, text_blocks
from srm_drill.document.nodes import Block, Phrase
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.evaluation import NO_SCOPE, Evaluator, Scope
from srm_drill.formula.expression import Expr
from srm_drill.formula.operations.picks import as_positions
from srm_drill.formula.values import Value, flattened, holds
from srm_drill.record.drill import Asked
from srm_drill.record.exercise import NONE, YES_OR_NO, Exercise, pick_text

_MOST_PLACES = {True: 8, False: 6}
_SHARES = ("share", "positive-share", "probability")
_GROUPED_DIGITS = range(5, 13)
# Only an approximated root or logarithm has a denominator this long.
_LONGEST_FRACTION = 10**40
_LONGEST_GIVEN_FRACTION = 10**31


def signed(text: str) -> str:
    return text.replace("-", "−")


def rounded_text(value: Fraction, places: int = 4) -> str:
    """To so many decimals, or to as many more as a small value needs to show three digits."""
    while value and abs(value) * 10**places < 100 and places < 20:
        places += 1
    return decimal_text(value, places)


def exact_texts(exercise: Exercise, name: str, values: Sequence[Fraction]) -> list[str | None]:
    """Values of a given or step written exactly, or None for each that has no short form."""
    kind = exercise.type
    is_given = name in exercise.problem.given
    entry = kind.givens[name] if is_given else kind.steps.get(name)
    in_fractions = is_given or kind.working == "fractions"
    most = 4 if in_fractions and not is_given else _MOST_PLACES[is_given]
    places, least = places_needed(values, most), entry.places if entry else None
    if least is None and is_given:
        least = 2 if kind.givens[name].kind in _SHARES else 0
    if places is not None and least is not None:
        return [decimal_text(value, max(places, least)) for value in values]
    if places is None and in_fractions:
        longest = _LONGEST_GIVEN_FRACTION**2 if is_given else _LONGEST_FRACTION
        return [str(value) if value.denominator <= longest else None for value in values]
    needed = (places_needed((value,), most) for value in values)
    return [
        None if count is None else decimal_text(value, count)
        for value, count in zip(values, needed, strict=True)
    ]


def _grouped(text: str) -> str:
    whole, point, decimals = text.partition(".")
    is_long = whole.lstrip("-").isdigit() and len(whole.lstrip("-")) in _GROUPED_DIGITS
    return f"{int(whole):,}{point}{decimals}" if is_long else text


def value_texts(exercise: Exercise, name: str, value: Value, *, grouped: bool = False) -> list[str]:
    """Each item of a value as a page shows it. `grouped` puts commas in long numbers."""
    items = list(flattened(value))
    given = exercise.type.givens.get(name) if name in exercise.problem.given else None
    if given and given.words:
        return [given.words.get(value) or value]
    if given and given.kind == "label":
        return [exercise.problem.classes[int(item) - 1] for item in items]
    step, ask = exercise.type.steps.get(name), exercise.type.asks.get(name)
    if not given and ((step and step.among) or (ask and ask.kind not in NUMBER_KINDS)):
        return [pick_in_words(exercise, name, item) for item in items]
    if any(type(item) is not Fraction for item in items):
        return [item if isinstance(item, str) else _positions(item) for item in items]
    texts = zip(exact_texts(exercise, name, items), items, strict=True)
    plain = (text or rounded_text(item) for text, item in texts)
    return [signed(_grouped(text) if grouped else text) for text in plain]


def _positions(pick: Value) -> str:
    return listed([str(position) for position in sorted(as_positions(pick))]) or NONE


def pick_in_words(exercise: Exercise, name: str, value: Value) -> str:
    """Such as "class B", "a tie between A and B", "1, 3 and 4" or "yes"."""
    step, ask, axes = exercise.type.steps[name], exercise.type.asks.get(name), exercise.axes
    if ask and ask.kind == "yes-no":
        return YES_OR_NO[not holds(value)]
    places = [position - 1 for position in sorted(as_positions(value))]
    is_set = step.many or bool(ask and ask.kind == "set")
    if any(not 0 <= place < len(axes.labels(step.among)) for place in places):
        raise FormulaError(f"{name} picks a {step.among} that is not there")
    if len(places) == 1 and not is_set:
        return axes.in_a_sentence(step.among, places[0])
    text = pick_text([axes.label(step.among, place) for place in places], is_set=is_set)
    return text if is_set or not places else f"a {text}"


def evaluated(exercise: Exercise, formula: Expr, scope: Scope = NO_SCOPE) -> Value:
    """A formula of the wording or of a figure, which may use the story and the axes."""
    values = {name: exercise.working[name] for name in formula.names if name not in scope}
    return Evaluator({}, values, context=exercise.axes).evaluate(formula, scope)


def is_stated(exercise: Exercise, name: str) -> bool:
    """Whether a student may be told this value before answering."""
    step = exercise.type.steps.get(name)
    return name in exercise.problem.given or name == CLASSES or bool(step and step.stated)


class Wording:
    """Words one problem. Unless `solved`, a sentence that would give a result away is left out."""

    def __init__(self, exercise: Exercise, *, solved: bool = False, about: Asked | None = None):
        self.exercise = exercise
        self.solved = solved
        self.about = about

    def phrase(self, text: str) -> Phrase:
        return filled(text, self._fill)

    def blocks(self, text: str) -> list[Block]:
        return text_blocks(text, self._fill)

    def words(self, text: str) -> str:
        return "".join(piece for piece in self.phrase(text) if isinstance(piece, str))

    def _fill(self, placeholder: str, in_math: bool) -> str | None:
        try:
            return self._text(placeholder, in_math)
        except FormulaError:
            return None

    def _text(self, placeholder: str, in_math: bool) -> str | None:
        exercise, reference = self.exercise, read_placeholder(placeholder)
        name, kind = reference.name, exercise.type
        if kind.poses in QUOTING:
            return self._of_quotation(name)
        if name in ITEM_PLACEHOLDERS:
            return self._item(name)
        if name and name not in kind.givens and name not in kind.steps:
            return self._of_story(name)
        if not self.solved and not all(is_stated(exercise, used) for used in reference.names):
            return None
        scope = {EACH: Fraction(self.about[1][0] + 1)} if self.about and self.about[1] else NO_SCOPE
        formula = reference.formula
        value = evaluated(exercise, formula, scope) if formula else exercise.working[name]
        if reference.formula and reference.formula.op == "item":
            name = reference.formula.args[0].text
        if reference.format == "point":
            # A point's coordinates stay on one line.
            texts = value_texts(exercise, name, value)
            return "({})".format(",\u00a0".join(texts)) if texts[1:] else "".join(texts)
        if reference.format:
            texts = [_formatted(item, reference.format) for item in flattened(value)]
        else:
            is_alone = type(value) is not tuple and not in_math
            texts = value_texts(exercise, name, value, grouped=is_alone)
        is_words = type(value) is tuple and all(isinstance(item, str) for item in value)
        return listed(texts) if is_words else ", ".join(texts)

    def _of_quotation(self, name: str) -> str | None:
        """What the statements are about, or a setting of the case."""
        exercise = self.exercise
        if name != SUBJECT:
            settings = exercise.type.drawn_cases[exercise.problem.case].settings
            return listed(each_of(settings[name])) if name in settings else None
        subjects = exercise.drill.content.subjects
        lesson, *others = {item.lesson for item in exercise.statements}
        return (not others and subjects.get(lesson)) or subjects.get(exercise.topic)

    def _item(self, placeholder: str) -> str | None:
        name, index = self.about or ("", ())
        which, _, by_name = placeholder.partition("-")
        if (at := int(which == "across")) >= len(index):
            return None
        axis, axes = self.exercise.method.shapes[name][at : at + 1], self.exercise.axes
        if by_name and any(axis):
            return axes.names(axis[0])[index[at]]
        return axes.label("".join(axis), index[at])

    def _of_story(self, name: str) -> str:
        axes = self.exercise.axes
        if name in CLASS_PLACEHOLDERS and self.exercise.problem.classes:
            titles = axes.titles(CLASS)
            return listed(titles) if name == CLASSES else titles[name == "second"]
        for axis, entry in self.exercise.type.axes.items():
            if entry.names == name:
                return listed(axes.names(axis))
        value = axes.from_story(name)
        texts = value_texts(self.exercise, "", value, grouped=True)
        return listed(texts)


def _formatted(value: Value, format_: str) -> str:
    if type(value) is not Fraction:
        raise FormulaError("only a number can have a format")
    if format_ != "%":
        return signed(_grouped(decimal_text(value, int(format_))))
    places = places_needed((value * 100,), 3)
    return signed(f"{decimal_text(value * 100, 2 if places is None else places)}%")


def ask_label(exercise: Exercise, asked: Asked) -> str:
    return Wording(exercise, about=asked).words(exercise.type.asks[asked[0]].label)
