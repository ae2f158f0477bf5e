"""A timed five-choice mock exam, with no feedback until it is handed in."""

import re
import threading
import time
from contextlib import suppress
from math import ceil

from srm_drill.answers.marking import Mark, expected_form
from srm_drill.answers.words import read_words
from srm_drill.compose.question import question
from srm_drill.core.errors import counted, listed
from srm_drill.practice.attempt import Attempt
from srm_drill.practice.dealing import Paper
from srm_drill.practice.history import Answer, History, Sitting
from srm_drill.practice.screen import NOTE, QUIET, Screen, Stop, command
from srm_drill.record.drill import OPTION_LETTERS

MINUTES_PER_QUESTION = 6
_COMMAND_HELP = (
    "You can also type skip (it comes back at the end), back, go and a question's number, time, "
    "or finish."
)


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(max(0, ceil(seconds)), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


class Exam:
    def __init__(self, screen: Screen, history: History, paper: Paper, minutes: float) -> None:
        self.screen = screen
        self.paper = paper
        self.sitting = Sitting(history, "exam", len(paper))
        self.allowed = minutes * 60
        self.started = time.monotonic()
        self.seconds_used = 0.0
        # By question index, the answer that stands. Its `typed` is the option's letter.
        self.marks: dict[int, Mark] = {}

    def _left(self) -> float:
        return self.allowed - (time.monotonic() - self.started)

    def sit(self) -> None:
        self.screen.say(
            f"Mock exam: {counted(len(self.paper), 'question')} in {clock_text(self.allowed)}. "
            "Answer with a letter. A wrong answer costs no more than none, and you see the marks "
            f"at the end. {_COMMAND_HELP}",
            QUIET,
        )
        # No portable way interrupts `input`, so the bell only says so, and a late answer is void.
        bell = threading.Timer(self.allowed, self._ring)
        bell.daemon = True
        bell.start()
        with suppress(Stop, KeyboardInterrupt):
            index = 0
            while True:
                index = self._question(index)
        bell.cancel()
        self.seconds_used = self.allowed - max(0, self._left())

    def _ring(self) -> None:
        self.screen.console.bell()
        self.screen.show("")
        self.screen.say("Time is up. Press Enter for your results.", NOTE)

    def _ask(self, prompt: str) -> str:
        typed = self.screen.ask(prompt)
        if self._left() <= 0:
            if typed:
                self.screen.say("That came after the time was up, and does not count.", NOTE)
            raise Stop
        return typed

    def _question(self, index: int) -> int:
        """Put one question, and return the index of the next."""
        exercise = self.paper[index]
        self.screen.heading(
            f"Question {index + 1} of {len(self.paper)} · {clock_text(self._left())} left"
        )
        self.screen.five_choices(question(exercise))
        while True:
            standing = f" (now {self.marks[index].typed})" if index in self.marks else ""
            typed = self._ask(f"Your answer{standing}: ")
            if code := read_words(typed, exercise, 0):
                self._answer(index, OPTION_LETTERS[code.bit_length() - 1])
                return self._after(index)
            if command(typed, ("skip", "next")) or (standing and not typed):
                return self._after(index)
            if (
                moved := self._move(typed, index, f"Type {expected_form(exercise, 0)}.")
            ) is not None:
                return moved

    def _answer(self, index: int, letter: str) -> None:
        attempt = Attempt(self.paper[index])
        mark = attempt.mark(0, letter)
        attempt.count(0, mark)
        answer = Answer(mark.id, letter, mark.verdict, mark.mistakes)
        self.sitting.save(index + 1, attempt.outcome(), [answer])
        self.marks[index] = mark

    def _move(self, typed: str, index: int, otherwise: str) -> int | None:
        """Obey a command, and return the question that it leads to, if any."""
        going = re.fullmatch(r"go(?: ?to)? *([0-9]{1,3})", typed.lower())
        if going and 1 <= int(going[1]) <= len(self.paper):
            return int(going[1]) - 1
        # One stray letter, such as the F beside D, must not hand the exam in.
        commands = ("back", "time", "finish", "quit", "hint", "solution") if len(typed) > 2 else ()
        match command(typed, commands):
            case "back":
                return max(index - 1, 0)
            case "finish" | "quit":
                raise Stop
            case "time":
                self.screen.say(f"{clock_text(self._left())} left.", NOTE, indent=3)
            case "hint" | "solution":
                self.screen.say("There is no help until the exam is over.", NOTE, indent=3)
            case _:
                self.screen.say(f"{otherwise} {_COMMAND_HELP}", indent=3)
        return None

    def _after(self, index: int) -> int:
        """The next unanswered question, going round once the last has been reached."""
        unanswered = [at for at in range(len(self.paper)) if at not in self.marks]
        if later := [at for at in unanswered if at > index]:
            return later[0]
        self.screen.show("")
        if unanswered:
            numbers = listed([str(at + 1) for at in unanswered])
            self.screen.say(f"{numbers}. Type finish to hand in.", NOTE, lead="Not yet answered:")
            return unanswered[0]
        if not self.screen.is_live:
            raise Stop
        self.screen.say("Every question is answered.", NOTE)
        while typed := self._ask("Press Enter to hand in, or type go and a question's number: "):
            if (moved := self._move(typed, index + 1, "Press Enter to hand in.")) is not None:
                return moved
        raise Stop
