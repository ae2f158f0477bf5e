"""What each student handed in, from any number of files, and what needs a person's attention."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from srm_drill.class_files.answer_files import contents, list_files
from srm_drill.class_files.answer_table import header_score, read_table
from srm_drill.class_files.headers import check_roles
from srm_drill.class_files.ownership import Owners, Unplaced, describe
from srm_drill.class_files.response import Parts, Response, some
from srm_drill.class_files.source import open_source, quoted, shortened
from srm_drill.core.errors import DrillError, counted
from srm_drill.grading.submission import Submission
from srm_drill.record.student import Student

_MONTH = (
    "(?:jan|ene|feb|f[eé]v|m[aä]r|mrz|a[pvb]r|ma[yi]|ju[nl]|jui|aug|ao[uû]|ago|sep|o[ck]t|nov"
    r"|d[eéi][cz])[a-zé]{0,6}\.?"
)
_DATE = re.compile(
    rf"\d\d?[-./ ]{{1,2}}{_MONTH}(?:[-./ ]\d+)?|{_MONTH}[-./ ]\d+"
    r"|\d{1,4}([-./])\d\d?\1\d{1,4}(?:[ T]\d\d?:[\d:]+)?",
    re.IGNORECASE,
)
# What a date from 1930 to 2064 becomes when its cell is formatted as text or as a number.
_DAY_NUMBER = re.compile(r"[1-5][0-9]{4}")
_ERROR = re.compile(r"#[A-Z/0_ÜÉ]+[!?]|#N/?[AV]|#{3,}|Err:\d+")
_MOST_SEPARATE_LINES = 10


@dataclass
class Answers:
    submissions: dict[str, Submission]  # by sheet code; a sheet that is not here is absent
    attention: list[str]


def read_answers(
    paths: Sequence[Path],
    part_ids: Sequence[str],
    people: Mapping[str, Student | None],
    sheet: str | None = None,
    columns: Mapping[str, str] | None = None,
    fit: Callable[[str, str, str], int] = lambda code, part, text: 0,
) -> Answers:
    """Read tables, lists, folders and zip archives. With `sheet`, only that sheet's answers.

    `fit` says how well a text suits a part of a sheet, which shows if 0 and 25 were once "0,25".
    """
    check_roles(columns)
    owners, parts = Owners(people), Parts(part_ids)
    wanted = owners.chosen(sheet) if sheet else None
    attention: list[str] = []
    by_sheet: dict[str, list[Response]] = defaultdict(list)
    held_back: set[str] = set()
    for response in _responses(paths, parts, columns, attention):
        try:
            code = owners.place(response, wanted)
            if response.fault:
                raise Unplaced(response.fault, {code})
            for rejoined in response.rejoined:
                _refuse_if_split(code, response.typed, rejoined, fit)
        except Unplaced as unplaced:
            held_back |= unplaced.sheets
            if wanted is None or wanted in unplaced.sheets or not unplaced.sheets:
                attention.append(f"{response.source}: {unplaced}")
            continue
        if wanted in (None, code):
            by_sheet[code].append(response)
        elif response.table is None:
            attention.append(f"{response.source} is from {owners.describe(code)}, not {wanted}.")
    if not by_sheet:
        raise DrillError(_nothing_usable(paths, wanted, attention))

    submissions = {}
    lacking: dict[str, dict[str, None]] = defaultdict(dict)
    for code in people:
        if code in by_sheet:
            response = _settle(by_sheet[code], owners.describe(code), attention)
            _note_spoilt_cells(response, partial(fit, code))
            if response.table and len(response.typed) < len(part_ids):
                lacking[response.table] |= {p: None for p in part_ids if p not in response.typed}
                response.flags.append("missing column")
            if code in held_back:
                response.flags.append("another row not marked")
            attention += [f"{response.source}: {note}" for note in response.notes]
            submissions[code] = Submission(
                response.typed, response.source, response.flags, response.file, response.when
            )
    attention += [
        f"{table}: missing column for {some(list(missing))}, marked as blank. "
        "Add it, or correct its header."
        for table, missing in lacking.items()
    ]
    return Answers(submissions, attention)


def _refuse_if_split(
    code: str, typed: dict[str, str], rejoined: dict[str, str], fit: Callable[[str, str, str], int]
) -> None:
    gain = 0
    for part, text in rejoined.items():
        gain += fit(code, part, text) - fit(code, part, typed[part])
        if gain < -1:
            return  # as for most neighboring whole numbers, within a part or two
    if gain > 0:
        part, number = next(iter(rejoined.items()))
        raise Unplaced(
            f"{part} and the next cell look like the one number {shortened(number)}, so the "
            "answers are out of place. Put it in quotation marks or, if they are two, add .0 to "
            "the first.",
            {code},
        )


def _responses(
    paths: Sequence[Path], parts: Parts, columns: Mapping[str, str] | None, attention: list[str]
) -> Iterator[Response]:
    files = list_files(paths)
    uses = Counter(path.name for path in files)
    for path in files:
        file = path.resolve().as_uri()
        try:
            for name, data in contents(path, _shown(path, uses[path.name] > 1)):
                try:
                    for response in _file_responses(name, data, parts, columns, attention):
                        response.file = file
                        yield response
                except DrillError as error:
                    attention.append(str(error))
        except DrillError as error:
            attention.append(str(error))


def _shown(path: Path, whole: bool) -> str:
    return shortened(str(path) if whole else path.name, 300)


def _file_responses(
    name: str, data: bytes, parts: Parts, columns: Mapping[str, str] | None, attention: list[str]
) -> list[Response]:
    source = open_source(name, data)
    if tables := source.tables(lambda cells: header_score(cells, parts, columns)):
        return [row for table in tables for row in read_table(table, parts, columns, attention)]
    from srm_drill.class_files.answer_list import is_turned, read_list

    if is_turned(source, parts):
        raise DrillError(
            f"{name} has a row for each part and several columns. Give it a row for each student "
            "(in Excel: copy, Paste Special, Transpose), or keep only the part and one answer."
        )
    response = read_list(source, parts)
    if response is None:
        first = parts.ids[0]
        raise DrillError(
            f"{name} has no answers to this drill: it needs a column headed sheet and one for "
            f'each part ({some(parts.ids, 4)}), or lines such as "{first}: answer". '
            f"It starts with {source.first_line()}."
        )
    if not any(response.typed.values()):
        raise DrillError(f"{name}: every answer is blank, so it does not count as handed in.")
    return [response]


def _nothing_usable(paths: Sequence[Path], wanted: str | None, attention: list[str]) -> str:
    if len(attention) == 1:
        return attention[0]
    where = some([str(path) for path in paths], 4)
    if not attention:
        whose = f" for sheet {wanted}" if wanted else ""
        return f"No answers{whose} were found in {where}. If you typed some, save the file."
    more = len(attention) - _MOST_SEPARATE_LINES
    lines = attention[:_MOST_SEPARATE_LINES] + ([f"and {more:,} more."] if more > 0 else [])
    return "\n  ".join([f"Nothing in {where} can be marked:", *lines])


def _settle(responses: list[Response], who: str, attention: list[str]) -> Response:
    """The response that counts. Parts that its table has no column for come from earlier ones."""
    if len(responses) == 1:
        return responses[0]
    ordered, basis = _in_order(responses)
    *earlier, latest = ordered
    replaced = [other for other in earlier if other.typed.keys() & latest.typed.keys()]
    if latest.table is None:
        replaced = earlier
    else:
        for other in reversed(earlier):
            latest.typed = other.typed | latest.typed
    if replaced:
        latest.flags.append("repeat")
        people = {(tuple(response.ids), response.name.casefold()) for response in responses}
        attention.append(
            f"{latest.source}: a repeat from {who}; it counts as {basis}, in place of "
            f"{some([other.source for other in replaced], 4)}. Delete it to keep an earlier one."
            + (" They give different names or ids." if len(people - {((), "")}) > 1 else "")
        )
    return latest


def _in_order(responses: list[Response]) -> tuple[list[Response], str]:
    """Earliest first, and what the order rests on. One with no time keeps its place."""

    def ordered(reading: int) -> list[Response]:
        timed = [response for response in responses if response.when]
        by_time = iter(sorted(timed, key=lambda one: one.when[reading] if one.when else 0))
        return [next(by_time) if response.when else response for response in responses]

    month_first, day_first = ordered(0), ordered(1)
    if month_first[-1] is not day_first[-1]:
        return responses, "the last one read (the dates could be day or month first)"
    all_timed = all(response.when for response in responses)
    return month_first, "the latest" if all_timed else "the last one read"


def _note_spoilt_cells(response: Response, fit: Callable[[str, str], int]) -> None:
    for part, text in response.typed.items():
        if len(text) < 4 or ("." in text and text.replace(".", "", 1).isdigit()):
            continue  # most answers, at less cost than the patterns
        if response.table and _DAY_NUMBER.fullmatch(text) and fit(part, text) == 1:
            flag, note = (
                "date",
                f"{part} is {text}, and is marked wrong. If a fraction was typed, Excel turned it "
                "into the number of a date: type it again, in a cell formatted as text.",
            )
        elif _DATE.fullmatch(text):
            flag, note = (
                "date",
                f"{part} is the date {text}; Excel probably turned a fraction into it. "
                "Format the cell as text and type the fraction again.",
            )
        elif _ERROR.fullmatch(text):
            flag, note = "error cell", f"{part} holds the error {quoted(text)}. Type it again."
        else:
            continue
        response.notes.append(note)
        if flag not in response.flags:
            response.flags.append(flag)


def absences(people: Mapping[str, Student | None], handed_in: Container[str]) -> list[str]:
    codes = [code for code in people if code not in handed_in]
    named = [describe(code, people[code]) for code in codes if people[code]]
    spare = [code for code in codes if not people[code]]
    if len(named) > _MOST_SEPARATE_LINES:
        named = [f"{counted(len(named), 'student')}, {some(named, 200)}"]
    lines = [f"Answers are missing for {who}: absent, not zero." for who in named]
    if spare:
        sheets = "sheet" if len(spare) == 1 else f"{len(spare):,} sheets,"
        lines.append(f"Answers are missing for {sheets} {some(spare, 40)}: absent, not zero.")
    return lines
