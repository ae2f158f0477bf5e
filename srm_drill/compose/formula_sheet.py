"""A type's formulas for the formula sheet. They are its own steps, so they agree with its keys."""

from collections.abc import Sequence

from srm_drill.compose.course import Section, bulleted
from srm_drill.compose.formulas import in_symbols
from srm_drill.compose.givens import capitalized
from srm_drill.compose.steps import meanings, symbols_paragraph
from srm_drill.compose.symbols import symbol_text
from srm_drill.document.markup import joined
from srm_drill.document.nodes import Math, Phrase
from srm_drill.record.drill import Exercise
from srm_drill.record.wording import Wording


def formula_section(samples: Sequence[Exercise]) -> Section:
    """From problems of one type, each formula that any of them uses, once."""
    uses: dict[tuple[str, Math], list[Exercise]] = {}
    symbols: dict[str, Phrase] = {}
    for exercise in samples:
        steps = [name for name in exercise.method.formulas if exercise.variant.reasons[name]]
        written = {name: in_symbols(exercise, name, for_any_values=True) for name in steps}
        for name, formula in written.items():
            if formula:
                uses.setdefault((name, formula), []).append(exercise)
        symbols = meanings(exercise, [name for name in steps if written[name]]) | symbols
    order = list(dict.fromkeys(name for name, _ in uses))
    lines = []
    for name, formula in sorted(uses, key=lambda use: order.index(use[0])):
        users = uses[name, formula]
        symbols.pop(symbol_text(users[0], name), None)
        lines.append(joined((*_label(users[0], name), _only_for(users, samples), ": ", formula)))
    return Section(
        samples[0].title, (*bulleted(lines), *symbols_paragraph(symbols)) if lines else ()
    )


def _label(exercise: Exercise, name: str) -> Phrase:
    entries = (exercise.type.steps.get(name), exercise.type.givens.get(name))
    means = next((entry.means for entry in entries if entry and entry.means), "")
    return Wording(exercise).phrase(capitalized(means)) or (capitalized(name.replace("-", " ")),)


def _only_for(users: Sequence[Exercise], samples: Sequence[Exercise]) -> str:
    """Such as " (link: log)", where a formula holds for only some of a given's words."""
    said = []
    for name, given in samples[0].type.givens.items():
        if given.words and all(name in user.problem.given for user in users):
            own = dict.fromkeys(str(user.problem.given[name]) for user in users)
            if any(sample.problem.given.get(name, "") not in (*own, "") for sample in samples):
                said.append(f"{name.replace('-', ' ')}: {', '.join(own).replace('-', ' ')}")
    return f" ({'; '.join(said)})" if said else ""
