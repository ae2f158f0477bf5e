"""Telling scans, photos and review files from the other files that `grade` is given."""

import re
from pathlib import Path, PurePath

STORE_NAME = "scanned-pages.msgpack"
# The first field of the file that the review page saves.
REVIEW_MARK = "srm-drill review"
_SUFFIXES = {".pdf", ".jpg", ".jpeg", ".png", ".tif", ".tiff", ".heic", ".heif", ".webp", ".bmp"}
_SIGNATURES = re.compile(
    rb"%PDF-|\xff\xd8\xff|\x89PNG|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(?:hei[cx]|mif1)", re.DOTALL
)


def has_scan_suffix(name: str) -> bool:
    return PurePath(name).suffix.lower() in _SUFFIXES


def opening(path: Path) -> bytes:
    """A file that cannot be opened is reported by whoever reads it."""
    try:
        # A pipe can be read only once.
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(1024)
    except OSError:
        return b""


def is_scan(path: Path) -> bool:
    return has_scan_suffix(path.name) or bool(_SIGNATURES.match(opening(path)))


def is_review(path: Path) -> bool:
    return f'"{REVIEW_MARK}"'.encode() in opening(path)[:64]


def may_hold_scans(path: Path) -> bool:
    return path.suffix.lower() == ".zip" or is_scan(path) or is_review(path)
