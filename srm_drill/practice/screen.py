"""The quiz's side of the terminal: what it prints, and the lines that it reads."""

import io
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from textwrap import wrap

from rich.console import RenderableType

from srm_drill.answers.numerals import tidy
from srm_drill.compose.question import Question
from srm_drill.document.nodes import Block, Listing, Paragraph
from srm_drill.render import terminal

GOOD, BAD, NOTE, QUIET = "bold green", "bold red", "bold cyan", "dim"
_ROOM_TO_TYPE = 14
_SYNONYMS = {"exit": "quit", "stop": "quit", "q": "quit", "qu": "quit", "?": "help"}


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
        self.show("")
        for line in wrap(terminal.spelled(words), max(self.console.width - 4, 1)):
            self.show(terminal.text(f"{rule * 2} {line} ".ljust(self.console.width, rule), "bold"))

    def five_choices(self, asked: Question) -> None:
        options = Listing(tuple((f"({letter})", text) for letter, text in asked.choices))
        self.blocks([*asked.blocks, Paragraph(asked.groups[0].prompt), options])

    def ask(self, prompt: str) -> str:
        # A prompt that wrapped would be cut in mid-word, and leave no room for the answer.
        *above, last = wrap(terminal.spelled(prompt), max(self.console.width - _ROOM_TO_TYPE, 20))
        self.show(*map(terminal.text, above))
        try:
            typed = input(f"{last} ")
        # RuntimeError is how `input` says that there is no standard input at all.
        except (EOFError, KeyboardInterrupt, RuntimeError):
            self.show("")
            raise Stop from None
        if not self.is_live:
            # No terminal has echoed it.
            self.show(terminal.text(typed[: terminal.WIDTH]))
        return typed.strip()


def word_table(header: Sequence[str], rows: Iterable[Sequence[str]], align: str) -> RenderableType:
    cells = ([*map(terminal.text, row)] for row in rows)
    return terminal.table([*map(terminal.text, header)], cells, align)


def command(typed: str, commands: Sequence[str]) -> str:
    """The one command that the text begins to spell, or nothing."""
    word = tidy(typed[:20]).strip(":/. ")
    word = _SYNONYMS.get(word, word)
    fitting = [name for name in commands if word and name.startswith(word)]
    return fitting[0] if len(fitting) == 1 else ""
