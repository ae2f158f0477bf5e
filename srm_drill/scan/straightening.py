"""From a picture of a page to the flat, evenly lit page.

A QR code tells roughly where the nearest anchor is. Each anchor that is found tells better where
the next is, so that none is needed in particular, and a curled page is followed as it bends.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from srm_drill.record.answer_form import Box
from srm_drill.scan.pixels import SCALE, Pixels, without_shadows

# In points.
_SEARCH, _ANCHOR_SURROUND, _WIDEST_MARK, _MESH = 18, 3.5, 26, 12
_LEAST_LIKENESS = 0.78
_FEWEST_ANCHORS = 8
# Anchors that fix a perspective; fewer fix only a skew.
_ANCHORS_FOR_PERSPECTIVE = 4


class Placement:
    """Where the page's points are in the picture: a perspective, bent to pass through each."""

    def __init__(self, on_page: Pixels, in_picture: Pixels, has_perspective: bool) -> None:
        self._known = on_page
        matrix = cv2.findHomography(on_page, in_picture)[0] if has_perspective else None
        if matrix is None:
            skew = np.linalg.lstsq(_with_ones(on_page), in_picture, rcond=None)[0]
            matrix = np.vstack([skew.T, [0, 0, 1]])
        self._matrix = matrix
        # A thin-plate spline takes up what the perspective leaves.
        terms = self._spline_terms(on_page)
        count = len(on_page)
        system = np.vstack([terms, np.hstack([terms[:, count:].T, np.zeros((3, 3))])])
        system[:count, :count] += np.eye(count) * 0.02
        left = np.vstack([in_picture - self._in_perspective(on_page), np.zeros((3, 2))])
        self._bends = np.linalg.lstsq(system, left, rcond=None)[0]

    def __call__(self, points: Pixels) -> Pixels:
        placed: Pixels = self._in_perspective(points) + self._spline_terms(points) @ self._bends
        return placed

    def _in_perspective(self, points: Pixels) -> Pixels:
        return cv2.perspectiveTransform(points[None], self._matrix).reshape(-1, 2)

    def _spline_terms(self, points: Pixels) -> Pixels:
        x, y = (points[:, None, axis] - self._known[:, axis] for axis in (0, 1))
        squared = (x * x + y * y) / 100**2
        return np.hstack([squared * np.log(squared + 1e-9), _with_ones(points / 100)])


def _with_ones(points: Pixels) -> Pixels:
    return np.hstack([points, np.ones((len(points), 1))])


def corners(box: Box) -> Pixels:
    left, top, width, height = box
    right, bottom = left + width, top + height
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)


def locate(picture: Pixels, printed: Sequence[Box], code: Box, seen_at: Pixels) -> Placement | None:
    """The page whose code is seen there, or None if too few of its printed anchors show."""
    anchors, on_page, in_picture = list(printed), corners(code), seen_at
    placement, found = Placement(on_page, in_picture, False), 0
    # Those missed are sought once more, when their neighbors are known.
    for _ in range(2):
        missed = []
        while anchors:
            anchor = anchors.pop(_nearest(anchors, on_page))
            if (place := _find_anchor(picture, placement, anchor)) is None:
                missed.append(anchor)
                continue
            found += 1
            on_page = np.vstack([on_page, corners(anchor).mean(0)])
            in_picture = np.vstack([in_picture, place])
            placement = Placement(on_page, in_picture, found >= _ANCHORS_FOR_PERSPECTIVE)
        anchors = missed
    if found < _FEWEST_ANCHORS:
        return None
    # The code's corners are known less exactly than the anchors.
    return Placement(on_page[4:], in_picture[4:], True)


def _nearest(anchors: Sequence[Box], known: Pixels) -> int:
    """The anchor that is closest to several known points, and so is best foretold."""
    distances = np.linalg.norm(np.array(anchors)[:, None, :2] - known, axis=2)
    return int(np.sort(distances)[:, :3].sum(1).argmin())


def _find_anchor(picture: Pixels, placement: Placement, anchor: Box) -> Pixels | None:
    center, side = corners(anchor).mean(0), round(anchor[2] * SCALE)
    surround, search = round(_ANCHOR_SURROUND * SCALE), round(_SEARCH * SCALE)
    model = np.pad(np.zeros((side, side), np.uint8), surround, constant_values=255)
    size = len(model) + 2 * search
    origin, across, down = placement(center + np.array([(0, 0), (1, 0), (0, 1)]) / SCALE)
    axes = np.column_stack([across - origin, down - origin])
    to_picture = np.column_stack([axes, origin - 0.5 - axes.sum(1) * (size - 1) / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(picture, to_picture, (size, size), flags=flags)
    _, likeness, _, best = cv2.minMaxLoc(cv2.matchTemplate(patch, model, cv2.TM_CCOEFF_NORMED))
    return origin + axes @ (np.array(best) - search) if likeness >= _LEAST_LIKENESS else None


def straighten(picture: Pixels, size: tuple[float, float], placement: Placement) -> Pixels:
    columns, rows = (int(side // _MESH) + 1 for side in size)
    mesh = (np.mgrid[:rows, :columns][::-1].reshape(2, -1).T + 0.5) * _MESH
    sources: Pixels = (placement(mesh) - 0.5).reshape(rows, columns, 2).astype(np.float32)
    step = round(_MESH * SCALE)
    sources = cv2.resize(sources, (columns * step, rows * step))
    page = cv2.remap(picture, sources, None, cv2.INTER_LINEAR)
    return without_shadows(page, round(_WIDEST_MARK * SCALE))
