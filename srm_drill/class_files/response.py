"""One row or list of answers as it was found, before it is known whose it is."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from srm_drill.grading.submission import When


@dataclass
class Response:
    source: str
    typed: dict[str, str]
    file: str = ""  # the full path of the file that it is in
    code: str = ""
    ids: list[str] = field(default_factory=list)  # ids, user names and addresses
    name: str = ""
    when: When | None = None
    table: str | None = None  # the table that this is a row of; None for a list
    anonymous: bool = False  # the file has no place to say whose it is
    fault: str = ""  # why it cannot be marked
    # How some parts would read if an unquoted decimal comma had split the first one's number.
    rejoined: list[dict[str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    # By part, a flag that says why its answer waits for the instructor.
    waits: dict[str, str] = field(default_factory=dict)
    # By part, where to see the answer as it was written.
    pictures: dict[str, str] = field(default_factory=dict)
    erases: bool = False  # a blank here takes an earlier answer away
    is_weak: bool = False  # only a name, or clues that disagree, say whose it is


class Parts:
    """The part ids of a drill, and the labels that people write for them."""

    PREFIX = r"(?:(?:question|problem|part|q|p)\.? ?|#)?"
    _HEADER = re.compile(
        PREFIX + r"\(?(\d{1,3})"
        r"(?:([a-z]{1,2})(?![a-z0-9])|[ ._-]{0,2}\(?([a-z]{1,2})(?=$|[.:)])|(?=$|[\s:)]|\.(?!\d)))",
        re.IGNORECASE,
    )

    _CLOSING_LABEL = re.compile(r"[(\[](\d{1,3}[a-z]{1,2})[)\]]\s*$", re.IGNORECASE)

    def __init__(self, ids: Sequence[str]) -> None:
        self.ids = list(ids)
        self._by_label = {part: part for part in ids}
        numbers = [part.rstrip("abcdefghijklmnopqrstuvwxyz") for part in ids]
        counts = Counter(numbers)
        self._by_label |= {n: part for n, part in zip(numbers, ids, strict=True) if counts[n] == 1}

    def find(self, label: str) -> str | None:
        """The part "1a" or, if problem 4 has only one, "4"."""
        return self._by_label.get(label.lower().lstrip("0"))

    def heading(self, header: str) -> str | None:
        """The part that a header such as "1a. Winner", "Q1(a)" or "Winner (1a)" stands for."""
        match = self._HEADER.match(header.strip())
        if match and (part := self.find(match[1] + (match[2] or match[3] or ""))):
            return part
        closing = self._CLOSING_LABEL.search(header[-12:])
        return self.find(closing[1]) if closing else None
