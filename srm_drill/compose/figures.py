"""A problem's figures, from its type's specs and its own values."""

from functools import lru_cache

from srm_drill.bank.variant import TypeFault, at_key
from srm_drill.document.figures import FigureSpec, draw, formulas
from srm_drill.document.nodes import Block
from srm_drill.formula.evaluation import NO_SCOPE, Scope
from srm_drill.formula.parsing import parse
from srm_drill.formula.values import Value
from srm_drill.record.exercise import Exercise
from srm_drill.record.wording import Wording, evaluated

PANEL = "panel"


@lru_cache(maxsize=1024)
def names_in(spec: FigureSpec, *, solved: bool) -> frozenset[str]:
    used = (parse(text).names for _, text, is_later in formulas(spec) if solved or not is_later)
    return frozenset().union(*used) - {PANEL}


def figure(exercise: Exercise, name: str, *, solved: bool) -> list[Block]:
    """Nothing, if it needs a value that this problem does not have."""
    spec = exercise.type.figures[name]
    if not names_in(spec, solved=False) <= exercise.method.shapes.keys():
        return []
    solved_in_full = solved and names_in(spec, solved=True) <= exercise.method.shapes.keys()

    def value(formula: str, scope: Scope = NO_SCOPE) -> Value:
        return evaluated(exercise, parse(formula), scope)

    if solved and not solved_in_full and spec.shown_in != "both":
        return []
    try:
        with at_key(f"figures.{name}"):
            return draw(spec, value, Wording(exercise, solved=solved).words, solved_in_full)
    except (TypeFault, ValueError) as error:
        # A person's own numbers may not suit the figure, and are then given in words.
        if exercise.slot.fixed:
            return []
        raise TypeFault(f"figures.{name}", error) from error


def figures(exercise: Exercise, *, solved: bool) -> dict[str, list[Block]]:
    drawn = {name: figure(exercise, name, solved=solved) for name in exercise.type.figures}
    return {name: blocks for name, blocks in drawn.items() if blocks}
