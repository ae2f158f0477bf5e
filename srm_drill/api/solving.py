"""Solving a person's own numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from srm_drill.compose.question import givens_table, part_label
from srm_drill.compose.solution import key_text, solution
from srm_drill.core.drill import Posed
from srm_drill.core.nodes import Block, Listing, Paragraph, Strong
from srm_drill.export.key_json import problem_data
from srm_drill.generate.bank import Bank
from srm_drill.generate.plan import plan_drill
from srm_drill.generate.recipe import Recipe, Request, typed_given


@dataclass(frozen=True)
class Solved:
    posed: Posed

    def data(self) -> dict[str, Any]:
        """The problem and its key, as `srm-drill solve --json` prints them."""
        return problem_data(self.posed)

    def exact(self, asks: str) -> list[str]:
        """The exact values, or the winning classes, of the parts that ask for `asks`."""
        keys = [part["exact"] for part in self.data()["parts"] if part["asks"] == asks]
        return [value for key in keys for value in ([key] if isinstance(key, str) else key)]

    def worked(self) -> list[Block]:
        posed = self.posed
        answers = tuple(
            (f"{part_label(posed, at)}:", (key_text(posed, at),))
            for at in range(len(posed.slot.parts))
        )
        return [
            Paragraph((Strong(posed.title),)),
            *givens_table(posed),
            *solution(posed),
            Paragraph((Strong("Answers"),)),
            Listing(answers),
        ]


def solve(type_id: str, given: Mapping[str, object], classes: Sequence[str] = ()) -> Solved:
    """Solve one problem. A given is text as on the command line, a number, or a list of them."""
    typed = {name: typed_given(value) for name, value in given.items()}
    names = classes if isinstance(classes, str) else tuple(classes)
    request = Request(type_id, given=dict(typed), classes=names)
    drill = plan_drill(Recipe((request,)), Bank(), seed=0)
    slot = drill.slots[0]
    assert slot.fixed is not None
    return Solved(Posed(drill, slot, slot.fixed))
