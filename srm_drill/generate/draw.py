"""Drawing a case's givens by its type's formulas."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from srm_drill.bank.content import Range, Story
from srm_drill.bank.problem_type import CLASSES, ProblemType, each_of
from srm_drill.bank.variant import TypeFault, applies, at_key, given_names
from srm_drill.core.exact import Fraction
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.evaluation import Evaluator
from srm_drill.formula.parsing import parse
from srm_drill.formula.shapes import kind_of
from srm_drill.formula.values import Value, lengths
from srm_drill.generate.stream import RandomStream
from srm_drill.record.axes import story_value


@dataclass(slots=True)
class Draw:
    """What the samplers draw with."""

    stream: RandomStream
    ranges: Mapping[str, Range]
    story: Story | None
    # For each class A, B, ..., its place in the story's list, which runs from cheap to costly.
    order: Sequence[int]

    @property
    def shares(self) -> list[tuple[float, float]]:
        return [kind.share for kind in self.story.classes] if self.story else []

    def span(self, name: str) -> Range:
        if name not in self.ranges:
            raise FormulaError(f"the type has no range {name}; add ranges.{name} = [low, high]")
        return self.ranges[name]

    def from_story(self, name: str) -> Value:
        return story_value(self.story, name)


def class_order(
    kind: ProblemType, story: Story | None, classes: int, stream: RandomStream
) -> list[int]:
    places = list(range(classes))
    if not kind.shuffle_classes:
        return places
    if story and story.ordered:
        return places[:: stream.pick((1, -1))]
    return stream.shuffled(places)


def draws_of(kind: ProblemType, case_name: str, draw: Draw) -> Evaluator:
    """Every name of the case's draw, each of which is drawn when it is first looked up."""
    formulas = {**kind.draw, **kind.drawn_cases[case_name].draw}
    known = {"case": case_name, CLASSES: Fraction(len(draw.order))}
    return Evaluator({name: parse(text) for name, text in formulas.items()}, known, context=draw)


def drawn_givens(kind: ProblemType, case_name: str, draws: Evaluator) -> dict[str, Value]:
    case, values = kind.drawn_cases[case_name], dict[str, Value]()
    for name in sorted(given_names(kind, case), key=lambda name: bool(kind.givens[name].when)):
        given = kind.givens[name]
        if not applies(given.when, values):
            continue
        key = f"cases.{case_name}.draw.{name}" if name in case.draw else f"draw.{name}"
        with at_key(key):
            value = values[name] = draws[name]
        rank = len(each_of(given.per))
        if len(lengths(value)) != rank:
            raise TypeFault(
                key, f"the given is {kind_of(rank)}, and so must its draw be; see `per`"
            )
    return values
