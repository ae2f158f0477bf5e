"""What a placeholder shows, before a problem is answered and after."""

import pytest
from bank_types import FIRST_TYPES, problem_type

from srm_drill.bank.bank import Bank
from srm_drill.bank.recipe import Recipe, Request
from srm_drill.generate.plan import plan_drill
from srm_drill.generate.sheets import add_sheets
from srm_drill.record.exercise import exercises_of
from srm_drill.record.wording import Wording
from srm_drill.render.plain import plain

COMPUTED = [name for name in FIRST_TYPES if not problem_type(name).poses]


@pytest.mark.parametrize("type_id", COMPUTED)
def test_an_answer_fills_its_placeholder_in_the_solution_only(type_id):
    requests = tuple(Request(type_id, case=case) for case in problem_type(type_id).cases)
    drill, _ = add_sheets(plan_drill(Recipe(requests), Bank(), seed=1), [None] * 3)
    for exercise in (exercise for sheet in drill.sheets for exercise in exercises_of(drill, sheet)):
        for name in exercise.method.formulas.keys() & exercise.type.asks.keys():
            assert 0 < len(plain(Wording(exercise, solved=True).phrase(f"{{{name}}}"))) < 200, name
            assert Wording(exercise).phrase(f"It is {{{name}}}. Find it.") == ("Find it.",)
