"""Finding the QR codes by which a page names itself."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
import zxingcpp

from srm_drill.record.answer_form import Box, PageCode
from srm_drill.scan.pixels import Pixels, cut, resized, without_shadows

_DOTS = 21
_QR_ONLY = zxingcpp.barcode_formats_from_str("QRCode")


class Sighting(NamedTuple):
    # None if it could be seen and not read.
    code: PageCode | None
    # In the picture, clockwise from the code's own top left.
    corners: Pixels


def sightings(picture: Pixels) -> Iterator[list[Sighting]]:
    """What shows in the picture as it is, and then in one treatment of it after another."""
    for treated in _treatments(picture):
        scale = treated.shape[0] / picture.shape[0]
        found = []
        for seen in _read(treated):
            if (code := PageCode.parse(seen.text)) or not seen.valid:
                at = seen.position
                corners = (at.top_left, at.top_right, at.bottom_right, at.bottom_left)
                found.append(Sighting(code, np.array([(c.x, c.y) for c in corners]) / scale))
        yield sorted(found, key=lambda sighting: sighting.code is None)


def code_at(page: Pixels, box: Box) -> PageCode | None:
    """On a straightened page each dot's place is known, so a much worse picture will do."""
    piece = cv2.resize(cut(page, *box), (_DOTS * 5,) * 2)
    for gain in (1, 3):
        dots = _sharpened(piece, 4, gain)[2::5, 2::5]
        black_and_white = cv2.threshold(dots, 0, 255, cv2.THRESH_OTSU)[1]
        for seen in _read(
            np.pad(black_and_white, 4, constant_values=255).repeat(4, 0).repeat(4, 1)
        ):
            if seen.valid:
                return PageCode.parse(seen.text)
    return None


def _read(picture: Pixels) -> list[zxingcpp.Barcode]:
    return zxingcpp.read_barcodes(picture, _QR_ONLY, try_invert=False, return_errors=True)


def _treatments(picture: Pixels) -> Iterator[Pixels]:
    yield picture
    longest = max(picture.shape)
    even = without_shadows(picture, longest // 40)
    # Sizes and sharpenings, for dots that are too few pixels wide, blurred or grainy.
    for size, blur, gain in ((2400, 2.5, 1.5), (1500, 1, 0), (3200, 5, 3), (2000, 4, 2)):
        yield _sharpened(cv2.GaussianBlur(resized(even, size / longest), (3, 3), 0), blur, gain)


def _sharpened(picture: Pixels, blur: float, gain: float) -> Pixels:
    return cv2.addWeighted(picture, 1 + gain, cv2.GaussianBlur(picture, (0, 0), blur), -gain, 0)
