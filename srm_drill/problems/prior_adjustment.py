"""A vote adjusted from the training sample's prevalences to the target population's."""

from srm_drill.formula.method import Mistake
from srm_drill.problems.draw import Draw, vector
from srm_drill.problems.kinds import Case, Computed, Givens, require
from srm_drill.problems.outcomes import counts_for, no_positive_score, outcome_cases
from srm_drill.solver.terms import (
    apply,
    ask,
    equal,
    figure,
    greater,
    leaders,
    method,
    mistake,
    rounded_early,
    step,
    total,
    when,
)
from srm_drill.solver.votes import (
    FRACTION,
    ORDINARY_WINNER,
    TRAIN,
    Adjustment,
    K,
    is_tie,
    rare_class_wins_tie,
)

ADJUSTED = Adjustment(TRAIN)
SCORE, PROBABILITY = ADJUSTED.score, ADJUSTED.probability
WINNER = step("winner", "", leaders(SCORE))
_SETTLED = [when(is_tie(ORDINARY_WINNER), apply("member", ORDINARY_WINNER, n)) for n in range(3)]
# Scores that sum to k have the same shares on the other scale, where those are right.
_GAP = total(SCORE) - K
_SHARES = when(greater(_GAP * _GAP, 0), SCORE / total(SCORE))

METHOD = method(
    ORDINARY_WINNER,
    TRAIN,
    PROBABILITY,
    WINNER,
    FRACTION,
    asks=[
        ask(ORDINARY_WINNER, "winner"),
        ask(SCORE, scale=K),
        ask(PROBABILITY, "share"),
        ask(WINNER, "winner", routes=[leaders(PROBABILITY)]),
    ],
    mistakes=[
        *ADJUSTED.mistakes(),
        *(mistake("tie-broken-first", SCORE, ADJUSTED.only_for(one, SCORE)) for one in _SETTLED),
        rare_class_wins_tie(ORDINARY_WINNER, TRAIN),
        rare_class_wins_tie(WINNER, TRAIN),
        *rounded_early(SCORE, factor=K * ADJUSTED.ratio),
        Mistake("score-normalized", SCORE.name, _SHARES.expr, slip=True),
    ],
    checks=[equal(total(PROBABILITY), 1)],
    choices=[[PROBABILITY]],
    figure=figure("bars", FRACTION, PROBABILITY),
)


def draw(d: Draw) -> Givens:
    target = d.population()
    if d.case == "representative":
        train = target
    else:
        train = vector([1] * d.classes, d.classes) if d.case == "balanced-training" else d.sample()
        require(train != target, "the sample differs from the target population")
    ratios = tuple(wanted / had for wanted, had in zip(target, train, strict=True))
    return {"counts": counts_for(d, ratios), "train": train, "target": target}


TYPE = Computed(
    methods={"": METHOD},
    cases={
        "representative": Case(
            excused=("skipped-adjustment", "inverted-ratio", "one-class-adjusted", "not-normalized")
        ),
        "balanced-training": Case(excused=("ignored-training",)),
        **outcome_cases(),
    },
    draw=draw,
    refusal=no_positive_score,
    example="--counts 2,2,1 --train 0.7,0.2,0.1 --target 0.5,0.3,0.2",
)
