"""The notation of mathematics in a bank's wording.

Mathematics has letters, numbers, signs, parentheses, `/` for a fraction, `_` and `^` for
scripts, and `pi`. A space between two terms is a product.
"""

import re
from functools import lru_cache

from srm_drill.document.nodes import Atom, Bracketed, Math, Over, Row, Script, number, sign, word

_DEEPEST = 8
_TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)?|[A-Za-z]+|<=|>=|\S")
_SIGNS = {"-": "−", "*": "×", "<=": "≤", ">=": "≥"} | {text: text for text in "+=<>,×−≤≥≈"}


class MarkupError(ValueError):
    pass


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
