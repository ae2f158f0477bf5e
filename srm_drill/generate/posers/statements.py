"""Which of three statements are true, with the exam's two sets of options."""

from itertools import combinations

from srm_drill.generate.fairness import require
from srm_drill.generate.posers.posing import Posing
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
ACCEPTED, REJECTED, MISJUDGED = (
    "false-statement-accepted",
    "true-statement-rejected",
    "statement-misjudged",
)


def pose(p: Posing) -> Problem:
    claims = _OPTION_SETS[p.setting("options")[0]]
    listed = [frozenset(claim) for claim in claims.values()]
    unlisted = [pattern for pattern in _ALL_PATTERNS if pattern not in listed]
    # The letter comes first, so that each is as likely as the others, unless a pin overrules it.
    wanted = [*listed, p.stream.pick(unlisted)][p.rank]
    quoted = _statements(p, [place in wanted for place in range(3)])
    true = frozenset(at for at, name in enumerate(quoted) if p.content.statements[name].true)
    options = [
        Option(text, (ACCEPTED,) * bool(claim - true) + (REJECTED,) * bool(true - claim))
        for text, claim in claims.items()
    ]
    options.append(Option(_OTHERWISE, () if true in unlisted else (MISJUDGED,)))
    letter = OPTION_LETTERS[listed.index(true) if true in listed else -1]
    return Problem(p.slot.type, key=((letter,),), options=tuple(options), quoted=quoted)


def _statements(p: Posing, truths: list[bool]) -> tuple[str, ...]:
    """Statements with these truth values that share no idea, so none gives another away."""
    known, sources = p.content.statements, p.setting("from")
    met = {name for problem in p.earlier for name in problem.quoted}
    chosen = p.stream.shuffled([*p.slot.pinned, *[""] * (len(truths) - len(p.slot.pinned))])
    ideas = {idea for name in p.slot.pinned for idea in known[name].ideas}
    for at, truth in enumerate(truths):
        if chosen[at]:
            continue
        fitting = [
            name
            for name, item in known.items()
            if item.lesson in sources or item.topic in sources
            if item.true == truth and ideas.isdisjoint(item.ideas)
        ]
        require(fitting, f"the bank has true and false statements on three ideas of {sources[0]}")
        chosen[at] = p.stream.pick([name for name in fitting if name not in met] or fitting)
        ideas.update(known[chosen[at]].ideas)
    return tuple(chosen)
