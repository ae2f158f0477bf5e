"""Turning a computed problem into a five-choice question, with its mistakes as distractors."""

from collections.abc import Sequence

from msgspec.structs import replace

from srm_drill.answers.codes import NOTHING, TIE, key_of, places_in
from srm_drill.answers.diagnosis import SLIPS_OF_FORM, AnswerTable, answer_table
from srm_drill.bank.problem_type import NUMBER_KINDS, Choices
from srm_drill.core.exact import UNITS_IN_ONE, Fraction, units, units_text
from srm_drill.formula.parsing import parse
from srm_drill.generate.fairness import items_of, require, written_asks
from srm_drill.generate.stream import RandomStream
from srm_drill.record.drill import OPTION_LETTERS, Asked, Exercise, Option, Part, Problem
from srm_drill.record.wording import ask_label, pick_in_words

OPTIONS = len(OPTION_LETTERS)
_Codes = tuple[int, ...]


def possible_questions(
    exercise: Exercise, choices: Choices, asks: Sequence[str]
) -> list[list[list[Asked]]]:
    """For each entry of `choices` that these givens settle, the questions that it allows."""
    kinds, settled = exercise.type.asks, exercise.method.asks.keys()
    numeric = [name for name in written_asks(exercise, asks) if kinds[name].kind in NUMBER_KINDS]
    usual = (
        entry
        for entry in exercise.type.choices
        if not asks or _names(entry) <= {*asks, *(n for n in kinds if kinds[n].choice_only)}
    )
    entries = (
        [e for e in choices or tuple(usual) if _names(e) <= settled]
        or numeric
        or [tuple(written_asks(exercise, asks))]
    )
    return [
        [[one] for one in items_of(exercise.working, [entry])]
        if isinstance(entry, str)
        else [items_of(exercise.working, entry)]
        for entry in entries
    ]


def _names(entry: str | tuple[str, ...]) -> set[str]:
    return {entry} if isinstance(entry, str) else set(entry)


def as_choice(
    written: Exercise, asked: Sequence[Asked], rank: int, stream: RandomStream
) -> Problem:
    """The problem with five options, the key at `rank`. `written` has traps for what is asked."""
    key = tuple(key_of(written, name, written.working.at(name, index)) for name, index in asked)
    slot = replace(written.slot, parts=tuple(Part("", *one) for one in asked))
    exercise = Exercise(written.drill, slot, replace(written.problem, key=key))
    exercise.working = written.working
    tables = [answer_table(exercise, position) for position in range(len(asked))]
    right = tuple(_usual_code(exercise, at, table.accepted) for at, table in enumerate(tables))
    chosen = _chosen(exercise, tables, right, rank, stream)
    options = tuple(
        Option(
            _text(exercise, codes),
            tuple(
                dict.fromkeys(
                    m for t, c in zip(tables, codes, strict=True) for m in t.diagnosed.get(c, ())
                )
            ),
        )
        for codes in chosen
    )
    return replace(
        exercise.problem,
        key=((OPTION_LETTERS[rank],),),
        traps=(),
        options=options,
        asked=tuple(asked),
    )


def _usual_code(exercise: Exercise, position: int, accepted: _Codes) -> int:
    return TIE if exercise.kind(position) != "number" and TIE in accepted else accepted[0]


def _chosen(
    exercise: Exercise,
    tables: Sequence[AnswerTable],
    right: _Codes,
    rank: int,
    stream: RandomStream,
) -> list[_Codes]:
    pools = [_wrong_codes(exercise, at, table, stream) for at, table in enumerate(tables)]
    if len(pools) == 1:
        below: list[int] = []
        above: list[int] = []
        for code in pools[0]:
            side, wanted = (below, rank) if code < right[0] else (above, OPTIONS - 1 - rank)
            is_apart = exercise.kind(0) != "number" or all(
                _are_apart(code, o) for o in (*right, *below, *above)
            )
            if len(side) < wanted and is_apart:
                side.append(code)
        require(
            len(below) + len(above) == OPTIONS - 1,
            "five distinct, possible options exist",
            "choices",
        )
        return [(code,) for code in sorted((*below, *right, *above))]
    width = 1 if len(pools) > 2 else 2
    values = [(key, *pool[:width]) for key, pool in zip(right, pools, strict=True)]
    drawn = (tuple(map(stream.pick, values)) for _ in range(40))
    wrong = [codes for codes in dict.fromkeys(drawn) if codes != right][: OPTIONS - 1]
    require(len(wrong) == OPTIONS - 1, "five distinct, possible options exist", "choices")
    return [*wrong[:rank], right, *wrong[rank:]]


def _are_apart(one: int, other: int) -> bool:
    """Options a hair apart would test rounding and not the method."""
    return abs(one - other) * 100 > max(abs(one), abs(other), 1000)


def _wrong_codes(
    exercise: Exercise, position: int, table: AnswerTable, stream: RandomStream
) -> list[int]:
    """Possible wrong answers to one part, those that a mistake of method gives first."""
    slips = {*SLIPS_OF_FORM, *(mistake.id for mistake in exercise.method.mistakes if mistake.slip)}
    named = stream.shuffled(
        [code for code, ids in table.diagnosed.items() if not slips.issuperset(ids)]
    )
    ask, part = exercise.ask(position), exercise.slot.parts[position]
    if ask.kind not in NUMBER_KINDS:
        count = len(exercise.labels(position))
        others = [1 << at for at in range(count)] + [TIE] * (ask.kind == "winner")
        others += [NOTHING] * ask.none
        if ask.kind == "set":
            others = [1 + stream.below((1 << count) - 1) for _ in range(20)] + [
                c for c in named if c < 1 << count
            ]
        codes = [code for code in named if code in others] + stream.shuffled(others)
        return [code for code in dict.fromkeys(codes) if code not in table.accepted]
    key = exercise.working.at(part.asks, part.index)
    low, high = _domain(exercise, position)
    return [
        code
        for code in dict.fromkeys((*named, *_plausible(key, ask.kind, stream)))
        if low <= code <= high and all(_are_apart(code, right) for right in table.accepted)
        if ask.kind != "count" or code % UNITS_IN_ONE == 0
    ]


def _domain(exercise: Exercise, position: int) -> tuple[float, float]:
    ask = exercise.ask(position)
    ends = (
        [1.0, UNITS_IN_ONE - 1]
        if ask.kind == "share"
        else [0 if ask.kind == "count" else -1e18, 1e18]
    )
    for at, text in enumerate((ask.least, ask.most)):
        if text and parse(text).names <= exercise.method.shapes.keys():
            ends[at] = units(exercise.working.evaluate(parse(text)))
    return ends[0], ends[1]


def _plausible(key: Fraction, kind: str, stream: RandomStream) -> list[int]:
    """Values near the key and no rounder or less round than it, so that it does not stand out."""
    top, bottom = key.numerator, key.denominator
    stride = max(1, abs(top) // 12)
    moves = [side * stride * times for times in range(1, 9) for side in (-1, 1)]
    near = [Fraction(top + move + stream.below(stride), bottom) for move in moves]
    rescaled = [key * Fraction(tenths, 10) for tenths in (2, 4, 5, 6, 8, 12, 15, 20, 25, 30)]
    between = [key + (1 - key) * Fraction(fifths, 5) for fifths in range(1, 5)] * (kind == "share")
    return [
        units(value)
        for tier in (near[:10], near, rescaled, between)
        for value in stream.shuffled(tier)
    ]


def _text(exercise: Exercise, codes: _Codes) -> str:
    parts = exercise.slot.parts
    said = [_value_text(exercise, at, code) for at, code in enumerate(codes)]
    if len(parts) == 1:
        return said[0][:1].upper() + said[0][1:]
    if len({part.asks for part in parts}) == 1:
        return ", ".join(said)
    labels = (ask_label(exercise, (part.asks, part.index)) for part in parts)
    return " ".join(f"{label}: {text}." for label, text in zip(labels, said, strict=True))


def _value_text(exercise: Exercise, position: int, code: int) -> str:
    kind, name = exercise.ask(position).kind, exercise.slot.parts[position].asks
    if kind in NUMBER_KINDS:
        return str(code // UNITS_IN_ONE) if kind == "count" else units_text(code)
    if code == TIE:
        return "a tie"
    picked = code == 1 if kind == "yes-no" else frozenset(at + 1 for at in places_in(code))
    return pick_in_words(exercise, name, picked)
