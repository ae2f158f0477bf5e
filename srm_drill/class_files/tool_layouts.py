"""Where LMS quiz reports and bubble-sheet apps put the answers among their keys and points."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from srm_drill.class_files.answer_run import split_run
from srm_drill.class_files.headers import Columns, folded
from srm_drill.class_files.marks_report import holds_marks
from srm_drill.class_files.response import Parts
from srm_drill.class_files.source import Row
from srm_drill.core.errors import quoted

# What a numbered header such as "Stu1" or "Question 1 Score" holds, by its other words.
_ANSWER = re.compile(r"stu|(?:student)?(?:responses?|answers?)|antwort|reponse|respuesta")
_TEXT = re.compile(r"question|frage|pregunta")
_MARK = re.compile(r"(?:auto|manual|possible|earned)?(?:points|pts|score|marks?)(?:earned)?")
_KEY = re.compile(r"(?:pri|answer)?key|(?:right|correct|primary)(?:answer|response)s?|weight|id")
_NUMBERED = re.compile(r"(\D{1,25})(\d{1,3})((?:[ _]\D{1,25})?)")
_CANVAS_QUESTION = re.compile(r"\d{3,}: (.*)", re.DOTALL)
_RUNS = ("answers", "responses", "answerstring", "studentanswers", "studentresponses")
_LONG_QUESTION = ("qnumber", "questionnumber", "questionid", "part", "question", "problem")
_LONG_ANSWER = ("answer", "response", "studentanswer", "studentresponse")


class Entry(NamedTuple):
    question: str  # the tool's own number or label
    text: str  # the question's wording, if the export has it
    answer: str


@dataclass
class Attempt:
    row: int
    cells: list[str]
    entries: list[Entry]


class Layout(NamedTuple):
    columns: set[int]  # those that belong to the questions
    attempts: Callable[[Iterator[Row]], list[Attempt]]


def find_layout(header: Sequence[str], columns: Columns, parts: Parts) -> Layout | None:
    """How a tool's export with this header holds its answers; None for an ordinary table."""
    if not columns.identity():
        return None
    return (
        _canvas(header, columns)
        or _numbered(header, columns, parts)
        or _row_for_each_question(header, columns, parts)
        or _run_of_letters(header, columns, parts)
    )


def _wide(questions: Sequence[tuple[str, str | int, int]], taken: set[int]) -> Layout:
    """A row for each attempt. A question is its number, its text or that column, and a column."""

    def entries(cells: list[str]) -> list[Entry]:
        return [
            Entry(number, text if isinstance(text, str) else cells[text], cells[answer])
            for number, text, answer in questions
        ]

    return Layout(taken, lambda rows: [Attempt(at, cells, entries(cells)) for at, cells in rows])


def _canvas(header: Sequence[str], columns: Columns) -> Layout | None:
    """Student Analysis: "4711: text" and then its points, or the text after ItemType."""
    texts = {}
    for index, cell in enumerate(header):
        if columns.keys[index - 1] == "itemtype":
            texts[index] = cell
        elif "ncorrect" in columns.keys and (match := _CANVAS_QUESTION.fullmatch(cell.strip())):
            texts[index] = match[1]
    questions = [(str(n), text, index) for n, (index, text) in enumerate(texts.items(), 1)]
    return _wide(questions, set(range(min(texts), len(header)))) if texts else None


def _numbered_kinds(header: Sequence[str], columns: Columns) -> dict[str, dict[str, int]]:
    kinds: dict[str, dict[str, int]] = defaultdict(dict)
    identity = columns.identity()
    for index, cell in enumerate(header):
        if index not in identity and (match := _NUMBERED.fullmatch(cell.strip())):
            rest = folded(match[1] + match[3])
            other = re.sub("^(?:question|problem|item|q)", "", rest)
            for kind, fits in (
                ("answer", _ANSWER.fullmatch(other)),
                ("text", _TEXT.fullmatch(rest) or not other),
                ("mark", _MARK.fullmatch(other)),
                ("key", _KEY.fullmatch(other)),
            ):
                if fits:
                    kinds[kind].setdefault(match[2], index)
    return kinds


def _numbered(header: Sequence[str], columns: Columns, parts: Parts) -> Layout | None:
    """Moodle's Response 1, Blackboard's Answer 1, ZipGrade's Stu1 and their like."""
    if any(re.match(r"\W*(?:q\w* ?)?\d+\(?[a-z]\b", cell, re.IGNORECASE) for cell in header):
        return None
    kinds = _numbered_kinds(header, columns)
    answers, texts = kinds["answer"], kinds["text"]
    beside = texts.keys() & (kinds["mark"].keys() | kinds["key"].keys())
    if not answers and (beside or not any(map(parts.heading, header))):
        answers, texts = texts, {}  # Q1 beside Q1 Points, or a scanner's Q_1 or Item 1
    if not answers or texts.keys() - answers.keys():
        return None
    questions = [(number, texts.get(number, ""), index) for number, index in answers.items()]
    return _wide(sorted(questions, key=lambda question: int(question[0])), {*answers.values()})


def refuse_points_only(
    name: str, header: Sequence[str], columns: Columns, answers: set[int]
) -> None:
    marks = {*_numbered_kinds(header, columns)["mark"].values()}
    if len(answers) > 1 and answers <= marks:
        raise holds_marks(name, f"{quoted(header[min(answers)])} is a column of points")


def _row_for_each_question(header: Sequence[str], columns: Columns, parts: Parts) -> Layout | None:
    """Brightspace's attempt details, Blackboard's results by question, or student,part,answer."""
    keys = [folded(cell.replace("#", "number")) for cell in header]

    def find(*names: str) -> list[int]:
        return [keys.index(name) for name in names if name in keys]

    numbers, answers = find(*_LONG_QUESTION), find(*_LONG_ANSWER)
    if not numbers or not answers or any(map(parts.heading, header)):
        return None
    texts = [at for at in find("qtitle", "qtext", "questiontext", "question") if at != numbers[0]]
    who = [*columns.identity(), *columns["time"], *find("attemptnumber", "attempt")]
    matches, kinds = find("answermatch"), find("qtype")

    def answer_in(cells: list[str]) -> str:
        answer = cells[answers[0]]
        if not matches or (kinds and cells[kinds[0]].strip() in ("LA", "WR")):
            return answer
        # Brightspace lists each option or accepted answer, and beside it what the student did.
        done = cells[matches[0]]
        return {"checked": answer, "unchecked": ""}.get(done.strip().casefold(), done)

    def attempts(rows: Iterator[Row]) -> list[Attempt]:
        found: dict[tuple[str, ...], Attempt] = {}
        for number, cells in rows:
            attempt = found.setdefault(tuple(cells[at] for at in who), Attempt(number, cells, []))
            text = next((cells[at] for at in texts if cells[at].strip()), "")
            question = re.sub(r"(?i)^question id ", "", cells[numbers[0]].strip())
            attempt.entries.append(Entry(question, text, answer_in(cells)))
        return list(found.values())

    return Layout({numbers[0], answers[0]}, attempts)


def _run_of_letters(header: Sequence[str], columns: Columns, parts: Parts) -> Layout | None:
    """One column that holds ABCDE."""
    index = next((at for at, key in enumerate(columns.keys) if key in _RUNS), None)
    if index is None or any(map(parts.heading, header)):
        return None

    def entries(number: int, run: str) -> list[Entry]:
        letters = split_run(run, len(parts.ids), f"row {number}") if run.strip() else []
        return [Entry(part, "", letter) for part, letter in zip(parts.ids, letters, strict=False)]

    return Layout(
        {index}, lambda rows: [Attempt(at, cells, entries(at, cells[index])) for at, cells in rows]
    )
