"""Answer keys, computed exactly by SymPy and verified against the method's own checks."""

from functools import lru_cache
from math import isqrt

import sympy
from msgspec.structs import replace

from srm_drill.answers.diagnosis import codes_of
from srm_drill.core.exact import Fraction
from srm_drill.formula.operations import Arithmetic, Value
from srm_drill.formula.working import start_working
from srm_drill.record.drill import Exercise, Problem

_DIGITS = 40
_LARGEST_FACTORED = 10**12


@lru_cache(maxsize=4096)
def _root(square: Value) -> Value:
    """SymPy simplifies a root by factoring, which on long numbers is slow and sometimes fails."""
    if not square.is_Rational or square.p * square.q < _LARGEST_FACTORED:
        return sympy.sqrt(square)
    root = sympy.Rational(isqrt(square.p), isqrt(square.q))
    return root if root**2 == square else sympy.sqrt(square, evaluate=False)


SYMPY = Arithmetic(sympy.Rational, _root, sympy.log)


def solved(exercise: Exercise) -> Problem:
    """The problem with its key. A five-choice problem has its letter, and is only verified."""
    problem = exercise.problem
    exact = start_working(exercise.method, problem.given, problem.classes, SYMPY)
    verified = all(exact.evaluate(check) for check in exercise.method.checks)
    key: list[str | tuple[str, ...]] = []
    irrational: dict[int, str] = {}
    for position, (name, index) in enumerate(exercise.asked):
        value: Value = exact.at(name, index)
        if type(value) is frozenset:
            key.append(tuple(problem.classes[winner] for winner in sorted(value)))
        elif value.is_Rational:
            value = Fraction(value.p, value.q)
            key.append(str(value))
        else:
            digits, irrational[position] = _written_out(value)
            key.append(digits)
            value = Fraction(digits)
        # Solutions and options are worked in plain fractions, and must never contradict the key.
        verified &= codes_of(value) == codes_of(exercise.working.at(name, index))
    if not verified:
        raise AssertionError(f"{problem.form} fails its own check on {problem.given}")
    return problem if problem.options else replace(problem, key=tuple(key), irrational=irrational)


@lru_cache(maxsize=4096)
def _written_out(value: Value) -> tuple[str, str]:
    return str(value.evalf(_DIGITS)), sympy.sstr(value, order="none")
