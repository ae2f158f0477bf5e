"""One student's marks on one drill, reduced to what a whole term needs of them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from msgspec import Struct

from srm_drill.answers.marking import Mark
from srm_drill.core.exact import Fraction
from srm_drill.grading.losses import likeliest_mistakes
from srm_drill.grading.results import ClassResults, SheetResult
from srm_drill.record.exercise import Exercise

Key = TypeVar("Key")


class Skill(NamedTuple):
    """What a problem tests: its type, or for a question of statements, a topic's concepts."""

    topic: str
    type: str
    title: str


class Earned(NamedTuple):
    """The settled marks of some problems."""

    marks: float
    possible: float
    problems: int = 1

    @property
    def share(self) -> float:
        # Sums of floats must not fall just short of a threshold that the marks reach.
        return round(self.marks / self.possible, 9)


def summed(pairs: Iterable[tuple[Key, Earned]]) -> dict[Key, Earned]:
    groups: dict[Key, list[Earned]] = {}
    for key, earned in pairs:
        groups.setdefault(key, []).append(earned)
    return {key: Earned(*map(sum, zip(*group, strict=True))) for key, group in groups.items()}


class Score(Struct):
    sheet: str
    earned: Fraction
    possible: Fraction
    # The marks that are not earned yet, but may be once the instructor has settled them.
    waiting: Fraction
    flags: list[str]
    skills: list[tuple[Skill, Earned]]
    # By its name, the problems on which a mistake lost marks.
    mistakes: Counter[str]

    @property
    def share(self) -> float:
        return float(self.earned / self.possible)


def score_of(results: ClassResults, result: SheetResult) -> Score:
    score = Score(
        result.sheet.code, result.earned, results.possible, Fraction(0), result.flags, [], Counter()
    )
    if result.is_shifted:
        score.waiting = score.possible - score.earned
        return score
    unsettled = {*(mark.id for mark in result.unsettled), *result.unread}
    for exercise, marks in results.problems(result):
        if exercise.slot.number in results.void:
            continue
        full = exercise.slot.part_marks
        settled = [mark for mark in marks if mark.id not in unsettled]
        score.waiting += full * (len(marks) - len(settled))
        if settled:
            earned = Earned(sum(float(mark.earned) for mark in settled), float(full * len(settled)))
            score.skills.append((_skill(exercise), earned))
            score.mistakes.update(set(_mistakes(exercise, settled)))
    return score


def _skill(exercise: Exercise) -> Skill:
    if exercise.statements:
        return Skill(exercise.topic, "", "Conceptual questions")
    return Skill(exercise.topic, exercise.slot.type, exercise.title)


def _mistakes(exercise: Exercise, marks: list[Mark]) -> Iterator[str]:
    """Those that are sure. A statement's own, such as "misjudged", say nothing of the student."""
    lost = [mark for mark in marks if mark.mistakes and mark.earned < exercise.slot.part_marks]
    for names in likeliest_mistakes([] if exercise.statements else lost):
        if len(names) == 1:
            yield exercise.drill.content.mistakes[names[0]].name
