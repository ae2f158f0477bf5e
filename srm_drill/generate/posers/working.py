"""A student's working of another type's problem, with one of its named mistakes or with none."""

from msgspec.structs import replace

from srm_drill.bank.problem_type import NUMBER_KINDS
from srm_drill.core.errors import capitalized
from srm_drill.core.exact import units
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.method import Working
from srm_drill.formula.values import flattened
from srm_drill.generate.fairness import require, written_asks
from srm_drill.generate.posers.posing import Posing
from srm_drill.record.drill import OPTION_LETTERS, Option, Problem
from srm_drill.record.exercise import Exercise

MISSED, MISNAMED, IMAGINED = "error-missed", "wrong-error-named", "sound-work-faulted"
_ERRORS_OFFERED = len(OPTION_LETTERS) - 1


def pose(p: Posing) -> Problem:
    """Each case is named for the type whose working it shows."""
    worked = p.other(p.case)
    offered = p.stream.shuffled(_telling_mistakes(worked))[:_ERRORS_OFFERED]
    require(len(offered) == _ERRORS_OFFERED, "four mistakes give four different workings")
    is_sound = p.rank == _ERRORS_OFFERED
    options = []
    for rank, position in enumerate(offered):
        did = p.content.mistakes[worked.method.mistakes[position].id].did
        picked = () if rank == p.rank else (IMAGINED if is_sound else MISNAMED,)
        options.append(Option(f"{capitalized(did)}.", picked))
    options.append(Option(p.type.options["none"], () if is_sound else (MISSED,)))
    return replace(
        worked.problem,
        key=((OPTION_LETTERS[p.rank],),),
        options=tuple(options),
        planted=-1 if is_sound else offered[p.rank],
    )


def _telling_mistakes(exercise: Exercise) -> list[int]:
    """The positions of mistakes whose answers differ from the key's and from each other's."""
    asks, working = exercise.type.asks, exercise.working
    numeric = [name for name in written_asks(exercise) if asks[name].kind in NUMBER_KINDS]

    def answers(values: Working) -> tuple[int, ...]:
        return tuple(units(value) for name in numeric for value in flattened(values[name]))

    by_answers: dict[tuple[int, ...], list[int]] = {answers(working): [-1]}
    named = set()
    for position, mistake in enumerate(exercise.method.mistakes):
        # One that alters a step's right value has no line of its own to show.
        if mistake.slip or mistake.id in named or mistake.at in mistake.instead.names:
            continue
        try:
            by_answers.setdefault(answers(working.mistaken(mistake)), []).append(position)
        except FormulaError:
            continue
        named.add(mistake.id)
    return [alike[0] for alike in by_answers.values() if len(alike) == 1 and alike[0] >= 0]
