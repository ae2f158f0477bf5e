"""One student's answers, a line for each part; the HTML worksheet saves this form."""

import re
from collections.abc import Iterator

from srm_drill.class_files.answer_run import RUN, split_run
from srm_drill.class_files.headers import known_role
from srm_drill.class_files.marks_report import refuse_table_without_answers
from srm_drill.class_files.response import Parts, Response
from srm_drill.class_files.source import Source
from srm_drill.class_files.timestamps import read_times
from srm_drill.core.errors import DrillError, quoted, some
from srm_drill.grading.submission import LINE_NOT_READ

_START = r'(?:[-*•] )?"?' + Parts.PREFIX + r"\(?(\d{1,3})"
_END = r'"?(?:[.)]? *[:=：,;\t]|\)|\.(?!\d)| +[-–—] | |$)(.*)'
# "1a" and "1(a)"; then "4", so that "4 A" is an answer; then "1 a".
_LABELS = [
    re.compile(_START + letters + _END, re.IGNORECASE | re.DOTALL)
    for letters in (r"\(?([a-z]{1,2})", "()", r"[ ._-]{1,2}\(?([a-z]{1,2})")
]
_DETAIL = re.compile(r'"?([^:=：,;\t"]{2,30})"?[:=：,;\t](.*)', re.DOTALL)
_SHEET = re.compile(r"(sheet(?: code)?) (.*)", re.IGNORECASE)
_PROBLEM = re.compile(Parts.PREFIX + r"(\d{1,3})(?:[.:)]$)?", re.IGNORECASE)
_LETTER_ONLY = re.compile(r"\(?[a-z][.:)]\s*\S", re.IGNORECASE)
_CHOICE = re.compile(r"(\d{1,3})([A-Eb-e])")  # "4B"; but "4a" is a part left blank
_NEXT_ON_THE_LINE = re.compile(r"[,;\s](?=\d{1,3}[a-z]{1,2}:)", re.IGNORECASE)
# The HTML worksheet writes this above a line for each box, whatever was typed in the box.
_SAVED_BY_PAGE = re.compile(r"saved: \d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}Z")
# Any other line above the first answer is taken for a title.
_LIKE_AN_ANSWER = re.compile(r"\W*(?:\d|[a-z][.:)]|.*\b\d+[a-z]\b.*[:=])", re.IGNORECASE)
_CSV_QUOTED = re.compile(r'"(.*)"', re.DOTALL)
_RUN_LABEL = re.compile(r"^(?:(?:my )?answers|responses|\d+[-–]\d+) ?[:=,;\t]? *", re.IGNORECASE)
_NUMBERED_LETTER = re.compile(r"(\d{1,3})[.):]? ?([A-E])(?:[,;\s]+|$)")
_OWNED_RUN = re.compile(r"\S{3,}[,;\s]+[A-E*_-]{4,}")
_MOST_LINES = 100_000


def read_list(source: Source, parts: Parts) -> Response | None:
    """The answers in a file, or None if no line of it is one."""
    response = Response(source.name, {})
    details: dict[str, str] = {}
    strays = []
    runs: list[tuple[int, str]] = []
    for count, (number, line) in enumerate(_entries(source)):
        if count > _MOST_LINES:
            return None
        if answer := _answer(line, parts):
            part, value = answer
            earlier = response.typed.get(part)
            if earlier and value and earlier != value:
                response.notes.append(
                    f"line {number} answers {part} again; {quoted(value)} counts, "
                    f"not {quoted(earlier)}."
                )
                response.flags = ["part repeated"]
            response.typed[part] = value or earlier or ""
        elif (match := _DETAIL.match(line) or _SHEET.match(line)) and (
            known := known_role(match[1])
        ):
            role, value = known[0], _value(match[2])
            if details.setdefault(role, value) != value and role in ("sheet", "student", "id"):
                raise DrillError(
                    f"{source.name}, line {number}: a second {role} starts here. "
                    "Give each student a file, or use a table with a row for each."
                )
        elif not response.typed and RUN.fullmatch(run := _RUN_LABEL.sub("", line[:1000])):
            runs.append((number, run))
        elif not line.startswith("#") and (response.typed or _LIKE_AN_ANSWER.match(line[:99])):
            strays.append(f"{number} ({quoted(line)})")
    if runs and not response.typed:
        run, place = " ".join(run for _, run in runs), f"{source.name}, line {runs[0][0]}"
        response.typed = dict(zip(parts.ids, split_run(run, len(parts.ids), place), strict=True))
    else:
        strays += [f"{number} ({quoted(run)})" for number, run in runs]
    if not response.typed:
        if _OWNED_RUN.fullmatch(next(source.lines(), (0, ""))[1][:1000]):
            raise DrillError(
                f"{source.name} has no header. Write it as a table under the header "
                '"student,answers" or "sheet,answers", with a comma before each run of letters.'
            )
        return None
    response.notes += source.notes
    if strays:
        response.notes.append(
            f"no part of this drill is named on line {some(strays, 4)}. "
            f'Write each answer as "{parts.ids[0]}: answer".'
        )
        response.flags.append(LINE_NOT_READ)
    response.code = details.get("sheet", "")
    response.ids = [details[r] for r in ("id", "student", "login", "email") if details.get(r)]
    response.name = details.get("name", "")
    response.when = read_times([details.get("time", "")])[0]
    response.anonymous = not (response.code or response.ids)
    return response


def is_turned(source: Source, parts: Parts) -> bool:
    """Whether a header of three or more cells stands over as wide a row for each part."""
    refuse_table_without_answers(source)
    for rows in source.openings():
        wide = [cells for _, cells in rows if sum(bool(cell.strip()) for cell in cells[1:]) > 1]
        is_part = [_is_label(cells[0], parts) for cells in wide]
        if sum(is_part) > 1 and not is_part[0]:
            return True
    return False


def _is_label(cell: str, parts: Parts) -> bool:
    """A part, with or without its title, and not a line that goes on to its answer."""
    return bool(parts.heading(cell)) and not re.search(r"[:=]|\s\d+$", cell)


def _entries(source: Source) -> Iterator[tuple[int, str]]:
    """The lines, with "1a: tie; 1b: 0.4" as two, and "b) 0.4" under "Problem 1" as "1b) 0.4"."""
    problem = ""
    after_heading = from_page = False
    for number, line in source.lines():
        from_page = from_page or bool(_SAVED_BY_PAGE.match(line))
        if len(letters := _NUMBERED_LETTER.findall(line)) > 1 and not _NUMBERED_LETTER.sub(
            "", line
        ):
            yield from ((number, f"{label}: {letter}") for label, letter in letters)
            continue
        start = _PROBLEM.match(line)
        if start and start.end() == len(line) and not line.isdigit():
            problem, after_heading = start[1], True
            continue
        if problem and _LETTER_ONLY.match(line):
            line = problem + line
        elif after_heading and not any(label.match(line) for label in _LABELS):
            line = f"{problem}: {line}"
        elif start:
            problem = start[1]
        after_heading = False
        may_hold_several = line[0].isdigit() and not from_page
        for entry in _NEXT_ON_THE_LINE.split(line) if may_hold_several else [line]:
            yield number, entry


def _answer(line: str, parts: Parts) -> tuple[str, str] | None:
    if (choice := _CHOICE.fullmatch(line)) and (part := parts.find(choice[1])):
        return part, choice[2]
    for pattern in _LABELS:
        match = pattern.match(line)
        if match and (part := parts.find(match[1] + match[2])):
            return part, _value(match[3])
    return None


def _value(text: str) -> str:
    """Without the empty cells and quotation marks of a list that a spreadsheet saved."""
    text = text.strip().rstrip(",;\t ")
    match = _CSV_QUOTED.fullmatch(text)
    return match[1].strip() if match else text
