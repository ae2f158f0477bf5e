"""Which answers to a part are right, and which mistakes explain the others."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from srm_drill.answers.codes import key_codes, places_in, scaled_key, table_keys
from srm_drill.bank.problem_type import CLASS
from srm_drill.core.exact import UNITS_IN_ONE, Fraction, fraction, roundings, units
from srm_drill.record.exercise import Exercise

TRUNCATED = "truncated"
TOO_FEW_DECIMALS = "too-few-decimals"
PERCENT_WITHOUT_SIGN = "percent-without-sign"
OTHER_CLASS = "other-class"
OTHER_ITEM = "other-item"
SIGN_REVERSED = "sign-reversed"
TIE_BROKEN = "tie-broken-without-rule"
MIXED_SCALES = "mixed-scales"
SLIPS_OF_FORM = (TRUNCATED, TOO_FEW_DECIMALS, PERCENT_WITHOUT_SIGN)
# These need no formula: they follow from the key of any type.
GENERAL_MISTAKES = (
    *SLIPS_OF_FORM,
    OTHER_CLASS,
    OTHER_ITEM,
    SIGN_REVERSED,
    TIE_BROKEN,
    MIXED_SCALES,
)
_Traps = dict[int, tuple[str, ...]]


class AnswerTable(NamedTuple):
    accepted: tuple[int, ...]
    diagnosed: _Traps


@lru_cache(maxsize=1 << 13)
def _slips_of_form(key: Fraction, is_share: bool) -> _Traps:
    if key < 0:
        return {-code: slips for code, slips in _slips_of_form(-key, is_share).items()}
    slips: _Traps = {}
    top, bottom = key.numerator, key.denominator
    slips[top * 1000 // bottom * 10] = (TOO_FEW_DECIMALS, TRUNCATED)
    # 0.5 for 0.4667 is as likely a guess or another method, and a slip may be given credit.
    for in_one in (1, 10, 100, 1000)[0 if key >= 100 else 1 if key >= 1 else 2 :]:
        slips[units(key, in_one) * (UNITS_IN_ONE // in_one)] = (TOO_FEW_DECIMALS,)
    cut = top * UNITS_IN_ONE // bottom
    slips[cut] = slips.get(cut, (TRUNCATED,))
    if is_share:
        percent = key * 100
        for in_one in (10, 100, 1000, UNITS_IN_ONE):
            slips[units(percent, in_one) * (UNITS_IN_ONE // in_one)] = (PERCENT_WITHOUT_SIGN,)
    slips.pop(0, None)
    return slips


def _general_traps(exercise: Exercise, position: int) -> Sequence[_Traps]:
    key, ask = exercise.problem.key[position], exercise.ask(position)
    if not isinstance(key, str):
        tied = key if ask.kind != "set" else ()
        return [{1 << exercise.labels(position).index(label): (TIE_BROKEN,) for label in tied}]
    value, part = fraction(key), exercise.slot.parts[position]
    traps = [_slips_of_form(value, ask.kind == "share")]
    if ask.scale and (scaled := scaled_key(exercise, position)):
        traps.append(_slips_of_form(scaled, False))
    if part.index:
        other = OTHER_CLASS if exercise.method.shapes[part.asks] == (CLASS,) else OTHER_ITEM
        siblings = exercise.slot.positions[part.asks]
        traps.append({key_codes(exercise, sibling)[0]: (other,) for sibling in siblings})
    if value < 0 or (ask.kind == "number" and not ask.least):
        traps.append({units(-value): (SIGN_REVERSED,)})
    return traps


def diagnose(exercise: Exercise, position: int, codes: Iterable[int]) -> tuple[str, ...]:
    """The ids of every mistake that gives this wrong answer, those of method first."""
    problem = exercise.problem
    if problem.options:
        return tuple(m for code in codes for m in problem.options[code.bit_length() - 1].mistakes)
    return _mistakes_giving(exercise, position, codes, _general_traps(exercise, position))


def mistakes_of_method(exercise: Exercise, position: int, code: int) -> list[str]:
    ids = exercise.drill.content.types[exercise.problem.type].mistake_ids
    return [ids[at] for at in places_in(exercise.problem.traps[position].get(code, 0))]


def _mistakes_giving(
    exercise: Exercise, position: int, codes: Iterable[int], general: Sequence[_Traps]
) -> tuple[str, ...]:
    found: list[str] = []
    for code in codes:
        found += mistakes_of_method(exercise, position, code)
        for traps in general:
            found += traps.get(code, ())
    return tuple(dict.fromkeys(found))


def answer_table(exercise: Exercise, position: int) -> AnswerTable:
    """Every code that is right, or that has a named mistake, for the part taken alone."""
    accepted = key_codes(exercise, position)
    if exercise.problem.options:
        named = {1 << at: option.mistakes for at, option in enumerate(exercise.problem.options)}
    else:
        for value in (scaled_key(exercise, position), *table_keys(exercise, position)):
            accepted += () if value is None else roundings(value)
        general = _general_traps(exercise, position)
        known = [*exercise.problem.traps[position], *(code for traps in general for code in traps)]
        named = {code: _mistakes_giving(exercise, position, [code], general) for code in known}
    wrong = {code: ids for code, ids in named.items() if ids and code not in accepted}
    return AnswerTable(tuple(dict.fromkeys(accepted)), wrong)
