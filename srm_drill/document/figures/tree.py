"""A decision tree, laid out in whole cells so that a terminal can draw it as paper does."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from srm_drill.document.figures.reader import Reader, number_texts
from srm_drill.document.figures.spec import FigureSpec
from srm_drill.document.figures.tree_table import (
    Node,
    highlighted,
    leaf_labels,
    read_tree,
    tests_of,
    variable_names,
)
from srm_drill.document.nodes import Axis, Figure, Label, Mark, Segments, Stroke, text_cells

_GAP = 2
# How far a subtree reaches to the left and right of its root, in each row.
Outline = dict[int, tuple[float, float]]


class _Branch(NamedTuple):
    child: int
    condition: str
    # The lines written on the branch.
    label: tuple[str, ...]


class _Tree:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.nodes = read_tree(reader)
        self.variables = variable_names(reader, max(node.variable for node in self.nodes) + 1)
        self.marked = highlighted(reader, self.nodes)
        self.boxed = reader.flag("boxed")
        self.inner = number_texts(reader.numbers("node-values"), reader.places())
        if self.inner and len(self.inner) != len(self.nodes):
            reader.fail("node-values", "must have a value for each of the tree's rows")
        self.on_branches = bool(self.inner) or reader.choice("conditions", "node") == "branches"
        self.yes_no = reader.flag("yes-no", True)
        self.true_side = reader.choice("true-side", "left")
        self.texts = leaf_labels(reader, self.nodes)
        self.branches: dict[int, list[_Branch]] = {}
        for at, node in enumerate(self.nodes):
            if not node.is_leaf:
                self._split(at, node)
        # Rows from a node down to its fork, and to its children.
        self.fork = 0 if self.on_branches and not self.inner else 1
        self.level = self.fork + (4 if self.on_branches else 3 if self.yes_no else 2)
        self.spreads: dict[int, int] = {}

    def _split(self, at: int, node: Node) -> None:
        sign, name = self.reader.choice("sign", "<"), self.variables[node.variable]
        order = 1 if sign[0] == "<" else -1
        levels = self._levels(node.variable)
        if levels and not 1 < ceil(node.cut) <= len(levels):
            self.reader.fail("tree", f"has a cut in row {at + 1} that parts no levels")
        tests = tests_of(node, sign, levels)
        conditions = [f"{name} {test}" for test in tests]
        answers = [("yes",), ("no",)] if self.yes_no else [(), ()]
        # Two lines, since a condition on every branch makes a tree twice as wide.
        labels = [(name, test) for test in tests] if self.on_branches else answers
        branches = list(map(_Branch, (node.below, node.above)[::order], conditions, labels))
        self.texts[at] = "" if self.on_branches else conditions[0]
        if self.inner:
            self.texts[at] = self.inner[at]
        self.branches[at] = branches if self.true_side == "left" else branches[::-1]

    def _levels(self, variable: int) -> tuple[str, ...]:
        levels = (*self.reader.items("levels")[variable:], ())[0]
        if not isinstance(levels, tuple) or not all(isinstance(name, str) for name in levels):
            self.reader.fail("levels", "must hold a list of names for each variable")
        return levels

    def outline(self, at: int) -> Outline:
        """Sets each fork as narrow as lets its two sides clear each other."""
        half = text_cells(self.texts[at]) / 2 + self.boxed
        outline = {0: (-half, half)}
        if at not in self.branches:
            return outline
        sides = []
        for child, _, label in self.branches[at]:
            side = {row + self.level: reach for row, reach in self.outline(child).items()}
            half = max(map(text_cells, label), default=0) / 2
            sides.append(side | dict.fromkeys(range(self.fork, self.level), (-half, half)))
        left, right = sides
        overlap = max(left[row][1] - right[row][0] for row in left.keys() & right.keys())
        self.spreads[at] = spread = max(ceil((overlap + _GAP) / 2), 3)
        for side, shift in ((left, -spread), (right, spread)):
            for row, (start, end) in side.items():
                low, high = outline.get(row, (start + shift, end + shift))
                outline[row] = min(low, start + shift), max(high, end + shift)
        return outline

    def marks(self, at: int, x: int, y: int) -> Iterator[Mark]:
        if self.texts[at]:
            yield Label(x, y, self.texts[at], boxed=self.boxed, bold=at in self.marked)
        for side, (child, _, label) in zip((-1, 1), self.branches.get(at, ()), strict=False):
            is_marked = child in self.marked
            stroke: Stroke = "bold" if is_marked else "solid"
            to, fork, end = x + side * self.spreads[at], y + self.fork, y + self.level
            first = fork + 1 if label else end
            yield Segments(((x, y), (x, fork), (to, fork), (to, first)), stroke)
            yield from (Label(to, first + n, line, bold=is_marked) for n, line in enumerate(label))
            if label:
                yield Segments(((to, fork + len(label)), (to, end)), stroke)
            yield from self.marks(child, to, end)

    def rules(self, at: int, depth: int = 0) -> Iterator[str]:
        """The tree as an indented list."""
        if self.inner and not depth:
            yield f"root: {self.texts[at]}"
            depth = 1
        for child, condition, _ in self.branches.get(at, ()):
            value = f": {self.texts[child]}" * (child not in self.branches or bool(self.inner))
            yield f"{'  ' * depth}{condition}{value}{' (path)' * (child in self.marked)}"
            yield from self.rules(child, depth + 1)

    def spoken(self) -> str:
        """Splits are numbered as they are met, since the table's order is not on the page."""
        order = [0] if self.branches else []
        for at in order:
            order += [branch.child for branch in self.branches[at] if branch.child in self.branches]
        sentences = []
        for number, at in enumerate(order, 1):
            ways = []
            for side, (child, condition, _) in zip(
                ("left", "right"), self.branches[at], strict=True
            ):
                end = f"split {order.index(child) + 1}" if child in order else "leaf"
                end += "" if child in order else f" {self.texts[child]}".rstrip()
                ways.append(
                    f"if {condition}, {side} to {end}{' (marked)' * (child in self.marked)}"
                )
            value = f", at a node marked {self.texts[at]}" * bool(self.inner)
            sentences.append(f"Split {number}{value}: {'; '.join(ways)}.")
        return " ".join(sentences) or f"One leaf: {self.texts[0]}."


def tree(reader: Reader, spec: FigureSpec) -> Figure:
    drawn = _Tree(reader)
    outline = drawn.outline(0)
    left = ceil(max(-start for start, _ in outline.values()))
    right = ceil(max(end for _, end in outline.values())) + 1
    depth = max(*outline, 1)
    legend = [(Segments(((0, 0), (1, 0)), "bold"), "path taken")] if drawn.marked else []
    return Figure(
        drawn.spoken(),
        Axis(-left, right, left + right, drawn=False, fixed=True),
        Axis(depth, 0, depth, drawn=False, fixed=True),
        tuple(drawn.marks(0, 0, 0)),
        tuple(legend),
        as_text=tuple(drawn.rules(0)),
    )
