"""The notation of bank wording: text with {placeholders} and mathematics between backticks."""

import re
from functools import lru_cache
from typing import NamedTuple

from srm_drill.document.math_markup import MarkupError, parse_math
from srm_drill.document.nodes import Math

_PIECE = re.compile(r"(\{\{|\}\})|\{([^{}]*)\}|`([^`]*)`|([{}`])")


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
