"""The target prevalence of the second class at which the adjusted vote ties."""

from srm_drill.problems.draw import Draw
from srm_drill.problems.kinds import Case, Computed, Givens
from srm_drill.problems.outcomes import no_break_even
from srm_drill.solver.terms import (
    apply,
    ask,
    constant,
    equal,
    figure,
    method,
    mistake,
    rounded_early,
    step,
    total,
)
from srm_drill.solver.votes import COUNTS, TRAIN, adjusted_score

EVIDENCE = step("evidence", "e_c", COUNTS / TRAIN, "class")
PREVALENCE = step("prevalence", "p", EVIDENCE[0] / (EVIDENCE[0] + EVIDENCE[1]))
AT_NONE = step("scores-at-0", "", apply("pair", EVIDENCE[0], 0), "class")
AT_ALL = step("scores-at-1", "", apply("pair", 0, EVIDENCE[1]), "class")
WIDTH = step("widest", "", constant(1))
_INVERTED = COUNTS * TRAIN

METHOD = method(
    PREVALENCE,
    AT_NONE,
    AT_ALL,
    WIDTH,
    asks=[ask(PREVALENCE, "share")],
    mistakes=[
        mistake("complement-given", PREVALENCE, 1 - PREVALENCE),
        mistake("ignored-training", EVIDENCE, COUNTS),
        mistake("odds-for-probability", PREVALENCE, EVIDENCE[0] / EVIDENCE[1]),
        mistake("inverted-ratio", PREVALENCE, _INVERTED[1] / total(_INVERTED)),
        *rounded_early(EVIDENCE),
    ],
    checks=[
        equal(
            adjusted_score(COUNTS[0], TRAIN[0], 1 - PREVALENCE),
            adjusted_score(COUNTS[1], TRAIN[1], PREVALENCE),
        )
    ],
    choices=[[PREVALENCE]],
    figure=figure("lines", AT_NONE, AT_ALL, WIDTH, PREVALENCE),
)


def draw(d: Draw) -> Givens:
    return {"counts": d.counts(), "train": d.sample()}


TYPE = Computed(
    methods={"": METHOD},
    cases={
        "behind": Case(lambda w: w["counts"][1] < w["counts"][0]),
        "ahead": Case(lambda w: w["counts"][1] > w["counts"][0]),
    },
    draw=draw,
    classes=(2, 2),
    about_second_class=True,
    refusal=no_break_even,
    example="--counts 7,3 --train 0.9,0.1",
)
