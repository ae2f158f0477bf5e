"""The words of a drill: stories, statements, studies, feedback and each type's wording.

These are the shapes of the question bank's files, and a record keeps a copy of what it uses.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Text = Annotated[str, Meta(min_length=1, max_length=5000)]
Source = Literal["voting", "weights"]
_Share = Annotated[float, Meta(gt=0, lt=1)]
_Bound = Annotated[int, Meta(ge=1, le=10**7)]
Range = tuple[_Bound, _Bound]

# The story told around an instructor's own numbers.
PLAIN_STORY = "plain"


class Entry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, rename="kebab"):
    """Something that a person writes in TOML."""


class StoryClass(Entry, frozen=True):
    name: Text
    share: tuple[_Share, _Share]


class Story(Entry, frozen=True):
    setting: Text
    item: Text
    items: Text
    population: Text
    cost: Text
    predictors: tuple[Text, ...] = ()
    classes: tuple[StoryClass, ...] = ()


class Statement(Entry, frozen=True):
    text: Text
    true: bool
    explanation: Text
    source: Source
    topics: Annotated[tuple[Text, ...], Meta(min_length=1)]


class Study(Entry, frozen=True):
    text: Text
    situation: Text
    explanation: Text


class MistakeText(Entry, frozen=True):
    name: Text
    # Completes "This is consistent with ...".
    did: Text
    fix: Text


class AskText(Entry, frozen=True):
    prompt: Text
    label: Text
    choice: str = ""


class FigureText(Entry, frozen=True):
    alt: Text
    axes: tuple[str, str] = ("", "")
    series: tuple[str, str] = ("", "")


class Wording(Entry, frozen=True):
    """All that is said about one form of one problem type."""

    title: Text
    summary: Text
    level: Annotated[int, Meta(ge=1, le=5)]
    source: Literal["voting", "weights", "both"]
    question: Text
    method: Text
    core: bool = False
    after_table: str = ""
    check: str = ""
    row_heading: str = ""
    columns: dict[str, str] = {}
    asks: dict[str, AskText] = {}
    steps: dict[str, str] = {}
    options: dict[str, str] = {}
    cases: dict[str, str] = {}
    ranges: dict[str, Range] = {}
    figure: FigureText | None = None
    # Feedback on the mistakes that only this type has.
    mistakes: dict[str, MistakeText] = {}


class Content(Struct, frozen=True):
    wording: dict[str, Wording]
    mistakes: dict[str, MistakeText]
    stories: dict[str, Story]
    statements: dict[str, Statement]
    studies: dict[str, Study]
