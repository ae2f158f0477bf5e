"""Ways to a wrong number beyond one mistake of the type's own. They suit every type."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import combinations, zip_longest

from srm_drill.answers.diagnosis import OTHER_CLASS, OTHER_ITEM
from srm_drill.bank.problem_type import CLASS
from srm_drill.core.exact import Fraction, units
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.method import Mistake, Working
from srm_drill.formula.values import Value, flattened, near
from srm_drill.generate.stream import RandomStream
from srm_drill.record.drill import Part
from srm_drill.record.exercise import Exercise

EARLIER_STEP = "earlier-step"
OFF_BY_ONE = "count-off-by-one"
SWAPPED = "entries-swapped"
_Misstep = tuple[tuple[str, ...], Callable[[], Working]]
_NO_VALUE = (FormulaError, IndexError, TypeError)
_MOST_WORKINGS = 12
# In operations: a long working is done again only once or twice.
_MOST_WORK = 1200


def missteps(
    exercise: Exercise, part: Part, stream: RandomStream
) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Codes for a number that is asked, each with the mistakes that give it."""
    known = exercise.drill.content.mistakes
    for value, mistakes in _values(exercise, part, stream):
        # A drill from an earlier release has no words for the newer of these.
        if all(mistake in known for mistake in mistakes):
            yield units(value), mistakes


def _values(
    exercise: Exercise, part: Part, stream: RandomStream
) -> Iterator[tuple[Fraction, tuple[str, ...]]]:
    method = exercise.method
    other = OTHER_CLASS if method.shapes[part.asks] == (CLASS,) else OTHER_ITEM

    def other_items(working: Working) -> list[Fraction]:
        return list(map(near, flattened(working[part.asks]))) if part.index else []

    yield from ((value, (other,)) for value in stream.shuffled(other_items(exercise.working))[:3])
    yield from ((value, (EARLIER_STEP,)) for value in _earlier_values(exercise, part))
    work = 0
    for mistakes, worked in _reworkings(exercise, part, stream)[:_MOST_WORKINGS]:
        with suppress(*_NO_VALUE):
            working = worked()
            yield near(working.at(part.asks, part.index)), mistakes
            if part.index and len(mistakes) == 1:
                yield stream.pick(other_items(working)), (*mistakes, other)
            work += working.work_done
        if work > _MOST_WORK:
            return


def _reworkings(exercise: Exercise, part: Part, stream: RandomStream) -> list[_Misstep]:
    """Taking each kind in turn: two mistakes, a misread given, and one of each."""
    method = exercise.method
    steps = method.leading_to([part.asks])
    bearing = [m for step in steps for m in method.mistakes if m.at == step and not m.slip]
    singles = [((m.id,), cache(partial(exercise.working.mistaken, m))) for m in bearing]
    misread = _misreadings(exercise, part.asks, stream)
    pairs = [
        _followed_by(singles[at], second)
        for (at, first), (_, second) in combinations(enumerate(bearing), 2)
        if first.at != second.at and first.id != second.id
    ]
    mixed = [_followed_by(first, second) for first in misread[:2] for second in bearing]
    for_other_items = stream.shuffled(singles) if part.index else []
    kinds = zip_longest(stream.shuffled(pairs), misread, stream.shuffled(mixed), for_other_items)
    return [one for turn in kinds for one in turn if one]


def _followed_by(first: _Misstep, second: Mistake) -> _Misstep:
    mistakes, worked = first
    return (*mistakes, second.id), lambda: worked().mistaken(second)


def _earlier_values(exercise: Exercise, part: Part) -> Iterator[Fraction]:
    method = exercise.method
    for name in method.leading_to([part.asks])[-2::-1]:
        step, shape = exercise.type.steps[name], method.shapes[name]
        if step.symbol and not step.stated and shape in ((), method.shapes[part.asks]):
            with suppress(*_NO_VALUE):
                if type(value := exercise.working.at(name, part.index[: len(shape)])) is Fraction:
                    yield value


def _misreadings(exercise: Exercise, asked: str, stream: RandomStream) -> list[_Misstep]:
    """These answer a slightly different problem, so they are like the key and on both sides."""
    kind, working = exercise.type, exercise.working
    found: list[tuple[str, str, Value]] = []
    for name in exercise.problem.given:
        given, value = kind.givens[name], working[name]
        if given.hidden or given.words or asked not in exercise.method.affected_by[name]:
            continue
        is_count = given.kind in ("count", "positive-count")
        if type(value) is not tuple:
            found += [(OFF_BY_ONE, name, value + by) for by in (-1, 1) if is_count and value + by]
        elif name in kind.columns and type(value[0]) is not tuple and len(value) > 1:
            for at in stream.shuffled(range(len(value)))[:2]:
                before, one, after = value[:at], value[at], value[at + 1 :]
                if after and after[0] != one:
                    found.append((SWAPPED, name, (*before, after[0], one, *after[1:])))
                if is_count and one:
                    found += [(OFF_BY_ONE, name, (*before, one + by, *after)) for by in (-1, 1)]
    return [
        ((mistake,), cache(partial(working.replacing, {name: value})))
        for mistake, name, value in stream.shuffled(found)
    ]
