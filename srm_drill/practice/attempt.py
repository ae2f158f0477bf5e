"""One student's work on one problem: the tries, the help taken, and the credit that they leave."""

import time

from srm_drill.answers.diagnosis import MIXED_SCALES, SLIPS_OF_FORM, answer_table
from srm_drill.answers.marking import Mark, mark_problem
from srm_drill.answers.words import read_words
from srm_drill.generate.posers.statements import misjudged
from srm_drill.practice.history import Outcome
from srm_drill.practice.skills import skill_of
from srm_drill.record.exercise import Exercise

# For a right answer after a hint, a wrong try, or the working of a like part.
HELPED_CREDIT = 0.5


def exposed(exercise: Exercise, position: int) -> set[str]:
    """The mistakes that would show in the answer to this part."""
    found = {
        name for names in answer_table(exercise, position).diagnosed.values() for name in names
    }
    # No table has this one, since it lies between answers and not in any one of them.
    can_mix = not exercise.problem.options and exercise.ask(position).scale
    return found | {MIXED_SCALES} if can_mix else found


def exposes(exercise: Exercise, mistake: str) -> bool:
    return any(mistake in exposed(exercise, at) for at in range(len(exercise.slot.parts)))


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
        self.misjudged: set[str] = set()

    def _asks(self, position: int) -> str:
        return self.exercise.slot.parts[position].asks

    def mark(self, position: int, typed: str) -> Mark:
        """Marked as by `grade`, on a sheet whose earlier parts have been put right."""
        # A key shown for a like part is left out, or it would choose the student's scale.
        shown = (at for at in self.shown if self._asks(at) != self._asks(position))
        sheet = {at: self.exercise.shown_key(at) for at in shown} | self.right | {position: typed}
        parts = self.exercise.slot.parts
        return mark_problem(self.exercise, {parts[at].id: sheet[at] for at in sheet})[position]

    def is_slip(self, mark: Mark) -> bool:
        """Whether it is the right value in a form that would not be accepted."""
        slips = (name in SLIPS_OF_FORM for name in mark.mistakes)
        return bool(mark.mistakes) and all(slips) and not self.exercise.problem.options

    def count(self, position: int, mark: Mark) -> None:
        """Take a readable answer into account."""
        if mark.verdict != "right":
            self.credit[position] = 0
            self.missed.add(position)
            self.made |= dict.fromkeys(mark.mistakes)
            if self.exercise.statements:
                code = read_words(mark.typed, self.exercise, position) or 0
                self.misjudged.update(misjudged(self.exercise, code.bit_length() - 1))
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
        quoted = self.exercise.problem.quoted if self.exercise.statements else ()
        # With no wrong option to go by, any of the statements may have been the trouble.
        doubted = [name for name in quoted if name in (self.misjudged or quoted)]
        return Outcome(
            time.time(),
            self.exercise.slot.type,
            self.exercise.problem.case,
            coverage=len(self.credit) / len(self.exercise.slot.parts),
            credit=sum(self.credit.values()) / len(self.credit),
            made=" ".join(self.made),
            avoided=" ".join(sorted(self.avoided.difference(self.made))),
            skill=skill_of(self.exercise),
            topic=self.exercise.topic,
            options=len(self.exercise.problem.options),
            quoted=" ".join(quoted),
            misjudged=" ".join(doubted if min(self.credit.values()) < 1 else ()),
        )
