"""Turning a computed problem into a five-choice question, with its mistakes as distractors."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from msgspec.structs import replace

from srm_drill.answers.codes import TIE, key_of, places_in
from srm_drill.answers.diagnosis import answer_table
from srm_drill.bank.problem_type import NUMBER_KINDS, Choices
from srm_drill.core.errors import capitalized, listed
from srm_drill.core.exact import PLACES, UNITS_IN_ONE, Fraction, decimal_text, places_needed
from srm_drill.generate import appeal
from srm_drill.generate.balance import balanced_set
from srm_drill.generate.candidates import Wrong, wrong_answers, wrong_combinations
from srm_drill.generate.fairness import items_of, require, written_asks
from srm_drill.generate.guessing import OPTIONS
from srm_drill.generate.stream import RandomStream
from srm_drill.record.drill import OPTION_LETTERS, Asked, Option, Part, Problem
from srm_drill.record.exercise import Exercise
from srm_drill.record.wording import ask_label, pick_in_words

_Codes = tuple[int, ...]
_ENOUGH = "five distinct, possible options exist"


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
    wrong = [wrong_answers(exercise, at, table, stream) for at, table in enumerate(tables)]
    chosen = _options(exercise, right, wrong, rank, stream)
    texts = _texts(exercise, chosen)
    return replace(
        exercise.problem,
        key=((OPTION_LETTERS[rank],),),
        traps=(),
        options=tuple(Option(texts[codes], _mistakes(codes, wrong)) for codes in chosen),
        asked=tuple(asked),
    )


def _usual_code(exercise: Exercise, position: int, accepted: _Codes) -> int:
    return TIE if exercise.kind(position) != "number" and TIE in accepted else accepted[0]


def _mistakes(codes: _Codes, wrong: Sequence[Wrong]) -> tuple[str, ...]:
    """Those that explain every wrong answer in an option, or else one for each that has one."""
    each = [pool[code] for pool, code in zip(wrong, codes, strict=True) if code in pool]
    firsts = tuple(dict.fromkeys(mistakes[0] for mistakes in each if mistakes))
    common = (m for mistakes in each[:1] for m in mistakes if all(m in other for other in each))
    return tuple(common) or firsts


def _options(
    exercise: Exercise, right: _Codes, wrong: Sequence[Wrong], rank: int, stream: RandomStream
) -> list[_Codes]:
    if len(wrong) > 1:
        others = wrong_combinations(exercise, right, wrong, stream)
    else:
        others = sorted((code,) for code in wrong[0])
    require(len(others) >= OPTIONS - 1, _ENOUGH, "choices")
    below = None
    if len(wrong) == 1 and exercise.kind(0) != "set":
        below = sum(codes < right for codes in others)
        require(rank <= below and OPTIONS - 1 - rank <= len(others) - below, _ENOUGH, "choices")
    if len(others) >= OPTIONS:
        answers = [right, *others]
        are_named = np.array([bool(_mistakes(codes, wrong)) for codes in answers], float)
        features_of = partial(_features, exercise, answers)
        chosen = balanced_set(_question(exercise), are_named, features_of, below, rank, stream)
        others = [answers[at] for at in chosen[1:]]
    others = stream.shuffled(others) if below is None else sorted(others)
    return [*others[:rank], right, *others[rank:]]


def _question(exercise: Exercise) -> str:
    """The name under which prices are stored.

    It has all that a problem number can settle, since a class's sheets must be fair among
    themselves. What an instructor has altered gets a name that has no prices.
    """
    problem, slot = exercise.problem, exercise.slot
    fingerprint = exercise.drill.content.types[problem.type].fingerprint
    ranges = (f"{low}-{high}" for _, (low, high) in sorted(slot.ranges.items()))
    asked = (f"{part.asks}={exercise.kind(at)}" for at, part in enumerate(slot.parts))
    return " ".join((problem.type, fingerprint, ",".join(sorted(slot.cases)), *ranges, *asked))


def _features(exercise: Exercise, answers: Sequence[_Codes], sets: appeal.Sets) -> appeal.Features:
    parts = range(len(answers[0]))
    numeric = [at for at in parts if exercise.kind(at) == "number"]
    features = [appeal.of_numbers([codes[at] for codes in answers], sets) for at in numeric[:2]]
    if len(parts) > 1:
        features.append(appeal.of_parts(answers, sets))
    if len(parts) > 1 or not numeric:
        said = [{c: _value_text(exercise, at, c) for c in {a[at] for a in answers}} for at in parts]
        texts = [" ".join(said[at][codes[at]] for at in parts) for codes in answers]
        features += [appeal.of_texts(texts, sets), appeal.of_picks([a[-1] for a in answers], sets)]
        if len(parts) == 1 and exercise.kind(0) == "pick":
            features.append(appeal.of_numbered(texts, sets))
    return np.concatenate(features)


def _texts(exercise: Exercise, answers: Sequence[_Codes]) -> dict[_Codes, str]:
    """Numbers lose the final zeros that all of them have, so that none stands out by its length."""
    numeric = [at for at in range(len(answers[0])) if exercise.kind(at) == "number"]
    values = [Fraction(codes[at], UNITS_IN_ONE) for codes in answers for at in numeric]
    places = places_needed(values) or 0
    return {codes: _text(exercise, codes, places) for codes in answers}


def _text(exercise: Exercise, codes: _Codes, places: int) -> str:
    parts = exercise.slot.parts
    said = [_value_text(exercise, at, code, places) for at, code in enumerate(codes)]
    if len(parts) == 1:
        return capitalized(said[0])
    if len({part.asks for part in parts}) == 1:
        return ", ".join(said)
    labels = (ask_label(exercise, (part.asks, part.index)) for part in parts)
    return " ".join(f"{label}: {text}." for label, text in zip(labels, said, strict=True))


def _value_text(exercise: Exercise, position: int, code: int, places: int = PLACES) -> str:
    kind, name = exercise.ask(position).kind, exercise.slot.parts[position].asks
    if kind in NUMBER_KINDS:
        return decimal_text(Fraction(code, UNITS_IN_ONE), 0 if kind == "count" else places)
    if code == TIE:
        return "a tie"
    axes, among, items = exercise.axes, exercise.type.steps[name].among, places_in(code)
    if kind != "yes-no" and items and axes.is_lettered(among):
        # Its own letter would be taken for an option's.
        own = axes.own_names(among)
        if len(own) >= len(axes.labels(among)):
            return listed([own[at] for at in items])
    picked = code == 1 if kind == "yes-no" else frozenset(at + 1 for at in items)
    return pick_in_words(exercise, name, picked)
