"""Whose paper a response is. A named sheet has one; any number of students may share another."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from srm_drill.class_files.directory import ROUNDED_ID, bare_id, id_key, name_key
from srm_drill.class_files.headers import one_line, words
from srm_drill.class_files.ownership import Owners, Unplaced, code_key, describe
from srm_drill.class_files.response import Response
from srm_drill.core.errors import DrillError, quoted, shortened, some
from srm_drill.grading.register import Register
from srm_drill.grading.submission import Paper, Submission
from srm_drill.record.student import Student

_LONGEST_NAME = 200


class Papers:
    """Papers are known by their positions in the register."""

    def __init__(
        self, people: Mapping[str, Student | None], register: Register, part_ids: list[str]
    ) -> None:
        self.people = people
        self.register = register
        self._part_ids = part_ids
        self._owners = Owners(people)
        self._on_sheet: dict[str, list[int]] = defaultdict(list)
        # By an id, address or name that was given on an unnamed sheet.
        self._known_as: dict[str, set[int]] = defaultdict(set)
        # The sheets for which the responses being placed name several students.
        self._crowded: set[str] = set()
        for at, paper in enumerate(register.papers):
            self._on_sheet[paper.sheet].append(at)
            self._index(at)

    def submission(self, at: int) -> Submission | None:
        return self.register.papers[at].submission(self._part_ids)

    def describe(self, at: int) -> str:
        paper = self.register.papers[at]
        return describe(paper.sheet, paper.student or self.people[paper.sheet])

    def chosen(self, text: str, option: str = "--sheet") -> tuple[str, Student | None]:
        """The sheet that an option names and, if it names one on an unnamed sheet, the student."""
        code, _, who = text.partition("/")
        if who.strip() and self.people.get(code_key(code), True) is None:
            code, found = code_key(code), self._called(who)
            found = {at for at in found if self.register.papers[at].sheet == code}
            if not found:
                response = Response("", {}, ids=[who.strip()])
                return code, self.student_of(code, response)
        elif code_key(text) in self.people or not (found := self._called(text)):
            return self._owners.chosen(text, option), None
        paper = self._the_one(found, text, option)
        return paper.sheet, paper.student

    def named(self, text: str, option: str) -> Paper:
        """The paper that an option names. If it has no history, it is not in the register."""
        code, student = self.chosen(text, option)
        papers = self.register.papers
        found = {at for at in self._on_sheet[code] if student in (None, papers[at].student)}
        nameless = {at for at in found if papers[at].student is None and self.submission(at)}
        return self._the_one(nameless or found, text, option) if found else Paper(code, student)

    def _called(self, text: str) -> set[int]:
        return self._known_as.get(_id_word(text)) or self._known_as.get(name_key(text)) or set()

    def _the_one(self, found: set[int], text: str, option: str) -> Paper:
        present = sorted(set(filter(self.submission, found)) or found)
        if len(present) > 1:
            keys = some([shortened(self.register.papers[at].key) for at in present], 4)
            raise DrillError(f"{option}: {quoted(text)} could be {keys}. Give one of these.")
        return self.register.papers[present[0]]

    def sheet_of(self, response: Response, default: str | None) -> str:
        """With no code, a student who handed in an unnamed sheet before is still known."""
        if not response.code and default is None and not self._owners.on_roster(response):
            student = _student_in(response)
            codes = {self.register.papers[at].sheet for at in self._matches(student, None)}
            if len(codes) == 1:
                response.is_weak = not (student and _id_words(student))
                return min(codes)
        return self._owners.place(response, default)

    def student_of(self, code: str, response: Response) -> Student | None:
        return self.people[code] or self._owners.on_roster(response) or _student_in(response)

    def may_be(self, response: Response, student: Student | None) -> bool:
        given = _student_in(response)
        return student is None or given is None or _is_same(given, student)

    def expect(self, responses: Iterable[tuple[str, Response]]) -> None:
        first: dict[str, Student] = {}
        for code, response in responses:
            student = None if self.people[code] else self.student_of(code, response)
            if student and not _is_same(student, first.setdefault(code, student)):
                self._crowded.add(code)

    def paper_of(self, code: str, response: Response, default: Student | None) -> int:
        papers, on_sheet = self.register.papers, self._on_sheet[code]
        if self.people[code]:
            return on_sheet[0] if on_sheet else self._add(code, None)
        if any(map(ROUNDED_ID.fullmatch, response.ids)):
            raise Unplaced(self._owners.nobody(response), {code})
        student = self.student_of(code, response) or default
        if student is None:
            return self._paper_of_nobody(code)
        found = self._matches(student, code)
        if len(found) > 1:
            whose = some([shortened(papers[at].key) for at in sorted(found)], 4)
            raise Unplaced(f"{quoted(student.label)} could be {whose}. Add the id.", {code})
        at = min(found) if found else self._unclaimed(code, response)
        if at is None:
            return self._add(code, student)
        known = papers[at].student or student
        if known.name and student.name and not set(words(known.name)) & set(words(student.name)):
            raise Unplaced(
                f"{quoted(student.name)} gives the id of {self.describe(at)}. Correct one.",
                {code},
            )
        # The code of a shared sheet proves nothing, which leaves only the name.
        response.is_weak |= len(on_sheet) > 1 and bool(_id_words(known)) and not _id_words(student)
        papers[at].student = _joined(known, student)
        self._index(at)
        return at

    def _paper_of_nobody(self, code: str) -> int:
        papers = self.register.papers
        present = [
            at for at in self._on_sheet[code] if self.submission(at) or not papers[at].history
        ]
        if len(present) > 1 or code in self._crowded:
            raise Unplaced(f"several students share sheet {code}. Add an id or a name.", {code})
        nameless = [at for at in self._on_sheet[code] if papers[at].student is None]
        return (present or nameless or [self._add(code, None)])[0]

    def _unclaimed(self, code: str, response: Response) -> int | None:
        """The sheet's paper that has no name yet, if this response shows whose it is."""
        on_sheet = self._on_sheet[code]
        for at in on_sheet:
            paper = self.register.papers[at]
            if paper.student is None and (
                (len(on_sheet) == 1 and code not in self._crowded)
                or any(entry.typed == response.typed for entry in paper.history)
            ):
                return at
        return None

    def _matches(self, student: Student | None, code: str | None) -> set[int]:
        if student is None:
            return set()
        papers = self.register.papers
        for known_as in (_id_words(student), {name_key(student.name or "")}):
            if found := {
                at
                for word in known_as
                for at in self._known_as.get(word, ())
                if code in (None, papers[at].sheet)
                if (other := papers[at].student) and _is_same(student, other)
            }:
                return found
        return set()

    def _add(self, code: str, student: Student | None) -> int:
        at = len(self.register.papers)
        self.register.papers.append(Paper(code, student))
        self._on_sheet[code].append(at)
        self._index(at)
        return at

    def _index(self, at: int) -> None:
        if student := self.register.papers[at].student:
            for word in (_id_words(student) | {name_key(student.name or "")}) - {""}:
                self._known_as[word].add(at)


def _student_in(response: Response) -> Student | None:
    """Who the response says it is from. A column headed Student may hold names."""
    texts = [_tidy(bare_id(text)) for text in response.ids]
    emails = [text for text in texts if "@" in text]
    names = [text for text in texts if " " in text and not any(map(str.isdigit, text))]
    ids = [text for text in texts if text not in emails + names and words(text)]
    name = next(filter(words, [_tidy(response.name), *names]), None)
    if not (ids or emails or name):
        return None
    return Student(ids[0] if ids else None, name, emails[0] if emails else None, tuple(ids[1:]))


def _tidy(text: str) -> str:
    return one_line(text[:_LONGEST_NAME])


def _id_word(text: str) -> str:
    """A spreadsheet may have dropped the leading zeros."""
    key = id_key(text)
    return str(key.lstrip("0") or 0) if key.isdigit() else key


def _id_words(student: Student) -> set[str]:
    return {_id_word(text) for text in (student.id, student.email, *student.aliases) if text}


def _is_same(first: Student, second: Student) -> bool:
    """By an id or address; or by the name, unless those show them to be namesakes."""
    if first.id and second.id and first.id.isdigit() == second.id.isdigit():
        return _id_word(first.id) == _id_word(second.id)
    if _id_words(first) & _id_words(second):
        return True
    if first.email and second.email:
        return False
    return name_key(first.name or first.label) == name_key(second.name or second.label)


def _joined(known: Student, new: Student) -> Student:
    more = [
        text for text in (new.id, *new.aliases) if text and _id_word(text) not in _id_words(known)
    ]
    ids = [text for text in (known.id, *known.aliases, *more) if text]
    name, email = known.name or new.name, known.email or new.email
    return replace(
        known, id=ids[0] if ids else None, name=name, email=email, aliases=tuple(ids[1:])
    )
