"""What a type draws with: the stream, the case, the story and the ranges of one problem."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import TYPE_CHECKING

from srm_drill.bank.content import Content, Range, Story
from srm_drill.core.errors import DrillError
from srm_drill.core.exact import Fraction
from srm_drill.formula.working import Working
from srm_drill.problems.kinds import require
from srm_drill.record.drill import Problem

if TYPE_CHECKING:
    from srm_drill.generate.stream import RandomStream

Vector = tuple[Fraction, ...]


def vector(values: Sequence[int], over: int = 1) -> Vector:
    return tuple([Fraction(value, over) for value in values])


@dataclass(slots=True)
class Draw:
    stream: "RandomStream"
    case: str
    # For a five-choice problem, where the key is to stand among the options.
    rank: int
    classes: int
    rows: int
    ranges: Mapping[str, Range]
    content: Content
    # The problems already on this sheet.
    earlier: Sequence[Problem]
    # Draws a fair problem of another type, for a question about it.
    other: Callable[[str], tuple[Problem, Working]]
    story: Story | None = None
    # For each class A, B, ..., its place in the story's list, which runs from cheap to costly.
    order: Sequence[int] = ()

    def span(self, name: str) -> Range:
        if name not in self.ranges:
            raise DrillError(f"The type's bank file needs ranges.{name} = [lowest, highest].")
        return self.ranges[name]

    def within(self, name: str) -> int:
        return self.stream.between(*self.span(name))

    def in_class_order(self, in_story_order: Sequence[Fraction]) -> Vector:
        return tuple([in_story_order[place] for place in self.order])

    def _neighbors(self) -> int:
        k = self.within("k")
        require(k >= self.classes, "k is at least the number of classes")
        return k

    def counts(self) -> Vector:
        """Neighbor counts. With three or more classes, one of them now and then has none."""
        empty = int(self.classes > 2 and self.stream.below(8) == 0)
        counts = self.stream.split(self._neighbors(), self.classes - empty) + [0] * empty
        return vector(self.stream.shuffled(counts))

    def counts_tied_under(self, factors: Sequence[Fraction]) -> Vector:
        """Neighbor counts for which two classes share the largest count times factor."""
        one, other = self.stream.shuffled(range(self.classes))[:2]
        ratio = factors[other] / factors[one]
        low, high = self.span("k")
        pair = ratio.numerator + ratio.denominator
        require(pair <= high, "k is large enough for the tie")
        times = self.stream.between(1, high // pair)
        top = times * ratio.numerator * factors[one]
        counts = []
        for index, factor in enumerate(factors):
            most = min(ceil(top / factor) - 1, high)
            is_tied = index in (one, other)
            counts.append(int(top / factor) if is_tied else self.stream.between(min(1, most), most))
        require(low <= sum(counts) <= high, "k is within its range")
        return vector(counts)

    def tied_counts(self) -> Vector:
        return self.counts_tied_under([Fraction(1)] * self.classes)

    def population(self) -> Vector:
        """Prevalences that fit the story, in twentieths or, for two classes, also hundredths."""
        assert self.story is not None
        fine = self.stream.below(2 if self.classes == 2 else 12) == 0
        whole = 100 if fine else 20
        bounds = [
            (ceil(round(low * whole, 6)), floor(round(high * whole, 6)))
            for low, high in (kind.share for kind in self.story.classes)
        ]
        shares = [0] * self.classes
        left, waiting = whole, self.stream.shuffled(range(self.classes))
        while waiting:
            place = waiting.pop()
            low = max(bounds[place][0], left - sum(bounds[rest][1] for rest in waiting))
            high = min(bounds[place][1], left - sum(bounds[rest][0] for rest in waiting))
            require(low <= high, "the story's shares can sum to 1")
            shares[place] = self.stream.between(low, high)
            left -= shares[place]
        return self.in_class_order(vector(shares, whole))

    def sample(self) -> Vector:
        """Training prevalences, which the sample's design sets, whatever the story."""
        whole = 10 if self.classes < 5 and self.stream.below(2) else 20
        return vector(self.stream.split(whole, self.classes), whole)

    def examples(self) -> int:
        """The size of a training set, in hundreds so that every prevalence gives a whole count."""
        return max(100, round(self.within("examples"), -2))

    def cost_weights(self) -> Vector:
        """Weights from 1 up that rise along the story's list, as its reason for them says."""
        low, high = self.span("weight")
        one = 1 if self.stream.below(3) else 2
        least, most = max(low * one, one + 1), high * one
        require(most - least >= self.classes - 2, "each class can have a weight of its own")
        weights = {one}
        while len(weights) < self.classes:
            weights.add(self.stream.between(least, most))
        return self.in_class_order(vector(sorted(weights), one))
