"""Every fault of a bank that can be seen without drawing a problem, by file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from srm_drill.bank.content import PLAIN_STORY, MistakeText, Statement, Story, Study
from srm_drill.bank.files import BankFiles, built_in_table, type_file
from srm_drill.bank.toml_file import Fault, unknown_keys, valid_parts
from srm_drill.core.errors import DrillError, suggestion
from srm_drill.generate.story_faults import class_faults
from srm_drill.generate.text_faults import entry_text_faults
from srm_drill.generate.wording_faults import wording_faults
from srm_drill.problems import TYPE_IDS, problem_type
from srm_drill.problems.kinds import Conceptual

_STORIES, _STATEMENTS, _STUDIES, _MISTAKES = _ENTRY_FILES = (
    "stories.toml",
    "statements.toml",
    "studies.toml",
    "mistakes.toml",
)
_SHAPES = dict(zip(_ENTRY_FILES, (Story, Statement, Study, MistakeText), strict=True))
_TYPES = {type_file(type_id): type_id for type_id in TYPE_IDS}
CONTENT_FILES = (*_ENTRY_FILES, *_TYPES)
_BACKUPS = ("~", ".bak", ".orig", "#")


def faults_by_file(bank: BankFiles) -> dict[str, list[str]]:
    """Of the instructor's own files if there are any, or else of the built-in ones."""
    found = _stray_files(bank.own) if bank.own else {}
    for name in CONTENT_FILES:
        if bank.own and not bank.own_file(name):
            continue
        try:
            table = bank.table(name)
        except DrillError as error:
            found[name] = [str(error)]
            continue
        faults = wording_faults(_TYPES[name], table) if name in _TYPES else _entries(name, table)
        if told := [fault.told(bank.place(name)) for fault in dict.fromkeys(faults)]:
            found[name] = told
    return found


def _stray_files(folder: Path) -> dict[str, list[str]]:
    """Files that look meant for the bank, but that would be passed over in silence."""
    paths = sorted([*folder.glob("[!.]*"), *folder.glob("[!.]*/[!.]*")])
    names = [path.relative_to(folder).as_posix() for path in paths if path.is_file()]
    stems = {name.removesuffix(".toml") for name in CONTENT_FILES}
    strays, has_any = {}, False
    for name in names:
        if name in CONTENT_FILES or (name.startswith("recipes/") and name.endswith(".toml")):
            has_any = True
        elif name.endswith(_BACKUPS):
            continue
        elif ".toml" in name.lower() or name.lower().partition(".")[0] in stems:
            strays[name] = [f"{folder / name}: a bank has no such file.{_likely_file(name)}"]
    if not has_any and not strays:
        strays[""] = [f"{folder} holds no bank files. `srm-drill bank init` starts a bank."]
    return strays


def _likely_file(name: str) -> str:
    stem = name.rpartition("/")[2].partition(".")[0]
    if name.lower().startswith("recipe"):
        return f" Did you mean recipes/{stem}.toml?"
    by_stem = {known.rpartition("/")[2].removesuffix(".toml"): known for known in CONTENT_FILES}
    in_types = name.lower().startswith("type")
    guess = suggestion(stem, TYPE_IDS if in_types else by_stem)
    if close := by_stem.get(guess.removeprefix(" Did you mean ").removesuffix("?")):
        is_entries = not in_types and f"{Path(close).stem}.toml" in _ENTRY_FILES
        return f" Did you mean {Path(close).name if is_entries else close}?"
    if in_types:
        return guess
    return f" It reads {', '.join(_ENTRY_FILES)}, types/TYPE.toml and recipes/NAME.toml."


def _entries(name: str, table: dict[str, Any]) -> Iterator[Fault]:
    built_in = built_in_table(name)
    # Built-in statements come first, so theirs is the spelling of a topic that stands.
    topics: dict[str, str] = {}
    for key, written in table.items():
        if name == _MISTAKES and key not in built_in:
            yield _unknown_mistake(key, built_in)
            continue
        if written is False:
            yield from unknown_keys([key], built_in, key, "built-in entry")
            if name == _MISTAKES or (name, key) == (_STORIES, PLAIN_STORY):
                yield Fault(key, "this can be reworded, but not left out.")
            continue
        faults: list[Fault] = []
        entry = valid_parts(written, _SHAPES[name], key, faults) or {}
        if key not in built_in and sum("is missing" in fault.message for fault in faults) > 1:
            guess = suggestion(key, built_in)
            if guess.endswith("?"):
                yield Fault(key, f"this is incomplete, and overrides nothing built in.{guess}")
                faults = [fault for fault in faults if "is missing" not in fault.message]
                written = None
        yield from faults
        yield from entry_text_faults(entry, key)
        if name == _STORIES and isinstance(written, dict):
            if "classes" in entry or "classes" not in written:
                yield from class_faults(key, entry.get("classes", []))
        elif "situation" in entry:
            yield from unknown_keys([entry["situation"]], _situations(), key, "situation")
        for topic in entry.get("topics", ()):
            first = topics.setdefault("-".join(topic.casefold().split()), topic)
            if first != topic:
                yield Fault(f"{key}.topics", f"write {topic!r} as {first!r}, or it will not match.")


def _situations() -> list[str]:
    kinds = [kind for kind in map(problem_type, TYPE_IDS) if isinstance(kind, Conceptual)]
    return [case for kind in kinds if "studies" in kind.uses for case in kind.cases]


def _unknown_mistake(key: str, shared: dict[str, Any]) -> Fault:
    homes = {name: file for file in _TYPES for name in built_in_table(file).get("mistakes", ())}
    if key in homes:
        return Fault(key, f"reword this mistake in {homes[key]}, under [mistakes.{key}].")
    return unknown_keys([key], [*shared, *homes], key, "mistake")[0]
