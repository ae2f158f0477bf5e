"""A record of version 1, brought to the present shape.

Its problems could only be of the 16 types that were then written in Python, and those are now in
the bank. So each type is the bank's with the record's wording over it; keys stay as they were.
"""

from typing import Any

import msgspec

from srm_drill.bank import version1 as old_bank
from srm_drill.bank.bank import Bank
from srm_drill.bank.content import MistakeText
from srm_drill.bank.files import MISTAKES, STATEMENTS, built_in_table, type_file
from srm_drill.bank.problem_type import CLASSES, ProblemType
from srm_drill.bank.toml_file import overlaid
from srm_drill.bank.variant import variant_of
from srm_drill.record.drill import Drill

_Table = dict[str, Any]


def upgraded(body: msgspec.Raw) -> Drill:
    try:
        return msgspec.convert(_drill(msgspec.json.decode(body)), Drill, str_keys=True)
    except (AttributeError, LookupError, StopIteration, TypeError) as error:
        raise ValueError(f"it is not a record of version 1: {error!r:.100}") from error


def _drill(drill: _Table) -> _Table:
    old, methods = drill["content"], drill.pop("methods")
    mistakes = msgspec.to_builtins(Bank().entries(MISTAKES, MistakeText)) | old["mistakes"]
    wording = old["wording"]
    types = {name: _type(name, wording, mistakes) for name in wording if "/" not in name}
    stories = {name: {**story, "plain": name == "plain"} for name, story in old["stories"].items()}
    drill["content"] = {
        "types": msgspec.to_builtins(types),
        "mistakes": mistakes,
        "stories": stories,
        "statements": old_bank.upgraded(STATEMENTS, old["statements"], built_in_table),
        "studies": old["studies"],
    }
    for slot in drill["slots"]:
        _slot(slot)
    fixed = (slot["fixed"] for slot in drill["slots"] if slot.get("fixed"))
    for problem in (
        *fixed,
        *(problem for sheet in drill["sheets"] for problem in sheet["problems"]),
    ):
        _problem(problem, types, methods)
    return drill


def _type(type_id: str, wording: _Table, mistakes: _Table) -> ProblemType:
    name, own = type_file(type_id), dict(wording[type_id])
    table = built_in_table(name)
    if not table:
        raise KeyError(type_id)
    own["forms"] = {
        form.partition("/")[2]: _changes(texts, wording[type_id])
        for form, texts in wording.items()
        if form.startswith(f"{type_id}/")
    }
    # Its written problems keep their parts, whatever the type has come to ask since.
    for ask in table["asks"].keys() - own["asks"].keys():
        table["asks"][ask]["choice-only"] = True
    for case in table["cases"].values():
        if any(ask not in own["asks"] for ask in case.get("asks", ())):
            del case["asks"]
    # The record has no words for a mistake that the type has been given since.
    table["mistakes"] = {key: one for key, one in table["mistakes"].items() if key in mistakes}
    # What the record does not say was not printed.
    unsaid = {"after-table": "", "columns": {}}
    merged = overlaid(table | unsaid, old_bank.upgraded(name, own, built_in_table))
    return msgspec.convert(merged, ProblemType, strict=False)


def _changes(form: _Table, base: _Table) -> _Table:
    return {
        key: _changes(value, base[key]) if isinstance(base.get(key), dict) else value
        for key, value in form.items()
        if value != base.get(key)
    }


def _index(old: int | None) -> list[int]:
    return [] if old is None else [old]


def _slot(slot: _Table) -> None:
    for part in slot["parts"]:
        part["index"] = _index(part.get("index"))
    for name in (CLASSES, "rows"):
        if size := slot.pop(name, 0):
            slot["ranges"] = {**slot.get("ranges", {}), name: [size, size]}


def _problem(problem: _Table, types: dict[str, ProblemType], methods: _Table) -> None:
    form = problem.pop("form")
    problem["type"] = form.partition("/")[0]
    kind = types[problem["type"]]
    problem["asked"] = [[name, _index(index)] for name, index in problem.get("asked", ())]
    if form not in methods:
        return
    # A trap had a bit for each way of making a mistake, and now has one for each mistake.
    ways = methods[form]["mistakes"]
    new_bits = [1 << kind.mistake_ids.index(way["id"]) for way in ways]
    for traps in problem.get("traps", ()):
        for code, made in traps.items():
            traps[code] = sum({new_bits[at] for at in range(made.bit_length()) if made >> at & 1})
    if problem.get("planted", -1) >= 0:
        planted, now = ways[problem["planted"]], variant_of(kind, problem["given"]).method.mistakes
        wanted = planted["id"], planted["at"]
        problem["planted"] = next(at for at, way in enumerate(now) if (way.id, way.at) == wanted)
