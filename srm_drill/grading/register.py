"""submissions.json: the answers graded so far, so that one late file does not undo a class."""

from collections import Counter
from collections.abc import Mapping
from typing import ClassVar

from msgspec import Struct

from srm_drill.core.submission import Submission
from srm_drill.grading.stored import Stored


class Output(Struct, array_like=True):
    """A file in results/ as it was written."""

    sha256: str
    # For a file written only on request: a digest of the marks that it shows.
    marks: str = ""


class Register(Stored):
    NAME: ClassVar[str] = "submissions.json"
    # By sheet code.
    submissions: dict[str, Submission] = {}  # noqa: RUF012 (msgspec copies an empty default)
    # Each sheet's total when the results were last written.
    totals: dict[str, float] = {}  # noqa: RUF012
    outputs: dict[str, Output] = {}  # noqa: RUF012

    def take(self, given: Mapping[str, Submission], whole_files: bool) -> list[str]:
        """Put these answers in place of earlier ones for their sheets, and say what is odd."""
        notes = []
        for code in self._withdrawn(given) if whole_files else ():
            del self.submissions[code]
        for code, new in given.items():
            old = self.submissions.get(code)
            if old and _is_later(old, new):
                notes.append(f"{new.source} is older than {old.source}, which still counts.")
            else:
                self.submissions[code] = new
        return notes

    def _withdrawn(self, given: Mapping[str, Submission]) -> list[str]:
        """Sheets whose row was deleted from a file, or corrected to another sheet's.

        A new download may have an old file's name. It has few of the old rows, and withdraws none.
        """
        files = {new.file for new in given.values()} - {""}
        reread = {code: old for code, old in self.submissions.items() if old.file in files}
        gone = {code: old for code, old in reread.items() if code not in given}
        if not gone:
            return []
        had = Counter(old.file for old in reread.values())
        lost = Counter(old.file for old in gone.values())
        arrived = {_content(new) for code, new in given.items() if code not in reread}
        return [
            code
            for code, old in gone.items()
            if 2 * lost[old.file] <= had[old.file] or _content(old) in arrived
        ]


def _content(submission: Submission) -> tuple[str, ...]:
    return submission.file, *submission.typed.values()


def _is_later(old: Submission, new: Submission) -> bool:
    if old.file == new.file or not (old.when and new.when):
        return False
    return min(old.when) > max(new.when)


class Unfinished(Stored):
    """Answers typed at the prompts and not yet marked."""

    NAME: ClassVar[str] = "unfinished.json"
    # By sheet code, then by part id.
    typed: dict[str, dict[str, str]] = {}  # noqa: RUF012
