"""Redoing a printed line of working on a calculator, as a student would."""

import math
import re

from scipy import stats

from srm_drill.document.nodes import (
    Atom,
    Bracketed,
    Equations,
    Matrix,
    Over,
    Paragraph,
    Root,
    Row,
    Script,
    Strong,
)
from srm_drill.render import plain

_FUNCTIONS = {
    **{name: getattr(math, name) for name in ("sqrt", "exp", "sin", "cos", "floor", "factorial")},
    "ln": math.log,
    "log": lambda base: lambda x: math.log(x, base),
    "max": lambda *values: max(values),
    "min": lambda *values: min(values),
    "sign": lambda x: (x > 0) - (x < 0),
    "C": math.comb,
    "π": math.pi,
    "e": math.e,
    "Φ": stats.norm.cdf,
    "z": stats.norm.ppf,
    "t": stats.t.ppf,
    "χ": stats.chi2.ppf,
    "F": stats.f.ppf,
}
_SIGNS = {"−": "-", "×": "*", "÷": "/"}
_BRACKETS = {"||": "abs", "⌊⌋": "floor"}
_RELATIONS = {
    "=": lambda a, b, slack: math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-10),
    "≈": lambda a, b, slack: abs(a - b) <= slack * (1 + 1e-6) + 1e-9 * abs(a),
    ">": lambda a, b, slack: a > b,
    "<": lambda a, b, slack: a < b,
    "≤": lambda a, b, slack: a <= b + 1e-12,
    "≥": lambda a, b, slack: a >= b - 1e-12,
    "≠": lambda a, b, slack: a != b,
}


def _keys(node):
    """What to press."""
    match node:
        case Atom():
            return _SIGNS.get(node.text, node.text.replace("−", "-"))
        case Row(items=(base, Atom(text="!"))):
            return f"factorial({_keys(base)})"
        case Row():
            return " ".join(map(_keys, node.items))
        case Over():
            return f"(({_keys(node.top)}) / ({_keys(node.bottom)}))"
        case Script(raised=True):
            return f"(({_keys(node.base)}) ** ({_keys(node.script)}))"
        case Script(base=Script(base=name)) | Script(base=name):
            return f"{_keys(name)}({_keys(node.script)})"
        case Root():
            return f"sqrt({_keys(node.body)})"
        case Bracketed():
            return f"{_BRACKETS.get(node.pair, '')}({_keys(node.body)})"


def _pieces(node):
    return [x for item in node.items for x in _pieces(item)] if isinstance(node, Row) else [node]


def _sides(line):
    """The line cut at its relations, and those relations."""
    sides, signs = [[]], []
    for item in line.items:
        has_relation = any(getattr(x, "text", "") in _RELATIONS for x in _pieces(item))
        if isinstance(item, Atom) and has_relation:
            sides.append([])
            signs.append(item.text)
        elif has_relation:
            inner, between = _sides(item)
            sides[-1:] = [sides[-1] + inner[0], *inner[1:]]
            signs += between
        else:
            sides[-1].append(item)
    return sides, signs


def numeric_lines(blocks):
    """Each line of working, less the symbol that it begins with, and each check."""
    for block in blocks:
        if isinstance(block, Equations):
            for line in block.lines:
                sides, signs = _sides(line) if isinstance(line, Row) else ((), ())
                if len(signs) > 1:
                    yield sides[1:], signs[1:]
        elif isinstance(block, Paragraph) and block.phrase[0] == Strong("Check."):
            last_colon = max(
                at
                for at, item in enumerate(block.phrase)
                if item == ": " or str(item).endswith(": ")
            )
            yield from (_sides(item) for item in block.phrase[last_colon:] if isinstance(item, Row))


def as_text(line):
    sides, signs = line
    return " ".join(
        f"{plain.math(Row(tuple(s)))} {sign}" for s, sign in zip(sides, [*signs, ""], strict=True)
    )


def adds_up(line):
    """A rounded result must be the rounding of every stage before it."""
    sides, signs = line
    if any(
        isinstance(x, Matrix) or getattr(x, "text", "") == "⋯" for s in sides for x in s
    ) or "⋯" in as_text(line):
        return True
    texts = [_keys(Row(tuple(side))) for side in sides]
    values = [eval(text, dict(_FUNCTIONS)) for text in texts]
    decimals = [len(found[1]) for text in texts if (found := re.fullmatch(r"-?\d+\.(\d+)", text))]
    slack = 10 ** -max(4, min(decimals, default=4)) / 2
    # Two stages that both round to the result may lie on either side of it.
    return all(
        _RELATIONS[sign](*values[at : at + 2], slack * (1 if at == len(signs) - 1 else 2))
        for at, sign in enumerate(signs)
    )
