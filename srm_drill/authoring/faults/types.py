"""Faults in one type's file: its shape, and keys that name what it does not have."""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import Any

import msgspec

from srm_drill.authoring.faults.formulas import formula_faults
from srm_drill.authoring.faults.wording import wording_faults
from srm_drill.bank.bank import Bank
from srm_drill.bank.content import MistakeText
from srm_drill.bank.files import MISTAKES, built_in_files, type_file
from srm_drill.bank.problem_type import (
    CLASS,
    CLASSES,
    NUMBER_KINDS,
    Case,
    ProblemType,
    When,
    each_of,
)
from srm_drill.bank.recipe import range_fault
from srm_drill.bank.toml_file import Fault, overlaid, under, unknown_keys, valid_parts
from srm_drill.bank.variant import TypeFault, Variant, applies, given_names, variant_of
from srm_drill.core import limits
from srm_drill.core.errors import closest, did_you_mean, suggestion
from srm_drill.formula.errors import FormulaError
from srm_drill.generate.plan import with_steps_solved

TYPE_ID = re.compile(r"[a-z][a-z0-9]{0,30}(-[a-z0-9]{1,30}){0,6}")
_MOST_ENTRIES = 150
_MOST_MISTAKES = 60
_MOST_WORDINGS_TRIED = 64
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
_Table = dict[str, Any]


def type_faults(bank: Bank, file: str, table: _Table) -> Iterator[Fault]:
    type_id, built_in = file.removeprefix("types/").removesuffix(".toml"), built_in_files("types")
    if not TYPE_ID.fullmatch(type_id):
        yield Fault("", "name the file with lower-case words joined by hyphens.")
    faults: list[Fault] = []
    kind = _converted(table, faults)
    is_partial = any("is missing" in fault.message and not fault.key for fault in faults)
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
        faults = list(_form_faults(kind, name, form))
        merged = overlaid(table, {key: value for key, value in form.items() if key != "when"})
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
        yield from _case_faults(kind)


def _converted(table: _Table, faults: list[Fault]) -> ProblemType | None:
    """Whatever of it is sound, so that its other faults are found too."""
    try:
        return msgspec.convert(
            valid_parts(table, ProblemType, "", faults), ProblemType, strict=False
        )
    except msgspec.ValidationError:
        return None


def _form_faults(kind: ProblemType, name: str, form: _Table) -> Iterator[Fault]:
    key = f"forms.{name}"
    if "when" not in form:
        guess = suggestion(name, [other for other in kind.forms if "when" in kind.forms[other]])
        yield Fault(key, f"a new form needs `when`, to say which problems have it.{guess}")
        return
    faults: list[Fault] = []
    yield from _when_faults(
        kind, valid_parts(form["when"], When, f"{key}.when", faults) or {}, f"{key}.when"
    )
    yield from faults
    yield from (
        Fault(key, f"a form cannot change `{field}`.") for field in _NOT_OF_A_FORM if field in form
    )


def _when_faults(kind: ProblemType, when: When, key: str) -> Iterator[Fault]:
    yield from unknown_keys(when, kind.givens, key, "given")
    for name, wanted in when.items():
        if name in kind.givens and not isinstance(wanted, bool):
            yield from unknown_keys(each_of(wanted), kind.givens[name].words, key, "word")


def _faults(bank: Bank, kind: ProblemType, every: list[ProblemType]) -> Iterator[Fault]:
    """`every` is the type and each of its forms, any of which may supply a step."""
    yield from unknown_keys(each_of(kind.topics), bank.topics, "topics", "topic")
    yield from _range_faults(kind)
    yield from _mistake_faults(bank, kind, every)
    yield from wording_faults(bank, kind, every)
    if len(set(kind.options.values())) < len(kind.options):
        yield Fault("options", "two options have the same text.")
    if kind.poses:
        wanted = kind.cases if kind.poses == "study" else ["none"] * (kind.poses == "working")
        yield from unknown_keys(kind.options, wanted, "options", "option")
        return
    yield from _name_faults(kind, every)
    yield from formula_faults(kind, every)
    yield from _ask_faults(kind, every)


def _range_faults(kind: ProblemType) -> Iterator[Fault]:
    yield from unknown_keys(kind.sizes, kind.ranges, "sizes", "range")
    for name, span in kind.ranges.items():
        if message := range_fault(name, span):
            yield Fault(f"ranges.{name}", message)
        elif (
            name == CLASSES
            and kind.classes
            and not kind.classes[0] <= span[0] <= span[1] <= kind.classes[1]
        ):
            yield Fault("ranges.classes", "this type takes {} to {} classes.".format(*kind.classes))
    if kind.classes and not 2 <= kind.classes[0] <= kind.classes[1] <= limits.CLASSES:
        yield Fault("classes", f"a type can have 2 to {limits.CLASSES} classes.")


def _mistake_faults(bank: Bank, kind: ProblemType, every: list[ProblemType]) -> Iterator[Fault]:
    shared, base = bank.entries(MISTAKES, MistakeText), every[0]
    values = {name for form in every for name in (*form.givens, *form.steps)}
    if len(kind.mistakes) > _MOST_MISTAKES:
        yield Fault("mistakes", f"a type can have at most {_MOST_MISTAKES}.")
    for name, entry in kind.mistakes.items():
        key = f"mistakes.{name}"
        yield from unknown_keys(entry.instead, sorted(values), f"{key}.instead", "step")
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


def _name_faults(kind: ProblemType, every: list[ProblemType]) -> Iterator[Fault]:
    for field in ("givens", "steps", "draw", "cases", "mistakes", "axes"):
        for name in getattr(kind, field):
            if not TYPE_ID.fullmatch(name):
                yield Fault(
                    f"{field}.{name}", "write a name as lower-case words joined by hyphens."
                )
    for name in kind.steps:
        if not any(
            name in form.steps and (form.steps[name].ways or form.steps[name].solves)
            for form in every
        ):
            others = [other for other in kind.steps if kind.steps[other].ways]
            advice = did_you_mean(name, others, ' Add is = "its formula".')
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
    for name, given in kind.givens.items():
        yield from _when_faults(kind, given.when, f"givens.{name}.when")
        if len(each_of(given.per)) > (0 if given.words else 2):
            yield Fault(f"givens.{name}.per", "a given is one word, a number, a list or a matrix.")
        if (
            (given.kind == "label" or CLASS in each_of(given.per))
            and not kind.classes
            and CLASS not in kind.axes
        ):
            yield Fault(f"givens.{name}", "this needs classes: add classes = [2, 8] at the top.")
    stated = [*kind.givens, *(name for name, step in kind.steps.items() if step.stated)]
    yield from unknown_keys(kind.columns, stated, "columns", "given or stated step")
    for name in kind.columns:
        if name in kind.givens and not kind.givens[name].per:
            yield Fault(f"columns.{name}", "only a list or a matrix can be a column.")


def _ask_faults(kind: ProblemType, every: list[ProblemType]) -> Iterator[Fault]:
    steps = {name: step for form in (*every, kind) for name, step in form.steps.items()}
    asks = {name: ask for form in every for name, ask in form.asks.items()}
    if not asks:
        yield Fault("asks", "a type must ask for something. Add [asks.STEP] for one of its steps.")
    yield from unknown_keys(kind.asks, steps, "asks", "step")
    for name, ask in kind.asks.items():
        if name in steps and ask.kind not in (*NUMBER_KINDS, "yes-no") and not steps[name].among:
            yield Fault(f"steps.{name}", 'it is asked as a pick, so say of what: among = "AXIS".')
        yield from unknown_keys(each_of(ask.scale), steps, f"asks.{name}.scale", "step")
    yield from unknown_keys(
        [n for entry in kind.choices for n in each_of(entry)], asks, "choices", "ask"
    )
    for name, case in kind.drawn_cases.items():
        key = f"cases.{name}"
        yield from unknown_keys(case.given, kind.givens, f"{key}.given", "given")
        yield from unknown_keys((*case.asks, *case.ties), asks, f"{key}.asks", "ask")
        yield from unknown_keys(
            [n for entry in case.choices for n in each_of(entry)], asks, f"{key}.choices", "ask"
        )
        for given in case.given:
            if given in kind.givens and given not in kind.draw and given not in case.draw:
                yield Fault(f"{key}.given", f"{given} is never drawn. Add it under [draw].")


def _item_faults(variant: Variant, case: Case) -> Iterator[Fault]:
    """The wording of a list's parts must tell them apart."""
    kind, method = variant.type, variant.method
    chosen = case.choices or [
        one for one in kind.choices or method.asks if one in (case.asks or kind.asks)
    ]
    for name in method.asks:
        ask, rank = kind.asks[name], len(method.shapes[name])
        texts = {"label": ask.label}
        if name in chosen and (ask.kind in NUMBER_KINDS or case.choices or kind.choices):
            texts["choice"] = ask.choice or ask.prompt
        for field, text in texts.items():
            for needed in ("each", "across")[:rank]:
                if f"{{{needed}" not in text:
                    yield Fault(
                        f"asks.{name}.{field}",
                        f"it needs {{{needed}}}, to say which item is meant.",
                    )


def _case_faults(kind: ProblemType) -> Iterator[Fault]:
    """The method of each case, for each of the words that its givens may be."""
    if kind.poses:
        return
    try:
        kind = with_steps_solved(kind)
    except FormulaError as error:
        yield Fault(getattr(error, "key", "steps"), f"{error}.")
        return
    for name, case in kind.drawn_cases.items():
        names = [
            *given_names(kind, case),
            *(n for n, given in kind.givens.items() if given.default),
        ]
        settled: set[str] = set()
        options = [kind.givens[given].words or [""] for given in names]
        for words in islice(product(*options), _MOST_WORDINGS_TRIED):
            given = dict(zip(names, words, strict=True))
            try:
                usable = {
                    n: word for n, word in given.items() if applies(kind.givens[n].when, given)
                }
                variant = variant_of(kind, usable)
            except TypeFault as fault:
                yield Fault(fault.key, f"{fault}.")
                return
            settled.update(variant.method.asks)
            yield from _item_faults(variant, case)
        lacking = [ask for ask in case.asks if ask not in settled]
        if lacking or not settled:
            undrawn = [given for given in kind.givens if given not in names]
            remedy = (
                f"Draw {' or '.join(undrawn)} too" if undrawn else "See that no step uses itself"
            )
            what = lacking[0] if lacking else "anything that is asked"
            yield Fault(
                f"cases.{name}" if kind.cases else "draw",
                f"its givens do not settle {what}. {remedy}.",
            )
