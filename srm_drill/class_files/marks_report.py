"""Recognizing a table of marks, whose numbers must never be taken for answers."""

import re
from collections.abc import Collection, Sequence

from srm_drill.class_files.headers import GRADEBOOK_SECTION, GRADEBOOK_SUMMARY, Columns, folded
from srm_drill.class_files.source import Row, Source
from srm_drill.core.errors import DrillError, quoted

# Moodle's "Q. 1 /1.00", in any language.
_OUT_OF = re.compile(r"\w{1,2}\. ?\d+ ?/ ?\d+[.,]?\d*|\w \d+ /\d+[.,]\d+")
_POINTS = re.compile(r"\(\d+(?:[.,]\d+)? ?(?:pts?|points?)\)\s*$")
_SMALL_SCORE = re.compile(r"-?|\d(?:[.,][05]0*)?")
_TOTAL = re.compile(
    r"(?:total|raw|earned|final)?(?:score|points|marks?|grade|total)(?:earned)?\d*"
    r"|(?:num|number|n|total)correct"
)
_ABOUT_MARKS = re.compile(r"score|grade|points|pts|total|marks|percent|correct", re.IGNORECASE)
_FEWEST_ROWS = 3


def holds_marks(name: str, evidence: str) -> DrillError:
    return DrillError(
        f"{name} holds marks, not answers: {evidence}. Download what the students entered "
        "(in Moodle, the Responses report; in a bubble-sheet app, the export with responses)."
    )


def refuse_marks_header(name: str, header: Sequence[str]) -> None:
    undivided = [cell for cell in header if cell != GRADEBOOK_SECTION]
    if tuple(undivided[-len(GRADEBOOK_SUMMARY) :]) == GRADEBOOK_SUMMARY:
        raise DrillError(f"{name} is a gradebook: it holds marks, not answers.")
    # A form's question may end in "(2 pts)" too; Gradescope's marks also have Max Points.
    gradescope = "maxpoints" in map(folded, header)
    for cell in header:
        if _OUT_OF.fullmatch(cell.strip()) or (gradescope and _POINTS.search(cell)):
            raise holds_marks(name, f"{quoted(cell)} is a column of points")


def refuse_marks(
    name: str, header: Sequence[str], rows: Sequence[Row], answers: Collection[int]
) -> None:
    """Refuse a table whose columns for the parts hold what each student scored."""
    if len(answers) < 2:
        return
    if _scores_of(header, rows, answers):
        raise holds_marks(name, "each row adds up to its total")
    if all(_POINTS.search(header[index]) for index in answers) and looks_scored(rows, answers):
        raise holds_marks(name, f"{quoted(header[min(answers)])} is a column of points")
    if len(rows) < _FEWEST_ROWS:
        return
    entries: list[set[str]] = []
    for index in answers:
        found = {cells[index].strip() for _, cells in rows if index < len(cells)} - {"", "-"}
        if not all(re.fullmatch(r"[01](?:[.,]0+)?|[A-Ea-e]", entry) for entry in found):
            return
        entries.append({entry[0] if entry[0].isdigit() else "letter" for entry in found})
    if set().union(*entries) == {"0", "1"}:
        raise holds_marks(name, "every entry is 0 or 1")
    if 2 * sum({"1", "letter"} <= found for found in entries) > len(entries):
        raise holds_marks(name, "it has 1 in place of each right answer")


def looks_scored(rows: Sequence[Row], answers: Collection[int]) -> bool:
    """Whether every entry is a digit or a half, as marks and the numbers of bubbles are."""
    entries = [cells[at].strip() for _, cells in rows[:50] for at in answers if at < len(cells)]
    return any(entries) and all(map(_SMALL_SCORE.fullmatch, entries))


def _scores_of(header: Sequence[str], rows: Sequence[Row], answers: Collection[int]) -> bool:
    def adds_up(total: int) -> bool:
        sums = []
        for _, cells in rows:
            if total < len(cells) and cells[total].strip():
                scores = (_score(cells[index]) for index in answers if index < len(cells))
                sums.append(_score(cells[total].partition("/")[0]))
                if not abs(sum(scores) - sums[-1]) < 0.0051 * len(answers):
                    return False
        return any(sums)

    return any(
        adds_up(index)
        for index, cell in enumerate(header)
        if index not in answers and _TOTAL.fullmatch(folded(cell))
    )


def _score(cell: str) -> float:
    try:
        return float(cell.replace(",", ".")) if cell.strip(" -") else 0
    except ValueError:
        return float("nan")


def refuse_class_list(name: str, rows: Sequence[Row]) -> None:
    """Refuse a table that has no column of answers, if one of these rows heads its students."""
    for _, cells in rows:
        if len(cells) < 2:
            continue
        identity = Columns(cells).identity()
        about_marks = [
            cell for cell in cells if _ABOUT_MARKS.search(cell) or _OUT_OF.fullmatch(cell)
        ]
        # In one student's list, a word such as Name has its value beside it.
        if not any(index + 1 in identity for index in identity) and not (
            identity and about_marks and len(cells) > 2
        ):
            continue
        if about_marks:
            raise holds_marks(name, f"it has the column {quoted(about_marks[0])}")
        raise DrillError(
            f"{name} lists students, but has no column of answers. The header of an answer starts "
            f"with its part, such as 1a. This one reads {quoted(', '.join(cells), 120)}."
        )


def refuse_table_without_answers(source: Source) -> None:
    for rows in source.openings():
        refuse_class_list(source.name, rows)
