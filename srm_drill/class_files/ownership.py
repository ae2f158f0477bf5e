"""Whose sheet a response belongs to. When its clues conflict, it is nobody's."""

import re
import string
import unicodedata
from collections.abc import Iterator, Mapping

from srm_drill.class_files.directory import ROUNDED_ID, Directory
from srm_drill.class_files.response import Response
from srm_drill.core.errors import DrillError, quoted, shortened, some
from srm_drill.record.student import Student

_CODE_CHARACTERS = string.ascii_uppercase + string.digits


class Unplaced(Exception):
    """Why a response belongs to no sheet, and the sheets that it may have been meant for."""

    def __init__(self, reason: str, sheets: set[str]) -> None:
        super().__init__(reason)
        self.sheets = sheets


def describe(code: str, student: Student | None) -> str:
    return f"{shortened(student.label)} (sheet {code})" if student else f"sheet {code}"


def code_key(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).upper()


def _one_slip_from(code: str) -> Iterator[str]:
    """Trying each slip takes the same time however many sheets there are."""
    for index in range(len(code) + 1):
        before, after = code[:index], code[index:]
        yield before + after[1:]
        yield before + after[1:2] + after[:1] + after[2:]
        for character in _CODE_CHARACTERS:
            yield before + character + after
            yield before + character + after[1:]


class Owners:
    def __init__(self, people: Mapping[str, Student | None]) -> None:
        self._people = people
        self._directory = Directory(people)
        self._has_roster = any(people.values())
        self._longest_code = max(map(len, people), default=0)

    def describe(self, code: str) -> str:
        return describe(code, self._people[code])

    def chosen(self, text: str, option: str = "--sheet") -> str:
        """The sheet that an option names, by its code or by its student."""
        if code_key(text) in self._people:
            return code_key(text)
        found = self._directory.by_id(text) or self._directory.by_name(text)
        if len(found) == 1:
            return min(found)
        if found:
            candidates = some([*map(self.describe, sorted(found))], 4)
            raise DrillError(f"{option}: {quoted(text)} could be {candidates}. Give the code.")
        raise DrillError(f"{option}: {self._unknown_code(text, self._near(text))}")

    def on_roster(self, response: Response) -> Student | None:
        found = self._students(response)
        return self._people[min(found)] if len(found) == 1 else None

    def place(self, response: Response, default: str | None) -> str:
        """The response's sheet; what was odd about it goes into its notes and flags."""
        code = code_key(response.code)
        if code in self._people:
            self._confirm(response, code)
            return code
        found = self._students(response)
        if code:
            return self._despite_code(response, found)
        if len(found) == 1:
            if not any(map(self._directory.by_id, response.ids)):
                response.is_weak = default not in found
                if self._gave_id(response):
                    self._note_unknown_id(response, min(found), "matched by name")
            if default is None or not response.anonymous or default in found:
                return min(found)
            found = found | {default}
        if found:
            raise Unplaced(
                f"{self._clues(response)} could be {some([*map(self.describe, sorted(found))], 4)}"
                ". Add the sheet code.",
                found,
            )
        if default and (response.anonymous or (response.table is None and not self._has_roster)):
            return default
        only = next(iter(self._people)) if len(self._people) == 1 else None
        if only and not (self._has_roster and response.ids):
            return only
        raise Unplaced(self.nobody(response), set())

    def _students(self, response: Response) -> set[str]:
        """Those whom every known id and name fits, or if they conflict, all whom any fits."""
        directory = self._directory
        sets = [found for text in response.ids if (found := directory.by_id(text))]
        named = directory.by_name(response.name) if response.name else set()
        if not sets:
            return named or next(filter(None, map(directory.by_name, response.ids)), set())
        # The name counts too: with ids in sequence, a slip in one gives a classmate's.
        sets += [named] if named else []
        return set.intersection(*sets) or set.union(*sets)

    def _confirm(self, response: Response, code: str) -> None:
        student = self._people[code]
        if student is None:
            return
        directory = self._directory
        by_id = [directory.by_id(text) | directory.by_number(text) for text in response.ids]
        known = [found for found in by_id if found]
        if known and all(code in found for found in known):
            return
        others = set().union(*known) - {code} if known else self._students(response)
        if others and code not in others:
            raise Unplaced(
                f"the code and the id disagree: the code is that of {self.describe(code)}, but "
                f"{self._clues(response)} is {self.describe(min(others))}. Correct the wrong one.",
                {code, *others},
            )
        if student.id and self._gave_id(response):
            response.is_weak = code not in directory.by_name(response.name)
            self._note_unknown_id(response, code, "code and id disagree")

    def _gave_id(self, response: Response) -> bool:
        """A private address, or a name in the student column, is not a mistyped id."""
        return any("@" not in text and not self._directory.by_name(text) for text in response.ids)

    def _note_unknown_id(self, response: Response, code: str, flag: str) -> None:
        response.notes.append(
            f"no student has the id {quoted(response.ids[0])} ({flag}); marked as "
            f"{self.describe(code)}. Check that this is right."
        )
        response.flags.append(flag)

    def _despite_code(self, response: Response, students: set[str]) -> str:
        """A slip in the code is forgiven if the id bears it out; another drill's code is not."""
        near = self._near(response.code)
        if len(near & students) == 1:
            code = min(near & students)
            response.notes.append(
                f"{self._unknown_code(response.code, {code})} Marked as {self.describe(code)}, "
                f"going by {self._clues(response)}."
            )
            response.flags.append("unknown code")
            response.is_weak = not any(map(self._directory.by_id, response.ids))
            return code
        reason = self._unknown_code(response.code, near)
        if len(students) == 1:
            reason += f" By {self._clues(response)} it would be {self.describe(min(students))}."
        raise Unplaced(reason, near | students)

    def _near(self, text: str) -> set[str]:
        code = code_key(text)
        if len(code) > self._longest_code + 1:
            return set()
        return self._people.keys() & _one_slip_from(code)

    def _unknown_code(self, text: str, near: set[str]) -> str:
        start = f"no sheet has the code {shortened(text)}"
        if near:
            return f"{start}; did you mean {' or '.join(sorted(near)[:3])}?"
        return (
            f"{start}; check it against the worksheet, and that this is the right drill. "
            "A sheet printed before a redraw cannot be graded."
        )

    def _clues(self, response: Response) -> str:
        return " with ".join(map(quoted, filter(None, [*response.ids, response.name])))

    def nobody(self, response: Response) -> str:
        if any(map(ROUNDED_ID.fullmatch, response.ids)):
            return (
                f"a spreadsheet has rounded the id to {self._clues(response)}. "
                "Use the file as it was downloaded, or save it as xlsx."
            )
        if self._has_roster and (response.ids or response.name):
            return f"no student is {self._clues(response)}. Correct it, or add the sheet code."
        if response.table is None:
            return 'nothing says whose answers these are. Add a line "sheet: CODE", or use --sheet.'
        if response.anonymous:
            return "no column says whose answers these are. Add one headed sheet, or use --sheet."
        return "the sheet code is missing. Add it in a column headed sheet."
