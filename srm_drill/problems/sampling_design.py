"""A prior adjustment whose training prevalences must first be found from the sample's counts."""

from srm_drill.formula.working import Working
from srm_drill.problems.draw import Draw
from srm_drill.problems.kinds import Case, Computed, Givens, require
from srm_drill.problems.outcomes import no_positive_score
from srm_drill.solver.terms import (
    ask,
    equal,
    figure,
    given,
    leaders,
    method,
    mistake,
    rounded_early,
    step,
    total,
)
from srm_drill.solver.votes import COUNTS, FRACTION, Adjustment, K

TRAIN_COUNTS = given("train-counts", "N_c", "positive-count", "class")
EXAMPLES = step("examples", "N", total(TRAIN_COUNTS))
TRAIN = step("train", "pi_(s,c)", TRAIN_COUNTS / EXAMPLES, "class")
ADJUSTED = Adjustment(TRAIN)
PROBABILITY = ADJUSTED.probability
WINNER = step("winner", "", leaders(PROBABILITY))

METHOD = method(
    COUNTS,
    WINNER,
    FRACTION,
    asks=[ask(TRAIN, "share"), ask(PROBABILITY, "share"), ask(WINNER, "winner")],
    mistakes=[
        *ADJUSTED.mistakes(),
        mistake("neighborhood-as-sample", TRAIN, COUNTS / K),
        *rounded_early(TRAIN),
    ],
    checks=[equal(total(PROBABILITY), 1)],
    choices=[[PROBABILITY]],
    figure=figure("bars", FRACTION, PROBABILITY),
)


def draw(d: Draw) -> Givens:
    examples = d.examples()
    given = {
        "counts": d.counts(),
        "train-counts": tuple(share * examples for share in d.sample()),
        "target": d.population(),
    }
    require(not _too_many_neighbors(given), "no class has more neighbors than examples")
    return given


def _too_many_neighbors(values: Givens) -> bool:
    return any(n > size for n, size in zip(values["counts"], values["train-counts"], strict=True))


def refusal(w: Working) -> str | None:
    if _too_many_neighbors(w):
        return "A class has more neighbors than training examples. Are the two lists swapped?"
    return no_positive_score(w)


def _rarest_ratio(w: Working) -> float:
    return float(w["ratio"][w["target"].index(min(w["target"]))])


TYPE = Computed(
    methods={"": METHOD},
    cases={
        "oversampled": Case(lambda w: _rarest_ratio(w) < 1),
        "undersampled": Case(lambda w: _rarest_ratio(w) > 1),
    },
    draw=draw,
    refusal=refusal,
    example="--counts 4,5 --train-counts 600,400 --target 0.9,0.1",
)
