"""What there is to master: each problem type, and the concepts of each lesson."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from srm_drill.bank.bank import Bank
from srm_drill.bank.content import Statement
from srm_drill.bank.files import STATEMENTS
from srm_drill.bank.problem_type import QUOTING
from srm_drill.record.drill import OPTION_LETTERS
from srm_drill.record.exercise import Exercise

# No type's id has a slash, since it is the name of a file.
CONCEPTS = "concepts/"


class Skill(NamedTuple):
    # A type's id, or else CONCEPTS and a lesson's.
    id: str
    title: str
    topics: tuple[str, ...]
    lesson: str
    level: int
    is_concept: bool


def skill_of(exercise: Exercise) -> str:
    if not exercise.statements:
        return exercise.slot.type
    lessons = Counter(item.lesson for item in exercise.statements if item.lesson)
    return CONCEPTS + max(lessons, key=lessons.__getitem__, default=exercise.topic)


def fill_any_question(statements: Collection[Statement]) -> bool:
    """Whether they have true ones and false ones on enough ideas for every form of question."""
    used: dict[bool, list[str]] = {True: [], False: []}
    apart: Counter[bool] = Counter()
    for item in sorted(statements, key=lambda item: len(item.ideas)):
        if set(item.ideas).isdisjoint(used[item.true]):
            used[item.true] += item.ideas
            apart[item.true] += 1
    return min(apart[True], apart[False]) >= len(OPTION_LETTERS)


class Syllabus:
    """The bank as skills. It reads no more of a type's file than the heading."""

    def __init__(self, bank: Bank) -> None:
        self.bank = bank
        self.statements = bank.entries(STATEMENTS, Statement)
        self.quoting_types = [name for name, h in bank.headings.items() if h.poses in QUOTING]
        self.skills = {skill.id: skill for skill in (*self._concepts(), *self._types())}
        self.on_topic: dict[str, list[Skill]] = {topic: [] for topic in bank.topics}
        for skill in self.skills.values():
            for topic in skill.topics:
                self.on_topic.setdefault(topic, []).append(skill)

    def _concepts(self) -> Iterable[Skill]:
        for topic, entry in self.bank.topics.items():
            own = [item for item in self.statements.values() if item.topic == topic]
            if self.quoting_types and fill_any_question(own):
                quoted = {item.lesson for item in own}
                for name in [name for name in self.bank.lessons if name in quoted] or [""]:
                    title = self.bank.lessons[name].title if name else entry.title
                    yield Skill(CONCEPTS + (name or topic), title, (topic,), name, 0, True)

    def _types(self) -> Iterable[Skill]:
        lessons = {t: name for name, lesson in self.bank.lessons.items() for t in lesson.types}
        for name, h in self.bank.headings.items():
            if h.poses not in QUOTING:
                topics = h.topics or ("",)
                yield Skill(name, h.title, topics, lessons.get(name, ""), h.level, bool(h.poses))

    @cached_property
    def exam_shares(self) -> dict[str, float]:
        """Of each topic on the exam, from the middle of its range. They add up to 1."""
        topics = self.bank.topics.items()
        middles = {name: sum(t.weight) for name, t in topics if t.weight and self.on_topic[name]}
        return {name: middle / sum(middles.values()) for name, middle in middles.items() if middle}

    def shares_within(self, topic: str) -> dict[str, float]:
        """Half of a topic goes to its concepts and half to its calculations, as on the exam."""
        alike = Counter(skill.is_concept for skill in self.on_topic[topic])
        return {s.id: 1 / (len(alike) * alike[s.is_concept]) for s in self.on_topic[topic]}

    def topic_title(self, topic: str) -> str:
        known = self.bank.topics
        return known[topic].title if topic in known else topic or "Other problems"
