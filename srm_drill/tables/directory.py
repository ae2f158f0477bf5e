"""Finding a student from an id, user name, e-mail address or name as someone typed it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Generic, TypeVar

from srm_drill.core.student import Student
from srm_drill.tables.headers import words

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
        for text in filter(None, (student.id, student.email)):
            if found := {key for key in self.by_id(text) if self._may_be(key, student)}:
                return found
        found = set()
        for alias in student.aliases:
            # A bare number here is an LMS's own, and is not comparable with a school id.
            found |= self.by_alias(alias) if alias.isdigit() else self.by_id(alias)
        return {key for key in found if self._may_be(key, student)}

    def namesakes(self, student: Student) -> set[Key]:
        """Those with this student's name, unless an id or address shows them to be others."""
        return {
            key
            for key in self.by_name(student.name or "")
            if not _differ(self._people[key].id, student.id)
            and not _differ(self._people[key].email, student.email)
        }

    def _may_be(self, key: Key, student: Student) -> bool:
        """Two school numbers that differ outweigh a shared address or an equal LMS number."""
        ours, theirs = self._people[key].id or "", student.id or ""
        numbers = ours.isdigit() and theirs.isdigit()
        return not (numbers and _differ(ours, theirs))


def _differ(first: str | None, second: str | None) -> bool:
    return bool(first and second and id_key(first).lstrip("0") != id_key(second).lstrip("0"))
