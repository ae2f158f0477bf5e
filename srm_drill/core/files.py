"""Reading users' files and writing ours, so that a failure is explained and loses nothing."""

import os
import re
import sys
import unicodedata
from contextlib import suppress
from itertools import count
from pathlib import Path

from srm_drill.core import limits
from srm_drill.core.errors import DrillError

StrPath = str | os.PathLike[str]

# A few accented names fit several code pages about equally, and these are by far the commonest.
_LIKELIER: dict[str | None, float] = {"Windows-1252": 1.7, "MacRoman": 1.6}
# What Excel and Notepad save in. Each further candidate makes a short file harder to tell.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251", "cp1254"),
    *("cp1253", "cp1255", "cp1256", "cp1257", "cp874"),
    *("mac-roman", "gb18030", "big5", "cp932", "cp949"),
)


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
    import chardet

    guesses = chardet.detect_all(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    found = max(guesses, key=lambda one: one["confidence"] * _LIKELIER.get(one["encoding"], 1))
    # ASCII is also UTF-8, in which any text can be written back.
    encoding = (found["encoding"] or "ascii").replace("ascii", "utf-8")
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError as error:
        raise DrillError(
            f"{path} is not readable as text. Save it again as UTF-8, or a table as xlsx."
        ) from error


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


def free_path(path: Path, word: str) -> Path:
    """Such as gradebook-edited-1.xlsx, with the first number that is not in use."""
    paths = (path.with_stem(f"{path.stem}-{word}-{number}") for number in count(1))
    return next(path for path in paths if not path.exists())


def file_stem(text: str) -> str:
    """A user's text as part of a file name: letters and digits of any script, and hyphens."""
    text = os.fsdecode(text[:50].encode(sys.getfilesystemencoding(), "replace"))
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else "-" for c in text)
    return re.sub("-+", "-", kept).strip("-")
