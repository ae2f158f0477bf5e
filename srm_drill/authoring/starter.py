"""Starting a bank: commented examples, and copies of the layout templates."""

from collections.abc import Iterator
from importlib.resources.abc import Traversable
from pathlib import Path

from srm_drill.bank.files import BUILT_IN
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


def _examples(source: Traversable, target: Path) -> Iterator[tuple[Path, bytes]]:
    for entry in source.iterdir():
        if entry.is_dir():
            yield from _examples(entry, target / entry.name)
        elif entry.name.endswith(".toml"):
            yield target / entry.name, entry.read_bytes()
