"""Lifting a student's ink out of a number box, clear of the printed frame."""

from typing import NamedTuple

import cv2
import numpy as np

from srm_drill.record.answer_form import Box
from srm_drill.scan.pixels import SCALE, Pixels, cut, darkness

# In pixels: how far a box may be from its place, and how far outside it writing is followed.
_SLACK, _BESIDE, _ABOVE = 10, 12, 12
# In pixels: half the width of a blurred frame line, and a run longer than any digit's stroke.
_LINE, _LONGER_THAN_A_DIGIT = 6, 61
# Darkness runs from 0 for paper to 1 for black.
_TRACE = 0.07


class Writing(NamedTuple):
    # From 0 to 1, where 1 is the darkness of this pen.
    ink: Pixels
    pen: float
    # How dark the frame is where it is faintest.
    frame: float
    is_blank: bool = False
    # Whether it goes on past the side of the box.
    runs_out: bool = False


def surroundings(box: Box) -> Box:
    beside, above = _BESIDE / SCALE, _ABOVE / SCALE
    return box[0] - beside, box[1] - above, box[2] + 2 * beside, box[3] + 2 * above


def lift(page: Pixels, box: Box) -> Writing:
    dark = _lined_up(page, box)
    frame = _faintest_stretch(dark)
    dark = _without_frame(dark)
    smooth = cv2.GaussianBlur(dark, (0, 0), 1)
    inside = smooth[_ABOVE + 5 : -_ABOVE - 5, _BESIDE + 5 : -_BESIDE - 5]
    # The darkness of the darkest few square points.
    pen = float(np.partition(inside.ravel(), -30)[-30])
    grain = float(np.median(inside[::2, ::2]))
    if pen < max(_TRACE, min(0.12, 6 * grain)):
        return Writing(np.zeros((0, 0), np.float32), pen, frame, is_blank=True)
    strokes = _own_strokes(smooth, pen)
    near = cv2.dilate(strokes, np.ones((5, 5), np.uint8))
    ink = np.clip((dark / pen - 0.12) / 0.8, 0, 1) * near
    x, y, width, height = cv2.boundingRect(strokes)
    runs_out = width > 0 and (x == 0 or x + width == dark.shape[1])
    return Writing(ink[y : y + height, x : x + width], pen, frame, runs_out=runs_out)


def _lined_up(page: Pixels, box: Box) -> Pixels:
    left, top, width, height = surroundings(box)
    slack = _SLACK / SCALE
    dark = darkness(cut(page, left - slack, top - slack, width + 2 * slack, height + 2 * slack))
    rows, columns = (side - 2 * _SLACK for side in dark.shape)
    capped = np.minimum(dark, 0.3)
    places = []
    for profile, near, length in (
        (capped.mean(1), _ABOVE, rows),
        (capped.mean(0), _BESIDE, columns),
    ):
        profile = np.convolve(profile, (1, 2, 3, 2, 1), "same")
        both = profile[near:][: 2 * _SLACK + 1] + profile[length - near :][: 2 * _SLACK + 1]
        places.append(int(both.argmax()))
    return dark[places[0] :, places[1] :][:rows, :columns]


def _edges(dark: Pixels) -> list[Pixels]:
    """Views of the top, bottom, left and right of the frame, each lying on its side."""
    return [
        view[middle - _LINE : middle + _LINE + 1]
        for view, middle in (
            (dark, _ABOVE),
            (dark[::-1], _ABOVE),
            (dark.T, _BESIDE),
            (dark.T[::-1], _BESIDE),
        )
    ]


def _faintest_stretch(dark: Pixels) -> float:
    return min(
        float(cv2.blur(edge[:, _BESIDE:-_BESIDE], (31, 3)).max(0).min()) for edge in _edges(dark)
    )


def _without_frame(dark: Pixels) -> Pixels:
    """Ink darkens the frame where it crosses, so dividing the frame out leaves the ink."""
    frame = np.zeros_like(dark)
    for edge, line in zip(_edges(dark), _edges(frame), strict=True):
        smooth = cv2.blur(np.ascontiguousarray(edge), (7, 1))
        long_runs = cv2.morphologyEx(smooth, cv2.MORPH_OPEN, np.ones((1, _LONGER_THAN_A_DIGIT)))
        # Widened, since the line wavers and the corners are round.
        widened = (cv2.dilate(long_runs, np.ones((rows, 13))) for rows in (1, 3))
        np.maximum(line, sum(widened) / 2, out=line)
    cleaned: Pixels = np.clip((dark - 1.1 * frame) / np.maximum(1 - 1.1 * frame, 0.5), 0, 1)
    # A scan in pure black and white leaves slivers along a slanted line.
    for edge in _edges(cleaned):
        edge[:] = cv2.morphologyEx(np.ascontiguousarray(edge), cv2.MORPH_OPEN, np.ones((3, 1)))
    return cleaned


def _own_strokes(smooth: Pixels, pen: float) -> Pixels:
    """Without specks, what is left of the frame, and what strays in from the next box."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(
        (smooth > max(0.27 * pen, 0.06)).astype(np.uint8)
    )
    dark_enough = smooth > 0.34 * pen
    dark_enough[: _ABOVE + 3] = dark_enough[-_ABOVE - 3 :] = False
    kept = np.bincount(labels[dark_enough], minlength=len(stats)) >= 2
    kept[0] = False
    return np.isin(labels, np.flatnonzero(kept)).astype(np.uint8)
