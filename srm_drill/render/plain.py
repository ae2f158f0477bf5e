"""Mathematics and phrases as one line of text, for alt text, terminals and plain fields."""

import re
from collections.abc import Sequence
from functools import lru_cache

from srm_drill.document.nodes import (
    Accent,
    Atom,
    Bracketed,
    Math,
    Matrix,
    Over,
    Phrase,
    Root,
    Row,
    Script,
    Strong,
)
from srm_drill.render.math_layout import flattened, grouped, joint, scripts, unstacked

COMBINING = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303", "ddot": "\u0308"}
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SPACED_SIGN = re.compile(r" ?([,=+−×<>≤≥≠|]) ?")
_RAISED = {"2": "²", "∗": "*"}


def plain(phrase: Phrase) -> str:
    return "".join(
        item if isinstance(item, str) else item.text if isinstance(item, Strong) else math(item)
        for item in phrase
    )


@lru_cache(maxsize=8192)
def math(node: Math) -> str:
    match node:
        case Atom():
            return node.text
        case Row():
            return _row(node)
        case Over():
            return f"{_closed(node.top)}/{math(grouped(node.bottom))}"
        case Script():
            return _script(node)
        case Root():
            return f"√{math(grouped(node.body))}"
        case Bracketed():
            return f"{node.pair[0]}{math(node.body)}{node.pair[1]}"
        case Accent():
            body = math(node.body)
            return body + COMBINING[node.mark] if len(body) == 1 else f"{node.mark}({body})"
        case Matrix():
            return f"[{'; '.join(', '.join(map(math, cells)) for cells in node.rows)}]"


def _row(node: Row) -> str:
    items = flattened(node)
    joints = [*(joint(items, at) for at in range(len(items))), "sign"]
    return "".join(
        ("" if joints[at] == "tight" else " ")
        + (_closed(item) if joints[at + 1] == "product" else math(item))
        for at, item in enumerate(unstacked(items))
    )


def _closed(node: Math) -> str:
    """The text, in brackets if what follows it could be taken for a part of it."""
    if isinstance(node, Root) and not math(node).endswith(")"):
        return f"√({math(node.body)})"
    return math(grouped(node))


def _script(node: Script) -> str:
    base, below, above = scripts(node)
    is_negative = isinstance(base, Atom) and base.kind == "number" and base.text.startswith("−")
    needs_brackets = is_negative or isinstance(base, Script | Root)
    text = math(Bracketed(base) if needs_brackets else grouped(base))
    if below is not None:
        script = _script_text(below)
        text += script.translate(_LOWERED) if script.isdecimal() else f"_{script}"
    if above is not None:
        script = _script_text(above)
        text += _RAISED.get(script) or f"^{script}"
    return text


def _script_text(script: Math) -> str:
    text = math(script)
    if isinstance(script, Row | Over | Script | Root) or text.startswith("−"):
        return f"({_SPACED_SIGN.sub(lambda found: found[1], text)})"
    return text


def table_lines(table: Sequence[Sequence[str]], width: int) -> list[str]:
    """A printout's table. As in R, columns that do not fit go below, with the row names again."""
    names, *columns = (
        [(cell, max(map(len, column))) for cell in column] for column in zip(*table, strict=True)
    )
    start = [name.ljust(size) for name, size in names]
    parts = [start]
    for column in columns:
        if parts[-1] is not start and len(parts[-1][0]) + 1 + column[0][1] > width:
            parts.append(start)
        pairs = zip(parts[-1], column, strict=True)
        parts[-1] = [f"{line} {cell.rjust(size)}" for line, (cell, size) in pairs]
    return [line.rstrip() for part in parts for line in part]


def printable(text: str) -> str:
    """Users' text with control characters, which a terminal would obey, made visible."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else " " if c.isspace() else "?" for c in text)
