"""Choosing each next problem from what the student has shown so far."""

from bisect import bisect
from collections.abc import Iterator, Mapping
from itertools import accumulate, islice
from typing import TypeVar

from srm_drill.answers.diagnosis import SLIPS_OF_FORM
from srm_drill.bank.bank import Bank
from srm_drill.bank.recipe import Recipe, Request
from srm_drill.generate.plan import plan_drill
from srm_drill.generate.stream import RandomStream
from srm_drill.practice.dealing import deal, exposes
from srm_drill.practice.learner import Habit, Learner, Standing, mastery
from srm_drill.record.drill import Exercise, Problem, Style

T = TypeVar("T")

# A type that has waited for this many problems comes before all else.
LONGEST_WAIT = 90
# What is left of a type's chance for each level that it lies above the student's.
_PER_LEVEL_ABOVE = 0.08
_UNTRIED_CASE = 3.0
_DRAWS_TO_EXPOSE = 12
_MOST_REVISITS_IN_A_ROW = 3
_MASTERY_FOR_FULL_SIZE = 0.6
# Its stream under the seed, apart from those of sheets.
_STREAM = 9


def _case_weight(standing: Standing, case: str) -> float:
    outcomes = [outcome for outcome in standing.outcomes if outcome.case == case]
    return 1.1 - mastery(outcomes) if outcomes else _UNTRIED_CASE


def _type_weight(learner: Learner, type_id: str) -> float:
    standing, wording = learner.standings[type_id], learner.wording[type_id]
    if standing.is_mastered:
        # A misconception may hide in a case that has not come up yet.
        has_untried = bool(
            wording.drawn_cases.keys() - {outcome.case for outcome in standing.outcomes}
        )
        weight = min(standing.rested**2 + has_untried, 2.0)
    else:
        levels_above = max(0, wording.level - learner.level)
        weight = (1.0 + 3 * (1 - standing.mastery)) * _PER_LEVEL_ABOVE**levels_above
    # Mixing types makes the student choose the method, as the exam does.
    return weight * (0.2 if standing.outcomes and not standing.problems_since else 1)


class Coach:
    def __init__(self, bank: Bank, style: Style | None, seed: int) -> None:
        self.bank = bank
        self.style = style
        self.stream = RandomStream(seed, _STREAM)
        self.asked: list[Problem] = []
        self.revisits_in_a_row = 0

    def choose(self, learner: Learner) -> Exercise:
        exercise = self._longest_waiting(learner) or self._revisit(learner)
        if exercise is None:
            self.revisits_in_a_row = 0
            weights = {type_id: _type_weight(learner, type_id) for type_id in learner.wording}
            exercise = self._draw(learner, self._weighted(weights))
        self.asked.append(exercise.problem)
        return exercise

    def _weighted(self, weights: Mapping[T, float]) -> T:
        bounds = list(accumulate(weights.values()))
        lot = bounds[-1] * self.stream.below(2**32) / 2**32
        return list(weights)[bisect(bounds, lot, hi=len(bounds) - 1)]

    def _longest_waiting(self, learner: Learner) -> Exercise | None:
        standings = learner.standings
        waiting = max(standings, key=lambda type_id: standings[type_id].problems_since)
        is_starved = standings[waiting].problems_since >= LONGEST_WAIT
        return self._draw(learner, waiting) if is_starved else None

    def _revisit(self, learner: Learner) -> Exercise | None:
        """A problem that can show an open mistake. Other work comes in between."""
        # A slip of form can show in any problem, so none need be sought for it.
        habits = {h.id: h for h in learner.habits if h.is_open and h.id not in SLIPS_OF_FORM}
        if not habits:
            return None
        weights = {
            name: habit.times**2 * (4 if habit.last_place == learner.problems_done else 1)
            for name, habit in habits.items()
        }
        habit = habits[self._weighted(weights)]
        if self.revisits_in_a_row >= min(habit.times, _MOST_REVISITS_IN_A_ROW):
            return None
        for type_id, case in islice(self._places(learner, habit), _DRAWS_TO_EXPOSE):
            if exposes(exercise := self._draw(learner, type_id, case), habit.id):
                self.revisits_in_a_row += 1
                return exercise
        return None

    def _places(self, learner: Learner, habit: Habit) -> Iterator[tuple[str, str]]:
        """Where to look for it: in another setting within reach, then where it was made."""
        for type_id in self.stream.shuffled(list(learner.wording)):
            kind = learner.wording[type_id]
            if kind.level <= learner.level and habit.id in kind.mistakes:
                yield type_id, ""
                break
        while habit.places:
            yield self.stream.pick(habit.places)

    def _draw(self, learner: Learner, type_id: str, case: str = "") -> Exercise:
        kind, standing = learner.wording[type_id], learner.standings[type_id]
        if case not in kind.drawn_cases:
            case = self._weighted({name: _case_weight(standing, name) for name in kind.drawn_cases})
        ranges = {}
        if kind.classes and standing.mastery < _MASTERY_FOR_FULL_SIZE:
            # Fewer classes mean less arithmetic while the method is still new.
            usual = learner.wording[type_id].ranges.items()
            ranges = {n: (low, (low + high) // 2) for n, (low, high) in usual if n == "classes"}
        recipe = Recipe((Request(type_id, case=case, ranges=ranges),))
        drill = plan_drill(recipe, self.bank, style=self.style, seed=self.stream.below(2**62))
        return deal(drill, drill.slots[0].renumbered(len(self.asked) + 1), self.asked)
