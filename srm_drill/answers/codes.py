"""Every readable answer has a whole-number code, so that marking is a look-up.

A number's code is its units. Any other answer's is a bit for each thing that it picks, where yes
is the first of two things and no the second; a bare "tie" is 0, and "none" is -1.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from srm_drill.bank.problem_type import NUMBER_KINDS
from srm_drill.core.exact import Fraction, fraction, roundings
from srm_drill.formula.arithmetic import TABLE_PLACES, from_tables
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.method import Working
from srm_drill.formula.operations.picks import as_positions
from srm_drill.formula.values import Value, holds, near
from srm_drill.record.drill import Asked
from srm_drill.record.exercise import Exercise

TIE, NOTHING = 0, -1
_MOST_PICKED_AMONG = 2000


def bits(places: Iterable[int]) -> int:
    return sum([1 << place for place in places])


@lru_cache(maxsize=4096)
def places_in(code: int) -> tuple[int, ...]:
    """The inverse of `bits`."""
    return tuple(at for at in range(max(code, 0).bit_length()) if code >> at & 1)


def places_picked(value: Value, kind: str) -> list[int]:
    if kind == "yes-no":
        return [0 if holds(value) else 1]
    places = sorted(position - 1 for position in as_positions(value))
    if places and not 0 <= places[0] <= places[-1] < _MOST_PICKED_AMONG:
        raise FormulaError("a pick names a position that is not there")
    return places


def _pick_codes(places: Sequence[int], kind: str) -> tuple[int, ...]:
    return (bits(places), TIE) if len(places) > 1 and kind != "set" else (bits(places) or NOTHING,)


def codes_of(value: Value, kind: str) -> tuple[int, ...]:
    """The codes of the answers that state this value, for an ask of this kind."""
    if kind in NUMBER_KINDS:
        return roundings(value if type(value) is Fraction else near(value))
    return _pick_codes(places_picked(value, kind), kind)


def key_of(exercise: Exercise, name: str, value: Value) -> str | tuple[str, ...]:
    """A value as a record holds it for a key."""
    kind = exercise.type.asks[name].kind
    if kind in NUMBER_KINDS:
        return str(near(value))
    labels, places = exercise.labels_for(name), places_picked(value, kind)
    if places and places[-1] >= len(labels):
        raise FormulaError(f"{name} picks number {places[-1] + 1} of {len(labels)}")
    return tuple(labels[place] for place in places)


@lru_cache(maxsize=1 << 15)
def _key_roundings(key: str) -> tuple[int, ...]:
    return roundings(fraction(key))


def key_codes(exercise: Exercise, position: int) -> tuple[int, ...]:
    key = exercise.problem.key[position]
    if isinstance(key, str):
        return _key_roundings(key)
    places = list(map(exercise.labels(position).index, key))
    return _pick_codes(places, exercise.kind(position))


def key_value(exercise: Exercise, position: int) -> Fraction:
    """The key of a part that asks for a number."""
    return fraction(str(exercise.problem.key[position]))


def scaled_key(exercise: Exercise, position: int) -> Fraction | None:
    """The key on the other scale that the part allows, if it allows one."""
    if exercise.kind(position) != "number" or not (scale := exercise.ask(position).scale):
        return None
    scaled: Fraction = key_value(exercise, position) / exercise.working[scale]
    return scaled


def table_workings(working: Working, places: Sequence[int] = TABLE_PLACES) -> list[Working]:
    """The working of one who reads quantiles and probabilities from each kind of printed table."""
    places = places if working.method.from_tables else ()
    return [working.in_arithmetic(from_tables(count)) for count in places]


def from_the_table(
    exercise: Exercise, asked: Asked, places: Sequence[int] = TABLE_PLACES
) -> list[Value]:
    """What the printed tables make of an answer, which is right too."""
    if asked[0] not in exercise.method.from_tables:
        return []
    values = []
    for working in table_workings(exercise.working, places):
        try:
            values.append(working.at(*asked))
        except (FormulaError, IndexError):
            continue
    return values


def table_keys(
    exercise: Exercise, position: int, places: Sequence[int] = TABLE_PLACES
) -> list[Fraction]:
    if exercise.kind(position) != "number":
        return []
    part = exercise.slot.parts[position]
    return from_the_table(exercise, (part.asks, part.index), places)
