"""Faults in one type's file: keys that the type lacks or needs, and what its texts hold."""

from collections.abc import Iterator
from typing import Any

from srm_drill.bank.content import Wording
from srm_drill.bank.files import built_in_table, overlaid, type_file
from srm_drill.bank.recipe import range_fault
from srm_drill.bank.toml_file import Fault, under, unknown_keys, valid_parts
from srm_drill.compose.wording import ITEM_PLACEHOLDER
from srm_drill.formula.method import Method
from srm_drill.generate.placeholders import is_asked_of_each, notation_at
from srm_drill.generate.text_faults import entry_text_faults, placeholders_in, text_faults, texts
from srm_drill.problems import problem_type
from srm_drill.problems.kinds import Computed, ProblemType
from srm_drill.record.drill import CHOICE

_Table = dict[str, Any]
_Path = tuple[str, ...]
_NOUNS = {
    "asks": "ask",
    "steps": "step",
    "columns": "column",
    "cases": "case",
    "options": "option",
    "ranges": "range",
    "mistakes": "mistake",
}
_NEVER_EMPTY = ("steps", "cases", "options", "columns", "check")
_WITH_NUMBERS = ("after-table", "check", "row-heading", "columns", "steps", "figure")
# Only these can differ between the forms of a type.
_OF_A_FORM = ("question", "method", "asks", *_WITH_NUMBERS)


def wording_faults(type_id: str, table: _Table) -> Iterator[Fault]:
    kind, built_in = problem_type(type_id), built_in_table(type_file(type_id))
    faults: list[Fault] = []
    written = {name: value for name, value in table.items() if name != "forms"}
    base = valid_parts(written, Wording, "", faults)
    forms = valid_parts(table.get("forms", {}), dict[str, _Table], "forms", faults) or {}
    yield from faults
    yield from _type_faults(type_id, kind, base, written, built_in)
    if not isinstance(kind, Computed):
        yield from unknown_keys(forms, (), "forms", "form")
        yield from _text_faults(base, None, {}, "")
        return
    other_forms = [form for form in kind.methods if form]
    yield from unknown_keys(forms, other_forms, "forms", "form")
    yield from _missing(other_forms, table.get("forms", {}), "forms", "form")
    told = set()
    for form, method in kind.methods.items():
        own, key = forms.get(form, {}) if form else {}, f"forms.{form}" if form else ""
        yield from unknown_keys(own, _OF_A_FORM, key, "field")
        own = {name: value for name, value in own.items() if name in _OF_A_FORM}
        merged, mixed = overlaid(written, own), list[Fault]()
        wording = valid_parts(merged, Wording, "", mixed)
        yield from (Fault(under(key, at), text) for at, text in mixed if (at, text) not in faults)
        for field, names in _keys_of([method]).items():
            if isinstance(own.get(field), dict):
                yield from unknown_keys(own[field], names, under(key, field), _NOUNS[field])
        for at, message in _text_faults(wording, method, own, key):
            # A shared text is faulted once, though each form would word the suggestion anew.
            if (gist := (at, message.partition(". ")[0])) not in told:
                told.add(gist)
                is_shared = form and not at.startswith(key)
                yield Fault(at, f"for the form {form}, {message}" if is_shared else message)
        yield from _needs(wording, merged, method, own, key)


def _keys_of(methods: list[Method]) -> dict[str, list[str]]:
    """By table, the keys that any of these methods has."""
    givens = [given for method in methods for given in method.givens]
    return {
        "asks": [name for method in methods for name in method.ask],
        "steps": [name for method in methods for name in method.formulas],
        "columns": [given.name for given in givens if given.per in ("class", "row")],
    }


def _missing(needed: list[str], table: object, key: str, noun: str) -> Iterator[Fault]:
    for name in needed:
        if isinstance(table, dict) and name not in table:
            yield Fault(key, f"the {noun} {name!r} has no wording.")


def _type_faults(
    type_id: str, kind: ProblemType, base: _Table, written: _Table, built_in: _Table
) -> Iterator[Fault]:
    """Faults in what all the forms share."""
    methods = list(kind.methods.values())
    known = {field: list(built_in.get(field, ())) for field in ("options", "ranges", "mistakes")}
    known |= {"cases": list(kind.cases)} | (_keys_of(methods) if methods else {"asks": [CHOICE]})
    for field, names in known.items():
        yield from unknown_keys(base.get(field, ()), names, field, _NOUNS[field])
    for field in ("cases",) if methods else ("cases", "asks"):
        yield from _missing(known[field], written.get(field, {}), field, _NOUNS[field])
    unused = ["figure"] * all(method.figure is None for method in methods)
    for field in unused if methods else _WITH_NUMBERS:
        if field in base:
            yield Fault(field, f"{type_id} has no use for this.")
    for name, entry in base.get("mistakes", {}).items():
        yield from entry_text_faults(entry, f"mistakes.{name}")
    options = list(base.get("options", {}).values())
    if len(set(options)) < len(options):
        yield Fault("options", "two options have the same text.")
    for name, span in base.get("ranges", {}).items():
        if message := range_fault(name, span):
            yield Fault(f"ranges.{name}", message)
        elif name == "classes" and isinstance(kind, Computed):
            fewest, most = kind.classes
            if span[0] < fewest or span[1] > most:
                yield Fault("ranges.classes", f"{type_id} takes {fewest} to {most} classes.")


def _key_at(path: _Path, own: _Table, form_key: str) -> str:
    """The key at which a text was written: in its form's own table, or else at the top."""
    table: Any = own
    for name in path:
        if not isinstance(table, dict) or name not in table:
            return ".".join(path)
        table = table[name]
    return under(form_key, ".".join(path))


def _paths(table: _Table, path: _Path = ()) -> Iterator[tuple[_Path, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _paths(value, (*path, name))
        else:
            yield from (((*path, name), text) for _, text in texts(value))


def _text_faults(
    wording: _Table, method: Method | None, own: _Table, form_key: str
) -> Iterator[Fault]:
    used = _keys_of([method]) if method else {}
    # Their columns are headed by the story's predictors.
    points = [given.name for given in method.givens if given.kind == "point"] if method else []
    for path, text in _paths(wording):
        field, key = path[0], _key_at(path, own, form_key)
        if field == "mistakes" or (field in used and path[1] not in used[field]):
            continue
        if not text and field in _NEVER_EMPTY and path[-1] not in points:
            yield Fault(key, "it cannot be empty.")
        yield from text_faults(key, text, notation_at(path, method))


def _needs(
    wording: _Table, written: _Table, method: Method, own: _Table, form_key: str
) -> Iterator[Fault]:
    """What a student must be told, for the problem to be answerable."""
    worked = [ask.name for ask in method.asks if not ask.choice_only]
    yield from _missing(list(method.ask), written.get("asks", {}), "asks", "ask")
    yield from _missing(worked, written.get("steps", {}), "steps", "step")
    if "check" not in written:
        yield Fault("", "the field 'check' is missing.")
    chosen = {name for names in method.choices for name in names}
    for name, ask in wording.get("asks", {}).items():
        if name in method.ask and is_asked_of_each(method, name):
            asking = "choice" if "choice" in ask else "prompt"
            for field in ("label", asking) if name in chosen else ("label",):
                if field in ask and ITEM_PLACEHOLDER not in placeholders_in(ask[field]):
                    key = _key_at(("asks", name, field), own, form_key)
                    yield Fault(key, "it needs {each}, to say which class or row is meant.")
    stating = [written.get(field, "") for field in ("question", "after-table")]
    columns = written.get("columns", {})
    if not isinstance(columns, dict) or not all(isinstance(text, str) for text in stating):
        return
    stated = placeholders_in(" ".join(stating)) | columns.keys()
    for given in method.givens:
        if given.kind != "word" and given.name not in stated:
            field = "after-table" if "after-table" in own else "question"
            yield Fault(
                _key_at((field,), own, form_key),
                f"students are never told {{{given.name}}}, and cannot answer without it.",
            )
