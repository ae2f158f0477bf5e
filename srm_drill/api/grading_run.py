"""One grading of a drill folder: from answers and decisions to the files in results/."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from srm_drill.api.pending import saying_how_to_finish
from srm_drill.api.results_folder import ResultsFolder
from srm_drill.class_files.answers import absences
from srm_drill.class_files.ownership import describe
from srm_drill.class_files.papers import Papers
from srm_drill.class_files.spoilt_cells import upgrade_spoilt_cells
from srm_drill.core.errors import DrillError, argument, some
from srm_drill.core.files import StrPath
from srm_drill.core.progress import Progress, unwatched
from srm_drill.export.feedback_paths import FEEDBACK
from srm_drill.export.gradebook import gradebook_files
from srm_drill.export.marks_json import sheet_data
from srm_drill.grading.changes import Moved, misfit_notes, moved_totals, totals, unreadable_notes
from srm_drill.grading.class_marking import mark_class
from srm_drill.grading.decisions import (
    Amount,
    Decision,
    Decisions,
    Override,
    check,
    in_words,
    load_decisions,
    share,
)
from srm_drill.grading.keys import Keys
from srm_drill.grading.register import Register
from srm_drill.grading.results import ClassResults, SheetResult
from srm_drill.grading.shifted_rows import shifted_rows
from srm_drill.grading.stored import load
from srm_drill.record.drill import Drill
from srm_drill.record.student import Student
from srm_drill.render.plain import printable

if TYPE_CHECKING:
    from srm_drill.api.scanning import Scanning


@dataclass(frozen=True)
class Graded:
    """What `grade` or `regrade` did."""

    # The sheets that this call was about.
    sheets: list[SheetResult]
    # The whole class, with the sheets that were graded before.
    results: ClassResults
    moved: list[Moved]
    # The instructor's decisions in words, in the order that `undo` counts them from 1.
    decisions: list[str]
    follow_through: str
    files: list[Path]

    @property
    def attention(self) -> list[str]:
        return self.results.attention

    def data(self) -> dict[str, Any]:
        """As `srm-drill grade --json` prints it."""
        given = {result.key for result in self.sheets}
        return {
            "sheets": [sheet_data(result, self.results.possible) for result in self.sheets],
            "attention": self.attention,
            "moved": list(map(_move_data, self.moved)),
            "graded_earlier": [
                result.sheet.code for result in self.results.sheets if result.key not in given
            ],
            "void": sorted(self.results.void),
            "follow_through": self.follow_through,
        }


def _move_data(move: Moved) -> dict[str, Any]:
    data = {"sheet": move.sheet, "before": move.before, "after": move.after}
    if student := move.student:
        data |= {"student": student.id or student.email, "name": student.name}
    return data


def open_papers(folder: Path, drill: Drill) -> Papers:
    register = load(Register, folder, drill.id)
    people, part_ids = drill.people, drill.part_ids
    known = set(part_ids)
    for paper in register.papers:
        if paper.sheet not in people or not all(known.issuperset(e.typed) for e in paper.history):
            raise DrillError(
                f"{folder / Register.NAME} has answers for sheet {paper.sheet} that do not fit "
                "drill.json. Restore the two from the same copy."
            )
    upgrade_spoilt_cells(register, Keys(drill).fit)
    return Papers(people, register, part_ids)


def stored_results(folder: Path, drill: Drill) -> ClassResults:
    """The marks as the folder's answers and decisions stand. Nothing is written."""
    register = open_papers(folder, drill).register
    return _marked(drill, register, load_decisions(folder, drill), Keys(drill), unwatched)[0]


def _marked(
    drill: Drill, register: Register, decisions: Decisions, keys: Keys, progress: Progress
) -> tuple[ClassResults, list[str]]:
    """The class's marks, and what is to be said of rows that seem shifted."""
    submissions = register.submissions(drill.part_ids)
    handed_in = [(register.papers[at], submission) for at, submission in submissions.items()]
    results = mark_class(drill, handed_in, decisions, progress)
    return results, shifted_rows(results, (paper.key for paper in register.papers), keys.fit)


@dataclass
class Run:
    """One grading. Nothing is saved until all that it was given has been accepted."""

    folder: Path
    drill: Drill
    feedback: bool
    gradebook: StrPath | None
    gradebook_column: str | None
    gradebook_max: float | None
    progress: Progress
    attention: list[str] = field(default_factory=list)
    to_finish: str = "grade again."

    def __post_init__(self) -> None:
        if self.gradebook_column and self.gradebook is None:
            raise DrillError("--gradebook-column needs --gradebook, the file that has the column.")
        if self.gradebook_max is not None and self.gradebook is None:
            raise DrillError("--gradebook-max needs --gradebook, the file that has the column.")
        self.register = open_papers(self.folder, self.drill).register
        self.keys = Keys(self.drill)
        self.saved = load_decisions(self.folder, self.drill)
        self.decisions: Decisions = replace(self.saved)
        self.inputs = [] if self.gradebook is None else [Path(self.gradebook)]

    def papers(self) -> Papers:
        """As the register now stands."""
        return Papers(self.drill.people, self.register, self.drill.part_ids)

    @cached_property
    def scanning(self) -> "Scanning":
        from srm_drill.api.scanning import Scanning

        return Scanning(self.folder, self.drill)

    @property
    def has_decided(self) -> bool:
        return self.decisions != self.saved

    def set_follow_through(self, amount: Amount | None) -> None:
        if amount is not None:
            self.decisions.follow_through = str(share(amount, "--follow-through"))

    def undo(self, numbers: set[int]) -> None:
        numbered = dict(enumerate(self.decisions.decisions, start=1))
        if unknown := numbers - numbered.keys():
            raise DrillError(
                f"There is no decision {min(unknown)} to undo. "
                f"To see them: srm-drill regrade {argument(self.folder)} --list"
            )
        self.decisions.decisions = [one for at, one in numbered.items() if at not in numbers]

    def decide(self, decision: Decision) -> None:
        if isinstance(decision, Override):
            named = "/".join(filter(None, (decision.sheet, decision.student)))
            paper = self.papers().named(named, "--override")
            part = decision.part.strip().lower()
            decision = replace(decision, sheet=paper.sheet, student=paper.who, part=part)
        decision = replace(decision, reason=printable(decision.reason))
        check(decision, self.drill)
        self.decisions.add(decision)

    def finish(self, given: Collection[str], whole_class: bool) -> Graded:
        """`given` has the keys of the papers to show. Only with `whole_class` are other
        students' troubles listed.
        """
        drill, papers = self.drill, self.register.papers
        results, shifted = _marked(drill, self.register, self.decisions, self.keys, self.progress)
        sheets = [result for result in results.sheets if result.key in given]
        listed = results.sheets if whole_class else sheets
        results.attention += shifted if whole_class else []
        results.attention += self.attention + unreadable_notes(listed, self.folder)
        results.attention += misfit_notes(listed)
        if whole_class and results.sheets:
            results.attention += absences({one.code: one.student for one in results.absent()})
        moved = moved_totals(papers, results)
        upload = self._upload(results)
        files = []
        if results.sheets or moved:
            files = self._write(results, upload)
        elif self.has_decided:
            self.decisions.save(self.folder)
        return Graded(
            sheets,
            results,
            moved,
            list(in_words(self.decisions, drill)),
            str(self.decisions.follow_through),
            files,
        )

    def _upload(self, results: ClassResults) -> dict[str, bytes]:
        if self.gradebook is None:
            return {}
        from srm_drill.class_files.lms_gradebook import fill_gradebook

        marks: list[tuple[Student, float | None]] = [
            (one.sheet.student, float(one.earned) if one.is_settled else None)
            for one in results.sheets
            if one.sheet.student
        ]
        marks += [(sheet.student, None) for sheet in results.absent() if sheet.student]
        upload = fill_gradebook(
            Path(self.gradebook),
            marks,
            float(results.possible),
            self.drill.title,
            self.gradebook_column,
            self.gradebook_max,
        )
        results.attention += upload.attention + _left_out_of_upload(results)
        return {f"results/{upload.name}": upload.data}

    def _write(self, results: ClassResults, upload: dict[str, bytes]) -> list[Path]:
        out = ResultsFolder(self.folder, results, self.register.outputs, self.inputs)
        out.begin()
        if self.has_decided:
            self.decisions.save(self.folder)
        self.register.save(self.folder)
        scanning = self.scanning if self.drill.answer_forms else None
        if scanning:
            scanning.save()
        with saying_how_to_finish(
            "Answers and decisions are saved, but the results are not up to date. "
            f"To finish, {self.to_finish}"
        ):
            out.set_aside_outdated((*upload, *[FEEDBACK] * self.feedback))
            for name, data in gradebook_files(results):
                out.write(name, data)
            if len(self.drill.sheets) > 1 or len(results.sheets) > 1:
                from srm_drill.export.report import class_report

                out.write("results/report.html", class_report(results))
            for name, data in (scanning.review(results) if scanning else {}).items():
                out.write(name, data)
            for name, data in upload.items():
                out.write(name, data, on_request=True)
            if self.feedback:
                from srm_drill.export.feedback import feedback_files

                pictures = scanning.pictures() if scanning else {}
                for name, data in feedback_files(results, self.progress, out.notes, pictures):
                    out.write(name, data, on_request=True)
            # Only now, so that after a failure the next grading still says whose marks moved.
            earned = totals(results)
            for paper in self.register.papers:
                paper.total = earned.get(paper.key)
            self.register.save(self.folder)
        out.end()
        results.attention += out.notes
        return out.files


def _left_out_of_upload(results: ClassResults) -> list[str]:
    notes = [
        f"{describe(result.sheet.code, result.sheet.student)} is left out of the upload until you "
        f"settle {some([mark.id for mark in result.unsettled])}."
        for result in results.sheets
        if result.unsettled and result.sheet.student
    ]
    typed = (result for result in results.sheets if result.sheet.student and not result.pictures)
    if unread := [result for result in typed if result.unread]:
        whose = some([describe(result.sheet.code, result.sheet.student) for result in unread], 4)
        parts = some(list(dict.fromkeys(part for result in unread for part in result.unread)))
        notes.append(
            f"The upload leaves out {whose}, since nothing was read for {parts}. Add the column or "
            "line, even if it is empty, and grade again; or use regrade --void or --override."
        )
    if nameless := [result.sheet.code for result in results.sheets if not result.sheet.student]:
        notes.append(f"Sheet {some(nameless)} is left out of the upload: it has no name or id.")
    return notes
