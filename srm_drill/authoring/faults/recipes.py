"""Every fault of one recipe, found by planning and drawing each of its problems alone."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from srm_drill.authoring.trial import SEED, without_slot
from srm_drill.bank.bank import Bank
from srm_drill.bank.recipe import Recipe, Request, recipe_table
from srm_drill.bank.toml_file import Fault, convert, valid_parts
from srm_drill.core.errors import DrillError
from srm_drill.generate.dealing import SlotDealer
from srm_drill.generate.plan import plan_drill
from srm_drill.generate.sheets import add_sheets


def recipe_faults(bank: Bank, name: str) -> list[str]:
    try:
        table, place = recipe_table(name, bank)
    except DrillError as error:
        return [str(error)]
    faults: list[Fault] = []
    sound = valid_parts(table, Recipe, "", faults)
    style = sound.get("style")
    if style and (message := _refusal(bank, Request(bank.type_ids[0], style=style))):
        faults.append(Fault("style", message))
        style = None
    for count, fields in enumerate(sound.get("problem", ()), start=1):
        if fields and "type" in fields and "question" not in fields:
            faults += _request_faults(bank, f"problem {count}", fields, style)
        elif fields and (message := _refusal(bank, Request(**fields | {"count": 1}))):
            faults.append(Fault(f"problem {count}", message))
    if not faults:
        try:
            add_sheets(plan_drill(convert(table, Recipe, place), bank, seed=SEED), [None])
        except DrillError as error:
            faults.append(Fault("", str(error)))
    return [fault.told(place) for fault in faults]


def _request_faults(
    bank: Bank, key: str, fields: dict[str, Any], style: str | None
) -> Iterator[Fault]:
    # In this style planning draws nothing, so ranges are not tried on a case that is not wanted.
    bare = Request(fields["type"], style="choice")
    if message := _refusal(bank, bare):
        yield Fault(f"{key}.type", message)
        return
    # The classes beside `given` are names, which mean nothing without it.
    groups = [("given", "classes")] if "given" in fields else [("classes",)]
    alone = {}
    for names in (
        *groups,
        ("case",),
        ("style",),
        ("topic",),
        ("marks",),
        ("ranges",),
        ("statements",),
    ):
        if names[0] in fields:
            changes = {name: fields[name] for name in names if name in fields}
            changes |= {"style": style} if "given" in names else {}
            alone[f"{key}.{names[0]}"] = _refusal(bank, replace(bare, **changes))
    yield from (Fault(at, message) for at, message in alone.items() if message)
    whole = replace(bare, **{"style": style, **fields, "count": 1})
    if not any(alone.values()) and (message := _refusal(bank, whole, draw=True)):
        yield Fault(key, message)


def _refusal(bank: Bank, request: Request, *, draw: bool = False) -> str | None:
    try:
        drill = plan_drill(Recipe((request,)), bank, seed=SEED)
        slot = drill.slots[0]
        # A type's usual cases and ranges have had a trial of their own.
        for case in (
            slot.cases if draw and (request.ranges or request.classes or slot.pinned) else ()
        ):
            SlotDealer(drill, replace(slot, cases=(case,))).deal(0)
    except DrillError as error:
        return without_slot(error)
    return None
