"""Mathematics as TeX, in the part of it that MathJax 2 and later read."""

import re
from functools import lru_cache

from srm_drill.document.nodes import Atom, Bracketed, Math, Over, Root, Row, Script

_COMMANDS = {
    "×": r"\times ",
    "÷": r"\div ",
    "≈": r"\approx ",
    "≤": r"\le ",
    "≥": r"\ge ",
    "<": r"\lt ",
    ">": r"\gt ",
    "∑": r"\sum ",
    "⋯": r"\cdots ",
    "π": r"\pi ",
    "⌊": r"\lfloor ",
    "⌋": r"\rfloor ",
}
_OPERATORS = frozenset({"ln", "max", "min"})
_PLAIN_RUN_OR_OTHER = re.compile(r"((?:[^\W_]|[ .-])+)|(.)", re.DOTALL)


@lru_cache(maxsize=4096)
def tex(node: Math) -> str:
    """TeX with no character that HTML would need escaped."""
    match node:
        case Atom(kind="word"):
            return _word(node.text)
        case Atom():
            return _COMMANDS.get(node.text) or node.text.replace("−", "-")
        case Row():
            return " ".join([tex(item) for item in node.items])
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
            left, right = (_COMMANDS.get(side, side) for side in node.pair)
            return rf"\left{left}{tex(node.body)}\right{right}"


def _word(text: str) -> str:
    """A word may be a class's name as a user typed it."""
    if text in _OPERATORS:
        return f"\\{text} "
    # MathJax 2 reads no escapes inside \text, so other characters go by their numbers.
    return "".join(
        rf"\text{{{run}}}" if run else rf"\unicode{{{ord(other) if other >= ' ' else 32}}}"
        for run, other in _PLAIN_RUN_OR_OTHER.findall(text)
    )
