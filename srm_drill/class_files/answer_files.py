"""The files behind the paths that a user gives: folders and zip archives are opened."""

import fnmatch
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from srm_drill.class_files.scan_files import STORE_NAME, has_scan_suffix
from srm_drill.class_files.source import is_workbook, is_zip
from srm_drill.core import limits
from srm_drill.core.errors import DrillError, shortened
from srm_drill.core.files import read_input
from srm_drill.record.storage import OUTPUTS

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_LITTER = {"thumbs.db", "desktop.ini", "__macosx"}
# In a drill's own folder these hold keys and marks, which must not be taken for answers.
_GENERATED = {*OUTPUTS, "drill.json", "submissions.json", "decisions.json", "unfinished.json"}


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.casefold() in _LITTER


def _natural_order(name: str) -> list[str]:
    """Puts a.txt before "a (2).txt", and that before "a (10).txt", as a browser saved them."""
    return [run.zfill(12) for run in re.split(r"(\d+)", PurePosixPath(name).stem.casefold())]


def list_files(paths: Sequence[Path]) -> list[Path]:
    files: dict[str, Path] = {}
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on some bad paths)
            raise DrillError(f"{path} does not exist.")
        found = list(_walk(path)) if path.is_dir() else [path]
        if not found:
            raise DrillError(f"The folder {path} holds no answer files.")
        for file in found:
            files.setdefault(os.path.realpath(file), file)
    return list(files.values())


def shown_names(paths: Sequence[Path]) -> dict[Path, str]:
    """What messages call each file: its name, or its path if another has that name."""
    uses = Counter(path.name for path in paths)
    return {path: shortened(str(path) if uses[path.name] > 1 else path.name, 300) for path in paths}


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise DrillError(f"{error.filename} cannot be read: {error.strerror}.") from error

    for parent, folders, names in os.walk(folder, onerror=refuse):
        own = {STORE_NAME, *_GENERATED, *fnmatch.filter(names, "answer-sheets*.json")}
        skipped = own if "drill.json" in names else set()
        folders[:] = sorted(name for name in folders if not (_is_litter(name) or name in skipped))
        for name in sorted(sorted(names), key=_natural_order):
            if not (_is_litter(name) or name in skipped) and Path(parent, name).is_file():
                yield Path(parent, name)


def archived_files(archive: "ZipFile") -> list["ZipInfo"]:
    members = [
        member
        for member in archive.infolist()
        if member.filename[-1:] not in "/"
        and not any(map(_is_litter, PurePosixPath(member.filename).parts))
    ]
    return sorted(members, key=lambda member: _natural_order(member.filename))


def contents(path: Path, name: str) -> Iterator[tuple[str, bytes]]:
    """The name and bytes of a file or, for a zip archive, of each file in it."""
    data = read_input(path)
    if not is_zip(data) or path.suffix.lower() != ".zip" or is_workbook(name, data):
        yield name, data
        return
    from srm_drill.class_files.archive import chunks, open_archive

    with open_archive(name, data) as archive:
        members = [one for one in archived_files(archive) if not has_scan_suffix(one.filename)]
        if not members:
            raise DrillError(f"{name} holds no answer files.")
        if any(member.file_size > limits.FILE_BYTES for member in members):
            raise DrillError(
                f"{name} holds a file larger than the limit of {limits.FILE_BYTES // 10**6} MB."
            )
        for member in members:
            inner = f"{name}/{shortened(member.filename, 200)}"
            yield name if len(members) == 1 else inner, b"".join(chunks(archive, member))
