"""What reweighting can do to an ordinary vote: keep it, flip it, break a tie or make one."""

from srm_drill.formula.working import Working
from srm_drill.problems.draw import Draw, Vector
from srm_drill.problems.kinds import Case


def outcome_cases() -> dict[str, Case]:
    return {
        "keeps": Case(lambda w: w["winner"] == w["ordinary-winner"]),
        "flips": Case(lambda w: w["winner"] != w["ordinary-winner"]),
        "breaks-tie": Case(ties=("ordinary-winner",)),
        "makes-tie": Case(ties=("winner",)),
    }


def heaviest_loses(w: Working) -> bool:
    """Asked of the cases that allow it, or picking the largest weight would pass too often."""
    return w["weights"].index(max(w["weights"])) not in w["winner"]


def counts_for(d: Draw, factors: Vector) -> Vector:
    """Neighbor counts built for the case, since ties are too rare to wait for."""
    if d.case == "makes-tie":
        return d.counts_tied_under(factors)
    return d.tied_counts() if d.case == "breaks-tie" else d.counts()


def no_positive_score(w: Working) -> str | None:
    if any(w["score"]):
        return None
    return (
        "Every score is zero: each class that has neighbors has a target prevalence of 0, "
        "so there is nothing to turn into probabilities."
    )


def no_break_even(w: Working) -> str | None:
    if all(w["counts"]):
        return None
    return "A class with no neighbors always scores 0, so the vote never breaks even."
