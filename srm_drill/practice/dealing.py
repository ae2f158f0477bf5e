"""Problems for a quiz, drawn one at a time so that the first need not wait for the rest."""

from collections.abc import Sequence

from srm_drill.core.diagnosis import MIXED_SCALES, answer_table
from srm_drill.core.drill import Drill, Posed, Problem, Slot, Style
from srm_drill.core.errors import DrillError
from srm_drill.generate.bank import Bank
from srm_drill.generate.plan import plan_drill
from srm_drill.generate.recipe import Recipe, Request, load_recipe
from srm_drill.generate.sheets import SlotDealer

EXAM_RECIPE = "mock-exam"


def deal(drill: Drill, slot: Slot, earlier: Sequence[Problem]) -> Posed:
    """A problem unlike the earlier ones, for as long as the type has any."""
    try:
        return Posed(drill, slot, SlotDealer(drill, slot).deal(0, earlier))
    except DrillError:
        if not earlier:
            raise
        return deal(drill, slot, earlier[len(earlier) // 2 + 1 :])


def exposed(posed: Posed, position: int) -> set[str]:
    """The mistakes that would show in the answer to this part."""
    found = {name for names in answer_table(posed, position).diagnosed.values() for name in names}
    # No table has this one, since it lies between answers and not in any one of them.
    can_mix = not posed.problem.options and posed.ask(position).scale
    return found | {MIXED_SCALES} if can_mix else found


def exposes(posed: Posed, mistake: str) -> bool:
    return any(mistake in exposed(posed, at) for at in range(len(posed.slot.parts)))


class Paper:
    """A fixed run of problems: the first sheet that `make` would draw from the same options."""

    def __init__(self, drill: Drill) -> None:
        self.drill = drill
        self.dealt: list[Posed] = []

    def __len__(self) -> int:
        return len(self.drill.slots)

    def __getitem__(self, index: int) -> Posed:
        for slot in self.drill.slots[len(self.dealt) : index + 1]:
            self.dealt.append(deal(self.drill, slot, [posed.problem for posed in self.dealt]))
        return self.dealt[index]


def paper_of_types(
    types: Sequence[str], problems: int, style: Style | None, seed: int, bank: Bank
) -> Paper:
    recipe = Recipe(tuple(map(Request, types)))
    return Paper(plan_drill(recipe, bank, problems=problems, style=style, seed=seed))


def mock_exam(problems: int | None, seed: int, bank: Bank) -> Paper:
    """A shorter exam takes questions from all through the recipe, to keep its range of topics."""
    recipe, place = load_recipe(EXAM_RECIPE, bank)
    requests = [
        Request(one.type, case=one.case, classes=one.classes, ranges=one.ranges, given=one.given)
        for one in recipe.problem
        for _ in range(one.count)
    ]
    if problems is not None and problems < len(requests):
        stride = len(requests) / problems
        start = seed % len(requests) / len(requests)
        requests = [requests[int((at + start) * stride)] for at in range(problems)]
    recipe = Recipe(tuple(requests))
    return Paper(
        plan_drill(recipe, bank, place=place, problems=problems, style="choice", seed=seed)
    )
