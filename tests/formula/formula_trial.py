"""Working out a formula on a number, a list, a matrix and a word."""

from contextlib import suppress

from srm_drill.core.exact import Fraction
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.evaluation import Evaluator
from srm_drill.formula.parsing import parse

VALUES = {
    "n": Fraction(3),
    "x": tuple(map(Fraction, (2, -1, 0))),
    "m": ((Fraction(2), Fraction(1)), (Fraction(1), Fraction(3))),
    "link": "logit",
}
SHAPES = {"n": (), "x": ("row",), "m": ("term", "term"), "link": ()}


def worked_out(text):
    formula = parse(text)
    if unknown := formula.names - VALUES.keys():
        raise FormulaError(f"{unknown} unknown")
    with suppress(FormulaError):
        formula.shape(SHAPES)
    return Evaluator({}, dict(VALUES)).evaluate(formula)
