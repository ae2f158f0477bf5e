"""A problem with a person's own numbers, which asks for all that they settle."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from srm_drill.bank.recipe import Request, typed_given
from srm_drill.bank.variant import TypeFault, given_names, variant_of
from srm_drill.core.errors import DrillError, listed
from srm_drill.formula.errors import FormulaError
from srm_drill.generate.dealing import with_key
from srm_drill.generate.fairness import Traps, items_of, written_asks
from srm_drill.generate.givens import refusal_of
from srm_drill.generate.guessing import OPTIONS
from srm_drill.generate.options import as_choice, possible_questions
from srm_drill.generate.own_numbers import own_problem
from srm_drill.generate.stream import RandomStream
from srm_drill.record.drill import Asked, Drill, Problem, Slot, parts_for
from srm_drill.record.exercise import Exercise


def own_slot(drill: Drill, slot: Slot, request: Request, stream: RandomStream) -> Slot:
    if drill.content.types[slot.type].poses:
        raise DrillError(f"{slot.type} has no numbers to give; it is drawn from the bank.")
    if request.case or request.ranges:
        raise DrillError("`given` fixes the numbers, so it cannot go with `case` or `ranges`.")
    names = request.classes if isinstance(request.classes, str | tuple) else ()
    given = {name: typed_given(value) for name, value in (request.given or {}).items()}
    problem = own_problem(
        drill, slot.type, given, names.split(",") if isinstance(names, str) else names
    )
    exercise = Exercise(drill, slot, problem)
    if refusal := refusal_of(exercise):
        raise DrillError(refusal)
    asked = _settled(exercise)
    if slot.style == "choice":
        problem = _as_choice(exercise, list(dict.fromkeys(name for name, _ in asked)), stream)
    else:
        slot = replace(slot, parts=parts_for(slot.number, asked))
        problem = replace(problem, traps=Traps(exercise, asked).by_part)
    return replace(slot, fixed=with_key(drill, slot, problem))


def _settled(exercise: Exercise) -> list[Asked]:
    asked: list[Asked] = []
    faults: list[TypeFault] = []
    for name in written_asks(exercise):
        try:
            asked += items_of(exercise.working, [name])
        except TypeFault as fault:
            faults += [] if fault.is_condition else [fault]
    if faults and not asked:
        step = faults[0].key.removeprefix("steps.")
        raise DrillError(f"With these givens, {step} cannot be worked out: {faults[0]}.")
    if not asked or _lacks_a_given(exercise):
        raise DrillError(_what_is_needed(exercise))
    return asked


def _needs(exercise: Exercise) -> list[list[str]]:
    """For each case, the givens that it has and this problem lacks."""
    kind = exercise.drill.content.types[exercise.problem.type]
    needed = (given_names(kind, case) for case in kind.drawn_cases.values())
    return [
        [
            name
            for name in names
            if name not in exercise.problem.given
            and not (kind.givens[name].default or kind.givens[name].when)
        ]
        for names in needed
    ]


def _lacks_a_given(exercise: Exercise) -> bool:
    """Where every case has the same givens, fewer of them are more likely a slip than a wish."""
    kind = exercise.type
    return not any(case.given for case in kind.drawn_cases.values()) and all(_needs(exercise))


def _settles_more(exercise: Exercise, names: Sequence[str]) -> bool:
    """Whether something more could be worked out if these were given too."""
    kind = exercise.drill.content.types[exercise.problem.type]
    added = {name: next(iter(kind.givens[name].words), "") for name in names}
    asks = variant_of(kind, {**exercise.problem.given, **added}).method.asks
    return not asks.keys() <= exercise.method.asks.keys()


def _essential(exercise: Exercise, names: list[str]) -> list[str]:
    """Without those that a drawn problem has only as a decoy, or for a later part."""
    for name in reversed(names):
        if _settles_more(exercise, fewer := [other for other in names if other != name]):
            names = fewer
    return names


def _what_is_needed(exercise: Exercise) -> str:
    kind = exercise.type
    # A hidden given mostly says which item a drawn problem asks about, which own numbers can omit.
    lists = [
        [name for name in names if not kind.givens[name].hidden] or names
        for names in _needs(exercise)
        if names
    ]
    if exercise.problem.given and not _lacks_a_given(exercise):
        useful = [names for names in lists if _settles_more(exercise, names)]
        nearest = min(map(len, useful), default=0)
        lists = [_essential(exercise, names) for names in useful if len(names) == nearest] or lists
    fewest = min(map(len, lists), default=0) if exercise.problem.given else 99
    ways = dict.fromkeys(listed(names) for names in lists if len(names) <= fewest)
    example = f" For example: {kind.example}" if kind.example else ""
    return f"{exercise.problem.type} needs {'; or '.join(ways) or 'other givens'}.{example}"


def _as_choice(exercise: Exercise, asks: Sequence[str], stream: RandomStream) -> Problem:
    questions = [asked for entry in possible_questions(exercise, (), asks) for asked in entry]
    problem = exercise.problem
    for asked in stream.shuffled(questions):
        exercise.problem = replace(problem, traps=Traps(exercise, asked).by_part)
        for rank in stream.shuffled(range(OPTIONS)):
            with suppress(FormulaError):
                return as_choice(exercise, asked, rank, stream)
    raise DrillError('These numbers allow no five distinct options. Use style = "written".')
