"""Starting a bank: commented examples, and copies of the layout templates."""

import re
from collections.abc import Iterator
from importlib.resources.abc import Traversable
from pathlib import Path

from srm_drill.bank.bank import Bank, spelled
from srm_drill.bank.files import BUILT_IN, built_in_files, type_file
from srm_drill.bank.problem_type import ID
from srm_drill.core.errors import DrillError
from srm_drill.core.files import write_whole
from srm_drill.render.layout import built_in_templates

TEMPLATES_FOLDER = "templates"


def start_bank(folder: Path) -> tuple[list[Path], list[Path]]:
    """The files written, and those that were there already and are left as they were."""
    if folder.is_file():
        raise DrillError(f"{folder} is a file. Name a folder for the bank.")
    contents = dict(_examples(BUILT_IN / "starter", folder)) | {
        folder / TEMPLATES_FOLDER / name: data for name, data in built_in_templates().items()
    }
    written: list[Path] = []
    kept: list[Path] = []
    for path, data in sorted(contents.items()):
        if path.exists() or path.is_symlink():
            kept.append(path)
        else:
            write_whole(path, data)
            written.append(path)
    return written, kept


def start_type(folder: Path, typed_id: str, like: str | None) -> Path:
    type_id, built_in = spelled(typed_id), built_in_files("types")
    if not ID.fullmatch(type_id):
        raise DrillError(
            "A type's id is a few plain words joined by hyphens, such as annuity-value."
        )
    path = folder / type_file(type_id)
    if type_id in built_in:
        raise DrillError(f"{type_id} is built in. Choose another id, and add --like {type_id}.")
    if path.exists() or path.is_symlink():
        raise DrillError(f"{path} is already there, and is never replaced.")
    text = (BUILT_IN / "new-type.toml").read_text(encoding="utf-8")
    if like is not None:
        topics = Bank().problem_type(spelled(like)).topics
        copied = built_in[spelled(like)][1].read_text(encoding="utf-8")
        home = (
            f'topics = "{topics}"\n'
            if isinstance(topics, str) and "\ntopics = " not in copied
            else ""
        )
        text = (
            f"# A copy of {spelled(like)}, to change as you like.\n{home}{_commented(copied, text)}"
        )
    write_whole(path, text.encode())
    return path


def _commented(copied: str, blank: str) -> str:
    """With the blank type's comment above the first table of each sort."""
    for comment, table in re.findall(r"((?:^# .*\n)+)(?:#)?\[+(\w+)", blank, re.MULTILINE):
        first = re.compile(rf"^(?=(?:# .*\n)*\[+{table}\b)", re.MULTILINE)
        copied = first.sub(comment.replace("\\", "\\\\"), copied, count=1)
    return copied


def _examples(source: Traversable, target: Path) -> Iterator[tuple[Path, bytes]]:
    for entry in source.iterdir():
        if entry.is_dir():
            yield from _examples(entry, target / entry.name)
        elif entry.name.endswith(".toml"):
            yield target / entry.name, entry.read_bytes()
