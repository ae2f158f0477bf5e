"""Adding sheets to a drill, and versions to its quiz."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count

from msgspec.structs import replace

from srm_drill.core import limits
from srm_drill.core.errors import DrillError
from srm_drill.core.progress import Progress, unwatched
from srm_drill.generate.dealing import Secrets, SlotDealer, with_key
from srm_drill.generate.problem import signature
from srm_drill.generate.stream import Purpose, drill_stream
from srm_drill.record.codes import sheet_code
from srm_drill.record.drill import VERSION_NAMES, Drill, Problem, Sheet
from srm_drill.record.student import Student


def require_within_limits(sheets: int, problems: int) -> None:
    for asked, limit, what in (
        (sheets, limits.SHEETS, "sheets in a drill"),
        (problems, limits.PROBLEMS_PER_SHEET, "problems on a sheet"),
        (sheets * problems, limits.PROBLEMS_PER_DRILL, "problems in a drill"),
    ):
        if not 1 <= asked <= limit:
            raise DrillError(f"There can be 1 to {limit:,} {what}, not {asked:,}.")


def codes_from(drill: Drill, index: int) -> Iterator[str]:
    first_code = drill_stream(drill, Purpose.CODES).below(2**32)
    return (sheet_code(first_code, at) for at in count(len(drill.retired) + index))


def blank_sheets(drill: Drill, students: Sequence[Student | None]) -> tuple[Sheet, ...]:
    """A new batch, with a code and a version for each student, but no problems yet."""
    require_within_limits(len(drill.sheets) + len(students), len(drill.slots))
    batch = drill.sheets[-1].batch + 1 if drill.sheets else 0
    versions = VERSION_NAMES[: drill.versions] or [""]
    codes = codes_from(drill, len(drill.sheets))
    return tuple(
        Sheet(next(codes), (), student, batch, versions[index % len(versions)])
        for index, student in enumerate(students, start=len(drill.sheets))
    )


def add_sheets(
    drill: Drill, students: Sequence[Student | None], progress: Progress = unwatched
) -> tuple[Drill, list[str]]:
    return fill_sheets(drill, blank_sheets(drill, students), progress)


def fill_sheets(
    drill: Drill,
    blanks: Sequence[Sheet],
    progress: Progress,
    when_drawn: Callable[[Sheet], None] | None = None,
    unlike: Sequence[Sheet] = (),
) -> tuple[Drill, list[str]]:
    """The drill with problems drawn for a new batch of sheets, and notes for the instructor.

    `when_drawn` is given each new sheet before its keys are computed, for work that needs none.
    `unlike` are the sheets of another drill with the same slots, whose numbers are not to recur.
    """
    had, secrets = len(drill.sheets), Secrets(drill.quizzed)
    dealers = [
        SlotDealer(drill, slot, secrets, for_quiz=drill.is_only_a_quiz) for slot in drill.slots
    ]
    for sheet in (*unlike, *drill.sheets):
        for dealer, problem in zip(dealers, sheet.problems, strict=True):
            dealer.remember(problem)
    # From this sheet on, each is a copy of the one a round of versions before it.
    round_of = drill.versions or had + len(blanks)
    sheets = list(drill.sheets)
    for index, blank in enumerate(blanks, start=had):
        problems = list(sheets[index - round_of].problems) if index >= round_of else []
        for dealer in dealers[len(problems) :]:
            problems.append(dealer.deal_unsolved(index, problems))
        sheets.append(replace(blank, problems=tuple(problems)))
        if when_drawn:
            when_drawn(sheets[-1])
        progress("Drawing sheets", index - had + 1, len(blanks))
    for index in range(had, len(sheets)):
        keyed = map(partial(with_key, drill), drill.slots, sheets[index].problems)
        solved = sheets[index - round_of].problems if index >= round_of else tuple(keyed)
        sheets[index] = replace(sheets[index], problems=solved)
        progress("Solving", index - had + 1, len(blanks))
    notes = [
        f"Problem {dealer.slot.number} ({dealer.slot.type}): its ranges were exhausted after "
        f"{len(dealer.seen):,} variants, so some sheets share its numbers."
        for dealer in dealers
        if dealer.has_repeated and not dealer.for_quiz
    ]
    return replace(drill, sheets=tuple(sheets)), notes


def add_to_quiz(drill: Drill, versions: int, progress: Progress = unwatched) -> Drill:
    """The drill with up to so many more versions of each problem in its quiz.

    None gives away a sheet's problem, so a slot may get fewer, and one that is fixed gets none.
    """
    pools = [list(pool) for pool in drill.quiz or [() for _ in drill.slots]]
    had = max(map(len, pools))
    require_within_limits(had + versions, len(drill.slots))
    secrets = Secrets(problem for sheet in drill.sheets for problem in sheet.problems)
    dealers = [SlotDealer(drill, slot, secrets, for_quiz=True) for slot in drill.slots]
    for dealer, pool in zip(dealers, pools, strict=True):
        dealer.seen.update(map(signature, pool))
    for index in range(had, had + versions):
        earlier: list[Problem] = []
        for dealer, pool in zip(dealers, pools, strict=True):
            if dealer.slot.fixed:
                continue
            if problem := next(dealer.candidates(index, earlier, may_repeat=False), None):
                earlier.append(problem)
                pool.append(with_key(drill, dealer.slot, problem))
        progress("Drawing the quiz", index - had + 1, versions)
    if not any(pools):
        raise DrillError(
            "Every problem that this quiz could ask would give away a sheet's answer. "
            "Leave the quiz out, or make it from other problems in a folder of its own."
        )
    return replace(drill, quiz=tuple(map(tuple, pools)))
