"""Faults in the names of a type's tables, and tables left empty by a misspelt name."""

from collections.abc import Iterator

from srm_drill.bank.problem_type import ID, Case, ProblemType
from srm_drill.bank.toml_file import Fault
from srm_drill.core.errors import closest, did_you_mean


def name_faults(kind: ProblemType, every: list[ProblemType]) -> Iterator[Fault]:
    for field in ("givens", "steps", "draw", "cases", "mistakes", "axes"):
        for name in getattr(kind, field):
            if not ID.fullmatch(name):
                yield Fault(
                    f"{field}.{name}", "write a name as lower-case words joined by hyphens."
                )
    for name in sorted({"require", "checks", "verify"} & kind.draw.keys() - kind.givens.keys()):
        yield Fault(f"draw.{name}", "here it does nothing. Move it above the file's first [table].")
    for name in kind.steps:
        if not any(
            name in form.steps and (form.steps[name].ways or form.steps[name].solves)
            for form in every
        ):
            others = [other for other in kind.steps if kind.steps[other].ways]
            guess = did_you_mean(name, others) if len(name) > 2 else ""
            advice = f' Add is = "its formula".{guess}'
            yield Fault(f"steps.{name}", f"this step has no formula.{advice}")
    for name, case in kind.cases.items():
        others = [other for other, entry in kind.cases.items() if entry != Case(entry.about)]
        if (
            case == Case(case.about)
            and (close := closest(name, others))
            and close.startswith(name[:-2])
        ):
            yield Fault(
                f"cases.{name}", f"this case sets nothing of its own. Did you mean {close}?"
            )
