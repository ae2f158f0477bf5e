"""drill.json: a drill, with a format version and a checksum around it."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

import msgspec

from srm_drill.bank.formulas import operations_of
from srm_drill.core.errors import DrillError
from srm_drill.core.files import write_whole
from srm_drill.core.lock import locked
from srm_drill.formula.operations import OPERATIONS
from srm_drill.record.drill import Drill
from srm_drill.record.soundness import first_fault

RECORD_NAME = "drill.json"
BEFORE_REDRAW = "before-redraw"
# The files and folders that commands write at the top of a drill folder, but for entry tables.
OUTPUTS = ("handouts", "keys", "results", BEFORE_REDRAW, "quiz.html", "moodle.xml", "canvas.zip")
VERSION = 2
# What comes of wording, formulas and numbers that do not belong together.
_MISFITS = (
    ArithmeticError, AssertionError, AttributeError, LookupError, RecursionError,
    StopIteration, TypeError, ValueError,
)  # fmt: skip


class _Envelope(msgspec.Struct):
    version: int
    sha256: str = ""
    drill: msgspec.Raw = msgspec.Raw(b"null")
    # Those that its formulas call, so that a release which lacks one can say so.
    operations: list[str] = []


def save_record(folder: Path, drill: Drill) -> None:
    body = msgspec.json.encode(drill)
    operations = sorted({op for kind in drill.content.types.values() for op in operations_of(kind)})
    envelope = _Envelope(VERSION, sha256(body).hexdigest(), msgspec.Raw(body), operations)
    write_whole(folder / RECORD_NAME, msgspec.json.encode(envelope) + b"\n")


@contextmanager
def opened_drill(folder: Path) -> Iterator[Drill]:
    """The folder's drill, with other commands kept out until the block ends."""
    if folder.is_file():
        raise DrillError(f"{folder} is a file. Name the drill's folder first, and then any files.")
    if not (folder / RECORD_NAME).is_file():
        raise DrillError(
            f"{folder} holds no drill: it has no {RECORD_NAME}. "
            "Name the folder that `srm-drill make` wrote."
        )
    with locked(folder):
        drill = load_record(folder)
        try:
            yield drill
        except _MISFITS as error:
            # To try every formula on every sheet beforehand would double the time of a command.
            raise DrillError(
                f"The contents of {folder / RECORD_NAME} could not be used ({error!r:.200}). If it "
                "was edited, restore it from a copy. If not, this is a fault in srm-drill."
            ) from error


def load_record(folder: Path) -> Drill:
    path = folder / RECORD_NAME
    try:
        envelope = msgspec.json.decode(path.read_bytes(), type=_Envelope)
        if envelope.version > VERSION:
            raise DrillError(
                f"{path} was made by a newer srm-drill (record version {envelope.version}; "
                f"this one reads up to {VERSION}). Upgrade srm-drill to open it."
            )
        if unknown := [name for name in envelope.operations if name not in OPERATIONS]:
            raise DrillError(
                f"{path} was made by a newer srm-drill: its problems need the operation "
                f"{unknown[0][:40]}, which this one lacks. Upgrade srm-drill to open it."
            )
        if not _is_intact(envelope):
            raise ValueError("its contents no longer match their checksum")
        if envelope.version == VERSION:
            drill = msgspec.json.decode(envelope.drill, type=Drill)
        else:
            from srm_drill.record.version1 import upgraded

            drill = upgraded(envelope.drill)
        if fault := first_fault(drill):
            raise ValueError(fault)
        return drill
    except OSError as error:
        raise DrillError(f"{path} cannot be read: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise DrillError(
            f"{path} is damaged ({error}), so nothing is printed or marked from it. "
            "Restore it from a copy."
        ) from error


def _is_intact(envelope: _Envelope) -> bool:
    if sha256(envelope.drill).hexdigest() == envelope.sha256:
        return True
    # An editor may have indented the file, which changes nothing in it.
    compact = msgspec.json.encode(msgspec.json.decode(envelope.drill))
    return sha256(compact).hexdigest() == envelope.sha256
