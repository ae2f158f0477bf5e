"""A course tool's export as an ordinary table: its questions are matched to the drill's parts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from string import ascii_lowercase

from srm_drill.class_files.headers import Columns, folded, known_role
from srm_drill.class_files.response import Parts
from srm_drill.class_files.source import Row, Table
from srm_drill.class_files.tool_layouts import Attempt, Layout
from srm_drill.core.errors import DrillError, counted, some

_CLOZE_PART = re.compile(r"(?:^|; )(?:part|teil|partie|parte) \d+: ?", re.IGNORECASE)
_STATE_COLUMNS = 10  # Moodle gives an attempt's state just after the student
_NO_ANSWER = re.compile(r"-{1,2}|blank|<unanswered>|\(?no answer\)?", re.IGNORECASE)


def as_ordinary_table(
    table: Table, layout: Layout, parts: Parts, named: Mapping[str, str] | None, notes: list[str]
) -> Table:
    """The table with a column for each part, and without the tool's keys and points."""
    columns = Columns(table.header, named)
    try:
        attempts = layout.attempts(_finished(table, notes))
        headers = _headers(attempts, parts)
    except DrillError as error:
        raise DrillError(f"{table.name}: {error}") from error
    kept = sorted((columns.identity() | columns.recognized) - layout.columns - {*columns["lms-id"]})
    answered = [_answers(attempt, headers, parts) for attempt in attempts]
    asked = list(dict.fromkeys(header for answers in answered for header in answers))
    rows = [
        (attempt.row, [*(attempt.cells[at] for at in kept), *(answers.get(h, "") for h in asked)])
        for attempt, answers in zip(attempts, answered, strict=True)
    ]
    header = [*(table.header[at] for at in kept), *asked]
    return replace(table, header=header, rows=iter(rows), separator=None)


def _finished(table: Table, notes: list[str]) -> Iterator[Row]:
    width = len(table.header)
    for number, cells in table.rows:
        if "".join(cells[width:]).strip():
            raise DrillError(f"row {number} has more cells than the header. Download it again.")
        if {"inprogress", "neversubmitted"} & {*map(folded, cells[:_STATE_COLUMNS])}:
            notes.append(f"{table.name}, row {number}: this attempt is not handed in, so not read.")
        elif cells != table.header:
            yield number, cells + [""] * (width - len(cells))


def _headers(attempts: Sequence[Attempt], parts: Parts) -> dict[tuple[str, str], str]:
    """For each question and wording, the header that it would have in a table of one's own."""
    entries = [entry for attempt in attempts for entry in attempt.entries]
    asked = dict.fromkeys((entry.question, entry.text) for entry in entries)
    plain = {key: re.sub(r"<[^<>]*>|&nbsp;", " ", key[1] or key[0]).strip() for key in asked}
    # Questions that ask for a sheet code or a name keep their wording.
    headers = {key: text for key, text in plain.items() if known_role(text)}
    left = {key: text for key, text in plain.items() if key not in headers}
    labels = {key: _label(text, parts) for key, text in left.items() if not text.isdigit()}
    if 2 * sum(map(bool, labels.values())) > len(left):
        return headers | {key: labels.get(key) or text for key, text in left.items()}
    questions = list(dict.fromkeys(question for question, text in left if text)) or list(
        dict.fromkeys(question for question, _ in left)
    )
    if sum(bool(text) for _, text in left) > len(questions):
        raise DrillError(
            "students were given different questions under one number, so these are not answers "
            "to the drill's sheets. A quiz with random questions is marked by the LMS itself."
        )
    if all(map(str.isdigit, questions)):
        questions.sort(key=int)
    filled = {entry.question for entry in entries if _given(entry.answer)}
    places = _places(questions, filled, parts, numbers_hold=not headers)
    return headers | {key: places[key[0]] for key in left if key[0] in places}


def _label(text: str, parts: Parts) -> str | None:
    """The part or problem that a wording starts with; "3 models are fitted" names none."""
    if re.match(r"\d+ +\w", text):
        return None
    problem = re.match(Parts.PREFIX + r"(\d{1,3})(?:[.:)](?!\d)|$)", text, re.IGNORECASE)
    return parts.heading(text) or (problem[1] if problem and parts.find(f"{problem[1]}a") else None)


def _places(
    questions: list[str], filled: set[str], parts: Parts, numbers_hold: bool
) -> dict[str, str]:
    """The part or problem of each question, when only their order tells."""
    problems = list(dict.fromkeys(part.rstrip(ascii_lowercase) for part in parts.ids))
    # A bubble sheet has more rows than the drill needs.
    used = max((at for at, question in enumerate(questions, 1) if question in filled), default=0)
    for places in (problems, parts.ids):
        if len(questions) == len(places):
            return dict(zip(questions, places, strict=True))
    if numbers_hold and all(map(parts.find, filled)):
        return {question: part for question in questions if (part := parts.find(question))}
    if used <= len(parts.ids) <= len(questions):
        return dict(zip(questions, parts.ids, strict=False))
    raise DrillError(
        f"it has {counted(len(questions), 'question')}, and the drill has "
        f"{counted(len(parts.ids), 'part')} ({some(parts.ids, 4)}). If it is this drill's, start "
        "each question with its part, and include the questions' text in the download."
    )


def _given(answer: str) -> str:
    return "" if _NO_ANSWER.fullmatch(answer.strip()) else answer.strip()


def _answers(
    attempt: Attempt, headers: Mapping[tuple[str, str], str], parts: Parts
) -> dict[str, str]:
    found: dict[str, dict[str, None]] = {}
    for question, text, answer in attempt.entries:
        if (header := headers.get((question, text))) is None:
            continue
        pieces = {header: answer}
        if header.isdigit():
            # Moodle reports a question with several gaps as "part 1: B; part 2: 0.25".
            gaps = _CLOZE_PART.split(answer.strip())[1:] or [answer]
            own = [part for part in parts.ids if part.rstrip(ascii_lowercase) == header]
            if len(gaps) == len(own) or not _given(answer):
                pieces = dict(zip(own, gaps + [""] * len(own), strict=False))
        for name, piece in pieces.items():
            found.setdefault(name, {})[_given(piece)] = None
    return {name: " | ".join(filter(None, given)) for name, given in found.items()}
