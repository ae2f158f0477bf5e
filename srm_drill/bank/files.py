"""The bank's files as raw tables, with an instructor's own laid over the built-in ones.

The built-in bank has a folder for each topic. An instructor's is flat, and a file goes by its name
there, such as types/tie-break.toml or stories.toml.
"""

from collections.abc import Container, Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from msgspec import msgpack

from srm_drill.bank.toml_file import Table, overlaid, parse_toml, read_toml
from srm_drill.bank.version1 import upgraded
from srm_drill.core.errors import DrillError

BUILT_IN = files("srm_drill.question_bank")
TOPICS, STORIES, STATEMENTS, STUDIES, MISTAKES = ENTRY_FILES = (
    "topics.toml",
    "stories.toml",
    "statements.toml",
    "studies.toml",
    "mistakes.toml",
)
FORMULAS = "formulas.toml"


def type_file(type_id: str) -> str:
    return f"types/{type_id}.toml"


def lesson_file(lesson_id: str) -> str:
    return f"lessons/{lesson_id}.toml"


def _table_in(file: Traversable, *, head_only: bool = False) -> Table:
    text = file.read_text(encoding="utf-8")
    packed = _parsed(text.partition("\n[")[0] if head_only else text, file.name)
    return msgpack.decode(packed, type=Table)


@cache
def _parsed(text: str, name: str) -> bytes:
    """Packed, so that each reader gets a table of its own to change."""
    return msgpack.encode(parse_toml(text, name))


def _toml_files(folder: Traversable) -> list[Traversable]:
    found = folder.iterdir() if folder.is_dir() else ()
    return sorted((f for f in found if f.name.endswith(".toml")), key=lambda file: file.name)


@cache
def built_in_topics() -> tuple[str, ...]:
    return tuple(_table_in(BUILT_IN / TOPICS))


@cache
def built_in_files(folder: str) -> dict[str, tuple[str, Traversable]]:
    """By id, the topic and the file of each built-in type, lesson or recipe."""
    return {
        file.name.removesuffix(".toml"): (topic, file)
        for topic in ("", *built_in_topics())
        for file in _toml_files((BUILT_IN / topic if topic else BUILT_IN) / folder)
    }


def _entry_files(name: str, topics: Container[str] | None) -> Iterator[tuple[str, Traversable]]:
    """A topic keeps its entries in one file, or in a folder of them."""
    yield "", BUILT_IN / name
    for topic in built_in_topics():
        if topics is None or topic in topics:
            yield topic, BUILT_IN / topic / name
            yield from (
                (topic, f) for f in _toml_files(BUILT_IN / topic / name.removesuffix(".toml"))
            )


def built_in_table(
    name: str, topics: Container[str] | None = None, head_only: bool = False
) -> Table:
    """`topics` keeps to the entries of those. A file's head is its keys before the first table."""
    folder, _, file_name = name.rpartition("/")
    if folder:
        topic, file = built_in_files(folder).get(file_name.removesuffix(".toml"), ("", None))
        table = _table_in(file, head_only=head_only) if file else {}
        home = {"types": "topics", "lessons": "topic"}.get(folder)
        return {home: topic, **table} if topic and home else table
    table = {}
    for topic, file in _entry_files(name, topics):
        place = {"topic": topic, "lesson": file.name.removesuffix(".toml")}
        for key, entry in _table_in(file).items() if file.is_file() else ():
            table[key] = {**place, **entry} if name == STATEMENTS else entry
    return table


class BankFiles:
    def __init__(self, own: Path | None = None, without: Container[str] = ()) -> None:
        """`without` names files of `own` that are to be passed over."""
        if own is not None and not own.is_dir():
            raise DrillError(f"{own} is not a bank folder. `srm-drill bank init` starts one.")
        self.own = own
        self._without = without

    def own_file(self, name: str) -> Path | None:
        if self.own and name not in self._without and (self.own / name).is_file():
            return self.own / name
        return None

    def place(self, name: str) -> str:
        """The file to name in a message: the instructor's own, if there is one."""
        folder, _, file_name = name.rpartition("/")
        topic = folder and built_in_files(folder).get(file_name.removesuffix(".toml"), ("",))[0]
        return str(self.own_file(name) or f"question_bank/{topic and f'{topic}/'}{name}")

    def own_table(self, name: str) -> Table:
        own = self.own_file(name)
        return upgraded(name, read_toml(own), built_in_table) if own else {}

    def table(self, name: str, topics: Container[str] | None = None) -> Table:
        """A file's contents. The instructor's keys add to or replace the built-in ones."""
        if not self.own_file(name):
            return built_in_table(name, topics)
        own = self.own_table(name)
        return own if name.startswith("recipes/") else overlaid(built_in_table(name), own)

    def ids(self, folder: str) -> list[str]:
        """Of the types, the lessons or the recipes."""
        return list(dict.fromkeys([*built_in_files(folder), *self.own_ids(folder)]))

    def own_ids(self, folder: str) -> list[str]:
        own = sorted(self.own.glob(f"{folder}/[!.]*.toml")) if self.own else []
        return [path.stem for path in own if self.own_file(f"{folder}/{path.name}")]
