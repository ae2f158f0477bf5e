"""The syllabus as a course, made once, and a student who works its problems rightly."""

from running import run

from srm_drill.answers.carrying import shaped
from srm_drill.core.exact import Fraction, decimal_text
from srm_drill.formula.values import item_at, near
from srm_drill.record.exercise import Exercise


def course_folder(tmp_path_factory):
    folder = tmp_path_factory.getbasetemp() / "course"
    if not folder.exists():
        run("make", folder, "--recipe", "syllabus", "--sheets", 1, "--seed", 1, "--format", "quiz")
    return folder


def course_exercises(drill):
    """By the id that the page gives each."""
    return {
        f"{pool.slot.number}.{at}": Exercise(drill, pool.slot, problem)
        for pool in drill.quiz_pools
        for at, problem in enumerate(pool.problems)
    }


def worked_sheet(exercise, places=lambda: 4, working=None):
    """The answers of one who rounds each to so many places, and works on from what is written."""
    sheet, carried, working = [], {}, working or exercise.working
    for name, positions in exercise.slot.positions.items():
        if exercise.kind(positions[0]) != "number":
            sheet += map(exercise.shown_key, positions)
            carried |= {} if exercise.problem.options else {name: exercise.working[name]}
            continue
        formula, so_far, texts = exercise.method.formulas[name], working.replacing(carried), []
        value = so_far.evaluate(formula)
        for at in positions:
            item = item_at(value, exercise.slot.parts[at].index)
            if texts and formula.op == "running":
                item = so_far.item_after(name, len(texts), Fraction(texts[-1]))
            texts.append(decimal_text(near(item), places()))
        sheet += texts
        carried[name] = shaped(list(map(Fraction, texts)), value)
    return sheet
