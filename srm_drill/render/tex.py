"""Mathematics as TeX, in the part of it that MathJax 2 and later read."""

import re
from functools import lru_cache

from srm_drill.document.math_markup import GREEK
from srm_drill.document.nodes import Accent, Atom, Bracketed, Math, Matrix, Over, Root, Row, Script
from srm_drill.render.math_layout import flattened, joint

_COMMANDS = {letter: f"\\{name} " for name, letter in GREEK.items()} | {
    "ε": r"\varepsilon ",
    "ο": "o",
    "±": r"\pm ",
    "≠": r"\ne ",
    "→": r"\to ",
    "∼": r"\sim ",
    "·": r"\cdot ",
    "∗": r"\ast ",
    "∞": r"\infty ",
    "∏": r"\prod ",
    "′": r"{}^{\prime}",
    "%": r"\%",
    "|": r"\mid ",
    "[": r"\lbrack ",
    "]": r"\rbrack ",
    "×": r"\times ",
    "÷": r"\div ",
    "≈": r"\approx ",
    "≤": r"\le ",
    "≥": r"\ge ",
    "<": r"\lt ",
    ">": r"\gt ",
    "∑": r"\sum ",
    "⋯": r"\cdots ",
    "⌊": r"\lfloor ",
    "⌋": r"\rfloor ",
}
_OPERATORS = frozenset({"exp", "ln", "log", "max", "min"})
_WIDE_ACCENTS = {"hat": "widehat", "bar": "overline", "tilde": "widetilde", "ddot": "ddot"}
_PLAIN_RUN_OR_OTHER = re.compile(r"((?:[^\W_]|[ .-])+)|(.)", re.DOTALL)


@lru_cache(maxsize=4096)
def tex(node: Math) -> str:
    """TeX with no character that HTML would need escaped, but for the & of a matrix."""
    match node:
        case Atom(kind="word"):
            return _word(node.text)
        case Atom(kind="number") if "," in node.text:
            return node.text.replace("−", "-").replace(",", "{,}")
        case Atom():
            return _COMMANDS.get(node.text) or node.text.replace("−", "-")
        case Row():
            return _row(flattened(node))
        case Over():
            return rf"\frac{{{tex(node.top)}}}{{{tex(node.bottom)}}}"
        case Script():
            base = tex(node.base)
            # TeX refuses a second script of the same kind on one base.
            if isinstance(node.base, Script) and node.base.raised == node.raised:
                base = f"{{{base}}}"
            return f"{base}{'^' if node.raised else '_'}{{{tex(node.script)}}}"
        case Root():
            return rf"\sqrt{{{tex(node.body)}}}"
        case Bracketed():
            sides = (r"\vert " if side == "|" else _COMMANDS.get(side, side) for side in node.pair)
            left, right = sides
            return rf"\left{left}{tex(node.body)}\right{right}"
        case Accent():
            is_letter = isinstance(node.body, Atom) and len(node.body.text) == 1
            return rf"\{node.mark if is_letter else _WIDE_ACCENTS[node.mark]}{{{tex(node.body)}}}"
        case Matrix():
            rows = r" \cr ".join(" & ".join(map(tex, cells)) for cells in node.rows)
            return rf"\begin{{bmatrix}}{rows}\end{{bmatrix}}"


def _row(items: list[Math]) -> str:
    written = [tex(item) for item in items]
    for at in range(1, len(items)):
        # TeX would run a word into the factor beside it.
        is_word = any(text.startswith(r"\text") for text in written[at - 1 : at + 1])
        if is_word and joint(items, at) == "product":
            written[at - 1] += r"\,"
    return " ".join(written)


def _word(text: str) -> str:
    """A word may be a class's name as a user typed it."""
    if text in _OPERATORS:
        return f"\\{text} "
    # MathJax 2 reads no escapes inside \text, so other characters go by their numbers.
    return "".join(
        rf"\text{{{run}}}" if run else rf"\unicode{{{ord(other) if other >= ' ' else 32}}}"
        for run, other in _PLAIN_RUN_OR_OTHER.findall(text)
    )
