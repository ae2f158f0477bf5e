"""Balanced class weights, the total weight that each class then has, and their spread."""

from srm_drill.problems.draw import Draw
from srm_drill.problems.kinds import Case, Computed, Givens
from srm_drill.solver.terms import (
    CLASSES,
    apply,
    ask,
    equal,
    given,
    greater,
    method,
    mistake,
    rounded_early,
    step,
    total,
    when,
)

SIZES = given("class-counts", "N_c", "positive-count", "class")
EXAMPLES = step("examples", "N", total(SIZES))
WEIGHT = step("weight", "w_c", EXAMPLES / (CLASSES * SIZES), "class")
CLASS_TOTAL = step("total-weight", "W", WEIGHT[0] * SIZES[0])
LARGEST, SMALLEST = apply("largest", WEIGHT), apply("smallest", WEIGHT)
RATIO = step("weight-ratio", "R", LARGEST / SMALLEST)
_SEVERE = 5

METHOD = method(
    CLASS_TOTAL,
    RATIO,
    asks=[ask(WEIGHT), ask(CLASS_TOTAL, routes=[WEIGHT[1] * SIZES[1]]), ask(RATIO)],
    mistakes=[
        mistake("class-number-omitted", WEIGHT, EXAMPLES / SIZES),
        mistake("two-classes-assumed", WEIGHT, when(greater(CLASSES, 2), EXAMPLES / (2 * SIZES))),
        mistake("reciprocal-counts", WEIGHT, 1 / SIZES),
        mistake("prevalence-as-weight", WEIGHT, SIZES / EXAMPLES),
        mistake("weights-sum-to-one", WEIGHT, WEIGHT / total(WEIGHT)),
        mistake("largest-class-as-one", WEIGHT, apply("largest", SIZES) / SIZES),
        mistake("all-classes-totaled", CLASS_TOTAL, EXAMPLES),
        mistake("quotient-inverted", RATIO, SMALLEST / LARGEST),
        *rounded_early(WEIGHT),
    ],
    checks=[equal(total(WEIGHT * SIZES), EXAMPLES)],
    choices=[[WEIGHT]],
)


def draw(d: Draw) -> Givens:
    examples = d.examples()
    return {"class-counts": tuple(share * examples for share in d.population())}


TYPE = Computed(
    methods={"": METHOD},
    cases={
        "mild": Case(lambda w: 1 < w["weight-ratio"] < _SEVERE),
        "severe": Case(lambda w: w["weight-ratio"] >= _SEVERE),
    },
    draw=draw,
    example="--class-counts 990,10",
)
