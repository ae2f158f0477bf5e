"""Document nodes as Typst source.

Text only ever enters as a string literal, never as markup, so it cannot run as code. The
functions called here are Typst's own or those of the template common.typ.j2. Users keep copies
of that template, so nothing here may call a function that its first release lacks.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from string import ascii_letters

from srm_drill.document.nodes import (
    Accent,
    Atom,
    Block,
    Bracketed,
    Callout,
    Equations,
    Figure,
    Listing,
    Math,
    Matrix,
    Over,
    Panels,
    Paragraph,
    Phrase,
    Printout,
    Root,
    Row,
    Script,
    Strong,
    Table,
)
from srm_drill.render import plain
from srm_drill.render.math_layout import broken, flattened, grouped, scripts, unstacked, width
from srm_drill.render.svg import drawing

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")
# In digits, on the narrower paper at the worksheet's size.
_LINE_WIDTH, _GAP_WIDTH = 84, 4
_LETTER_EM, _CELL_PADDING_EM, _TABLE_EM = 0.46, 2, 44
# Text whose width its length tells: digits, and Latin words that are not all capitals.
_ORDINARY = re.compile(r"[A-Z]?[a-z0-9 ().,/'−-]*")
_POINTS_IN_EM, _PRINTOUT_COLUMNS = 10.5, 84
_NEXT_ROW = " \\ &"
_LETTERS = frozenset(ascii_letters)
_NUMBER = re.compile(r"−?[\d.∞]+")
# Signs that Typst would read as its own syntax.
_SIGNS = {text: f"\\{text}" for text in ",;/()[]⌊⌋√"} | {"′": "'"}
_ACCENTS = {"hat": "hat", "bar": "macron", "tilde": "tilde", "ddot": "dot.double"}
_CALLOUT = "stroke:0.6pt,inset:6pt,radius:2pt,spacing:0.9em,breakable:false"


def string(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped if escaped.isprintable() else _CONTROLS.sub(" ", escaped)}"'


@lru_cache(maxsize=8192)
def _math(node: Math, stacked: bool = True) -> str:
    """Fractions within a sentence are not stacked, which would make them too small to read."""
    match node:
        case Atom(kind="sign"):
            return _SIGNS.get(node.text, node.text)
        case Atom(kind="word") if node.text in _LETTERS:
            return f"upright({node.text})"
        case Atom(kind="variable") if len(node.text) == 1:
            return node.text
        case Atom():
            is_number = node.kind == "number" and _NUMBER.fullmatch(node.text)
            return node.text if is_number else string(node.text)
        case Row():
            return _row(flattened(node) if stacked else unstacked(flattened(node)), stacked)
        case Over() if stacked:
            return f"frac({_math(node.top)},{_math(node.bottom)})"
        case Over():
            return "\\/".join([_math(grouped(side), False) for side in (node.top, node.bottom)])
        case Script():
            base, below, above = scripts(node)
            written = _math(grouped(base), stacked)
            for mark, script in (("_", below), ("^", above)):
                written += "" if script is None else f"{mark}({_math(script, False)})"
            return written
        case Root():
            return f"sqrt({_math(node.body, stacked)})"
        case Bracketed(pair="||"):
            return f"abs({_math(node.body, stacked)})"
        case Bracketed():
            return f"{node.pair[0]}{_math(node.body, stacked)}{node.pair[1]}"
        case Accent():
            is_long_bar = node.mark == "bar" and width(node.body) > 2
            return f"{'overline' if is_long_bar else _ACCENTS[node.mark]}({_math(node.body)})"
        case Matrix():
            rows = (",".join([_math(cell, False) for cell in cells]) for cells in node.rows)
            return f'mat(delim:"[",align:#right,column-gap:#0.9em,{";".join(rows)})'


def _row(items: list[Math], stacked: bool) -> str:
    """Typst keeps a space beside a word, which a function's bracket and a prime must not have."""
    text = ""
    for before, item in pairwise([None, *items]):
        written = _math(item, stacked)
        if written == "'" and isinstance(before, Script):
            # Typst would take the prime into the script.
            text += '""'
        is_tight = written == "'" or (text.endswith('"') and written.startswith(("(", "[", "\\(")))
        text += written if is_tight or not text else f" {written}"
    return text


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
    widest = max(map(width, lines))
    if widest <= _LINE_WIDTH:
        across = max(1, int((_LINE_WIDTH + _GAP_WIDTH) / (widest + _GAP_WIDTH)))
        written = [_math(line) for line in lines]
        rows = [" wide && ".join(written[at : at + across]) for at in range(0, len(lines), across)]
    else:
        # Typst never breaks a displayed equation.
        pieces = [piece for line in lines for piece in enumerate(broken(line, _LINE_WIDTH - 4))]
        if any(width(piece) > _LINE_WIDTH for _, piece in pieces):
            # A number or a matrix that is wider than the page.
            return f"[{''.join(f'#par({_breakable(line)})' for line in spoken)}]"
        # The empty string makes a leading + or − a sign between terms.
        rows = ['quad "" ' * bool(at) + _math(piece) for at, piece in pieces]
    return f"working({string('; '.join(spoken))},$&{_NEXT_ROW.join(rows)}$)"


def _longest_cells(table: Table) -> list[str]:
    columns = zip(map(plain.plain, table.header), *table.rows, strict=True)
    return [max(column, key=len) for column in columns]


def _em(cell: str) -> float:
    return len(cell) * _LETTER_EM + _CELL_PADDING_EM


def _fit_side_by_side(table: Block | None, figure: Block) -> bool:
    if not (isinstance(table, Table) and isinstance(figure, Figure)):
        return False
    return sum(map(_em, _longest_cells(table))) + drawing(figure).width / _POINTS_IN_EM < _TABLE_EM


def _columns(table: Table) -> str:
    """Estimated widths spare Typst from measuring each cell; a count leaves it to Typst."""
    longest = _longest_cells(table)
    widths = list(map(_em, longest))
    if sum(widths) > _TABLE_EM or not all(map(_ORDINARY.fullmatch, longest)):
        return str(len(widths))
    return f"({''.join(f'{em:.1f}em,' for em in widths)})"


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
        case Callout():
            return f"block({_CALLOUT},{blocks(block.blocks)})"
        case Figure():
            return f"chart({string(drawing(block).svg)},{string(block.alt)})"
        case Panels():
            boxes = (f"box(inset:(right:8pt),{_block(figure)})" for figure in block.figures)
            return f"block(breakable:false,par({'+[ ]+'.join(boxes)}))"
        case Printout():
            table = plain.table_lines(block.table, _PRINTOUT_COLUMNS)
            lines = "".join(f"{string(line)}," for line in (*block.before, *table, *block.after))
            printed = f'raw(block:true,({lines}).join("\\n"))'
            return f"block(breakable:false,inset:(left:1.2em,y:0.3em),{printed})"


def blocks(items: Iterable[Block]) -> str:
    """A Typst expression."""
    written: list[str] = []
    previous = None
    for block in items:
        if _fit_side_by_side(previous, block):
            written[-1] = f"beside({written[-1]},{_block(block)})"
        else:
            if isinstance(block, Equations) and isinstance(previous, Paragraph):
                written[-1] = f"lead-in({written[-1]})"
            written.append(_block(block))
        previous = block
    return f"{{{';'.join(written)}}}"
