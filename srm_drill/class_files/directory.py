"""Finding a student from an id, user name, e-mail address or name as someone typed it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Generic, TypeVar

from srm_drill.class_files.headers import words
from srm_drill.record.student import Student

Key = TypeVar("Key")

# What Excel saves to CSV for a number of twelve digits or more.
ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)
_DECORATED_ID = re.compile(r'="(.*)"|[#\'](.*)|(\d+)\.0')


def bare_id(text: str) -> str:
    """An id without Brightspace's # or the wrapping that keeps its zeros in a spreadsheet."""
    match = _DECORATED_ID.fullmatch(text)
    return match[match.lastindex or 0] if match else text


def id_key(text: str) -> str:
    return bare_id("".join(unicodedata.normalize("NFKC", text).split())).casefold()


def name_key(name: str) -> str:
    """The same for "Roe, Ann" and "ann roe"."""
    return " ".join(sorted(words(name)))


def _without_zeros(key: str) -> str:
    return key.lstrip("0") if key.isdigit() else ""


class Directory(Generic[Key]):
    """Each look-up gives every student that fits; only a single one is a match."""

    def __init__(self, people: Mapping[Key, Student | None]) -> None:
        self._people = {key: student for key, student in people.items() if student}
        self._ids: dict[str, set[Key]] = defaultdict(set)
        self._aliases: dict[str, set[Key]] = defaultdict(set)
        self._numbers: dict[str, set[Key]] = defaultdict(set)
        for key, student in self._people.items():
            for text in filter(None, (student.id, student.email)):
                self._ids[id_key(text)].add(key)
            for text in student.aliases:
                self._aliases[id_key(text)].add(key)
            if number := _without_zeros(id_key(student.id or "")):
                self._numbers[number].add(key)

    def by_id(self, text: str) -> set[Key]:
        key = id_key(text)
        if key in self._ids:
            return self._ids[key]
        found = self.by_alias(text) | self.by_number(text)
        if not found and "@" in key:
            # Canvas lists user names and no addresses, while forms collect addresses.
            user = key.partition("@")[0]
            named = self._ids.get(user, set()) | self.by_alias(user)
            return {one for one in named if not self._people[one].email}
        return found

    def by_alias(self, text: str) -> set[Key]:
        return self._aliases.get(id_key(text), set())

    def by_number(self, text: str) -> set[Key]:
        """Those whose id is this number, with any leading zeros."""
        return self._numbers.get(_without_zeros(id_key(text)), set())

    def by_name(self, name: str) -> set[Key]:
        return self._names.get(name_key(name), set())

    @cached_property
    def _names(self) -> dict[str, set[Key]]:
        names = defaultdict(set)
        for key, student in self._people.items():
            if name := name_key(student.name or ""):
                names[name].add(key)
        return names

    def identify(self, student: Student) -> set[Key]:
        """Those who share an identifier with a student from another list of the class."""
        for text in filter(None, (student.id, student.email, *student.aliases)):
            candidates = self.by_id(text) | self.by_alias(text)
            if found := {key for key in candidates if _same(self._people[key], student, text)}:
                return found
        return set()

    def namesakes(self, student: Student) -> set[Key]:
        """Those with this student's name, unless an identifier shows them to be others."""
        return {
            key
            for key in self.by_name(student.name or "")
            if not any(map(_differ, _identifiers(self._people[key]), _identifiers(student)))
        }


def _identifiers(student: Student) -> tuple[str, str, str]:
    lms_number = next(filter(str.isdigit, student.aliases), "")
    return student.id or "", student.email or "", lms_number


def _differ(first: str, second: str) -> bool:
    """A number and a user name do not differ: they may be one person's, from two systems."""
    comparable = first and second and first.isdigit() == second.isdigit()
    return bool(comparable) and id_key(first).lstrip("0") != id_key(second).lstrip("0")


def _same(ours: Student, theirs: Student, shared: str) -> bool:
    """Whether the identifier that two entries share makes them one person."""
    if (ours.id or "").isdigit() and _differ(ours.id or "", theirs.id or ""):
        return False
    if shared.isdigit() and (shared in ours.aliases) != (shared in theirs.aliases):
        # An LMS's own number equals a school id by chance, unless the names bear it out.
        return bool(ours.name) and name_key(ours.name or "") == name_key(theirs.name or "")
    return True
