"""A practice quiz from its first problem to its summary."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from srm_drill.bank.bank import Bank
from srm_drill.compose.question import written_rule
from srm_drill.core.errors import counted, listed
from srm_drill.practice.attempt import Attempt
from srm_drill.practice.history import History, Sitting
from srm_drill.practice.learner import Learner
from srm_drill.practice.screen import QUIET, Screen, Stop
from srm_drill.practice.tutor import COMMAND_HELP, Tutor, title_of
from srm_drill.record.exercise import Exercise


class Quiz:
    def __init__(self, screen: Screen, history: History, bank: Bank) -> None:
        self.screen = screen
        self.history = history
        self.bank = bank
        self.attempts: list[Attempt] = []
        self.rules_told: set[str] = set()

    def run(
        self,
        exercises: Iterator[Exercise],
        length: Callable[[int], int],
        learner: Learner | None = None,
    ) -> None:
        """`length` is how many problems the quiz has in all, once so many are done."""
        sitting = Sitting(self.history, "practice", length(0))
        with suppress(Stop, KeyboardInterrupt):
            while (done := len(self.attempts)) < length(done):
                tutor = Tutor(self.screen, sitting, self.bank, next(exercises))
                self._introduce(tutor.exercise, length(done))
                self.attempts.append(tutor.attempt)
                tutor.run()
                if learner:
                    learner.note(tutor.attempt.outcome())
                if self.screen.is_live and not tutor.is_skipped:
                    tutor.linger(is_last=done + 1 >= length(done + 1))
        _summary(self.screen, [attempt for attempt in self.attempts if attempt.credit])

    def _introduce(self, exercise: Exercise, problems: int) -> None:
        """Each rule for answers is told before the first problem to which it applies."""
        if not self.attempts:
            self.screen.say(COMMAND_HELP, QUIET)
        title = title_of(exercise, self.bank)
        self.screen.heading(f"Problem {len(self.attempts) + 1} of {problems}: {title}")
        has_numbers = "number" in map(exercise.kind, range(len(exercise.slot.parts)))
        rules = re.split(r"(?<=\.) ", written_rule([exercise] * has_numbers))
        if new := " ".join(rule for rule in rules if rule not in self.rules_told):
            self.screen.say(new, QUIET)
        self.rules_told.update(rules)


def _summary(screen: Screen, attempts: Sequence[Attempt]) -> None:
    screen.heading("Results")
    screen.show("")
    if not attempts:
        screen.say("Nothing was answered.")
        return
    credits = [credit for attempt in attempts for credit in attempt.credit.values()]
    helped = sum(0 < credit < 1 for credit in credits)
    screen.say(
        f"{credits.count(1)} of {counted(len(credits), 'part')} right at the first try, in "
        f"{counted(len(attempts), 'problem')}."
        + (f" {helped} more right with help or a second try." if helped else "")
    )
    made = Counter(
        attempt.exercise.drill.content.mistakes[name].name
        for attempt in attempts
        for name in attempt.made
        if not attempt.exercise.statements
    )
    if made:
        names = [f"{name} ({counted(times, 'problem')})" for name, times in made.most_common(3)]
        screen.say(f"{listed(names)}.", "bold", lead="Watch for:")
    screen.say("Your answers are saved. `srm-drill progress` shows what to do next.")
