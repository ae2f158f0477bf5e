"""Which pages of a drill's answer sheets a picture shows."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from srm_drill.record.answer_form import PageCode, drill_tag
from srm_drill.record.drill import Drill
from srm_drill.scan.pixels import Pixels, resized, without_shadows
from srm_drill.scan.qr_codes import Sighting, code_at, sightings
from srm_drill.scan.straightening import Placement, corners, locate, straighten

BLANK = "is blank"
_NO_CODE = "is not an answer sheet, or neither of its QR codes can be read"
_MOST_CODES, _FEWEST_PIXELS = 12, 200


class FlatPage(NamedTuple):
    code: PageCode
    pixels: Pixels


def too_poor(code: PageCode) -> str:
    return (
        f"shows page {code.page + 1} of sheet {code.sheet}, but too little of it or too poorly "
        "to read. Scan or photograph the whole page again"
    )


class Finder:
    def __init__(self, drill: Drill) -> None:
        self.tag, self.forms = drill_tag(drill.id), drill.answer_forms
        self.sheets = {sheet.code for sheet in drill.sheets}

    def pages_in(self, picture: Pixels) -> list[FlatPage | str]:
        """Each page, or what is wrong with it. There is at least one of either."""
        if min(picture.shape) < _FEWEST_PIXELS:
            return ["is too small a picture to be a page"]
        if _is_blank(picture):
            return [BLANK]
        faults: list[FlatPage | str] = []
        for seen in sightings(picture):
            found = list(self._pages(picture, seen[:_MOST_CODES]))
            pages = [page for page in found if isinstance(page, FlatPage)]
            if pages:
                return [*pages, *dict.fromkeys(one for one in found if isinstance(one, str))]
            faults = faults or found[:1]
            if any(one.code and self._fault(one.code) for one in seen):
                break
        return faults or [_NO_CODE]

    def _pages(self, picture: Pixels, seen: list[Sighting]) -> Iterator[FlatPage | str]:
        outlines: list[Pixels] = []
        lost = []
        for sighting in seen:
            if _is_within(sighting, outlines):
                continue
            if sighting.code and (fault := self._fault(sighting.code)):
                yield fault
            elif found := self._flattened(picture, sighting):
                page, placement = found
                whole = corners((0, 0, *self.forms[0].size))
                outlines.append(placement(whole).astype(np.float32))
                yield self._fault(page.code) or page
            else:
                lost.append(sighting)
        for sighting in lost:
            if (code := sighting.code) and not _is_within(sighting, outlines):
                yield too_poor(code)

    def _fault(self, code: PageCode) -> str:
        if code.drill != self.tag:
            return f"is an answer sheet of another drill (sheet {code.sheet})"
        has_form = code.form < len(self.forms) and code.page < len(self.forms[code.form].pages)
        if code.sheet not in self.sheets or not has_form:
            return f"is sheet {code.sheet}, which was not printed from this copy of the drill"
        return ""

    def _flattened(self, picture: Pixels, seen: Sighting) -> tuple[FlatPage, Placement] | None:
        form = self.forms[seen.code.form if seen.code else 0]
        anchors = form.pages[seen.code.page if seen.code else 0].anchors
        # A code that cannot be read may be the one in either corner.
        for box in [form.qr_codes[seen.code.corner]] if seen.code else form.qr_codes:
            if placement := locate(picture, anchors, box, seen.corners):
                page = straighten(picture, form.size, placement)
                codes = (seen.code or code_at(page, place) for place in form.qr_codes)
                if code := next(filter(None, codes), None):
                    return FlatPage(code, page), placement
        return None


def _is_within(seen: Sighting, outlines: list[Pixels]) -> bool:
    middle = tuple(seen.corners.mean(0))
    return any(cv2.pointPolygonTest(outline, middle, False) > 0 for outline in outlines)


def _is_blank(picture: Pixels) -> bool:
    """Such as the back of a page, from a scanner that takes both sides."""
    small = picture[::2, ::2]
    even = without_shadows(resized(small, 400 / max(small.shape)), 30)
    return bool(small.mean() > 150 and np.count_nonzero(even[12:-12, 12:-12] < 200) < 30)
