"""Drawing sheets and a quiz's pool, so that neither repeats itself or gives the other away."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from hashlib import sha256

from msgspec import json
from msgspec.structs import replace

from srm_drill.bank.problem_type import Content
from srm_drill.bank.variant import TypeFault
from srm_drill.core import limits
from srm_drill.core.errors import DrillError
from srm_drill.core.progress import Progress, unwatched
from srm_drill.generate.problem import Exhausted, ProblemDrawer, Undrawable, signature
from srm_drill.generate.stream import Purpose, drill_stream
from srm_drill.record.codes import sheet_code
from srm_drill.record.drill import VERSION_NAMES, Drill, Exercise, Problem, Sheet, Slot
from srm_drill.record.student import Student

# A seed sets one problem in so many aside for quizzes. So a quiz and a graded drill that were made
# apart, and know nothing of each other but the seed, still do not meet by chance.
_SET_ASIDE_ONE_IN = 3


def require_within_limits(sheets: int, problems: int) -> None:
    for count, limit, what in (
        (sheets, limits.SHEETS, "sheets in a drill"),
        (problems, limits.PROBLEMS_PER_SHEET, "problems on a sheet"),
        (sheets * problems, limits.PROBLEMS_PER_DRILL, "problems in a drill"),
    ):
        if not 1 <= count <= limit:
            raise DrillError(f"There can be 1 to {limit:,} {what}, not {count:,}.")


def with_key(drill: Drill, slot: Slot, problem: Problem) -> Problem:
    if problem is slot.fixed or drill.content.types[problem.type].poses:
        return problem
    # SymPy takes longer to import than a class's sheets take to draw.
    from srm_drill.solver.keys import solved

    try:
        return solved(Exercise(drill, slot, problem))
    except TypeFault as fault:
        raise Undrawable(slot, problem.case, fault.key, f"{fault.key}: {fault}.") from fault


class Secrets:
    """Problems that must not be given away: by their numbers, or by anything that they quote."""

    def __init__(self, problems: Iterable[Problem] = ()) -> None:
        self.signatures: set[Hashable] = set()
        self.quoted: set[str] = set()
        for problem in problems:
            self.signatures.add(signature(problem))
            self.quoted.update(problem.quoted)

    def left_of(self, content: Content) -> Content:
        """Without what may not be quoted."""
        return replace(
            content,
            statements={n: one for n, one in content.statements.items() if n not in self.quoted},
            studies={n: one for n, one in content.studies.items() if n not in self.quoted},
        )


@dataclass(frozen=True)
class _Passed:
    """The signatures that one attempt to deal passes over."""

    dealer: "SlotDealer"
    repeats: bool
    other_share: bool

    def __contains__(self, drawn: object) -> bool:
        dealer = self.dealer
        if drawn in dealer.secrets.signatures or (self.repeats and drawn in dealer.seen):
            return True
        if not self.other_share:
            return False
        digest = sha256(json.encode((dealer.drill.seed, drawn), order="deterministic")).digest()
        return (int.from_bytes(digest[:4]) % _SET_ASIDE_ONE_IN == 0) != dealer.for_quiz


class SlotDealer:
    """Deals one slot's problems to sheet after sheet, remembering which it has dealt."""

    def __init__(
        self, drill: Drill, slot: Slot, secrets: Secrets | None = None, *, for_quiz: bool = False
    ) -> None:
        self.secrets = secrets or Secrets()
        self.is_narrowed = bool(self.secrets.quoted and drill.content.types[slot.type].poses)
        if self.is_narrowed:
            drill = replace(drill, content=self.secrets.left_of(drill.content))
        self.drill = drill
        self.slot = slot
        # The cases for which too little is left to quote.
        self.barred = set(slot.cases if self.secrets.quoted.intersection(slot.pinned) else ())
        self.for_quiz = for_quiz
        self.seen: set[Hashable] = set()
        self.used_up: set[tuple[str, bool]] = set()
        self.has_repeated = False

    def remember(self, problem: Problem) -> None:
        # The bank has too few studies for each student in a class to get another.
        if problem.given or self.for_quiz:
            self.seen.add(signature(problem))

    def deal(self, sheet_index: int, earlier: Sequence[Problem] = ()) -> Problem:
        return with_key(self.drill, self.slot, self.deal_unsolved(sheet_index, earlier))

    def deal_unsolved(self, sheet_index: int, earlier: Sequence[Problem]) -> Problem:
        if self.slot.fixed:
            return self.slot.fixed
        for problem in self.candidates(sheet_index, earlier, may_repeat=True):
            return problem
        # The quiz may have quoted all else, but never what an earlier sheet has.
        dealt = (sheet.problems[self.slot.number - 1] for sheet in self.drill.sheets)
        if spare := [problem for problem in dealt if self.drill.quiz and problem not in earlier]:
            return spare[sheet_index % len(spare)]
        raise DrillError(
            f"Problem {self.slot.number} ({self.slot.type}): the condition that no sheet repeats "
            "a problem cannot be met. Ask for fewer of this type, or widen its ranges."
        )

    def candidates(
        self, index: int, earlier: Sequence[Problem], *, may_repeat: bool
    ) -> Iterator[Problem]:
        """Unsolved problems, best first: new ones, and those of the dealer's own share."""
        purpose = Purpose.QUIZ if self.for_quiz else Purpose.PROBLEMS
        stream = drill_stream(self.drill, purpose, index, self.slot.number)
        drawer = ProblemDrawer(self.drill, self.slot, stream, earlier)
        cases = stream.shuffled(self.slot.cases)
        # Sheets would rather cross into the other share than repeat. A quiz would rather be short.
        shares = [True, False] if self.drill.salt else [False]
        for own_share in shares[:1] if self.for_quiz and self.seen else shares:
            for case in (case for case in cases if (case, own_share) not in self.used_up):
                try:
                    problem = self._draw(drawer, case, _Passed(self, True, own_share))
                except Exhausted:
                    self.used_up.add((case, own_share))
                else:
                    self.remember(problem)
                    yield problem
        if may_repeat:
            self.has_repeated = bool(self.seen)
            for own_share in shares:
                for case in cases:
                    with suppress(Exhausted):
                        yield self._draw(drawer, case, _Passed(self, False, own_share))

    def _draw(self, drawer: ProblemDrawer, case: str, passed: _Passed) -> Problem:
        if case not in self.barred:
            try:
                return drawer.draw(case, passed)
            except Undrawable:
                if not self.is_narrowed:
                    raise
                self.barred.add(case)
        raise Exhausted


def code_of(drill: Drill, index: int) -> str:
    first_code = drill_stream(drill, Purpose.CODES).below(2**32)
    return sheet_code(first_code, len(drill.retired) + index)


def blank_sheets(drill: Drill, students: Sequence[Student | None]) -> tuple[Sheet, ...]:
    """A new batch, with a code and a version for each student, but no problems yet."""
    require_within_limits(len(drill.sheets) + len(students), len(drill.slots))
    batch = drill.sheets[-1].batch + 1 if drill.sheets else 0
    versions = VERSION_NAMES[: drill.versions] or [""]
    return tuple(
        Sheet(code_of(drill, index), (), student, batch, versions[index % len(versions)])
        for index, student in enumerate(students, start=len(drill.sheets))
    )


def add_sheets(
    drill: Drill,
    students: Sequence[Student | None],
    progress: Progress = unwatched,
    when_drawn: Callable[[Sheet], None] | None = None,
    unlike: Sequence[Sheet] = (),
) -> tuple[Drill, list[str]]:
    """The drill with a new batch of sheets, one for each student, and notes for the instructor.

    `when_drawn` is given each new sheet before its keys are computed, for work that needs none.
    `unlike` are the sheets of another drill with the same slots, whose numbers are not to recur.
    """
    had, blanks = len(drill.sheets), blank_sheets(drill, students)
    secrets = Secrets(drill.quizzed)
    dealers = [
        SlotDealer(drill, slot, secrets, for_quiz=drill.is_only_a_quiz) for slot in drill.slots
    ]
    for sheet in (*unlike, *drill.sheets):
        for dealer, problem in zip(dealers, sheet.problems, strict=True):
            dealer.remember(problem)
    # From this sheet on, each is a copy of the one a round of versions before it.
    round_of = drill.versions or had + len(students)
    sheets = list(drill.sheets)
    for index, blank in enumerate(blanks, start=had):
        problems = list(sheets[index - round_of].problems) if index >= round_of else []
        for dealer in dealers[len(problems) :]:
            problems.append(dealer.deal_unsolved(index, problems))
        sheets.append(replace(blank, problems=tuple(problems)))
        if when_drawn:
            when_drawn(sheets[-1])
        progress("Drawing sheets", index - had + 1, len(students))
    for index in range(had, len(sheets)):
        keyed = map(partial(with_key, drill), drill.slots, sheets[index].problems)
        solved = sheets[index - round_of].problems if index >= round_of else tuple(keyed)
        sheets[index] = replace(sheets[index], problems=solved)
        progress("Solving", index - had + 1, len(students))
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
