"""Drawing a sample of one type, to find what gives no fair problem, or too few."""

import re
from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from srm_drill.bank.bank import Bank
from srm_drill.bank.content import Range
from srm_drill.bank.files import STATEMENTS, STORIES, STUDIES, built_in_table, type_file
from srm_drill.bank.problem_type import CLASSES, QUOTING
from srm_drill.bank.recipe import Recipe, Request
from srm_drill.bank.toml_file import Fault
from srm_drill.core.errors import DrillError
from srm_drill.generate.dealing import SlotDealer
from srm_drill.generate.plan import plan_drill
from srm_drill.generate.problem import Undrawable
from srm_drill.generate.slots import case_groups
from srm_drill.record.drill import Drill, Style
from srm_drill.record.exercise import Exercise

SEED = 0
# Enough for each student of an ordinary class to have different numbers.
FEWEST_VARIANTS = 30
# Problems with no numbers may repeat across a class, but a student should not soon see them all.
_FEWEST_QUOTED = 12
_SLOT_IN_A_MESSAGE = re.compile(r"^Problem \d+ \([^,)]*(?:, (case [^)]*))?\): ")
# The file that each poser quotes from.
SOURCES = {**dict.fromkeys(QUOTING, STATEMENTS), "study": STUDIES}


def without_slot(error: DrillError) -> str:
    """A drawing fault without its problem number, which here is only that of a trial."""
    return _SLOT_IN_A_MESSAGE.sub(lambda m: f"for the {m[1]}, " if m[1] else "", str(error))


def sample_type(bank: Bank, type_id: str) -> tuple[list[Exercise], list[str]]:
    """A problem of each case, in each style and at each extreme of size; and what went wrong."""
    sample: list[Exercise] = []
    for request, setting in _requests(bank, type_id):
        try:
            drill = plan_drill(Recipe((request,)), bank, seed=SEED)
            for case in drill.slots[0].cases:
                slot = replace(drill.slots[0], cases=(case,))
                sample.append(Exercise(drill, slot, SlotDealer(drill, slot).deal(len(sample))))
        except DrillError as error:
            key = error.key if isinstance(error, Undrawable) else ""
            return sample, [_blamed(bank, type_id, key, f"{setting}{without_slot(error)}")]
    try:
        variants = _variants(plan_drill(Recipe((Request(type_id),)), bank, seed=SEED))
    except DrillError as error:
        return sample, [_blamed(bank, type_id, "", without_slot(error))]
    wanted = _FEWEST_QUOTED if sample[0].problem.quoted else FEWEST_VARIANTS
    if len(variants) >= wanted:
        return sample + variants, []
    remedy = "Add more" if sample[0].problem.quoted else "Widen the ranges"
    message = (
        f"there are too few distinct variants: {len(variants)} were found, and a class needs at "
        f"least {wanted}. {remedy}."
    )
    return sample, [_blamed(bank, type_id, "", message)]


def _requests(bank: Bank, type_id: str) -> Iterator[tuple[Request, str]]:
    """Cases that can share a problem number are asked for together, as their parts must agree."""
    kind = bank.problem_type(type_id)
    styles: tuple[Style, ...] = ("choice",) if kind.poses else ("written", "choice")
    low, high = (kind.ranges.get(CLASSES) or kind.classes or (0, 0)) if not kind.poses else (0, 0)
    extremes = [{name: kind.ranges[name][end] for name in kind.sizes} for end in (0, 1)]
    for style, classes, sizes in product(
        styles, range(low, high + 1), extremes[: 1 + bool(kind.sizes)]
    ):
        fixed: dict[str, Range] = {name: (size, size) for name, size in sizes.items()}
        said = [f"{classes} classes"] * bool(classes) + [f"{n} {name}" for name, n in sizes.items()]
        setting = f"in the {style} style{' with ' * bool(said)}{' and '.join(said)}, " * (
            not kind.poses
        )
        usable = list(kind.drawn_cases) if kind.poses else kind.cases_for(classes)
        for group in case_groups(kind, usable, by_parts_alone=True):
            named = tuple(group)
            request = Request(type_id, case=named, classes=classes or None, style=style)
            yield replace(request, ranges=fixed), setting


def _variants(drill: Drill) -> list[Exercise]:
    slot, found = drill.slots[0], {}
    dealer = SlotDealer(drill, slot)
    for sheet in range(FEWEST_VARIANTS * 4):
        problem = dealer.deal(sheet)
        found[str(problem.given), frozenset(problem.quoted)] = Exercise(drill, slot, problem)
        if len(found) == FEWEST_VARIANTS or dealer.has_repeated:
            break
    return list(found.values())


def _blamed(bank: Bank, type_id: str, key: str, message: str) -> str:
    """The fault, laid on the file that the instructor can have caused it in."""
    kind, file = bank.problem_type(type_id), type_file(type_id)
    for mistake in kind.mistakes:
        # A drill renames a mistake whose id is taken, but the author knows it by its own.
        key, message = (text.replace(f"{type_id}-{mistake}", mistake) for text in (key, message))
    own, usual = bank.own_table(file), built_in_table(file)
    if own and usual and "ranges" in own and key != "stories":
        key = "ranges"
    elif not own or key == "stories":
        suspects = [SOURCES.get(kind.poses or "", STORIES), *map(type_file, kind.cases)]
        if name := next(filter(bank.own_file, suspects), None):
            text = f"{type_id} cannot be drawn well: {message}"
            return Fault("ranges" if name.startswith("types/") else "", text).told(bank.place(name))
    return Fault(key or ("draw" if kind.draw else ""), message).told(bank.place(file))
