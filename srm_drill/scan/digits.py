"""A second opinion on single digits, from a small network that knows nothing of their neighbors.

benchmarks/train_digits.py makes digits.npz.
"""

from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from srm_drill.scan.pixels import Pixels

_SIDE, _PADDING, _ZONES, _DIRECTIONS = 30, 3, 6, 8


def features(ink: Pixels) -> Pixels:
    """How much edge runs in each direction, in each zone of the digit."""
    x, y, width, height = cv2.boundingRect((ink > 0.3 * ink.max()).astype(np.uint8))
    # A narrow digit is widened only in part, so that a 1 stays a line.
    across = int(np.clip(_SIDE * np.sqrt(width / height), 4, _SIDE))
    digit = cv2.resize(
        ink[y : y + height, x : x + width], (across, _SIDE), interpolation=cv2.INTER_AREA
    )
    spare = _SIDE - across
    digit = np.pad(digit, ((_PADDING,) * 2, (_PADDING + spare // 2, _PADDING + spare - spare // 2)))
    strength, angle = cv2.cartToPolar(cv2.Sobel(digit, -1, 1, 0), cv2.Sobel(digit, -1, 0, 1))
    turns = angle[..., None] * _DIRECTIONS / (2 * np.pi) - np.arange(_DIRECTIONS, dtype=np.float32)
    apart = np.abs((turns + _DIRECTIONS / 2) % _DIRECTIONS - _DIRECTIONS / 2)
    edges = cv2.GaussianBlur(strength[..., None] * np.maximum(1 - apart, 0), (0, 0), 2.4)
    step = len(edges) // _ZONES
    zones = np.sqrt(edges[step // 2 :: step, step // 2 :: step].ravel())
    scaled: Pixels = zones * 8 / (np.linalg.norm(zones) + 1e-6)
    return scaled


@cache
def _network() -> list[Pixels]:
    with (files("srm_drill.scan") / "digits.npz").open("rb") as file:
        return [layer.astype(np.float32) for layer in np.load(file).values()]


def chances(ink: Pixels) -> Pixels:
    """Of each digit from 0 to 9."""
    first, second, first_bias, second_bias = _network()
    scores = np.maximum(features(ink) @ first + first_bias, 0) @ second + second_bias
    odds: Pixels = np.exp(scores - scores.max())
    return odds / float(odds.sum())
