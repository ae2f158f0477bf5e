"""A page per sheet to fill in on screen, which saves an answer file for `grade`."""

from srm_drill.compose.question import marking_rule, question
from srm_drill.core.exact import marks_text
from srm_drill.export.job import Files, Job, sheet_stem
from srm_drill.export.web_page import GRAMMAR, problem_html, vocabulary_data, web_layout
from srm_drill.record.drill import Drill, Sheet
from srm_drill.record.exercise import exercises_of
from srm_drill.record.student import Student
from srm_drill.render.layout import Layout


def files(job: Job) -> Files:
    layout = web_layout(job.drill)
    for done, sheet in enumerate(job.sheets, start=1):
        yield f"handouts/{sheet_stem(sheet)}.html", _page(layout, job.drill, sheet).encode()
        job.progress("Writing pages", done, len(job.sheets))


def _page(layout: Layout, drill: Drill, sheet: Sheet) -> str:
    problems, student = exercises_of(drill, sheet), sheet.student or Student()
    return layout.render(
        "worksheet.html.j2",
        title=drill.title,
        paper=drill.paper,
        rule=marking_rule(drill),
        possible=marks_text(drill.possible),
        code=sheet.code,
        version=sheet.version,
        front=drill.front,
        owner=student.label,
        # Namesakes tell their sheets apart by it.
        owner_id=(student.id or student.email) if student.name else None,
        problems=[
            (
                exercise.slot.number,
                marks_text(exercise.slot.worth),
                problem_html(layout, question(exercise)),
            )
            for exercise in problems
        ],
        data={
            "drill": drill.id,
            "sheet": sheet.code,
            "student": student.id,
            "name": student.name,
            "fileName": f"answers-{sheet_stem(sheet)}.txt",
            "tools": layout.render("worksheet-tools.html.j2"),
            "grammar": GRAMMAR,
            "vocabularies": [vocabulary_data(exercise) for exercise in problems],
        },
    )
