"""A few drawn problems of one type with their solutions, for its author to read."""

from itertools import cycle, islice
from pathlib import Path

from srm_drill.authoring.faults.files import file_faults
from srm_drill.authoring.trial import without_slot
from srm_drill.bank.bank import Bank, spelled
from srm_drill.bank.files import ENTRY_FILES, type_file
from srm_drill.bank.recipe import Recipe, Request
from srm_drill.bank.toml_file import Fault, faults_error
from srm_drill.compose.question import question
from srm_drill.compose.solution import solution
from srm_drill.core.errors import DrillError
from srm_drill.document.nodes import Block, Listing, Paragraph, Strong
from srm_drill.formula.errors import FormulaError
from srm_drill.generate.dealing import SlotDealer
from srm_drill.generate.plan import plan_drill
from srm_drill.generate.problem import Undrawable
from srm_drill.record.drill import Style
from srm_drill.record.exercise import Exercise


def preview_blocks(
    folder: Path | None,
    type_id: str,
    case: str | None,
    style: Style | None,
    samples: int,
    seed: int | None,
) -> list[Block]:
    type_id = spelled(type_id)
    file = type_file(type_id)
    if faults := file_faults(folder, [*ENTRY_FILES, file]):
        raise faults_error(f"The type {type_id}", faults)
    bank, blocks = Bank(folder), list[Block]()
    cases = islice(cycle([case] if case else bank.problem_type(type_id).drawn_cases), samples)
    try:
        for count, name in enumerate(cases):
            drill = plan_drill(Recipe((Request(type_id, case=name),)), bank, style=style, seed=seed)
            slot = drill.slots[0]
            blocks += _sample(Exercise(drill, slot, SlotDealer(drill, slot).deal(count)), count + 1)
    except (Undrawable, FormulaError) as error:
        message = without_slot(error) if isinstance(error, DrillError) else f"{error}."
        raise DrillError(
            Fault(getattr(error, "key", ""), message).told(bank.place(file))
        ) from error
    return blocks


def _sample(exercise: Exercise, count: int) -> list[Block]:
    asked = question(exercise)
    blocks: list[Block] = [
        Paragraph((Strong(f"Sample {count}: {exercise.title}, case {exercise.problem.case}"),)),
        *asked.blocks,
    ]
    for group in asked.groups:
        parts = ", ".join(field.id for field in group.fields)
        blocks.append(Paragraph((Strong(f"{parts}:"), " ", *group.prompt)))
    if asked.choices:
        notes = (
            f"  [{', '.join(o.mistakes)}]" if o.mistakes else "" for o in exercise.problem.options
        )
        choices = zip(asked.choices, notes, strict=True)
        blocks.append(
            Listing(tuple((f"({letter})", (*text, note)) for (letter, text), note in choices))
        )
    return [*blocks, Paragraph((Strong("Solution"),)), *solution(exercise)]
