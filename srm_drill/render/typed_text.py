"""Whatever a person typed, made fit for a PDF."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache

from srm_drill.render.typesetter import can_print

# Typst cannot break a line inside a word, so a longer one is given places to break.
_LONGEST_WORD = 16
_PLACE_TO_BREAK = "\N{ZERO WIDTH SPACE}"


def printable(typed: str, longest: int) -> str:
    """Typed text, cut to length, with the code of any character that no font has."""
    text = " ".join(typed.split())
    if len(text) > longest:
        text = f"{text[:longest]}…"
    text = " ".join(
        _PLACE_TO_BREAK.join(
            word[at : at + _LONGEST_WORD] for at in range(0, len(word), _LONGEST_WORD)
        )
        for word in text.split()
    )
    # Characters that print alone may not print together, so each way is tried as a whole.
    for is_kept in (lambda character: True, _prints_alone):
        shown = _coded(text, is_kept)
        if _has_font(shown) and _has_font(f". {shown}"):
            return shown
    return _coded(text, str.isascii)


def _prints_alone(character: str) -> bool:
    return unicodedata.category(character)[0] not in "MC" and _has_font(character)


def _coded(text: str, is_kept: Callable[[str], bool]) -> str:
    return "".join(c if c == _PLACE_TO_BREAK or is_kept(c) else f"[U+{ord(c):04X}]" for c in text)


_has_font = lru_cache(maxsize=4096)(can_print)
