"""Document nodes as Typst source.

Text only ever enters as a string literal, never as markup, so it cannot run as code. The
functions called here are defined in the template common.typ.j2.
"""

from collections.abc import Iterable
from functools import lru_cache

from srm_drill.core.nodes import (
    Atom,
    Block,
    Bracketed,
    Equations,
    Listing,
    Math,
    Over,
    Paragraph,
    Phrase,
    Root,
    Row,
    Script,
    Strong,
    Table,
)
from srm_drill.render import plain
from srm_drill.render.svg import svg

_ESCAPES = {ord("\\"): "\\\\", ord('"'): '\\"'} | dict.fromkeys([*range(32), *range(127, 160)], " ")
_SIGNS = {",": "\\,"}


def string(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def _math(node: Math) -> str:
    match node:
        case Atom(kind="word"):
            return f"op({string(node.text)})"
        case Atom():
            return _SIGNS.get(node.text, node.text)
        case Row():
            return " ".join([_math(item) for item in node.items])
        case Over():
            return f"frac({_math(node.top)},{_math(node.bottom)})"
        case Script():
            return f"{_math(node.base)}{'^' if node.raised else '_'}({_math(node.script)})"
        case Root():
            return f"sqrt({_math(node.body)})"
        case Bracketed():
            return f"{node.pair[0]}{_math(node.body)}{node.pair[1]}"


@lru_cache(maxsize=4096)
def _equation(node: Math) -> str:
    return f"m({string(plain.math(node))},${_math(node)}$)"


def inline(phrase: Phrase) -> str:
    """A Typst expression."""
    pieces = [
        string(item)
        if isinstance(item, str)
        else f"strong({string(item.text)})"
        if isinstance(item, Strong)
        else _equation(item)
        for item in phrase
    ]
    return pieces[0] if len(pieces) == 1 else f"[{''.join(f'#{piece};' for piece in pieces)}]"


def _block(block: Block) -> str:
    match block:
        case Paragraph():
            return f"par({inline(block.phrase)})"
        case Equations():
            lines = (f"({string(plain.math(line))},${_math(line)}$)," for line in block.lines)
            return f"working({''.join(lines)})"
        case Table():
            header = "".join(f"{inline(cell)}," for cell in block.header)
            cells = ",".join(string(cell) for row in block.rows for cell in row)
            return f"givens(({header}),{cells})"
        case Listing():
            items = (f"({string(marker)},{inline(text)})," for marker, text in block.items)
            return f"listing({''.join(items)})"
        case _:
            return f"chart({string(svg(block))},{string(block.alt)})"


def blocks(items: Iterable[Block]) -> str:
    """A Typst expression."""
    return f"{{{';'.join(map(_block, items))}}}"
