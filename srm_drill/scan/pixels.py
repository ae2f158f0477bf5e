"""Small operations on gray pictures."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
# Pixels to the point in a straightened page.
SCALE = 2.5
_COARSENESS = 3


def resized(picture: Pixels, factor: float) -> Pixels:
    height, width = (max(1, round(side * factor)) for side in picture.shape)
    method = cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
    return cv2.resize(picture, (width, height), interpolation=method)


def without_shadows(picture: Pixels, widest_mark: int) -> Pixels:
    """The picture with its paper white. What is dark over more pixels than a mark is shadow."""
    coarse = cv2.GaussianBlur(resized(picture, 1 / _COARSENESS), (3, 3), 0)
    window = np.ones((widest_mark // _COARSENESS | 1,) * 2, np.uint8)
    paper = cv2.resize(cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, window), picture.shape[::-1])
    # Adding one makes what is wholly black, such as the outside of the picture, come out white.
    return cv2.divide(cv2.max(picture, 1), cv2.max(paper, 1), scale=255)


def darkness(picture: Pixels) -> Pixels:
    """From 0 for the paper, which is most of the picture, to 1 for black."""
    paper = max(float(np.percentile(picture[::3, ::3], 65)), 1)
    return 1 - picture.astype(np.float32) / paper


def cut(page: Pixels, left: float, top: float, width: float, height: float) -> Pixels:
    """A piece of a straightened page, by its place in points."""
    size = (round(width * SCALE), round(height * SCALE))
    center = (left * SCALE + (size[0] - 1) / 2, top * SCALE + (size[1] - 1) / 2)
    return cv2.getRectSubPix(page, size, center)


def as_jpeg(picture: Pixels, factor: float) -> bytes:
    options = [cv2.IMWRITE_JPEG_QUALITY, 60, cv2.IMWRITE_JPEG_OPTIMIZE, 1]
    return cv2.imencode(".jpg", resized(picture, factor), options)[1].tobytes()
