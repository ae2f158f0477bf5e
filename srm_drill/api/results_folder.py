"""Writing into results/, so that no person's file is lost and no old file passes for a new one."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import msgspec

from srm_drill.core.errors import DrillError, argument, counted
from srm_drill.core.files import free_path, write_whole
from srm_drill.export.feedback_paths import FEEDBACK, feedback_paths
from srm_drill.grading.register import InResults, Output
from srm_drill.grading.results import ClassResults

_OUTDATED = "results/outdated"
# It stands while results are written, and lists each file before it is, so that after a kill
# the next grading can tell its own files from edited ones.
_JOURNAL = "results/INCOMPLETE.txt"
_WARNING = (
    b"srm-drill has not finished these results, so some may show old marks.\n"
    b"If it has stopped, grade again; or, to finish a regrade, run: srm-drill regrade DIR\n"
    b"The lines below are for srm-drill.\n"
)


class ResultsFolder:
    """Names are paths inside the drill folder. `outputs` is kept up to date with what is there."""

    def __init__(
        self,
        folder: Path,
        results: ClassResults,
        outputs: dict[str, Output],
        inputs: Iterable[Path],
    ) -> None:
        self._folder = folder
        self._results = results
        self._outputs = outputs
        self._inputs = set(map(_identity, inputs)) - {None}
        self.files: list[Path] = []
        self.notes: list[str] = []

    def begin(self) -> None:
        """Put up the warning, or else take over the files of a grading that was cut off."""
        journal = self._folder / _JOURNAL
        if not journal.exists():
            write_whole(journal, _WARNING)
        for line in journal.read_bytes().splitlines():
            with suppress(ValueError, OSError):
                name, output = msgspec.json.decode(line, type=tuple[InResults, Output])
                if sha256((self._folder / name).read_bytes()).hexdigest() == output.sha256:
                    self._outputs[name] = output

    def end(self) -> None:
        """To be called once `outputs` is saved."""
        (self._folder / _JOURNAL).unlink()

    def write(self, name: str, data: bytes, on_request: bool = False) -> None:
        """`on_request` marks a file that a later grading may leave behind."""
        if _identity(self._folder / name) in self._inputs:
            given, name = name, self._free_name(name, "new")
            self.notes.append(
                f"{self._folder / given} is a file that you gave, so it stays as it is. "
                f"The new one is {self._folder / name}."
            )
            on_request = True
        elif self._is_edited(name, data):
            kept = self._free_name(name, "edited")
            self._move(name, kept)
            self.notes.append(
                f"{self._folder / name} had been edited, and is kept as {self._folder / kept}. "
                "To change a mark for good, use: srm-drill regrade --override"
            )
        output = Output(sha256(data).hexdigest(), self._marks_in(name) if on_request else "")
        with (self._folder / _JOURNAL).open("ab") as journal:
            journal.write(b"\n" + msgspec.json.encode((name, output)))
        write_whole(self._folder / name, data)
        self._outputs[name] = output
        self.files.append(self._folder / name)

    def set_aside_outdated(self, rewritten: tuple[str, ...]) -> None:
        """Move away each file that shows other marks than these.

        Files whose names start with one of `rewritten` are about to be replaced, so need no word.
        """
        untold = []
        for name, output in list(self._outputs.items()):
            if not output.marks or output.marks == self._marks_in(name):
                continue
            identity = _identity(self._folder / name)
            if identity in self._inputs:
                continue
            if identity:
                self._move(name, self._free_name(f"{_OUTDATED}/{Path(name).name}", "old"))
                untold += [] if name.startswith(rewritten) else [name]
            del self._outputs[name]
        if untold:
            what = Path(untold[0]).name if len(untold) == 1 else counted(len(untold), "file")
            options = dict.fromkeys(
                "--feedback" if name.startswith(FEEDBACK) else "--gradebook FILE" for name in untold
            )
            self.notes.append(
                f"Moved {what} to {self._folder / _OUTDATED}, as marks have changed since. "
                f"For new ones: srm-drill regrade {argument(self._folder)} {' '.join(options)}"
            )

    def _marks_in(self, name: str) -> str:
        """A student's feedback shows their marks, and any other file the whole class's."""
        return self._digests.get(name if "/feedback/" in name else "", "nobody's")

    @cached_property
    def _digests(self) -> dict[str, str]:
        def digest(value: object) -> str:
            return sha256(msgspec.json.encode(value, enc_hook=str)).hexdigest()[:16]

        void = sorted(self._results.void)
        sheets = {r.key: digest((r.marks, r.reasons, void)) for r in self._results.sheets}
        paths = feedback_paths(self._results)
        return {paths[key]: marks for key, marks in sheets.items()} | {"": digest(sheets)}

    def _is_edited(self, name: str, new: bytes) -> bool:
        try:
            data = (self._folder / name).read_bytes()
        except OSError:
            return False
        written = self._outputs.get(name)
        return data != new and not (written and written.sha256 == sha256(data).hexdigest())

    def _free_name(self, name: str, word: str) -> str:
        return free_path(self._folder / name, word).relative_to(self._folder).as_posix()

    def _move(self, name: str, to: str) -> None:
        try:
            (self._folder / to).parent.mkdir(exist_ok=True)
            (self._folder / name).rename(self._folder / to)
        except OSError as error:
            raise DrillError(
                f"{self._folder / name} is out of date and cannot be moved: {error.strerror}. "
                "If it is open in Excel or another program, close it."
            ) from error


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of one file, whatever its letter case or links."""
    with suppress(OSError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None
