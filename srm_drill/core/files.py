"""Reading users' files and writing ours, so that a failure is explained and loses nothing."""

import os
import re
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path

from srm_drill.core import limits
from srm_drill.core.errors import DrillError

StrPath = str | os.PathLike[str]


def read_input(path: Path) -> bytes:
    """The bytes of a file that a user brought, within the size limit."""
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise DrillError(f"{path} cannot be read: {error.strerror}.") from error
    if len(data) > limits.FILE_BYTES:
        raise DrillError(f"{path} is larger than the limit of {limits.FILE_BYTES // 10**6} MB.")
    return data


def decode_text(data: bytes, path: Path) -> str:
    return text_and_encoding(data, path)[0]


def text_and_encoding(data: bytes, path: Path | str) -> tuple[str, str]:
    """The text of a file, and the codec that writes it back in the same way."""
    from charset_normalizer import from_bytes

    # Numbers and signs look like noise to the library, which would read "≈0.5" as "â‰ˆ0.5".
    # So noise decides nothing: of the encodings in which the bytes are valid, the first wins.
    encodings = ["utf_8", "utf_16", "cp1252"]
    matches = from_bytes(data, cp_isolation=encodings, threshold=100)
    match = min(matches, key=lambda match: encodings.index(match.encoding), default=None)
    if match is None:
        raise DrillError(f"{path} is not readable as text. Save it again as UTF-8.")
    return str(match), "utf_8_sig" if match.bom and match.encoding == "utf_8" else match.encoding


def write_whole(path: Path, data: bytes) -> None:
    """Write by renaming a finished temporary file, so `path` is never half-written."""
    # One name for a whole folder, so that killed commands cannot leave a pile of them.
    partial = path.with_name(".srm-drill.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        advice = " If it is open in Excel or another program, close it."
        raise DrillError(
            f"{path} cannot be written: {error.strerror}."
            + (advice if isinstance(error, PermissionError) else "")
        ) from error
    finally:
        with suppress(OSError):
            partial.unlink()


def file_stem(text: str) -> str:
    """A user's text as part of a file name: letters and digits of any script, and hyphens."""
    text = os.fsdecode(text[:50].encode(sys.getfilesystemencoding(), "replace"))
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else "-" for c in text)
    return re.sub("-+", "-", kept).strip("-")
