"""Marks as the data that `grade --json` and `course --json` print."""

from typing import Any

from srm_drill.core.exact import Fraction, marks_number
from srm_drill.export.gradebook_tabs import percent_number
from srm_drill.grading.results import SheetResult
from srm_drill.grading.term import Standing, Term
from srm_drill.record.student import Student


def sheet_data(result: SheetResult, possible: Fraction) -> dict[str, Any]:
    student = result.sheet.student or Student()
    return {
        "sheet": result.sheet.code,
        "student": student.id if result.key == result.sheet.code else student.id or student.email,
        "name": student.name,
        "earned": marks_number(result.earned),
        "possible": marks_number(possible),
        "flags": result.flags,
        "parts": [
            {
                "id": mark.id,
                "typed": mark.typed,
                "verdict": mark.verdict,
                "earned": marks_number(mark.earned),
                "mistakes": list(mark.mistakes),
            }
            for marks in result.marks
            for mark in marks
        ],
        "reasons": result.reasons,
    }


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
                "percent": percent_number(term.means[at]),
            }
            for at, drill in enumerate(term.drills)
        ],
        "students": [
            _student_data(term, one) for group in term.by_section.values() for one in group
        ],
        "topics": [
            {"id": topic, "title": term.topic_title(topic), "percent": percent_number(earned.share)}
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
        "percent": percent_number(one.share),
        "topics": {topic: percent_number(earned.share) for topic, earned in one.topics.items()},
        "trend": term.trend(one),
        "needs": term.needs(one),
        "weak_types": list(dict.fromkeys(s.type for s in one.weak_skills if s.type)),
        "flags": term.flags(one),
    }


def _score_data(one: Standing, at: int) -> dict[str, Any]:
    if score := one.handed_in.get(at):
        status = "unsettled" if score.waiting else "marked"
        return {"status": status, "sheet": score.sheet, "earned": marks_number(score.earned)}
    return {"status": "absent" if at in one.scores else "no-sheet", "sheet": None, "earned": None}
