"""From what a problem is to be about, to the problem. Only that type's file is read."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from msgspec.structs import replace

from srm_drill.bank.content import Statement
from srm_drill.bank.problem_type import each_of
from srm_drill.bank.recipe import Recipe, Request
from srm_drill.generate.plan import plan_drill
from srm_drill.generate.problem import Undrawable
from srm_drill.generate.stream import RandomStream
from srm_drill.practice.attempt import exposes
from srm_drill.practice.coach import Plan, lot_from, weighted
from srm_drill.practice.learner import Learner, Standing, mastery
from srm_drill.practice.missed import misses
from srm_drill.practice.paper import deal
from srm_drill.practice.skills import CONCEPTS, Syllabus, fill_any_question, skill_of
from srm_drill.record.drill import Drill, Problem, Style
from srm_drill.record.exercise import Exercise

_UNTRIED_CASE = 3.0
_MASTERY_FOR_FULL_SIZE = 0.6
_DRAWS_TO_EXPOSE = 8
_DRAWS_TO_QUOTE = 300
# A lesson's statements in so many of its last questions are passed over while it has others.
_QUESTIONS_REMEMBERED = 6
_STREAM = 10


def _case_weight(standing: Standing, case: str) -> float:
    outcomes = [outcome for outcome in standing.outcomes if outcome.case == case]
    return 1.1 - mastery(outcomes) if outcomes else _UNTRIED_CASE


class Dealer:
    def __init__(self, syllabus: Syllabus, learner: Learner, seed: int) -> None:
        self.syllabus = syllabus
        self.learner = learner
        self.stream = RandomStream(seed, _STREAM)
        self.dealt: list[Problem] = []

    def deal(self, plan: Plan, style: Style | None) -> Exercise:
        is_quoting = plan.skill.id.startswith(CONCEPTS)
        exercise = self._of_statements(plan) if is_quoting else self._of_type(plan, style)
        self.dealt.append(exercise.problem)
        return exercise

    def _planned(self, request: Request, style: Style | None) -> Drill:
        seed = self.stream.below(2**62)
        drill = plan_drill(Recipe((request,)), self.syllabus.bank, style=style, seed=seed)
        return replace(drill, slots=(drill.slots[0].renumbered(len(self.dealt) + 1),))

    def _draws(self, drill: Drill, earlier: list[Problem], most: int) -> Iterator[Exercise]:
        return (deal(drill, drill.slots[0], earlier, turn) for turn in range(most))

    def _of_type(self, plan: Plan, style: Style | None) -> Exercise:
        kind = self.syllabus.bank.problem_type(plan.skill.id)
        standing, case = self.learner.standings[plan.skill.id], plan.case
        if case not in kind.drawn_cases:
            weights = {name: _case_weight(standing, name) for name in kind.drawn_cases}
            case = weighted(weights, lot_from(self.stream))
        ranges = {}
        if kind.classes and standing.mastery < _MASTERY_FOR_FULL_SIZE:
            # Fewer classes mean less arithmetic while the method is still new.
            usual = kind.ranges.items()
            ranges = {n: (low, (low + high) // 2) for n, (low, high) in usual if n == "classes"}
        drill = self._planned(
            Request(plan.skill.id, case=case, ranges=ranges, topic=plan.topic), style
        )
        for exercise in self._draws(drill, self.dealt, _DRAWS_TO_EXPOSE):
            if not plan.mistake or exposes(exercise, plan.mistake):
                break
        return exercise

    def _of_statements(self, plan: Plan) -> Exercise:
        """A question on the lesson, and on an idea that was missed if there is one.

        A statement is not pinned, since that would make some letters likelier than others.
        """
        skill, known = plan.skill, self.syllabus.statements
        missed = (m.statement for m in misses(self.learner, self.syllabus) if m.skill == skill.id)
        statement = plan.statement or next(filter(None, missed), "")
        idea = known[statement].ideas[0] if statement else ""
        drill = self._planned(self._quoting_request(plan), None)
        on_topic = drill.content.statements
        own = {name: item for name, item in on_topic.items() if item.lesson in (skill.lesson, "")}
        if sum(item.ideas[0] == idea for item in own.values()) > 1:
            own.pop(statement, None)
            on_topic = {name: item for name, item in on_topic.items() if name != statement}
        today = [name for problem in self.dealt for name in problem.quoted]
        outcomes = self.learner.standings[skill.id].outcomes[-_QUESTIONS_REMEMBERED:]
        before = [name for outcome in outcomes for name in outcome.quoted.split()]

        def fits(exercise: Exercise) -> bool:
            has_idea = not idea or any(item.ideas[0] == idea for item in exercise.statements)
            return has_idea and skill_of(exercise) == skill.id

        if fill_any_question(own.values()):
            with suppress(Undrawable, StopIteration):
                return next(filter(fits, self._quoting(drill, own, [*before, *today], idea)))
        # The lesson has too few to fill the question alone, so none of them can be passed over.
        draws = self._quoting(drill, on_topic, [name for name in today if name not in own], idea)
        first = next(draws)
        return next(filter(fits, chain([first], draws)), first)

    def _quoting(
        self, drill: Drill, usable: dict[str, Statement], seen: list[str], idea: str
    ) -> Iterator[Exercise]:
        drill = replace(drill, content=replace(drill.content, statements=usable))
        wanted = {name for item in usable.values() if item.ideas[0] == idea for name in item.ideas}
        avoided = tuple(n for n in seen if n in usable and wanted.isdisjoint(usable[n].ideas))
        earlier = [Problem(drill.slots[0].type, (), quoted=avoided)]
        return self._draws(drill, earlier, _DRAWS_TO_QUOTE)

    def _quoting_request(self, plan: Plan) -> Request:
        type_id = self.stream.pick(self.syllabus.quoting_types)
        cases = [
            name
            for name, case in self.syllabus.bank.problem_type(type_id).drawn_cases.items()
            if plan.skill.lesson in each_of(case.settings.get("from", plan.skill.lesson))
        ]
        return Request(type_id, case=self.stream.pick(cases) if cases else (), topic=plan.topic)
