"""keys/key.json: the key as data."""

from typing import Any

import msgspec

from srm_drill.core.drill import Posed
from srm_drill.core.exact import marks_number
from srm_drill.export.job import Files, Job


def files(job: Job) -> Files:
    sheets = [
        {
            "sheet": sheet.code,
            "student": sheet.student and sheet.student.id,
            "name": sheet.student and sheet.student.name,
            "problems": [problem_data(posed) for posed in job.drill.posed(sheet)],
        }
        for sheet in job.drill.sheets
    ]
    yield "keys/key.json", msgspec.json.format(msgspec.json.encode({"sheets": sheets}), indent=1)


def problem_data(posed: Posed) -> dict[str, Any]:
    problem = posed.problem
    return {
        "number": posed.slot.number,
        "type": posed.slot.type,
        "case": problem.case,
        "classes": problem.classes,
        **({"names": problem.names} if problem.names else {}),
        **({"quoted": problem.quoted} if problem.quoted else {}),
        "given": problem.given,
        "parts": [_part_data(posed, position) for position in range(len(posed.slot.parts))],
    }


def _part_data(posed: Posed, position: int) -> dict[str, Any]:
    problem, part = posed.problem, posed.slot.parts[position]
    data: dict[str, Any] = {"id": part.id, **_about(posed, part.asks, part.index)}
    shown = posed.shown_key(position)
    exact = shown if problem.options else problem.irrational.get(position, problem.key[position])
    data |= {"exact": exact, "shown": shown, "marks": marks_number(posed.slot.part_marks)}
    if problem.options:
        data["options"] = [option.text for option in problem.options]
        data["about"] = [_about(posed, name, index) for name, index in problem.asked]
    return data


def _about(posed: Posed, asks: str, index: int | None) -> dict[str, Any]:
    if index is None:
        return {"asks": asks}
    if posed.method.named[asks].per == "class":
        return {"asks": asks, "class": posed.problem.classes[index]}
    return {"asks": asks, "row": index + 1}
