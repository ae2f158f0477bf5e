"""A type's formulas for the formula sheet. They are its own steps, so they agree with its keys."""

import re
from collections.abc import Iterator, Sequence

from srm_drill.bank.placeholders import read_placeholder
from srm_drill.compose.course import Section, bulleted
from srm_drill.compose.formulas import in_symbols
from srm_drill.compose.givens import capitalized
from srm_drill.compose.steps import meanings, symbols_paragraph
from srm_drill.compose.symbols import symbol_text
from srm_drill.core.errors import listed
from srm_drill.document.markup import joined, placeholders
from srm_drill.document.nodes import Math, Phrase
from srm_drill.record.drill import Exercise
from srm_drill.record.wording import Wording

# Each formula of one step, with the problems that use it.
_Uses = dict[Math, list[Exercise]]


def formula_section(samples: Sequence[Exercise]) -> Section:
    """From problems of one type, each formula that any of them uses, once."""
    uses: dict[str, _Uses] = {name: {} for sample in samples for name in sample.type.steps}
    for sample in samples:
        for name, own in sample.method.formulas.items():
            # One value standing for another is no formula to learn.
            is_worth_it = sample.variant.reasons[name] and own.op != "name"
            if is_worth_it and (formula := in_symbols(sample, name, for_any_values=True)):
                uses[name].setdefault(formula, []).append(sample)
    lines, symbols, defined = [], dict[str, Phrase](), set()
    for name, formulas in uses.items():
        for formula, label in _labeled(name, formulas):
            lines.append(joined((*label, ": ", formula)))
            symbols = meanings(formulas[formula][0], [name]) | symbols
            defined.add(symbol_text(formulas[formula][0], name))
    others = symbols_paragraph({text: symbols[text] for text in symbols if text not in defined})
    return Section(samples[0].title, (*bulleted(lines), *others))


def _labeled(name: str, formulas: _Uses) -> Iterator[tuple[Math, Phrase]]:
    """A step with several formulas must say when each holds. One that cannot is left out."""
    for formula, users in formulas.items():
        rivals = [user for other in formulas if other != formula for user in formulas[other]]
        if not rivals:
            yield formula, _meaning(users[0], name)
        elif words := _words_that_decide(users, rivals):
            yield formula, (*_meaning(users[0], name), f" ({words})")
        elif reason := _reason(users[0], name):
            yield formula, reason


def _meaning(exercise: Exercise, name: str) -> Phrase:
    entries = (exercise.type.steps.get(name), exercise.type.givens.get(name))
    means = next((entry.means for entry in entries if entry and entry.means), "")
    plain = name.replace("-", " ")
    plain = plain.upper() if plain.upper() in symbol_text(exercise, name) else capitalized(plain)
    return Wording(exercise).phrase(capitalized(re.sub("^its ", "the ", means))) or (plain,)


def _words_that_decide(users: Sequence[Exercise], rivals: Sequence[Exercise]) -> str:
    """Such as "link: log", if a given's words tell these problems from the rivals."""
    for name in (name for name, given in users[0].type.givens.items() if given.words):
        own = dict.fromkeys(str(user.problem.given.get(name, "")) for user in users)
        if "" not in own and not any(rival.problem.given.get(name) in own for rival in rivals):
            return f"{name}: {listed(list(own), 'or')}".replace("-", " ")
    return ""


def _reason(exercise: Exercise, name: str) -> Phrase:
    """The step's reason, unless that quotes the numbers of one problem."""
    text, values = exercise.variant.reasons[name].rstrip(".: \n"), exercise.method.shapes
    if any(not read_placeholder(one).names.isdisjoint(values) for one in placeholders(text)):
        return ()
    return Wording(exercise).phrase(text)
