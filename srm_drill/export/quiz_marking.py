"""The tables by which templates/quiz-marking.js gives the verdicts of `mark_problem`."""

from collections.abc import Iterable
from typing import Any

from srm_drill.answers.codes import key_codes, key_value, scaled_key, table_keys
from srm_drill.answers.diagnosis import answer_table, diagnose
from srm_drill.answers.entries import Entry
from srm_drill.answers.rounded_work import RoundedWork, Way
from srm_drill.answers.words import offered
from srm_drill.compose.keys import key_text
from srm_drill.core.exact import UNITS_IN_ONE, Fraction, decimal_text, roundings
from srm_drill.record.exercise import Exercise

# More buttons than this take longer to read than the answer takes to type.
_MOST_OFFERED = 12


def part_data(exercise: Exercise, position: int) -> dict[str, Any]:
    """Codes are text, since JavaScript would round a long integer."""
    accepted, diagnosed = answer_table(exercise, position)
    kind = exercise.kind(position)
    data: dict[str, Any] = {"kind": kind, "key": key_text(exercise, position)}
    if kind != "number":
        data["accepted"] = list(map(str, accepted))
        if kind != "choice" and len(words := _offered(exercise, position)) <= _MOST_OFFERED:
            data["offered"] = words
    else:
        values = [key_value(exercise, position), *table_keys(exercise, position)]
        data |= {"shown": exercise.shown_key(position), "accepted": _codes_stating(values)}
        if (scaled := scaled_key(exercise, position)) is not None:
            data["scaled"] = {"shown": decimal_text(scaled), "accepted": _codes_stating([scaled])}
        # Right alone, but wrong among answers on the other scale.
        for code in set(accepted).difference(key_codes(exercise, position)):
            diagnosed[code] = diagnose(exercise, position, [code])
    return data | {"diagnosed": {str(code): ids for code, ids in diagnosed.items() if ids}}


def _offered(exercise: Exercise, position: int) -> list[str]:
    """A button for a tie only where one could always be the answer, or it would tell."""
    is_winner = exercise.kind(position) == "winner"
    return [word for word in offered(exercise, position) if word != "tie" or is_winner]


def _codes_stating(values: Iterable[Fraction]) -> list[str]:
    """A number half-way between two codes is written as both, as in "1176|1177"."""
    codes: list[str] = []
    for value in values:
        codes += map(str, roundings(value))
        below = value * UNITS_IN_ONE // 1
        if Entry((), (Fraction(2 * below + 1, 2 * UNITS_IN_ONE),)).states(value):
            codes.append(f"{below}|{below + 1}")
    return list(dict.fromkeys(codes))


def ask_data(exercise: Exercise) -> list[dict[str, Any]]:
    """For each ask: its parts, and what follows from earlier answers that were rounded."""
    work, positions = RoundedWork(exercise, chains=False), exercise.slot.positions
    used = {name for ways in work.ways.values() for way in ways for name in way.numbers}
    return [
        {
            "positions": positions[name],
            "rows": [
                {"values": list(map(float, row.values)), "isExact": row.is_exact}
                for row in (work.rows[name] if name in used else ())
            ],
            "ways": [_way_data(work, name, way) for way in work.ways.get(name, ())],
        }
        for name in positions
    ]


def _way_data(work: RoundedWork, name: str, way: Way) -> dict[str, Any]:
    # Rows on one scale lie so close together that they share their slopes.
    scales: dict[tuple[bool, ...], int] = {}
    slopes: list[Any] = []
    lines = []
    for places, results in way.results.items():
        pairs = zip(way.numbers, places, strict=True)
        scale = tuple(work.rows[used][at].is_scaled for used, at in pairs)
        if scales.setdefault(scale, len(scales)) == len(slopes):
            slopes.append(_shortened(work.slopes(name, way, places)))
        worked = [[round(float(value), 10) for value in values] for values in results]
        lines.append({"rows": places, "slopes": scales[scale], "results": worked})
    order = list(work.exercise.slot.positions)
    asks, chain = list(map(order.index, way.numbers)), work.chain_slopes(name, way)
    return {"asks": asks, "slopes": slopes, "chain": list(map(float, chain)), "lines": lines}


def _shortened(values: Any) -> Any:
    return float(f"{float(values):.5g}") if type(values) is Fraction else [*map(_shortened, values)]
