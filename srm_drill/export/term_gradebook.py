"""A term's marks as a spreadsheet."""

from srm_drill.class_files.headers import GRADEBOOK_SUMMARY
from srm_drill.class_files.writing import Cell
from srm_drill.core.exact import marks_number
from srm_drill.export.gradebook_tabs import Table, gradebook_pair, percent_number
from srm_drill.export.job import Files
from srm_drill.grading.term import Standing, Term

_IDENTITY = ("Student", "Name")


def term_gradebook(term: Term) -> Files:
    drills = [f"{drill.label} (/{marks_number(drill.possible)})" for drill in term.drills]
    header: list[Cell] = [*_IDENTITY, *drills, "Absences", *GRADEBOOK_SUMMARY]
    groups = {name: [_row(term, one) for one in group] for name, group in term.by_section.items()}
    averaged = range(len(_IDENTITY), len(_IDENTITY) + len(drills))
    return gradebook_pair(header, groups, averaged, [("Topics", _topics(term))])


def _identity(one: Standing) -> list[Cell]:
    student = one.student
    return [student.id or student.email, student.name if student.label else one.name]


def _row(term: Term, one: Standing) -> list[Cell]:
    scores = map(one.handed_in.get, range(len(term.drills)))
    totals = [marks_number(marks) if one.possible else None for marks in (one.earned, one.possible)]
    return [
        *_identity(one),
        *(marks_number(score.earned) if score else None for score in scores),
        one.absences,
        *totals,
        percent_number(one.share),
        "; ".join(term.flags(one)),
    ]


def _topics(term: Term) -> Table:
    rows: Table = [[*_IDENTITY, *(f"{term.topic_title(topic)} (%)" for topic in term.topics)]]
    for group in term.by_section.values():
        for one in group:
            earned = map(one.topics.get, term.topics)
            rows.append(
                [*_identity(one), *(percent_number(e.share) if e else None for e in earned)]
            )
    return rows
