"""The class report's comparison of sections, from which no student's marks can be worked out."""

from html import escape
from math import sqrt
from statistics import fmean

from srm_drill.core.errors import some
from srm_drill.export.report_advice import type_title
from srm_drill.export.report_parts import bar, percent, table, with_note
from srm_drill.grading.results import ClassResults, SheetResult
from srm_drill.grading.statistics import counted_slots
from srm_drill.record.sections import section_heading

FEWEST_SHEETS = 5


def by_section(results: ClassResults, deviation: float | None) -> str:
    """Nothing for an undivided class. `deviation` is that of the totals, in marks."""
    sections = results.drill.sections
    if not sections:
        return ""
    divided = sections.divide(results.sheets, lambda result: result.sheet.student)
    groups = _pooled([(section_heading(name), one) for name, one in divided.items()])
    if len(groups) < 2:
        return (
            f"<p>Sections are not compared: that takes two groups of {FEWEST_SHEETS} marked "
            "sheets or more, so that no student’s marks can be worked out.</p>"
        )
    possible = float(results.possible)
    rows = []
    for name, sheets in groups:
        share = fmean(float(result.earned) for result in sheets) / possible
        label = with_note(escape(name), escape(_hardest(results, sheets)))
        rows.append((label, f"{len(sheets):,}", bar(share, percent(share))))
    notes = []
    # Two standard errors of the gap between two sections of the usual size.
    if chance := round(
        200 * (deviation or 0) / possible * sqrt(2 * len(groups) / len(results.sheets))
    ):
        notes.append(f"Between sections of this size, a gap of {chance} points can be chance.")
    if len(groups) < len(divided):
        notes.append(
            f"A section with fewer than {FEWEST_SHEETS} marked sheets is joined to another, so "
            "that no student’s marks can be worked out."
        )
    note = f'<p class="note">{" ".join(notes)}</p>' if notes else ""
    return note + table("Results by section", ("Section", "Sheets", "Mean"), {"": rows})


def _pooled(groups: list[tuple[str, list[SheetResult]]]) -> list[tuple[str, list[SheetResult]]]:
    """To leave a small section out would not hide it: the class's mean would give it away."""
    small: set[int] = set()
    size = 0
    for at, (_, sheets) in sorted(enumerate(groups), key=lambda pair: len(pair[1][1])):
        if len(sheets) < FEWEST_SHEETS or 0 < size < FEWEST_SHEETS:
            small.add(at)
            size += len(sheets)
    kept = [group for at, group in enumerate(groups) if at not in small]
    joined = [groups[at] for at in sorted(small)]
    pool = some([name for name, _ in joined], 4), [one for _, sheets in joined for one in sheets]
    return [*kept, pool] if joined else kept


def _hardest(results: ClassResults, sheets: list[SheetResult]) -> str:
    share, number, type_id = min(
        (
            sum(float(mark.earned) for result in sheets for mark in result.marks[at])
            / float(slot.worth * len(sheets)),
            slot.number,
            slot.type,
        )
        for at, slot in counted_slots(results)
    )
    if percent(share) == percent(1):
        return ""
    return f"Hardest: {number}. {type_title(results.drill, type_id)} ({percent(share)})"
