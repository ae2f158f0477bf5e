"""ASCII for the signs that a console's encoding lacks, as a codec error handler."""

import codecs
import re
import unicodedata

from srm_drill.document.math_markup import GREEK

# The name to pass as `errors=`.
STAND_IN = "srm-drill-stand-in"
_STAND_INS = {letter: name for name, letter in GREEK.items()} | {
    "\u0302": "-hat",
    "\u0303": "-tilde",
    "\u0304": "-bar",
    "\u0308": "-ddot",
    "∏": "prod",
    "∞": "inf",
    "±": "+/-",
    "′": "'",
    "∼": "~",
    "∗": "*",
    "…": "...",
    "∑": "sum",
    "√": "sqrt",
    "²": "^2",
    "⌊": "floor(",
    "⌋": ")",
    "⋯": "...",
    "−": "-",
    "×": "*",
    "÷": "/",
    "⁄": "/",
    "≈": "~",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "‘": "'",
    "’": "'",
    "“": '"',
    "”": '"',
    "–": "-",
    "—": "--",
    "·": "-",
    "→": "->",
    "─": "-",
    "│": "|",
    "└": "+",
    "┤": "+",
    "┬": "+",
    **dict.fromkeys("┌┐┘├┴┼", "+"),
    "━": "=",
    "┃": "#",
    "▒": "%",
    "█": "#",
    "░": ".",
    "•": "*",
}


def _stand_in(character: str) -> str:
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _STAND_INS.get(character, unaccented or "?")


def _replace(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = re.sub("[₀-₉]+", r"_\g<0>", error.object[error.start : error.end])
    return "".join(map(_stand_in, missing)), error.end


codecs.register_error(STAND_IN, _replace)


def spelled_for(encoding: str, text: str) -> str:
    """The text as a console will show it, so that it can be measured before it is laid out."""
    if text.isascii():
        return text
    shown = text.encode(encoding, STAND_IN).decode(encoding)
    return re.sub(r"sqrt([\w.]*\w)", r"sqrt(\1)", shown) if "√" in text else shown
