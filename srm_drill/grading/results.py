"""A class's marks, as the gradebook, the report and the feedback read them."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from srm_drill.answers.marking import Mark
from srm_drill.core.exact import Fraction
from srm_drill.record.drill import Drill, Exercise, Sheet


class SheetResult(Struct):
    sheet: Sheet
    # Per problem, a mark for each part, with the instructor's decisions applied.
    marks: list[list[Mark]]
    earned: Fraction
    # Short remarks for the gradebook, such as "repeat".
    flags: list[str]
    # By part id, why the instructor changed its mark.
    reasons: dict[str, str] = {}
    # The unreadable answers that no decision has dealt with.
    unsettled: list[Mark] = []


class ClassResults(Struct):
    drill: Drill
    # The sheets that were handed in, in the drill's order. The others are absent, not zero.
    sheets: list[SheetResult]
    # The marks of all problems that are not void.
    possible: Fraction
    # Numbers of the problems that count for nothing.
    void: frozenset[int]
    attention: list[str]

    def problems(self, result: SheetResult) -> Iterator[tuple[Exercise, list[Mark]]]:
        return zip(self.drill.exercises(result.sheet), result.marks, strict=True)


def total(marks: Iterable[Mark]) -> Fraction:
    return sum([mark.earned for mark in marks], Fraction(0))
