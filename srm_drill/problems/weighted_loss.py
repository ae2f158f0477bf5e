"""The weighted mean of a few examples' losses."""

from collections.abc import Sequence

from srm_drill.core.exact import Fraction
from srm_drill.formula.method import Method, Mistake
from srm_drill.problems.draw import Draw, vector
from srm_drill.problems.kinds import Case, Computed, Givens, require
from srm_drill.solver.terms import (
    Term,
    apply,
    ask,
    at_most,
    given,
    method,
    mistake,
    rounded_early,
    step,
    total,
)

LOSSES = given("losses", "l_i", "non-negative", "row")
PROBABILITIES = given("probabilities", "p_i", "probability", "row")
WEIGHTS = given("weights", "w_i", "positive", "row")
FACTOR = given("factor", "a", "positive")

LOG_LOSSES = step("example-loss", "l_i", -apply("ln", PROBABILITIES), "row")
RESCALED = step("new-weight", "v_i", FACTOR * WEIGHTS, "row")


def _method(
    losses: Term, weights: Term, least: Term, most: Term, own_mistakes: Sequence[Mistake] = ()
) -> Method:
    weight_total = step("weight-total", "W", total(weights))
    weighted, examples = total(weights * losses), apply("size", losses)
    loss = step("loss", "L", weighted / weight_total)
    return method(
        losses,
        loss,
        asks=[ask(loss)],
        mistakes=[
            *own_mistakes,
            mistake("divided-by-examples", loss, weighted / examples),
            mistake("unweighted-mean", loss, total(losses) / examples),
            mistake("sum-not-mean", loss, weighted),
            mistake("losses-not-weighted", loss, total(losses) / weight_total),
        ],
        checks=[at_most(least, loss), at_most(loss, most)],
        choices=[[loss]],
    )


_STATED_SPAN = apply("smallest", LOSSES), apply("largest", LOSSES)
_LOG_SPAN = [-apply("ln", apply(end, PROBABILITIES)) for end in ("largest", "smallest")]
METHODS = {
    "": _method(LOSSES, WEIGHTS, *_STATED_SPAN),
    "log-loss": _method(
        LOG_LOSSES,
        WEIGHTS,
        _LOG_SPAN[0],
        _LOG_SPAN[1],
        [
            mistake("base-ten-logarithm", LOG_LOSSES, LOG_LOSSES / apply("ln", 10)),
            mistake("wrong-class-probability", LOG_LOSSES, -apply("ln", 1 - PROBABILITIES)),
            *rounded_early(LOG_LOSSES),
        ],
    ),
    "rescaled": _method(
        LOSSES,
        RESCALED,
        *_STATED_SPAN,
        [Mistake("loss-rescaled", "weight-total", total(WEIGHTS).expr)],
    ),
}


def draw(d: Draw) -> Givens:
    require(d.rows > 1, "there are at least two examples")
    heavy, rare = d.within("weight"), d.stream.between(1, d.rows // 2)
    return {
        "weights": vector(d.stream.shuffled([heavy] * rare + [1] * (d.rows - rare))),
        "losses": vector([d.stream.between(1, 40) for _ in range(d.rows)], 20),
        "probabilities": vector([d.stream.between(4, 19) for _ in range(d.rows)], 20),
        "factor": d.stream.pick([Fraction(1, 2), *vector([2, 3, 4, 5, 10])]),
    }


def form_for(typed: dict[str, str]) -> str:
    return "log-loss" if "probabilities" in typed else "rescaled" if "factor" in typed else ""


TYPE = Computed(
    methods=METHODS,
    cases={"stated": Case(), "log-loss": Case(form="log-loss"), "rescaled": Case(form="rescaled")},
    draw=draw,
    classes=(2, 2),
    about_second_class=True,
    form_for=form_for,
    example="--losses 0.2,0.1,0.3,1.5 --weights 1,1,1,10",
)
