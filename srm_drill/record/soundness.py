"""What a loaded record must satisfy. Anyone can recompute a checksum, so it proves no good will."""

import re
from collections.abc import Iterator
from itertools import pairwise

from srm_drill.core import limits
from srm_drill.record.codes import ALPHABET
from srm_drill.record.drill import VERSION_NAMES, Drill, part_id

# These go into file names, Typst, HTML and XML as they are.
_ID = re.compile("[0-9a-f]{16}")
_CODE = re.compile(f"[{ALPHABET}]{{6}}")
_SEED = re.compile("[0-9]{1,4000}")
_MARKS = re.compile("[1-9][0-9]{0,999}(/[1-9][0-9]{0,999})?")
_TEMPLATE_NAME = re.compile(r"[\w-]+(\.\w+)+")


def first_fault(drill: Drill) -> str | None:
    """Something in the drill that no command could have written, if there is any."""
    for faults in (_name_faults, _slot_faults, _sheet_faults, _problem_faults):
        for fault in faults(drill):
            return fault
    return None


def _name_faults(drill: Drill) -> Iterator[str]:
    for what, pattern, texts in (
        ("a drill's id", _ID, [drill.id]),
        ("a seed", _SEED, [drill.seed]),
        ("a sheet code", _CODE, [sheet.code for sheet in drill.sheets]),
        ("a number of marks", _MARKS, [slot.marks for slot in drill.slots]),
        ("a template's name", _TEMPLATE_NAME, drill.templates),
    ):
        yield from (f"{text[:40]!r} is not {what}" for text in texts if not pattern.fullmatch(text))


def _slot_faults(drill: Drill) -> Iterator[str]:
    if not 1 <= len(drill.slots) <= limits.PROBLEMS_PER_SHEET:
        yield f"it has {len(drill.slots):,} problems"
    for number, slot in enumerate(drill.slots, start=1):
        ids = [part.id for part in slot.parts]
        if (
            slot.number != number
            or not ids
            or ids != [part_id(number, at) for at in range(len(ids))]
        ):
            yield f"problem {number} or its parts are misnumbered"


def _sheet_faults(drill: Drill) -> Iterator[str]:
    sheets = drill.sheets
    if not 1 <= len(sheets) <= limits.SHEETS:
        yield f"it has {len(sheets):,} sheets"
    if len({sheet.code for sheet in sheets}) < len(sheets):
        yield "two sheets have the same code"
    if sheets[0].batch or any(b.batch - a.batch not in (0, 1) for a, b in pairwise(sheets)):
        yield "its batches of sheets are out of order"
    if not 0 <= drill.versions <= len(VERSION_NAMES):
        yield f"it has {drill.versions:,} versions"
    for index, sheet in enumerate(sheets):
        first = index % drill.versions if drill.versions else index
        name = VERSION_NAMES[first] if drill.versions else ""
        if sheet.version != name or (first != index and sheet.problems != sheets[first].problems):
            yield f"sheet {sheet.code} is not the version that it was dealt"


def _problem_faults(drill: Drill) -> Iterator[str]:
    parts = [len(slot.parts) for slot in drill.slots]
    for sheet in drill.distinct_sheets:
        if [len(problem.key) for problem in sheet.problems] != parts:
            yield f"sheet {sheet.code} does not have one key for each part"
    if drill.quiz and (len(drill.quiz) != len(parts) or not any(drill.quiz)):
        yield "its quiz does not match its problems"
    for pool, count in zip(drill.quiz, parts, strict=False):
        if any(len(problem.key) != count for problem in pool):
            yield "its quiz does not have one key for each part"
    for number, further in enumerate(drill.course_pools, start=len(parts) + 1):
        ids = [part_id(number, at) for at in range(len(further.slot.parts))]
        if [part.id for part in further.slot.parts] != ids or any(
            len(problem.key) != len(ids) for problem in further.problems
        ):
            yield "its course's problems are misnumbered, or lack keys"
