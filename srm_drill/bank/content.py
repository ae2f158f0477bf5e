"""The words of a bank: topics, stories, statements, studies, lessons and feedback on mistakes.

These are the shapes of the bank's files, and a record keeps a copy of what it uses.
"""

from collections.abc import Container, Iterable
from typing import Annotated

from msgspec import Meta, Struct

Text = Annotated[str, Meta(min_length=1, max_length=5000)]
_Share = Annotated[float, Meta(gt=0, lt=1)]
_Bound = Annotated[int, Meta(ge=-(10**7), le=10**7)]
Range = tuple[_Bound, _Bound]

# The kind of story that has classes, and that a story suits unless it says otherwise.
CLASSIFICATION = "classification"


class Entry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, rename="kebab"):
    """Something that a person writes in TOML."""


class Topic(Entry, frozen=True):
    title: Text
    # The least and the greatest percent of the exam; none for a topic that is not on it.
    weight: tuple[float, float] | None = None
    # What completes "statements about", if the title does not.
    subject: str = ""


class StoryClass(Entry, frozen=True):
    name: Text
    share: tuple[_Share, _Share]


class Story(Entry, frozen=True):
    setting: Text
    # The kinds of story that it is, of which a type's `stories` names one.
    suits: tuple[Text, ...] = (CLASSIFICATION,)
    # Whether it is told around a person's own numbers, and never drawn.
    plain: bool = False
    item: str = ""
    items: str = ""
    population: str = ""
    cost: str = ""
    predictors: tuple[Text, ...] = ()
    classes: tuple[StoryClass, ...] = ()
    # Whether the classes lie on a scale, so that they must not be shuffled.
    ordered: bool = False
    words: dict[str, str | tuple[str, ...]] = {}
    numbers: dict[str, float | tuple[float | tuple[float, ...], ...]] = {}

    @property
    def vocabulary(self) -> dict[str, str | tuple[str, ...]]:
        """All that a placeholder can name."""
        fixed = ("setting", "item", "items", "population", "cost", "predictors")
        return {name: getattr(self, name) for name in fixed if getattr(self, name)} | self.words


class Statement(Entry, frozen=True):
    text: Text
    true: bool
    explanation: Text
    # A question never joins statements that share one, so that none gives another away.
    ideas: Annotated[tuple[Text, ...], Meta(min_length=1, examples=['ideas = ["ties"]'])]
    topic: Text
    lesson: str = ""


def are_ample(statements: Iterable[Statement], topics: Container[str]) -> bool:
    """Whether those on the topics can fill any question, which may need four of one truth."""
    distinct = {(item.true, item.ideas) for item in statements if item.topic in topics}
    return all(sum(true == wanted for true, _ in distinct) >= 4 for wanted in (True, False))


class Study(Entry, frozen=True):
    text: Text
    situation: Text
    explanation: Text


class Section(Entry, frozen=True):
    heading: Text
    text: Text


class Lesson(Entry, frozen=True):
    title: Text
    # Completes "statements about ...".
    subject: Text
    summary: Text
    topic: Text
    # Its place within the topic, and the lessons to read first.
    order: int = 0
    after: tuple[str, ...] = ()
    # The types that practice it, and the one of which it works an example.
    types: tuple[str, ...] = ()
    example: str = ""
    # The example's case, if not the type's first.
    example_case: str = ""
    reading: tuple[Text, ...] = ()
    traps: tuple[Text, ...] = ()
    section: tuple[Section, ...] = ()
    symbols: dict[str, Text] = {}


class FormulaPick(Entry, frozen=True):
    """A step of a type, for the formula sheet."""

    # What it is, and when it holds.
    label: Text
    # TYPE/STEP, or a step of the group's type.
    step: Text
    # The case whose givens it is worked from, if not the first, and those of them that are words.
    case: str = ""
    words: dict[str, str] = {}
    # Whether the conditions in its formula hold.
    branch: bool | None = None
    # For a name or any other part of the formula. A step with an empty symbol is written out.
    symbols: dict[str, str] = {}


class FormulaGroup(Entry, frozen=True):
    heading: Text
    # What the symbols stand for.
    where: Text
    formulas: tuple[FormulaPick, ...]
    type: str = ""
    symbols: dict[str, str] = {}


class MistakeText(Entry, frozen=True):
    name: Text
    # Completes "This is consistent with ...".
    did: Text
    fix: Text
