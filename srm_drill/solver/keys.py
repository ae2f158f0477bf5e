"""Answer keys, computed exactly by SymPy and verified."""

from functools import lru_cache

import sympy
from msgspec.structs import replace

from srm_drill.answers.codes import codes_of, key_of
from srm_drill.bank.problem_type import NUMBER_KINDS
from srm_drill.bank.variant import TypeFault, at_key
from srm_drill.core.exact import Fraction
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.method import Working
from srm_drill.formula.parsing import parse
from srm_drill.formula.values import Value, holds, near
from srm_drill.record.drill import Problem
from srm_drill.record.exercise import Exercise
from srm_drill.solver.exact import EXACT, as_digits

_DIGITS = 40
# Of a value with no closed form, which may rest on a quantile.
_SURE_DIGITS = 12
_AGREEMENT = Fraction(1, 10**20)


def solved(exercise: Exercise) -> Problem:
    """The problem with its key. A five-choice problem has its letter, and is only verified."""
    problem, exact = exercise.problem, exercise.working.in_arithmetic(EXACT)
    _require_checks(exercise, exact)
    key: list[str | tuple[str, ...]] = []
    irrational: dict[int, str] = {}
    for position, (name, index) in enumerate(exercise.asked):
        with at_key(f"steps.{name}"):
            value, kind = exact.at(name, index), exercise.type.asks[name].kind
            _require_agreement(value, exercise.working.at(name, index), kind)
            if kind in NUMBER_KINDS and not value.is_Rational:
                digits, irrational[position] = _written_out(value)
                key.append(digits)
            else:
                key.append(key_of(exercise, name, value))
    return problem if problem.options else replace(problem, key=tuple(key), irrational=irrational)


def _require_agreement(exact: Value, quick: Value, kind: str) -> None:
    """Solutions and options are worked in plain fractions, and must never contradict the key."""
    if kind in NUMBER_KINDS:
        agrees = abs(near(exact) - quick) <= _AGREEMENT * max(1, abs(quick))
    else:
        agrees = codes_of(exact, kind) == codes_of(quick, kind)
    if not agrees:
        raise FormulaError("SymPy's exact value differs from the one that the solution shows")


def _require_checks(exercise: Exercise, exact: Working) -> None:
    for key, text in exercise.type.conditions:
        try:
            exercise.working.evaluate(parse(text))
        except FormulaError:
            # It is about a step that these givens do not reach.
            continue
        with at_key(key):
            is_true = holds(exact.evaluate(parse(text)))
        if not is_true:
            given = str(exercise.problem.given)[:300]
            raise TypeFault(key, f"{text} is not true for {given}. Mend it, or the steps")


@lru_cache(maxsize=4096)
def _written_out(value: Value) -> tuple[str, str]:
    """Its digits, and its closed form if it has one."""
    digits = as_digits(value, _DIGITS)
    if value.has(sympy.Float):
        whole_digits = len(str(int(abs(near(value)))))
        return str(digits), str(digits.evalf(max(_SURE_DIGITS, whole_digits + 6)))
    return str(digits), sympy.sstr(value, order="none")
