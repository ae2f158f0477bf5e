"""A class with real sheets and real marks, whose answers a test chooses."""

import random

from srm_drill.answers.diagnosis import answer_table
from srm_drill.answers.marking import mark_problem
from srm_drill.api.making import make
from srm_drill.core.exact import Fraction, units_text
from srm_drill.grading.results import ClassResults, SheetResult
from srm_drill.record.drill import OPTION_LETTERS
from srm_drill.record.exercise import exercises_of


def drawn(folder, **options):
    return make(folder / "drill", seed=7, formats=["json"], **options).drill


def marked(drill, answer, void=(), sheets=None):
    """`answer(sheet's position, exercise, part's position)` is what was typed."""
    counted = [slot.number not in void for slot in drill.slots]
    results = []
    for student, sheet in enumerate(drill.sheets[:sheets]):
        marks = []
        for exercise in exercises_of(drill, sheet):
            parts = enumerate(exercise.slot.parts)
            typed = {part.id: answer(student, exercise, at) for at, part in parts}
            marks.append(mark_problem(exercise, typed))
        kept = [row for row, counts in zip(marks, counted, strict=True) if counts]
        earned = sum((mark.earned for row in kept for mark in row), Fraction(0))
        results.append(SheetResult(sheet, marks, earned, [], {}))
    possible = sum(Fraction(slot.marks) for slot in drill.slots if slot.number not in void)
    return ClassResults(drill, results, Fraction(possible), frozenset(void), [])


def right(student, exercise, at):
    return exercise.shown_key(at)


def mistaken(exercise, at, mistake):
    """What the mistake gives for this part, which may be the key."""
    for code, names in answer_table(exercise, at).diagnosed.items():
        if mistake in names:
            if exercise.kind(at) == "number":
                return units_text(code)
            labels = OPTION_LETTERS if exercise.problem.options else exercise.problem.classes
            return " and ".join(x for bit, x in enumerate(labels) if code >> bit & 1) or "tie"
    return exercise.shown_key(at)


def mixed(student, exercise, at):
    """Students of differing ability, who make named mistakes, guess and leave blanks."""
    ability = random.Random(student).betavariate(3, 1.6)
    chance = random.Random(f"{student} {exercise.slot.number}")
    if chance.random() < ability + 0.1 - 0.06 * exercise.type.level:
        return exercise.shown_key(at)
    tables = [answer_table(exercise, other) for other in range(len(exercise.slot.parts))]
    known = sorted({name for t in tables for names in t.diagnosed.values() for name in names})
    if not known or chance.random() < 0.2:
        return chance.choice(["", "0.1234", "B"])
    return mistaken(exercise, at, chance.choice(known))
