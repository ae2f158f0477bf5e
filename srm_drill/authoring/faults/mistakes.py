"""Faults in a type's mistakes."""

from collections.abc import Iterator

from srm_drill.authoring.faults.formulas import value_names
from srm_drill.bank.bank import Bank
from srm_drill.bank.content import MistakeText
from srm_drill.bank.files import MISTAKES
from srm_drill.bank.problem_type import ProblemType
from srm_drill.bank.toml_file import Fault, unknown_keys
from srm_drill.core.errors import did_you_mean

_MOST_MISTAKES = 60


def mistake_faults(bank: Bank, kind: ProblemType, every: list[ProblemType]) -> Iterator[Fault]:
    shared, base = bank.entries(MISTAKES, MistakeText), every[0]
    if len(kind.mistakes) > _MOST_MISTAKES:
        yield Fault("mistakes", f"a type can have at most {_MOST_MISTAKES}.")
    for name, entry in kind.mistakes.items():
        key = f"mistakes.{name}"
        yield from unknown_keys(entry.instead, sorted(value_names(every)), f"{key}.instead", "step")
        if name not in base.mistakes:
            yield Fault(key, f"add a table [{key}] to the type itself, with its name, did and fix.")
        elif not kind.poses and not any(form.mistakes[name].instead for form in every):
            others = [other for other in kind.mistakes if other != name]
            advice = did_you_mean(name, others, ' Add instead.STEP = "the wrong formula".')
            yield Fault(key, f"this mistake has no formula.{advice}")
        elif name not in shared and (
            lacks := [f for f in ("name", "did", "fix") if not getattr(entry, f)]
        ):
            yield Fault(key, f"the field {lacks[0]!r} is missing.")
    yield from unknown_keys(kind.excused, base.mistakes, "excused", "mistake")
    for name, case in kind.cases.items():
        yield from unknown_keys(case.excused, base.mistakes, f"cases.{name}.excused", "mistake")
