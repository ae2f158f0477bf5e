"""The class's marks as a spreadsheet."""

from srm_drill.class_files.headers import GRADEBOOK_SUMMARY
from srm_drill.class_files.writing import Cell
from srm_drill.core.exact import marks_number
from srm_drill.export.gradebook_tabs import gradebook_pair
from srm_drill.export.job import Files
from srm_drill.grading.results import ClassResults, SheetResult, total
from srm_drill.record.drill import Sheet
from srm_drill.record.student import Student


def gradebook_files(results: ClassResults) -> Files:
    drill = results.drill
    problems = [
        f"Problem {slot.number} "
        + ("(void)" if slot.number in results.void else f"(/{marks_number(slot.worth)})")
        for slot in drill.slots
    ]
    header: list[Cell] = ["Sheet", "Student", "Name", *problems, *GRADEBOOK_SUMMARY]
    absent: list[Cell] = [*[None] * (len(problems) + 3), "absent"]
    lines = [(result.sheet, _marks(result, results)) for result in results.sheets]
    lines += [(sheet, absent) for sheet in results.absent()]
    places = {sheet.code: at for at, sheet in enumerate(drill.sheets)}
    lines.sort(key=lambda line: places[line[0].code])
    groups = {
        name: [_identity(sheet) + marks for sheet, marks in group]
        for name, group in drill.sections.divide(lines, lambda line: line[0].student).items()
    }
    averaged = range(header.index("Name") + 1, header.index("Total") + 1)
    for name, data in gradebook_pair(header, groups, averaged):
        yield f"results/{name}", data


def _identity(sheet: Sheet) -> list[Cell]:
    student = sheet.student or Student()
    return [sheet.code, student.id or student.email, student.name]


def _marks(result: SheetResult, results: ClassResults) -> list[Cell]:
    possible = results.possible
    return [
        *(
            None if number in results.void else marks_number(total(marks))
            for number, marks in enumerate(result.marks, start=1)
        ),
        marks_number(result.earned),
        marks_number(possible),
        round(float(100 * result.earned / possible), 1) if possible else None,
        "; ".join(result.flags),
    ]
