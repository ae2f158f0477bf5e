"""A drill: what is shared by all sheets, stored once, and the values of each sheet."""

from collections.abc import Sequence
from functools import cached_property
from string import ascii_lowercase, ascii_uppercase
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from srm_drill.bank.content import Range
from srm_drill.bank.problem_type import Content
from srm_drill.core import limits
from srm_drill.core.errors import DrillError
from srm_drill.core.exact import Fraction, fraction
from srm_drill.formula.method import Index
from srm_drill.record.answer_form import AnswerForm
from srm_drill.record.givens import GivenText
from srm_drill.record.sections import Sections
from srm_drill.record.student import Student

Style = Literal["written", "choice"]
Paper = Literal["letter", "a4"]
PageLayout = Literal["roomy", "compact"]
VERSION_NAMES = ascii_uppercase
CHOICE = "choice"
OPTION_LETTERS = tuple("ABCDE")
_MOST_TYPES_IN_A_PLAIN_QUIZ = 20
# A step, and which of its values.
Asked = tuple[str, Index]


class Part(Struct, frozen=True, omit_defaults=True):
    id: str
    asks: str
    index: Index = ()


class Slot(Struct, frozen=True, omit_defaults=True, dict=True):
    """Problem n of the drill: the same type, parts and marks on every sheet."""

    number: int
    type: str
    style: Style
    marks: str
    parts: tuple[Part, ...]
    cases: tuple[str, ...] = ()
    # One that sets a size has been narrowed to a single value.
    ranges: dict[str, Range] = {}
    # The topic that it was chosen for, or those whose statements it may quote.
    topics: tuple[str, ...] = ()
    # Statements that every sheet's question must quote.
    pinned: tuple[str, ...] = ()
    # An instructor's own problem, which every sheet has unchanged.
    fixed: "Problem | None" = None

    def renumbered(self, number: int) -> "Slot":
        parts = tuple(replace(part, id=part_id(number, at)) for at, part in enumerate(self.parts))
        return replace(self, number=number, parts=parts)

    @cached_property
    def worth(self) -> Fraction:
        return fraction(self.marks)

    @cached_property
    def part_marks(self) -> Fraction:
        return self.worth / len(self.parts)

    @cached_property
    def positions(self) -> dict[str, list[int]]:
        """Where the parts of each ask stand."""
        positions: dict[str, list[int]] = {}
        for position, part in enumerate(self.parts):
            positions.setdefault(part.asks, []).append(position)
        return positions


class Option(Struct, frozen=True, array_like=True, gc=False):
    text: str
    mistakes: tuple[str, ...] = ()


class Problem(Struct, frozen=True, omit_defaults=True, gc=False):
    # The slot's type, unless the question shows the working of another type's problem.
    type: str
    # Per part: a fraction, or the labels of what is picked, or the option's letter.
    key: tuple[str | tuple[str, ...], ...]
    case: str = ""
    story: str = ""
    classes: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    given: dict[str, GivenText] = {}
    # By part position, the closed form or the digits of each key that `key` only approximates.
    irrational: dict[int, str] = {}
    # Per part, from an answer's code (see diagnosis) to a bit for each of the type's mistakes.
    traps: tuple[dict[int, int], ...] = ()
    # A five-choice problem's options, and the steps that they answer.
    options: tuple[Option, ...] = ()
    asked: tuple[Asked, ...] = ()
    # Ids of the statements or the study that the question quotes.
    quoted: tuple[str, ...] = ()
    # Set when the question shows working: the position of the mistake in it, or -1 for none.
    planted: int | None = None


class Pool(Struct, frozen=True, omit_defaults=True):
    """The versions of a problem that a quiz can ask."""

    slot: Slot
    problems: tuple[Problem, ...] = ()


class Sheet(Struct, frozen=True, omit_defaults=True, gc=False):
    code: str
    problems: tuple[Problem, ...]
    student: Student | None = None
    # 0 for the sheets first made; each `add` starts the next batch.
    batch: int = 0
    # In a drill with versions, A, B and so on. Sheets of one version have the same problems.
    version: str = ""


class Front(Struct, frozen=True, omit_defaults=True):
    """What a sheet says before its first problem."""

    cover: bool = False
    instructions: str = ""
    time_limit: str = ""
    date: str = ""
    # Whether the statistical tables are handed out with it.
    tables: bool = False

    @property
    def facts(self) -> list[tuple[str, str]]:
        named = (("Date", self.date), ("Time allowed", self.time_limit))
        return [(name, text) for name, text in named if text]

    @property
    def paragraphs(self) -> list[str]:
        return [line.strip() for line in self.instructions.splitlines() if line.strip()]


class Drill(Struct, frozen=True):
    id: str
    title: str
    # Text, since other JSON readers would round a long integer.
    seed: str
    paper: Paper
    formats: tuple[str, ...]
    # The instructor's own layout templates, by file name.
    templates: dict[str, str]
    content: Content
    slots: tuple[Slot, ...]
    sheets: tuple[Sheet, ...] = ()
    # Mixed into the seed, so that another drill made with that seed draws nothing alike.
    salt: str = ""
    # For each slot, the quiz's own versions of it, none of which gives away a sheet's problem.
    quiz: tuple[tuple[Problem, ...], ...] = ()
    # The codes that its sheets had before a redraw.
    retired: tuple[str, ...] = ()
    # How many versions are dealt across the sheets, or 0 if each sheet has its own problems.
    versions: int = 0
    layout: PageLayout = "roomy"
    front: Front = Front()
    answer_forms: tuple[AnswerForm, ...] = ()
    # What a quiz that is a course asks besides: the other cases and the other style of each type.
    course_pools: tuple[Pool, ...] = ()
    # For a course or an exam, whose page has topics and lessons: the instructor's bank, by file.
    own_bank: dict[str, dict[str, Any]] = {}

    @property
    def is_only_a_quiz(self) -> bool:
        """Whether its sheets are the versions in its quiz, and so can never be handed out."""
        return not self.quiz and set(self.formats) - {"json"} == {"quiz"}

    @property
    def quiz_form(self) -> Literal["drill", "course", "exam"]:
        if self.front.time_limit and all(slot.style == "choice" for slot in self.slots):
            return "exam"
        types = {slot.type for slot in self.slots if not slot.fixed}
        return "course" if len(types) > _MOST_TYPES_IN_A_PLAIN_QUIZ else "drill"

    @property
    def quiz_pools(self) -> list[Pool]:
        """One for each slot, and then the course's."""
        own = self.quiz or tuple(zip(*(sheet.problems for sheet in self.sheets), strict=True))
        return [*map(Pool, self.slots, own), *self.course_pools]

    @property
    def quizzed(self) -> list[Problem]:
        """The problems that its sheets must not have."""
        return [one for pool in self.quiz_pools for one in pool.problems] if self.quiz else []

    @property
    def handed_out(self) -> list[Problem]:
        """The problems that its quiz must not give away."""
        sheets = () if self.is_only_a_quiz else self.distinct_sheets
        return [problem for sheet in sheets for problem in sheet.problems]

    @property
    def distinct_sheets(self) -> tuple[Sheet, ...]:
        """The first sheet of each version, or every sheet if there are no versions."""
        return self.sheets[: self.versions or None]

    @property
    def possible(self) -> Fraction:
        return sum((slot.worth for slot in self.slots), Fraction(0))

    @property
    def part_ids(self) -> list[str]:
        return [part.id for slot in self.slots for part in slot.parts]

    @property
    def people(self) -> dict[str, Student | None]:
        return {sheet.code: sheet.student for sheet in self.sheets}

    @property
    def sections(self) -> Sections:
        return Sections(sheet.student for sheet in self.sheets)


def class_letters(count: int) -> tuple[str, ...]:
    return tuple(ascii_uppercase[:count])


def part_id(number: int, position: int) -> str:
    """1a to 1z, then 1aa, 1ab and so on to 1zz."""
    lap, letter = divmod(position, len(ascii_lowercase))
    return f"{number}{ascii_lowercase[lap - 1] if lap else ''}{ascii_lowercase[letter]}"


def parts_for(number: int, asked: Sequence[Asked]) -> tuple[Part, ...]:
    if len(asked) > limits.PARTS:
        raise DrillError(f"A problem can have {limits.PARTS} parts, and this has {len(asked):,}.")
    return tuple(Part(part_id(number, at), *one) for at, one in enumerate(asked))
