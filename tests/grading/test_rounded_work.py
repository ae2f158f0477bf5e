"""The values listed for pages and LMSs are those that `grade` calls right."""

import pytest
from bank_types import COMPUTED_TYPES

import srm_drill
from srm_drill.answers.marking import mark_problem
from srm_drill.answers.rounded_work import RoundedWork, worked_codes
from srm_drill.core.exact import decimal_text
from srm_drill.record.exercise import exercises_of


def test_a_total_worked_from_a_rounded_weight_is_listed(tmp_path):
    recipe = tmp_path / "recipe.toml"
    recipe.write_text(
        '[[problem]]\ntype = "balanced-weights"\ngiven = { class-counts = "390,260" }',
        encoding="utf-8",
    )
    drill = srm_drill.make(tmp_path / "d", recipe=recipe, formats=["json"]).drill
    (exercise,) = exercises_of(drill, drill.sheets[0])
    # 390 times 5/6, 0.8333, 0.83333 and 0.833333.
    assert set(worked_codes(exercise)[2]) == {3_250_000, 3_249_870, 3_249_987, 3_249_999}


@pytest.fixture(scope="module")
def exercises(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rounded")
    drill = srm_drill.make(folder, types=COMPUTED_TYPES, seed=4, formats=["json"]).drill
    return exercises_of(drill, drill.sheets[0])


@pytest.mark.parametrize("decimals", [4, 5])
def test_every_listed_value_is_right_after_the_answers_that_it_comes_from(exercises, decimals):
    other_than_the_key = 0
    for exercise in exercises:
        work, slot = RoundedWork(exercise, decimals), exercise.slot
        # For each row of each ask, a sheet on which it is right.
        sheets = {}
        keys = {part.id: exercise.shown_key(at) for at, part in enumerate(slot.parts)}

        def written(name, values, slot=slot):
            ids = (slot.parts[at].id for at in slot.positions[name])
            return dict(zip(ids, (decimal_text(value, decimals) for value in values), strict=True))

        for name, rows in work.rows.items():
            for row in rows:
                if row.is_exact:
                    sheets[name, *written(name, row.values).values()] = written(name, row.values)
            for way in work.ways[name]:
                for places, results in way.results.items():
                    before = [
                        sheets.get((used, *written(used, work.rows[used][at].values).values()))
                        for used, at in zip(way.numbers, places, strict=True)
                    ]
                    merged = {key: text for sheet in before for key, text in (sheet or {}).items()}
                    if not all(sheet and sheet.items() <= merged.items() for sheet in before):
                        continue
                    for values in results:
                        own = written(name, values)
                        sheets.setdefault((name, *own.values()), merged | own)
                        marks = mark_problem(exercise, keys | merged | own)
                        assert {m.verdict for m in marks if m.id in own} == {"right"}, slot.type
                        other_than_the_key += not own.items() <= keys.items()
    assert other_than_the_key > 20
