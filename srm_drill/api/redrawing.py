"""Giving some of a drill's problems new numbers, before it is handed out."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from srm_drill.api.pending import save_as_pending, saying_how_to_finish
from srm_drill.api.writing import Written, write_formats
from srm_drill.core.errors import DrillError, argument
from srm_drill.core.files import StrPath
from srm_drill.core.progress import Progress, unwatched
from srm_drill.export.formats import WHOLE_DRILL
from srm_drill.export.job import Job
from srm_drill.generate.again import redrawn
from srm_drill.grading.decisions import Decisions
from srm_drill.grading.register import Register, Unfinished
from srm_drill.record.drill import Drill
from srm_drill.record.storage import BEFORE_REDRAW, RECORD_NAME, opened_drill

_SIGNS_OF_GRADING = (Register.NAME, Decisions.NAME, Unfinished.NAME)
_PRINTED = ("handouts", "keys", "answers.xlsx", "answers-late-*.xlsx", "answer-sheets*.json")


def redraw(folder: StrPath, problems: Iterable[int], *, progress: Progress = unwatched) -> Written:
    """Draw these problems again on every sheet, and write the drill's files anew."""
    folder, numbers = Path(folder), list(problems)
    if not numbers:
        raise DrillError("Say which problem to draw again, with --problem N.")
    with opened_drill(folder) as drill:
        if any((folder / name).exists() for name in _SIGNS_OF_GRADING):
            raise DrillError(
                f"{folder} has been graded, so its problems must stay as they are. To take one out "
                f"of the marks: srm-drill regrade {argument(folder)} --void {numbers[0]}. For a "
                f"retake: srm-drill make NEW-FOLDER --like {argument(folder)}"
            )
        new, formats = redrawn(drill, numbers, progress), _formats_in(folder, drill)
        finish = f"To write the files again, run: srm-drill export {argument(folder)}"
        # First, so that no interruption leaves an old printout beside the new key.
        with saying_how_to_finish(f"Nothing was redrawn. {finish}"):
            kept = _set_aside(folder)
            save_as_pending(folder, new, len(new.sheets))
        note = (
            "Every sheet has a new code, so earlier printouts cannot be graded: print them again, "
            f"and replace any that you uploaded. The earlier files are in {kept}."
        )
        return write_formats(folder, Job(new, new.sheets, progress, [note]), formats)


def _formats_in(folder: Path, drill: Drill) -> list[str]:
    """Those that it was made in, and those exported since."""
    own = f"handouts/*{drill.sheets[0].code}"
    signs = {
        "pdf": "keys/key*.pdf",
        "student-pdf": f"{own}.pdf",
        "html": f"{own}.html",
        "answer-sheet": "handouts/answer-sheets*.pdf",
        **WHOLE_DRILL,
    }
    found = [name for name, pattern in signs.items() if any(folder.glob(pattern))]
    has_quiz = drill.quiz or drill.is_only_a_quiz
    return [name for name in dict.fromkeys([*drill.formats, *found]) if name != "quiz" or has_quiz]


def _set_aside(folder: Path) -> Path:
    """Nothing is deleted, since a person may have typed in the entry table or added a file."""
    kept = next(path for n in count(1) if not (path := folder / BEFORE_REDRAW / str(n)).exists())
    kept.mkdir(parents=True)
    (kept / RECORD_NAME).write_bytes((folder / RECORD_NAME).read_bytes())
    for pattern in (*_PRINTED, *WHOLE_DRILL.values()):
        for path in list(folder.glob(pattern)):
            path.rename(kept / path.name)
    return kept
