"""Drawing sheets, so that no sheet repeats a problem and no two share one while others remain."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from msgspec.structs import replace

from srm_drill.core import limits
from srm_drill.core.errors import DrillError
from srm_drill.core.progress import Progress, unwatched
from srm_drill.generate.problem import Drawer, Exhausted, signature
from srm_drill.generate.stream import RandomStream
from srm_drill.record.codes import sheet_code
from srm_drill.record.drill import Drill, Exercise, Problem, Sheet, Slot
from srm_drill.record.student import Student

# The first number of a stream's place under the seed.
_CODES, SHAPES, _PROBLEMS = range(3)


def require_within_limits(sheets: int, problems: int) -> None:
    for count, limit, what in (
        (sheets, limits.SHEETS, "sheets in a drill"),
        (problems, limits.PROBLEMS_PER_SHEET, "problems on a sheet"),
        (sheets * problems, limits.PROBLEMS_PER_DRILL, "problems in a drill"),
    ):
        if not 1 <= count <= limit:
            raise DrillError(f"There can be 1 to {limit:,} {what}, not {count:,}.")


def with_key(drill: Drill, slot: Slot, problem: Problem) -> Problem:
    if problem is slot.fixed or not problem.given:
        return problem
    # SymPy takes longer to import than a class's sheets take to draw.
    from srm_drill.solver.keys import solved

    return solved(Exercise(drill, slot, problem))


class SlotDealer:
    """Deals one slot's problems to sheet after sheet, remembering which it has dealt."""

    def __init__(self, drill: Drill, slot: Slot) -> None:
        self.drill = drill
        self.slot = slot
        self.seen: set[Hashable] = set()
        self.used_up: set[str] = set()
        self.has_repeated = False

    def remember(self, problem: Problem) -> None:
        if problem.given:
            self.seen.add(signature(problem))

    def deal(self, sheet_index: int, earlier: Sequence[Problem] = ()) -> Problem:
        return with_key(self.drill, self.slot, self.deal_unsolved(sheet_index, earlier))

    def deal_unsolved(self, sheet_index: int, earlier: Sequence[Problem]) -> Problem:
        if self.slot.fixed:
            return self.slot.fixed
        stream = RandomStream(int(self.drill.seed), _PROBLEMS, sheet_index, self.slot.number)
        drawer = Drawer(self.drill, self.slot, stream, earlier)
        cases = stream.shuffled(self.slot.cases)
        for case in (case for case in cases if case not in self.used_up):
            try:
                problem = drawer.draw(case, self.seen)
            except Exhausted:
                self.used_up.add(case)
            else:
                self.remember(problem)
                return problem
        self.has_repeated = bool(self.seen)
        for case in cases:
            try:
                return drawer.draw(case, ())
            except Exhausted:
                continue
        raise DrillError(
            f"Problem {self.slot.number} ({self.slot.type}): the condition that no sheet repeats "
            "a problem cannot be met. Ask for fewer of this type, or widen its ranges."
        )


def add_sheets(
    drill: Drill,
    students: Sequence[Student | None],
    progress: Progress = unwatched,
    when_drawn: Callable[[tuple[Sheet, ...]], None] = lambda sheets: None,
) -> tuple[Drill, list[str]]:
    """The drill with a new batch of sheets, one for each student, and notes for the instructor.

    `when_drawn` is given the new sheets before their keys are computed, for work that needs none.
    """
    require_within_limits(len(drill.sheets) + len(students), len(drill.slots))
    dealers = [SlotDealer(drill, slot) for slot in drill.slots]
    for sheet in drill.sheets:
        for dealer, problem in zip(dealers, sheet.problems, strict=True):
            dealer.remember(problem)
    first_code = RandomStream(int(drill.seed), _CODES).below(2**32)
    batch = drill.sheets[-1].batch + 1 if drill.sheets else 0
    drawn: list[Sheet] = []
    for index, student in enumerate(students, start=len(drill.sheets)):
        problems: list[Problem] = []
        for dealer in dealers:
            problems.append(dealer.deal_unsolved(index, problems))
        drawn.append(Sheet(sheet_code(first_code, index), tuple(problems), student, batch))
        progress("Drawing sheets", len(drawn), len(students))
    when_drawn(tuple(drawn))
    for at, sheet in enumerate(drawn):
        keyed = map(partial(with_key, drill), drill.slots, sheet.problems)
        drawn[at] = replace(sheet, problems=tuple(keyed))
        progress("Solving", at + 1, len(drawn))
    notes = [
        f"Problem {dealer.slot.number} ({dealer.slot.type}): its ranges were exhausted after "
        f"{len(dealer.seen):,} variants, so some sheets share its numbers."
        for dealer in dealers
        if dealer.has_repeated
    ]
    return replace(drill, sheets=(*drill.sheets, *drawn)), notes
