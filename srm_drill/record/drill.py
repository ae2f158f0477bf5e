"""A drill: what is shared by all sheets, stored once, and the values of each sheet."""

from collections.abc import Sequence
from functools import cached_property
from string import ascii_lowercase, ascii_uppercase
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from srm_drill.bank.content import Content, Range, Story, Wording
from srm_drill.core.errors import listed
from srm_drill.core.exact import Fraction, decimal_text
from srm_drill.formula.method import Ask, Method
from srm_drill.formula.working import GivenText, Working, start_working
from srm_drill.record.answer_form import AnswerForm
from srm_drill.record.student import Student

Style = Literal["written", "choice"]
Paper = Literal["letter", "a4"]
PageLayout = Literal["roomy", "compact"]
VERSION_NAMES = ascii_uppercase
CHOICE = "choice"
OPTION_LETTERS = tuple("ABCDE")


class Part(Struct, frozen=True, omit_defaults=True):
    id: str
    asks: str
    # The class or row that the part is about, if the step has a value for each.
    index: int | None = None


class Slot(Struct, frozen=True, omit_defaults=True, dict=True):
    """Problem n of the drill: the same type, parts and marks on every sheet."""

    number: int
    type: str
    style: Style
    marks: str
    parts: tuple[Part, ...]
    classes: int = 0
    rows: int = 0
    cases: tuple[str, ...] = ()
    ranges: dict[str, Range] = {}
    # An instructor's own problem, which every sheet has unchanged.
    fixed: "Problem | None" = None

    def renumbered(self, number: int) -> "Slot":
        parts = tuple(replace(part, id=part_id(number, at)) for at, part in enumerate(self.parts))
        return replace(self, number=number, parts=parts)

    @cached_property
    def part_marks(self) -> Fraction:
        return Fraction(self.marks) / len(self.parts)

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
    # The id of its wording and, if it has numbers, of its method.
    form: str
    # Per part: a fraction, or the labels of the winning classes, or the option's letter.
    key: tuple[str | tuple[str, ...], ...]
    case: str = ""
    story: str = ""
    classes: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    given: dict[str, GivenText] = {}
    # By part position, the closed form of each irrational key, which `key` approximates.
    irrational: dict[int, str] = {}
    # Per part, from an answer's code (see diagnosis) to a bit for each of the method's mistakes.
    traps: tuple[dict[int, int], ...] = ()
    # A five-choice problem's options, and the steps that they answer.
    options: tuple[Option, ...] = ()
    asked: tuple[tuple[str, int | None], ...] = ()
    # Ids of the statements or the study that the question quotes.
    quoted: tuple[str, ...] = ()
    # Set when the question shows working: the position of the mistake in it, or -1 for none.
    planted: int | None = None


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
    methods: dict[str, Method]
    slots: tuple[Slot, ...]
    sheets: tuple[Sheet, ...] = ()
    # Mixed into the seed, so that another drill made with that seed draws nothing alike.
    salt: str = ""
    # For each slot, the quiz's own versions of it, none of which gives away a sheet's problem.
    quiz: tuple[tuple[Problem, ...], ...] = ()
    # How many versions are dealt across the sheets, or 0 if each sheet has its own problems.
    versions: int = 0
    layout: PageLayout = "roomy"
    front: Front = Front()
    answer_forms: tuple[AnswerForm, ...] = ()

    @property
    def is_only_a_quiz(self) -> bool:
        """Whether its sheets are the versions in its quiz, and so can never be handed out."""
        return not self.quiz and set(self.formats) - {"json"} == {"quiz"}

    @property
    def distinct_sheets(self) -> tuple[Sheet, ...]:
        """The first sheet of each version, or every sheet if there are no versions."""
        return self.sheets[: self.versions or None]

    @property
    def possible(self) -> Fraction:
        return sum((Fraction(slot.marks) for slot in self.slots), Fraction(0))

    @property
    def part_ids(self) -> list[str]:
        return [part.id for slot in self.slots for part in slot.parts]

    @property
    def people(self) -> dict[str, Student | None]:
        return {sheet.code: sheet.student for sheet in self.sheets}

    def exercises(self, sheet: Sheet) -> list["Exercise"]:
        return [Exercise(self, *pair) for pair in zip(self.slots, sheet.problems, strict=True)]


class Exercise:
    """One problem together with all that is needed to print and mark it."""

    __slots__ = ("_working", "drill", "problem", "slot")

    def __init__(self, drill: Drill, slot: Slot, problem: Problem) -> None:
        self.drill = drill
        self.slot = slot
        self.problem = problem
        self._working: Working | None = None

    @property
    def wording(self) -> Wording:
        return self.drill.content.wording[self.problem.form]

    @property
    def title(self) -> str:
        return self.drill.content.wording[self.slot.type].title

    @property
    def story(self) -> Story:
        return self.drill.content.stories[self.problem.story]

    @property
    def method(self) -> Method:
        return self.drill.methods[self.problem.form]

    @property
    def working(self) -> Working:
        if self._working is None:
            self._working = start_working(self.method, self.problem.given, self.problem.classes)
        return self._working

    @property
    def asked(self) -> Sequence[tuple[str, int | None]]:
        """The steps that the student answers, each with the class or row meant."""
        if self.problem.options:
            return self.problem.asked
        return [(part.asks, part.index) for part in self.slot.parts]

    def ask(self, position: int) -> Ask:
        return self.method.ask[self.slot.parts[position].asks]

    def kind(self, position: int) -> Literal["number", "winner", "choice"]:
        if self.problem.options:
            return "choice"
        return "winner" if self.ask(position).kind == "winner" else "number"

    def shown_key(self, position: int) -> str:
        """The key as it is printed: four decimals, a class or a tie, or a letter."""
        key = self.problem.key[position]
        return decimal_text(Fraction(key)) if isinstance(key, str) else winner_text(key)


def winner_text(labels: tuple[str, ...]) -> str:
    return labels[0] if len(labels) == 1 else f"tie between {listed(labels)}"


def class_letters(count: int) -> tuple[str, ...]:
    return tuple(ascii_uppercase[:count])


def part_id(number: int, position: int) -> str:
    """1a to 1z, then 1aa, 1ab and so on."""
    lap, letter = divmod(position, len(ascii_lowercase))
    return f"{number}{ascii_lowercase[lap - 1] if lap else ''}{ascii_lowercase[letter]}"
