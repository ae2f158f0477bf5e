"""Choosing what each next problem is about, from what the student has shown so far."""

from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeVar

from srm_drill.answers.diagnosis import SLIPS_OF_FORM
from srm_drill.generate.stream import RandomStream
from srm_drill.practice.learner import Habit, Learner
from srm_drill.practice.skills import Skill, Syllabus

T = TypeVar("T")

# Below 1, so that a topic off the exam fades away unless the student goes on asking for it.
_OFF_EXAM_KEPT, _MOST_OFF_EXAM = 0.8, 0.5
# What is left of a skill's chance for each of these.
_PER_TURN_IN_SITTING, _LESSON_JUST_ASKED, _PREREQUISITE_WEAK, _PER_LEAD_OF_KIND = (
    0.02,
    0.3,
    0.5,
    0.15,
)
_PROBLEMS_REMEMBERED = 20
_BETWEEN_REVISITS = 3
# Steps of this size spread lots evenly, so that even a short sitting has each topic's share.
_GOLDEN_RATIO = 0.6180339887498949
# Its stream under the seed, apart from those of sheets.
_STREAM = 9


class Plan(NamedTuple):
    """What a problem is to be about."""

    skill: Skill
    topic: str
    case: str = ""
    # A mistake that it should be able to show, or a statement whose idea it should test.
    mistake: str = ""
    statement: str = ""


def weighted(weights: Mapping[T, float], lot: float) -> T:
    """The key on which a lot from 0 to 1 falls."""
    bounds = list(accumulate(weights.values()))
    return list(weights)[bisect(bounds, lot * bounds[-1], hi=len(bounds) - 1)]


def lot_from(stream: RandomStream) -> float:
    return stream.below(2**32) / 2**32


def _topic_shares(syllabus: Syllabus, learner: Learner, asked: Sequence[str]) -> dict[str, float]:
    """How a sitting would be shared out if the student were equally good at everything."""
    on_exam = syllabus.exam_shares
    if asked or not on_exam:
        usual = max(on_exam.values(), default=1.0) / 2
        return {
            t: on_exam.get(t, usual) for t in asked or syllabus.on_topic if syllabus.on_topic[t]
        }
    worked_on = {
        topic: min(share * _OFF_EXAM_KEPT, _MOST_OFF_EXAM)
        for topic, share in learner.recent_topics().items()
        if topic not in on_exam and syllabus.on_topic.get(topic)
    }
    left = 1 - sum(worked_on.values())
    return {topic: share * left for topic, share in on_exam.items()} | worked_on


class Coach:
    def __init__(
        self,
        syllabus: Syllabus,
        learner: Learner,
        seed: int,
        topics: Sequence[str] = (),
        *,
        concepts: bool = True,
    ) -> None:
        self.learner = learner
        self.lessons = syllabus.bank.lessons
        self.stream = RandomStream(seed, _STREAM)
        shares = _topic_shares(syllabus, learner, topics)
        # By topic, each skill's share of it.
        self.on_offer: dict[str, dict[Skill, float]] = {}
        for topic in shares:
            within = {syllabus.skills[n]: s for n, s in syllabus.shares_within(topic).items()}
            if kept := {k: share for k, share in within.items() if concepts or not k.is_concept}:
                self.on_offer[topic] = kept
        self.shares = {topic: shares[topic] for topic in self.on_offer}
        self.skills = {skill.id: skill for offer in self.on_offer.values() for skill in offer}
        self.in_lesson: dict[str, list[Skill]] = {}
        for skill in self.skills.values():
            self.in_lesson.setdefault(skill.lesson, []).append(skill)
        self.planned: list[Plan] = []
        self.topic_lot = lot_from(self.stream)

    def plan(self) -> Plan:
        self.planned.append(self._revisit() or self._by_need())
        return self.planned[-1]

    def _by_need(self) -> Plan:
        levels = {topic: self.learner.level(topic) for topic in self.on_offer}
        needs = {t: self.shares[t] * (0.25 + 1.5 * (1 - level) ** 2) for t, level in levels.items()}
        self.topic_lot = (self.topic_lot + _GOLDEN_RATIO) % 1
        topic = weighted(needs, self.topic_lot)
        skill = self._drawn(self.on_offer[topic], levels[topic])
        # Bounded, since an instructor's lessons may name each other as prerequisites.
        for _ in self.skills:
            if not (first := self._wanted_before(skill)):
                break
            skill = self._drawn(dict.fromkeys(first, 1.0), levels[topic])
        return Plan(
            skill, next(t for t in (topic, *skill.topics) if t in skill.topics and t in levels)
        )

    def _drawn(self, shares: Mapping[Skill, float], level: float) -> Skill:
        weights = {
            s: share * self._need(s, level) * self._freshness(s) for s, share in shares.items()
        }
        return weighted(weights, lot_from(self.stream))

    def _is_tried(self, skill: Skill) -> bool:
        return bool(self.learner.standings[skill.id].outcomes)

    def _prerequisites(self, skill: Skill) -> list[list[Skill]]:
        """The skills of each lesson that comes first, as far as they are on offer."""
        after = self.lessons[skill.lesson].after if skill.lesson in self.lessons else ()
        return [self.in_lesson[name] for name in after if name in self.in_lesson]

    def _wanted_before(self, skill: Skill) -> list[Skill]:
        """For a new skill: an earlier lesson not yet begun, or its own lesson's easier types."""
        if self._is_tried(skill):
            return []
        for lesson in self._prerequisites(skill):
            if not any(map(self._is_tried, lesson)):
                return lesson
        beside = self.in_lesson[skill.lesson] if skill.lesson else []
        return [s for s in beside if 0 < s.level < skill.level and not self._is_tried(s)]

    def _need(self, skill: Skill, topic_level: float) -> float:
        standing = self.learner.standings[skill.id]
        if standing.is_mastered:
            return 0.01 + 0.15 * min(standing.rested(self.learner.problems_done), 1.5) ** 2
        if standing.outcomes:
            need = 0.1 + (1 - standing.mastery) ** 2
        else:
            need = 0.35 + (1 - topic_level) ** 2
        before = (s for lesson in self._prerequisites(skill) for s in lesson)
        is_shaky = any(self.learner.standings[s.id].status == "weak" for s in before)
        return need * (_PREREQUISITE_WEAK if is_shaky else 1)

    def _freshness(self, skill: Skill) -> float:
        """Mixing the work makes the student choose the method, as the exam does."""
        lately = [plan.skill for plan in self.planned[-_PROBLEMS_REMEMBERED:]]
        kinds = Counter(other.is_concept for other in lately)
        lead = kinds[skill.is_concept] - kinds[not skill.is_concept]
        is_just_asked = bool(lately) and lately[-1].lesson == skill.lesson
        return (
            _PER_TURN_IN_SITTING ** lately.count(skill)
            * _PER_LEAD_OF_KIND ** max(lead, 0)
            * (_LESSON_JUST_ASKED if is_just_asked else 1)
        )

    def _revisit(self) -> Plan | None:
        """A problem that can show an open mistake. Other work comes in between."""
        lately = self.planned[-_BETWEEN_REVISITS:]
        if not lately or any(plan.mistake for plan in lately):
            return None
        turns = Counter(plan.skill.id for plan in self.planned[-_PROBLEMS_REMEMBERED:])
        busy = {plan.skill.id for plan in lately} | {name for name in turns if turns[name] > 1}
        plans = {
            plan: habit.times**2
            for habit in self.learner.habits()
            if habit.is_open and habit.id not in SLIPS_OF_FORM
            for plan in self._plans_to_show(habit)
            if plan.skill.id not in busy
        }
        return weighted(plans, lot_from(self.stream)) if plans else None

    def _plans_to_show(self, habit: Habit) -> list[Plan]:
        return [
            Plan(self.skills[made.skill], made.topic, made.case, habit.id)
            for made in habit.places
            if made.skill in self.skills and made.topic in self.on_offer
        ]
