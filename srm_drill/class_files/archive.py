"""Zip archives, which workbooks are too, opened within the limit on unpacked size."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path

from srm_drill.class_files.refusals import damaged, unpacks_too_large
from srm_drill.core import limits
from srm_drill.core.errors import DrillError

_CHUNK_BYTES = 1 << 20
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, ValueError)


@contextmanager
def open_archive(name: str, data: bytes | Path, most_bytes: int = 0) -> Iterator[zipfile.ZipFile]:
    """The archive; damage that is met while reading it becomes a refusal."""
    try:
        with zipfile.ZipFile(data if isinstance(data, Path) else io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > (most_bytes or limits.UNPACKED_BYTES):
                raise unpacks_too_large(name, most_bytes)
            for member in members:
                # zipfile unpacks the rarer methods without bound, whatever size is asked for.
                usual = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                if member.flag_bits & 1 or not usual:
                    raise DrillError(
                        f"{name} has a password or an unusual compression. Unpack it first."
                    )
            yield archive
    except (*_DAMAGE, NotImplementedError) as error:
        raise damaged(name) from error


def chunks(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """A member's bytes, checked against the size that the archive declares for it."""
    one_more = copy(member)
    one_more.file_size += 1
    left = member.file_size
    with archive.open(one_more) as file:
        while chunk := file.read(_CHUNK_BYTES):
            left -= len(chunk)
            if left < 0:
                raise zipfile.BadZipFile("a member is larger than declared")
            yield chunk
