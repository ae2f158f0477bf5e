"""The fewest of k neighbors with which the second class wins the adjusted vote outright."""

from srm_drill.core.exact import Fraction
from srm_drill.formula.working import Working
from srm_drill.problems.draw import Draw
from srm_drill.problems.kinds import Case, Computed, Givens, require
from srm_drill.solver.terms import (
    Term,
    apply,
    ask,
    at_most,
    equal,
    given,
    greater,
    method,
    mistake,
    step,
    when,
)
from srm_drill.solver.votes import TARGET, TRAIN, adjusted_score

K = given("k", "k", "positive-count")
RATIO = step("ratio", "r_c", TARGET / TRAIN, "class")
BOUND = step("bound", "b", K * RATIO[0] / (RATIO[0] + RATIO[1]))
FLOOR = apply("floor", BOUND)
COUNT = step("count", "m", FLOOR + 1)


def _scores(count: Term) -> tuple[Term, Term]:
    """The second class's score with `count` neighbors, and the first's with the rest."""
    return adjusted_score(count, TRAIN[1], TARGET[1]), adjusted_score(
        K - count, TRAIN[0], TARGET[0]
    )


METHOD = method(
    K,
    TRAIN,
    COUNT,
    asks=[ask(COUNT, "count", at_most=K)],
    mistakes=[
        mistake("tie-counted-as-win", COUNT, when(equal(FLOOR, BOUND), BOUND)),
        mistake("skipped-adjustment", BOUND, K / 2),
        mistake("bound-rounded-down", COUNT, when(greater(BOUND, FLOOR), FLOOR)),
        mistake("inverted-ratio", RATIO, TRAIN / TARGET),
        mistake("ignored-target", RATIO, 1 / TRAIN),
        mistake("ignored-training", RATIO, TARGET),
    ],
    checks=[greater(*_scores(COUNT)), at_most(*_scores(COUNT - 1))],
    choices=[[COUNT]],
)


def draw(d: Draw) -> Givens:
    train, target, k = d.sample(), d.population(), d.within("k")
    if d.case == "boundary-ties":
        whole = Working(METHOD, {"k": Fraction(1), "train": train, "target": target}, 2)["bound"]
        k -= k % whole.denominator
        require(k >= d.ranges["k"][0], "k can put the boundary on a whole number")
    return {"k": Fraction(k), "train": train, "target": target}


def refusal(w: Working) -> str | None:
    if not w["target"][1]:
        return "The second class has a target prevalence of 0, so no number of neighbors can win."
    return None


def _is_whole(w: Working) -> bool:
    return bool(w["bound"].denominator == 1)


TYPE = Computed(
    methods={"": METHOD},
    cases={
        "between": Case(lambda w: not _is_whole(w)),
        "boundary-ties": Case(_is_whole),
    },
    draw=draw,
    classes=(2, 2),
    about_second_class=True,
    refusal=refusal,
    example="--k 10 --train 0.5,0.5 --target 0.8,0.2",
)
