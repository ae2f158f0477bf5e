"""What a problem type is: methods, cases, and a way to draw givens or to pose a question."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from srm_drill.formula.method import Method
from srm_drill.formula.operations import Value
from srm_drill.formula.working import Working
from srm_drill.record.drill import Problem

if TYPE_CHECKING:
    from srm_drill.problems.draw import Draw

Givens = dict[str, Value]


class Unfair(Exception):
    """This draw will not do. The message is the condition that it failed."""


def require(holds: object, condition: str) -> None:
    if not holds:
        raise Unfair(condition)


class Case(NamedTuple):
    """A situation that is drawn on purpose."""

    holds: Callable[[Working], bool] = lambda working: True
    # The winners that are ties in this case. All others must be single classes.
    ties: tuple[str, ...] = ()
    # Wrong methods that give the key here, which is the point of the case.
    excused: tuple[str, ...] = ()
    # Which of the type's methods it uses.
    form: str = ""
    # Or the drawn givens settle that, so that the wording does not reveal the case.
    any_form: bool = False
    fewest_classes: int = 0


@dataclass(frozen=True, kw_only=True)
class Computed:
    """A type whose problems are numbers put through a method."""

    # By form. The first is the usual one, and most types have only the form "".
    methods: Mapping[str, Method]
    cases: Mapping[str, Case]
    draw: Callable[["Draw"], Givens]
    # The fewest and most classes; the range "classes" in its bank file is what is usually drawn.
    classes: tuple[int, int] = (2, 8)
    # Whether the question is about the second class, which must then be the story's rarer one.
    about_second_class: bool = False
    # For a person's own numbers: values of givens that may be left out, by the class labels;
    defaults: Callable[[tuple[str, ...]], Mapping[str, str]] = lambda classes: {}
    # the form that the typed givens call for, which it may first put in standard spelling;
    form_for: Callable[[dict[str, str]], str] = lambda typed: ""
    # and why there is no answer, if there is none.
    refusal: Callable[[Working], str | None] = lambda working: None
    # Options for `solve`, as its help shows them.
    example: str


@dataclass(frozen=True, kw_only=True)
class Conceptual:
    """A type whose problems are always five-choice, and which poses them itself."""

    cases: Mapping[str, Case]
    pose: Callable[["Draw"], Problem]
    mistakes: tuple[str, ...]
    # What it takes from the bank: "statements", "studies", or the ids of other types.
    uses: tuple[str, ...]
    methods: Mapping[str, Method] = field(default_factory=dict)


ProblemType = Computed | Conceptual


def form_id(type_id: str, form: str) -> str:
    return f"{type_id}/{form}" if form else type_id
