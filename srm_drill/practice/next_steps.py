"""What a student would gain most from doing next, as commands to type."""

from collections.abc import Iterator, Sequence
from statistics import mean

from msgspec import Struct

from srm_drill.core.errors import counted
from srm_drill.practice.learner import Learner, mastery
from srm_drill.practice.missed import misses, questions_in
from srm_drill.practice.readiness import FEWEST_ON_A_TOPIC, Score, TopicProgress, percent_text
from srm_drill.practice.saved_exam import SavedExam
from srm_drill.practice.skills import CONCEPTS, Skill, Syllabus

_STEPS = 3
_PROBLEMS_PER_SKILL = 4
_WEAK_TOPIC_BELOW = 0.7
_WEAK_CASE_BELOW = 0.5


class NextStep(Struct, frozen=True):
    why: str
    command: str


class Adviser:
    def __init__(
        self,
        syllabus: Syllabus,
        learner: Learner,
        score: Score | None,
        topics: Sequence[TopicProgress],
    ) -> None:
        self.syllabus = syllabus
        self.learner = learner
        self.score = score
        self.topics = topics

    def steps(self, unfinished: SavedExam | None) -> list[NextStep]:
        by_command: dict[str, NextStep] = {}
        for step in self._best_first(unfinished):
            by_command.setdefault(step.command, step)
        return list(by_command.values())[:_STEPS]

    def _best_first(self, unfinished: SavedExam | None) -> Iterator[NextStep]:
        if unfinished:
            answered = f"{len(unfinished.given)} of {unfinished.questions} questions"
            yield _quiz(f"Finish your mock exam. You have answered {answered}.", "--exam")
        if not self.learner.recent:
            yield _quiz("Start with ten problems, from the first lessons.")
            yield NextStep("See the lessons, in the order to read them.", "srm-drill learn")
            yield _quiz("If you have studied already, see where you stand.", "--exam")
            return
        yield from self._weakest_topic()
        if self.score is None:
            yield _quiz("Practice across the syllabus, so that your score can be estimated.")
        if waiting := questions_in(misses(self.learner, self.syllabus)):
            yield _quiz(f"Put right {counted(waiting, 'missed question')}.", "--missed")
        yield from self._weakest_type()
        if any(standing.status == "due" for standing in self.learner.standings.values()):
            yield _quiz("Some of what you mastered is due for review, and the quiz brings it back.")
        for row in sorted(self.topics, key=lambda row: -row.weight):
            if row.weight and row.problems < FEWEST_ON_A_TOPIC:
                weight = percent_text(row.weight)
                why = f"“{row.title}” is about {weight} of the exam, and is still to do."
                yield _quiz(why, f"--topic {row.topic}")
        yield _quiz("Test yourself on the whole syllabus, against the clock.", "--exam")
        yield _quiz("Keep in practice. The quiz goes to what is weak or untried.")
        yield NextStep("Go over the formulas.", "srm-drill learn formulas")

    def _weakest_topic(self) -> Iterator[NextStep]:
        """The lowest, whatever its weight: a topic with more questions has that much more in it."""
        recent = self.learner.recent_topics()
        levels = {
            row: self.learner.level(row.topic) if row.expected is None else row.expected
            for row in self.topics
            if row.topic and row.problems >= FEWEST_ON_A_TOPIC
            if row.weight or row.topic in recent
        }
        row = min(levels, key=levels.__getitem__, default=None)
        if row and levels[row] < _WEAK_TOPIC_BELOW:
            yield from self._weakest_lesson(self.syllabus.on_topic[row.topic])
            weight = f", and about {percent_text(row.weight)} of the exam" if row.weight else ""
            which = "is your weakest topic" if len(levels) > 1 else "needs more practice"
            yield _quiz(f"“{row.title}” {which}{weight}.", f"--topic {row.topic}")

    def _weakest_lesson(self, skills: Sequence[Skill]) -> Iterator[NextStep]:
        """By the last few problems of each of its skills. One miss alone says little."""
        lessons = self.syllabus.bank.lessons
        credits: dict[str, list[float]] = {name: [] for name in lessons}
        for skill in skills:
            latest = self.learner.standings[skill.id].outcomes[-_PROBLEMS_PER_SKILL:]
            credits.get(skill.lesson, []).extend(outcome.credit for outcome in latest)
        if missed := {name: got for name, got in credits.items() if min(got, default=1) < 1}:
            name = min(missed, key=lambda name: mean([*missed[name], _WEAK_TOPIC_BELOW]))
            record = f"{missed[name].count(1)} of {counted(len(missed[name]), 'recent problem')}"
            why = f"Read “{lessons[name].title}”, where you had {record} wholly right."
            yield NextStep(why, f"srm-drill learn {name}")

    def _weakest_type(self) -> Iterator[NextStep]:
        standings = self.learner.standings
        weak = [
            n for n, s in standings.items() if s.status == "weak" and not n.startswith(CONCEPTS)
        ]
        if weak:
            name = min(weak, key=lambda name: standings[name].mastery)
            yield _quiz(
                f"“{self.syllabus.skills[name].title}” is the least secure of the types that you "
                f"have tried.{self._weak_case(name)}",
                f"--type {name} --problems 5",
            )

    def _weak_case(self, type_id: str) -> str:
        outcomes = self.learner.standings[type_id].outcomes
        described = self.syllabus.bank.problem_type(type_id).drawn_cases
        by_case = {
            case: mastery([o for o in outcomes if o.case == case])
            for case in described
            if any(o.case == case and o.credit < 1 for o in outcomes)
        }
        weakest = min(by_case, key=by_case.__getitem__, default=None)
        if weakest is None or by_case[weakest] >= _WEAK_CASE_BELOW or len(described) < 2:
            return ""
        return f" Its hardest case for you: {described[weakest].about}."


def _quiz(why: str, options: str = "") -> NextStep:
    return NextStep(why, f"srm-drill quiz {options}".strip())
