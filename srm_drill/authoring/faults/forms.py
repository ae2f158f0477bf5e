"""Faults in a type's forms, and in a `when`."""

from collections.abc import Iterator

from srm_drill.bank.problem_type import ProblemType, When, each_of
from srm_drill.bank.toml_file import Fault, Table, unknown_keys, valid_parts
from srm_drill.core.errors import suggestion

# A form is laid over a problem whose numbers have been drawn.
_NOT_OF_A_FORM = (
    "forms",
    "cases",
    "draw",
    "ranges",
    "sizes",
    "stories",
    "classes",
    "topics",
    "poses",
)


def form_faults(kind: ProblemType, name: str, form: Table) -> Iterator[Fault]:
    key = f"forms.{name}"
    if "when" not in form:
        guess = suggestion(name, [other for other in kind.forms if "when" in kind.forms[other]])
        yield Fault(key, f"a new form needs `when`, to say which problems have it.{guess}")
        return
    faults: list[Fault] = []
    yield from when_faults(
        kind, valid_parts(form["when"], When, f"{key}.when", faults) or {}, f"{key}.when"
    )
    yield from faults
    yield from (
        Fault(key, f"a form cannot change `{field}`.") for field in _NOT_OF_A_FORM if field in form
    )


def when_faults(kind: ProblemType, when: When, key: str) -> Iterator[Fault]:
    yield from unknown_keys(when, kind.givens, key, "given")
    for name, wanted in when.items():
        if name in kind.givens and not isinstance(wanted, bool):
            yield from unknown_keys(each_of(wanted), kind.givens[name].words, key, "word")
