"""The ordinary vote: local fractions, and the class with the most neighbors."""

from srm_drill.problems.draw import Draw
from srm_drill.problems.kinds import Case, Computed, Givens
from srm_drill.solver.terms import (
    CLASSES,
    apply,
    ask,
    at_most,
    equal,
    greater,
    leaders,
    method,
    mistake,
    step,
    total,
    when,
)
from srm_drill.solver.votes import COUNTS, FRACTION, K

WINNER = step("winner", "", leaders(FRACTION))
_IS_SOLE_PLURALITY = when(equal(apply("size", WINNER), 1), at_most(2 * apply("largest", COUNTS), K))

METHOD = method(
    WINNER,
    asks=[ask(FRACTION, "share"), ask(WINNER, "winner")],
    mistakes=[
        mistake("majority-required", WINNER, when(_IS_SOLE_PLURALITY, apply("everyone", COUNTS))),
        mistake("count-for-fraction", FRACTION, COUNTS),
        mistake("odds-for-probability", FRACTION, COUNTS / (K - COUNTS)),
        mistake("complement-given", FRACTION, when(greater(CLASSES, 2), 1 - FRACTION)),
    ],
    checks=[equal(total(FRACTION), 1)],
    choices=[[FRACTION]],
)


def draw(d: Draw) -> Givens:
    return {"counts": d.tied_counts() if d.case == "tie" else d.counts()}


TYPE = Computed(
    methods={"": METHOD},
    cases={
        "clear-winner": Case(lambda w: 2 * max(w["counts"]) > w["k"]),
        "plurality": Case(lambda w: 2 * max(w["counts"]) < w["k"], fewest_classes=3),
        "tie": Case(ties=("winner",)),
    },
    draw=draw,
    example="--counts 3,3,1",
)
