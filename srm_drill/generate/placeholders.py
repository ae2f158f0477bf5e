"""Which placeholders each text of a type's wording may use, so that none gives away an answer."""

from srm_drill.compose.wording import ITEM_PLACEHOLDER, STORY_PLACEHOLDERS
from srm_drill.formula.method import Expr, Method
from srm_drill.generate.text_faults import LITERAL, WITH_MATHEMATICS, Notation

# The only worked-out values that a question may state: sizes, which are plain from its table.
_SIZES = ("k", "examples")
_GIVES_AWAY = "students see this text before they answer, and it would give the working away"


def in_question(method: Method) -> Notation:
    """For what a student sees before answering, hints included."""
    has_points = any(given.kind == "point" for given in method.givens)
    story = [name for name in STORY_PLACEHOLDERS if has_points or name != "predictors"]
    givens = [given.name for given in method.givens if given.kind != "point"]
    sizes = [name for name in _SIZES if name in method.formulas and name not in method.ask]
    barred = dict.fromkeys(method.formulas, _GIVES_AWAY)
    barred[ITEM_PLACEHOLDER] = "it belongs in the label or choice of a part for each class or row"
    return Notation((*story, *givens, *sizes), barred)


def in_solution(method: Method) -> Notation:
    stated = in_question(method)
    exact = [s.name for s in method.steps if not s.symbol or _is_rational(method, s.formula)]
    barred = dict.fromkeys(method.formulas, "its value is not a fraction, so it has no short form")
    return Notation(
        tuple(dict.fromkeys((*stated.placeholders, *exact))), {**stated.barred, **barred}
    )


def _is_rational(method: Method, formula: Expr) -> bool:
    if formula.op == "ref":
        step = method.formulas.get(formula.text)
        return step is None or _is_rational(method, step)
    if formula.op in ("sqrt", "ln"):
        return False
    return formula.op == "tally" or all(_is_rational(method, arg) for arg in formula.args)


def is_asked_of_each(method: Method, name: str) -> bool:
    return method.named[name].per in ("class", "row")


def notation_at(path: tuple[str, ...], method: Method | None) -> Notation:
    """What the text at this path of a type's file may hold. Conceptual types have no method."""
    field = path[0]
    if field in ("title", "summary", "source", "cases", "options") or path == ("figure", "series"):
        return LITERAL
    is_label = field == "asks" and path[2] == "label"
    if method is None:
        return LITERAL if is_label else WITH_MATHEMATICS
    notation = in_question(method)
    if field == "asks":
        if is_label and method.ask[path[1]].kind == "winner":
            return LITERAL
        is_for_all = path[2] == "prompt" and not method.ask[path[1]].choice_only
        if is_asked_of_each(method, path[1]) and not is_for_all:
            notation = notation._replace(placeholders=(*notation.placeholders, ITEM_PLACEHOLDER))
    # A step that has a formula doubles as a hint, and a scatter plot is printed in the question.
    elif (
        field == "check"
        or (field == "steps" and not method.named[path[1]].symbol)
        or (field == "figure" and method.figure and method.figure.kind != "scatter")
    ):
        notation = in_solution(method)
    return notation._replace(mathematics=not is_label and field not in ("figure", "row-heading"))
