"""Which answers to a part are right, and which mistakes explain the others.

Every readable answer has a whole-number code, so marking is a look-up. A number's code is its
units. A winner's or an option's is a bit per class or letter named, and a bare "tie" is 0.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from srm_drill.core.exact import UNITS_IN_ONE, Fraction, roundings, units
from srm_drill.formula.operations import Value
from srm_drill.record.drill import OPTION_LETTERS, Exercise

TIE = 0
TRUNCATED = "truncated"
TOO_FEW_DECIMALS = "too-few-decimals"
PERCENT_WITHOUT_SIGN = "percent-without-sign"
OTHER_CLASS = "other-class"
TIE_BROKEN = "tie-broken-without-rule"
MIXED_SCALES = "mixed-scales"
SLIPS_OF_FORM = (TRUNCATED, TOO_FEW_DECIMALS, PERCENT_WITHOUT_SIGN)
# These need no formula: they follow from the key of any type.
GENERAL_MISTAKES = (*SLIPS_OF_FORM, OTHER_CLASS, TIE_BROKEN, MIXED_SCALES)


class AnswerTable(NamedTuple):
    accepted: tuple[int, ...]
    diagnosed: dict[int, tuple[str, ...]]


def bits(positions: Iterable[int]) -> int:
    return sum([1 << position for position in positions])


@lru_cache(maxsize=4096)
def positions_in(code: int) -> tuple[int, ...]:
    """The inverse of `bits`."""
    return tuple(at for at in range(code.bit_length()) if code >> at & 1)


def codes_of(value: Value) -> tuple[int, ...]:
    """The codes of the answers that state this value."""
    if type(value) is not frozenset:
        return roundings(value)
    return (bits(value), TIE) if len(value) > 1 else (bits(value),)


@lru_cache(maxsize=1 << 15)
def _key_roundings(key: str) -> tuple[int, ...]:
    return roundings(Fraction(key))


def key_codes(exercise: Exercise, position: int) -> tuple[int, ...]:
    problem = exercise.problem
    key = problem.key[position]
    if isinstance(key, str):
        return _key_roundings(key)
    labels = OPTION_LETTERS if problem.options else problem.classes
    return codes_of(frozenset(map(labels.index, key)))


def key_value(exercise: Exercise, position: int) -> Fraction:
    """The key of a part that asks for a number."""
    return Fraction(str(exercise.problem.key[position]))


def scaled_key(exercise: Exercise, position: int) -> Fraction | None:
    """The key on the other scale that the part allows, if it allows one."""
    if exercise.kind(position) != "number" or not (scale := exercise.ask(position).scale):
        return None
    scaled: Fraction = key_value(exercise, position) / exercise.working[scale]
    return scaled


@lru_cache(maxsize=1 << 13)
def _slips_of_form(key: Fraction, is_share: bool) -> dict[int, tuple[str, ...]]:
    slips: dict[int, tuple[str, ...]] = {}
    top, bottom = key.numerator, key.denominator
    slips[top * 1000 // bottom * 10] = (TOO_FEW_DECIMALS, TRUNCATED)
    # 0.5 for 0.4667 is as likely a guess or another method, and a slip may be given credit.
    for in_one in (10, 100, 1000) if key >= 1 else (100, 1000):
        slips[units(key, in_one) * (UNITS_IN_ONE // in_one)] = (TOO_FEW_DECIMALS,)
    cut = top * UNITS_IN_ONE // bottom
    slips[cut] = slips.get(cut, (TRUNCATED,))
    if is_share:
        percent = key * 100
        for in_one in (10, 100, 1000, UNITS_IN_ONE):
            slips[units(percent, in_one) * (UNITS_IN_ONE // in_one)] = (PERCENT_WITHOUT_SIGN,)
    slips.pop(0, None)
    return slips


def _general_traps(exercise: Exercise, position: int) -> Sequence[dict[int, tuple[str, ...]]]:
    key = exercise.problem.key[position]
    if not isinstance(key, str):
        return [{1 << exercise.problem.classes.index(label): (TIE_BROKEN,) for label in key}]
    ask = exercise.ask(position)
    traps = [_slips_of_form(Fraction(key), ask.kind == "share")]
    if ask.scale and (scaled := scaled_key(exercise, position)):
        traps.append(_slips_of_form(scaled, False))
    if exercise.method.named[ask.name].per == "class":
        siblings = exercise.slot.positions[ask.name]
        traps.append({key_codes(exercise, other)[0]: (OTHER_CLASS,) for other in siblings})
    return traps


def diagnose(exercise: Exercise, position: int, codes: Iterable[int]) -> tuple[str, ...]:
    """The ids of every mistake that gives this wrong answer, those of method first."""
    problem = exercise.problem
    if problem.options:
        return tuple(m for code in codes for m in problem.options[code.bit_length() - 1].mistakes)
    return _mistakes_giving(exercise, position, codes, _general_traps(exercise, position))


def _mistakes_giving(
    exercise: Exercise,
    position: int,
    codes: Iterable[int],
    general: Sequence[dict[int, tuple[str, ...]]],
) -> tuple[str, ...]:
    found: list[str] = []
    for code in codes:
        if made := exercise.problem.traps[position].get(code):
            mistakes = exercise.method.mistakes
            found += [mistakes[at].id for at in positions_in(made)]
        for traps in general:
            found += traps.get(code, ())
    return tuple(dict.fromkeys(found))


def answer_table(exercise: Exercise, position: int) -> AnswerTable:
    """Every code that is right, or that has a named mistake, for the part taken alone."""
    accepted = key_codes(exercise, position)
    if (scaled := scaled_key(exercise, position)) is not None:
        accepted += roundings(scaled)
    if exercise.problem.options:
        named = {1 << at: option.mistakes for at, option in enumerate(exercise.problem.options)}
    else:
        general = _general_traps(exercise, position)
        known = [*exercise.problem.traps[position], *(code for traps in general for code in traps)]
        named = {code: _mistakes_giving(exercise, position, [code], general) for code in known}
    return AnswerTable(accepted, {c: ids for c, ids in named.items() if ids and c not in accepted})
