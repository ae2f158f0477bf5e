"""The sections that a roster divides a class into."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import TypeVar

from srm_drill.core.errors import shortened
from srm_drill.record.student import Student

Item = TypeVar("Item")

_LONGEST_BARE_NAME = 4
_LONGEST_PRINTED = 24


@lru_cache(maxsize=4096)
def natural_key(text: str) -> tuple[tuple[int, str], ...]:
    """Puts "Lab 2" before "Lab 10", and is the same for "lab 02"."""
    pieces = re.split("([0-9]+)", text.casefold())
    numbers = [piece.lstrip("0") for piece in pieces]
    return tuple(
        (len(numbers[at]), numbers[at]) if at % 2 else (0, " ".join(piece.split()))
        for at, piece in enumerate(pieces)
    )


def section_title(name: str) -> str:
    """A bare "2" or "B" says nothing by itself, while "Lab 2" does."""
    is_bare = 0 < len(name) <= _LONGEST_BARE_NAME or name.isdigit()
    return f"Section {name}" if is_bare and " " not in name else name


def section_heading(name: str) -> str:
    """Over a group in a divided class, which may be the students who have no section."""
    return section_title(name) or "No section"


class Sections:
    """False for a class with one section or none, which nothing divides."""

    def __init__(self, students: Iterable[Student | None]) -> None:
        spellings: dict[tuple[tuple[int, str], ...], str] = {}
        for student in students:
            if student and student.section:
                spellings.setdefault(natural_key(student.section), student.section)
        self._names = dict(sorted(spellings.items())) if len(spellings) > 1 else {}

    def __bool__(self) -> bool:
        return bool(self._names)

    def of(self, student: Student | None) -> str:
        """The section as the roster first spells it, or nothing."""
        return self._names.get(natural_key(student.section or ""), "") if student else ""

    def brief(self, student: Student | None) -> str:
        """To print beside a name. A long one loses the words that all sections have."""
        name = self.of(student)
        if len(name) > _LONGEST_PRINTED:
            name = " ".join(word for word in name.split() if word not in self._shared_words) or name
        return section_title(shortened(name, _LONGEST_PRINTED))

    @cached_property
    def _shared_words(self) -> set[str]:
        return set.intersection(*(set(name.split()) for name in self._names.values()))

    def divide(
        self, items: Iterable[Item], whose: Callable[[Item], Student | None]
    ) -> dict[str, list[Item]]:
        """By section, in the order given within each. Those with none are last, under ""."""
        groups: dict[str, list[Item]] = {name: [] for name in (*self._names.values(), "")}
        for item in items:
            groups[self.of(whose(item))].append(item)
        return {name: group for name, group in groups.items() if group}

    def order(self, items: Iterable[Item], whose: Callable[[Item], Student | None]) -> list[Item]:
        return [item for group in self.divide(items, whose).values() for item in group]
