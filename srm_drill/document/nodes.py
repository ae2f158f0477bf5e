"""Neutral document nodes. Every string in them is plain text, which each renderer escapes."""

from typing import Literal, TypeAlias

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
    mark: Literal["hat", "bar", "tilde"]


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


class Point(Node, frozen=True):
    x: float
    y: float
    label: str
    series: int
    circled: bool


class Scatter(Node, frozen=True):
    alt: str
    # The second is empty when the points lie on a line.
    axes: tuple[str, str]
    series: tuple[str, ...]
    points: tuple[Point, ...]
    query: tuple[float, float]


class Bars(Node, frozen=True):
    """Two shares for each group."""

    alt: str
    series: tuple[str, str]
    groups: tuple[tuple[str, float, float], ...]


class Lines(Node, frozen=True):
    """Straight lines, each by its heights at x = 0 and x = `width`, and where they cross."""

    alt: str
    axes: tuple[str, str]
    width: float
    lines: tuple[tuple[str, float, float], ...]
    crossing: float


class Callout(Node, frozen=True):
    """Blocks set off in a box, such as a solution's final answer."""

    blocks: tuple["Block", ...]


Chart: TypeAlias = Scatter | Bars | Lines
Block: TypeAlias = Paragraph | Equations | Table | Listing | Callout | Chart


def number(text: str) -> Atom:
    return Atom("number", text.replace("-", "−"))


def sign(text: str) -> Atom:
    return Atom("sign", text)


def word(text: str) -> Atom:
    return Atom("word", text)


def row(*items: Math) -> Row:
    return Row(items)
