"""submissions.json: every answer read so far, and what was last written from them."""

import os
import time
from collections import defaultdict
from pathlib import Path
from typing import Annotated, ClassVar, NamedTuple, Self
from urllib.parse import quote, urlsplit

import msgspec
from msgspec import Meta, Struct

from srm_drill.grading.stored import Stored
from srm_drill.grading.submission import Entry, Paper, Submission, When

# Outdated files are moved by these names, so none may lead out of results/.
InResults = Annotated[str, Meta(pattern=r"^results/(feedback/)?\w[^/\\]*$")]


class Output(Struct, array_like=True):
    """A file in results/ as it was written."""

    sha256: str
    # For a file written only on request: a digest of the marks that it shows.
    marks: str = ""


class Place(NamedTuple):
    """An entry, by its paper's position in the register and its own in that paper's history."""

    paper: int
    entry: int


class Register(Stored):
    NAME: ClassVar[str] = "submissions.json"
    VERSION: ClassVar[int] = 2
    papers: list[Paper] = []
    # By path, quoted as in a URL, the rows that each file had when it was last read.
    files: dict[str, list[Place]] = {}
    turns: int = 0
    outputs: dict[InResults, Output] = {}

    def __post_init__(self) -> None:
        for rows in self.files.values():
            for paper, entry in rows:
                if not (0 <= paper < len(self.papers) and 0 <= entry < self._length(paper)):
                    raise ValueError("a file's row is not among the answers")
        for one in self.papers:
            for at, step in enumerate(one.history):
                if step.amends is not None and not 0 <= step.amends < at:
                    raise ValueError("a correction comes before what it corrects")

    def _length(self, paper: int) -> int:
        return len(self.papers[paper].history)

    def next_turn(self) -> int:
        self.turns += 1
        return self.turns

    def entry(self, place: Place) -> Entry:
        return self.papers[place.paper].history[place.entry]

    def submissions(self, part_ids: list[str]) -> dict[int, Submission]:
        """By the paper's position, for those who are not absent."""
        found = enumerate(paper.submission(part_ids) for paper in self.papers)
        return {at: submission for at, submission in found if submission}

    def forget(self, paper: Paper) -> None:
        paper.add(Entry("regrade --forget", self.next_turn(), "forgotten", starts_over=True))

    def restore(self, paper: Paper, at: int, part_ids: list[str]) -> None:
        paper.add(paper.restored(at, self.next_turn(), part_ids))

    @classmethod
    def upgraded(cls, text: str) -> Self:
        """Version 1 held each sheet's latest answers, and at most one set that those replaced."""
        old = msgspec.json.decode(text, type=_Register1)
        register = cls(cls.VERSION, old.drill, outputs=old.outputs)
        files = defaultdict(list)
        for code, latest in old.submissions.items():
            paper = Paper(code, total=old.totals.get(code))
            for one in filter(None, (latest.replaces, latest)):
                at = paper.add(one.entry(register.next_turn()))
                if one.file:
                    files[_path_of(one.file)].append(Place(len(register.papers), at))
            register.papers.append(paper)
        register.files = dict(files)
        return register


class _Submission1(Struct):
    typed: dict[str, str]
    source: str
    flags: list[str] = []
    file: str = ""
    when: When | None = None
    replaces: "_Submission1 | None" = None

    def entry(self, turn: int) -> Entry:
        return Entry(
            self.source,
            turn,
            "read" if self.file else "typed",
            self.typed,
            flags=[flag for flag in self.flags if flag != "missing column"],
            when=self.when if self.when and min(self.when) <= time.time() else None,
            is_row=", row " in self.source,
            starts_over=True,
            is_weak="matched by name" in self.flags,
        )


class _Register1(Struct):
    drill: str
    submissions: dict[str, _Submission1] = {}
    totals: dict[str, float] = {}
    outputs: dict[InResults, Output] = {}


def _path_of(uri: str) -> str:
    from urllib.request import url2pathname

    return quote(os.fsencode(Path(url2pathname(urlsplit(uri).path))))


class Unfinished(Stored):
    """Answers typed at the prompts and not yet marked."""

    NAME: ClassVar[str] = "unfinished.json"
    # By the paper's key, then by part id.
    typed: dict[str, dict[str, str]] = {}
