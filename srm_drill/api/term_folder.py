"""Writing a course's files into a folder that may hold anything else."""

import os
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

import msgspec

from srm_drill.core.errors import DrillError
from srm_drill.core.files import free_path, write_whole
from srm_drill.core.lock import locked
from srm_drill.record.storage import OUTPUTS, RECORD_NAME

# By name, the checksums that a file may have if it is as `course` wrote it.
_WRITTEN = ".srm-drill-course.json"
_ELSEWHERE = "Name another folder with --out."


def require_free_for_a_course(out: Path) -> None:
    if out.is_file():
        raise DrillError(f"{out} is a file. Name a folder with --out.")
    whole = out.resolve()
    if (whole / RECORD_NAME).exists():
        raise DrillError(f"{out} holds a drill. {_ELSEWHERE}")
    for inner in (whole, *whole.parents):
        if inner.name.casefold() in OUTPUTS and (inner.parent / RECORD_NAME).exists():
            raise DrillError(f"{out} is among the files of a drill. {_ELSEWHERE}")


def write_course(out: Path, files: Mapping[str, bytes]) -> list[str]:
    """Replaces only what an earlier call wrote and nobody has changed. Returns notes."""
    with locked(out):
        written = _written(out)
        present = [name for name in files if os.path.lexists(out / name)]
        if foreign := [name for name in present if name not in written]:
            raise DrillError(
                f"{out / foreign[0]} was not written by `course`, and is not replaced. {_ELSEWHERE}"
            )
        sums = {name: [sha256(data).hexdigest()] for name, data in files.items()}
        notes = []
        for name in present:
            path = out / name
            if (found := sha256(path.read_bytes()).hexdigest()) in written[name]:
                # The old file is still ours if this command is cut off before it is replaced.
                sums[name].append(found)
            else:
                kept = path.rename(free_path(path, "edited"))
                notes.append(f"{path} had been edited, and is kept as {kept}.")
        write_whole(out / _WRITTEN, msgspec.json.encode(sums))
        for name, data in files.items():
            write_whole(out / name, data)
    return notes


def _written(out: Path) -> dict[str, list[str]]:
    try:
        return msgspec.json.decode((out / _WRITTEN).read_bytes(), type=dict[str, list[str]])
    except (FileNotFoundError, ValueError):
        return {}
