"""Fresh drills, answers and histories to time things on."""

import csv
import random
import time
from pathlib import Path

import srm_drill
from srm_drill.answers.diagnosis import answer_table
from srm_drill.bank.bank import Bank
from srm_drill.core.exact import units_text
from srm_drill.practice.history import FILE_NAME, Answer, Outcome, Sitting, opened_history
from srm_drill.record.exercise import Exercise, exercises_of


def answered_drill(folder: Path, sheets: int | None, roster: Path | None = None) -> list[Path]:
    """A default drill and a table of its answers, a third of them wrong."""
    drill = srm_drill.make(folder, sheets=sheets, roster=roster, formats=["json"]).drill
    with (folder / "typed.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["sheet", *drill.part_ids])
        for sheet in drill.sheets:
            exercise = exercises_of(drill, sheet)
            answers = [_answer(p, at) for p in exercise for at in range(len(p.slot.parts))]
            table.writerow([sheet.code, *answers])
    return [folder, folder / "typed.csv"]


def graded_weeks(folder: Path, students: int, weeks: int) -> list[Path]:
    folder.mkdir()
    rows = (f"Student {number},{number},Lab {number % 4}\n" for number in range(1, students + 1))
    (roster := folder / "class.csv").write_text(f"name,id,section\n{''.join(rows)}", "utf-8")
    drills = [folder / f"week{week}" for week in range(weeks)]
    for drill in drills:
        srm_drill.grade(*answered_drill(drill, None, roster))
    return drills


def _answer(exercise: Exercise, position: int) -> str:
    key = exercise.shown_key(position)
    if random.random() > 1 / 3:
        return key
    if exercise.kind(position) == "number":
        named = list(answer_table(exercise, position).diagnosed)
        return units_text(random.choice([*named, random.randrange(50_000)]))
    labels = exercise.labels(position)
    return random.choice([label for label in labels if label != key])


def long_history(home: Path, answers: int) -> None:
    in_a_problem = [Answer("1a", "0.5", "wrong", ("other-class",))] * 5
    bank = Bank()
    problems = answers // len(in_a_problem)
    with opened_history(home / FILE_NAME) as history:
        sitting = Sitting(history, "practice", problems)
        for number in range(problems):
            type_id = random.choice(bank.type_ids)
            case = random.choice(list(bank.problem_type(type_id).drawn_cases))
            when = time.time() - 600 * (problems - number)
            topic = bank.headings[type_id].topics[0]
            credit = random.choice((0, 0.5, 1, 1))
            outcome = Outcome(when, type_id, case, 1, credit, "other-class", "", type_id, topic)
            sitting.save(number, outcome, in_a_problem)
