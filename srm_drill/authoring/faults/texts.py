"""What may stand in one text of a bank, and the faults of a text that holds anything else."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from srm_drill.bank.toml_file import Fault, under
from srm_drill.document.markup import Placeholder, paragraphs_in, parse_text, placeholders
from srm_drill.document.math_markup import MarkupError

# No page can show these, and XML cannot hold them.
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_NOTATION = re.compile(r"\{[^{}]*\}|`[^`]*`")


def _no_placeholders(name: str) -> str:
    return f"no placeholder is allowed here. To print {{{name}}}, double its braces."


class Notation(NamedTuple):
    # Says what is wrong with a placeholder here, if anything is.
    placeholder_fault: Callable[[str], str | None] = _no_placeholders
    mathematics: bool = True
    # Printed letter for letter, so that a lone brace is only a brace.
    literal: bool = False


LITERAL = Notation(mathematics=False, literal=True)
WITH_MATHEMATICS = Notation()


def text_faults(key: str, text: str, notation: Notation) -> Iterator[Fault]:
    if text.isspace():
        yield Fault(key, "it cannot be empty.")
    if control := _CONTROL.search(text):
        yield Fault(key, f"it holds the control character U+{ord(control[0]):04X}.")
    if notation.literal:
        if found := _NOTATION.search(text):
            yield Fault(key, f"this is plain text, so {found[0]} would be printed as it stands.")
        return
    # An empty line may start a paragraph, which no placeholder or formula can span.
    for paragraph in paragraphs_in(text):
        yield from (Fault(key, message) for message in _messages(paragraph, notation))


def _messages(text: str, notation: Notation) -> Iterator[str]:
    try:
        pieces = parse_text(text)
    except MarkupError as error:
        yield f"{error}."
        # The parser stops at its first fault, so look for others piece by piece.
        if (parts := _NOTATION.findall(text)) != [text]:
            for part in parts:
                yield from _messages(part, notation)
        return
    yield from filter(None, map(notation.placeholder_fault, placeholders(text)))
    if not notation.mathematics and any(not isinstance(p, str | Placeholder) for p in pieces):
        yield "mathematics cannot be shown here. Take out the backticks."


def texts(data: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Every text inside tables and lists, with its key."""
    if isinstance(data, str):
        yield key, data
    elif isinstance(data, dict):
        for name, value in data.items():
            yield from texts(value, under(key, name))
    elif isinstance(data, list | tuple):
        for count, value in enumerate(data, start=1):
            yield from texts(value, f"{key} {count}")


def entry_text_faults(entry: dict[str, Any], key: str) -> Iterator[Fault]:
    """The faults in the texts of a story, a statement, a study or a mistake."""
    for field, value in entry.items():
        notation = WITH_MATHEMATICS if field in ("text", "explanation", "did", "fix") else LITERAL
        for at, text in texts(value, under(key, field)):
            yield from text_faults(at, text, notation)
