"""Faults that show only in drawn problems: in their marks, their mistakes and their wording."""

import re
from collections.abc import Iterator

from srm_drill.answers.marking import Mark, mark_problem
from srm_drill.bank.problem_type import NUMBER_KINDS, ROUNDED_EARLY, ProblemType
from srm_drill.bank.toml_file import Fault
from srm_drill.bank.variant import TypeFault
from srm_drill.compose.question import groups, question
from srm_drill.compose.solution import solution
from srm_drill.compose.steps import shown_steps
from srm_drill.core.exact import places_needed
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.parsing import parse
from srm_drill.record.exercise import Exercise
from srm_drill.record.wording import ask_label

_ROUNDINGS = {
    "nearest (?:dollar|euro|pound|whole|integer)": 0,
    "nearest tenth|(?:one|1) decimal": 1,
    "nearest (?:cent|penny|hundredth)|(?:two|2) decimals?": 2,
    "nearest thousandth|(?:three|3) decimals?": 3,
}


def marked_key(exercise: Exercise) -> list[Mark]:
    parts = enumerate(exercise.slot.parts)
    return mark_problem(exercise, {part.id: exercise.shown_key(at) for at, part in parts})


def sample_faults(sample: list[Exercise]) -> Iterator[Fault]:
    """Of problems that are all of one type."""
    kind = sample[0].drill.content.types[sample[0].slot.type]
    for exercise in sample:
        try:
            question(exercise), solution(exercise)
        except FormulaError as error:
            yield Fault(error.key if isinstance(error, TypeFault) else "", f"{error}.")
            continue
        if any(mark.verdict != "right" for mark in marked_key(exercise)):
            yield Fault(
                f"cases.{exercise.problem.case}", "the printed key does not earn full marks."
            )
        if not kind.poses:
            yield from _ask_faults(exercise)
            yield from _rounding_faults(exercise)
    if not kind.poses:
        yield from _idle_mistakes(kind, sample)
        yield from _idle_checks(sample)


def _ask_faults(exercise: Exercise) -> Iterator[Fault]:
    asked = exercise.asked
    for one in asked:
        if not ask_label(exercise, one):
            yield Fault(f"asks.{one[0]}.label", "it names something that this problem lacks.")
    for group in groups(exercise):
        if not group.prompt:
            name = asked[group.fields[0].position][0]
            yield Fault(f"asks.{name}.prompt", "it names something that this problem lacks.")
    if not shown_steps(exercise):
        yield Fault(f"steps.{asked[0][0]}", "the solution would be empty. Give this step a `why`.")


def _rounding_faults(exercise: Exercise) -> Iterator[Fault]:
    """A student who rounds as the prompt says must not be marked wrong for it."""
    for name, index in () if exercise.problem.options else exercise.asked:
        ask = exercise.type.asks[name]
        for words, places in _ROUNDINGS.items() if ask.kind in NUMBER_KINDS else ():
            said = re.search(rf"\b(?:{words})\b", ask.prompt)
            if said and places_needed([exercise.working.at(name, index)], places) is None:
                yield Fault(
                    f"asks.{name}.prompt",
                    f"it says {said[0]!r}, but answers are marked to four decimals. Write the "
                    f"step's formula as round(..., {places}), or take those words out.",
                )


def _idle_checks(sample: list[Exercise]) -> Iterator[Fault]:
    """A key is not held to a check that cannot be worked out, so one must work somewhere."""
    failed: dict[tuple[str, str], FormulaError] = {}
    worked = set[tuple[str, str]]()
    for exercise in sample:
        for key, text in exercise.type.conditions:
            try:
                exercise.working.evaluate(parse(text))
                worked.add((key, text))
            except FormulaError as error:
                if parse(text).names <= exercise.method.shapes.keys():
                    failed[key, text] = error
    for (key, text), reason in failed.items():
        if (key, text) not in worked:
            yield Fault(key, f"{text} could never be worked out, so it checks nothing: {reason}.")


def _idle_mistakes(kind: ProblemType, sample: list[Exercise]) -> Iterator[Fault]:
    shown = {
        name
        for exercise in sample
        for option in exercise.problem.options
        for name in option.mistakes
    }
    for exercise in sample:
        for traps in exercise.problem.traps:
            shown.update(
                n
                for made in traps.values()
                for at, n in enumerate(kind.mistake_ids)
                if made >> at & 1
            )
    for name in kind.mistake_ids:
        if name not in shown and name != ROUNDED_EARLY and not _is_guarded(sample, name):
            yield Fault(
                f"mistakes.{name}",
                f"in {len(sample)} draws it never gave a wrong answer. Either it always equals the "
                "key, or no case has the givens that it uses. Mend its formula, or take it out.",
            )


def _is_guarded(sample: list[Exercise], mistake: str) -> bool:
    """One that says by `only` when it arises may be rare."""
    ways = (way for exercise in sample for way in exercise.method.mistakes if way.id == mistake)
    return any("only" in way.instead.operations for way in ways)


def proved_checks(sample: list[Exercise]) -> int:
    """How many of the type's checks hold for all values. The others held for every draw."""
    from srm_drill.solver.symbolic import is_proved

    proved: set[str] = set()
    for exercise in {id(exercise.method): exercise for exercise in reversed(sample[:12])}.values():
        for _, text in exercise.type.conditions:
            if text not in proved and is_proved(exercise.working, parse(text)):
                proved.add(text)
    return len(proved)
