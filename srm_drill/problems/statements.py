"""Which of three statements are true, with the exam's two sets of options."""

from itertools import combinations

from srm_drill.problems.draw import Draw
from srm_drill.problems.kinds import Case, Conceptual, require
from srm_drill.record.drill import OPTION_LETTERS, Option, Problem

_ALL_PATTERNS = [frozenset(true) for size in range(4) for true in combinations(range(3), size)]
# Options A to D, as the statements that each calls true. E is any other pattern.
_OPTION_SETS: dict[str, dict[str, set[int]]] = {
    "singles": {"I only": {0}, "II only": {1}, "III only": {2}, "I, II and III": {0, 1, 2}},
    "pairs": {
        "None": set(),
        "I and II only": {0, 1},
        "I and III only": {0, 2},
        "II and III only": {1, 2},
    },
}
_OTHERWISE = "The correct answer is not given by (A), (B), (C) or (D)."
ACCEPTED, REJECTED, MISJUDGED = MISTAKES = (
    "false-statement-accepted",
    "true-statement-rejected",
    "statement-misjudged",
)


def pose(d: Draw) -> Problem:
    source, option_set = d.case.split("-")
    claims = _OPTION_SETS[option_set]
    # The letter comes first, so that each is as likely as the others.
    listed = [frozenset(claim) for claim in claims.values()]
    unlisted = [pattern for pattern in _ALL_PATTERNS if pattern not in listed]
    true = [*listed, d.stream.pick(unlisted)][d.rank]
    options = [
        Option(text, (ACCEPTED,) * bool(claim - true) + (REJECTED,) * bool(true - claim))
        for text, claim in claims.items()
    ]
    options.append(Option(_OTHERWISE, () if true in unlisted else (MISJUDGED,)))
    return Problem(
        "statements",
        key=((OPTION_LETTERS[d.rank],),),
        options=tuple(options),
        quoted=_statements(d, source, [place in true for place in range(3)]),
    )


def _statements(d: Draw, source: str, truths: list[bool]) -> tuple[str, ...]:
    """Statements with these truth values that share no topic, so none gives another away."""
    met = {name for problem in d.earlier for name in problem.quoted}
    chosen: list[str] = []
    topics: set[str] = set()
    for truth in truths:
        fitting = [
            name
            for name, item in d.content.statements.items()
            if item.source == source and item.true == truth and topics.isdisjoint(item.topics)
        ]
        require(fitting, f"the bank has true and false {source} statements on three topics")
        chosen.append(d.stream.pick([name for name in fitting if name not in met] or fitting))
        topics.update(d.content.statements[chosen[-1]].topics)
    return tuple(chosen)


TYPE = Conceptual(
    cases={f"{source}-{name}": Case() for source in ("voting", "weights") for name in _OPTION_SETS},
    pose=pose,
    mistakes=MISTAKES,
    uses=("statements",),
)
