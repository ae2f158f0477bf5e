"""A student who does right work, and goes on from each answer as it was written."""

from srm_drill.answers.carrying import shaped
from srm_drill.answers.codes import table_workings
from srm_drill.core.exact import decimal_text, fraction
from srm_drill.formula.values import near


def rounded_sheet(exercise, working, places):
    """The answers of one who writes numbers to so many decimals, by part id."""
    typed = {part.id: exercise.shown_key(at) for at, part in enumerate(exercise.slot.parts)}
    for name, positions in exercise.slot.positions.items():
        if exercise.kind(positions[0]) != "number":
            continue
        parts, written = [exercise.slot.parts[at] for at in positions], []
        for at, part in enumerate(parts):
            if at and exercise.method.formulas[name].op == "running":
                value = working.item_after(name, at, written[-1])
            else:
                value = working.at(name, part.index)
            typed[part.id] = decimal_text(near(value), places)
            written.append(fraction(typed[part.id]))
        working = working.replacing({name: shaped(written, working[name])})
    return typed


def rounded_sheets(exercise, places=(4, 5, 6, 8)):
    """A sheet for each number of decimals, from exact quantiles and from each printed table."""
    if exercise.problem.options:
        return []
    workings = (exercise.working, *table_workings(exercise.working))
    return [rounded_sheet(exercise, working, count) for working in workings for count in places]
