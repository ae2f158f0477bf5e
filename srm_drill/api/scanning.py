"""The part of a grading that is about scanned pages: reading them, and their review."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from srm_drill.class_files.response import Response
from srm_drill.core.errors import DrillError, argument, counted, some
from srm_drill.core.extras import install_command
from srm_drill.core.progress import Progress
from srm_drill.export.review_page import REVIEW_PAGE, review_page
from srm_drill.grading.register import Register
from srm_drill.grading.results import ClassResults
from srm_drill.record.drill import Drill
from srm_drill.scan.pile import Owner, Pile
from srm_drill.scan.review import apply_review, crops_to_review
from srm_drill.scan.sources import Source, sort_files
from srm_drill.scan.store import Page, load_scans

_LIBRARIES = ("cv2", "onnxruntime", "PIL", "pillow_heif", "pypdfium2", "rapidocr", "zxingcpp")


class Scanning:
    def __init__(self, folder: Path, drill: Drill) -> None:
        self._folder, self._drill = folder, drill
        self._scans = load_scans(folder, drill.id)
        self._has_changed = False

    def take(
        self, paths: Sequence[Path], register: Register, progress: Progress, attention: list[str]
    ) -> tuple[list[Response], list[Path]]:
        """The answers in the scans and review files among `paths`, and the other paths."""
        with TemporaryDirectory() as scratch:
            files = sort_files(paths, Path(scratch), attention)
            pages = self._read(files.scans, progress, attention)
        pile = Pile(self._drill, self._scans, attention)
        pile.add(pages)
        for source in files.reviews:
            try:
                for owner in apply_review(source, self._scans, pile, attention):
                    _withdraw(owner, register)
            except DrillError as error:
                attention.append(str(error))
        self._has_changed = bool(pile.touched)
        return list(pile.responses()), files.others

    def _read(self, scans: list[Source], progress: Progress, attention: list[str]) -> list[Page]:
        if not self._drill.answer_forms:
            attention += [
                f"{source.name} is not a spreadsheet or plain text. Save it as xlsx or as CSV "
                "UTF-8. Scans and photos are read only from pages of --format answer-sheet."
                for source in scans
            ]
            return []
        if not scans:
            return []
        if not all(map(_is_installed, _LIBRARIES)):
            raise DrillError(
                f"Reading {some([source.name for source in scans], 3)} needs the extra `scan`. "
                f"To add it, run: {install_command('scan')}"
            )
        from srm_drill.scan.reading import read_pile

        return read_pile(self._drill, scans, progress, attention)

    def save(self) -> None:
        if self._has_changed:
            self._scans.save(self._folder)

    def review(self, results: ClassResults) -> dict[str, bytes]:
        """The review page, if any page was scanned. What waits there is added to the attention."""
        if not self._scans.pages:
            return {}
        crops = list(crops_to_review(results, self._scans))
        answers = sum(bool(crop.part) for crop in crops if crop.doubt)
        pages = [crop for crop in crops if crop.doubt and not crop.part]
        results.attention += [f"{crop.where}: {crop.doubt}." for crop in pages]
        counts = [(answers, "scanned answer"), (len(pages), "student id")]
        if waiting := [counted(count, noun) for count, noun in counts if count]:
            results.attention.append(
                f"Waiting for your review: {some(waiting)}. Open {self._folder / REVIEW_PAGE}, "
                f"save its file, and run: srm-drill grade {argument(self._folder)} FILE"
            )
        return {REVIEW_PAGE: review_page(self._drill, crops)}

    def pictures(self) -> dict[str, bytes]:
        """Each answer's crop as a JPEG, by the id that results know it by."""
        return {key: cell.jpeg for key, (_, cell) in self._scans.crops().items() if cell.jpeg}


def _is_installed(library: str) -> bool:
    try:
        return find_spec(library) is not None
    except ImportError:
        return False


def _withdraw(owner: Owner, register: Register) -> None:
    """Forget answers that were filed under the wrong student. Their own pages are read again."""
    sheet, student_id, stand_in = owner
    for paper in register.papers:
        if (paper.sheet, paper.who) == (sheet, student_id or stand_in):
            register.forget(paper)
            paper.total = paper.total if student_id else None
