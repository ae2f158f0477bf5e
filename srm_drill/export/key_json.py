"""keys/key.json: the key as data."""

from typing import Any

import msgspec

from srm_drill.bank.problem_type import CLASS
from srm_drill.core.exact import marks_number
from srm_drill.export.job import Files, Job
from srm_drill.formula.method import Index
from srm_drill.record.exercise import Exercise, exercises_of


def files(job: Job) -> Files:
    sheets = [
        {
            "sheet": sheet.code,
            **({"version": sheet.version} if sheet.version else {}),
            "student": sheet.student and sheet.student.id,
            "name": sheet.student and sheet.student.name,
            "problems": [problem_data(exercise) for exercise in exercises_of(job.drill, sheet)],
        }
        for sheet in job.drill.sheets
    ]
    yield "keys/key.json", msgspec.json.format(msgspec.json.encode({"sheets": sheets}), indent=1)


def problem_data(exercise: Exercise) -> dict[str, Any]:
    problem = exercise.problem
    return {
        "number": exercise.slot.number,
        "type": exercise.slot.type,
        "topic": exercise.topic or None,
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
    if exercise.kind(position) in ("pick", "winner"):
        key = problem.key[position]
        data["position"] = exercise.labels(position).index(key[0]) + 1 if len(key) == 1 else 0
    if problem.options:
        data["options"] = [option.text for option in problem.options]
        data["about"] = [_about(exercise, name, index) for name, index in problem.asked]
    return data


def _about(exercise: Exercise, asks: str, index: Index) -> dict[str, Any]:
    if index and exercise.method.shapes[asks] == (CLASS,):
        return {"asks": asks, "class": exercise.problem.classes[index[0]]}
    return {
        "asks": asks,
        **{name: at + 1 for name, at in zip(("row", "column"), index, strict=False)},
    }
