"""Drawing a sample of one type, to find ranges that give no fair problem, or too few."""

import re
from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from srm_drill.bank.bank import Bank
from srm_drill.bank.content import Range
from srm_drill.bank.files import type_file
from srm_drill.bank.recipe import Recipe, Request
from srm_drill.bank.toml_file import Fault
from srm_drill.core.errors import DrillError, counted
from srm_drill.generate.bank_faults import CONTENT_FILES
from srm_drill.generate.plan import plan_drill
from srm_drill.generate.sheets import SlotDealer
from srm_drill.problems import problem_type
from srm_drill.problems.kinds import Computed
from srm_drill.record.drill import Drill, Exercise, Style

SEED = 0
# Enough for each student of an ordinary class to have different numbers.
FEWEST_VARIANTS = 30
# Problems with no numbers may repeat across a class, but a student should not soon see them all.
_FEWEST_QUOTED = 12
_SLOT_IN_A_MESSAGE = re.compile(r"^Problem \d+ \([^,)]*(?:, (case [^)]*))?\): ")


def without_slot(error: DrillError) -> str:
    """A drawing fault without its problem number, which here is only that of a trial."""
    return _SLOT_IN_A_MESSAGE.sub(lambda m: f"for the {m[1]}, " if m[1] else "", str(error))


def sample_type(bank: Bank, type_id: str) -> tuple[list[Exercise], list[str]]:
    """A problem of each case, in each style and at each extreme of size; and what went wrong."""
    sample: list[Exercise] = []
    drill = None
    try:
        for drill in _shapes(bank, type_id):
            slot = drill.slots[0]
            for sheet, case in enumerate(slot.cases):
                problem = SlotDealer(drill, replace(slot, cases=(case,))).deal(sheet)
                sample.append(Exercise(drill, slot, problem))
    except DrillError as error:
        sizes = _sizes(drill) if drill and _SLOT_IN_A_MESSAGE.match(str(error)) else ""
        return sample, [_blamed(bank, type_id, f"{sizes}{without_slot(error)}")]
    too_few = _too_few(sample[0].drill)
    return sample, [_blamed(bank, type_id, too_few)] if too_few else []


def _shapes(bank: Bank, type_id: str) -> Iterator[Drill]:
    """One-problem drills, the smallest first."""
    ranges = bank.wording(type_id)[type_id].ranges
    is_computed = isinstance(problem_type(type_id), Computed)
    styles: tuple[Style, ...] = ("written", "choice") if is_computed else ("choice",)
    low, high = ranges.get("classes", (0, 0))
    for style, classes, rows in product(
        styles, range(low, high + 1), dict.fromkeys(ranges.get("rows", (0,)))
    ):
        sizes = {"classes": classes, "rows": rows}
        fixed: dict[str, Range] = {name: (size, size) for name, size in sizes.items() if size}
        yield plan_drill(Recipe((Request(type_id, ranges=fixed),)), bank, style=style, seed=SEED)


def _sizes(drill: Drill) -> str:
    slot = drill.slots[0]
    if not slot.classes:
        return ""
    rows = f" and {counted(slot.rows, 'row')}" if slot.rows else ""
    return f"in the {slot.style} style with {slot.classes} classes{rows}, "


def _too_few(drill: Drill) -> str | None:
    slot = drill.slots[0]
    dealer, seen = SlotDealer(drill, slot), set()
    wanted = FEWEST_VARIANTS if drill.methods else _FEWEST_QUOTED
    for sheet in range(wanted * 10):
        try:
            problem = dealer.deal(sheet)
        except DrillError as error:
            return f"{_sizes(drill)}{without_slot(error)}"
        seen.add(frozenset(problem.quoted))
        found = len(dealer.seen) or len(seen)
        if found >= wanted:
            return None
        if dealer.has_repeated:
            break
    remedy = "Widen the ranges" if drill.methods else "Add more"
    return (
        f"{_sizes(drill)}there are too few distinct variants: {found} were found, and a class "
        f"needs at least {wanted}. {remedy}."
    )


def _blamed(bank: Bank, type_id: str, message: str) -> str:
    """The fault, laid on the file that the instructor can have caused it in."""
    kind, file = problem_type(type_id), type_file(type_id)
    own_ranges = bank.own_file(file) and bank.wording(type_id)[type_id].ranges != _usual(type_id)
    if isinstance(kind, Computed):
        is_stories = bank.own_file("stories.toml") and (not own_ranges or "stor" in message)
        suspects = ["stories.toml" if is_stories else file]
    else:
        suspects = [
            f"{use}.toml" if f"{use}.toml" in CONTENT_FILES else type_file(use) for use in kind.uses
        ]
        suspects += ["stories.toml"] * (len(suspects) > 1)
    name = next(filter(bank.own_file, suspects), suspects[0])
    if name == file:
        return Fault("ranges", message).told(bank.place(name))
    key = "ranges" if name.startswith("types/") else ""
    return Fault(key, f"{type_id} cannot be drawn well: {message}").told(bank.place(name))


def _usual(type_id: str) -> dict[str, Range]:
    return Bank().wording(type_id)[type_id].ranges
