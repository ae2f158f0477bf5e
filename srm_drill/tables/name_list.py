"""A roster with no header: on each line a name, an id, an address, or one of each."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from srm_drill.core.errors import DrillError
from srm_drill.core.student import Student
from srm_drill.tables.directory import ROUNDED_ID, bare_id
from srm_drill.tables.headers import folded, one_line
from srm_drill.tables.source import Source, quoted

ADDRESS = re.compile(r"[^\s<>,;()\"]{1,64}@[^\s<>,;()\"]{1,255}")
_BRACKETED_ADDRESS = re.compile(rf"[<(]?{ADDRESS.pattern}[>)]?")
_BULLET_OR_QUOTE = re.compile(r'^(?:\d{1,3}[.)]|[-*•])\s|=?"')
_BETWEEN_FIELDS = re.compile(r"[,;\t|]|(?<=\d{4}) ")
_TITLE = re.compile(r"^# |:$|\b(?:roster|class list|student list)\b|^sep=.?$", re.IGNORECASE)
_SUFFIX = re.compile(r", *(?:jr|sr|ii|iii|iv)\b", re.IGNORECASE)
_LONGEST_LINE = 1000


def looks_like_id(text: str) -> bool:
    plain = re.fullmatch(r"[\w./-]+", bare_id(text)) or ROUNDED_ID.fullmatch(text)
    return bool(plain) and any(character.isdigit() for character in text)


def listed_students(source: Source, notes: list[str]) -> Iterator[tuple[int, Student]]:
    """The students of the text, or of a workbook's first tab, with their row numbers."""
    source = replace(source, tabs=dict(islice(source.tabs.items(), 1)))
    count = 0
    may_be_header = False
    # A first line that has a number in it and stands apart, such as "STAT 301", is a title.
    head = list(islice(source.lines(), 3))
    stands_apart = len(head) == 3 and head[1][0] > head[0][0] + 1 and head[2][0] == head[1][0] + 1
    for number, line in source.lines():
        if len(line) > _LONGEST_LINE:
            raise DrillError(f"{source.name}, row {number} is too long to be a student.")
        numbered = stands_apart and number == head[0][0] and re.search(r" \d", line)
        if not count and (numbered or _TITLE.search(line)):
            notes.append(f"{source.name}, row {number}: {quoted(line)} was skipped as a title.")
            continue
        if not folded(line):
            continue
        count += 1
        addresses = ADDRESS.findall(line)
        rest = _BULLET_OR_QUOTE.sub("", _BRACKETED_ADDRESS.sub("", line))
        fields = list(filter(None, map(one_line, _BETWEEN_FIELDS.split(rest))))
        ids = [bare_id(field) for field in fields if looks_like_id(field)]
        names = [field for field in fields if not looks_like_id(field)]
        if (
            max(len(addresses), len(ids)) > 1
            or len(names) > (3 if _SUFFIX.search(rest) else 2)
            or (may_be_header and (addresses or ids) and len(addresses + fields) > 1)
        ):
            raise DrillError(
                f"{source.name} has no column headed name, id or e-mail, and is not a list with "
                f"one student on each line (see row {number}). It starts with "
                f"{source.first_line()}. If those are headers, name them, as in "
                "--column id=HEADER --column name=HEADER."
            )
        # Two words over lines with ids or addresses are a header that is not known.
        may_be_header = count == 1 and len(names) == 2 and not (addresses or ids)
        name = (", " if "," in rest else " ").join(names)
        if name or ids or addresses:
            yield number, Student("".join(ids) or None, name or None, "".join(addresses) or None)
