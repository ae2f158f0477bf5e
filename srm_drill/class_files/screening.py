"""Telling a class list's students from its totals, staff and those who have left."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from srm_drill.class_files.directory import name_key
from srm_drill.class_files.headers import Columns, folded, words
from srm_drill.core.errors import quoted
from srm_drill.record.student import Student

_STAFF = re.compile(
    r"teach|instruct|professor|lecturer|tutor|faculty|assistant|observer|designer|grader|manager"
    r"|admin|owner|organi[sz]er|proctor|guest|\bta\b|enseignant|profesor|dozent|trainer"
)
_STUDENT = re.compile(r"student|learner|member|attendee|presenter|participant")
_LEFT = re.compile(
    r"drop(?:ped)?|withdr[ae]wn?|withdrawal|inactive|suspended|deleted|cancell?ed|removed"
    r"|(?:un|dis|de|not )(?:enroll?ed|registered)|wait ?list(?:ed)?|waiting"
)
_LEFT_CODES = {"d", "w", "wd", "dd", "dw", "dr", "wl"}
_PRESENT = re.compile(
    r"c|e|r|re|rw|.*(?:active|enroll?ed|registered|current|audit|graded|missing|submitted).*"
)
# A label is a summary if it has one of the first words, and nothing else but the second.
_STATISTIC = re.compile(
    r"(?:sub)?totals?|averages?|avg|mean|median|count|sum|deviation|stdev|possible|maximum|minimum"
    r"|points|(?:gesamt|gruppen)?durchschnitt|mittelwert|summe|moyenne|promedio|gemiddelde"
)
_QUALIFIER = re.compile(
    r"class|course|section|group|overall|grand|standard|std|dev|max|min|high(?:est)?|low(?:est)?"
    r"|scores?|grades?|marks?|due|date|weight|number|students?|enroll?ed|of|all|out|\d+"
    r"|globale?|generale?|du|del?|groupe|grupo"
)
_COUNT = re.compile(r"page \d+(?: of \d+)?|\d+ (?:students|participants|records)", re.IGNORECASE)
_KEY = re.compile(r"(?:answer|master|primary)? ?key(?: [a-e\d])?|(?:correct|right) answers?")


def is_placeholder(student: Student) -> bool:
    """The account that an LMS adds so that a teacher can see the course as a student."""
    logins = [text.casefold() for text in (student.id or "", *student.aliases)]
    if any(login.endswith("_previewuser") for login in logins):
        return True
    name = name_key(student.name or "")
    # Canvas gives its test student no school id, and a long hash for a login.
    canvas = name == "student test" and student.aliases and not (student.id or "").isdigit()
    return bool(canvas) or name in ("zzdemo zzstudent", "demo student")


def is_summary(who: Sequence[str], cells: Sequence[str] = ()) -> bool:
    """Whether a row is a total, an average or an answer key, by the cells that would name it."""
    labels = sorted(filter(None, who), key=lambda text: not text[0].isalpha())
    if labels and _COUNT.fullmatch(labels[0]):
        return True
    if not labels or not labels[0][0].isalpha():
        return False
    label = words(labels[0][:100])
    # An average or a count may land under the ids, but a student's own id or address rules it out.
    if not all(re.fullmatch(r"\d{1,3}(?:[.,]\d+)?%?|0+", text) for text in labels[1:]):
        return False
    if _KEY.fullmatch(" ".join(label)):
        return True
    if not all(_STATISTIC.fullmatch(word) or _QUALIFIER.fullmatch(word) for word in label):
        return False
    # "Max" may be a student, unless the row is all figures; "Student 1" is one.
    figures = [cell for cell in cells if cell.strip()][1:]
    all_figures = bool(figures) and all(re.search(r"\d", cell) for cell in figures)
    return any(map(_STATISTIC.fullmatch, label)) or (
        all_figures and len(labels) == 1 and not {"student", "group"} & {*label}
    )


def has_left(text: str) -> bool:
    """Whether a status starts with a word such as "Dropped"."""
    return bool(
        re.match(rf"(?:course |web |student )?(?:{_LEFT.pattern})\b", " ".join(words(text[:60])))
    )


def is_staff(role: str) -> bool:
    return bool(_STAFF.search(role.casefold())) and not _STUDENT.search(role.casefold())


def why_no_sheet(student: Student, columns: Columns, cells: Sequence[str]) -> str:
    """What shows that a row is not one of the class's students, or nothing."""
    who = (student.name or "", student.id or "", student.email or "")
    if is_placeholder(student) or is_summary(who, cells) or _is_remark(student, cells):
        return "is not a student"
    # WeBWorK gives students the permission level 0.
    if is_staff(columns.first("role", cells)) or columns.first("permission", cells).strip("0"):
        return "is not a student"
    identity = columns.identity()
    for index, (key, cell) in enumerate(zip(columns.keys, cells, strict=False)):
        if index in identity or not cell:
            continue
        value = folded(cell)
        if index in columns["status"]:
            if has_left(cell) or value in _LEFT_CODES:
                return f"has the status {quoted(cell)}"
        elif (key, value) in (("suspended", "yes"), ("availability", "no")) or (
            value in ("yes", "y", "true", "x") and _LEFT.fullmatch(key)
        ):
            return "is no longer active in the course"
        elif value in ("dropped", "withdrawn", "withdrew"):
            return f"is listed as {quoted(cell)}"
    remark = re.search(r"[(\[]([^()\[\]]*)[)\]]$", student.name or "")
    return "has left the class" if remark and has_left(remark[1]) else ""


def _is_remark(student: Student, cells: Sequence[str]) -> bool:
    """A line under the table, which lands in whatever column comes first."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    sentence = student.name is None and len(student.label.split()) > 2
    return len(filled) == 1 and (sentence or bool(re.search(r": |^#\s", filled[0])))


def standing(columns: Columns, cells: Sequence[str]) -> str:
    """A row's status or role, unless it is known to be that of a student in the class."""
    status, role = columns.first("status", cells), columns.first("role", cells)
    if re.search(r"[^\W\d]", status) and not _PRESENT.fullmatch(folded(status)):
        return status
    return "" if _STUDENT.search(role.casefold()) else role


def doubts(rows: Sequence[tuple[int, Student, str]]) -> Iterator[tuple[int, Student, str]]:
    """The (row, student, standing) that are unlike most others, each with how it differs.

    This points out a total or a status in a language whose words are not known.
    """

    def is_identified(student: Student) -> bool:
        return bool(student.email or student.aliases or student.id)

    def is_numbered(student: Student) -> bool:
        return bool(student.email or re.search(r"\d", student.id or ""))

    most = len(rows) / 2
    standings = Counter(text for *_, text in rows)
    identified = sum(is_identified(student) for _, student, _ in rows)
    numbered = sum(is_numbered(student) for _, student, _ in rows)
    for number, student, text in rows:
        if text and standings[text] <= most:
            yield number, student, f"is listed as {quoted(text)}"
        elif identified > most and not is_identified(student):
            yield number, student, "has no id or address, unlike most others"
        elif numbered > most and not is_numbered(student) and not student.name:
            yield number, student, "does not look like the other ids"
