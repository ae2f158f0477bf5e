"""Redoing a printed line of working on a calculator, as a student would."""

import math
import re

from srm_drill.document.nodes import Equations, Paragraph, Row
from srm_drill.render import plain

_FUNCTIONS = {"sqrt": math.sqrt, "ln": math.log, "max": max, "min": min, "floor": math.floor}
_SPELLINGS = {"−": "-", "×": "*", "²": "**2", "⌊": "floor(", "⌋": ")", "√(": "sqrt("}


def _calculate(text):
    # A stacked fraction binds more tightly than the signs beside it.
    text = re.sub(r"(?<![\d.])([\d.]+/[\d.]+)", r"(\1)", text).replace("÷", "/")
    for sign, spelling in _SPELLINGS.items():
        text = text.replace(sign, spelling)
    return eval(re.sub(r"√([\d.]+)", r"sqrt(\1)", text), _FUNCTIONS)


def numeric_lines(blocks):
    """Each line of working and each check, as text, without the symbol that it begins with."""
    for block in blocks:
        if isinstance(block, Equations):
            yield from (plain.math(line).split(" = ", 1)[1] for line in block.lines)
        elif isinstance(block, Paragraph) and plain.plain(block.phrase).startswith("Check."):
            rows = (plain.math(item) for item in block.phrase if isinstance(item, Row))
            yield from (text for text in rows if "_" not in text)


def adds_up(line):
    pieces = re.split(" ([=≈>≤]) ", line)
    values = list(map(_calculate, pieces[::2]))
    holds = {
        "=": lambda a, b: math.isclose(a, b, rel_tol=1e-12, abs_tol=1e-12),
        "≈": lambda a, b: abs(a - b) <= 0.00005 + 1e-12,
        ">": lambda a, b: a > b,
        "≤": lambda a, b: a <= b + 1e-12,
    }
    return all(holds[sign](*values[at : at + 2]) for at, sign in enumerate(pieces[1::2]))
