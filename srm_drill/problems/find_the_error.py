"""A student's working of another type's problem, with one of its named mistakes or with none."""

from msgspec.structs import replace

from srm_drill.core.exact import units
from srm_drill.formula.working import Working
from srm_drill.problems.draw import Draw
from srm_drill.problems.kinds import Case, Conceptual, require
from srm_drill.record.drill import OPTION_LETTERS, Option, Problem

ID = "find-the-error"
WORKED_TYPES = ("prior-adjustment", "balanced-weights", "weighted-output")
MISSED, MISNAMED, IMAGINED = MISTAKES = ("error-missed", "wrong-error-named", "sound-work-faulted")
_ERRORS_OFFERED = len(OPTION_LETTERS) - 1


def pose(d: Draw) -> Problem:
    problem, working = d.other(d.case)
    offered = d.stream.shuffled(_telling_mistakes(working))[:_ERRORS_OFFERED]
    require(len(offered) == _ERRORS_OFFERED, "four mistakes give four different workings")
    is_sound = d.rank == _ERRORS_OFFERED
    options = []
    for rank, position in enumerate(offered):
        did = d.content.mistakes[working.method.mistakes[position].id].did.replace("`", "")
        picked = () if rank == d.rank else (IMAGINED if is_sound else MISNAMED,)
        options.append(Option(f"{did[:1].upper()}{did[1:]}.", picked))
    options.append(Option(d.content.wording[ID].options["none"], () if is_sound else (MISSED,)))
    return replace(
        problem,
        key=((OPTION_LETTERS[d.rank],),),
        options=tuple(options),
        planted=-1 if is_sound else offered[d.rank],
    )


def _telling_mistakes(working: Working) -> list[int]:
    """The positions of mistakes whose answers differ from the key's and from each other's."""
    method = working.method
    numeric = [ask.name for ask in method.asks if ask.kind != "winner"]

    def answers(values: Working) -> tuple[int, ...]:
        lists = (
            values[name] if type(values[name]) is tuple else [values[name]] for name in numeric
        )
        return tuple(units(value) for items in lists for value in items)

    by_answers: dict[tuple[int, ...], list[int]] = {answers(working): [-1]}
    named = set()
    for position, mistake in enumerate(method.mistakes):
        # One that alters a step's right value has no line of its own to show.
        if mistake.slip or mistake.id in named or mistake.at in mistake.instead.refs():
            continue
        try:
            by_answers.setdefault(answers(working.mistaken(mistake)), []).append(position)
        except ArithmeticError:
            continue
        named.add(mistake.id)
    return [alike[0] for alike in by_answers.values() if len(alike) == 1 and alike[0] >= 0]


TYPE = Conceptual(
    cases={type_id: Case() for type_id in WORKED_TYPES},
    pose=pose,
    mistakes=MISTAKES,
    uses=WORKED_TYPES,
)
