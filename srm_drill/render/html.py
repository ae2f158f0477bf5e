"""Document nodes as HTML, with mathematics as MathML or, for an LMS, as TeX."""

from collections.abc import Callable, Iterable
from html import escape
from typing import NamedTuple

from srm_drill.document.nodes import (
    Block,
    Callout,
    Chart,
    Equations,
    Listing,
    Math,
    Paragraph,
    Phrase,
    Strong,
    Table,
)
from srm_drill.render.mathml import mathml
from srm_drill.render.svg import svg

# In the element, since an LMS has no style sheet of ours.
_CALLOUT_STYLE = "margin:0.75em 0;padding:0 0.8em;border:1px solid;border-radius:0.4em"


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
            case Callout():
                inner = self.blocks(block.blocks)
                return f'<div class="callout" style="{_CALLOUT_STYLE}">{inner}</div>'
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
