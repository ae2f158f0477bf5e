"""A class with real sheets and real marks, whose answers a test chooses."""

import random

from srm_drill.api.making import make
from srm_drill.core.diagnosis import answer_table
from srm_drill.core.drill import OPTION_LETTERS
from srm_drill.core.exact import Fraction, units_text
from srm_drill.grading.marking import mark_problem
from srm_drill.grading.results import ClassResults, SheetResult


def drawn(folder, **options):
    return make(folder / "drill", seed=7, formats=["json"], **options).drill


def marked(drill, answer, void=(), sheets=None):
    """`answer(sheet's position, posed, part's position)` is what was typed."""
    counted = [slot.number not in void for slot in drill.slots]
    results = []
    for student, sheet in enumerate(drill.sheets[:sheets]):
        marks = []
        for posed in drill.posed(sheet):
            parts = enumerate(posed.slot.parts)
            typed = {part.id: answer(student, posed, at) for at, part in parts}
            marks.append(mark_problem(posed, typed))
        kept = [row for row, counts in zip(marks, counted, strict=True) if counts]
        earned = sum((mark.earned for row in kept for mark in row), Fraction(0))
        results.append(SheetResult(sheet, marks, earned, [], {}))
    possible = sum(Fraction(slot.marks) for slot in drill.slots if slot.number not in void)
    return ClassResults(drill, results, Fraction(possible), frozenset(void), [])


def right(student, posed, at):
    return posed.shown_key(at)


def mistaken(posed, at, mistake):
    """What the mistake gives for this part, which may be the key."""
    for code, names in answer_table(posed, at).diagnosed.items():
        if mistake in names:
            if posed.kind(at) == "number":
                return units_text(code)
            labels = OPTION_LETTERS if posed.problem.options else posed.problem.classes
            return " and ".join(x for bit, x in enumerate(labels) if code >> bit & 1) or "tie"
    return posed.shown_key(at)


def mixed(student, posed, at):
    """Students of differing ability, who make named mistakes, guess and leave blanks."""
    ability = random.Random(student).betavariate(3, 1.6)
    chance = random.Random(f"{student} {posed.slot.number}")
    if chance.random() < ability + 0.1 - 0.06 * posed.wording.level:
        return posed.shown_key(at)
    tables = [answer_table(posed, other) for other in range(len(posed.slot.parts))]
    known = sorted({name for t in tables for names in t.diagnosed.values() for name in names})
    if not known or chance.random() < 0.2:
        return chance.choice(["", "0.1234", "B"])
    return mistaken(posed, at, chance.choice(known))
