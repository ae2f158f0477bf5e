"""Marking every sheet that was handed in, with the instructor's decisions applied."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from srm_drill.answers.marking import Mark, mark_problem
from srm_drill.core.exact import Fraction
from srm_drill.core.progress import Progress
from srm_drill.grading.decisions import Credit, Decisions, Override, Void, overridden, share
from srm_drill.grading.results import ClassResults, SheetResult, total
from srm_drill.grading.submission import Paper, Submission
from srm_drill.record.drill import Drill, Sheet
from srm_drill.record.exercise import exercises_of
from srm_drill.record.student import Student

_NOTHING = Fraction(0)


def mark_class(
    drill: Drill,
    handed_in: Iterable[tuple[Paper, Submission]],
    decisions: Decisions,
    progress: Progress,
) -> ClassResults:
    rules = _Rules(drill, decisions)
    places = {sheet.code: at for at, sheet in enumerate(drill.sheets)}
    papers = sorted(handed_in, key=lambda pair: places[pair[0].sheet])
    sheets = []
    for done, (paper, submission) in enumerate(papers, start=1):
        sheets.append(rules.mark(drill.sheets[places[paper.sheet]], paper, submission))
        progress("Marking", done, len(papers))
    counting = (slot.worth for slot in drill.slots if slot.number not in rules.void)
    unused = (
        f"{code} {one.student}".strip() for code, left in rules.overrides.items() for one in left
    )
    attention = [
        f"The override for sheet {whose} waits until the sheet is handed in."
        for whose in dict.fromkeys(unused)
    ]
    return ClassResults(drill, sheets, sum(counting, _NOTHING), rules.void, attention)


class _Rules:
    def __init__(self, drill: Drill, decisions: Decisions) -> None:
        made = decisions.decisions
        self.drill = drill
        self.follow_through = share(decisions.follow_through)
        self.void = frozenset(one.problem for one in made if isinstance(one, Void))
        self.credits = {
            one.mistake: (share(one.share), one.reason) for one in made if isinstance(one, Credit)
        }
        # By sheet code, those that have not been applied yet.
        self.overrides: dict[str, list[Override]] = defaultdict(list)
        for one in made:
            if isinstance(one, Override):
                self.overrides[one.sheet].append(one)

    def mark(self, sheet: Sheet, paper: Paper, submission: Submission) -> SheetResult:
        typed = submission.typed | dict.fromkeys(submission.waits, "")
        marks = [
            mark_problem(exercise, typed, self.follow_through)
            for exercise in exercises_of(self.drill, sheet)
        ]
        for mark in (mark for problem in marks for mark in problem if mark.id in submission.waits):
            mark.typed, mark.verdict = submission.typed[mark.id], "unreadable"
        result = SheetResult(
            replace(sheet, student=paper.student) if paper.student else sheet,
            marks,
            _NOTHING,
            list(submission.flags),
            key=paper.key,
            source=submission.source,
            pictures=submission.pictures,
            is_confirmed=submission.is_confirmed,
        )
        if self.credits:
            self._give_credit(result)
        for override in self._take_overrides(paper):
            self._override(result, override)
        for number in self.void:
            for mark in marks[number - 1]:
                mark.earned = _NOTHING
                result.reasons.pop(mark.id, None)
        result.earned = total([mark for problem in marks for mark in problem])
        undecided = [
            mark
            for number, problem in enumerate(marks, start=1)
            for mark in problem
            if number not in self.void and mark.id not in result.reasons
        ]
        result.unsettled = [mark for mark in undecided if mark.verdict == "unreadable"]
        unread = set(submission.unread)
        result.unread = [mark.id for mark in undecided if mark.id in unread]
        if result.unsettled:
            result.flags.append("unreadable " + " ".join(mark.id for mark in result.unsettled))
        return result

    def _take_overrides(self, paper: Paper) -> list[Override]:
        student, waiting = paper.student or Student(), self.overrides[paper.sheet]
        names = ("", student.id, student.email, student.name, *student.aliases)
        self.overrides[paper.sheet] = [one for one in waiting if one.student not in names]
        return [one for one in waiting if one.student in names]

    def _give_credit(self, result: SheetResult) -> None:
        for slot, marks in zip(self.drill.slots, result.marks, strict=True):
            for mark in marks:
                if named := [name for name in mark.mistakes if name in self.credits]:
                    best = max(named, key=self.credits.__getitem__)
                    part, reason = self.credits[best]
                    name = self.drill.content.mistakes[best].name
                    mark.earned = slot.part_marks * part
                    result.reasons[mark.id] = reason or f"Part credit: {name}"

    def _override(self, result: SheetResult, override: Override) -> None:
        slot, positions, earned = overridden(override, self.drill)
        marks = [result.marks[slot.number - 1][at] for at in positions]
        _spread(earned, marks, slot.part_marks)
        result.reasons.update({mark.id: override.reason for mark in marks})
        result.flags.append(f"override {override.part}")


def _spread(earned: Fraction, marks: list[Mark], full: Fraction) -> None:
    """Extra marks go to the parts that lost some, and a cut falls on those that earned some."""
    had = total(marks)
    for mark in marks:
        if earned > had:
            mark.earned += (full - mark.earned) * (earned - had) / (full * len(marks) - had)
        elif earned < had:
            mark.earned *= earned / had
