"""Working formulas out, within a bounded amount of work."""

from collections.abc import Mapping
from functools import partial
from math import prod
from typing import Any

from srm_drill.core import limits
from srm_drill.formula.arithmetic import FRACTIONS, Arithmetic
from srm_drill.formula.errors import DividesByZero, DoesNotArise, FormulaError
from srm_drill.formula.expression import NEEDS_A_LIST, PREVIOUS, Expr
from srm_drill.formula.operations import OPERATIONS
from srm_drill.formula.shapes import EACH, result_shape
from srm_drill.formula.values import Value, holds, itemwise, lengths

Scope = Mapping[str, Value]
NO_SCOPE: Scope = {}
_DEEPEST_LIST = 3
_TRIES_UNTIL = 200


class Evaluator(dict[str, Value]):
    """Values by name. One that has a formula is worked out when it is first looked up."""

    __slots__ = ("arithmetic", "context", "formulas", "work_allowed", "work_done")

    def __init__(
        self,
        formulas: Mapping[str, Expr],
        values: Mapping[str, Value],
        arithmetic: Arithmetic = FRACTIONS,
        context: Any = None,
    ) -> None:
        self.update(values)
        self.formulas = formulas
        self.arithmetic = arithmetic
        # The problem being drawn or worded, for the operations that need one.
        self.context = context
        self.work_done = 0
        self.work_allowed = limits.FORMULA_WORK

    def __missing__(self, name: str) -> Value:
        if name not in self.formulas:
            raise FormulaError(f"this problem has no {name}")
        try:
            value = self[name] = self._value(self.formulas[name], NO_SCOPE)
        except RecursionError:
            raise FormulaError(f"{name} depends on itself, or on too long a chain") from None
        return value

    def evaluate(self, expr: Expr, scope: Scope = NO_SCOPE) -> Value:
        self.work_allowed = self.work_done + limits.FORMULA_WORK
        return self._value(expr, scope)

    def _value(self, expr: Expr, scope: Scope) -> Value:
        op = expr.op
        if op == "name":
            return scope[expr.text] if expr.text in scope else self[expr.text]
        if op in OPERATIONS:
            # A comprehension would be one more call, in the place where drawing spends its time.
            args = []
            for arg in expr.args:
                args.append(self._value(arg, scope))
            return self.apply(op, args)
        if op == "constant":
            return self.arithmetic.settled(expr.value)
        if op == "if":
            return self._value(expr.args[1 if self._holds(expr.args[0], scope) else 2], scope)
        if op in ("and", "or"):
            met = (self._holds(arg, scope) for arg in expr.args)
            return self.arithmetic.settled(all(met) if op == "and" else any(met))
        if op == "list":
            return self._listed([self._value(arg, scope) for arg in expr.args])
        return self._until(expr, scope) if op == "until" else self._over_list(expr, scope)

    def _holds(self, condition: Expr, scope: Scope) -> bool:
        value = self._value(condition, scope)
        self._spend(prod(lengths(value)))
        return holds(value)

    def apply(self, op: str, args: list[Value]) -> Value:
        entry = OPERATIONS[op]
        function = self.arithmetic.function(entry)
        if entry.needs_context:
            if self.context is None:
                raise FormulaError(f"{op} cannot be used here")
            function = partial(function, self.context)
        try:
            if tuple not in map(type, args):
                self._spend(entry.cost)
                if entry.shape != EACH and entry.shape:
                    result_shape(op, entry.shape, ((),) * len(args))
                result = function(*args)
            else:
                shapes = tuple(map(lengths, args))
                # Taking one item of a list is no work, however long the list.
                self._spend(1 if op == "item" else entry.cost * max(map(prod, shapes)))
                if entry.shape == EACH:
                    return self.arithmetic.settled(itemwise(function, *args))
                result_shape(op, entry.shape, shapes)
                result = function(*args)
            if type(result) is tuple:
                self._spend(prod(lengths(result)))
            return self.arithmetic.settled(result)
        except FormulaError:
            raise
        except ZeroDivisionError:
            raise DividesByZero("it divides by zero") from None
        except (ArithmeticError, TypeError, ValueError, LookupError, AttributeError) as error:
            raise FormulaError(f"{op} cannot be worked out from these values") from error

    def _spend(self, work: int) -> None:
        self.work_done += work or 1
        if self.work_done > self.work_allowed:
            raise FormulaError("it takes too much work; use shorter lists")

    def _listed(self, items: list[Value]) -> Value:
        shapes = set(map(lengths, items))
        if len(shapes) > 1:
            raise FormulaError("the items of a list must all have the same shape")
        shape = shapes.pop() if shapes else ()
        if len(shape) == _DEEPEST_LIST:
            raise FormulaError(f"lists can nest at most {_DEEPEST_LIST} deep")
        self._spend(len(items) * prod(size or 1 for size in shape))
        return tuple(items)

    def _over_list(self, expr: Expr, scope: Scope) -> Value:
        items, (body, *rest) = self._value(expr.args[0], scope), expr.args[1:]
        if type(items) is not tuple:
            raise FormulaError(NEEDS_A_LIST)
        inner, results = dict(scope), []
        if is_running := expr.op == "running":
            inner[PREVIOUS] = self._value(rest.pop(), scope)
        self._spend(len(items))
        for item in items:
            inner[expr.text] = item
            if not rest or self._holds(rest[0], inner):
                results.append(self._value(body, inner))
                if is_running:
                    inner[PREVIOUS] = results[-1]
        return self._listed(results)

    def _until(self, expr: Expr, scope: Scope) -> Value:
        for _ in range(_TRIES_UNTIL):
            value = self._value(expr.args[0], scope)
            if self._holds(expr.args[1], {**scope, expr.text: value}):
                return value
        raise DoesNotArise("the condition of `until` is met")
