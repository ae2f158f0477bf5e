"""A recorded problem in its drill, with what can be derived from the two."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, cast

from srm_drill.bank.content import Statement, Story
from srm_drill.bank.problem_type import CLASS, NUMBER_KINDS, QUOTING, Ask, ProblemType, each_of
from srm_drill.bank.variant import Variant, variant_of
from srm_drill.core.errors import listed
from srm_drill.core.exact import decimal_text, fraction
from srm_drill.formula.method import Method, Working
from srm_drill.record.axes import Axes
from srm_drill.record.drill import OPTION_LETTERS, Asked, Drill, Problem, Sheet, Slot
from srm_drill.record.givens import start_working

YES_OR_NO = ("yes", "no")
NONE = "none"
AnswerKind = Literal["number", "choice", "winner", "pick", "set", "yes-no"]


class Exercise:
    """One problem together with all that is needed to print and mark it."""

    def __init__(self, drill: Drill, slot: Slot, problem: Problem) -> None:
        self.drill = drill
        self.slot = slot
        self.problem = problem

    @cached_property
    def variant(self) -> Variant:
        return variant_of(self.drill.content.types[self.problem.type], self.problem.given)

    @cached_property
    def type(self) -> ProblemType:
        return self.variant.type

    @cached_property
    def method(self) -> Method:
        return self.variant.method

    @property
    def title(self) -> str:
        return self.drill.content.types[self.slot.type].title

    @property
    def statements(self) -> list[Statement]:
        known = self.drill.content.statements
        return [known[name] for name in self.problem.quoted] if self.type.poses in QUOTING else []

    @property
    def topic(self) -> str:
        """The one that it counts toward, if any."""
        usual = self.slot.topics or each_of(self.drill.content.types[self.slot.type].topics)
        return next(iter([item.topic for item in self.statements] or usual), "")

    @property
    def story(self) -> Story | None:
        return self.drill.content.stories.get(self.problem.story)

    @cached_property
    def working(self) -> Working:
        return start_working(self.variant, self.problem.given, self.problem.classes)

    @cached_property
    def axes(self) -> Axes:
        problem = self.problem
        return Axes(self.type, self.working, self.story, problem.classes, problem.names)

    @property
    def asked(self) -> Sequence[Asked]:
        """What the student works out, in either style."""
        if self.problem.options:
            return self.problem.asked
        return [(part.asks, part.index) for part in self.slot.parts]

    def ask(self, position: int) -> Ask:
        return self.type.asks[self.slot.parts[position].asks]

    def kind(self, position: int) -> AnswerKind:
        if self.problem.options:
            return "choice"
        kind = self.ask(position).kind
        return "number" if kind in NUMBER_KINDS else cast(AnswerKind, kind)

    def labels_for(self, name: str) -> Sequence[str]:
        """What an ask that is not for a number picks among."""
        if self.type.asks[name].kind == "yes-no":
            return YES_OR_NO
        among = self.type.steps[name].among
        return self.problem.classes if among == CLASS else self.axes.labels(among)

    def labels(self, position: int) -> Sequence[str]:
        if self.problem.options:
            return OPTION_LETTERS[: len(self.problem.options)]
        return self.labels_for(self.slot.parts[position].asks)

    def shown_key(self, position: int) -> str:
        """The key as it is printed: four decimals, what is picked or a tie, or a letter."""
        key = self.problem.key[position]
        if isinstance(key, str):
            return decimal_text(fraction(key))
        return pick_text(key, is_set=self.kind(position) == "set")


def exercises_of(drill: Drill, sheet: Sheet) -> list[Exercise]:
    return [Exercise(drill, *pair) for pair in zip(drill.slots, sheet.problems, strict=True)]


def pick_text(labels: Sequence[str], *, is_set: bool = False) -> str:
    return listed(labels) or NONE if is_set or len(labels) < 2 else f"tie between {listed(labels)}"
