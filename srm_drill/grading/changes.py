"""What a grading has to tell the instructor: whose marks moved, and which answers to look at."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from srm_drill.core.errors import argument, quoted, some
from srm_drill.core.exact import marks_number
from srm_drill.grading.results import ClassResults, SheetResult
from srm_drill.grading.submission import Paper
from srm_drill.record.student import Student

_FEWEST_FOR_A_MISFIT = 8


class Moved(NamedTuple):
    sheet: str
    before: float
    # None if the student is now absent.
    after: float | None
    # Who it is, if the sheet has no name on it.
    student: Student | None = None


def totals(results: ClassResults) -> dict[str, float]:
    return {result.key: marks_number(result.earned) for result in results.sheets}


def moved_totals(papers: Iterable[Paper], results: ClassResults) -> list[Moved]:
    after = totals(results)
    return [
        Moved(paper.sheet, paper.total, after.get(paper.key), paper.student)
        for paper in papers
        if paper.total is not None and after.get(paper.key) != paper.total
    ]


def unreadable_notes(sheets: list[SheetResult], folder: Path) -> list[str]:
    notes = []
    for result in sheets:
        # Those that were scanned are settled on the review page.
        marks = [mark for mark in result.unsettled if mark.id not in result.pictures]
        if not marks:
            continue
        is_one = len(marks) == 1
        notes.append(
            f"{result.source}: {some([mark.id for mark in marks])} "
            f"{'is' if is_one else 'are'} unreadable "
            f"({some([quoted(mark.typed) for mark in marks])}), with no marks yet. Correct "
            f"{'it' if is_one else 'them'} and grade again, or run: srm-drill regrade "
            f"{argument(folder)} --override {argument(result.key)} {marks[0].id} MARKS "
            "--reason TEXT"
        )
    return notes


def misfit_notes(sheets: list[SheetResult]) -> list[str]:
    """Answers that were meant for another sheet, or for another week's drill, are all readable."""
    misfits = [f"{result.sheet.code} ({result.source})" for result in sheets if _is_misfit(result)]
    if not misfits:
        return []
    return [
        f"Most answers fit neither the key nor any known mistake for sheet {some(misfits, 6)}. "
        "Check that they were not meant for another sheet or drill."
    ]


def _is_misfit(result: SheetResult) -> bool:
    answered = [mark for marks in result.marks for mark in marks if mark.typed]
    unexplained = sum(mark.verdict == "wrong" and not mark.mistakes for mark in answered)
    return unexplained >= _FEWEST_FOR_A_MISFIT and 2 * unexplained > len(answered)
