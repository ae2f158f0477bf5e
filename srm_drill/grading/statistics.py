"""Classical test statistics of a class's marks. Void problems and absent students are left out.

These only describe the marks and never change one, so they use floats, which are quicker.
"""

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import correlation, covariance, fmean, median
from typing import NamedTuple

from srm_drill.grading.results import ClassResults
from srm_drill.record.drill import Slot

# With fewer, the figures are mostly chance.
SHEETS_FOR_DISCRIMINATION = 10
SHEETS_FOR_RELIABILITY = 20
BANDS = 10
# Sums of thirds can differ in the last bit, which is no real spread.
_ROUNDING_NOISE = 1e-9


class Item(NamedTuple):
    """How the class did on one problem, or on one case wherever it was set."""

    attempts: int
    # The share of the marks that was earned.
    difficulty: float
    # The correlation with the score on the sheet's other problems.
    discrimination: float | None


class Reliability(NamedTuple):
    alpha: float
    # The standard error of measurement, in marks.
    error: float


class Scores(NamedTuple):
    mean: float
    median: float
    lowest: float
    highest: float
    deviation: float | None
    # How many sheets are in each tenth of the possible marks. The last includes full marks.
    bands: list[int]


class Statistics(NamedTuple):
    scores: Scores
    reliability: Reliability | None
    problems: dict[int, Item]
    # By type, then by case.
    cases: dict[str, dict[str, Item]]


class _Attempt(NamedTuple):
    problem: int
    earned: float
    possible: float
    # The share earned of the marks of the sheet's other problems.
    rest: float
    total: float


def counted_slots(results: ClassResults) -> list[tuple[int, Slot]]:
    """The problems that count, each with its position on a sheet."""
    return [pair for pair in enumerate(results.drill.slots) if pair[1].number not in results.void]


def class_statistics(results: ClassResults) -> Statistics:
    """There must be at least one sheet, and one problem that counts."""
    slots = counted_slots(results)
    columns = [
        [sum([float(mark.earned) for mark in result.marks[at]]) for result in results.sheets]
        for at, _ in slots
    ]
    totals = [sum(row) for row in zip(*columns, strict=True)]
    possible = float(results.possible)
    problems: dict[int, Item] = {}
    by_case: dict[str, dict[str, list[_Attempt]]] = {}
    for (at, slot), column in zip(slots, columns, strict=True):
        marks = float(slot.worth)
        others = possible - marks if len(slots) > 1 else 1
        attempts = [
            _Attempt(slot.number, earned, marks, (total - earned) / others, total)
            for earned, total in zip(column, totals, strict=True)
        ]
        problems[slot.number] = _item(attempts)
        cases = by_case.setdefault(slot.type, {})
        for result, attempt in zip(results.sheets, attempts, strict=True):
            cases.setdefault(result.sheet.problems[at].case, []).append(attempt)
    return Statistics(
        _scores(totals, possible),
        _reliability(columns, totals),
        problems,
        {
            type_id: {case: _item(attempts) for case, attempts in cases.items()}
            for type_id, cases in by_case.items()
        },
    )


def _varies(values: Sequence[float]) -> bool:
    return max(values) - min(values) > _ROUNDING_NOISE


def _variance(values: Sequence[float]) -> float:
    # statistics.variance works in exact fractions, which is many times slower.
    return covariance(values, values)


def _item(attempts: list[_Attempt]) -> Item:
    share = sum([each.earned for each in attempts]) / sum([each.possible for each in attempts])
    return Item(len(attempts), share, _discrimination(attempts))


def _discrimination(attempts: list[_Attempt]) -> float | None:
    """Students are compared within one problem, or a gap between problems would pass for one."""
    by_problem: dict[int, list[_Attempt]] = {}
    for each in attempts:
        by_problem.setdefault(each.problem, []).append(each)
    groups = by_problem.values()
    # Each problem after the first uses up one attempt on its own mean.
    if len(attempts) - len(groups) + 1 < SHEETS_FOR_DISCRIMINATION:
        return None
    own = _centered([each.earned / each.possible for each in group] for group in groups)
    rest = _centered([each.rest for each in group] for group in groups)
    # With equal totals nobody is stronger, and the correlation is -1 by arithmetic alone.
    totals = _centered([each.total for each in group] for group in groups)
    return correlation(own, rest) if all(map(_varies, (own, rest, totals))) else None


def _centered(groups: Iterable[list[float]]) -> list[float]:
    return [value - mean for group in groups for mean in [fmean(group)] for value in group]


def _scores(totals: list[float], possible: float) -> Scores:
    bands = [0] * BANDS
    for total in totals:
        bands[min(BANDS - 1, int(total / possible * BANDS + _ROUNDING_NOISE))] += 1
    deviation = sqrt(_variance(totals)) if len(totals) > 1 else None
    return Scores(fmean(totals), median(totals), min(totals), max(totals), deviation, bands)


def _reliability(columns: list[list[float]], totals: list[float]) -> Reliability | None:
    """Cronbach's alpha over problems, not parts: the parts of a problem depend on each other."""
    count = len(columns)
    if len(totals) < SHEETS_FOR_RELIABILITY or count < 2 or not _varies(totals):
        return None
    spread = _variance(totals)
    alpha = count / (count - 1) * (1 - sum(map(_variance, columns)) / spread)
    # Error cannot exceed the whole spread, nor rounding take it below zero.
    return Reliability(alpha, sqrt(spread * min(1, max(0, 1 - alpha))))
