"""The quiz's side of the terminal: what it prints, and the lines that it reads."""

import io
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

from rich.console import RenderableType

from srm_drill.answers.numerals import tidy
from srm_drill.compose.question import Question
from srm_drill.document.nodes import Block, Listing, Paragraph
from srm_drill.render import terminal

GOOD, BAD, NOTE, QUIET = "bold green", "bold red", "bold cyan", "dim"
_SYNONYMS = {"exit": "quit", "stop": "quit", "?": "help"}


class Stop(Exception):
    """The student has quit, or the input has closed."""


class Screen:
    def __init__(self) -> None:
        self.console = terminal.console()
        self.is_live = sys.stdin is not None and sys.stdin.isatty()
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        if self.is_live:
            # Importing it gives `input` arrow keys. Windows has them without.
            with suppress(ImportError):
                import readline  # noqa: F401

    def show(self, *items: RenderableType) -> None:
        for item in items:
            self.console.print(item)

    def say(self, words: str, style: str = "", *, lead: str = "", indent: int = 0) -> None:
        self.show(terminal.paragraph((words,), lead=lead, style=style, indent=indent))

    def blocks(self, blocks: Iterable[Block]) -> None:
        self.show("", terminal.blocks(blocks), "")

    def heading(self, words: str) -> None:
        rule = terminal.spelled("─")
        line = f"{rule * 2} {terminal.spelled(words)} ".ljust(self.console.width, rule)
        self.show("", terminal.text(line, "bold"))

    def five_choices(self, asked: Question) -> None:
        options = Listing(tuple((f"({letter})", text) for letter, text in asked.choices))
        self.blocks([*asked.blocks, Paragraph(asked.groups[0].prompt), options])

    def ask(self, prompt: str) -> str:
        try:
            typed = input(terminal.spelled(prompt))
        # RuntimeError is how `input` says that there is no standard input at all.
        except (EOFError, KeyboardInterrupt, RuntimeError):
            self.show("")
            raise Stop from None
        if not self.is_live:
            # No terminal has echoed it.
            self.show(terminal.text(typed[: terminal.WIDTH]))
        return typed.strip()


def command(typed: str, commands: Sequence[str]) -> str:
    """The one command that the text begins to spell, or nothing."""
    word = tidy(typed[:20]).strip(":/. ")
    word = _SYNONYMS.get(word, word)
    fitting = [name for name in commands if word and name.startswith(word)]
    return fitting[0] if len(fitting) == 1 else ""
