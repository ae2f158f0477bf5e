"""A term's marks as a spreadsheet, and as the data that `course --json` prints."""

from typing import Any

from srm_drill.class_files.headers import GRADEBOOK_SUMMARY
from srm_drill.class_files.writing import Cell
from srm_drill.core.exact import marks_number
from srm_drill.export.gradebook_tabs import Table, gradebook_pair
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


def _percent(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 1)


def _row(term: Term, one: Standing) -> list[Cell]:
    scores = map(one.handed_in.get, range(len(term.drills)))
    totals = [marks_number(marks) if one.possible else None for marks in (one.earned, one.possible)]
    return [
        *_identity(one),
        *(marks_number(score.earned) if score else None for score in scores),
        one.absences,
        *totals,
        _percent(one.share),
        "; ".join(_flags(term, one)),
    ]


def _flags(term: Term, one: Standing) -> list[str]:
    flags = []
    for at, score in sorted(one.scores.items()):
        said = [*["unsettled"] * bool(score.waiting), *score.flags] if score else ["absent"]
        flags += [f"{term.drills[at].label}: {', '.join(said)}"] if said else []
    return flags + one.flags


def _topics(term: Term) -> Table:
    rows: Table = [[*_IDENTITY, *(f"{term.topic_title(topic)} (%)" for topic in term.topics)]]
    for group in term.by_section.values():
        for one in group:
            earned = map(one.topics.get, term.topics)
            rows.append([*_identity(one), *(_percent(e.share) if e else None for e in earned)])
    return rows


def term_data(term: Term) -> dict[str, Any]:
    return {
        "drills": [
            {
                "folder": drill.folder,
                "title": drill.title,
                "label": drill.label,
                "possible": marks_number(drill.possible),
                "marked": len(term.shares(at, term.students)),
                "absent": term.absent_from(at),
                "percent": _percent(term.means[at]),
            }
            for at, drill in enumerate(term.drills)
        ],
        "students": [
            _student_data(term, one) for group in term.by_section.values() for one in group
        ],
        "topics": [
            {"id": topic, "title": term.topic_title(topic), "percent": _percent(earned.share)}
            for topic, earned in term.topics.items()
        ],
        "attention": term.attention,
    }


def _student_data(term: Term, one: Standing) -> dict[str, Any]:
    return {
        "student": one.student.id or one.student.email,
        "name": one.student.name,
        "section": term.sections.of(one.student) or one.student.section,
        "drills": [_score_data(one, at) for at in range(len(term.drills))],
        "earned": marks_number(one.earned),
        "possible": marks_number(one.possible),
        "percent": _percent(one.share),
        "topics": {topic: _percent(earned.share) for topic, earned in one.topics.items()},
        "trend": term.trend(one),
        "needs": term.needs(one),
        "weak_types": list(dict.fromkeys(s.type for s in one.weak_skills if s.type)),
        "flags": _flags(term, one),
    }


def _score_data(one: Standing, at: int) -> dict[str, Any]:
    if score := one.handed_in.get(at):
        status = "unsettled" if score.waiting else "marked"
        return {"status": status, "sheet": score.sheet, "earned": marks_number(score.earned)}
    return {"status": "absent" if at in one.scores else "no-sheet", "sheet": None, "earned": None}
