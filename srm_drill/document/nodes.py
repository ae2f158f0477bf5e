"""Neutral document nodes. Every string in them is plain text, which each renderer escapes."""

from typing import Literal, TypeAlias
from unicodedata import combining, east_asian_width

from msgspec import Struct


class Node(Struct, frozen=True, gc=False):
    pass


class Atom(Node, frozen=True):
    """A variable, a number, an operator sign, or a word set upright."""

    kind: Literal["variable", "number", "sign", "word"]
    text: str


class Row(Node, frozen=True):
    items: tuple["Math", ...]


class Over(Node, frozen=True):
    top: "Math"
    bottom: "Math"


class Script(Node, frozen=True):
    """A raised script on a subscripted base is set above the subscript."""

    base: "Math"
    script: "Math"
    raised: bool = False


class Root(Node, frozen=True):
    body: "Math"


class Bracketed(Node, frozen=True):
    body: "Math"
    pair: str = "()"


class Accent(Node, frozen=True):
    body: "Math"
    mark: Literal["hat", "bar", "tilde", "ddot"]


class Matrix(Node, frozen=True):
    rows: tuple[tuple["Math", ...], ...]


Math: TypeAlias = Atom | Row | Over | Script | Root | Bracketed | Accent | Matrix


class Strong(Node, frozen=True):
    text: str


Inline: TypeAlias = str | Strong | Math
Phrase: TypeAlias = tuple[Inline, ...]


class Paragraph(Node, frozen=True):
    phrase: Phrase


class Equations(Node, frozen=True):
    """Lines of working. A renderer may set them side by side."""

    lines: tuple[Math, ...]


class Table(Node, frozen=True):
    """The first column names the rows."""

    header: tuple[Phrase, ...]
    rows: tuple[tuple[str, ...], ...]


class Listing(Node, frozen=True):
    """Items with their markers, such as "II." or "(B)"."""

    items: tuple[tuple[str, Phrase], ...]


XY: TypeAlias = tuple[float, float]
# Both in the order in which they are given to series.
Shape: TypeAlias = Literal[
    "dot",
    "open-square",
    "triangle",
    "open-diamond",
    "square",
    "open-dot",
    "diamond",
    "open-triangle",
    "cross",
]
Stroke: TypeAlias = Literal["solid", "dashed", "dotted", "dash-dot", "long-dash", "bold"]
Fill: TypeAlias = Literal["none", "light", "medium", "solid"]


class Point(Node, frozen=True):
    x: float
    y: float
    shape: Shape = "dot"
    label: str = ""
    circled: bool = False
    # What a terminal shows in place of the shape.
    letter: str = ""


class Segments(Node, frozen=True):
    """A line through the points, labeled at its end."""

    points: tuple[XY, ...]
    stroke: Stroke = "solid"
    label: str = ""
    arrow: bool = False
    capped: bool = False


class Rectangle(Node, frozen=True):
    x0: float
    y0: float
    x1: float
    y1: float
    fill: Fill = "none"


class Label(Node, frozen=True):
    """Text centered on its place. A line that ends there stops short of the text."""

    x: float
    y: float
    text: str
    # If set, the text goes beside its place, this way by choice, and keeps clear of the rest.
    toward: XY | None = None
    boxed: bool = False
    bold: bool = False


Mark: TypeAlias = Point | Segments | Rectangle | Label


class Axis(Node, frozen=True):
    """`low` is the value at the left or the bottom. A cell is the room of one character."""

    low: float
    high: float
    cells: int
    title: str = ""
    ticks: tuple[tuple[float, str], ...] = ()
    # Whether it has a line and tick marks, and whether a terminal must keep to its cells.
    drawn: bool = True
    fixed: bool = False
    # Values that must be `gap` cells from each other, even if that bends the scale.
    apart: tuple[float, ...] = ()
    gap: float = 0


class Figure(Node, frozen=True):
    alt: str
    x: Axis
    y: Axis
    marks: tuple[Mark, ...]
    legend: tuple[tuple[Mark, str], ...] = ()
    top: Axis | None = None
    right: Axis | None = None
    grid: bool = False
    equal_scale: bool = False
    caption: str = ""
    # Lines that stand in for a figure that cannot be squeezed, where a terminal is too narrow.
    as_text: tuple[str, ...] = ()


class Panels(Node, frozen=True):
    """Captioned figures, side by side where they fit."""

    figures: tuple[Figure, ...]


class Printout(Node, frozen=True):
    """A program's output in a fixed-width font: lines, a table with row names, and more lines."""

    before: tuple[str, ...]
    table: tuple[tuple[str, ...], ...]
    after: tuple[str, ...]


class Callout(Node, frozen=True):
    """Blocks set off in a box, such as a solution's final answer."""

    blocks: tuple["Block", ...]


Block: TypeAlias = Paragraph | Equations | Table | Listing | Callout | Figure | Panels | Printout


def text_cells(text: str) -> float:
    """The cells that a label needs, in a terminal or in print, where capitals are wider."""
    return sum(
        2 if east_asian_width(c) in "WF" else 1.3 if c.isupper() else 1
        for c in text
        if not combining(c)
    )


def number(text: str) -> Atom:
    return Atom("number", text.replace("-", "−"))


def sign(text: str) -> Atom:
    return Atom("sign", text)


def word(text: str) -> Atom:
    return Atom("word", text)


def row(*items: Math) -> Row:
    return Row(items)
