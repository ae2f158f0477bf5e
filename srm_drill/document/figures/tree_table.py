"""A decision tree's table, checked, and what the drawings of its tree and regions both need."""

from collections.abc import Sequence
from math import ceil
from string import ascii_uppercase
from typing import NamedTuple

from srm_drill.core.exact import Fraction
from srm_drill.document.figures.reader import Reader, number_text, number_texts

_MOST_NODES = 51
# The sign of a true condition, and that of its opposite.
SIGNS = {"<": "<≥", "<=": "≤>", ">": ">≤", ">=": "≥<"}


class Node(NamedTuple):
    """Variables and nodes are counted from 0. In a leaf the cut is its value."""

    variable: int
    cut: Fraction
    below: int
    above: int

    @property
    def is_leaf(self) -> bool:
        return self.variable < 0


def nodes_of(rows: Sequence[Sequence[Fraction]]) -> list[Node]:
    """Raises ValueError with the table's fault, in words that follow its name."""
    if not 0 < len(rows) <= _MOST_NODES:
        raise ValueError(f"must have from 1 to {_MOST_NODES} rows")
    if any(len(row) != len(Node._fields) for row in rows):
        raise ValueError("must have 4 numbers in each row")
    if any(row[at].denominator != 1 or not 0 <= row[at] < 100 for row in rows for at in (0, 2, 3)):
        raise ValueError("must have whole numbers for variable, left and right")
    nodes = [Node(int(v) - 1, cut, int(left) - 1, int(right) - 1) for v, cut, left, right in rows]
    reached = [0]
    for at in reached:
        for child in () if nodes[at].is_leaf else nodes[at][2:]:
            if child in reached or child not in range(len(nodes)):
                raise ValueError(f"has a branch in row {at + 1} to no row of its own")
            reached.append(child)
    if strays := set(range(len(nodes))) - set(reached):
        raise ValueError(f"has no branch that leads to row {min(strays) + 1}")
    return nodes


def read_tree(reader: Reader) -> list[Node]:
    rows = reader.rows("tree", 4)
    try:
        return nodes_of(rows)
    except ValueError as fault:
        reader.fail("tree", str(fault))


def goes_below(node: Node, point: Sequence[Fraction], sign: str) -> bool:
    value = point[node.variable]
    return value < node.cut or (value == node.cut and sign in ("<=", ">"))


def parents_of(nodes: Sequence[Node]) -> dict[int, int]:
    return {child: at for at, node in enumerate(nodes) if not node.is_leaf for child in node[2:]}


def tests_of(node: Node, sign: str, levels: Sequence[str] = ()) -> list[str]:
    """What follows the variable's name in a split's condition, and in its opposite."""
    if not levels:
        return [f"{shown} {number_text(node.cut)}" for shown in SIGNS[sign]]
    count = ceil(node.cut) - 1
    sides = [levels[:count], levels[count:]][:: 1 if sign[0] == "<" else -1]
    return [f"= {' or '.join(side)}" for side in sides]


def variable_names(reader: Reader, count: int) -> list[str]:
    names = reader.names("variables") or [f"X{at + 1}" for at in range(count)]
    if len(names) < count:
        reader.fail("variables", f"has {len(names)} names where {count} are needed")
    return names


def region_labels(reader: Reader, count: int, default: str) -> list[str] | None:
    """The labels of leaves or regions, unless they are to show their values."""
    if reader.has("labels"):
        return reader.names("labels", count)
    return {
        "letters": [ascii_uppercase[at % 26] for at in range(count)],
        "regions": [f"R{at + 1}" for at in range(count)],
        "blank": [""] * count,
    }.get(reader.choice("leaves", default))


def leaf_labels(reader: Reader, nodes: list[Node]) -> dict[int, str]:
    leaves = [at for at, node in enumerate(nodes) if node.is_leaf]
    values = [nodes[at].cut for at in leaves]
    labels = region_labels(reader, len(leaves), "numbers")
    if labels is None and (classes := reader.names("classes")):
        if not all(value in range(1, len(classes) + 1) for value in values):
            reader.fail("tree", f"must have a class from 1 to {len(classes)} in each leaf")
        labels = [classes[int(value) - 1] for value in values]
    return dict(zip(leaves, labels or number_texts(values, reader.places()), strict=True))


def highlighted(reader: Reader, nodes: list[Node]) -> set[int]:
    """The nodes on the paths that the solution marks."""
    if not reader.solved:
        return set()
    ends = reader.positions("path", len(nodes))
    sign = reader.choice("sign", "<")
    for query in reader.rows("query"):
        if len(query) <= max(node.variable for node in nodes):
            reader.fail("query", "must have a value for each of the tree's variables")
        at = 0
        while not (node := nodes[at]).is_leaf:
            at = node.below if goes_below(node, query, sign) else node.above
        ends.append(at)
    parents = parents_of(nodes)
    for at in ends:
        ends += [parents[at]] if at else []
    return set(ends)
