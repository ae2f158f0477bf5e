"""decisions.json: what the instructor has ruled, which holds through every regrade."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from msgspec import Struct

from srm_drill.answers.marking import FOLLOW_THROUGH_SHARE
from srm_drill.answers.numerals import read_number
from srm_drill.core.errors import DrillError, suggestion
from srm_drill.core.exact import Fraction, fraction, marks_number, marks_text
from srm_drill.grading.stored import Stored, load
from srm_drill.record.drill import Drill, Slot

Amount = str | float


class _Decision(Struct, tag_field="decision", omit_defaults=True, forbid_unknown_fields=True):
    pass


class Void(_Decision, tag="void"):
    """A problem counts for nothing, for everyone."""

    problem: int
    reason: str = ""


class Override(_Decision, tag="override"):
    """One student's marks for a part, such as "2b", or for a whole problem, such as "2"."""

    sheet: str
    part: str
    marks: Amount
    reason: str
    # On a sheet with no name, the id, address or name of the student; if none, its first.
    student: str = ""


class Credit(_Decision, tag="credit"):
    """A share of a part's marks for every wrong answer that a named mistake explains."""

    mistake: str
    share: Amount
    reason: str = ""


Decision = Void | Override | Credit


class Decisions(Stored, forbid_unknown_fields=True):
    NAME: ClassVar[str] = "decisions.json"
    VERSION: ClassVar[int] = 2
    follow_through: Amount = str(FOLLOW_THROUGH_SHARE)
    decisions: list[Decision] = []

    def add(self, new: Decision) -> None:
        """A second ruling on the same thing replaces the first."""
        self.decisions = [old for old in self.decisions if _subject(old) != _subject(new)] + [new]


def _subject(decision: Decision) -> object:
    if isinstance(decision, Override):
        return decision.sheet, decision.student, decision.part
    return decision.problem if isinstance(decision, Void) else decision.mistake


def load_decisions(folder: Path, drill: Drill) -> Decisions:
    """Checked again on each reading, since a person may have edited the file."""
    stored = load(Decisions, folder, drill.id)
    try:
        share(stored.follow_through, "follow_through")
        for decision in stored.decisions:
            check(decision, drill)
    except DrillError as error:
        raise DrillError(f"{folder / Decisions.NAME}: {error}") from error
    return stored


def _up_to(amount: Amount, most: Fraction) -> Fraction | None:
    return next((value for value in read_number(str(amount)) if 0 <= value <= most), None)


def share(amount: Amount, what: str = "The share") -> Fraction:
    if (value := _up_to(amount, Fraction(1))) is None:
        raise DrillError(f'{what} must be from 0 to 1, such as 0.5, 1/2 or 50%, not "{amount}".')
    return value


def overridden(override: Override, drill: Drill) -> tuple[Slot, list[int], Fraction]:
    """The problem, the positions of the parts, and the marks that those get between them."""
    slot, positions = _parts_named(override.part, drill)
    most = slot.part_marks * len(positions)
    # 0.3333 stands for a third, as it does in the gradebook.
    marks = _up_to(override.marks, max(most, fraction(str(marks_number(most)))))
    if marks is None:
        raise DrillError(
            f"The marks for {override.part} must be from 0 to {marks_number(most)}, "
            f'not "{override.marks}".'
        )
    return slot, positions, most if marks_number(marks) == marks_number(most) else marks


def _parts_named(label: str, drill: Drill) -> tuple[Slot, list[int]]:
    for slot in drill.slots:
        if positions := [
            at for at, part in enumerate(slot.parts) if label in (part.id, str(slot.number))
        ]:
            return slot, positions
    raise DrillError(
        f'This drill has no part "{label}". Its parts run from {drill.part_ids[0]} to '
        f"{drill.part_ids[-1]}; a number alone stands for a whole problem."
    )


def check(decision: Decision, drill: Drill) -> None:
    if isinstance(decision, Void):
        if not 1 <= decision.problem <= len(drill.slots):
            raise DrillError(
                f"There is no problem {decision.problem} to void: the last is {len(drill.slots)}."
            )
    elif isinstance(decision, Credit):
        share(decision.share)
        if decision.mistake not in drill.content.mistakes:
            raise DrillError(
                f'This drill has no mistake "{decision.mistake}".'
                + suggestion(decision.mistake, drill.content.mistakes)
            )
    else:
        overridden(decision, drill)
        if all(sheet.code != decision.sheet for sheet in drill.sheets):
            raise DrillError(f"No sheet has the code {decision.sheet}.")
        if not decision.reason.strip():
            raise DrillError('An override needs a reason: add --reason "...".')


def in_words(decisions: Decisions, drill: Drill) -> Iterator[str]:
    people = drill.people
    for decision in decisions.decisions:
        if isinstance(decision, Void):
            text = f"Problem {decision.problem} is void"
        elif isinstance(decision, Credit):
            text = f"{decision.mistake} earns {share(decision.share)} of a part's marks"
        else:
            student = people[decision.sheet]
            label = student.label if student else decision.student
            who = f"Sheet {decision.sheet}" + (f" ({label})" if label else "")
            text = f"{who} gets {marks_text(overridden(decision, drill)[2])} for {decision.part}"
        yield f"{text}: {decision.reason}" if decision.reason else text
