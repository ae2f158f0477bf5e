"""Random choices from NumPy streams, one for each sheet and problem."""

from collections.abc import Sequence
from enum import IntEnum
from hashlib import sha256
from typing import TypeVar

from numpy import float64
from numpy.random import PCG64, Generator, SeedSequence
from numpy.typing import NDArray

from srm_drill.record.drill import Drill

T = TypeVar("T")
_BATCH = 64
_FINEST = 2**30


class Purpose(IntEnum):
    """The first number of a stream's place in a drill."""

    CODES = 0
    SHAPES = 1
    PROBLEMS = 2
    QUIZ = 3
    GROUPS = 4
    TYPES = 5


def drill_stream(drill: Drill, purpose: Purpose, *place: int) -> "RandomStream":
    salted = int.from_bytes(sha256(f"{drill.seed} {drill.salt}".encode()).digest())
    return RandomStream(salted if drill.salt else int(drill.seed), purpose, *place)


class RandomStream:
    """The stream at `place` under a seed. No other stream depends on how much of it is used."""

    def __init__(self, seed: int, *place: int) -> None:
        self._generator = Generator(PCG64(SeedSequence(seed, spawn_key=place)))
        self._ready: list[int] = []

    def below(self, bound: int) -> int:
        if not self._ready:
            # Only `integers` is used, as it has kept its stream across NumPy releases.
            # A call costs as much as dozens of values, hence the batch.
            self._ready = self._generator.integers(2**62, size=_BATCH).tolist()
        return self._ready.pop() % bound

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]

    def fractions(self, rows: int, columns: int) -> NDArray[float64]:
        """A table of numbers from 0 up to 1."""
        return self._generator.integers(_FINEST, size=(rows, columns)) / _FINEST

    def weighted(self, weights: NDArray[float64]) -> int:
        """A position, with a probability in proportion to its weight."""
        totals = weights.cumsum()
        return int(totals.searchsorted(self.below(_FINEST) / _FINEST * totals[-1]))

    def split(self, whole: int, pieces: int) -> list[int]:
        """`whole` as a sum of `pieces` positive numbers, each such sum being equally likely."""
        cuts = {0, whole}
        while len(cuts) <= pieces <= whole:
            cuts.add(self.between(1, whole - 1))
        ordered = sorted(cuts)
        return [ordered[at + 1] - ordered[at] for at in range(len(ordered) - 1)]
