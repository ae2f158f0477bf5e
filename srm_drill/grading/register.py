"""submissions.json: the answers graded so far, so that one late file does not undo a class."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from srm_drill.class_files.response import some
from srm_drill.grading.stored import Stored
from srm_drill.grading.submission import Submission

# Outdated files are moved by these names, so none may lead out of results/.
InResults = Annotated[str, Meta(pattern=r"^results/(feedback/)?\w[^/\\]*$")]


class Output(Struct, array_like=True):
    """A file in results/ as it was written."""

    sha256: str
    # For a file written only on request: a digest of the marks that it shows.
    marks: str = ""


class Register(Stored):
    NAME: ClassVar[str] = "submissions.json"
    # By sheet code.
    submissions: dict[str, Submission] = {}
    # Each sheet's total when the results were last written.
    totals: dict[str, float] = {}
    outputs: dict[InResults, Output] = {}

    def take(self, given: Mapping[str, Submission], whole_files: bool) -> list[str]:
        """Put these answers in place of earlier ones for their sheets, and say what is odd."""
        had = Counter(old.file for old in self.submissions.values())
        has = Counter(new.file for new in given.values())
        notes = self._withdraw(given) if whole_files else []
        for code, new in given.items():
            old = self.submissions.get(code)
            if old and old.file != new.file:
                replaced = old.replaces
                if _is_later(old, new) or (whole_files and replaced and new.is_same_as(replaced)):
                    notes.append(
                        f"{new.source} is not marked: sheet {code} has later answers "
                        f"({old.source}). To drop those, run regrade with --forget {code}."
                    )
                    continue
                if has[new.file] == 1:
                    from_class = old.file and had[old.file] > 1 and old.typed != new.typed
                    new.replaces = old if from_class else replaced
            elif old:
                new.replaces = old.replaces
            self.submissions[code] = new
        return notes

    def _withdraw(self, given: Mapping[str, Submission]) -> list[str]:
        """Drop each sheet whose row was deleted from its file, or corrected to another sheet's.

        A new download may have an old file's name. It has few of the old rows, and withdraws none.
        """
        files = {new.file for new in given.values()} - {""}
        reread = {code: old.file for code, old in self.submissions.items() if old.file in files}
        gone = {code: file for code, file in reread.items() if code not in given}
        had, lost = Counter(reread.values()), Counter(gone.values())
        kept = []
        for code, file in gone.items():
            if 2 * lost[file] <= had[file]:
                del self.submissions[code]
            else:
                kept.append(code)
        if not kept:
            return []
        return [
            f"The answers graded earlier for {some(kept)} still count, though their file no longer "
            "holds them. To drop a sheet's, run regrade with --forget CODE."
        ]


def _is_later(old: Submission, new: Submission) -> bool:
    return bool(old.when and new.when and min(old.when) > max(new.when))


class Unfinished(Stored):
    """Answers typed at the prompts and not yet marked."""

    NAME: ClassVar[str] = "unfinished.json"
    # By sheet code, then by part id.
    typed: dict[str, dict[str, str]] = {}
