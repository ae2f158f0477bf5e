"""Drawing one fair problem for a slot, within a bounded number of tries."""

from collections import Counter
from collections.abc import Callable, Container, Hashable, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from srm_drill.bank.content import Range
from srm_drill.bank.problem_type import CLASSES, QUOTING, ProblemType
from srm_drill.bank.variant import TypeFault
from srm_drill.core.errors import DrillError
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.evaluation import Evaluator
from srm_drill.formula.values import flattened
from srm_drill.generate.draw import Draw, class_order, drawn_givens, draws_of
from srm_drill.generate.fairness import (
    Traps,
    items_of,
    require,
    require_case,
    require_markable,
    written_asks,
)
from srm_drill.generate.givens import (
    is_printable,
    kind_fault,
    length_fault,
    refusal_of,
    with_defaults,
)
from srm_drill.generate.guessing import OPTIONS
from srm_drill.generate.options import as_choice, possible_questions
from srm_drill.generate.posers import POSERS
from srm_drill.generate.posers.posing import Posing
from srm_drill.generate.stream import RandomStream
from srm_drill.record.drill import Asked, Drill, Problem, Slot, class_letters
from srm_drill.record.exercise import Exercise
from srm_drill.record.givens import given_text, working_on

T = TypeVar("T")
TRIES = 3000
# A case is taken as used up when this many draws have been seen before.
REPEATS_BEFORE_GIVING_UP = 300
# In operations, for all the tries together: a few seconds.
_MOST_WORK = 20_000_000


class Exhausted(Exception):
    """Every fair draw of the case has been seen before."""


class Undrawable(DrillError):
    """No draw was fair. `key` is where the type's file can be mended."""

    def __init__(self, slot: Slot, case: str, key: str, reason: str) -> None:
        super().__init__(f"Problem {slot.number} ({slot.type}, case {case}): {reason}")
        self.key = key


def signature(problem: Problem) -> Hashable:
    """Equal for problems with the same numbers or quotations, whatever their story."""
    return problem.type, tuple(problem.given.values()), frozenset(problem.quoted)


class ProblemDrawer:
    """Draws one problem: slot `slot`, on a sheet that already has the `earlier` problems."""

    def __init__(
        self, drill: Drill, slot: Slot, stream: RandomStream, earlier: Sequence[Problem]
    ) -> None:
        self.drill = drill
        self.slot = slot
        self.stream = stream
        self.earlier = earlier
        self.on_sheet = {signature(problem) for problem in earlier}
        # Settled before any draw, so that rejecting draws cannot favor a letter.
        self.rank = stream.below(OPTIONS) if slot.style == "choice" else 0
        self._evaluators: list[Evaluator] = []

    def draw(self, case: str, seen: Container[Hashable]) -> Problem:
        """A fair problem of the case that is new to this sheet and to `seen`, still unsolved."""
        try:
            return self._persist(case, lambda: self._try(case, seen))
        except Exhausted:
            # A draw that was seen is not screened, so the case may have no fair draw at all.
            self._persist(case, lambda: self._try(case, ()))
            raise

    def parts(self, case: str) -> list[Asked]:
        """What a written problem of the case asks, found from one draw."""
        return self._persist(
            case, lambda: _asked(self._numbers(self.slot.type, case, self.slot.ranges))
        )

    def _persist(self, case: str, attempt: Callable[[], T]) -> T:
        failures: Counter[tuple[str, str, bool]] = Counter()
        repeats = work = 0
        while failures.total() + repeats < TRIES and work < _MOST_WORK:
            try:
                return attempt()
            except FormulaError as error:
                fault = error if isinstance(error, TypeFault) else TypeFault("", error)
                failures[fault.key, str(fault), fault.is_condition] += 1
            except Exhausted:
                repeats += 1
                if repeats == REPEATS_BEFORE_GIVING_UP:
                    break
            finally:
                work += sum(evaluator.work_done for evaluator in self._evaluators)
                self._evaluators.clear()
        if repeats:
            raise Exhausted
        (key, message, is_condition), _ = failures.most_common(1)[0]
        kind = self.drill.content.types[self.slot.type]
        raise Undrawable(
            self.slot, case, key, _why(kind, failures.total(), key, message, is_condition)
        )

    def _try(self, case: str, seen: Container[Hashable]) -> Problem:
        slot, kind = self.slot, self.drill.content.types[self.slot.type]
        if kind.poses:
            posing = Posing(
                self.drill.content, slot, case, self.rank, self.stream, self.earlier, self._other
            )
            return self._new(replace(POSERS[kind.poses](posing), case=case), seen)
        exercise = self._numbers(slot.type, case, slot.ranges)
        self._new(exercise.problem, seen)
        if slot.style == "written":
            asked = _asked(exercise)
            require(asked == exercise.asked, "every sheet has the same parts", "sizes")
            return _screened(exercise, asked).problem
        entry = exercise.type.drawn_cases[case]
        asked = self.stream.pick(
            self.stream.pick(possible_questions(exercise, entry.choices, entry.asks))
        )
        return as_choice(_screened(exercise, asked), asked, self.rank, self.stream)

    def _new(self, problem: Problem, seen: Container[Hashable]) -> Problem:
        if signature(problem) in self.on_sheet or signature(problem) in seen:
            raise Exhausted
        return problem

    def _numbers(self, type_id: str, case: str, ranges: Mapping[str, Range]) -> Exercise:
        content = self.drill.content
        kind = content.types[type_id]
        count = ranges[CLASSES][0] if kind.classes else 0
        story_id = self._story(kind, count)
        story, classes = content.stories.get(story_id), class_letters(count)
        order = class_order(kind, story, count, self.stream)
        draws = draws_of(kind, case, Draw(self.stream, ranges, story, order))
        self._evaluators.append(draws)
        values = with_defaults(kind, drawn_givens(kind, case, draws), count)
        for name, value in values.items():
            for item in flattened(value):
                if fault := kind_fault(kind.givens[name], item, count):
                    require(False, f"{name} suits its kind: {fault}", f"draw.{name}")
                if not is_printable(item):
                    require(False, f"{name} is short enough to print; round it", f"draw.{name}")
        if fault := length_fault(kind, values, count):
            raise TypeFault("draw", fault.partition(". ")[0].lower())
        names = tuple(story.classes[place].name for place in order) if story else ()
        given = {name: given_text(kind.givens[name], values[name], classes) for name in values}
        exercise = Exercise(
            self.drill, self.slot, Problem(type_id, (), case, story_id, classes, names, given)
        )
        exercise.working = working_on(exercise.variant, values, classes)
        self._evaluators.append(exercise.working)
        require_case(exercise, draws)
        if refusal := refusal_of(exercise):
            require(False, f"this does not arise: {refusal.rstrip('.')}", "draw")
        return exercise

    def _story(self, kind: ProblemType, classes: int) -> str:
        if not kind.stories:
            return ""
        fitting = [
            story_id
            for story_id, story in self.drill.content.stories.items()
            if kind.stories in story.suits
            and not story.plain
            and classes in (0, len(story.classes))
        ]
        wanted = f"with {classes} classes" if classes else f"that suits {kind.stories}"
        require(fitting, f"the bank has a story {wanted}", "stories")
        told = {problem.story for problem in self.earlier}
        return self.stream.pick([story for story in fitting if story not in told] or fitting)

    def _other(self, type_id: str) -> Exercise:
        """A problem of another type, for a question about it."""
        kind = self.drill.content.types[type_id]
        ranges = dict(kind.ranges)
        if kind.classes:
            low, high = self.slot.ranges.get(CLASSES) or ranges.get(CLASSES) or kind.classes
            ranges[CLASSES] = (min(low, kind.classes[1]), min(high, kind.classes[1]))
        ranges = with_sizes_settled(kind, ranges, self.stream)
        classes = ranges.get(CLASSES, (0,))[0]
        return self._numbers(type_id, self.stream.pick(kind.cases_for(classes)), ranges)


def with_sizes_settled(
    kind: ProblemType, ranges: Mapping[str, Range], stream: RandomStream
) -> dict[str, Range]:
    sizes = [name for name in ranges if name in kind.sizes or (name == CLASSES and kind.classes)]
    return {**ranges, **{name: (size := stream.between(*ranges[name]), size) for name in sizes}}


def _asked(exercise: Exercise) -> list[Asked]:
    case = exercise.type.drawn_cases[exercise.problem.case]
    asked = items_of(exercise.working, written_asks(exercise, case.asks))
    if not asked:
        raise TypeFault("asks", "its givens settle nothing that is asked")
    return asked


def _screened(exercise: Exercise, asked: Sequence[Asked]) -> Exercise:
    require_markable(exercise, asked)
    traps = Traps(exercise, asked)
    traps.require_all_punished()
    exercise.problem = replace(exercise.problem, traps=traps.by_part)
    return exercise


def _why(kind: ProblemType, tries: int, key: str, message: str, is_condition: bool) -> str:
    if not is_condition:
        return f"{key or 'a formula'} cannot be worked out: {message}."
    remedy = "Widen its ranges, or change its case or its number of classes."
    if kind.poses in QUOTING:
        remedy = (
            "Pin other statements."
            if key == "statements"
            else "Add statements with other ideas to statements.toml."
        )
    elif key == "sizes":
        remedy = "List what varies under `sizes`, or give the case a `group` of its own."
    elif key.startswith("mistakes."):
        remedy = "It gives the key: mend its formula, or list it under the case's `excused`."
    failed = f"The condition that failed most was that {message}."
    return f"none of {tries:,} draws was fair. {failed} {remedy}"
