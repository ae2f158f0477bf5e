"""HTML for Moodle and Canvas: TeX for mathematics, and figures as files of their own.

Both systems search a question's HTML for notations of their own, which users' text must not form.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from html import escape

from srm_drill.core.nodes import Block, Chart, Math, Phrase
from srm_drill.render.html import Html
from srm_drill.render.svg import svg
from srm_drill.render.tex import tex

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Each starts a notation: \( and $$ are TeX, ` is AsciiMath, {1:NM:…} and {#1} are gaps, [tex] and
# [blank] are read by filters and blanks, and @@PLUGINFILE@@ is a file's address.
_OPENER = re.compile(r"[\\$`{\[@]")
# Neither system's style sheet draws a bare table.
_RULED_TABLE = '<table border="1" cellpadding="6" style="border-collapse:collapse;margin:1em 0"'
# A figure's ink is black once it is a file, whatever the page's theme.
_FIGURE_STYLE = "max-width:100%;background-color:#fff"


def xml_safe(text: str) -> str:
    """The text with a space for each control character that XML cannot hold, even escaped."""
    return _NOT_IN_XML.sub(" ", text)


@lru_cache(maxsize=4096)
def _text(text: str) -> str:
    # An entity would not do: MathJax reads the decoded page, and editors decode on saving.
    return _OPENER.sub(r"<span>\g<0></span>", escape(xml_safe(text), quote=False))


def _attribute(text: str) -> str:
    return _OPENER.sub(lambda opener: f"&#{ord(opener[0])};", escape(xml_safe(text)))


def _math(node: Math, display: bool) -> str:
    # Inline delimiters throughout, since \[ alone does not make Canvas load MathJax.
    return rf"\(\displaystyle {tex(node)}\)" if display else rf"\({tex(node)}\)"


_WITHOUT_FIGURES = Html(math=_math, text=_text)


def inline(phrase: Phrase) -> str:
    return _WITHOUT_FIGURES.inline(phrase)


class Figures:
    """Renders blocks, and keeps their figures by file name. Canvas strips SVG that is inline."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.files: dict[str, bytes] = {}
        self._html = _WITHOUT_FIGURES._replace(chart=self._image)

    def html(self, blocks: Iterable[Block]) -> str:
        return self._html.blocks(blocks).replace("<table", _RULED_TABLE)

    def _image(self, chart: Chart) -> str:
        drawing = xml_safe(svg(chart)).encode()
        # By content, so that a question's figure does not give away the name of its solution's.
        name = f"{sha256(drawing).hexdigest()[:20]}.svg"
        self.files[name] = drawing
        source = f"{self.folder}/{name}"
        return f'<img src="{source}" alt="{_attribute(chart.alt)}" style="{_FIGURE_STYLE}">'
