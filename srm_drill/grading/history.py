"""A student's history as the instructor sees it."""

from typing import Any, NamedTuple

from srm_drill.core.exact import marks_number
from srm_drill.core.progress import unwatched
from srm_drill.grading.class_marking import mark_class
from srm_drill.grading.decisions import Decisions
from srm_drill.grading.submission import Event, Paper
from srm_drill.record.drill import Drill
from srm_drill.record.student import Student


class Step(NamedTuple):
    number: int
    event: Event
    source: str
    typed: dict[str, str]
    # The parts whose answers count now.
    counting: list[str]
    # What going back to it would earn; None if it holds no answers and left none.
    total: float | None


class History(NamedTuple):
    key: str
    sheet: str
    student: Student | None
    steps: list[Step]

    def data(self) -> dict[str, Any]:
        """As `srm-drill regrade --history WHO --json` prints it."""
        student = self.student or Student()
        steps = [step._asdict() for step in self.steps]
        return {"sheet": self.sheet, "student": student.id, "name": student.name, "history": steps}


def history_of(drill: Drill, paper: Paper, decisions: Decisions) -> History:
    now = paper.submission(drill.part_ids)
    steps = []
    for at, entry in enumerate(paper.history):
        if entry.typed:
            alone = Paper(paper.sheet, paper.student, [paper.restored(at, 0, drill.part_ids)])
            then = alone.submission(drill.part_ids)
        else:
            then = paper.submission(drill.part_ids, at + 1)
        marked = mark_class(drill, [(paper, then)] if then else [], decisions, unwatched).sheets
        typed = {part: text for part, (text, _) in entry.cells().items()}
        counting = [part for part in typed if now and now.origins.get(part) == at]
        total = marks_number(marked[0].earned) if marked else None
        steps.append(Step(at + 1, entry.event, entry.source, typed, counting, total))
    return History(paper.key, paper.sheet, paper.student or drill.people[paper.sheet], steps)
