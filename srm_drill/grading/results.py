"""A class's marks, as the gradebook, the report and the feedback read them."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from srm_drill.answers.marking import Mark
from srm_drill.core.exact import Fraction
from srm_drill.record.drill import Drill, Sheet
from srm_drill.record.exercise import Exercise, exercises_of


class SheetResult(Struct):
    """One student's marks."""

    # With the student who handed it in, even if it was printed with no name.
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
    # The parts that are blank only because nothing was read for them, and have no decision.
    unread: list[str] = []
    # Tells apart those who share a sheet: its code, a slash, and the student's id or name.
    key: str = ""
    # Where the latest of the answers were read.
    source: str = ""
    # By part id, where to see the answer as it was written.
    pictures: dict[str, str] = {}
    # Whether the instructor chose these answers for this very student.
    is_confirmed: bool = False
    # Whether the answers seem to be a neighbor's.
    is_shifted: bool = False

    def __post_init__(self) -> None:
        self.key = self.key or self.sheet.code

    @property
    def is_settled(self) -> bool:
        return not (self.unsettled or self.unread or self.is_shifted)

    @property
    def is_on_a_spare(self) -> bool:
        """Whether the student put their name to a sheet that was printed with none."""
        return self.key != self.sheet.code


class ClassResults(Struct):
    drill: Drill
    # The sheets that were handed in, in the drill's order. The others are absent, not zero.
    sheets: list[SheetResult]
    # The marks of all problems that are not void.
    possible: Fraction
    # Numbers of the problems that count for nothing.
    void: frozenset[int]
    attention: list[str]

    def absent(self) -> list[Sheet]:
        """The sheets that nobody handed in, unless their student worked on a spare one."""
        codes = {result.sheet.code for result in self.sheets}
        spares = {result.sheet.student for result in self.sheets if result.is_on_a_spare}
        return [s for s in self.drill.sheets if s.code not in codes and s.student not in spares]

    def in_roster_order(self) -> list[SheetResult]:
        """Section by section. One who worked on a spare sheet stands where their own sheet does."""
        by_code = {sheet.code: at for at, sheet in enumerate(self.drill.sheets)}
        by_student = {s.student: at for at, s in enumerate(self.drill.sheets) if s.student}

        def place(result: SheetResult) -> int:
            own, student = by_code[result.sheet.code], result.sheet.student
            return by_student.get(student, own) if student and result.is_on_a_spare else own

        return self.drill.sections.order(sorted(self.sheets, key=place), lambda r: r.sheet.student)

    def problems(self, result: SheetResult) -> Iterator[tuple[Exercise, list[Mark]]]:
        return zip(exercises_of(self.drill, result.sheet), result.marks, strict=True)


def total(marks: Iterable[Mark]) -> Fraction:
    return sum([mark.earned for mark in marks], Fraction(0))
