"""A formula as a tree."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from msgspec import Struct

from srm_drill.formula.errors import FormulaError
from srm_drill.formula.operations import OPERATIONS
from srm_drill.formula.shapes import Shape, result_shape
from srm_drill.formula.values import Value

# The value before, in `running`; and the draw on trial, in `until`.
PREVIOUS, IT = "previous", "it"
NEEDS_A_LIST = "`for` goes over a list; for a pick, write members(pick)"


class Expr(Struct, frozen=True, dict=True):
    """An operation on `args`, or one of these forms.

    name, constant   `text` is the name, or the number or word as written, with its `value`
    list             the items
    if               the condition, and the two branches
    and, or          the conditions
    each             the list, the formula for each item `text` of it, and perhaps a condition
    running          the list, that formula, which may use `previous`, and the start
    until            a draw, and a condition on `it`
    """

    op: str
    args: tuple["Expr", ...] = ()
    text: str = ""
    value: Value = None

    @cached_property
    def names(self) -> frozenset[str]:
        """The givens and steps that it uses."""
        if self.op == "name":
            return frozenset((self.text,))
        return frozenset().union(*(arg.names - self._bound(at) for at, arg in enumerate(self.args)))

    def _bound(self, at: int) -> set[str]:
        if self.op == "running":
            return {self.text, PREVIOUS} if at == 1 else set()
        return {self.text} if at and self.op in ("each", "until") else set()

    def walk(self) -> Iterator["Expr"]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    @cached_property
    def operations(self) -> frozenset[str]:
        return frozenset(part.op for part in self.walk() if part.op in OPERATIONS)

    def shape(self, shapes: Mapping[str, Shape | None]) -> Shape | None:
        """The axes of its value, or None if they cannot be told without working it out."""
        op, args = self.op, self.args
        if op in ("name", "constant"):
            return shapes.get(self.text) if op == "name" else ()
        if op in ("each", "running"):
            return self._shape_over_list(shapes)
        found = [arg.shape(shapes) for arg in args[: 1 if op == "until" else None]]
        if op in ("and", "or"):
            return ()
        if op in ("if", "only", "until"):
            values = found[op != "until" :]
            return values[0] if len({s and len(s) for s in values}) == 1 else None
        known = tuple(shape for shape in found if shape is not None)
        if len(known) < len(found) or (op != "list" and not OPERATIONS[op].shape):
            return None
        if op == "list":
            return ("", *(known[0] if known else ()))
        return tuple(map(str, result_shape(op, OPERATIONS[op].shape, known)))

    def _shape_over_list(self, shapes: Mapping[str, Shape | None]) -> Shape | None:
        items = self.args[0].shape(shapes)
        if items == ():
            raise FormulaError(NEEDS_A_LIST)
        inner = {**shapes, self.text: items and items[1:]}
        if self.op == "running":
            inner[PREVIOUS] = self.args[2].shape(shapes)
        body = self.args[1].shape(inner)
        is_filtered = self.op == "each" and len(self.args) > 2
        return None if body is None else (items[0] if items and not is_filtered else "", *body)
