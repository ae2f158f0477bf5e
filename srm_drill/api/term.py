"""Combining the marks of several drills."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from srm_drill.api.grading_run import stored_results
from srm_drill.api.term_folder import require_free_for_a_course, write_course
from srm_drill.bank.bank import Bank
from srm_drill.class_files.standings import DrillScores, drill_scores, standings
from srm_drill.core.errors import DrillError, counted, some
from srm_drill.core.files import StrPath
from srm_drill.core.progress import Progress, unwatched
from srm_drill.export.marks_json import term_data
from srm_drill.export.term_gradebook import term_gradebook
from srm_drill.export.term_page import term_page
from srm_drill.grading.term import Term, TermDrill
from srm_drill.record.sections import natural_key
from srm_drill.record.storage import opened_drill

PAGE = "instructor.html"


@dataclass(frozen=True)
class Combined:
    """What `course` did."""

    term: Term
    files: list[Path]

    @property
    def attention(self) -> list[str]:
        return self.term.attention

    def data(self) -> dict[str, Any]:
        """As `srm-drill course --json` prints it."""
        return term_data(self.term) | {"files": list(map(str, self.files))}


def course(
    folders: StrPath | Sequence[StrPath], out: StrPath, *, progress: Progress = unwatched
) -> Combined:
    """Write one gradebook for the drills in `folders`, and the instructor's page, into `out`.

    Give the drills from first to last. They are marked as they stand, and none is changed.
    """
    out, notes = Path(out), list[str]()
    require_free_for_a_course(out)
    named = [folders] if isinstance(folders, str | PathLike) else folders
    paths = list(map(Path, named))
    graded = list(_graded(_drill_folders(paths, out), notes, progress))
    if not graded:
        advice = "Name the folder of at least one drill that has been graded."
        raise DrillError(" ".join(["There are no marks to combine.", *notes[:3], advice]))
    drills = _told_apart([drill for drill, _ in graded])
    students, doubts = standings([scores for _, scores in graded], [one.label for one in drills])
    topics = {name: topic.title for name, topic in Bank().topics.items()}
    term = Term(drills, students, topics, notes)
    term.attention += [*_unfinished(term), *doubts]
    files = dict(term_gradebook(term)) | {PAGE: term_page(term)}
    term.attention += write_course(out, files)
    if skipped := [str(path) for path in paths if path.is_file()]:
        term.attention.append(f"Only folders are read, so not {some(skipped, 4)}.")
    return Combined(term, [out / name for name in files])


def _drill_folders(paths: list[Path], out: Path) -> list[Path]:
    """A shell expands week* to week1.csv too, and puts week10 before week2."""
    paths = [path for path in paths if not path.is_file() and path.resolve() != out.resolve()]
    if paths == sorted(paths, key=str):
        paths = sorted(paths, key=lambda path: natural_key(str(path)))
    folders: dict[Path, Path] = {}
    for path in paths:
        folders.setdefault(path.resolve(), path)
    return list(folders.values())


def _graded(
    folders: list[Path], notes: list[str], progress: Progress
) -> Iterator[tuple[TermDrill, DrillScores]]:
    """One drill at a time, so that a long term takes little more memory than a week."""
    seen: dict[str, Path] = {}
    for done, folder in enumerate(folders, start=1):
        with opened_drill(folder) as drill:
            results = stored_results(folder, drill)
            scores = drill_scores(results) if results.possible else None
        progress("Marking", done, len(folders))
        if not results.sheets:
            notes.append(f"{folder} is not graded yet, and is left out.")
        elif scores is None:
            notes.append(f"Every problem of {folder} is void, so it is left out.")
        else:
            if (first := seen.setdefault(drill.id, folder)) != folder:
                notes.append(
                    f"{folder} is a copy of {first}. Both count, unless you leave one out."
                )
            yield TermDrill(str(folder), drill.title, drill.title, results.possible), scores


def _told_apart(drills: list[TermDrill]) -> list[TermDrill]:
    """Drills with one title also get their folders' names, or if need be their paths."""
    for whole in (False, True):
        uses = Counter(drill.label for drill in drills)
        drills = [
            one._replace(label=f"{one.title} ({one.folder if whole else _name(one.folder)})")
            if uses[one.label] > 1
            else one
            for one in drills
        ]
    return drills


def _name(folder: str) -> str:
    return Path(folder).resolve().name


def _unfinished(term: Term) -> Iterator[str]:
    unsettled = []
    for at, drill in enumerate(term.drills):
        scores = [one.handed_in[at] for one in term.students if at in one.handed_in]
        if waiting := sum(score.waiting > 0 for score in scores):
            unsettled.append(f"{counted(waiting, 'student')} in {drill.label}")
        if (absent := term.absent_from(at)) > len(scores):
            yield f"Most of the class ({absent:,}) is absent from {drill.label}. Is it all graded?"
    if unsettled:
        yield (
            f"Some marks are not settled, and may rise: {some(unsettled)}. The gradebook's flags "
            "say whose and why."
        )
