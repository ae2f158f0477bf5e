"""A vote in which each neighbor counts as much as its class's cost weight."""

from srm_drill.problems.draw import Draw
from srm_drill.problems.kinds import Case, Computed, Givens
from srm_drill.problems.outcomes import counts_for, heaviest_loses, outcome_cases
from srm_drill.solver.terms import (
    apply,
    ask,
    equal,
    greater,
    leaders,
    method,
    mistake,
    step,
    total,
    when,
)
from srm_drill.solver.votes import COUNTS, ORDINARY_WINNER, WEIGHTS, K

SCORE = step("score", "S_c", WEIGHTS * COUNTS, "class")
WINNER = step("winner", "", leaders(SCORE))
# The score again, for a question that states the scale.
WEIGHTED_COUNT = step("weighted-count", "", SCORE, "class")
TOP = step("top-score", "M", apply("largest", SCORE))
_ORDINARY_TOP = apply("smallest", apply("pick", SCORE, ORDINARY_WINNER))

METHOD = method(
    ORDINARY_WINNER,
    WINNER,
    TOP,
    WEIGHTED_COUNT,
    asks=[
        ask(ORDINARY_WINNER, "winner"),
        ask(SCORE, scale=K),
        ask(WINNER, "winner"),
        ask(TOP, choice_only=True),
        ask(WEIGHTED_COUNT, choice_only=True),
    ],
    mistakes=[
        mistake("weights-ignored", SCORE, COUNTS),
        mistake("divided-by-weight", SCORE, COUNTS / WEIGHTS),
        mistake("weight-added", SCORE, COUNTS + WEIGHTS),
        mistake("counts-ignored", SCORE, WEIGHTS),
        mistake("score-normalized", SCORE, SCORE / total(SCORE)),
        mistake("ordinary-winner-kept", TOP, when(greater(TOP, _ORDINARY_TOP), _ORDINARY_TOP)),
    ],
    checks=[equal(total(SCORE / WEIGHTS), K)],
    choices=[[TOP], [WEIGHTED_COUNT]],
)


def draw(d: Draw) -> Givens:
    weights = d.cost_weights()
    return {"counts": counts_for(d, weights), "weights": weights}


TYPE = Computed(
    methods={"": METHOD},
    cases={
        **outcome_cases(),
        "keeps": Case(lambda w: w["winner"] == w["ordinary-winner"] and heaviest_loses(w)),
    },
    draw=draw,
    example="--counts 7,2 --weights 1,4",
)
