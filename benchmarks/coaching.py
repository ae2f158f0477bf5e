"""Simulated students under the real coach. Usage: python benchmarks/coaching.py [STUDENTS]

It prints how often the true score is inside the interval that `progress` states, and whether a
planted weak topic is found and drilled. Every run is seeded. No problem is drawn: a student is a
chance of knowing each skill, and the true score follows from that and the recipe mock-exam.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from math import exp
from statistics import mean
from typing import NamedTuple

from srm_drill.bank.bank import Bank
from srm_drill.bank.recipe import load_recipe
from srm_drill.practice.coach import Coach
from srm_drill.practice.history import Outcome
from srm_drill.practice.learner import Learner
from srm_drill.practice.next_steps import Adviser
from srm_drill.practice.readiness import Score, readiness
from srm_drill.practice.skills import CONCEPTS, Syllabus

SYLLABUS = Syllabus(Bank())
LENGTHS = (30, 100, 300)
SITTING = 10


class Kind(NamedTuple):
    """A kind of student. Gains are in log-odds."""

    written: bool = True
    # Whether each skill is either known well or hardly at all.
    patchy: bool = False
    gain_per_try: float = 0
    gain_per_hundred: float = 0
    # Made all at once, 20 problems before each report.
    leap: float = 0
    guess: float = 0.2
    # The chance of spoiling a written problem that the student could do with options to go by.
    spoils: float = 0


KINDS = {
    "Steady, written and five-choice": Kind(),
    "Steady, five-choice only": Kind(written=False),
    "Knows each skill well or not at all": Kind(patchy=True),
    "Rules out two options when guessing": Kind(guess=1 / 3, written=False),
    "Improves with each try and with time": Kind(gain_per_try=0.15, gain_per_hundred=0.3),
    "Leaps ahead 20 problems before the report": Kind(leap=1.0),
    "Rules out two options, but practices written": Kind(guess=1 / 3),
    "Spoils 15% of the written problems it can do": Kind(spoils=0.15),
}


def _mock_questions() -> Counter[str]:
    """How many questions of a mock each skill has on average."""
    counts: Counter[str] = Counter()
    for request in load_recipe("mock-exam", SYLLABUS.bank)[0].problem:
        if request.kind == "concept":
            quotable = SYLLABUS.statements.values()
            names = [CONCEPTS + item.lesson for item in quotable if item.topic == request.topic]
        else:
            names = SYLLABUS.bank.types_on([request.topic], request.kind)
        for name in names:
            counts[name] += request.count / len(names)
    return counts


MOCK = _mock_questions()


class Student:
    def __init__(self, kind: Kind, seed: int, weak_topic: str = "") -> None:
        self.kind, self.seed = kind, seed
        self.luck = luck = random.Random(seed)
        level = luck.uniform(0.7, 1.7) if weak_topic else luck.uniform(-1.5, 2)
        spread = 0.2 if weak_topic else 0.8
        topics = {t: luck.gauss(-2 * (t == weak_topic), spread) for t in SYLLABUS.on_topic}
        concepts = luck.gauss(0, 0.5)
        self.log_odds = {
            name: level + topics[s.topics[0]] + concepts * s.is_concept + luck.gauss(0, 0.8)
            for name, s in SYLLABUS.skills.items()
        }
        if kind.patchy:
            known = {name: luck.random() < self.knows(name) for name in self.log_odds}
            self.log_odds = {name: 2.5 if is_known else -2.5 for name, is_known in known.items()}
        self.learner = Learner(SYLLABUS, now=0)
        self.outcomes: list[Outcome] = []

    def knows(self, skill: str) -> float:
        return 1 / (1 + exp(-self.log_odds[skill]))

    def chance(self, skill: str, options: int) -> float:
        knows = self.knows(skill)
        return knows + (1 - knows) * self.kind.guess if options else knows * (1 - self.kind.spoils)

    def true_score(self) -> float:
        return sum(count * self.chance(skill, 5) for skill, count in MOCK.items())

    def _gain(self, gain: float) -> None:
        self.log_odds = {name: value + gain for name, value in self.log_odds.items()}

    def practice(self, until: int, topics: Sequence[str] = ()) -> None:
        while (done := len(self.outcomes)) < until:
            if done == until - 2 * SITTING:
                self._gain(self.kind.leap)
            coach = Coach(SYLLABUS, self.learner, self.seed * 1000 + done, topics)
            for _ in range(SITTING):
                skill, topic, *_ = coach.plan()
                options = 5 * (skill.is_concept or not self.kind.written)
                is_right = self.luck.random() < self.chance(skill.id, options)
                # A third of the misses are put right at the second try.
                credit = 1 if is_right else self.luck.choice((0, 0, 0.5))
                outcome = Outcome(0, skill.id, "", 1, credit, "", "", skill.id, topic, options)
                self.outcomes.append(outcome)
                self.learner.note(outcome)
                self.log_odds[skill.id] += self.kind.gain_per_try
            self._gain(self.kind.gain_per_hundred * SITTING / 100)

    def score(self) -> Score | None:
        return readiness(self.outcomes, {}, SYLLABUS)[0]

    def advice(self) -> list[str]:
        counts = Counter(outcome.topic for outcome in self.outcomes)
        adviser = Adviser(SYLLABUS, self.learner, *readiness(self.outcomes, counts, SYLLABUS))
        return [step.command for step in adviser.steps(None)]


class Coverage(NamedTuple):
    inside: float
    width: float
    bias: float
    # Of the share right so far, times 35.
    plain_bias: float
    estimated: int


def coverage(kind: Kind, students: int, lengths: Sequence[int] = LENGTHS) -> list[Coverage]:
    found: dict[int, list[tuple[bool, int, float, float]]] = {length: [] for length in lengths}
    for seed in range(students):
        student = Student(kind, seed)
        for length in lengths:
            if kind.leap:
                student = Student(kind, seed)
            student.practice(length)
            if score := student.score():
                true = student.true_score()
                plain = score.out_of * mean(outcome.is_clean for outcome in student.outcomes)
                is_inside = score.low <= true <= score.high
                found[length].append(
                    (is_inside, score.high - score.low, score.score - true, plain - true)
                )
    return [Coverage(*map(mean, zip(*rows, strict=True)), len(rows)) for rows in found.values()]


def weak_topic(topic: str, students: int, lengths: Sequence[int]) -> tuple[list[float], float]:
    """How often `progress` names it at each length, and its share of the problems by the last."""
    named, shares = [], []
    for seed in range(students):
        student, row = Student(Kind(), seed, topic), []
        for length in lengths:
            student.practice(length)
            row.append(f"srm-drill quiz --topic {topic}" in student.advice())
        named.append(row)
        shares.append(mean(outcome.topic == topic for outcome in student.outcomes))
    return [mean(column) for column in zip(*named, strict=True)], mean(shares)


def tables(students: int) -> Iterator[str]:
    yield f"{students} a row. Inside the interval (width; bias; bias of the plain mean)\n"
    yield "| Student | " + " | ".join(f"{length} problems" for length in LENGTHS) + " |"
    for name, kind in KINDS.items():
        cells = (
            f"{c.inside:.0%} of {c.estimated} ({c.width:.1f}; {c.bias:+.1f}; {c.plain_bias:+.1f})"
            for c in coverage(kind, students)
        )
        yield f"| {name} | {' | '.join(cells)} |"
    yield "\n| Weak topic | Of the exam | Of 100 problems | Named after 30 | After 100 |"
    for topic, weight in SYLLABUS.exam_shares.items():
        named, share = weak_topic(topic, students, LENGTHS[:2])
        yield f"| {topic} | " + " | ".join(f"{x:.0%}" for x in (weight, share, *named)) + " |"


if __name__ == "__main__":
    for line in tables(int(sys.argv[1]) if sys.argv[1:] else 200):
        print(line, flush=True)
