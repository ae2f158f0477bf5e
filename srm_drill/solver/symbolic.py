"""Work in symbols: solving an equation for a step, and proving a check for all values."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count

import sympy

from srm_drill.bank.problem_type import CLASSES
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.evaluation import Evaluator
from srm_drill.formula.expression import Expr
from srm_drill.formula.method import Working
from srm_drill.formula.parsing import parse
from srm_drill.formula.values import Value, flattened, itemwise, near
from srm_drill.solver.exact import EXACT

# SymPy's time cannot be bounded, so it is given only what it does quickly.
_MOST_PIECES_TO_SOLVE = 40
_MOST_OPERATIONS_TO_PROVE = 400
_HIGHEST_POWER = 4
_SOLVABLE = {
    "equal",
    "add",
    "subtract",
    "multiply",
    "divide",
    "negate",
    "power",
    "sqrt",
    "exp",
    "ln",
}


@lru_cache(maxsize=256)
def solved_for(name: str, equation: str) -> str:
    """The formula for `name` that the equation gives, where it has exactly one positive root."""
    expr = parse(equation)
    if expr.op != "equal" or name not in expr.names:
        raise FormulaError(f"write an equation, with ==, that has {name.replace('-', '_')} in it")
    pieces = list(expr.walk())
    is_simple = all(piece.op in (*_SOLVABLE, "name", "constant") for piece in pieces)
    if not is_simple or len(pieces) > _MOST_PIECES_TO_SOLVE:
        raise FormulaError("only a short equation in arithmetic, roots, exp and ln can be solved")
    symbols = {one: sympy.Symbol(one.replace("-", "_"), positive=True) for one in expr.names}
    sides = [Evaluator({}, symbols, EXACT).evaluate(side) for side in expr.args]
    roots = _roots(sides[0] - sides[1], symbols[name])
    if len(roots) != 1:
        raise FormulaError(f"it has no single solution for {name}. Give its formula as `is`")
    return str(sympy.sstr(roots[0])).replace("log(", "ln(").replace("Abs(", "abs(")


def _roots(zero: Value, unknown: Value) -> list[Value]:
    """Of an equation that is linear in the unknown, or has it in one place only."""
    if any(p.exp.is_number and abs(p.exp) > _HIGHEST_POWER for p in zero.atoms(sympy.Pow)):
        return []
    found, root = sympy.solve_linear(zero, symbols=[unknown])
    if found == unknown:
        return [sympy.factor(root)]
    if zero.count(unknown) != 1:
        return []
    roots = sympy.solve(zero, unknown, simplify=False, check=False)
    return [root for root in roots if not (root.has(sympy.I) or root.is_negative)]


def is_proved(working: Working, check: Expr) -> bool:
    """Whether an equation holds whatever the givens' values, for lists as long as these."""
    if check.op != "equal":
        return False
    numbers: Iterator[int] = count()

    def symbol_for(value: Value) -> Value:
        if isinstance(value, str):
            return value
        return sympy.Symbol(
            f"x{next(numbers)}", **{"positive" if near(value) > 0 else "real": True}
        )

    givens = {
        n: itemwise(symbol_for, working[n]) for n in list(working) if n not in working.formulas
    }
    if CLASSES in givens:
        givens[CLASSES] = EXACT.settled(working[CLASSES])
    try:
        gaps = Working(working.method, givens, EXACT).evaluate(Expr("subtract", check.args))
        return all(
            sympy.count_ops(gap) <= _MOST_OPERATIONS_TO_PROVE
            and sympy.cancel(sympy.together(gap)) == 0
            for gap in flattened(gaps)
        )
    except (FormulaError, sympy.PolynomialError):
        # A step that compares or counts has no value in symbols.
        return False
