"""What a grading has to tell the instructor: whose marks moved, and what could not be read."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from srm_drill.core.errors import argument
from srm_drill.core.exact import marks_number
from srm_drill.core.submission import Submission
from srm_drill.grading.results import ClassResults, SheetResult
from srm_drill.tables.source import quoted


class Moved(NamedTuple):
    sheet: str
    before: float
    # None if the sheet is now absent.
    after: float | None


def totals(results: ClassResults) -> dict[str, float]:
    return {result.sheet.code: marks_number(result.earned) for result in results.sheets}


def moved_totals(before: Mapping[str, float], results: ClassResults) -> list[Moved]:
    after = totals(results)
    return [
        Moved(code, earned, after.get(code))
        for code, earned in before.items()
        if after.get(code) != earned
    ]


def unreadable_notes(
    sheets: list[SheetResult], submissions: Mapping[str, Submission], folder: Path
) -> list[str]:
    notes = []
    for result in sheets:
        code = result.sheet.code
        for mark in result.unsettled:
            notes.append(
                f"{submissions[code].source}: {mark.id} is unreadable ({quoted(mark.typed)}) and "
                "earns nothing yet. Correct it and grade again, or run: srm-drill regrade "
                f"{argument(folder)} --override {code} {mark.id} MARKS --reason TEXT"
            )
    return notes
