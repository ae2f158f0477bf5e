"""One list of the class, from the lists of several drills."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product

from srm_drill.class_files.directory import Directory, id_key, name_key
from srm_drill.class_files.headers import words
from srm_drill.core.errors import quoted
from srm_drill.record.student import Student

# A position in the list being taken in, and one in the class.
_Pairs = set[tuple[int, int]]
_KEPT_APART = "could be more than one student of another drill, and so has a separate row"


class ClassList:
    """Two entries are joined only if neither could as well be someone else."""

    def __init__(self) -> None:
        self.students: list[Student] = []
        # By a student's position, what the instructor should check about who they are.
        self.doubts: dict[int, str] = {}

    def take_roster(self, roster: Sequence[Student]) -> list[int]:
        """Each student's position in the class. A later roster's name and section hold."""
        return self._take(roster, lambda known, new: _joined(new, known))

    def take_typed(self, students: Sequence[Student]) -> list[int]:
        """Likewise, for students as they named themselves, which a roster outranks."""
        before = Directory(dict(enumerate(self.students)))
        first_new = len(self.students)
        places = self._take(students, _joined)
        for at, student in zip(places, students, strict=True):
            if at >= first_new and before.by_name(student.name or ""):
                self.doubts.setdefault(at, "has a namesake with another id, which may be a slip")
        return places

    def _take(
        self, listed: Sequence[Student], join: Callable[[Student, Student], Student]
    ) -> list[int]:
        matched, unsure = self._matched(listed)
        for new, student in enumerate(listed):
            if new in matched:
                known = self.students[matched[new]]
                self.students[matched[new]] = kept = join(known, student)
                if _have_other_names(known, student):
                    other = student if kept.name == known.name else known
                    self.doubts[matched[new]] = f"has the same id as {quoted(other.label)}"
            else:
                matched[new] = len(self.students)
                self.students.append(student)
                if new in unsure:
                    self.doubts[matched[new]] = _KEPT_APART
        return [matched[new] for new in range(len(listed))]

    def _matched(self, listed: Sequence[Student]) -> tuple[dict[int, int], set[int]]:
        """The sure matches, and those in `listed` who are left with several."""
        known = self.students
        ours, theirs = Directory(dict(enumerate(known))), Directory(dict(enumerate(listed)))
        by_id = {(new, at) for new, one in enumerate(listed) for at in ours.identify(one)}
        by_id |= {(new, at) for at, one in enumerate(known) for new in theirs.identify(one)}
        by_name = {(new, at) for new, one in enumerate(listed) for at in ours.namesakes(one)}
        traits: list[Callable[[Student], object]] = [
            lambda one: None,
            lambda one: name_key(one.name or ""),
            lambda one: one.section,
        ]
        matched: dict[int, int] = {}
        for pairs, trait in product((by_id, by_name), traits):
            alike = {(n, at) for n, at in pairs if trait(listed[n]) == trait(known[at])}
            matched |= _one_to_one(_still_open(alike, matched))
        return matched, {new for new, _ in _still_open(by_id | by_name, matched)}


def _still_open(pairs: _Pairs, matched: dict[int, int]) -> _Pairs:
    taken = set(matched.values())
    return {(new, at) for new, at in pairs if new not in matched and at not in taken}


def _one_to_one(pairs: _Pairs) -> dict[int, int]:
    news, olds = Counter(new for new, _ in pairs), Counter(at for _, at in pairs)
    return {new: at for new, at in pairs if news[new] == olds[at] == 1}


def _have_other_names(first: Student, second: Student) -> bool:
    ours, theirs = words(first.name or ""), words(second.name or "")
    return bool(ours and theirs) and set(ours).isdisjoint(theirs)


def _joined(first: Student, second: Student) -> Student:
    """What `first` says, filled in from `second`. No identifier is lost."""
    ids = list(filter(None, (first.id, second.id)))
    # A number is the school's id, and the longer spelling still has its leading zeros.
    main = max(filter(str.isdigit, ids), key=len, default=next(iter(ids), None))
    email = first.email or second.email
    shown = {id_key(text).lstrip("0") for text in (main, email) if text}
    others = filter(None, (*first.aliases, *second.aliases, *ids, second.email))
    aliases = dict.fromkeys(text for text in others if id_key(text).lstrip("0") not in shown)
    name, section = first.name or second.name, first.section or second.section
    return Student(main, name, email, tuple(aliases), section)
