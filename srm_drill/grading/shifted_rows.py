"""Noticing a run of rows that were typed too low or too high: each fits its neighbor's key."""

from collections.abc import Iterable
from itertools import accumulate
from math import log

from srm_drill.core.errors import counted
from srm_drill.grading.intake import RIGHT, Fit
from srm_drill.grading.results import ClassResults, SheetResult

_SHIFTS = {
    1: "one row too low",
    -1: "one row too high",
    2: "two rows too low",
    -2: "two rows too high",
}
# Of the answers that suit just one of two keys, guessing gives half to each. In a shifted row,
# about four in five suit the neighbor's. These are the log likelihood ratios of one such answer.
_FOR, _AGAINST = log(0.8 / 0.5), log(0.2 / 0.5)
# A class that only guesses is then wrongly suspected less than once in this many tries of a shift.
_ODDS = 200
_ODDS_AT_AN_END = 20
_PARTS_TRIED = 40
# Each row's sheet code, and its marks unless it is absent.
_Rows = list[tuple[str, SheetResult | None]]


def shifted_rows(results: ClassResults, read: Iterable[str], fit: Fit) -> list[str]:
    """Flags the rows, and says so. `read` has the keys of the results, in the order first read."""
    by_key = {result.key: result for result in results.sheets}
    as_read: _Rows = [(by_key[key].sheet.code, by_key[key]) for key in read if key in by_key]
    as_made: _Rows = [(sheet.code, by_key.get(sheet.code)) for sheet in results.drill.sheets]
    orders = [as_made] if as_read == [row for row in as_made if row[1]] else [as_read, as_made]
    runs = [(*_likeliest_run(rows, shift, fit), shift) for rows in orders for shift in _SHIFTS]
    evidence, run, shift = max(runs, key=lambda found: found[0])
    if len(run) < 3 or evidence < log(_ODDS * len(results.sheets)):
        return []
    if not (run := [result for result in run if not result.is_confirmed]):
        return []
    for result in run:
        result.is_shifted = True
        result.flags.append("fits a neighbor's key")
    return [
        f"The answers of {counted(len(run), 'student')}, from {run[0].source} to {run[-1].source}, "
        f"seem to be {_SHIFTS[shift]}: each row fits the key of a sheet "
        f"{'above' if shift > 0 else 'below'} it far better than its own. Move them and grade "
        "again; until then they are left out of any upload. To keep a student's answers as they "
        "are, use regrade --restore."
    ]


def _likeliest_run(table: _Rows, shift: int, fit: Fit) -> tuple[float, list[SheetResult]]:
    by_row = [
        _evidence(result, table[at - shift][0] if 0 <= at - shift < len(table) else None, fit)
        if result
        else 0.0
        for at, (_, result) in enumerate(table)
    ]
    best, first, end, evidence, start = 0.0, 0, 0, 0.0, 0
    for at, own in enumerate(by_row):
        if evidence < 0:
            evidence, start = 0.0, at
        evidence += own
        if evidence >= best:
            best, first, end = evidence, start, at + 1
    span = slice(first - _in_doubt(by_row[:first][::-1]), end + _in_doubt(by_row[end:]))
    return best, [result for _, result in table[span] if result]


def _in_doubt(beyond: list[float]) -> int:
    """How many rows past one end of a run may well be part of it, as a weak student's may."""
    totals = enumerate(accumulate(beyond), start=1)
    return max((count for count, total in totals if total > -log(_ODDS_AT_AN_END)), default=0)


def _evidence(result: SheetResult, neighbor: str | None, fit: Fit) -> float:
    marks = [mark for problem in result.marks for mark in problem if mark.typed][:_PARTS_TRIED]
    right = sum(mark.verdict == "right" for mark in marks)
    if 2 * right > len(marks):
        return _AGAINST * right  # Plainly its own, which spares trying most rows of a class.
    if neighbor is None:
        return 0.0
    evidence = 0.0
    for mark in marks:
        suits_own = mark.verdict == "right"
        if (fit(neighbor, mark.id, mark.typed) == RIGHT) != suits_own:
            evidence += _AGAINST if suits_own else _FOR
            if evidence < 2 * _AGAINST:
                break
    return evidence
