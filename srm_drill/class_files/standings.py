"""Gathering each student's scores from several drills."""

from collections.abc import Sequence
from typing import NamedTuple

from srm_drill.class_files.class_list import ClassList
from srm_drill.core.errors import counted, quoted
from srm_drill.grading.results import ClassResults
from srm_drill.grading.scores import Score, score_of
from srm_drill.grading.term import Standing
from srm_drill.record.student import Student


class DrillScores(NamedTuple):
    # The named sheets in order, with None for one that was not handed in.
    roster: list[tuple[Student, Score | None]]
    # Sheets that were printed with no name, and who said that they were theirs.
    typed: list[tuple[Student, Score]]
    nameless: list[Score]


def drill_scores(results: ClassResults) -> DrillScores:
    people = results.drill.people
    found, own = DrillScores([], [], []), {}
    for result in results.sheets:
        score = score_of(results, result)
        if people[score.sheet]:
            own[score.sheet] = score
        elif result.sheet.student:
            found.typed.append((result.sheet.student, score))
        else:
            found.nameless.append(score)
    found.roster.extend((one, own.get(code)) for code, one in people.items() if one)
    return found


def standings(
    drills: Sequence[DrillScores], labels: Sequence[str]
) -> tuple[list[Standing], list[str]]:
    """The students in the order first listed, and what the instructor should check about them."""
    everyone, notes = ClassList(), []
    entries: list[tuple[int, int, Score | None]] = []
    for at, drill in enumerate(drills):
        places = everyone.take_roster([student for student, _ in drill.roster])
        entries += [(who, at, score) for who, (_, score) in zip(places, drill.roster, strict=True)]
    for at, drill in enumerate(drills):
        typed = list(dict.fromkeys(student for student, _ in drill.typed))
        whose = dict(zip(typed, everyone.take_typed(typed), strict=True))
        entries += [(whose[student], at, score) for student, score in drill.typed]
    found = [Standing(student, {}) for student in everyone.students]
    for who, at, score in entries:
        one = found[who]
        if score and (other := one.scores.get(at)):
            one.flags.append(f"{labels[at]}: two sheets")
            notes.append(
                f"{quoted(one.name)} handed in two sheets of {labels[at]}, {other.sheet} and "
                f"{score.sheet}. The better counts; regrade --forget drops either."
            )
            score = max(other, score, key=lambda each: each.earned)
        one.scores[at] = score
    for who, doubt in everyone.doubts.items():
        found[who].flags.append("check identity")
        notes.append(f"{quoted(found[who].name)} {doubt}.")
    for at, drill in enumerate(drills):
        found += [Standing(Student(), {at: score}) for score in drill.nameless]
        if drill.nameless:
            notes.append(
                f"{labels[at]} has {counted(len(drill.nameless), 'marked sheet')} with no name or "
                "id. Each is listed by its code, and matched to no other drill."
            )
    return found, list(dict.fromkeys(notes))
