"""Turning a computed problem into a five-choice question, with its mistakes as distractors."""

from collections.abc import Callable, Sequence
from itertools import product
from math import gcd

from msgspec.structs import replace

from srm_drill.answers.diagnosis import SLIPS_OF_FORM, TIE, AnswerTable, answer_table
from srm_drill.core.exact import UNITS_IN_ONE, Fraction, units, units_text
from srm_drill.formula.method import Ask
from srm_drill.formula.working import Working
from srm_drill.generate.fairness import Asked
from srm_drill.generate.stream import RandomStream
from srm_drill.problems.kinds import require
from srm_drill.record.drill import OPTION_LETTERS, Exercise, Option, Part, Problem

OPTIONS = len(OPTION_LETTERS)
Echo = Callable[[Fraction], Fraction]
# Two options related in one of these ways catch the eye, and suggest that one of them is the key.
_ECHOES: tuple[Echo, ...] = (lambda x: 1 - x, lambda x: 1 / x, lambda x: x + 1, lambda x: x - 1)
# A mistake that echoes the key is offered one time in this many; wrong options get echoes too.
_ECHO_ONE_IN = 3


def possible_questions(working: Working) -> list[Asked]:
    """Everything that a five-choice question on this problem could ask."""
    questions: list[Asked] = []
    for names in working.method.choices:
        value = working[names[0]]
        indexes = range(len(value)) if type(value) is tuple else (None,)
        questions += [[(name, index) for name in names] for index in indexes]
    return questions


def as_choice(
    written: Exercise, asked: Asked, rank: int, stream: RandomStream, *, thrifty: bool
) -> Problem:
    """The problem with five options, the key at `rank`. `written` has a part per thing asked.

    If `thrifty`, it is unfair to make up a value while a named mistake goes unused.
    """
    parts = tuple(Part("", name, index) for name, index in asked)
    values = [written.working.at(name, index) for name, index in asked]
    key = tuple(
        tuple(written.problem.classes[at] for at in sorted(value))
        if type(value) is frozenset
        else str(value)
        for value in values
    )
    exercise = Exercise(
        written.drill, replace(written.slot, parts=parts), replace(written.problem, key=key)
    )
    tables = [answer_table(exercise, position) for position in range(len(asked))]
    if exercise.kind(0) == "winner":
        options = _winner_options(exercise, tables, rank, stream)
    else:
        options = _number_options(exercise, tables[0], rank, stream, thrifty)
    return replace(
        exercise.problem,
        key=((OPTION_LETTERS[rank],),),
        traps=(),
        options=tuple(options),
        asked=tuple(asked),
    )


def _winner_options(
    exercise: Exercise, tables: Sequence[AnswerTable], rank: int, stream: RandomStream
) -> list[Option]:
    """Pairs of winners, since one winner among two classes has only three values."""
    answers = {1 << at: f"class {label}" for at, label in enumerate(exercise.problem.classes)}
    answers[TIE] = "a tie"
    labels = [exercise.wording.asks[part.asks].label for part in exercise.slot.parts]
    key, in_key, wrong = Option(""), set[int](), []
    for codes in product(answers, repeat=len(tables)):
        said = [f"{label}: {answers[code]}" for label, code in zip(labels, codes, strict=True)]
        misses = [
            table.diagnosed.get(code, ())
            for table, code in zip(tables, codes, strict=True)
            if code not in table.accepted
        ]
        option = Option(". ".join(said) + ".", tuple(dict.fromkeys(sum(misses, ()))))
        if not misses:
            key, in_key = option, set(codes)
        elif _is_conceivable(exercise, *codes):
            wrong.append((option, set(codes), all(misses)))
    wrong = stream.shuffled(wrong)
    if _second_settles_first(exercise):
        wrong.sort(key=lambda entry: not entry[2])
    else:
        # All four pairings of two answers, so that the key's halves recur no more than any others.
        if len(in_key) == 1:
            in_key.add(stream.pick([code for code in answers if code not in (*in_key, TIE)]))
        wrong.sort(key=lambda entry: not entry[1] <= in_key)
    options = stream.shuffled([option for option, *_ in wrong[: OPTIONS - 1]])
    options.insert(rank, key)
    return options


def _second_settles_first(exercise: Exercise) -> bool:
    return exercise.ask(1).name in exercise.method.affected_by[exercise.ask(0).name]


def _is_conceivable(exercise: Exercise, first: int, second: int) -> bool:
    """Whether a student has to do the work to rule out this pair of winners."""
    if _second_settles_first(exercise):
        # A rule for ties cannot overturn a class that has won already.
        return first in (TIE, second)
    return first != TIE


def _number_options(
    exercise: Exercise, table: AnswerTable, rank: int, stream: RandomStream, thrifty: bool
) -> list[Option]:
    ask, part = exercise.ask(0), exercise.slot.parts[0]
    key = table.accepted[0]
    slips = {*SLIPS_OF_FORM, *(mistake.id for mistake in exercise.method.mistakes if mistake.slip)}
    ceiling = _ceiling(exercise, ask)
    chosen = {key: tuple[str, ...]()}

    def fits(code: int) -> bool:
        # Options a hair apart would test rounding and not the method.
        is_apart = all(abs(code - other) * 100 > max(code, other, 1000) for other in chosen)
        is_whole = ask.kind != "count" or code % UNITS_IN_ONE == 0
        return is_apart and is_whole and code not in table.accepted and 0 < code <= ceiling

    def fill(candidates: Sequence[int]) -> None:
        for code in candidates:
            wanted = rank if code < key else OPTIONS - 1 - rank
            taken = sum((other < key) == (code < key) for other in chosen if other != key)
            if taken < wanted and fits(code):
                chosen[code] = table.diagnosed.get(code, ())

    named = [code for code, ids in table.diagnosed.items() if not slips.issuperset(ids)]
    value = exercise.working.at(part.asks, part.index)
    echoes = [echo for echo in _ECHOES if units(echo(value)) in named]
    for echo in echoes:
        # Being one short is the very trap of a count, so that one always stays.
        if ask.kind != "count" and stream.below(_ECHO_ONE_IN):
            named = [code for code in named if code != units(echo(value))]
    fill(stream.shuffled(named))
    if thrifty and len(chosen) < OPTIONS:
        require(not any(map(fits, named)), "the named mistakes fill the options")
    for made_up in _plausible(value, ask, stream):
        if len(chosen) == OPTIONS:
            break
        wrong = [Fraction(code, UNITS_IN_ONE) for code in chosen if code != key]
        fill(stream.shuffled([units(echo(other)) for echo in echoes for other in wrong]))
        fill([made_up])
    require(len(chosen) == OPTIONS, "five distinct, possible options exist")
    return [
        Option(str(code // UNITS_IN_ONE) if ask.kind == "count" else units_text(code), chosen[code])
        for code in sorted(chosen)
    ]


def _ceiling(exercise: Exercise, ask: Ask) -> float:
    if ask.at_most:
        return units(exercise.working[ask.at_most])
    return UNITS_IN_ONE - 1 if ask.kind == "share" else float("inf")


def _plausible(key: Fraction, ask: Ask, stream: RandomStream) -> list[int]:
    """Values near the key and no rounder or less round than it, so that it does not stand out."""
    top, bottom = key.numerator, key.denominator
    stride = max(1, top // 12)
    moves = [side * stride * times for times in range(1, 9) for side in (-1, 1)]
    near = [Fraction(top + move + stream.below(stride), bottom) for move in moves]
    if ask.kind == "count":
        return [units(value) for value in stream.shuffled(near[:8]) + near[8:]]
    alike = [value for value in near if gcd(value.denominator, 10**6) == gcd(bottom, 10**6)]
    rescaled = [key * Fraction(tenths, 10) for tenths in (2, 4, 5, 6, 8, 12, 15, 20, 25, 30)]
    between = [key + (1 - key) * Fraction(fifths, 5) for fifths in range(1, 5)]
    tiers = (alike[:10], near, rescaled, between)
    return [units(value) for tier in tiers for value in stream.shuffled(tier)]
