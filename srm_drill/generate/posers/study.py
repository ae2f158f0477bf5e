"""Which verdict fits a described study. Each case is a verdict, with its text under `options`."""

from srm_drill.generate.fairness import require
from srm_drill.generate.posers.posing import Posing
from srm_drill.record.drill import OPTION_LETTERS, Option, Problem


def pose(p: Posing) -> Problem:
    studies = [name for name, study in p.content.studies.items() if study.situation == p.case]
    require(studies, f"the bank has a study that is {p.case}")
    others = p.stream.shuffled([situation for situation in p.type.cases if situation != p.case])
    offered = p.stream.shuffled([p.case, *others[: len(OPTION_LETTERS) - 1]])
    return Problem(
        p.slot.type,
        key=((OPTION_LETTERS[offered.index(p.case)],),),
        options=tuple(
            Option(
                p.type.options[situation], () if situation == p.case else p.setting("overlooked")
            )
            for situation in offered
        ),
        quoted=(p.stream.pick(studies),),
    )
