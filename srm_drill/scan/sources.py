"""Sorting the files given to `grade` into scans, review files and the rest."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from srm_drill.class_files.answer_files import archived_files, shown_names
from srm_drill.class_files.archive import chunks, open_archive
from srm_drill.class_files.scan_files import has_scan_suffix, is_review, is_scan
from srm_drill.core import limits
from srm_drill.core.errors import DrillError, shortened


class Source(NamedTuple):
    name: str
    path: Path


@dataclass
class Sorted:
    scans: list[Source] = field(default_factory=list)
    reviews: list[Source] = field(default_factory=list)
    others: list[Path] = field(default_factory=list)


def sort_files(paths: Sequence[Path], scratch: Path, attention: list[str]) -> Sorted:
    """The scans in a zip are unpacked into `scratch`."""
    found = Sorted()
    for at, (path, name) in enumerate(shown_names(paths).items()):
        source = Source(name, path)
        if is_scan(path):
            found.scans.append(source)
        elif is_review(path):
            found.reviews.append(source)
        elif path.suffix.lower() == ".zip" and zipfile.is_zipfile(path):
            try:
                _unpack(source, scratch / str(at), found)
            except DrillError as error:
                attention.append(str(error))
        else:
            found.others.append(path)
    return found


def _unpack(source: Source, folder: Path, found: Sorted) -> None:
    with open_archive(source.name, source.path, limits.SCAN_BYTES) as archive:
        members = archived_files(archive)
        scans = [member for member in members if has_scan_suffix(member.filename)]
        if len(scans) < len(members) or not members:
            found.others.append(source.path)
        folder.mkdir()
        for at, member in enumerate(scans):
            with (folder / str(at)).open("wb") as file:
                file.writelines(chunks(archive, member))
            name = f"{source.name}/{shortened(member.filename, 200)}"
            found.scans.append(Source(name, folder / str(at)))
