"""Document nodes as HTML, with mathematics as MathML or, for an LMS, as TeX."""

from collections.abc import Callable, Iterable
from html import escape
from typing import NamedTuple

from srm_drill.document.nodes import (
    Block,
    Callout,
    Equations,
    Figure,
    Listing,
    Math,
    Panels,
    Paragraph,
    Phrase,
    Printout,
    Strong,
    Table,
)
from srm_drill.render.mathml import mathml
from srm_drill.render.plain import plain, table_lines
from srm_drill.render.svg import drawing

# In the element, since an LMS has no style sheet of ours.
_CALLOUT_STYLE = "margin:0.75em 0;padding:0 0.8em;border:1px solid;border-radius:0.4em"
_UNSEEN_STYLE = "float:left;width:1px;height:1px;margin:-1px;overflow:hidden"
_PRINTOUT_COLUMNS = 76


def _inline_svg(figure: Figure) -> str:
    """A figure shrinks to fit a phone only while its text can be read, and then it scrolls."""
    svg, width = drawing(figure)
    return f'<div class="table drawing" style="--width:{width}">{svg}</div>'


class Html(NamedTuple):
    """A renderer. Its three ways of writing a leaf are all that differs between uses."""

    math: Callable[[Math, bool], str] = mathml
    chart: Callable[[Figure], str] = _inline_svg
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
            case Figure():
                return f"<figure>{self.chart(block)}</figure>"
            case Panels():
                return f'<figure class="panels">{" ".join(map(self.chart, block.figures))}</figure>'
            case Printout():
                return self._printout(block)

    def _printout(self, printout: Printout) -> str:
        """The style sheet sizes the type by the table's columns. Only the other lines wrap."""
        table = table_lines(printout.table, _PRINTOUT_COLUMNS)
        before, rows, after = (
            "".join(f"{self.text(line)}<br>" for line in lines)
            for lines in (printout.before, table, printout.after)
        )
        return (
            f'<div class="table printout" style="--columns:{max(map(len, table))}">'
            f'<pre style="white-space:pre-wrap">{before}'
            f'<span style="white-space:pre">{rows}</span>{after}</pre></div>'
        )

    def _heading(self, cell: Phrase) -> str:
        """MathML gives a heading no name to be read out with its cells, so it gets one in text."""
        if not plain(cell):
            return "<td></td>"
        html = self.inline(cell)
        if self.math is mathml and not any(isinstance(item, str | Strong) for item in cell):
            spoken = f'<span style="{_UNSEEN_STYLE}">{self.text(plain(cell))}</span>'
            html = f'<span aria-hidden="true">{html}</span>{spoken}'
        return f'<th scope="col">{html}</th>'

    def _table(self, table: Table) -> str:
        header = "".join(map(self._heading, table.header))
        rows = "".join(
            f'<tr><th scope="row">{self.text(first)}</th>'
            f"{''.join(f'<td>{self.text(cell)}</td>' for cell in rest)}</tr>"
            for first, *rest in table.rows
        )
        return (
            f'<div class="table"><table><thead><tr>{header}</tr></thead>'
            f"<tbody>{rows}</tbody></table></div>"
        )
