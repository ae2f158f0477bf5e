"""Every fault in one type's file: its shape first, and then each part of it and of its forms."""

from collections.abc import Iterator

import msgspec

from srm_drill.authoring.faults.asks import ask_faults
from srm_drill.authoring.faults.forms import form_faults
from srm_drill.authoring.faults.formulas import formula_faults
from srm_drill.authoring.faults.givens import given_faults, range_faults
from srm_drill.authoring.faults.methods import method_faults
from srm_drill.authoring.faults.mistakes import mistake_faults
from srm_drill.authoring.faults.names import name_faults
from srm_drill.authoring.faults.wording import wording_faults
from srm_drill.bank.bank import Bank
from srm_drill.bank.files import built_in_files, type_file
from srm_drill.bank.problem_type import ID, ProblemType, each_of
from srm_drill.bank.toml_file import Fault, Table, under, unknown_keys, valid_parts
from srm_drill.bank.variant import with_form
from srm_drill.core.errors import closest

_MOST_ENTRIES = 150


def type_faults(bank: Bank, file: str, table: Table) -> Iterator[Fault]:
    type_id, built_in = file.removeprefix("types/").removesuffix(".toml"), built_in_files("types")
    if not ID.fullmatch(type_id):
        yield Fault("", "name the file with lower-case words joined by hyphens.")
    faults: list[Fault] = []
    kind = _converted(table, faults)
    is_partial = any(fault.is_of_a_missing_field and not fault.key for fault in faults)
    if is_partial and (close := closest(type_id, built_in)):
        said = "this is not a whole type, and changes no built-in one."
        yield Fault("", f"{said} Did you mean {type_file(close)}?")
        return
    yield from faults
    if kind is None:
        return
    for field in ("givens", "draw", "steps", "cases", "forms"):
        if len(getattr(kind, field)) > _MOST_ENTRIES:
            yield Fault(field, f"a type can have at most {_MOST_ENTRIES} of these.")
            return
    forms = {}
    for name, form in kind.forms.items():
        faults = list(form_faults(kind, name, form))
        merged = with_form(table, form)
        found: list[Fault] = []
        if not faults and (converted := _converted(merged, found)):
            forms[name] = converted
        yield from (*faults, *(Fault(under(f"forms.{name}", key), text) for key, text in found))
    every = [kind, *forms.values()]
    shared = list(_faults(bank, kind, every))
    yield from shared
    own = [
        Fault(under(f"forms.{name}", fault.key), fault.message)
        for name, form in forms.items()
        for fault in _faults(bank, form, every)
        if fault not in shared
    ]
    yield from own
    if not shared and not own and len(forms) == len(kind.forms):
        yield from method_faults(kind)


def _converted(table: Table, faults: list[Fault]) -> ProblemType | None:
    """Whatever of it is sound, so that its other faults are found too."""
    try:
        return msgspec.convert(
            valid_parts(table, ProblemType, "", faults), ProblemType, strict=False
        )
    except msgspec.ValidationError:
        return None


def _faults(bank: Bank, kind: ProblemType, every: list[ProblemType]) -> Iterator[Fault]:
    """`every` is the type and each of its forms, any of which may supply a step."""
    yield from unknown_keys(each_of(kind.topics), bank.topics, "topics", "topic")
    yield from range_faults(kind)
    yield from mistake_faults(bank, kind, every)
    yield from wording_faults(bank, kind, every)
    if len(set(kind.options.values())) < len(kind.options):
        yield Fault("options", "two options have the same text.")
    if kind.poses:
        wanted = kind.cases if kind.poses == "study" else ["none"] * (kind.poses == "working")
        yield from unknown_keys(kind.options, wanted, "options", "option")
        return
    yield from name_faults(kind, every)
    yield from given_faults(kind)
    yield from formula_faults(kind, every)
    yield from ask_faults(kind, every)
