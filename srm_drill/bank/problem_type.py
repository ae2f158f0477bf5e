"""The shape of a problem type's file. docs/writing-types.md says what each key means."""

import re
from functools import cached_property
from typing import Annotated, Any, Literal
from zlib import crc32

from msgspec import Meta, Struct, field, json

from srm_drill.bank.content import Entry, MistakeText, Range, Statement, Story, Study, Text
from srm_drill.document.figures import FigureSpec

# The name of a type, or of anything in one.
ID = re.compile(r"[a-z][a-z0-9]{0,30}(-[a-z0-9]{1,30}){0,6}")
# The axis of a story's classes, and the name of their number in a formula.
CLASS, CLASSES = "class", "classes"
Formula = str
Some = str | tuple[str, ...]
# For each given that is named: whether it must be there, or the words that it may be.
When = Annotated[dict[str, bool | Some], Meta(examples=['when = { link = "logit" }'])]
GivenKind = Literal[
    "number",
    "positive",
    "non-negative",
    "whole",
    "count",
    "positive-count",
    "share",
    "positive-share",
    "probability",
    "label",
]
AskKind = Literal["number", "share", "count", "pick", "winner", "set", "yes-no"]
NUMBER_KINDS = frozenset({"number", "share", "count"})
Poser = Literal["statements", "one-statement", "study", "working", "fixed"]
# The posers that quote the bank's statements.
QUOTING = ("statements", "one-statement")


def each_of(some: Some) -> tuple[str, ...]:
    return some if isinstance(some, tuple) else (some,) if some else ()


class Axis(Entry, frozen=True):
    noun: str = ""
    labels: Literal["numbers", "letters", "roman", "names"] = "numbers"
    start: Formula = "1"
    # The names themselves, or the story's list of them, or a list of numbers in the problem.
    names: Some = ()
    size: Formula = ""


class Given(Entry, frozen=True):
    kind: GivenKind = "number"
    per: Some = ()
    symbol: str = ""
    means: str = ""
    # For a given that is a word: each one that it may be, and how a question says it.
    words: Annotated[dict[str, str], Meta(examples=['words = { end = "at the end" }'])] = {}
    spellings: dict[str, str] = {}
    default: Some = ()
    when: When = {}
    places: Annotated[int, Meta(ge=0, le=8)] | None = None
    hidden: bool = False
    # Why a value of the wrong kind will not do, in place of the usual words.
    reason: str = ""


class Way(Entry, frozen=True):
    formula: Formula = field(name="is")
    why: str = ""


class Step(Entry, frozen=True):
    # The ways to reach it, of which the first that the givens allow is taken.
    formula: Formula | tuple[Formula | Way, ...] = field(name="is", default=())
    solves: Formula = ""
    symbol: str = ""
    means: str = ""
    why: str = ""
    then: str = ""
    # A sentence about one item of a list, which is said for each of them.
    each: str = ""
    per: Some = ()
    among: str = ""
    many: bool = False
    show: Literal["", "lines", "value"] = ""
    stated: bool = False
    places: Annotated[int, Meta(ge=0, le=8)] | None = None
    rounds: bool = False

    @property
    def ways(self) -> list[Way]:
        listed = (self.formula,) if isinstance(self.formula, str) else self.formula
        return [Way(way, self.why) if isinstance(way, str) else way for way in listed]


class Ask(Entry, frozen=True):
    prompt: Text
    label: Text
    choice: str = ""
    meaning: str = ""
    kind: AskKind = "number"
    # Whether a pick may be of nothing.
    none: bool = False
    least: Formula = ""
    most: Formula = ""
    # A step by which the student may divide all of these answers alike.
    scale: str = ""
    routes: tuple[Formula, ...] = ()
    choice_only: bool = False
    # What several answers must meet to stand together in a wrong option.
    offered_if: Formula = ""


class MistakeEntry(Entry, frozen=True):
    instead: dict[str, Some] = {}
    slip: bool = False
    name: str = ""
    did: str = ""
    fix: str = ""


class Refusal(Entry, frozen=True):
    when: Formula
    say: Text


# One ask, of which one item is asked; or several, which are answered together and whole.
Choices = tuple[str | tuple[str, ...], ...]


class Case(Entry, frozen=True):
    about: Text
    given: tuple[str, ...] = ()
    asks: tuple[str, ...] = ()
    choices: Choices = ()
    draw: dict[str, Formula] = {}
    require: Some = ()
    # The winners that are ties in this case. No other pick may be one.
    ties: tuple[str, ...] = ()
    # Wrong methods that give the key here, which is the point of the case.
    excused: tuple[str, ...] = ()
    group: str = ""
    fewest_classes: int = 0
    # What a type with no numbers needs to pose this case.
    settings: dict[str, Some] = {}


class ProblemType(Entry, frozen=True, dict=True):
    title: Text
    summary: Text
    question: Text
    method: Text
    topics: Some = ()
    # What it quotes from when nothing says; otherwise that is the whole syllabus.
    usual_topic: str = ""
    level: Annotated[int, Meta(ge=1, le=5)] = 2
    core: bool | None = None
    # What the work of a written problem is worth, where no recipe says.
    marks: Annotated[float, Meta(gt=0, le=1000)] | None = None
    stories: str = ""
    # The fewest and the most classes, if it has any.
    classes: Range | None = None
    shuffle_classes: bool = True
    working: Literal["decimals", "fractions"] = "decimals"
    example: str = ""
    after_table: str = ""
    check: str = ""
    checks: Some = ()
    verify: Some = ()
    require: Some = ()
    excused: tuple[str, ...] = ()
    choices: Choices = ()
    sizes: tuple[str, ...] = ()
    poses: Poser | None = None
    options: dict[str, str] = {}
    ranges: dict[str, Range] = {}
    axes: dict[str, Axis] = {}
    givens: dict[str, Given] = {}
    columns: dict[str, str] = {}
    draw: dict[str, Formula] = {}
    steps: dict[str, Step] = {}
    asks: dict[str, Ask] = {}
    mistakes: dict[str, MistakeEntry] = {}
    figures: dict[str, FigureSpec] = {}
    cases: dict[str, Case] = {}
    refuse: tuple[Refusal, ...] = ()
    # Each has a `when`, and any keys that it lays over the type's.
    forms: dict[str, dict[str, Any]] = {}

    @cached_property
    def fingerprint(self) -> str:
        """It changes with the draws and the mistakes' formulas, but not with wording or ranges."""
        draws = [self.draw, *(case.draw for case in self.cases.values())]
        return f"{crc32(json.encode((draws, [m.instead for m in self.mistakes.values()]))):08x}"

    @cached_property
    def variants(self) -> dict[object, Any]:
        """Those worked out so far; see variant."""
        return {}

    @cached_property
    def mistake_ids(self) -> list[str]:
        """In the order of their bits in a recorded problem."""
        of_forms = (name for form in self.forms.values() for name in form.get("mistakes", ()))
        return list(dict.fromkeys((*self.mistakes, *of_forms, ROUNDED_EARLY)))

    @property
    def conditions(self) -> list[tuple[str, str]]:
        """All that must hold when the working is right, each with its key."""
        return [(key, text) for key in ("checks", "verify") for text in each_of(getattr(self, key))]

    @property
    def drawn_cases(self) -> dict[str, Case]:
        return self.cases or _USUAL_CASE

    def cases_for(self, classes: int) -> list[str]:
        return [name for name, case in self.drawn_cases.items() if case.fewest_classes <= classes]


ROUNDED_EARLY = "rounded-early"
_USUAL_CASE = {"usual": Case("the usual case")}


class Content(Struct, frozen=True):
    """All that a drill takes from the bank."""

    types: dict[str, ProblemType]
    mistakes: dict[str, MistakeText]
    stories: dict[str, Story]
    statements: dict[str, Statement]
    studies: dict[str, Study]
    # What the statements of a lesson or a topic are about, in words.
    subjects: dict[str, str] = {}
