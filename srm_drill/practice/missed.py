"""The questions that were missed and have not been answered right since."""

from collections.abc import Sequence
from typing import NamedTuple

from srm_drill.practice.history import Outcome
from srm_drill.practice.learner import Learner
from srm_drill.practice.skills import CONCEPTS, Syllabus


class Miss(NamedTuple):
    outcome: Outcome
    skill: str
    # The statement that was misjudged, if it is known.
    statement: str = ""


def questions_in(found: Sequence[Miss]) -> int:
    """One question can leave several ideas in doubt."""
    return len({miss.outcome.place for miss in found})


def misses(learner: Learner, syllabus: Syllabus) -> list[Miss]:
    """Each case of a type, and each idea, that is still to be put right. Oldest first."""
    known = syllabus.statements
    outcomes = (outcome for standing in learner.standings.values() for outcome in standing.outcomes)
    waiting: dict[tuple[str, str], Miss] = {}
    for outcome in sorted(outcomes, key=lambda outcome: outcome.place):
        case = outcome.skill, "" if outcome.skill.startswith(CONCEPTS) else outcome.case
        if outcome.is_clean:
            waiting.pop(case, None)
            for name in filter(known.__contains__, outcome.quoted.split()):
                waiting.pop((CONCEPTS, known[name].ideas[0]), None)
        elif outcome.quoted:
            for name in filter(known.__contains__, outcome.misjudged.split()):
                # A question may have borrowed it from another lesson.
                own = CONCEPTS + known[name].lesson
                skill = own if own in syllabus.skills else outcome.skill
                waiting[CONCEPTS, known[name].ideas[0]] = Miss(outcome, skill, name)
        elif outcome.credit < 1:
            waiting[case] = Miss(outcome, outcome.skill)
    return sorted(waiting.values(), key=lambda miss: miss.outcome.place)
