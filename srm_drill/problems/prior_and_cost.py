"""Prior adjustment for the probabilities, then cost weights for the decision."""

from srm_drill.problems.draw import Draw
from srm_drill.problems.kinds import Case, Computed, Givens, require
from srm_drill.problems.outcomes import heaviest_loses, no_positive_score
from srm_drill.solver.terms import ask, equal, figure, leaders, method, mistake, step, total
from srm_drill.solver.votes import COUNTS, FRACTION, TRAIN, WEIGHTS, Adjustment

ADJUSTED = Adjustment(TRAIN)
PROBABILITY = ADJUSTED.probability
LIKELIEST = step("likeliest", "", leaders(PROBABILITY))
VALUE = step("weighted-probability", "V_c", WEIGHTS * PROBABILITY, "class")
WINNER = step("winner", "", leaders(VALUE))

METHOD = method(
    COUNTS,
    TRAIN,
    LIKELIEST,
    WINNER,
    FRACTION,
    asks=[ask(PROBABILITY, "share"), ask(VALUE, choice_only=True), ask(WINNER, "winner")],
    mistakes=[
        mistake("cost-in-probability", PROBABILITY, VALUE / total(VALUE)),
        mistake("weights-ignored", VALUE, PROBABILITY),
        *ADJUSTED.mistakes(),
    ],
    checks=[equal(total(PROBABILITY), 1)],
    choices=[[PROBABILITY], [VALUE]],
    figure=figure("bars", FRACTION, PROBABILITY),
)


def draw(d: Draw) -> Givens:
    train, target = d.sample(), d.population()
    require(train != target, "the sample differs from the target population")
    return {"counts": d.counts(), "train": train, "target": target, "weights": d.cost_weights()}


TYPE = Computed(
    methods={"": METHOD},
    cases={
        "likeliest": Case(
            lambda w: w["winner"] == w["likeliest"] and heaviest_loses(w),
            excused=("weights-ignored",),
        ),
        "not-likeliest": Case(lambda w: len(w["likeliest"]) == 1 and w["winner"] != w["likeliest"]),
    },
    draw=draw,
    refusal=no_positive_score,
    example="--counts 5,3 --train 0.5,0.5 --target 0.9,0.1 --weights 1,20",
)
