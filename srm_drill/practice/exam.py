"""A timed five-choice mock exam, with no feedback until it is handed in."""

import re
import sqlite3
import threading
import time
from contextlib import suppress
from hashlib import sha256
from math import ceil

import msgspec

from srm_drill.answers.marking import expected_form
from srm_drill.answers.words import read_words
from srm_drill.compose.question import question
from srm_drill.core.errors import counted, listed
from srm_drill.practice.attempt import Attempt
from srm_drill.practice.history import Answer, History
from srm_drill.practice.lookup import show_tables
from srm_drill.practice.paper import Paper
from srm_drill.practice.saved_exam import Given, SavedExam
from srm_drill.practice.screen import NOTE, QUIET, Screen, Stop, command
from srm_drill.record.drill import OPTION_LETTERS
from srm_drill.record.exercise import Exercise

MINUTES_PER_QUESTION = 6
# The most time that a kill can hand back.
_SECONDS_BETWEEN_SAVES = 2
_COMMANDS = ("back", "time", "finish", "quit", "pause", "hint", "solution", "lesson")
_COMMAND_HELP = (
    "You can also type tables, skip (it comes back at the end), back, go and a question's number, "
    "time, pause, or finish."
)


class _HandIn(Exception):
    """The exam is over, as opposed to paused."""


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(max(0, ceil(seconds)), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def _digest(exercise: Exercise) -> str:
    problem = exercise.problem
    shown = problem.type, problem.given, problem.quoted, [one.text for one in problem.options]
    return sha256(msgspec.json.encode(shown)).hexdigest()[:16]


def is_same_exam(saved: SavedExam, paper: Paper) -> bool:
    return len(paper) == saved.questions and all(
        _digest(paper[index]) == given.question for index, given in saved.given.items()
    )


class Exam:
    def __init__(self, screen: Screen, history: History, paper: Paper, saved: SavedExam) -> None:
        self.screen = screen
        self.history = history
        self.paper = paper
        self.saved = saved
        self.started = time.monotonic() - saved.seconds_used
        self.is_over = threading.Event()

    def _left(self) -> float:
        return self.saved.seconds_allowed - (time.monotonic() - self.started)

    def _save(self) -> None:
        self.saved.seconds_used = self.saved.seconds_allowed - max(0, self._left())
        self.saved.save(self.history)

    def sit(self) -> bool:
        """True if it was handed in, and False if it is to be resumed."""
        if self._left() <= 0:
            self.screen.say("The time of your unfinished mock exam was up.", NOTE)
            self.saved.hand_in(self.history)
            return True
        self._welcome()
        self._save()
        clock = threading.Thread(target=self._keep_time, daemon=True)
        clock.start()
        is_handed_in = False
        try:
            while True:
                self.saved.at = self._question(self.saved.at)
                self._save()
        except (_HandIn, Stop, KeyboardInterrupt) as ending:
            is_handed_in = isinstance(ending, _HandIn) or self._left() <= 0
        finally:
            self.is_over.set()
            clock.join()
        self._save()
        if is_handed_in:
            self.saved.hand_in(self.history)
        else:
            self.screen.say(f"{self._standing()}. To go on:", NOTE, lead="The exam is paused,")
            self.screen.say("srm-drill quiz --exam", indent=3)
        return is_handed_in

    def _answered(self) -> str:
        return f"{len(self.saved.given)} of {len(self.paper)} answered"

    def _standing(self) -> str:
        return f"with {self._answered()} and {clock_text(self.saved.seconds_left)} left"

    def _welcome(self) -> None:
        if self.saved.id is None:
            self.screen.say(
                f"Mock exam: {counted(len(self.paper), 'question')} in "
                f"{clock_text(self.saved.seconds_allowed)}. Answer with a letter. A wrong answer "
                f"costs no more than none, and you see the marks at the end. {_COMMAND_HELP}",
                QUIET,
            )
            return
        words = f"{self._standing()}. For a new one, finish this one first."
        self.screen.say(words, NOTE, lead="Resuming your mock exam,")
        self.screen.say(f"Answer with a letter. {_COMMAND_HELP}", QUIET)

    def _keep_time(self) -> None:
        """No portable way interrupts `input`, so the bell only rings, and a late answer is void."""
        while not self.is_over.wait(min(_SECONDS_BETWEEN_SAVES, max(self._left(), 0))):
            is_up = self._left() <= 0
            # A fault of the disk is reported when the next answer meets it.
            with suppress(sqlite3.Error):
                self._save()
            if is_up:
                self.screen.console.bell()
                self.screen.show("")
                self.screen.say("Time is up. Press Enter for your results.", NOTE)
                return

    def _ask(self, prompt: str) -> str:
        typed = self.screen.ask(prompt)
        if self._left() <= 0:
            if typed:
                self.screen.say("That came after the time was up, and does not count.", NOTE)
            raise _HandIn
        return typed

    def _question(self, index: int) -> int:
        """Put one question, and return the index of the next."""
        exercise = self.paper[index]
        self.screen.heading(
            f"Question {index + 1} of {len(self.paper)} · {clock_text(self._left())} left"
        )
        self.screen.five_choices(question(exercise))
        while True:
            given = self.saved.given.get(index)
            typed = self._ask(f"Your answer{f' (now {given.answer.typed})' if given else ''}: ")
            if code := read_words(typed, exercise, 0):
                self._answer(index, OPTION_LETTERS[code.bit_length() - 1])
                return self._after(index)
            if command(typed, ("skip", "next")) or (given and not typed):
                (attempt := Attempt(exercise)).give_up()
                self.saved.skipped[index] = attempt.outcome()
                return self._after(index)
            if command(typed, ("question", "quit")) == "question":
                return index
            if (
                moved := self._move(typed, index, f"Type {expected_form(exercise, 0)}.")
            ) is not None:
                return moved

    def _answer(self, index: int, letter: str) -> None:
        attempt = Attempt(self.paper[index])
        mark = attempt.mark(0, letter)
        attempt.count(0, mark)
        answer = Answer(mark.id, letter, mark.verdict, mark.mistakes)
        self.saved.given[index] = Given(answer, attempt.outcome(), _digest(self.paper[index]))
        self._save()

    def _move(self, typed: str, index: int, otherwise: str) -> int | None:
        """Obey a command, and return the question that it leads to, if any."""
        going = re.fullmatch(r"go(?: ?to)? *([0-9]{1,3})", typed.lower())
        if going and 1 <= int(going[1]) <= len(self.paper):
            return int(going[1]) - 1
        if show_tables(self.screen, typed):
            return None
        # One stray letter, such as the F beside D, must not hand the exam in.
        match command(typed, _COMMANDS if len(typed) > 2 else ()):
            case "back":
                return max(index - 1, 0)
            case "finish":
                raise _HandIn
            case "quit" | "pause":
                raise Stop
            case "time":
                left = clock_text(self._left())
                self.screen.say(f"{left} left; {self._answered()}.", NOTE, indent=3)
            case "hint" | "solution" | "lesson":
                self.screen.say("There is no help until the exam is over.", NOTE, indent=3)
            case _:
                self.screen.say(f"{otherwise} {_COMMAND_HELP}", indent=3)
        return None

    def _after(self, index: int) -> int:
        """The next unanswered question, going round once the last has been reached."""
        unanswered = [at for at in range(len(self.paper)) if at not in self.saved.given]
        if later := [at for at in unanswered if at > index]:
            return later[0]
        self.screen.show("")
        if unanswered:
            numbers = listed([str(at + 1) for at in unanswered])
            self.screen.say(f"{numbers}. Type finish to hand in.", NOTE, lead="Not yet answered:")
            return unanswered[0]
        if not self.screen.is_live:
            raise _HandIn
        self.screen.say("Type go and its number to see one again.", NOTE, lead="All are answered.")
        while typed := self._ask("Press Enter to hand in: "):
            if (moved := self._move(typed, index + 1, "Press Enter to hand in.")) is not None:
                return moved
        raise _HandIn
