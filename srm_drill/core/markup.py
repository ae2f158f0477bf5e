"""The notation of bank wording: text with {placeholders} and mathematics between backticks.

Mathematics has letters, numbers, signs, parentheses, `/` for a fraction, `_` and `^` for
scripts, and `pi`. A space between two terms is a product. Double a brace to print it.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from srm_drill.core.nodes import Atom, Bracketed, Math, Over, Row, Script, number, sign, word

_DEEPEST = 8
_PIECE = re.compile(r"(\{\{|\}\})|\{([^{}]*)\}|`([^`]*)`|([{}`])")
_TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)?|[A-Za-z]+|<=|>=|\S")
_SIGNS = {"-": "−", "*": "×", "<=": "≤", ">=": "≥"} | {text: text for text in "+=<>,×−≤≥≈"}


class MarkupError(ValueError):
    pass


class Placeholder(NamedTuple):
    name: str


@lru_cache(maxsize=4096)
def parse_text(text: str) -> tuple[str | Placeholder | Math, ...]:
    pieces: list[str | Placeholder | Math] = []
    text, start = " ".join(text.split()), 0
    for match in _PIECE.finditer(text):
        doubled, name, math, stray = match.groups()
        if stray:
            raise MarkupError(f"a {stray} is never matched")
        pieces.append(text[start : match.start()])
        if doubled:
            pieces.append(doubled[0])
        else:
            pieces.append(parse_math(math) if name is None else Placeholder(name))
        start = match.end()
    return tuple(piece for piece in (*pieces, text[start:]) if piece != "")


@lru_cache(maxsize=1024)
def parse_math(text: str) -> Math:
    tokens = _TOKEN.findall(text)[::-1]
    try:
        math = _sequence(tokens, 0)
        if tokens:
            raise MarkupError("a ) is never opened")
    except MarkupError as error:
        raise MarkupError(f"in the mathematics `{text}`, {error}") from None
    return math


def _sequence(tokens: list[str], depth: int) -> Math:
    items: list[Math] = []
    while tokens and tokens[-1] != ")":
        if tokens[-1] in _SIGNS:
            items.append(sign(_SIGNS[tokens.pop()]))
            continue
        term = _scripted(tokens, depth)
        if tokens and tokens[-1] == "/":
            tokens.pop()
            term = Over(_bare(term), _bare(_scripted(tokens, depth)))
        items.append(term)
    if not items:
        raise MarkupError("a term is missing")
    return items[0] if len(items) == 1 else Row(tuple(items))


def _scripted(tokens: list[str], depth: int) -> Math:
    term = _atom(tokens, depth)
    for mark in "_^":
        if tokens and tokens[-1] == mark:
            tokens.pop()
            term = Script(term, _bare(_atom(tokens, depth)), raised=mark == "^")
    return term


def _atom(tokens: list[str], depth: int) -> Math:
    if not tokens:
        raise MarkupError("a term is missing at the end")
    token = tokens.pop()
    if token == "(":
        if depth == _DEEPEST:
            raise MarkupError(f"parentheses nest more than {_DEEPEST} deep")
        body = _sequence(tokens, depth + 1)
        if not tokens:
            raise MarkupError("a ( is never closed")
        tokens.pop()
        return Bracketed(body)
    if token[0] in "0123456789":
        return number(token)
    if not token.isalpha():
        raise MarkupError(f"{token} is out of place")
    token = "π" if token == "pi" else token
    return Atom("variable", token) if len(token) == 1 else word(token)


def _bare(term: Math) -> Math:
    """Parentheses that only group a fraction's side or a script are not printed."""
    return term.body if isinstance(term, Bracketed) else term
