"""One student's work on one problem: the tries, the help taken, and the credit that they leave."""

import time

from srm_drill.answers.marking import Mark, mark_problem
from srm_drill.practice.dealing import exposed
from srm_drill.practice.history import Outcome
from srm_drill.record.drill import Exercise

# For a right answer after a hint, a wrong try, or the working of a like part.
HELPED_CREDIT = 0.5


class Attempt:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        # By position, for each part reached.
        self.credit: dict[int, float] = {}
        self.right: dict[int, str] = {}
        self.shown: set[int] = set()
        self.helped_asks: set[str] = set()
        self.missed: set[int] = set()
        self.made: dict[str, None] = {}
        self.avoided: set[str] = set()

    def _asks(self, position: int) -> str:
        return self.exercise.slot.parts[position].asks

    def mark(self, position: int, typed: str) -> Mark:
        """Marked as by `grade`, on a sheet whose earlier parts have been put right."""
        # A key shown for a like part is left out, or it would choose the student's scale.
        shown = (at for at in self.shown if self._asks(at) != self._asks(position))
        sheet = {at: self.exercise.shown_key(at) for at in shown} | self.right | {position: typed}
        parts = self.exercise.slot.parts
        return mark_problem(self.exercise, {parts[at].id: sheet[at] for at in sheet})[position]

    def count(self, position: int, mark: Mark) -> None:
        """Take a readable answer into account."""
        if mark.verdict != "right":
            self.credit[position] = 0
            self.missed.add(position)
            self.made |= dict.fromkeys(mark.mistakes)
            return
        self.right[position] = mark.typed
        if position in self.missed or self._asks(position) in self.helped_asks:
            self.credit[position] = HELPED_CREDIT
        else:
            self.credit[position] = 1
            self.avoided |= exposed(self.exercise, position)

    def take_hint(self, position: int) -> None:
        self.helped_asks.add(self._asks(position))

    def show(self, position: int) -> None:
        self.credit[position] = 0
        self.shown.add(position)
        self.helped_asks.add(self._asks(position))

    def give_up(self) -> None:
        self.credit = dict.fromkeys(range(len(self.exercise.slot.parts)), 0.0) | self.credit

    def outcome(self) -> Outcome:
        """How the problem stands, once a part has been reached."""
        return Outcome(
            time.time(),
            self.exercise.slot.type,
            self.exercise.problem.case,
            coverage=len(self.credit) / len(self.exercise.slot.parts),
            credit=sum(self.credit.values()) / len(self.credit),
            made=" ".join(self.made),
            avoided=" ".join(sorted(self.avoided.difference(self.made))),
        )
