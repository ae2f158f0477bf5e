"""What a question with no numbers is posed from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from srm_drill.bank.problem_type import Content, ProblemType, each_of
from srm_drill.generate.stream import RandomStream
from srm_drill.record.drill import Problem, Slot
from srm_drill.record.exercise import Exercise


class Posing(NamedTuple):
    content: Content
    slot: Slot
    case: str
    # Where the key is to stand among the options.
    rank: int
    stream: RandomStream
    # The problems already on this sheet.
    earlier: Sequence[Problem]
    # Draws a problem of another type, for a question about it.
    other: Callable[[str], Exercise]

    @property
    def type(self) -> ProblemType:
        return self.content.types[self.slot.type]

    def setting(self, name: str, case: str = "") -> tuple[str, ...]:
        return each_of(self.type.drawn_cases[case or self.case].settings.get(name, ()))
