"""Document nodes as Typst source.

Text only ever enters as a string literal, never as markup, so it cannot run as code. The
functions called here are defined in the template common.typ.j2.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from string import ascii_letters

from srm_drill.document.nodes import (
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
    Scatter,
    Script,
    Strong,
    Table,
)
from srm_drill.render import plain
from srm_drill.render.svg import svg

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")
# In digits, on the narrower paper at the worksheet's size.
_LINE_WIDTH, _GAP_WIDTH = 96, 4
_LETTER_EM, _CELL_PADDING_EM, _TABLE_EM = 0.46, 2, 44
# Text whose width its length tells: digits, and Latin words that are not all capitals.
_ORDINARY = re.compile(r"[A-Z]?[a-z0-9 ().,/'−-]*")
_NEXT_ROW = " \\ &"
_LETTERS = frozenset(ascii_letters)
_SIGNS = {",": "\\,"}


def string(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped if escaped.isprintable() else _CONTROLS.sub(" ", escaped)}"'


@lru_cache(maxsize=8192)
def _math(node: Math, stacked: bool = True) -> str:
    """Fractions within a sentence are not stacked, which would make them too small to read."""
    match node:
        case Atom(kind="word"):
            is_letter = node.text in _LETTERS
            return f"upright({node.text})" if is_letter else f"op({string(node.text)})"
        case Atom():
            return _SIGNS.get(node.text, node.text)
        case Row():
            return " ".join([_math(item, stacked) for item in node.items])
        case Over() if stacked:
            return f"frac({_math(node.top)},{_math(node.bottom)})"
        case Over():
            sides = (
                Bracketed(s) if isinstance(s, Row | Over) else s for s in (node.top, node.bottom)
            )
            return "\\/".join([_math(side, False) for side in sides])
        case Script():
            mark = "^" if node.raised else "_"
            return f"{_math(node.base, stacked)}{mark}({_math(node.script, False)})"
        case Root():
            return f"sqrt({_math(node.body, stacked)})"
        case Bracketed():
            return f"{node.pair[0]}{_math(node.body, stacked)}{node.pair[1]}"


def _equation(node: Math) -> str:
    if isinstance(node, Atom) and node.text in _LETTERS:
        # It looks and reads the same as text, and a paragraph with no equation is laid out once.
        return f"variable({string(node.text)})"
    return f"m({string(plain.math(node))},${_math(node, stacked=False)}$)"


def inline(phrase: Phrase) -> str:
    """A Typst expression."""
    pieces = [
        string(item)
        if isinstance(item, str)
        else f"bold({string(item.text)})"
        if isinstance(item, Strong)
        else _equation(item)
        for item in phrase
    ]
    return pieces[0] if len(pieces) == 1 else f"[{''.join(f'#{piece};' for piece in pieces)}]"


def _breakable(text: str) -> str:
    """A string whose long numbers may go on in the next line."""
    if len(text) < 12:
        return string(text)
    return re.sub(r"([\d./]{10})(?=[\d./]{2})", r"\1\\u{200b}", string(text))


def _working(lines: tuple[Math, ...]) -> str:
    """One equation, since each costs a fixed time, with the lines in as many columns as fit."""
    spoken = [plain.math(line) for line in lines]
    if (widest := max(map(_width, lines))) > _LINE_WIDTH:
        # An equation never breaks, so this one would run off the page.
        return f"[{''.join(f'#par({_breakable(line)})' for line in spoken)}]"
    across = max(1, _LINE_WIDTH // (widest + _GAP_WIDTH))
    written = [_math(line) for line in lines]
    rows = [" wide && ".join(written[at : at + across]) for at in range(0, len(lines), across)]
    return f"working({string('; '.join(spoken))},$&{_NEXT_ROW.join(rows)}$)"


@lru_cache(maxsize=8192)
def _width(node: Math) -> int:
    """Roughly how many digits wide it is set."""
    match node:
        case Atom():
            return 3 if node.kind == "sign" else len(node.text)
        case Row():
            return sum(map(_width, node.items))
        case Over():
            return max(_width(node.top), _width(node.bottom)) + 1
        case Script():
            return _width(node.base) + _width(node.script)
        case Root() | Bracketed():
            return _width(node.body) + 2


def _columns(table: Table) -> str:
    """Estimated widths spare Typst from measuring each cell; a count leaves it to Typst."""
    columns = zip(map(plain.plain, table.header), *table.rows, strict=True)
    longest = [max(column, key=len) for column in columns]
    widths = [len(text) * _LETTER_EM + _CELL_PADDING_EM for text in longest]
    if sum(widths) > _TABLE_EM or not all(map(_ORDINARY.fullmatch, longest)):
        return str(len(widths))
    return f"({''.join(f'{width:.1f}em,' for width in widths)})"


@lru_cache(maxsize=512)
def _block(block: Block) -> str:
    match block:
        case Paragraph():
            return f"par({inline(block.phrase)})"
        case Equations():
            return _working(block.lines)
        case Table():
            header = "".join(f"{inline(cell)}," for cell in block.header)
            cells = ",".join(_breakable(cell) for row in block.rows for cell in row)
            return f"givens({_columns(block)},({header}),{cells})"
        case Listing():
            items = (f"({string(marker)},{inline(text)})," for marker, text in block.items)
            return f"listing({''.join(items)})"
        case _:
            return f"chart({string(svg(block))},{string(block.alt)})"


def blocks(items: Iterable[Block]) -> str:
    """A Typst expression."""
    written: list[str] = []
    previous = None
    for block in items:
        if isinstance(block, Scatter) and isinstance(previous, Table) and len(previous.header) < 5:
            written[-1] = f"beside({written[-1]},{_block(block)})"
        else:
            if isinstance(block, Equations) and isinstance(previous, Paragraph):
                written[-1] = f"lead-in({written[-1]})"
            written.append(_block(block))
        previous = block
    return f"{{{';'.join(written)}}}"
