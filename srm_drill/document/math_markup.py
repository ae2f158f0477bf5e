"""The notation of mathematics in a bank's wording, which docs/authoring.md describes.

A space between two terms is a product, and a name with a bracket right after it is a function.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from srm_drill.document.nodes import (
    Accent,
    Atom,
    Bracketed,
    Math,
    Matrix,
    Over,
    Root,
    Row,
    Script,
    number,
    row,
    sign,
    word,
)

_SMALL_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma tau upsilon phi chi psi omega"
)
_CAPITAL_GREEK = "Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
GREEK = dict(
    zip(
        f"{_SMALL_GREEK} {_CAPITAL_GREEK}".split(),
        "αβγδεζηθικλμνξοπρστυφχψωΓΔΘΛΞΠΣΦΨΩ",
        strict=True,
    )
)
_DEEPEST = 8
_TOKEN = re.compile(r'(\s*)([0-9]+(?:\.[0-9]+)?|[A-Za-z]+|"[^"]*"|[<>!]=|\+-|->|\.\.\.|\S)')
_SIGNS = {
    "-": "−",
    "–": "−",
    "*": "×",
    "<=": "≤",
    ">=": "≥",
    "!=": "≠",
    "+-": "±",
    "->": "→",
    "~": "∼",
} | {text: text for text in "+=<>,:|×÷·−≤≥≈≠±→∼"}
_POSTFIXES = {"'": "′", "′": "′", "!": "!", "%": "%"}
_SYMBOLS = {
    name: atom
    for spelled, atom in (
        ("sum", sign("∑")),
        ("prod", sign("∏")),
        ("...", sign("⋯")),
        ("inf", number("∞")),
    )
    for name in (spelled, atom.text)
}
_CLOSERS = {"(": ")", "[": "]"}
_ENDS = ("", ")", "]")


class MarkupError(ValueError):
    pass


class _Token(NamedTuple):
    space_before: str
    text: str


@lru_cache(maxsize=1024)
def parse_math(text: str) -> Math:
    parser = _Parser(text.rstrip())
    try:
        math = parser.sequence()
        if parser.next:
            raise MarkupError(f"a {parser.next} is never opened")
    except MarkupError as error:
        raise MarkupError(f"in the mathematics `{text}`, {error}") from None
    return math


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = [_Token(*found) for found in reversed(_TOKEN.findall(text))]
        self.depth = 0

    @property
    def next(self) -> str:
        return self.tokens[-1].text if self.tokens else ""

    def take(self, *wanted: str) -> str:
        """The next token if it is one of these, or else nothing."""
        return self.tokens.pop().text if self.next in wanted else ""

    def sequence(self, ends: tuple[str, ...] = _ENDS) -> Math:
        items: list[Math] = []
        while self.next not in ends:
            if token := self.take(*_SIGNS):
                items.append(sign(_SIGNS[token]))
                continue
            term = self._term()
            items.append(Over(_bare(term), _bare(self._term())) if self.take("/") else term)
        if not items:
            raise MarkupError("a term is missing")
        return items[0] if len(items) == 1 else Row(tuple(items))

    def _term(self) -> Math:
        is_name = self.next[:1].isalpha() or self.next.startswith('"')
        term = self._scripted()
        if is_name and self.next in _CLOSERS and not self.tokens[-1].space_before:
            return row(term, self._scripted())
        return term

    def _scripted(self) -> Math:
        term = self._atom()
        scripts: dict[str, Math] = {}
        while self.next not in scripts and (mark := self.take("_", "^")):
            scripts[mark] = self._script()
        for mark in "_^":
            if mark in scripts:
                term = Script(term, scripts[mark], raised=mark == "^")
        postfixes = []
        while token := self.take(*_POSTFIXES):
            postfixes.append(sign(_POSTFIXES[token]))
        return row(term, *postfixes) if postfixes else term

    def _script(self) -> Math:
        if self.take("-", "−", "–"):
            return row(sign("−"), self._atom())
        script = sign("×") if self.take("*") else _bare(self._atom())
        return sign("∗") if script == sign("×") else script

    def _atom(self) -> Math:
        if not self.tokens:
            raise MarkupError("a term is missing at the end")
        token = self.tokens.pop().text
        if token in _CLOSERS:
            self._open()
            return Bracketed(self.sequence(), token + self._close(token))
        if token in _SYMBOLS:
            return _SYMBOLS[token]
        if token[0] in "0123456789":
            return number(token)
        if token == '"':
            raise MarkupError('a " is never closed')
        if token[0] == '"' and token[1:-1].strip():
            return word(token[1:-1].strip())
        if not token.isalpha():
            raise MarkupError(f"{token} is out of place")
        if token in ("hat", "bar", "tilde", "ddot", "sqrt", "abs", "mat") and self.take("("):
            self._open()
            built = self._matrix() if token == "mat" else _applied(token, self.sequence())
            self._close("(")
            return built
        token = GREEK.get(token, token)
        return Atom("variable", token) if len(token) == 1 else word(token)

    def _open(self) -> None:
        self.depth += 1
        if self.depth > _DEEPEST:
            raise MarkupError(f"parentheses nest more than {_DEEPEST} deep")

    def _close(self, opener: str) -> str:
        self.depth -= 1
        if closer := self.take(_CLOSERS[opener]):
            return closer
        raise MarkupError(f"a {opener} is never closed")

    def _matrix(self) -> Matrix:
        rows: list[list[Math]] = [[]]
        while True:
            rows[-1].append(self.sequence((*_ENDS, ",", ";")))
            if self.take(";"):
                rows.append([])
            elif not self.take(","):
                break
        if len(set(map(len, rows))) > 1:
            raise MarkupError("the rows of a matrix differ in length")
        return Matrix(tuple(map(tuple, rows)))


def _applied(name: str, body: Math) -> Math:
    match name:
        case "hat" | "bar" | "tilde" | "ddot":
            return Accent(body, name)
    return Root(body) if name == "sqrt" else Bracketed(body, "||")


def _bare(term: Math) -> Math:
    """Parentheses that only group a fraction's side or a script are not printed."""
    return term.body if isinstance(term, Bracketed) and term.pair == "()" else term
