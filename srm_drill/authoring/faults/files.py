"""Every fault of a bank that can be seen without drawing a problem, by file."""

import re
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import Any

from srm_drill.authoring.faults.stories import class_faults, suit_faults
from srm_drill.authoring.faults.texts import entry_text_faults
from srm_drill.authoring.faults.types import type_faults
from srm_drill.bank.bank import Bank
from srm_drill.bank.content import CLASSIFICATION, MistakeText, Statement, Story, Study, Topic
from srm_drill.bank.files import (
    ENTRY_FILES,
    MISTAKES,
    STATEMENTS,
    STORIES,
    TOPICS,
    BankFiles,
    built_in_files,
    built_in_table,
    type_file,
)
from srm_drill.bank.toml_file import Fault, Table, unknown_keys, valid_parts
from srm_drill.core.errors import DrillError, closest, did_you_mean

_SHAPES = dict(zip(ENTRY_FILES, (Topic, Story, Statement, Study, MistakeText), strict=True))
_BACKUPS = ("~", ".bak", ".orig", "#")
_HOMES = {
    "topic": TOPICS,
    "kind of story": STORIES,
    "statement": STATEMENTS,
    "problem type": type_file("{}"),
}
_NOT_THERE = re.compile(rf"[Tt]here is no ({'|'.join(_HOMES)}) '([^']*)'")


def content_files(bank: BankFiles) -> list[str]:
    return [*ENTRY_FILES, *map(type_file, bank.ids("types"))]


def file_faults(folder: Path | None, only: Container[str] | None = None) -> list[str]:
    by_file = faults_by_file(folder, only)
    return without_echoes((fault for found in by_file.values() for fault in found), by_file)


def without_echoes(faults: Iterable[str], faulty_files: Container[str]) -> list[str]:
    """Without those that only say that something is not there, when its file was set aside."""

    def is_echo(fault: str) -> bool:
        found = _NOT_THERE.search(fault)
        return bool(found and _HOMES[found[1]].format(found[2]) in faulty_files)

    return [fault for fault in dict.fromkeys(faults) if not is_echo(fault)]


def faults_by_file(folder: Path | None, only: Container[str] | None = None) -> dict[str, list[str]]:
    """Of the instructor's own files if there is a folder of them, or else of the built-in ones."""
    files = BankFiles(folder)
    found = _stray_files(files) if folder else {}
    for name in content_files(files):
        if (folder and not files.own_file(name)) or (only is not None and name not in only):
            continue
        # The built-in files stand in for faulty ones, on which this one may depend.
        bank = Bank(folder, without=set(found))
        try:
            table = bank.table(name)
        except DrillError as error:
            found[name] = [str(error)]
            continue
        faults = (
            _entries(bank, name, table) if name in ENTRY_FILES else type_faults(bank, name, table)
        )
        if told := [fault.told(bank.place(name)) for fault in dict.fromkeys(faults)]:
            found[name] = told
    return found


def _stray_files(bank: BankFiles) -> dict[str, list[str]]:
    """Files that look meant for the bank, but that would be passed over in silence."""
    folder, known = Path(str(bank.own)), content_files(bank)
    paths = sorted([*folder.glob("[!.]*"), *folder.glob("[!.]*/[!.]*")])
    names = [path.relative_to(folder).as_posix() for path in paths if path.is_file()]
    stems = {name.removesuffix(".toml") for name in known}
    strays, has_any = {}, False
    for name in names:
        if name in known or (name.startswith("recipes/") and name.endswith(".toml")):
            has_any = True
        elif name.endswith(_BACKUPS):
            continue
        elif ".toml" in name.lower() or name.lower().partition(".")[0] in stems:
            strays[name] = [f"{folder / name}: a bank has no such file.{_likely_file(name, known)}"]
    if not has_any and not strays:
        strays[""] = [f"{folder} holds no bank files. `srm-drill bank init` starts a bank."]
    return strays


def _likely_file(name: str, files: list[str]) -> str:
    stem = name.rpartition("/")[2].partition(".")[0]
    if name.lower().startswith("recipe"):
        return f" Did you mean recipes/{stem}.toml?"
    by_stem = {known.rpartition("/")[2].removesuffix(".toml"): known for known in files}
    in_types = name.lower().startswith("type")
    if close := by_stem.get(closest(stem, by_stem) or ""):
        is_entries = not in_types and f"{Path(close).stem}.toml" in ENTRY_FILES
        return f" Did you mean {Path(close).name if is_entries else close}?"
    if in_types:
        return f" Did you mean types/{stem}.toml?"
    return f" It reads {', '.join(ENTRY_FILES)}, types/TYPE.toml and recipes/NAME.toml."


def _entries(bank: Bank, name: str, table: Table) -> Iterator[Fault]:
    built_in = built_in_table(name)
    # Built-in statements come first, so theirs is the spelling of an idea that stands.
    ideas: dict[str, str] = {}
    for key, written in table.items():
        if name == MISTAKES and key not in built_in and (home := _home_of_mistake(key)):
            yield Fault(key, f"reword this mistake in {home}, under [mistakes.{key}].")
        elif written is False:
            yield from unknown_keys([key], built_in, key, "built-in entry")
            if name == MISTAKES or built_in.get(key, {}).get("plain"):
                yield Fault(key, "this can be reworded, but not left out.")
        elif bank.own and written == built_in.get(key):
            ideas |= {idea: idea for idea in written.get("ideas", ())}
        else:
            yield from _entry(bank, name, key, written, built_in, ideas)


def _entry(
    bank: Bank, name: str, key: str, written: Any, built_in: Table, ideas: dict[str, str]
) -> Iterator[Fault]:
    faults: list[Fault] = []
    entry = valid_parts(written, _SHAPES[name], key, faults) or {}
    missing = [fault for fault in faults if fault.is_of_a_missing_field]
    if missing and key not in built_in and (guess := did_you_mean(key, built_in)):
        yield Fault(
            key, f"{missing[0].message} This id is new, and changes no built-in entry.{guess}"
        )
        faults, written = [fault for fault in faults if fault not in missing], None
    yield from faults
    yield from entry_text_faults(entry, key)
    if name == STORIES and isinstance(written, dict):
        yield from suit_faults(bank, key, entry.get("suits", ()) if bank.own else ())
        has_classes = CLASSIFICATION in entry.get("suits", (CLASSIFICATION,)) or "classes" in entry
        if has_classes and ("classes" in entry or "classes" not in written):
            yield from class_faults(key, entry.get("classes", []), entry.get("plain", False))
    elif "situation" in entry:
        situations = built_in_table(type_file("justify-adjustment"))["cases"]
        yield from unknown_keys([entry["situation"]], situations, key, "situation")
    elif name == STATEMENTS and "topic" in entry:
        yield from unknown_keys([entry["topic"]], bank.topics, f"{key}.topic", "topic")
        if bank.own and entry.get("lesson"):
            yield from unknown_keys(
                [entry["lesson"]], bank.ids("lessons"), f"{key}.lesson", "lesson"
            )
    for idea in entry.get("ideas", ()):
        first = ideas.setdefault("-".join(idea.casefold().split()), idea)
        if first != idea:
            yield Fault(f"{key}.ideas", f"write {idea!r} as {first!r}, or it will not match.")


def _home_of_mistake(key: str) -> str | None:
    files = map(type_file, built_in_files("types"))
    return next((file for file in files if key in built_in_table(file).get("mistakes", ())), None)
