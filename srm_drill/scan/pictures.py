"""The pages of a scanner's PDF or of a picture file, one at a time and within the limits."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pillow_heif
import pypdfium2
from PIL import Image

from srm_drill.class_files.scan_files import opening
from srm_drill.core import limits
from srm_drill.scan.pixels import Pixels, resized

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
_FORMATS = ("JPEG", "PNG", "TIFF", "HEIF", "WEBP", "BMP")
# Pixels along the longer side. More would take longer, and read no better.
_PDF_PAGE, _LARGEST_PHOTO = 2500, 3400
# PDFium keeps what it has read for as long as the document is open.
_PAGES_AT_ONE_OPENING = 25
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, KeyError)
_TOO_LARGE = (
    f"is larger than the limit of {limits.SCAN_PIXELS // 10**6} million pixels. "
    "Scan it at 200 or 300 dots an inch, or make the photo smaller"
)


class Unreadable(Exception):
    """What is wrong, in words that follow the name of the file or page."""


def page_count(path: Path) -> int:
    with _explained():
        if path.stat().st_size > limits.SCAN_BYTES:
            raise Unreadable(f"is larger than the limit of {limits.SCAN_BYTES // 10**9} GB")
        if _is_pdf(path):
            with closing(pypdfium2.PdfDocument(path)) as document:
                count = len(document)
        else:
            with Image.open(path, formats=_FORMATS) as picture:
                # In other formats, further frames are previews or an animation.
                count = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
    if count > limits.SCAN_PAGES:
        raise Unreadable(f"has more pages than the limit of {limits.SCAN_PAGES:,}. Split it")
    return count


def pictures(path: Path, count: int) -> Iterator[Pixels | Unreadable]:
    """Each of the file's pages in gray, or why it cannot be had."""
    is_pdf = _is_pdf(path)
    for first in range(0, count, _PAGES_AT_ONE_OPENING):
        opened = pypdfium2.PdfDocument(path) if is_pdf else _reopened(path)
        with closing(opened):
            for at in range(first, min(count, first + _PAGES_AT_ONE_OPENING)):
                page: Pixels | Unreadable
                try:
                    with _explained():
                        page = _pdf_page(opened, at) if is_pdf else _frame(opened, at)
                except Unreadable as fault:
                    page = fault
                yield page


def _reopened(path: Path) -> Image.Image:
    with _explained():
        return Image.open(path, formats=_FORMATS)


def _is_pdf(path: Path) -> bool:
    return b"%PDF-" in opening(path)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError as error:
        raise Unreadable(_TOO_LARGE) from error
    except PermissionError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from error
    except _DAMAGE as error:
        if getattr(error, "err_code", None) == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise Unreadable("has a password. Save it without one") from error
        raise Unreadable("is damaged, or is not a PDF, JPEG, PNG, TIFF or HEIC file") from error


def _pdf_page(document: pypdfium2.PdfDocument, at: int) -> Pixels:
    with closing(document[at]) as page:
        embedded = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
        if sum(int(np.prod(one.get_px_size())) for one in embedded) > limits.SCAN_PIXELS:
            raise Unreadable(_TOO_LARGE)
        with closing(page.render(_PDF_PAGE / max(page.get_size()), grayscale=True)) as bitmap:
            return np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width)


def _frame(picture: Image.Image, at: int) -> Pixels:
    if picture.format == "TIFF":
        picture.seek(at)
    if picture.width * picture.height > limits.SCAN_PIXELS:
        raise Unreadable(_TOO_LARGE)
    factor = min(1, _PDF_PAGE / max(picture.size))
    # A JPEG can be decoded straight to gray, and at half size or less.
    picture.draft("L", (round(picture.width * factor) or 1, round(picture.height * factor) or 1))
    if picture.mode.startswith("I;16"):
        gray = (np.asarray(picture) >> 8).astype(np.uint8)
    elif picture.has_transparency_data:
        ink = picture.convert("LA")
        paper = Image.new("L", picture.size, 255)
        paper.paste(ink.getchannel("L"), mask=ink.getchannel("A"))
        gray = np.asarray(paper)
    else:
        gray = np.asarray(picture.convert("L"))
    return resized(gray, _PDF_PAGE / max(gray.shape)) if max(gray.shape) > _LARGEST_PHOTO else gray
