"""The notation of bank wording: text with {placeholders} and mathematics between backticks.

An empty line starts a paragraph. One whose lines start with "- " is a list, and one that is all
mathematics is displayed. A sentence whose placeholder has no value is left out.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from srm_drill.core.errors import capitalized
from srm_drill.document.math_markup import MarkupError, parse_math
from srm_drill.document.nodes import Block, Equations, Inline, Listing, Math, Paragraph, Phrase

_PIECE = re.compile(r"(\{\{|\}\})|\{([^{}]*)\}|`([^`]*)`|([{}`])")
_INSIDE_MATH = re.compile(r"\{([^{}]*)\}")
# A story's setting and its word on costs are whole sentences.
_SENTENCE = re.compile(r"\{(?:setting|cost)\} |(?:\{[^{}]*\}|`[^`]*`|.)+?(?:(?<=[.?!]) |$)")
_NUMBER = re.compile(r"[−-]?[\d.]+%?")
ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")

# A placeholder's text, given whether it stands in mathematics; None if it has none here.
Fill = Callable[[str, bool], str | None]


class Placeholder(NamedTuple):
    name: str


class MathToFill(NamedTuple):
    """Mathematics that holds placeholders, and so is parsed once they are filled."""

    text: str

    @property
    def names(self) -> list[str]:
        return _INSIDE_MATH.findall(self.text)


Piece = str | Placeholder | MathToFill | Math


@lru_cache(maxsize=8192)
def parse_text(text: str) -> tuple[Piece, ...]:
    pieces: list[Piece] = []
    text, start = " ".join(text.split()), 0
    for match in _PIECE.finditer(text):
        doubled, name, math, stray = match.groups()
        if stray:
            raise MarkupError(f"a {stray} is never matched")
        pieces.append(text[start : match.start()])
        if doubled:
            pieces.append(doubled[0])
        elif name is not None:
            pieces.append(Placeholder(name))
        else:
            parsed = parse_math(_INSIDE_MATH.sub("1", math))
            pieces.append(MathToFill(math) if _INSIDE_MATH.search(math) else parsed)
        start = match.end()
    return tuple(piece for piece in (*pieces, text[start:]) if piece != "")


def placeholders(text: str) -> list[str]:
    return [
        name
        for piece in parse_text(text)
        if isinstance(piece, Placeholder | MathToFill)
        for name in (piece.names if isinstance(piece, MathToFill) else [piece.name])
    ]


@lru_cache(maxsize=8192)
def sentences(text: str) -> tuple[str, ...]:
    return tuple(sentence.strip() for sentence in _SENTENCE.findall(" ".join(text.split())))


def _unfilled(name: str, in_math: bool) -> None:
    return None


def filled(text: str, fill: Fill = _unfilled) -> Phrase:
    if "{" not in text:
        return parse_text(text)  # type: ignore[return-value]
    pieces: list[Inline] = []
    for sentence in sentences(text):
        if (said := _sentence(parse_text(sentence), fill)) is not None:
            pieces += [" ", *said] if pieces else said
    return joined(pieces)


def _sentence(pieces: tuple[Piece, ...], fill: Fill) -> list[Inline] | None:
    said: list[Inline] = []
    for piece in pieces:
        if isinstance(piece, Placeholder):
            if (words := fill(piece.name, False)) is None:
                return None
            said.append(capitalized(words) if not said and pieces[1:] else words)
        elif isinstance(piece, MathToFill):
            values = {name: fill(name, True) for name in piece.names}
            if None in values.values():
                return None
            said.append(_with_values(piece.text, values))  # type: ignore[arg-type]
        else:
            said.append(piece)
    return said


def _with_values(text: str, values: dict[str, str]) -> Math:
    def written(found: re.Match[str]) -> str:
        value = values[found[1]]
        is_math = all(map(_NUMBER.fullmatch, re.split(", |/", value)))
        return value if is_math else f'"{value.replace(chr(34), "”") or " ?"}"'

    written_out = _INSIDE_MATH.sub(written, text)
    return parse_math(re.sub(r"[-−] *−", "+ ", re.sub(r"\+ *−", "− ", written_out)))


def joined(pieces: Iterable[Inline]) -> Phrase:
    """The pieces, with neighboring texts made one."""
    merged: list[Inline] = []
    for piece in pieces:
        if isinstance(piece, str) and merged and isinstance(merged[-1], str):
            merged[-1] += piece
        else:
            merged.append(piece)
    return tuple(merged)


def paragraphs_in(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"\n[ \t]*\n", text) if part.strip()]


def numbered(items: Iterable[Phrase]) -> Listing:
    """Marked (i), (ii) and so on, as the exam marks what it gives."""
    return Listing(
        tuple(
            (f"({ROMAN[at].lower() if at < len(ROMAN) else at + 1})", item)
            for at, item in enumerate(filter(None, items))
        )
    )


def text_blocks(text: str, fill: Fill = _unfilled) -> list[Block]:
    blocks: list[Block] = []
    for part in paragraphs_in(text):
        if part.startswith("- "):
            listing = numbered(filled(item, fill) for item in re.split(r"(?:^|\n *)- ", part))
            blocks += [listing] if listing.items else []
        elif phrase := filled(part, fill):
            only = phrase[0] if len(phrase) == 1 else ""
            blocks.append(Equations((only,)) if isinstance(only, Math) else Paragraph(phrase))
    return blocks
