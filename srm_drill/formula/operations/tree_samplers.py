"""Draws for problems with decision trees."""

from dataclasses import dataclass

from srm_drill.formula.errors import FormulaError
from srm_drill.formula.operations.samplers import Drawing, require, sampler
from srm_drill.formula.values import Value, whole

_MOST_LEAVES = 26
# A region this many steps wide is not cut next to its edge, which would leave a sliver.
_WIDE = 5


@dataclass(eq=False)
class _Region:
    # For each variable, where it starts and ends, in steps from its least value.
    box: list[tuple[int, int]]
    depth: int = 0
    last_variable: int = -1
    split: "tuple[int, int, _Region, _Region] | None" = None

    @property
    def open_variables(self) -> list[int]:
        return [at for at, (low, high) in enumerate(self.box) if high - low > 1]

    def in_order(self) -> "list[_Region]":
        return (
            [self, *(r for side in self.split[2:] for r in side.in_order())]
            if self.split
            else [self]
        )

    def side(self, variable: int, span: tuple[int, int]) -> "_Region":
        box = [span if at == variable else own for at, own in enumerate(self.box)]
        return _Region(box, self.depth + 1, variable)


def _grown_tree(d: Drawing, count: Value, spans: Value, deepest: Value) -> Value:
    if not 1 <= whole(count) <= _MOST_LEAVES:
        raise FormulaError(f"a tree has from 1 to {_MOST_LEAVES} leaves")
    root = _Region([(0, whole((high - low) / step)) for low, high, step in spans])
    for _ in range(whole(count) - 1):
        leaves = [
            r for r in root.in_order() if not r.split and r.depth < deepest and r.open_variables
        ]
        require(leaves, f"there is room for {count} leaves")
        region = d.stream.pick(leaves)
        others = [at for at in region.open_variables if at != region.last_variable]
        # Now and then a variable is split twice running.
        variable = d.stream.pick(region.open_variables + others * 3)
        low, high = region.box[variable]
        margin = 2 if high - low >= _WIDE else 1
        cut = d.stream.between(low + margin, high - margin)
        below, above = region.side(variable, (low, cut)), region.side(variable, (cut, high))
        region.split = variable, cut, below, above
    order = root.in_order()
    rows: list[Value] = []
    for region in order:
        if region.split is None:
            rows.append((0, 0, 0, 0))
            continue
        variable, cut, below, above = region.split
        low, _, step = spans[variable]
        rows.append(
            (variable + 1, low + cut * step, order.index(below) + 1, order.index(above) + 1)
        )
    return tuple(rows)


ENTRIES = (
    sampler(
        "grown_tree(leaves, spans, deepest=3)",
        "., p f, . -> ? ?",
        _grown_tree,
        "A tree with 0 in each leaf, and its rows in order from left to right. `spans` has a row "
        "for each variable: its least value, its greatest, and the step between possible cuts",
    )._replace(cost=20),
)
