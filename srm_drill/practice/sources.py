"""Where a practice quiz gets each next problem: from the coach, or from what was missed."""

from collections.abc import Iterator, Sequence

from srm_drill.core.errors import DrillError, listed
from srm_drill.practice.coach import Coach, Plan
from srm_drill.practice.dealer import Dealer
from srm_drill.practice.learner import Learner
from srm_drill.practice.missed import Miss, misses
from srm_drill.practice.skills import Syllabus
from srm_drill.record.drill import Style
from srm_drill.record.exercise import Exercise


def coached(
    syllabus: Syllabus, learner: Learner, topics: Sequence[str], style: Style | None, seed: int
) -> Iterator[Exercise]:
    """Without end. Each depends on what the learner has noted of those before it."""
    coach = Coach(syllabus, learner, seed, topics, concepts=style != "written")
    if not coach.skills:
        wanted = "written problem" if style == "written" else "problem"
        raise DrillError(f"The bank has no {wanted} on {listed(topics, 'or') or 'the syllabus'}.")
    dealer = Dealer(syllabus, learner, seed)
    while True:
        yield dealer.deal(coach.plan(), style)


class Missed:
    """The questions to put right, kept to some types or topics if any are named."""

    def __init__(
        self, syllabus: Syllabus, learner: Learner, types: Sequence[str], topics: Sequence[str]
    ) -> None:
        self.syllabus = syllabus
        self.learner = learner
        self.types = types
        self.topics = topics

    def open(self) -> list[Miss]:
        return [
            miss
            for miss in misses(self.learner, self.syllabus)
            if not self.types or miss.outcome.type in self.types
            if not self.topics or miss.outcome.topic in self.topics
        ]

    def again(self, style: Style | None, seed: int) -> Iterator[Exercise]:
        """Oldest first, so one that is missed again waits for the others."""
        dealer = Dealer(self.syllabus, self.learner, seed)
        last = ""
        while waiting := self.open():
            outcome, name, statement = min(waiting, key=lambda miss: miss.skill == last)
            skill, last = self.syllabus.skills[name], name
            topic = outcome.topic if outcome.topic in skill.topics else skill.topics[0]
            plan = Plan(skill, topic, outcome.case, statement=statement)
            yield dealer.deal(plan, style or ("choice" if outcome.options else "written"))
