"""Decision trees. A tree is a [figure's](figures.md#trees) matrix, and a node is a row's number."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from srm_drill.core.exact import Fraction
from srm_drill.document.figures.reader import number_text
from srm_drill.document.figures.tree_table import (
    SIGNS,
    Node,
    goes_below,
    nodes_of,
    parents_of,
    tests_of,
)
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.operation import Operation
from srm_drill.formula.operations.lists import place_of
from srm_drill.formula.operations.picks import as_positions
from srm_drill.formula.values import Value, near

_MOST_RECTANGLES = 30


def _fractions(matrix: Value) -> list[list[Fraction]]:
    return [list(map(near, row)) for row in matrix]


@lru_cache(maxsize=64)
def _nodes(tree: Value) -> list[Node]:
    try:
        return nodes_of(_fractions(tree))
    except ValueError as fault:
        raise FormulaError(f"the tree {fault}") from None


def _fault(tree: Value, variables: Value) -> str:
    try:
        needed = max(node.variable for node in _nodes(tree)) + 1
    except FormulaError as fault:
        return str(fault)
    if needed > variables:
        return f"the tree splits on predictor {needed}, but the last one here is {variables}"
    return ""


def _path(tree: Value, point: Value, sign: str) -> list[int]:
    if fault := _fault(tree, len(point)):
        raise FormulaError(fault)
    if sign not in SIGNS:
        raise FormulaError(f"a tree's sign is one of {', '.join(SIGNS)}")
    nodes, values, path = _nodes(tree), list(map(near, point)), [0]
    while not (node := nodes[path[-1]]).is_leaf:
        path.append(node.below if goes_below(node, values, sign) else node.above)
    return path


def _leaves(tree: Value) -> tuple[int, ...]:
    return tuple(at for at, node in enumerate(_nodes(tree), start=1) if node.is_leaf)


def _parents(tree: Value) -> tuple[int, ...]:
    parents = parents_of(_nodes(tree))
    return tuple(parents.get(at, -1) + 1 for at in range(len(tree)))


def _splits_above(nodes: Sequence[Node]) -> Iterator[list[tuple[int, bool]]]:
    """For each node, the splits on its path, each with whether the path goes below its cut."""
    parents = parents_of(nodes)
    for at in range(len(nodes)):
        splits, child = [], at
        while child:
            splits.append((parents[child], nodes[parents[child]].below == child))
            child = parents[child]
        yield splits


def _under(tree: Value) -> Value:
    above = [{at for at, _ in splits} for splits in _splits_above(_nodes(tree))]
    return tuple(
        frozenset(at + 1 for at, splits in enumerate(above) if top == at or top in splits)
        for top in range(len(tree))
    )


def _bounds(tree: Value, limits: Value, *, upper: bool) -> Value:
    if fault := _fault(tree, len(limits)):
        raise FormulaError(fault)
    nodes, rows = _nodes(tree), []
    for splits in _splits_above(nodes):
        row = list(map(near, limits))
        for at, is_below in splits:
            if is_below == upper:
                variable, cut = nodes[at][:2]
                row[variable] = (min if upper else max)(row[variable], cut)
        rows.append(tuple(row))
    return tuple(rows)


def _with_leaves(tree: Value, values: Value) -> Value:
    own = dict(zip(_leaves(tree), values, strict=True))
    return tuple((0, own[at], 0, 0) if at in own else row for at, row in enumerate(tree, start=1))


def _mirrored(tree: Value, splits: Value) -> Value:
    chosen = as_positions(splits)
    return tuple(
        (*row[:2], row[3], row[2]) if at in chosen else row for at, row in enumerate(tree, start=1)
    )


def _can_be_cut(boxes: list[list[Fraction]]) -> bool:
    """Any clean cut will do, since the parts of a tree's partition are trees' partitions too."""
    if len(boxes) > _MOST_RECTANGLES:
        raise FormulaError(f"a partition can have at most {_MOST_RECTANGLES} rectangles")
    for low in (0, 2):
        for cut in {box[low + 1] for box in boxes}:
            below = [box for box in boxes if box[low + 1] <= cut]
            above = [box for box in boxes if box[low] >= cut and box[low + 1] > cut]
            if above and len(below) + len(above) == len(boxes):
                return _can_be_cut(below) and _can_be_cut(above)
    return len(boxes) == 1


def _route_words(tree: Value, point: Value, sign: str, names: Value, levels: Value) -> str:
    nodes, path, clauses = _nodes(tree), _path(tree, point, sign), []
    for at, child in pairwise(path):
        node = nodes[at]
        name, value = names[node.variable], near(point[node.variable])
        own = levels if node.variable == len(point) - 1 else ()
        shown = own[place_of(own, value)] if own else number_text(value)
        truth = "true" if (child == node.below) == (sign[0] == "<") else "false"
        clauses.append(f"{name} is {shown}, so “{name} {tests_of(node, sign, own)[0]}” is {truth}")
    return "; ".join(clauses) or "the tree has no split"


def _region_words(tree: Value, row: Value, sign: str, names: Value) -> str:
    nodes, said = _nodes(tree), []
    splits = list(_splits_above(nodes))[place_of(tree, row)]
    under, over = tuple(SIGNS["<=" if sign in ("<=", ">") else "<"])
    for variable in sorted({nodes[at].variable for at, _ in splits}):
        own = [(nodes[at].cut, below) for at, below in splits if nodes[at].variable == variable]
        lows, highs = ([cut for cut, below in own if below == side] for side in (False, True))
        name = names[variable]
        if not highs:
            said.append(f"{name} {over} {number_text(max(lows))}")
            continue
        start = f"{number_text(max(lows))} {'≤' if over == '≥' else '<'} " if lows else ""
        said.append(f"{start}{name} {under} {number_text(min(highs))}")
    return " and ".join(said) or "any values"


ENTRIES = (
    Operation(
        "tree_fault(tree, variables=99)",
        "n f, . -> .",
        _fault,
        "Why this is no tree on so many variables, in words; or no words, which is false",
    ),
    Operation("leaf_nodes(tree)", "n f -> ?", _leaves, "The leaves, in the order of their rows"),
    Operation("parent_nodes(tree)", "n f -> n", _parents, "Each node's parent; 0 for the root"),
    Operation(
        "nodes_under(tree)", "n f -> n", _under, "For each node, a pick of it and all beneath it"
    ),
    Operation(
        "leaf_reached(tree, points, sign='<')",
        "n f, q p, . -> q",
        lambda tree, points, sign: tuple(_path(tree, point, sign)[-1] + 1 for point in points),
        "The node at which each point ends, when the conditions have this sign",
        cost=5,
    ),
    Operation(
        "lower_bounds(tree, limits)",
        "n f, p -> n p",
        lambda tree, limits: _bounds(tree, limits, upper=False),
        "For each node, where its region starts in each variable, given the least values",
        cost=5,
    ),
    Operation(
        "upper_bounds(tree, limits)",
        "n f, p -> n p",
        lambda tree, limits: _bounds(tree, limits, upper=True),
        "Likewise where it ends, given the greatest values",
        cost=5,
    ),
    Operation(
        "with_leaves(tree, values)",
        "n f, ? -> n f",
        _with_leaves,
        "With these values in its leaves",
    ),
    Operation(
        "mirrored(tree, nodes)", "n f, * -> n f", _mirrored, "With these nodes' branches exchanged"
    ),
    Operation(
        "is_tree_partition(rectangles)",
        "r e -> .",
        lambda rectangles: _can_be_cut(_fractions(rectangles)),
        "Whether one split after another can give these regions, which must not overlap",
        cost=100,
    ),
    Operation(
        "route_words(tree, point, sign, names, levels=[])",
        "n f, p, ., ?, ? -> .",
        _route_words,
        "The point's way down the tree, in words. `levels` names the values of the last variable",
    ),
    Operation(
        "region_words(tree, node, sign, names)",
        "n f, ., ., ? -> .",
        _region_words,
        "A node's region, as in “2 ≤ X1 < 5 and X2 ≥ 3”",
    ),
)
