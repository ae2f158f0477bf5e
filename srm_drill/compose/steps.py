"""A solution's steps: each with its reason, its formula and its lines of working."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from srm_drill.compose.formulas import in_symbols, is_unnamed
from srm_drill.compose.lines import Lines
from srm_drill.compose.symbols import symbol, symbol_text
from srm_drill.document.markup import joined
from srm_drill.document.nodes import Block, Equations, Inline, Listing, Paragraph, Phrase, Strong
from srm_drill.formula.errors import FormulaError
from srm_drill.record.exercise import Exercise
from srm_drill.record.wording import Wording


class WorkedStep(Struct, frozen=True):
    name: str
    blocks: tuple[Block, ...]


def wanted(exercise: Exercise) -> list[str]:
    """The steps that the student answers, or that the working in the question shows."""
    if exercise.problem.planted is not None:
        return [name for name in exercise.method.asks if not exercise.type.asks[name].choice_only]
    return list(dict.fromkeys(name for name, _ in exercise.asked))


def _arises(exercise: Exercise, name: str) -> bool:
    try:
        exercise.working[name]
    except FormulaError:
        return False
    return True


def shown_steps(exercise: Exercise) -> list[str]:
    """The worded steps that lead to what is asked."""
    needed = exercise.method.leading_to(wanted(exercise))
    return [name for name in needed if exercise.variant.reasons[name] and _arises(exercise, name)]


def as_sentence(phrase: Phrase) -> Phrase:
    is_closed = phrase and isinstance(phrase[-1], str) and phrase[-1].endswith((".", "?", "!"))
    return phrase if is_closed or not phrase else joined((*phrase, "."))


def step_text(exercise: Exercise, name: str, *, solved: bool) -> Phrase:
    text = Wording(exercise, solved=solved).phrase(exercise.variant.reasons[name])
    formula = in_symbols(exercise, name)
    if formula is None:
        return as_sentence(text)
    if text and isinstance(text[-1], str):
        text = (*text[:-1], text[-1].rstrip(".:"))
    return joined((*text, ": " * bool(text), formula, "."))


def _about_each(exercise: Exercise, name: str) -> list[Block]:
    if not (text := exercise.type.steps[name].each) or not exercise.method.shapes[name]:
        return []
    axis = exercise.method.shapes[name][0]
    items = tuple(
        (
            f"{exercise.axes.label(axis, at)}:",
            Wording(exercise, solved=True, about=(name, (at,))).phrase(text),
        )
        for at in range(len(exercise.working[name]))
    )
    return [Listing(items)]


# A quiz asks for them once for each group of parts, and again for the whole solution.
@lru_cache(maxsize=1)
def worked_steps(exercise: Exercise) -> list[WorkedStep]:
    lines, worked = Lines(exercise, exercise.working), []
    for count, name in enumerate(shown_steps(exercise), start=1):
        text = step_text(exercise, name, solved=True)
        blocks: list[Block] = [Paragraph(joined((f"{count}. ", *text)))]
        blocks += _about_each(exercise, name)
        if symbol_text(exercise, name) and (equations := lines.of_step(name)):
            blocks.append(Equations(equations))
        blocks += Wording(exercise, solved=True).blocks(exercise.type.steps[name].then)
        worked.append(WorkedStep(name, tuple(blocks)))
    return worked


def _used_by(exercise: Exercise, steps: Iterable[str]) -> set[str]:
    formulas = exercise.method.formulas
    used = {name for step in steps for name in formulas[step].names}
    unnamed = [name for name in used if is_unnamed(exercise, name)]
    return used | _used_by(exercise, unnamed) if unnamed else used


def meanings(exercise: Exercise, steps: list[str]) -> dict[str, Phrase]:
    """By symbol, what each one in these steps' formulas stands for."""
    with_formulas = [name for name in steps if in_symbols(exercise, name)]
    kind, used = exercise.type, _used_by(exercise, with_formulas) | set(steps)
    found: dict[str, Phrase] = {}
    for name in exercise.method.shapes:
        entries = (kind.givens.get(name), kind.steps.get(name))
        means = next((entry.means for entry in entries if entry and entry.means), "")
        if name not in kind.givens and name not in kind.steps:
            means = "the number of classes"
        if name in used and (text := symbol_text(exercise, name)) and means:
            found.setdefault(text, Wording(exercise).phrase(means))
    return {text: means for text, means in found.items() if means}


def notation(exercise: Exercise) -> list[Block]:
    steps = [name for name in shown_steps(exercise) if symbol_text(exercise, name)]
    pieces: list[Inline] = []
    for text, means in meanings(exercise, steps).items():
        pieces += ("; " if pieces else " ", symbol(text), " is ", *means)
    return [Paragraph(joined((Strong("Symbols."), *pieces, ".")))] if pieces else []
