"""Whether a described study justifies the adjustment that its analyst proposes."""

from srm_drill.problems.draw import Draw
from srm_drill.problems.kinds import Case, Conceptual, require
from srm_drill.record.drill import OPTION_LETTERS, Option, Problem

ID = "justify-adjustment"
# Each situation, and what one who picks any other verdict has missed.
OVERLOOKED = {
    "representative": "representative-overlooked",
    "class-sampled": "class-sampling-doubted",
    "biased-within-class": "selection-overlooked",
    "target-unknown": "unknown-target-overlooked",
    "class-missing": "missing-class-overlooked",
    "cost-weight": "cost-taken-for-correction",
}


def pose(d: Draw) -> Problem:
    studies = [name for name, study in d.content.studies.items() if study.situation == d.case]
    require(studies, f"the bank has a study that is {d.case}")
    others = d.stream.shuffled([situation for situation in OVERLOOKED if situation != d.case])
    offered = d.stream.shuffled([d.case, *others[: len(OPTION_LETTERS) - 1]])
    verdicts = d.content.wording[ID].options
    return Problem(
        ID,
        key=((OPTION_LETTERS[offered.index(d.case)],),),
        options=tuple(
            Option(verdicts[situation], () if situation == d.case else (OVERLOOKED[d.case],))
            for situation in offered
        ),
        quoted=(d.stream.pick(studies),),
    )


TYPE = Conceptual(
    cases={situation: Case() for situation in OVERLOOKED},
    pose=pose,
    mistakes=tuple(OVERLOOKED.values()),
    uses=("studies",),
)
