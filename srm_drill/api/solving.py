"""Solving a person's own numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from srm_drill.authoring.opening import opened_bank
from srm_drill.bank.recipe import Recipe, Request, typed_given
from srm_drill.compose.question import restatement
from srm_drill.compose.solution import solution
from srm_drill.core.errors import listed
from srm_drill.core.files import StrPath
from srm_drill.document.nodes import Block, Paragraph, Strong
from srm_drill.export.key_json import problem_data
from srm_drill.formula.errors import DividesByZero, FormulaError
from srm_drill.generate.fairness import written_asks
from srm_drill.generate.plan import plan_drill
from srm_drill.record.exercise import Exercise


@dataclass(frozen=True)
class Solved:
    exercise: Exercise

    def data(self) -> dict[str, Any]:
        """The problem and its key, as `srm-drill solve --json` prints them."""
        undefined = self.undefined()
        return problem_data(self.exercise) | ({"undefined": undefined} if undefined else {})

    def undefined(self) -> list[str]:
        """The asks that have no answer, because with these numbers they divide by zero."""
        names = []
        for name in written_asks(self.exercise):
            try:
                self.exercise.working[name]
            except FormulaError as error:
                names += [name] * isinstance(error, DividesByZero)
        return names

    def exact(self, asks: str) -> list[str]:
        """The exact values, or the winning classes, of the parts that ask for `asks`."""
        keys = [part["exact"] for part in self.data()["parts"] if part["asks"] == asks]
        return [value for key in keys for value in ([key] if isinstance(key, str) else key)]

    def worked(self) -> list[Block]:
        exercise = self.exercise
        blocks = [Paragraph((Strong(exercise.title),)), *restatement(exercise), *solution(exercise)]
        if undefined := self.undefined():
            reason = (
                f" With these numbers, finding {listed(undefined)} would mean dividing by zero."
            )
            blocks.append(Paragraph((Strong("Not defined."), reason)))
        return blocks


def solve(
    type_id: str,
    given: Mapping[str, object],
    classes: Sequence[str] = (),
    bank: StrPath | None = None,
) -> Solved:
    """Solve one problem. A given is text as on the command line, a number, or a list of them."""
    typed = {name: typed_given(value) for name, value in given.items()}
    names = classes if isinstance(classes, str) else tuple(classes)
    request = Request(type_id, given=dict(typed), classes=names)
    drill = plan_drill(Recipe((request,)), opened_bank(bank), seed=0)
    slot = drill.slots[0]
    assert slot.fixed is not None
    return Solved(Exercise(drill, slot, slot.fixed))
