"""All that was ever read for one student, and which of it counts."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from srm_drill.record.student import Student

# The flag of a row that has parts for which no table so far had a column.
LINE_NOT_READ, UNUSED_SHEET = "line not read", "blank sheet"
# Seconds since 1970 if the month comes first, and if the day does; equal once that is known.
When = tuple[float, float]
Event = Literal["read", "typed", "restored", "moved", "forgotten"]
# An answer's text, and why it waits for the instructor, if it does.
Cell = tuple[str, str]
_DECIMAL = re.compile(r"(-?)([0-9]*)[.,]([0-9]+)")


def _plain(text: str) -> str:
    """One text for 0.5000, .5 and 0,5, since a spreadsheet respells every number that it saves."""
    is_plain = text[-1:] != "0" and "," not in text and not text.startswith((".", "-."))
    if is_plain or not (number := _DECIMAL.fullmatch(text)):
        return text
    return f"{number[1]}{number[2] or 0}.{number[3].rstrip('0')}".removesuffix(".")


class Entry(Struct, omit_defaults=True):
    """One step of a student's history. No entry is removed, and no answer changes value."""

    # Where to find it, such as "answers.csv, row 9".
    source: str
    # Its turn among all the entries of the drill. Of two with one turn, the first stored counts.
    turn: int
    event: Event = "read"
    # By part id, as found.
    typed: dict[str, str] = {}
    # By part id, a flag that says why the answer waits for the instructor.
    waits: dict[str, str] = {}
    # By part id, where to see the answer as it was written.
    pictures: dict[str, str] = {}
    flags: list[str] = []
    when: When | None = None
    is_row: bool = False
    # Whether a blank here takes an earlier answer away.
    erases: bool = False
    # Whether nothing before it counts.
    starts_over: bool = False
    # Whether only a name, or clues that disagree, said whose it is.
    is_weak: bool = False
    # Whether it is a list without the sheet's code, which a classmate could have written.
    lacks_code: bool = False
    # The position in the history of the entry that this one corrects, or moves away.
    amends: int | None = None

    def cells(self) -> dict[str, Cell]:
        """The parts that it mentions."""
        return {
            part: (text, self.waits.get(part, ""))
            for part, text in self.typed.items()
            if text or self.erases or part in self.waits
        }

    def compared(self) -> dict[str, Cell]:
        """Its cells, alike for entries that differ only in how they spell their numbers."""
        return {part: (_plain(text), waits) for part, (text, waits) in self.cells().items()}

    def is_older_than(self, when: When | None) -> bool:
        return bool(self.when and when and self.when[0] < when[0] and self.when[1] < when[1])


class Submission(Struct):
    """The answers that count."""

    # By part id; a part that is not here is blank.
    typed: dict[str, str]
    waits: dict[str, str]
    pictures: dict[str, str]
    # By part id, the position in the history of the entry that gave the answer.
    origins: dict[str, int]
    source: str
    flags: list[str]
    # The parts that are blank for want of a column or a readable line, or on an unused sheet.
    unread: list[str]
    # The positions of the entries that would count if it were surer whose they are.
    outranked: set[int]
    # Whether the instructor chose the latest of the answers for this very student.
    is_confirmed: bool


class Paper(Struct, omit_defaults=True):
    """One student's work on a sheet."""

    sheet: str
    # Who it is, if the sheet has no name on it. Such a sheet may have many papers.
    student: Student | None = None
    history: list[Entry] = []
    # The marks when the results were last written.
    total: float | None = None

    @property
    def who(self) -> str:
        student = self.student or Student()
        return student.id or student.email or student.name or ""

    @property
    def key(self) -> str:
        """What tells it from every other paper, and names it in an option."""
        return f"{self.sheet}/{self.who}" if self.student else self.sheet

    def add(self, entry: Entry) -> int:
        self.history.append(entry)
        return len(self.history) - 1

    def remembered(self) -> range:
        """The positions of the entries since the answers were forgotten, unless they came back."""
        for at in reversed(range(len(self.history))):
            if self.history[at].event == "restored":
                break
            if self.history[at].event == "forgotten":
                return range(at + 1, len(self.history))
        return range(len(self.history))

    def versions(self, at: int | None) -> Iterator[int]:
        """This entry, and those that it is a correction of, the latest first."""
        while at is not None:
            yield at
            at = self.history[at].amends

    def _row(self, at: int | None) -> dict[str, Cell]:
        """What an entry's row says, with the columns that only its earlier versions had."""
        cells: dict[str, Cell] = {}
        for version in reversed(list(self.versions(at))):
            entry = self.history[version]
            cells = {p: cell for p, cell in cells.items() if p not in entry.typed}
            cells |= entry.compared()
        return cells

    def submission(self, part_ids: list[str], upto: int | None = None) -> Submission | None:
        """What counts, or did when there were `upto` entries. None is an absence."""
        standing = self._standing(upto)
        if not standing:
            return None
        history = self.history
        outranked = self._outranked(standing)
        origins = self._origins(
            {at: parts for at, parts in standing.items() if at not in outranked}
        )
        counting = [history[at] for at in standing if at in origins.values()]
        counting = counting or [history[max(standing)]]
        typed = {part: "" for at in standing for part in history[at].typed}
        typed |= {part: history[at].typed[part] for part, at in origins.items()}
        waits = {p: history[at].waits[p] for p, at in origins.items() if p in history[at].waits}
        pictures = {p: s for at in standing for p, s in history[at].pictures.items()}
        flags = [flag for entry in counting for flag in entry.flags] + list(waits.values())
        if len(standing) > 1 and self._has_repeat(standing):
            flags.append("repeat")
        is_row = counting[-1].is_row
        unread = [p for p in part_ids if p not in typed] if is_row or LINE_NOT_READ in flags else []
        flags += ["missing column"] * bool(unread and is_row)
        if pictures and not origins and counting[-1].event == "read":
            # An absent student's sheet may well be in the pile, and pale pencil may not scan.
            unread, flags = part_ids, [*flags, UNUSED_SHEET]
        return Submission(
            typed,
            waits,
            pictures,
            origins,
            counting[-1].source,
            list(dict.fromkeys(flags)),
            unread,
            outranked,
            is_confirmed=counting[-1].event != "read",
        )

    def restored(self, at: int, turn: int, part_ids: list[str]) -> Entry:
        """Brings back the answers as they stood with entry `at`, even if that did not count."""
        entry, then = self.history[at], self.submission(part_ids, at + 1)
        cells: dict[str, Cell] = dict.fromkeys(part_ids, ("", ""))
        if then:
            cells |= {part: (text, then.waits.get(part, "")) for part, text in then.typed.items()}
        cells |= entry.cells()
        return Entry(
            entry.source,
            turn,
            "restored",
            {part: text for part, (text, _) in cells.items()},
            {part: waits for part, (_, waits) in cells.items() if waits},
            then.pictures if then else {},
            erases=True,
            starts_over=True,
        )

    def _standing(self, upto: int | None) -> dict[int, set[str]]:
        """The entries in force, in their turns, each with the parts that it brought."""
        standing: dict[int, set[str]] = {}
        for at, entry in enumerate(self.history[:upto]):
            if entry.starts_over:
                standing = {}
            earlier = [version for version in self.versions(entry.amends) if version in standing]
            if entry.event == "moved":
                standing = {one: parts for one, parts in standing.items() if one not in earlier}
            elif entry.event != "forgotten":
                before = self._row(entry.amends)
                cells = entry.compared() if before else entry.cells()
                standing[at] = {part for part, cell in cells.items() if before.get(part) != cell}
                for version in earlier:
                    standing[version] -= standing[at] | (entry.typed.keys() - cells.keys())
        return {at: standing[at] for at in sorted(standing, key=self._rank)}

    def _rank(self, at: int) -> tuple[int, int]:
        return self.history[at].turn, -at

    def _outranked(self, standing: dict[int, set[str]]) -> set[int]:
        sure: set[str] = set()
        listed_with_code: set[str] = set()
        for at, parts in standing.items():
            entry = self.history[at]
            if not entry.is_weak:
                sure |= parts
                if entry.event == "read" and not (entry.is_row or entry.lacks_code):
                    listed_with_code |= parts
        return {
            at
            for at, parts in standing.items()
            if (self.history[at].is_weak and parts & sure)
            or (self.history[at].lacks_code and parts & listed_with_code)
        }

    def _origins(self, standing: dict[int, set[str]]) -> dict[str, int]:
        origins: dict[str, int] = {}
        latest: dict[str, When] = {}
        for at, parts in standing.items():
            entry = self.history[at]
            for part in (part for part in entry.typed if part in parts):
                if not entry.is_older_than(latest.get(part)):
                    origins[part] = at
                    if entry.when:
                        latest[part] = entry.when
        return origins

    def _has_repeat(self, standing: dict[int, set[str]]) -> bool:
        handed_in = [
            parts
            for at, parts in standing.items()
            if self.history[at].event == "read" and not self.history[at].erases
        ]
        return sum(map(len, handed_in)) > len(set().union(*handed_in))
