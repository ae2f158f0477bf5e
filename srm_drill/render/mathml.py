"""Mathematics as MathML Core, in pieces between which a browser can break the line."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import islice

from srm_drill.document.nodes import Accent, Atom, Bracketed, Math, Matrix, Over, Root, Row, Script
from srm_drill.render.math_layout import (
    POSTFIXES,
    flattened,
    is_prefix,
    joint,
    opened,
    runs,
    scripts,
    sign_of,
)

# A sign between two <mtext> would lose its spaces, so a word is an identifier too.
_TAGS = {"variable": "mi", "number": "mn", "sign": "mo", "word": "mi"}
_ACCENTS = {"hat": "ˆ", "bar": "¯", "tilde": "˜", "ddot": "¨"}
_UNSPACED = POSTFIXES | frozenset("()[]⌊⌋√∗")
_THIN_SPACE = '<mspace width="0.17em"></mspace>'
# In digits: the room on a phone, and the least on any wider screen.
_PHONE, _DESK = 28, 52


@lru_cache(maxsize=8192)
def _mathml(node: Math) -> str:
    match node:
        case Atom():
            tag = _TAGS[node.kind]
            return f"<{tag}{_attributes(node)}>{escape(node.text)}</{tag}>"
        case Row():
            return f"<mrow>{''.join(_items(flattened(node)))}</mrow>"
        case Over():
            return f"<mfrac>{_mathml(node.top)}{_mathml(node.bottom)}</mfrac>"
        case Script():
            base, below, above = scripts(node)
            tag = f"m{'sub' * (below is not None)}{'sup' * (above is not None)}"
            parts = (_mathml(part) for part in (base, below, above) if part is not None)
            return f"<{tag}>{''.join(parts)}</{tag}>"
        case Root():
            return f"<msqrt>{_mathml(node.body)}</msqrt>"
        case Bracketed():
            return _fenced(_mathml(node.body), node.pair, _is_tall(node.body))
        case Accent():
            mark = f'<mo stretchy="false">{_ACCENTS[node.mark]}</mo>'
            return f'<mover accent="true">{_mathml(node.body)}{mark}</mover>'
        case Matrix():
            rows = ("".join(f"<mtd>{_mathml(cell)}</mtd>" for cell in row) for row in node.rows)
            return _fenced(f"<mtable><mtr>{'</mtr><mtr>'.join(rows)}</mtr></mtable>", "[]", True)


def _attributes(atom: Atom) -> str:
    if len(atom.text) == 1 and (atom.kind == "word" or "Α" <= atom.text <= "Ω"):
        return ' mathvariant="normal"'
    if atom.kind == "sign" and atom.text in _UNSPACED:
        return ' lspace="0" rspace="0" stretchy="false"'
    return ' stretchy="false"' if atom.kind == "sign" and atom.text in "|→/" else ""


def _is_tall(node: Math) -> bool:
    if isinstance(node, Row):
        return any(map(_is_tall, node.items))
    if isinstance(node, Script):
        return _is_tall(node.base)
    if isinstance(node, Bracketed | Root):
        return _is_tall(node.body)
    return isinstance(node, Over | Matrix)


def _fenced(body: str, pair: str, stretch: bool) -> str:
    fence = "<mo>" if stretch else '<mo stretchy="false">'
    return f"<mrow>{fence}{pair[0]}</mo>{body}{fence}{pair[1]}</mo></mrow>"


def _is_word(node: Math) -> bool:
    if isinstance(node, Script):
        return _is_word(node.base)
    return isinstance(node, Atom) and node.kind != "sign" and len(node.text) > 1


def _items(items: Sequence[Math]) -> list[str]:
    """A browser takes a sign's form from its place in the element, which pieces would change."""
    written = []
    for at, item in enumerate(items):
        text = _mathml(item)
        if isinstance(item, Atom) and sign_of(item) and item.text not in _UNSPACED:
            form = "prefix" if is_prefix(items, at) or item.text in "∑∏" else "infix"
            text = f'<mo form="{form}"{text.removeprefix("<mo")}'
        elif joint(items, at) == "product" and (_is_word(item) or _is_word(items[at - 1])):
            text = _THIN_SPACE + text
        written.append(text)
    return written


def _pieces(items: Sequence[Math], display: bool) -> str:
    lengths = [len(run) for run in runs(items, _PHONE / 2)]
    if lengths[0] == 1:
        # A symbol stays with its "=".
        lengths[:2] = [sum(lengths[:2])]
    written = iter(_items(items))
    pieces = ["".join(islice(written, length)) for length in lengths]
    style = ' displaystyle="true"' if display else ""
    return "".join(f"<math{style}>{piece}</math>" for piece in pieces)


def mathml(node: Math, display: bool) -> str:
    """Browsers never break a line inside <math>, so a formula is a <math> for each of its terms.

    One with a term too wide for a phone comes in two forms, of which the style sheet shows one.
    """
    wide, narrow = opened(node, _DESK), opened(node, _PHONE)
    if wide == narrow:
        return _pieces(wide, display)
    return (
        f'<span class="wide">{_pieces(wide, display)}</span>'
        f'<span class="narrow" hidden>{_pieces(narrow, display)}</span>'
    )
