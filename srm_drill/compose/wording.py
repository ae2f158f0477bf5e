"""Filling the bank's placeholders with one problem's story and values."""

from collections.abc import Callable, Iterable

from srm_drill.core.errors import listed
from srm_drill.core.exact import Fraction, decimal_text, places_needed
from srm_drill.document.markup import Placeholder, parse_text
from srm_drill.document.nodes import Inline, Paragraph, Phrase
from srm_drill.formula.operations import Value
from srm_drill.record.drill import Exercise, winner_text

_MOST_PLACES_IN_A_GIVEN = 8


def class_title(exercise: Exercise, index: int) -> str:
    """A class as a student meets it: "B (fraudulent)"."""
    label, names = exercise.problem.classes[index], exercise.problem.names
    return f"{label} ({names[index]})" if names else label


def _all_classes(exercise: Exercise) -> str:
    return listed([class_title(exercise, index) for index in range(len(exercise.problem.classes))])


def _predictors(exercise: Exercise) -> str:
    return listed(predictor_names(exercise))


STORY_PLACEHOLDERS: dict[str, Callable[[Exercise], str]] = {
    "setting": lambda exercise: exercise.story.setting,
    "item": lambda exercise: exercise.story.item,
    "items": lambda exercise: exercise.story.items,
    "population": lambda exercise: exercise.story.population,
    "cost": lambda exercise: exercise.story.cost,
    "classes": _all_classes,
    "first": lambda exercise: class_title(exercise, 0),
    "second": lambda exercise: class_title(exercise, 1),
    "predictors": _predictors,
}
# In the wording of a part that is about one class or row.
ITEM_PLACEHOLDER = "each"


def predictor_names(exercise: Exercise) -> list[str]:
    points = next(item.name for item in exercise.method.givens if item.kind == "point")
    count = len(exercise.working[points][0])
    named = exercise.story.predictors
    return [named[at] if at < len(named) else f"predictor {at + 1}" for at in range(count)]


def item_label(exercise: Exercise, name: str, index: int) -> str:
    """What item `index` of a given or step is called: its class's label, or its row's number."""
    if exercise.method.named[name].per == "class":
        return exercise.problem.classes[index]
    return str(index + 1)


def given_texts(exercise: Exercise, name: str) -> list[str]:
    """A given's values as the question prints them, with decimals lined up."""
    kind, value = exercise.method.named[name].kind, exercise.working[name]  # type: ignore[union-attr]
    if kind == "label":
        return [exercise.problem.classes[label] for label in value]
    values = value if type(value) is tuple else (value,)
    if kind == "word":
        return list(values)
    is_share = kind in ("share", "positive-share", "probability")
    return exact_texts(values, at_least=2 if is_share else 0, most=_MOST_PLACES_IN_A_GIVEN)


def exact_texts(values: tuple[Fraction, ...], at_least: int = 0, most: int = 4) -> list[str]:
    """Decimals if they write every value exactly, or else fractions."""
    places = places_needed(values, most)
    if places is None:
        return [str(value) for value in values]
    return [decimal_text(value, max(places, at_least)) for value in values]


def step_texts(values: tuple[Fraction, ...]) -> list[str]:
    """As `exact_texts`, but with no zeros added to line the values up."""
    return [text.rstrip("0").rstrip(".") if "." in text else text for text in exact_texts(values)]


def value_in_words(exercise: Exercise, name: str, value: Value) -> str:
    if type(value) is frozenset:
        if exercise.method.named[name].per == "list":
            return listed([str(position + 1) for position in sorted(value)])
        winners = winner_text(tuple(exercise.problem.classes[index] for index in sorted(value)))
        return f"class {winners}" if len(value) == 1 else f"a {winners}"
    return ", ".join(step_texts(value if type(value) is tuple else (value,)))


def _placeholder_text(exercise: Exercise, name: str) -> str:
    if name in STORY_PLACEHOLDERS:
        return STORY_PLACEHOLDERS[name](exercise)
    if name in exercise.method.formulas:
        return value_in_words(exercise, name, exercise.working[name])
    # A point's coordinates stay on one line.
    comma = ",\u00a0" if getattr(exercise.method.named[name], "kind", "") == "number" else ", "
    return comma.join(given_texts(exercise, name)).replace("-", "−")


def phrase(exercise: Exercise, text: str, each: str = "") -> Phrase:
    def filled(name: str) -> str:
        return each if name == ITEM_PLACEHOLDER else _placeholder_text(exercise, name)

    return joined([filled(p.name) if isinstance(p, Placeholder) else p for p in parse_text(text)])


def joined(pieces: Iterable[Inline]) -> Phrase:
    """The pieces, with neighboring texts made one."""
    merged: list[Inline] = []
    for piece in pieces:
        if isinstance(piece, str) and merged and isinstance(merged[-1], str):
            merged[-1] += piece
        else:
            merged.append(piece)
    return tuple(merged)


def paragraphs(exercise: Exercise, text: str) -> list[Paragraph]:
    """Wording in which an empty line starts a paragraph."""
    return [Paragraph(phrase(exercise, part)) for part in text.split("\n\n") if part.strip()]


def plain_phrase(text: str) -> Phrase:
    """Wording that has no placeholders, such as a statement or a mistake's feedback."""
    return tuple(piece for piece in parse_text(text) if not isinstance(piece, Placeholder))
