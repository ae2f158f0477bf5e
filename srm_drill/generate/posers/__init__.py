"""Questions with no numbers of their own. A type's `poses` names one of these."""

from collections.abc import Callable

from srm_drill.generate.posers import statements, study, working
from srm_drill.generate.posers.posing import Posing
from srm_drill.record.drill import Problem

POSERS: dict[str, Callable[[Posing], Problem]] = {
    "statements": statements.pose_numbered,
    "one-statement": statements.pose_one_of_five,
    "study": study.pose,
    "working": working.pose,
}
