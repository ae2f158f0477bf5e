"""What every renderer asks of a formula: how its terms join, how wide it is, where it breaks."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from srm_drill.document.nodes import (
    Accent,
    Atom,
    Bracketed,
    Math,
    Matrix,
    Over,
    Root,
    Row,
    Script,
    sign,
)

RELATIONS = frozenset("=≈<>≤≥≠→∼")
ADDITIONS = frozenset("+−±")
POSTFIXES = frozenset("′!%")
_OPENERS, _CLOSERS = frozenset("([⌊√"), frozenset(")]⌋")
_ENDS_A_TERM = POSTFIXES | _CLOSERS | {"⋯"}
# How an item stands to the one before it. A "product" has no sign between its factors.
Joint: TypeAlias = Literal["tight", "product", "sign"]
# Where a line may break, from the best place to the worst.
_BREAKS = (RELATIONS, ADDITIONS, frozenset("×÷/,"))


def flattened(node: Math) -> list[Math]:
    if isinstance(node, Row):
        return [leaf for item in node.items for leaf in flattened(item)]
    return [node]


def scripts(node: Script) -> tuple[Math, Math | None, Math | None]:
    """The base, the subscript and the superscript."""
    if not node.raised:
        return node.base, node.script, None
    if isinstance(node.base, Script) and not node.base.raised:
        return node.base.base, node.base.script, node.script
    return node.base, None, node.script


def _unscripted(node: Math) -> Math:
    return _unscripted(node.base) if isinstance(node, Script) else node


def sign_of(node: Math) -> str:
    """The sign that the node is, scripts aside, or nothing."""
    base = _unscripted(node)
    return base.text if isinstance(base, Atom) and base.kind == "sign" else ""


def _ends_a_term(node: Math) -> bool:
    return not sign_of(node) or sign_of(node) in _ENDS_A_TERM


def is_prefix(items: Sequence[Math], at: int) -> bool:
    return sign_of(items[at]) in ADDITIONS and (at == 0 or not _ends_a_term(items[at - 1]))


def is_call(name: Math, argument: Math) -> bool:
    """Whether the two are set as f(x) is."""
    inner = _unscripted(argument)
    if not ((isinstance(inner, Bracketed) and inner.pair in ("()", "[]")) or sign_of(inner) == "("):
        return False
    base = _unscripted(name)
    if isinstance(base, Atom) and base.kind == "word":
        return True
    return isinstance(name, Accent) or (isinstance(name, Atom) and name.kind == "variable")


def joint(items: Sequence[Math], at: int) -> Joint:
    if at == 0:
        return "tight"
    before, item = items[at - 1], items[at]
    left, right = sign_of(before), sign_of(item)
    if right == "," or right in POSTFIXES or right in _CLOSERS or left in _OPENERS:
        return "tight"
    if is_prefix(items, at - 1) or is_call(before, item) or (left == "′" and not right):
        return "tight"
    return "product" if _ends_a_term(before) and right in ("", "∑", "∏", "(") else "sign"


def unstacked(items: Sequence[Math]) -> list[Math]:
    """The items, with brackets on a fraction that a factor beside it would run into on one line."""
    return [
        Bracketed(item)
        if isinstance(item, Over)
        and any(joint(items, side) == "product" for side in (at, at + 1) if side < len(items))
        else item
        for at, item in enumerate(items)
    ]


def grouped(node: Math) -> Math:
    """The node as one side of a slash, in brackets unless it reads as one thing."""
    match node:
        case Row(items=(only,)):
            return grouped(only)
        case Row(items=(Atom(kind="word") as name, argument)) if is_call(name, argument):
            return node
        case Row() | Over():
            return Bracketed(node)
    return node


@lru_cache(maxsize=8192)
def width(node: Math) -> float:
    """Roughly how many digits wide it is set."""
    match node:
        case Atom(kind="sign"):
            return 1 if node.text in ",()[]/′" else 2.7
        case Atom(kind="number"):
            return len(node.text) - 0.4 * node.text.count(".") + 0.6 * node.text.count("−")
        case Atom():
            return sum(1.5 if letter.isupper() else 1.1 for letter in node.text)
        case Row():
            return sum(map(width, node.items))
        case Over():
            return max(width(node.top), width(node.bottom)) + 0.5
        case Script():
            return width(node.base) + 0.7 * width(node.script)
        case Root() | Bracketed():
            return width(node.body) + 2
        case Accent():
            return width(node.body)
        case Matrix():
            return 2 + sum(max(map(width, cells)) + 1.5 for cells in zip(*node.rows, strict=True))


def opened(node: Math, room: float) -> list[Math]:
    """The formula's items, with each that is wider than the room written out so that it can break.

    A fraction then takes a slash, and brackets become signs of their own.
    """
    items = flattened(node)
    if all(width(item) <= room for item in items):
        return items
    return [
        piece
        for item, safe in zip(items, unstacked(items), strict=True)
        for piece in (_opened(safe, room) if width(item) > room else [item])
    ]


def _opened(item: Math, room: float) -> list[Math]:
    match item:
        case Over():
            return opened(Row((grouped(item.top), sign("/"), grouped(item.bottom))), room)
        case Root():
            return [sign("√"), *_opened(Bracketed(item.body), room)]
        case Bracketed() if item.pair != "||":
            return [sign(item.pair[0]), *opened(item.body, room), sign(item.pair[1])]
        case Script(base=Bracketed()):
            *rest, last = _opened(item.base, room)
            return [*rest, Script(last, item.script, item.raised)]
    return [item]


def _split(items: Sequence[Math], signs: frozenset[str]) -> Iterator[list[Math]]:
    """Runs that start at one of the signs, or that follow a comma."""
    start = 0
    for at in range(1, len(items)):
        mark = "," if sign_of(items[at - 1]) == "," else sign_of(items[at]).strip(",")
        if mark in signs and (mark == "," or _ends_a_term(items[at - 1])):
            yield list(items[start:at])
            start = at
    yield list(items[start:])


def runs(items: Sequence[Math], room: float, level: int = 0) -> Iterator[list[Math]]:
    """The items in runs that no line should break, each within the room if that can be done."""
    for run in _split(items, _BREAKS[level]):
        if level + 1 < len(_BREAKS) and sum(map(width, run)) > room:
            yield from runs(run, room, level + 1)
        else:
            yield run


def broken(node: Math, room: float) -> list[Row]:
    """The formula as lines, each as full as the room allows."""
    lines: list[list[Math]] = [[]]
    # A symbol and its "=" stay on the line with the term after them.
    for run in runs(opened(node, room - 12), room - 8):
        if len(lines[-1]) > 1 and sum(map(width, (*lines[-1], *run))) > room:
            lines.append([])
        lines[-1] += run
    return [Row(tuple(line)) for line in lines]
