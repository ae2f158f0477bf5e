"""keys/key.json: the key as data."""

from typing import Any

import msgspec

from srm_drill.core.exact import marks_number
from srm_drill.export.job import Files, Job
from srm_drill.record.drill import Exercise


def files(job: Job) -> Files:
    sheets = [
        {
            "sheet": sheet.code,
            **({"version": sheet.version} if sheet.version else {}),
            "student": sheet.student and sheet.student.id,
            "name": sheet.student and sheet.student.name,
            "problems": [problem_data(exercise) for exercise in job.drill.exercises(sheet)],
        }
        for sheet in job.drill.sheets
    ]
    yield "keys/key.json", msgspec.json.format(msgspec.json.encode({"sheets": sheets}), indent=1)


def problem_data(exercise: Exercise) -> dict[str, Any]:
    problem = exercise.problem
    return {
        "number": exercise.slot.number,
        "type": exercise.slot.type,
        "case": problem.case,
        "classes": problem.classes,
        **({"names": problem.names} if problem.names else {}),
        **({"quoted": problem.quoted} if problem.quoted else {}),
        "given": problem.given,
        "parts": [_part_data(exercise, position) for position in range(len(exercise.slot.parts))],
    }


def _part_data(exercise: Exercise, position: int) -> dict[str, Any]:
    problem, part = exercise.problem, exercise.slot.parts[position]
    data: dict[str, Any] = {"id": part.id, **_about(exercise, part.asks, part.index)}
    shown = exercise.shown_key(position)
    exact = shown if problem.options else problem.irrational.get(position, problem.key[position])
    data |= {"exact": exact, "shown": shown, "marks": marks_number(exercise.slot.part_marks)}
    if problem.options:
        data["options"] = [option.text for option in problem.options]
        data["about"] = [_about(exercise, name, index) for name, index in problem.asked]
    return data


def _about(exercise: Exercise, asks: str, index: int | None) -> dict[str, Any]:
    if index is None:
        return {"asks": asks}
    if exercise.method.named[asks].per == "class":
        return {"asks": asks, "class": exercise.problem.classes[index]}
    return {"asks": asks, "row": index + 1}
