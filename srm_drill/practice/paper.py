"""A quiz's fixed run of problems, drawn one at a time, so that the first comes at once."""

from collections.abc import Sequence

from msgspec.structs import replace

from srm_drill.bank.bank import Bank
from srm_drill.bank.choosing import chosen_recipe
from srm_drill.core.errors import DrillError
from srm_drill.generate.dealing import SlotDealer
from srm_drill.generate.plan import plan_drill
from srm_drill.record.drill import Drill, Problem, Slot, Style
from srm_drill.record.exercise import Exercise

EXAM_RECIPE = "mock-exam"


def deal(drill: Drill, slot: Slot, earlier: Sequence[Problem], turn: int = 0) -> Exercise:
    """A problem unlike the earlier ones, for as long as the type has any."""
    try:
        return Exercise(drill, slot, SlotDealer(drill, slot).deal(turn, earlier))
    except DrillError:
        if not earlier:
            raise
        return deal(drill, slot, earlier[len(earlier) // 2 + 1 :], turn)


class Paper:
    """A fixed run of problems: the first sheet that `make` would draw from the same options."""

    def __init__(self, drill: Drill) -> None:
        self.drill = drill
        self.dealt: list[Exercise] = []

    def __len__(self) -> int:
        return len(self.drill.slots)

    def __getitem__(self, index: int) -> Exercise:
        for slot in self.drill.slots[len(self.dealt) : index + 1]:
            self.dealt.append(deal(self.drill, slot, [exercise.problem for exercise in self.dealt]))
        return self.dealt[index]


def chosen_paper(
    bank: Bank,
    types: Sequence[str],
    topics: Sequence[str],
    problems: int | None,
    style: Style | None,
    seed: int,
    *,
    exam: bool = False,
) -> Paper:
    name = EXAM_RECIPE if exam and not types else None
    recipe, place, problems = chosen_recipe(bank, types, topics, name, problems, style)
    if exam:
        requests = tuple(replace(one, style="choice", marks=None) for one in recipe.problem)
        recipe = replace(recipe, problem=requests)
    return Paper(plan_drill(recipe, bank, place=place, problems=problems, style=style, seed=seed))
