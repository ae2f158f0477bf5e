"""Questions that quote statements: which of I, II and III are true, or which one of five is."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from srm_drill.bank.problem_type import Case, each_of
from srm_drill.generate.fairness import require
from srm_drill.generate.posers.posing import Posing
from srm_drill.record.drill import OPTION_LETTERS, Option, Problem
from srm_drill.record.exercise import Exercise

# Options A to D, with what each calls true (T) and false (F). E is any other pattern.
_OPTION_SETS = {
    "singles": {"I only": "TFF", "II only": "FTF", "III only": "FFT", "I, II and III": "TTT"},
    "pairs": {
        "None": "FFF",
        "I and II only": "TTF",
        "I and III only": "TFT",
        "II and III only": "FTT",
    },
    "all-but": {
        "All but I": "FTTT",
        "All but II": "TFTT",
        "All but III": "TTFT",
        "All but IV": "TTTF",
    },
    "two-of-four": {
        "I and II only": "TTFF",
        "I and IV only": "TFFT",
        "II and III only": "FTTF",
        "III and IV only": "FFTT",
    },
}
_OTHERWISE = "The correct answer is not given by (A), (B), (C) or (D)."
ACCEPTED, REJECTED, MISJUDGED = (
    "false-statement-accepted",
    "true-statement-rejected",
    "statement-misjudged",
)


def quotes_three(case: Case) -> bool:
    patterns = _OPTION_SETS.get("".join(each_of(case.settings.get("options", ""))), {})
    return all(len(pattern) == 3 for pattern in patterns.values())


def pose_numbered(p: Posing) -> Problem:
    patterns = _OPTION_SETS.get(p.setting("options")[0], {})
    require(patterns, f"`options` is one of {', '.join(_OPTION_SETS)}", f"cases.{p.case}.settings")
    places = range(len(next(iter(patterns.values()))))
    listed = [frozenset(at for at in places if said[at] == "T") for said in patterns.values()]
    every = (
        frozenset(true) for size in range(len(places) + 1) for true in combinations(places, size)
    )
    unlisted = [pattern for pattern in every if pattern not in listed]
    # The letter comes first, so that each is as likely as the others, unless a pin overrules it.
    wanted = [*listed, p.stream.pick(unlisted)][p.rank]
    pinned = p.stream.shuffled([*p.slot.pinned, *[""] * (len(places) - len(p.slot.pinned))])
    quoted = _filled(p, pinned, [place in wanted for place in places], exactly=not p.slot.pinned)
    true = frozenset(at for at, name in enumerate(quoted) if p.content.statements[name].true)
    options = [
        Option(text, (ACCEPTED,) * bool(claim - true) + (REJECTED,) * bool(true - claim))
        for text, claim in zip(patterns, listed, strict=True)
    ]
    options.append(Option(_OTHERWISE, () if true in unlisted else (MISJUDGED,)))
    letter = OPTION_LETTERS[listed.index(true) if true in listed else -1]
    return Problem(p.slot.type, key=((letter,),), options=tuple(options), quoted=quoted)


def pose_one_of_five(p: Posing) -> Problem:
    known, sought = p.content.statements, p.setting("sought") == ("true",)
    odd = [name for name in p.slot.pinned if known[name].true == sought]
    require(len(odd) < 2, f"at most one pinned statement is {str(sought).lower()}", "statements")
    others = [name for name in p.slot.pinned if name not in odd]
    pinned = p.stream.shuffled([*others, *[""] * (len(OPTION_LETTERS) - 1 - len(others))])
    pinned.insert(p.rank, "".join(odd))
    quoted = _filled(p, pinned, [(at == p.rank) == sought for at in range(len(pinned))])
    mistake = ACCEPTED if sought else REJECTED
    options = tuple(
        Option(known[name].text, (mistake,) * (at != p.rank)) for at, name in enumerate(quoted)
    )
    return Problem(p.slot.type, key=((OPTION_LETTERS[p.rank],),), options=options, quoted=quoted)


def misjudged(exercise: Exercise, chosen: int) -> list[str]:
    """The statements that this wrong option gets wrong; all of them, if it does not say which."""
    problem = exercise.problem
    if exercise.type.poses == "one-statement":
        return [problem.quoted[at] for at in (chosen, OPTION_LETTERS.index(problem.key[0][0]))]
    option_set = each_of(exercise.type.drawn_cases[problem.case].settings["options"])[0]
    claims = _OPTION_SETS[option_set].get(problem.options[chosen].text, "?" * len(problem.quoted))
    judged = zip(problem.quoted, exercise.statements, claims, strict=True)
    return [name for name, item, claim in judged if claim != "FT"[item.true]]


def _filled(
    p: Posing, pinned: Sequence[str], truths: Sequence[bool], *, exactly: bool = True
) -> tuple[str, ...]:
    """With a statement of that truth in each gap. No two share an idea, which would be a hint.

    Unless `exactly`, one of the other truth will do where there is none.
    """
    known, chosen = p.content.statements, list(pinned)
    met = {name for problem in p.earlier for name in problem.quoted if name in known}
    ideas_met = {idea for name in met for idea in known[name].ideas}
    ideas = {idea for name in p.slot.pinned for idea in known[name].ideas}
    topic, lesson = _subject(p)
    on_topic = [(name, item) for name, item in known.items() if item.topic == topic]
    for at in p.stream.shuffled([at for at, name in enumerate(chosen) if not name]):
        # Best is a new statement, of the same lesson, that no earlier question bears on.
        flaws = {
            name: (
                item.true != truths[at],
                name in met,
                item.lesson not in (lesson, ""),
                not ideas_met.isdisjoint(item.ideas),
            )
            for name, item in on_topic
            if (item.true == truths[at] or not exactly) and ideas.isdisjoint(item.ideas)
        }
        require(flaws, f"the bank has true and false statements on {len(chosen)} ideas of {topic}")
        least = min(flaws.values())
        chosen[at] = p.stream.pick([name for name in flaws if flaws[name] == least])
        ideas.update(known[chosen[at]].ideas)
    return tuple(chosen)


def _subject(p: Posing) -> tuple[str, str]:
    """A topic and a lesson, as often as they have statements, but first those new to the sheet."""
    known, lessons = p.content.statements, p.setting("from")
    usable = [known[name] for name in p.slot.pinned] or [
        item
        for item in known.values()
        if (item.lesson in lessons if lessons else item.topic in p.slot.topics)
    ]
    require(usable, f"the bank has statements on {' or '.join(lessons or p.slot.topics)}")
    quoted = (problem.quoted[0] for problem in p.earlier if problem.quoted)
    turns = Counter(known[name].lesson for name in quoted if name in known)
    fewest = min(turns[item.lesson] for item in usable)
    item = p.stream.pick([item for item in usable if turns[item.lesson] == fewest])
    return item.topic, item.lesson
