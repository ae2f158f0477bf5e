"""Practice problems, keys and grading for the actuarial Exam SRM."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from srm_drill.api.grading import grade, regrade
    from srm_drill.api.making import add, make
    from srm_drill.api.redrawing import redraw
    from srm_drill.api.solving import solve
    from srm_drill.api.term import course
    from srm_drill.api.writing import export_drill
    from srm_drill.core.errors import DrillError

__version__ = "0.2.0"
__all__ = [
    "DrillError",
    "add",
    "course",
    "export_drill",
    "grade",
    "make",
    "redraw",
    "regrade",
    "solve",
]

_HOMES = {
    "DrillError": "core.errors",
    "add": "api.making",
    "course": "api.term",
    "export_drill": "api.writing",
    "grade": "api.grading",
    "make": "api.making",
    "redraw": "api.redrawing",
    "regrade": "api.grading",
    "solve": "api.solving",
}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that grading and --help never wait for SymPy.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
