"""What the history says of a student: mastery of each skill and topic, and open mistakes."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from srm_drill.practice.history import History, Outcome
from srm_drill.practice.skills import CONCEPTS, Syllabus

Status = Literal["new", "weak", "learning", "mastered", "due"]

STREAK_FOR_MASTERY = 3
# Problems that could have shown a mistake and did not, before it counts as overcome.
AVOIDED_TO_OVERCOME = 2
RECENT_PROBLEMS = 200
PROBLEMS_PER_SKILL = 40
# Each problem counts for this much of the one after it.
_FADING = 0.7
# The weight of an imagined failure, so that one right answer is not full mastery.
_DOUBT = 0.5
_WEAK_BELOW = 0.4
# A topic's level fades more slowly, and starts from a few imagined problems.
_TOPIC_FADING, _IMAGINED_PROBLEMS, _USUAL_LEVEL = 0.96, 3, 0.6
_FIRST_REST, _LONGEST_REST = 40, 320
_LONGEST_REST_DAYS = 32
_DAY = 24 * 60 * 60


def mastery(outcomes: Sequence[Outcome]) -> float:
    """From 0 to 1: the mean credit, with the latest problems counting most."""
    earned = possible = 0.0
    for outcome in outcomes:
        fading = _FADING**outcome.coverage
        earned = earned * fading + outcome.credit * outcome.coverage
        possible = possible * fading + outcome.coverage
    return earned / (possible + _DOUBT * _FADING ** max(0, len(outcomes) - 2))


class Standing:
    """How the student stands on one skill, by its latest outcomes, oldest first."""

    def __init__(self, outcomes: Sequence[Outcome], now: float) -> None:
        self.outcomes = outcomes
        self.mastery = mastery(outcomes)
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

    def rested(self, problems_done: int) -> float:
        """How much of a mastered skill's rest has passed, in days or in other problems."""
        problems = min(_FIRST_REST << (self.streak - STREAK_FOR_MASTERY), _LONGEST_REST)
        problems_since = problems_done - self.outcomes[-1].place
        return max(problems_since / problems, self.days_since / self.rest_days)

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
    avoided_since: int = 0
    # The problems in which it was made.
    places: list[Outcome] = []

    @property
    def times(self) -> int:
        return len(self.places)

    @property
    def is_open(self) -> bool:
        return self.avoided_since < AVOIDED_TO_OVERCOME


class Learner:
    def __init__(self, syllabus: Syllabus, now: float, history: History | None = None) -> None:
        self.now = now
        self.recent = history.latest(RECENT_PROBLEMS) if history else []
        self.standings = {
            name: Standing(history.latest(PROBLEMS_PER_SKILL, skill=name) if history else [], now)
            for name in syllabus.skills
        }

    @property
    def problems_done(self) -> int:
        return self.recent[-1].place if self.recent else 0

    def note(self, outcome: Outcome) -> None:
        """Take in a problem that has just been finished."""
        outcome = replace(outcome, place=self.problems_done + 1)
        self.recent = [*self.recent[1 - RECENT_PROBLEMS :], outcome]
        if before := self.standings.get(outcome.skill):
            outcomes = [*before.outcomes[1 - PROBLEMS_PER_SKILL :], outcome]
            self.standings[outcome.skill] = Standing(outcomes, self.now)

    def level(self, topic: str) -> float:
        """From 0 to 1: the mean credit on the topic of late."""
        earned = possible = 0.0
        for outcome in self.recent:
            if outcome.topic == topic:
                earned = earned * _TOPIC_FADING + outcome.credit * outcome.coverage
                possible = possible * _TOPIC_FADING + outcome.coverage
        return (earned + _IMAGINED_PROBLEMS * _USUAL_LEVEL) / (possible + _IMAGINED_PROBLEMS)

    def recent_topics(self) -> dict[str, float]:
        """The share of the recent problems that each topic has had."""
        counts = Counter(outcome.topic for outcome in self.recent)
        return {topic: count / len(self.recent) for topic, count in counts.items()}

    def habits(self) -> list[Habit]:
        """Most often made first. To misjudge a statement is no habit, but a gap in one lesson."""
        habits: dict[str, Habit] = {}
        for outcome in (o for o in self.recent if not o.skill.startswith(CONCEPTS)):
            for name in outcome.avoided.split():
                if name in habits:
                    habits[name].avoided_since += 1
            for name in outcome.made.split():
                habit = habits.setdefault(name, Habit(name))
                habit.avoided_since = 0
                habit.places.append(outcome)
        return sorted(habits.values(), key=lambda habit: (-habit.times, -habit.places[-1].place))
