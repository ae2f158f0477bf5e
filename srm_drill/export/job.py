"""What every format is given, and how it names its files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from srm_drill.core.files import file_stem
from srm_drill.core.progress import Progress, unwatched
from srm_drill.record.drill import Drill, Sheet

if TYPE_CHECKING:
    from concurrent.futures import Future

    from srm_drill.bank.recipe import Kind
    from srm_drill.compose.course import Course

# Each file's path inside the drill folder, with / between folders, and its bytes.
Files = Iterator[tuple[str, bytes]]


class Mock(NamedTuple):
    """How a course's page draws a mock exam."""

    minutes_each: float
    # By a recipe's topics, kind and type. With none, the exam is the drill's own problems.
    counts: dict[tuple[tuple[str, ...], "Kind | None", str], int]


@dataclass
class Job:
    drill: Drill
    # The sheets to write: all of them, or only the late ones just added. A format that has one
    # file for the whole drill writes `drill.sheets` regardless.
    sheets: tuple[Sheet, ...]
    progress: Progress = unwatched
    # Things that the instructor should know, added by the formats.
    notes: list[str] = field(default_factory=list)
    # PDFs already being typeset, by path.
    started: dict[str, "Future[bytes]"] = field(default_factory=dict)
    # For a quiz that is a course or an exam.
    course: "Course | None" = None
    mock: Mock | None = None

    def batches(self) -> Iterator[tuple[str, tuple[Sheet, ...]]]:
        """The sheets made together, with their files' suffix: "", then "-late-1" and so on."""
        for batch, sheets in groupby(self.sheets, lambda sheet: sheet.batch):
            yield f"-late-{batch}" if batch else "", tuple(sheets)


def in_volumes(sheets: Sequence[Sheet], size: int) -> Iterator[tuple[str, Sequence[Sheet]]]:
    """So many at a time, with their file's suffix: "-1" and so on, or "" if one holds them all."""
    firsts = range(0, len(sheets), size)
    for number, first in enumerate(firsts, start=1):
        suffix = f"-{number:0{len(str(len(firsts)))}d}" if len(firsts) > 1 else ""
        yield suffix, sheets[first : first + size]


def sheet_stem(sheet: Sheet) -> str:
    """The name of one sheet's own file, such as Ann-Roe-K7QF2M."""
    name = file_stem(sheet.student.label) if sheet.student else ""
    return f"{name}-{sheet.code}" if name else sheet.code
