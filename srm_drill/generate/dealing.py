"""Dealing one slot's problems, so that none repeats another or gives a secret one away."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256

from msgspec import json
from msgspec.structs import replace

from srm_drill.bank.problem_type import Content
from srm_drill.bank.variant import TypeFault
from srm_drill.core.errors import DrillError
from srm_drill.generate.problem import Exhausted, ProblemDrawer, Undrawable, signature
from srm_drill.generate.stream import Purpose, drill_stream
from srm_drill.record.drill import Drill, Problem, Slot
from srm_drill.record.exercise import Exercise

# A seed sets one problem in so many aside for quizzes. So a quiz and a graded drill that were made
# apart, and know nothing of each other but the seed, still do not meet by chance.
_SET_ASIDE_ONE_IN = 3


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
