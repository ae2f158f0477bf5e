"""scanned-pages.msgpack: each page as it was read, with a crop of every answer."""

from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Struct

from srm_drill.class_files.scan_files import STORE_NAME
from srm_drill.core.errors import DrillError
from srm_drill.core.files import write_whole

_VERSION = 1


class Cell(Struct, omit_defaults=True, gc=False):
    """One answer, or a student's id."""

    text: str
    # Why it waits for the instructor, if it does.
    doubt: str = ""
    jpeg: bytes = b""
    # What the instructor says that it is.
    reviewed: str | None = None

    @property
    def settled(self) -> str | None:
        if self.reviewed is not None:
            return self.reviewed
        return None if self.doubt else self.text


class Page(Struct, omit_defaults=True):
    id: str
    source: str
    sheet: str
    # Positions in the drill's `answer_forms`, and in that form's `pages`.
    form: int
    number: int
    cells: dict[str, Cell]
    # The id grid. None on a named sheet.
    student: Cell | None = None
    # What stands for the student's name while nobody knows whose page this is.
    stand_in: str = ""
    # The ids of the pictures that it was read from: none if it is missing.
    pictures: list[str] = []
    # Whether it has changed since it was first graded, so that its blanks count too.
    is_revised: bool = False

    @property
    def student_id(self) -> str:
        return (self.student and self.student.settled) or ""

    @property
    def owner(self) -> tuple[str, str, str]:
        return self.sheet, self.student_id, self.stand_in

    def crop_id(self, part: str) -> str:
        """It changes with the picture, so that no review is applied to one that it did not see."""
        return f"{self.id}/{part}/{crc32(self.cells[part].jpeg):x}"


class Scans(Struct):
    version: int
    drill: str
    pages: list[Page] = []

    def crops(self) -> dict[str, tuple[Page, Cell]]:
        return {
            page.crop_id(part): (page, cell)
            for page in self.pages
            for part, cell in page.cells.items()
        }

    def save(self, folder: Path) -> None:
        write_whole(folder / STORE_NAME, msgspec.msgpack.encode(self))


def load_scans(folder: Path, drill_id: str) -> Scans:
    path = folder / STORE_NAME
    if not path.exists():
        return Scans(_VERSION, drill_id)
    advice = "Restore it from a copy, or delete it and grade the scans again."
    try:
        scans = msgspec.msgpack.decode(path.read_bytes(), type=Scans)
    except (OSError, ValueError) as error:
        raise DrillError(f"{path} is damaged or cannot be read. {advice}") from error
    if scans.version > _VERSION:
        raise DrillError(f"{path} was made by a newer srm-drill. Upgrade srm-drill to open it.")
    if scans.drill != drill_id:
        raise DrillError(f"{path} belongs to another drill. {advice}")
    return scans
