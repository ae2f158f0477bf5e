"""The weight on the second class at which the vote ties, the first class's being 1."""

from srm_drill.problems.draw import Draw
from srm_drill.problems.kinds import Case, Computed, Givens
from srm_drill.problems.outcomes import no_break_even
from srm_drill.solver.terms import apply, ask, equal, figure, method, mistake, step, total
from srm_drill.solver.votes import COUNTS

FIRST, SECOND = COUNTS[0], COUNTS[1]
WEIGHT = step("weight", "w", FIRST / SECOND)
WIDTH = step("widest", "", 2 * WEIGHT)
AT_ZERO = step("scores-at-0", "", apply("pair", FIRST, 0), "class")
AT_WIDEST = step("scores-at-widest", "", apply("pair", FIRST, WIDTH * SECOND), "class")

METHOD = method(
    AT_ZERO,
    AT_WIDEST,
    asks=[ask(WEIGHT)],
    mistakes=[
        mistake("quotient-inverted", WEIGHT, SECOND / FIRST),
        mistake("weight-added", WEIGHT, FIRST - SECOND),
        mistake("all-neighbors-matched", WEIGHT, total(COUNTS) / SECOND),
        mistake("win-for-tie", WEIGHT, (FIRST + 1) / SECOND),
    ],
    checks=[equal(WEIGHT * SECOND, FIRST)],
    choices=[[WEIGHT]],
    figure=figure("lines", AT_ZERO, AT_WIDEST, WIDTH, WEIGHT),
)


def draw(d: Draw) -> Givens:
    return {"counts": tuple(sorted(d.counts(), reverse=True))}


TYPE = Computed(
    methods={"": METHOD},
    # The stories make the second class the costlier, so its weight must come out above 1.
    cases={"outvoted": Case(lambda w: w["weight"] > 1)},
    draw=draw,
    classes=(2, 2),
    about_second_class=True,
    refusal=no_break_even,
    example="--counts 7,2",
)
