"""Document nodes as HTML, with mathematics as MathML or, for an LMS, as TeX."""

from collections.abc import Callable, Iterable
from html import escape
from typing import NamedTuple

from srm_drill.document.nodes import (
    Atom,
    Block,
    Bracketed,
    Chart,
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
from srm_drill.render.svg import svg

_TAGS = {"variable": "mi", "number": "mn", "sign": "mo", "word": "mtext"}
_BREAKS_BEFORE = frozenset("=≈>≤+")


def _mathml(node: Math) -> str:
    match node:
        case Atom():
            return f"<{_TAGS[node.kind]}>{escape(node.text)}</{_TAGS[node.kind]}>"
        case Row():
            return f"<mrow>{''.join(map(_mathml, node.items))}</mrow>"
        case Over():
            return f"<mfrac>{_mathml(node.top)}{_mathml(node.bottom)}</mfrac>"
        case Script():
            tag = "msup" if node.raised else "msub"
            return f"<{tag}>{_mathml(node.base)}{_mathml(node.script)}</{tag}>"
        case Root():
            return f"<msqrt>{_mathml(node.body)}</msqrt>"
        case Bracketed():
            return (
                f"<mrow><mo>{node.pair[0]}</mo>{_mathml(node.body)}<mo>{node.pair[1]}</mo></mrow>"
            )


def _flattened(node: Math) -> list[Math]:
    if isinstance(node, Row):
        return [leaf for item in node.items for leaf in _flattened(item)]
    return [node]


def mathml(node: Math, display: bool) -> str:
    """Browsers never break a line inside <math>, so a formula is a <math> for each of its terms."""
    terms = [""]
    for at, item in enumerate(_flattened(node)):
        # A symbol stays with its "=".
        if at > 1 and isinstance(item, Atom) and item.text in _BREAKS_BEFORE:
            # A sign that starts a formula would otherwise be spaced as a prefix.
            terms.append(f'<mo form="infix">{escape(item.text)}</mo>')
        else:
            terms[-1] += _mathml(item)
    style = ' displaystyle="true"' if display else ""
    return "".join(f"<math{style}>{term}</math>" for term in terms)


class Html(NamedTuple):
    """A renderer. Its three ways of writing a leaf are all that differs between uses."""

    math: Callable[[Math, bool], str] = mathml
    chart: Callable[[Chart], str] = svg
    text: Callable[[str], str] = escape

    def inline(self, phrase: Phrase) -> str:
        return "".join(
            self.text(item)
            if isinstance(item, str)
            else f"<strong>{self.text(item.text)}</strong>"
            if isinstance(item, Strong)
            else self.math(item, False)
            for item in phrase
        )

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "".join(map(self._block, blocks))

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph():
                return f"<p>{self.inline(block.phrase)}</p>"
            case Equations():
                return "".join(f'<p class="line">{self.math(m, True)}</p>' for m in block.lines)
            case Table():
                return self._table(block)
            case Listing():
                return "".join(
                    f'<p class="item">{self.text(marker)} {self.inline(text)}</p>'
                    for marker, text in block.items
                )
            case _:
                return f"<figure>{self.chart(block)}</figure>"

    def _table(self, table: Table) -> str:
        header = "".join(f'<th scope="col">{self.inline(cell)}</th>' for cell in table.header)
        rows = "".join(
            f'<tr><th scope="row">{self.text(first)}</th>'
            f"{''.join(f'<td>{self.text(cell)}</td>' for cell in rest)}</tr>"
            for first, *rest in table.rows
        )
        return (
            f'<div class="table"><table><thead><tr>{header}</tr></thead>'
            f"<tbody>{rows}</tbody></table></div>"
        )
