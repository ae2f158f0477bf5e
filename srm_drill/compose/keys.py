"""A part's key in the words that a marker reads."""

import re

from srm_drill.answers.codes import table_keys
from srm_drill.core.exact import decimal_text, fraction, places_needed
from srm_drill.formula.arithmetic import AS_PRINTED
from srm_drill.record.drill import Drill
from srm_drill.record.exercise import Exercise

# In a type that works in decimals, a key is also given as a fraction if that is this simple.
_SIMPLE_DENOMINATOR = 100


def has_scores(drill: Drill) -> bool:
    """Whether the key should say that a vote's scores may be divided by k."""
    kinds = drill.content.types.values()
    return any(ask.scale == "k" for kind in kinds for ask in kind.asks.values())


def key_text(exercise: Exercise, position: int) -> str:
    """The key to mark from: "7/15 ≈ 0.4667", "tie between A and B", or a letter."""
    key, shown = exercise.problem.key[position], exercise.shown_key(position)
    if not isinstance(key, str):
        return shown
    if position in exercise.problem.irrational:
        root = re.fullmatch(r"(?:(\d+)\*)?sqrt\((\d+)\)", exercise.problem.irrational[position])
        return f"{root[1] or ''}√{root[2]} ≈ {shown}" if root else shown
    value = fraction(key)
    if value.denominator == 1:
        return key if exercise.ask(position).kind == "count" else shown
    is_exact = places_needed([value]) is not None
    if exercise.type.working == "decimals" and (
        is_exact or value.denominator > _SIMPLE_DENOMINATOR
    ):
        return shown
    return f"{key} {'=' if is_exact else '≈'} {shown}"


def key_to_mark_from(exercise: Exercise, position: int) -> str:
    """With what the printed table gives, where that differs."""
    others = {decimal_text(value) for value in table_keys(exercise, position, [AS_PRINTED])}
    others.discard(exercise.shown_key(position))
    return key_text(exercise, position) + "".join(f" (table: {other})" for other in others)
