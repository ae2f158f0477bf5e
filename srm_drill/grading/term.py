"""Several drills as one course: each student's standing and trend, and who needs help."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean, linear_regression
from typing import Literal, NamedTuple

from srm_drill.core.exact import Fraction
from srm_drill.grading.scores import Earned, Score, Skill, summed
from srm_drill.record.sections import Sections
from srm_drill.record.student import Student

# A student who earns less than this share needs help.
LOW = 0.6
# A topic is enough by itself if it is this weak, over so many problems.
WEAK_TOPIC, PROBLEMS_TO_JUDGE_A_TOPIC = 0.5, 5
# One problem is a tenth of a usual drill, so a smaller change than this is often chance.
NOTABLE_CHANGE = 0.25
# A fall that ends above this is no cause for concern.
STILL_SECURE = 0.7
MISSED_IN_A_ROW = 2
# The mean of fewer is too much the student's own to compare them with.
_FEWEST_FOR_A_CLASS = 5
# A score with more than this share waiting is left out of a trend.
_MOST_WAITING = 0.1

Need = Literal["low", "absent", "falling", "topic"]
Trend = Literal["rising", "falling", "steady"]


class TermDrill(NamedTuple):
    folder: str
    title: str
    # The title, or more if another drill has it too.
    label: str
    possible: Fraction


@dataclass
class Standing:
    """One student's term."""

    # Empty for a sheet that was handed in with no name or id.
    student: Student
    # By the drill's position; None if absent. A drill that had no sheet for them is not here.
    scores: dict[int, Score | None]
    flags: list[str] = field(default_factory=list)

    @cached_property
    def handed_in(self) -> dict[int, Score]:
        return {at: score for at, score in sorted(self.scores.items()) if score}

    @property
    def name(self) -> str:
        return self.student.label or f"Sheet {next(iter(self.handed_in.values())).sheet}"

    @property
    def absences(self) -> int:
        return len(self.scores) - len(self.handed_in)

    @cached_property
    def earned(self) -> Fraction:
        return sum((score.earned for score in self.handed_in.values()), Fraction(0))

    @cached_property
    def possible(self) -> Fraction:
        return sum((score.possible for score in self.handed_in.values()), Fraction(0))

    @cached_property
    def waiting(self) -> Fraction:
        return sum((score.waiting for score in self.handed_in.values()), Fraction(0))

    @property
    def share(self) -> float | None:
        return float(self.earned / self.possible) if self.possible else None

    @cached_property
    def skills(self) -> dict[Skill, Earned]:
        return summed(pair for score in self.handed_in.values() for pair in score.skills)

    @cached_property
    def topics(self) -> dict[str, Earned]:
        return summed((skill.topic, earned) for skill, earned in self.skills.items())

    @property
    def weak_skills(self) -> list[Skill]:
        """Those that cost most marks first."""
        lost = {s: one.possible - one.marks for s, one in self.skills.items() if one.share < LOW}
        return sorted(lost, key=lost.__getitem__, reverse=True)

    @property
    def weak_topics(self) -> list[str]:
        return [
            topic
            for topic, one in self.topics.items()
            if one.share < WEAK_TOPIC and one.problems >= PROBLEMS_TO_JUDGE_A_TOPIC
        ]

    @property
    def repeated_mistakes(self) -> list[tuple[str, int]]:
        made = sum((score.mistakes for score in self.handed_in.values()), Counter[str]())
        return [(name, times) for name, times in made.most_common() if times > 1]

    @cached_property
    def settled_shares(self) -> dict[int, float]:
        """By the drill's position, the scores that settling can no longer change by much."""
        scores = self.handed_in.items()
        return {at: s.share for at, s in scores if s.waiting / s.possible <= _MOST_WAITING}

    @property
    def is_missing(self) -> bool:
        """Whether they missed their latest drills, or more than half of all."""
        latest = sorted(self.scores)[-MISSED_IN_A_ROW:]
        return self.handed_in.keys().isdisjoint(latest) or self.absences > len(self.handed_in)


@dataclass
class Term:
    drills: list[TermDrill]
    students: list[Standing]
    # By id, in the syllabus's order.
    known_topics: Mapping[str, str]
    attention: list[str]

    @cached_property
    def sections(self) -> Sections:
        return Sections(one.student for one in self.students)

    @cached_property
    def by_section(self) -> dict[str, list[Standing]]:
        return self.sections.divide(self.students, lambda one: one.student)

    def shares(self, at: int, students: Iterable[Standing]) -> list[float]:
        return [one.handed_in[at].share for one in students if at in one.handed_in]

    def absent_from(self, at: int) -> int:
        return sum(at in one.scores and at not in one.handed_in for one in self.students)

    @cached_property
    def means(self) -> list[float]:
        return [fmean(self.shares(at, self.students)) for at in range(len(self.drills))]

    @cached_property
    def skills(self) -> dict[Skill, Earned]:
        return summed(pair for one in self.students for pair in one.skills.items())

    @cached_property
    def topics(self) -> dict[str, Earned]:
        found = summed((skill.topic, earned) for skill, earned in self.skills.items())
        return {topic: found[topic] for topic in (*self.known_topics, *found) if topic in found}

    def topic_title(self, topic: str) -> str:
        return self.known_topics.get(topic, topic) or "Other problems"

    def flags(self, one: Standing) -> list[str]:
        flags = []
        for at, score in sorted(one.scores.items()):
            said = [*["unsettled"] * bool(score.waiting), *score.flags] if score else ["absent"]
            flags += [f"{self.drills[at].label}: {', '.join(said)}"] if said else []
        return flags + one.flags

    def low_on(self, topic: str) -> int:
        return sum(topic in one.topics and one.topics[topic].share < LOW for one in self.students)

    def trend(self, one: Standing) -> Trend | None:
        """A change counts only as far as the class's did not go the same way: drills differ."""
        own = one.settled_shares
        if len(own) < 2:
            return None
        changes = [_change(list(own.values()))]
        if len(self.students) >= _FEWEST_FOR_A_CLASS:
            changes.append(_change([share - self.means[at] for at, share in own.items()]))
        if min(changes) >= NOTABLE_CHANGE:
            return "rising"
        return "falling" if max(changes) <= -NOTABLE_CHANGE else "steady"

    def needs(self, one: Standing) -> list[Need]:
        """Nobody is low for marks that are still waiting."""
        best = float((one.earned + one.waiting) / one.possible) if one.possible else 1
        is_falling = self.trend(one) == "falling"
        found: dict[Need, bool] = {
            "low": best < LOW,
            "absent": one.is_missing,
            "falling": is_falling and [*one.settled_shares.values()][-1] < STILL_SECURE,
            "topic": best >= LOW and bool(one.weak_topics),
        }
        return [need for need, holds in found.items() if holds]

    @cached_property
    def needing_help(self) -> list[Standing]:
        """The lowest first, after those who handed in nothing."""
        found = filter(self.needs, self.students)
        return sorted(found, key=lambda one: -1 if one.share is None else one.share)


def _change(values: Sequence[float]) -> float:
    """From the first to the last, along the line that fits them all best."""
    slope = linear_regression(range(len(values)), values).slope
    return round(slope * (len(values) - 1), 9)
