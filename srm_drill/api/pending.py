"""A note that stands in a drill folder for as long as some of its sheets lack their files."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from srm_drill.core.errors import DrillError
from srm_drill.core.files import write_whole
from srm_drill.record.drill import Drill, Sheet
from srm_drill.record.storage import save_record

# The number is that of the first such sheet, counted from 1.
_NOTE = "INCOMPLETE-from-sheet-{}.txt"
_TEXT = (
    b"srm-drill has not finished writing this drill, so files are missing or out of date.\n"
    b"If it is no longer running, open a terminal in this folder and run: srm-drill export .\n"
)


def save_as_pending(folder: Path, drill: Drill, new_sheets: int) -> None:
    """Save the record. The note comes first, so that no kill can leave new sheets without it."""
    note = folder / _NOTE.format(len(drill.sheets) - new_sheets + 1)
    for number, stale in _notes(folder).items():
        if number > len(drill.sheets) - new_sheets:
            stale.unlink()
    write_whole(note, _TEXT)
    try:
        save_record(folder, drill)
    except DrillError:
        note.unlink()
        raise


def pending_sheets(folder: Path, drill: Drill) -> tuple[Sheet, ...]:
    return drill.sheets[min(_notes(folder), default=len(drill.sheets) + 1) - 1 :]


def clear_pending(folder: Path) -> None:
    for note in _notes(folder).values():
        note.unlink()


@contextmanager
def saying_how_to_finish(advice: str) -> Iterator[None]:
    """Add the advice to whatever stops the block: a refusal, a system error or Ctrl-C."""
    try:
        yield
    except DrillError as error:
        raise DrillError(f"{error} {advice}") from error
    except (OSError, KeyboardInterrupt) as error:
        error.add_note(advice)
        raise


def _notes(folder: Path) -> dict[int, Path]:
    numbered = {note.stem.rpartition("-")[2]: note for note in folder.glob(_NOTE.format("*"))}
    return {int(number): note for number, note in numbered.items() if number.isdecimal()}
