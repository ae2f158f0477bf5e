"""The problem types. Each is a module here, a file in question_bank/types, and a line below."""

from importlib import import_module

from srm_drill.core.errors import DrillError, suggestion
from srm_drill.problems.kinds import ProblemType

TYPE_IDS = (
    "ordinary-vote",
    "tie-break",
    "nearest-neighbors",
    "weighted-vote",
    "prior-adjustment",
    "sampling-design",
    "prior-and-cost",
    "break-even-prevalence",
    "break-even-weight",
    "fewest-neighbors",
    "balanced-weights",
    "weighted-loss",
    "weighted-output",
    "justify-adjustment",
    "statements",
    "find-the-error",
)


def problem_type(type_id: str) -> ProblemType:
    if type_id not in TYPE_IDS:
        raise DrillError(f"There is no problem type {type_id!r}.{suggestion(type_id, TYPE_IDS)}")
    found: ProblemType = import_module(f"{__name__}.{type_id.replace('-', '_')}").TYPE
    return found
