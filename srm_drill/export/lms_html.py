"""HTML for Moodle and Canvas: TeX for mathematics, and figures as files of their own.

Both systems search a question's HTML for notations of their own, which users' text must not form.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from html import escape

from srm_drill.document.nodes import Block, Figure, Math, Phrase
from srm_drill.render.html import Html
from srm_drill.render.math_layout import broken
from srm_drill.render.plain import plain
from srm_drill.render.svg import svg
from srm_drill.render.tex import tex

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Each starts a notation: \( and $$ are TeX, ` is AsciiMath, {1:NM:…} and {#1} are gaps, [tex] and
# [blank] are read by filters and blanks, and @@PLUGINFILE@@ is a file's address.
_NOTATIONS = r"[\\$`{\[@]"
# A character of each text that a new Moodle site turns into a smiley, such as (n), :) and 8-).
_SMILEYS = r"\((?=(?:[hyn ]|heart|martin|grr)\))|:(?=[()]|o\))|(?<=[:;^|}8BPVx])-(?=[])(/.DIPXop|])"
_OPENER = re.compile(f"{_NOTATIONS}|{_SMILEYS}")
# Our style sheet is not there to draw tables, and Moodle's gives our class another meaning.
_TABLE = re.compile("<div[^>]*><table")
_RULED_TABLE = (
    '<div style="overflow-x:auto;margin:1em 0">'
    '<table border="1" cellpadding="6" style="border-collapse:collapse"'
)
# Moodle gives a paragraph no space above it, so a box's first line would touch its border.
_BOX_STYLE = re.compile('<div class="callout" style="[^"]*')
# A figure's ink is black once it is a file, whatever the page's theme.
_FIGURE_STYLE = "max-width:100%;margin:0.25em 0;background-color:#fff"
# In digits.
_LINE_WIDTH = 60


def xml_safe(text: str) -> str:
    """The text with a space for each control character that XML cannot hold, even escaped."""
    return _NOT_IN_XML.sub(" ", text)


@lru_cache(maxsize=4096)
def _text(text: str) -> str:
    # The entity hides it from Moodle's filters, and the span from MathJax, which reads the page.
    shown = escape(xml_safe(text), quote=False)
    return _OPENER.sub(lambda opener: f"<span>{_entity(opener)}</span>", shown)


def _attribute(text: str) -> str:
    return _OPENER.sub(_entity, escape(xml_safe(text)))


def _entity(character: re.Match[str]) -> str:
    return f"&#{ord(character[0])};"


def _math(node: Math, display: bool) -> str:
    # Inline delimiters throughout, since \[ alone does not make Canvas load MathJax.
    if not display:
        return rf"\({escape(tex(node))}\)"
    # MathJax breaks no formula, so a long one is several, between which the page can break.
    lines = (escape(tex(line)) for line in broken(node, _LINE_WIDTH))
    return " ".join(rf"\(\displaystyle {'{}' * bool(at)}{line}\)" for at, line in enumerate(lines))


_WITHOUT_FIGURES = Html(math=_math, text=_text)


def inline(phrase: Phrase) -> str:
    return _WITHOUT_FIGURES.inline(phrase)


def without_tex(phrase: Phrase) -> str:
    return _text(plain(phrase))


class Figures:
    """Renders blocks, and keeps their figures by file name. Canvas strips SVG that is inline."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.files: dict[str, bytes] = {}
        self._html = _WITHOUT_FIGURES._replace(chart=self._image)

    def html(self, blocks: Iterable[Block]) -> str:
        html = _TABLE.sub(_RULED_TABLE, self._html.blocks(blocks))
        return _BOX_STYLE.sub(r"\g<0>;padding-top:0.75em", html)

    def _image(self, chart: Figure) -> str:
        drawing = xml_safe(svg(chart)).encode()
        # By content, so that a question's figure does not give away the name of its solution's.
        name = f"{sha256(drawing).hexdigest()[:20]}.svg"
        self.files[name] = drawing
        source = f"{self.folder}/{name}"
        return f'<img src="{source}" alt="{_attribute(chart.alt)}" style="{_FIGURE_STYLE}">'
