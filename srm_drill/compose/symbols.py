"""Symbols and numbers as mathematics."""

from collections.abc import Sequence
from functools import lru_cache

from srm_drill.bank.problem_type import CLASSES
from srm_drill.document.math_markup import parse_math
from srm_drill.document.nodes import Bracketed, Math, Matrix, Over, Row, Script, number, row, sign
from srm_drill.document.nodes import word as upright
from srm_drill.formula.method import Index
from srm_drill.formula.operation import between
from srm_drill.formula.values import Value, lengths
from srm_drill.record.exercise import Exercise
from srm_drill.record.wording import value_texts

_COMMA = sign(",")


@lru_cache(maxsize=4096)
def numeral(text: str) -> Math:
    top, slash, bottom = text.partition("/")
    if not top.lstrip("-−").replace(".", "").isdigit():
        return upright(text)
    if slash and top[0] in "-−":
        return row(sign("−"), Over(number(top[1:]), number(bottom)))
    return Over(number(top), number(bottom)) if slash else number(text)


def symbol_text(exercise: Exercise, name: str) -> str:
    if name in exercise.problem.given:
        step = exercise.type.steps.get(name)
        return exercise.type.givens[name].symbol or (step.symbol if step else "")
    if name in exercise.method.formulas:
        given = exercise.type.givens.get(name)
        return exercise.type.steps[name].symbol or (given.symbol if given else "")
    return "C" if name == CLASSES else ""


def _with_indexes(math: Math, indexes: Sequence[Math]) -> Math | None:
    """With these in place of the last indexes of its last subscript, if it has one."""
    if isinstance(math, Script) and not math.raised:
        items = math.script.items if isinstance(math.script, Row) else ()
        commas = [at for at, item in enumerate(items) if item == _COMMA]
        kept = items[: commas[-len(indexes)] + 1] if len(commas) >= len(indexes) else ()
        new = (*kept, *between(indexes, ",").items)
        return Script(math.base, row(*new) if new[1:] else new[0])
    if isinstance(math, Script):
        base = _with_indexes(math.base, indexes)
        return base and Script(base, math.script, raised=True)
    if isinstance(math, Bracketed):
        body = _with_indexes(math.body, indexes)
        return body and Bracketed(body, math.pair)
    for at in reversed(range(len(math.items))) if isinstance(math, Row) else ():
        assert isinstance(math, Row)
        if item := _with_indexes(math.items[at], indexes):
            return row(*math.items[:at], item, *math.items[at + 1 :])
    return None


@lru_cache(maxsize=4096)
def symbol(text: str, *indexes: Math) -> Math:
    """A symbol such as r_c, for one item if its indexes are given."""
    math = parse_math(text)
    if not indexes:
        return math
    return _with_indexes(math, indexes) or Script(
        math, between(indexes, ",") if indexes[1:] else indexes[0]
    )


def item_symbol(exercise: Exercise, name: str, index: Index) -> Math:
    axes = (*exercise.method.shapes[name], *[""] * len(index))
    labels = (exercise.axes.label(axis, at) for axis, at in zip(axes, index, strict=False))
    return symbol(symbol_text(exercise, name), *map(numeral, labels))


def whole_value(exercise: Exercise, name: str, value: Value) -> Math:
    """A number, a list in brackets, or a matrix."""
    items, shape = list(map(numeral, value_texts(exercise, name, value))), lengths(value)
    if len(shape) < 2 or not items:
        return Bracketed(between(items or [upright("none")], ",")) if shape else items[0]
    width = shape[-1]
    return Matrix(tuple(tuple(items[at : at + width]) for at in range(0, len(items), width)))
