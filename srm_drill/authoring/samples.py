"""Faults that show only in drawn problems: in their marks, their mistakes and their wording."""

from collections.abc import Iterator

from srm_drill.answers.marking import Mark, mark_problem
from srm_drill.bank.problem_type import ROUNDED_EARLY, each_of
from srm_drill.bank.toml_file import Fault
from srm_drill.bank.variant import TypeFault
from srm_drill.compose.question import groups, question
from srm_drill.compose.solution import solution
from srm_drill.compose.steps import shown_steps
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.parsing import parse
from srm_drill.record.drill import Exercise
from srm_drill.record.wording import ask_label


def marked_key(exercise: Exercise) -> list[Mark]:
    parts = enumerate(exercise.slot.parts)
    return mark_problem(exercise, {part.id: exercise.shown_key(at) for at, part in parts})


def sample_faults(sample: list[Exercise]) -> Iterator[Fault]:
    """Of problems that are all of one type."""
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
        if not exercise.drill.content.types[exercise.slot.type].poses:
            yield from _ask_faults(exercise)
    if sample and not sample[0].drill.content.types[sample[0].slot.type].poses:
        yield from _idle_mistakes(sample)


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


def _idle_mistakes(sample: list[Exercise]) -> Iterator[Fault]:
    kind = sample[0].drill.content.types[sample[0].slot.type]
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
        for text in (*each_of(exercise.type.checks), *each_of(exercise.type.verify)):
            if text not in proved and is_proved(exercise.working, parse(text)):
                proved.add(text)
    return len(proved)
