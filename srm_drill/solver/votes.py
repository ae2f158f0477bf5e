"""Neighbor votes: ordinary, and adjusted from training to target prevalences."""

from srm_drill.formula.method import Mistake
from srm_drill.solver.terms import (
    Term,
    apply,
    given,
    greater,
    leaders,
    mistake,
    rounded_early,
    step,
    total,
    when,
)

COUNTS = given("counts", "n_c", "count", "class")
TRAIN = given("train", "pi_(s,c)", "positive-share", "class")
TARGET = given("target", "pi_(t,c)", "share", "class")
WEIGHTS = given("weights", "w_c", "positive", "class")

K = step("k", "k", total(COUNTS))
FRACTION = step("fraction", "f_c", COUNTS / K, "class")
ORDINARY_WINNER = step("ordinary-winner", "", leaders(COUNTS))


def is_tie(winner: Term) -> Term:
    return greater(apply("size", winner), 1)


def adjusted_score(counts: Term, train: Term, target: Term) -> Term:
    """The forward formula, against which the reverse problems check their answers."""
    return counts * (target / train)


def rare_class_wins_tie(winner: Term, prevalence: Term) -> Mistake:
    rarest = apply("least-among", winner, prevalence)
    return mistake("rare-class-wins-tie", winner, when(is_tie(winner), rarest))


class Adjustment:
    """The steps and mistakes of a prior adjustment; `train` may be a given or a step."""

    def __init__(self, train: Term) -> None:
        self.train = train
        self.ratio = step("ratio", "r_c", TARGET / train, "class")
        self.score = step("score", "S_c", COUNTS * self.ratio, "class")
        self.score_total = step("score-total", "T", total(self.score))
        self.probability = step("probability", "p_c", self.score / self.score_total, "class")

    def only_for(self, classes: Term, score: Term) -> Term:
        return apply("where", classes, score, COUNTS)

    def mistakes(self) -> list[Mistake]:
        train, score = self.train, self.score
        rarest = apply("least-among", apply("everyone", train), train)
        return [
            mistake("skipped-adjustment", score, COUNTS),
            mistake("inverted-ratio", self.ratio, train / TARGET),
            mistake("ignored-target", score, COUNTS / train),
            mistake("ignored-training", score, COUNTS * TARGET),
            mistake("rare-class-inflated", score, self.only_for(rarest, COUNTS / train)),
            mistake("one-class-adjusted", score, self.only_for(rarest, score)),
            mistake("not-normalized", self.probability, score),
            mistake("not-normalized", self.probability, score / total(COUNTS)),
            *rounded_early(self.ratio),
            *rounded_early(score),
        ]
