"""What the shapes of the ink say of a number, as a check on the recognizer.

The recognizer knows what numbers usually look like. So it can supply a decimal point that was
never written, pass over a minus sign or a repeated digit, and read through a crossing-out.
"""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from srm_drill.scan.pixels import Pixels

_SPECK_PIXELS = 4


class _Blob(NamedTuple):
    label: int
    left: int
    top: int
    width: int
    height: int
    middle: float


class Shapes:
    def __init__(self, ink: Pixels) -> None:
        self._ink, self._solid = ink, (ink > 0.3).astype(np.uint8)
        _, self._labels, stats, middles = cv2.connectedComponentsWithStats(self._solid)
        blobs = [
            _Blob(label, left, top, width, height, middles[label, 0])
            for label, (left, top, width, height, area) in enumerate(stats.tolist())
            if label and area >= _SPECK_PIXELS
        ]
        self._blobs = sorted(blobs, key=lambda blob: blob.middle)
        heights = np.array([blob.height for blob in blobs] or [len(ink)])
        self.digit_height = float(np.median(heights[heights > 0.5 * heights.max()]))

    def is_struck_through(self) -> bool:
        """Whether one nearly straight line runs on for the width of several digits."""
        length = int(max(2.2 * self.digit_height, 40))
        if all(blob.width < length for blob in self._blobs):
            return False
        rows, columns = self._solid.shape
        thick = np.pad(cv2.dilate(self._solid, np.ones((2, 1))), ((2 * rows,) * 2, (1, 1)))
        for slope in np.linspace(-0.4, 0.4, 21):
            level = np.array([[1, 0, 0], [slope, 1, -slope * columns / 2]])
            leveled = cv2.warpAffine(thick, level, thick.shape[::-1], flags=cv2.INTER_NEAREST)
            if cv2.erode(leveled, np.ones((1, length)), borderValue=(0,)).any():
                return True
        return False

    def starts_with_dash(self) -> bool:
        """A level stroke at half height, whether or not it touches the first digit."""
        first, height = int(self._solid.any(0).argmax()), self.digit_height
        rows = np.flatnonzero(self._solid[:, first : first + max(4, round(0.18 * height))].any(1))
        beside = np.flatnonzero(self._solid[:, first : first + round(2 * height)].any(1))
        if not len(rows) or np.ptp(rows) > 0.22 * height:
            return False
        return bool(0.28 < (rows.mean() - beside[0]) / (np.ptp(beside) + 1) < 0.72)

    @cached_property
    def _tall(self) -> list[_Blob]:
        return [blob for blob in self._blobs if blob.height >= 0.55 * self.digit_height]

    @cached_property
    def _points(self) -> list[_Blob]:
        """Small blobs that stand low beside the nearest digit."""
        points = []
        for blob in self._blobs:
            if max(blob.height, blob.width * 1.15) < 0.55 * self.digit_height:
                digit = min(self._tall, key=lambda tall: abs(tall.middle - blob.middle))
                if blob.top + blob.height / 2 > digit.top + 0.6 * digit.height:
                    points.append(blob)
        return points

    def characters(self, text: str, places: Pixels) -> list[Pixels | None] | None:
        """The ink of each character, or None for one that touches another or has no ink.

        None in all if the ink holds more than the text: a point, or two digits for one.
        """
        signs = [at for at, sign in enumerate(text) if sign not in ".,"]
        points = [at for at in range(len(text)) if at not in signs]
        if not signs or (self._points and not points and text[0] != "-"):
            return None
        held: list[list[_Blob]] = [[] for _ in text]
        tall_signs = [at for at in signs if text[at] != "-"]
        in_order = dict(zip(self._tall, tall_signs, strict=False))
        if len(self._tall) != len(tall_signs):
            in_order = {}
        for blob in self._blobs:
            among = points if blob in self._points and points else signs
            nearest = min(among, key=lambda at: abs(places[at] - blob.middle))
            held[in_order.get(blob, nearest)].append(blob)
        if any(map(self._has_two_digits, held)):
            return None
        if in_order:
            for at in points:
                before = {sum(one.middle < dot.middle for one in self._tall) for dot in held[at]}
                if before and sum(sign < at for sign in tall_signs) not in before:
                    return None
        inks = [self._ink_of(blobs) for blobs in held]
        for at in tall_signs:
            if not set(held[at]) & set(self._tall):
                inks[max(at - 1, 0) : at + 2] = [None] * len(inks[max(at - 1, 0) : at + 2])
        return inks

    def _has_two_digits(self, blobs: list[_Blob]) -> bool:
        tall = [blob for blob in blobs if blob.height >= 0.7 * self.digit_height]
        return any(
            b.middle - a.middle > 0.3 * self.digit_height and b.left >= a.left + a.width - 1
            for a, b in pairwise(tall)
        )

    def _ink_of(self, blobs: list[_Blob]) -> Pixels | None:
        if not blobs:
            return None
        own = np.isin(self._labels, [blob.label for blob in blobs]).astype(np.uint8)
        ink: Pixels = self._ink * cv2.dilate(own, np.ones((3, 3)))
        return ink
