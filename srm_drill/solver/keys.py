"""Answer keys, computed exactly by SymPy and verified against the method's own checks."""

from collections.abc import Sequence
from functools import lru_cache

import sympy

from srm_drill.core.drill import Problem
from srm_drill.core.exact import Fraction
from srm_drill.core.method import Method
from srm_drill.core.operations import Arithmetic, Value
from srm_drill.core.working import start_working

SYMPY = Arithmetic(sympy.Rational, lru_cache(maxsize=4096)(sympy.sqrt), sympy.log)
_DIGITS = 40

Keys = tuple[str | tuple[str, ...], ...]


def exact_keys(
    method: Method, problem: Problem, asked: Sequence[tuple[str, int | None]]
) -> tuple[Keys, dict[int, str]]:
    """The key of each thing asked, and by position the closed form of those that are irrational."""
    working = start_working(method, problem.given, problem.classes, SYMPY)
    for check in method.checks:
        if not working.evaluate(check):
            raise AssertionError(f"{problem.form} fails its own check on {problem.given}")
    keys: list[str | tuple[str, ...]] = []
    irrational: dict[int, str] = {}
    for position, (name, index) in enumerate(asked):
        value = working.at(name, index)
        if type(value) is frozenset:
            keys.append(tuple(problem.classes[winner] for winner in sorted(value)))
        elif value.is_Rational:
            keys.append(str(Fraction(value.p, value.q)))
        else:
            digits, irrational[position] = _written_out(value)
            keys.append(digits)
    return tuple(keys), irrational


@lru_cache(maxsize=4096)
def _written_out(value: Value) -> tuple[str, str]:
    return str(value.evalf(_DIGITS)), sympy.sstr(value, order="none")
