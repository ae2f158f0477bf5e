"""What the history says of a student: mastery of each type, and mistakes not yet overcome."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct

from srm_drill.bank.bank import Bank
from srm_drill.bank.problem_type import ProblemType
from srm_drill.practice.history import History, Outcome

Status = Literal["new", "weak", "learning", "mastered", "due"]

STREAK_FOR_MASTERY = 3
# Problems that could have shown a mistake and did not, before it counts as overcome.
AVOIDED_TO_OVERCOME = 2
RECENT_PROBLEMS = 200
_PROBLEMS_PER_TYPE = 40
# Each problem counts for this much of the one after it.
_FADING = 0.7
# The weight of an imagined failure, so that one right answer is not full mastery.
_DOUBT = 0.5
_WEAK_BELOW = 0.4
_MASTERY_TO_MOVE_UP = 0.55
_FIRST_REST, _LONGEST_REST = 10, 80
_LONGEST_REST_DAYS = 32
_DAY = 24 * 60 * 60


def type_wording(bank: Bank) -> dict[str, ProblemType]:
    """The wording of every type, easiest first."""
    wording = {type_id: bank.problem_type(type_id) for type_id in bank.headings}
    return dict(sorted(wording.items(), key=lambda entry: entry[1].level))


def mastery(outcomes: Sequence[Outcome]) -> float:
    """From 0 to 1: the mean credit, with the latest problems counting most."""
    earned = possible = 0.0
    for outcome in outcomes:
        fading = _FADING**outcome.coverage
        earned = earned * fading + outcome.credit * outcome.coverage
        possible = possible * fading + outcome.coverage
    return earned / (possible + _DOUBT * _FADING ** max(0, len(outcomes) - 2))


class Standing:
    """How the student stands on one type, by its latest outcomes, oldest first."""

    def __init__(self, outcomes: Sequence[Outcome], problems_done: int, now: float) -> None:
        self.outcomes = outcomes
        self.mastery = mastery(outcomes)
        self.problems_since = problems_done - (outcomes[-1].place if outcomes else 0)
        self.days_since = (now - outcomes[-1].time) / _DAY if outcomes else 0.0
        self.streak = 0
        # Doubles with each success that follows a real break, so cramming does not lengthen it.
        self.rest_days = 1
        before = 0.0
        for outcome in outcomes:
            if outcome.credit < 1:
                self.streak, self.rest_days = 0, 1
            elif outcome.coverage == 1:
                if self.is_mastered and outcome.time - before >= self.rest_days * _DAY / 2:
                    self.rest_days = min(2 * self.rest_days, _LONGEST_REST_DAYS)
                self.streak += 1
            before = outcome.time

    @property
    def is_mastered(self) -> bool:
        return self.streak >= STREAK_FOR_MASTERY

    @property
    def rested(self) -> float:
        """How much of a mastered type's rest has passed, in days or in other problems."""
        problems = min(_FIRST_REST << (self.streak - STREAK_FOR_MASTERY), _LONGEST_REST)
        return max(self.problems_since / problems, self.days_since / self.rest_days)

    @property
    def status(self) -> Status:
        if not self.outcomes:
            return "new"
        if self.is_mastered:
            return "due" if self.days_since >= self.rest_days else "mastered"
        is_weak = self.mastery < _WEAK_BELOW and any(o.credit < 1 for o in self.outcomes)
        return "weak" if is_weak else "learning"


class Habit(Struct):
    """A mistake made in the recent problems."""

    id: str
    times: int = 0
    avoided_since: int = 0
    last_place: int = 0
    # The type and case of each problem in which it was made.
    places: list[tuple[str, str]] = []

    @property
    def is_open(self) -> bool:
        return self.avoided_since < AVOIDED_TO_OVERCOME


class Learner:
    def __init__(self, history: History, wording: Mapping[str, ProblemType], now: float) -> None:
        """`wording` is by type, for all the types on offer."""
        self.wording = wording
        self.recent = history.latest(RECENT_PROBLEMS)
        self.problems_done = self.recent[-1].place if self.recent else 0
        self.standings = {
            type_id: Standing(history.latest(_PROBLEMS_PER_TYPE, type_id), self.problems_done, now)
            for type_id in wording
        }

    @cached_property
    def level(self) -> int:
        """The lowest level whose types the student does not yet manage, or else the highest."""
        by_level: dict[int, list[float]] = {}
        for type_id, standing in self.standings.items():
            by_level.setdefault(self.wording[type_id].level, []).append(standing.mastery)
        unmet = [at for at, got in by_level.items() if sum(got) < _MASTERY_TO_MOVE_UP * len(got)]
        return min(unmet, default=max(by_level))

    @cached_property
    def habits(self) -> list[Habit]:
        """Most often made first."""
        habits: dict[str, Habit] = {}
        for outcome in self.recent:
            for name in outcome.avoided.split():
                if name in habits:
                    habits[name].avoided_since += 1
            for name in outcome.made.split():
                habit = habits.setdefault(name, Habit(name))
                habit.times += 1
                habit.avoided_since, habit.last_place = 0, outcome.place
                if outcome.type in self.wording:
                    habit.places.append((outcome.type, outcome.case))
        return sorted(habits.values(), key=lambda habit: (-habit.times, -habit.last_place))
