"""A roster with no header: on each line a name, an id, an address, or one of each."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from srm_drill.class_files.directory import ROUNDED_ID, bare_id
from srm_drill.class_files.headers import folded, known_role, one_line, words
from srm_drill.class_files.screening import has_left, is_summary
from srm_drill.class_files.source import Source
from srm_drill.core.errors import DrillError, quoted, shortened
from srm_drill.record.student import Student

ADDRESS = re.compile(r"[^\s<>,;()\"]{1,64}@[^\s<>,;()\"]{1,255}")
_BRACKETED_ADDRESS = re.compile(rf"[<(]?{ADDRESS.pattern}[>)]?")
_BULLET_OR_QUOTE = re.compile(r'^(?:\d{1,3}[.)]|[-*•])\s|=?"')
_BETWEEN_FIELDS = re.compile(r"[,;\t|]|(?<=\d{4}) ")
_TITLE = re.compile(r"^# |:$|\b(?:roster|class list|student list)\b|^sep=.?$", re.IGNORECASE)
_SUFFIX = re.compile(r", *(?:jr|sr|ii|iii|iv)\b", re.IGNORECASE)
_MAIL_PREFIX = re.compile(r"^(?:to|b?cc): *|mailto:", re.IGNORECASE)
_REMARK = re.compile(r"[,;\t(\[] *([^,;\t()\[\]]*)[)\]]?$")
_STAFF_ROLE = re.compile(r"(?i:teacher|instructor|professor|teaching assistant)|TA")
_LONGEST_LINE = 1000
_LINES_COMPARED = 50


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
    for number, line in _entries(source):
        if len(line) > _LONGEST_LINE:
            raise DrillError(f"{source.name}, row {number} is too long to be a student.")
        numbered = stands_apart and number == head[0][0] and re.search(r" \d", line)
        if not count and (numbered or _TITLE.search(line)):
            notes.append(f"{source.name}, row {number}: {quoted(line)} was skipped as a title.")
            continue
        if not folded(line):
            continue
        if not count and _is_unknown_header(source, number, line, notes):
            continue
        remark = _REMARK.search(line)
        role = remark[1].strip() if remark and "@" not in remark[1] else ""
        if is_summary([line]) or has_left(role) or _STAFF_ROLE.fullmatch(role):
            notes.append(
                f"{source.name}, row {number}: {quoted(line)} is not a student of the class, "
                "and was skipped."
            )
            continue
        if remark and role.casefold() in ("student", "enrolled"):
            line = line[: remark.start()]
        count += 1
        addresses = ADDRESS.findall(line)
        rest = _BULLET_OR_QUOTE.sub("", _BRACKETED_ADDRESS.sub("", line))
        fields = list(filter(None, map(one_line, _BETWEEN_FIELDS.split(rest))))
        ids = [bare_id(field) for field in fields if looks_like_id(field)]
        names = [field for field in fields if not looks_like_id(field)]
        if (
            max(len(addresses), len(ids)) > 1
            or len(names) > (3 if _SUFFIX.search(rest) else 2)
            or (len(head) == 1 and not ids + addresses and sum(" " in name for name in names) > 1)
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
        if may_be_header and ", " not in line:
            notes.append(
                f"{source.name} has no known header, so {quoted(line)} is taken for a student. "
                f"If it is a header, start again with --column first-name={shortened(names[0])} "
                f"--column last-name={shortened(names[1])}, or the other way around."
            )
        name = (", " if "," in rest else " ").join(names)
        if name or ids or addresses:
            yield number, Student("".join(ids) or None, name or None, "".join(addresses) or None)


def _entries(source: Source) -> Iterator[tuple[int, str]]:
    """The lines; one that was pasted from an e-mail's To field is split after each address."""
    for number, whole in source.lines():
        line = _MAIL_PREFIX.sub("", whole)
        entries, start, is_pasted = [], 0, True
        for match in _BRACKETED_ADDRESS.finditer(line) if line.count("@") > 1 else ():
            entries.append(line[start : match.end()].lstrip(",;\t "))
            is_pasted &= match[0][0] in "<(" or entries[-1].strip('"') == match[0]
            start = match.end()
        if not entries or not is_pasted or folded(line[start:]):
            entries = [line]
        yield from ((number, entry) for entry in entries)


def _is_unknown_header(source: Source, number: int, line: str, notes: list[str]) -> bool:
    """One word over ids or addresses is a header. Over full names, it may be a student."""
    parts = words(line)
    if not all(word.isalpha() for word in parts) or re.search("[@,;\t|]", line):
        return False
    below = [text for at, text in islice(source.lines(), _LINES_COMPARED) if at > number]
    if len(below) < 2:
        return False
    start = f"{source.name}, row {number}: {quoted(line)}"
    if len(parts) == 1 and all(looks_like_id(text) or ADDRESS.fullmatch(text) for text in below):
        notes.append(f"{start} was skipped as a header.")
        return True
    if len(parts) > 1:
        if any(known_role(word) for word in parts) and not line.istitle():
            notes.append(f"{start} was skipped as a header.")
            return True
        if line == line.capitalize() != line.lower() and all(map(str.istitle, below)):
            notes.append(f"{start} is taken for a student. If it is a heading, delete it.")
        return False
    # Names in a script without capitals, such as Chinese, are often one word.
    if line.lower() != line.upper() and all(len(words(text)) > 1 for text in below):
        notes.append(
            f"{start} is the only line of one word, and is taken for a student. "
            f"If it is a header, start again with --column name={shortened(line)}."
        )
    return False
