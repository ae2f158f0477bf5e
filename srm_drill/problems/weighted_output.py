"""From the output of a model fitted with weighted log loss back to a population probability."""

from srm_drill.core.exact import Fraction
from srm_drill.problems.draw import Draw
from srm_drill.problems.kinds import Case, Computed, Givens
from srm_drill.solver.terms import Term, ask, constant, equal, given, method, mistake, step

OUTPUT = given("output", "q", "probability")
WEIGHT = given("weight", "w", "positive")
PROBABILITY = step("probability", "p", OUTPUT / (OUTPUT + WEIGHT * (1 - OUTPUT)))
THRESHOLD = step("threshold", "t", 1 / (1 + WEIGHT))
HALF = constant(1) / 2


def fitted_output(probability: Term) -> Term:
    """The forward formula: what minimizes weighted log loss where this is the true probability."""
    return WEIGHT * probability / (WEIGHT * probability + 1 - probability)


METHOD = method(
    PROBABILITY,
    THRESHOLD,
    asks=[ask(PROBABILITY, "share"), ask(THRESHOLD, "share")],
    mistakes=[
        mistake("output-as-probability", PROBABILITY, OUTPUT),
        mistake("correction-reversed", PROBABILITY, fitted_output(OUTPUT)),
        mistake("odds-for-probability", PROBABILITY, OUTPUT / (WEIGHT * (1 - OUTPUT))),
        mistake("output-over-weight", PROBABILITY, OUTPUT / WEIGHT),
        mistake("output-as-probability", THRESHOLD, HALF),
        mistake("correction-reversed", THRESHOLD, WEIGHT / (1 + WEIGHT)),
        mistake("odds-for-probability", THRESHOLD, 1 / WEIGHT),
        mistake("output-over-weight", THRESHOLD, HALF / WEIGHT),
    ],
    checks=[equal(fitted_output(PROBABILITY), OUTPUT), equal(fitted_output(THRESHOLD), HALF)],
    choices=[[PROBABILITY]],
)


def draw(d: Draw) -> Givens:
    hundredths = d.stream.between(*((51, 97) if d.case == "above-half" else (10, 49)))
    return {"output": Fraction(hundredths, 100), "weight": Fraction(d.within("weight"))}


TYPE = Computed(
    methods={"": METHOD},
    cases={"above-half": Case(), "below-half": Case()},
    draw=draw,
    classes=(2, 2),
    about_second_class=True,
    example="--output 0.9 --weight 99",
)
