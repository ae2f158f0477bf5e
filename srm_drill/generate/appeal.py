"""What a student who knows no statistics can see in five options.

Each function takes sets of options as an array with a row for each of the five, the key's first,
and a column for each set. It returns features of that shape, one after another. Every feature
makes two guessing rules: take the option with the most of it, or the one with the least.
"""

import re
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from srm_drill.core.exact import UNITS_IN_ONE

Sets = NDArray[np.intp]
Features = NDArray[np.float64]

# Values this close are equal, but for their rounding to four decimals.
_ROUNDING = 0.00021
_DENOMINATORS = np.arange(1, 61)
_OTHER_TWO = np.array([list(combinations(sorted({*range(5)} - {at}), 2)) for at in range(5)])


def of_numbers(codes: Sequence[int], sets: Sets) -> Features:
    values = np.array(codes) / UNITS_IN_ONE
    shown = values[sets]
    return np.concatenate(
        (
            _looks(codes, values)[:, sets],
            _spacing(shown),
            _places(shown),
            _with_the_others(_relations(codes, values), sets),
            _made_of_two_others(shown),
        )
    )


def of_numbered(texts: Sequence[str], sets: Sets) -> Features:
    """For options such as "Model 3"."""
    numbers = (re.search(r"\d{1,6}", text) for text in texts)
    return of_numbers([int(found[0]) * UNITS_IN_ONE if found else 0 for found in numbers], sets)


def of_picks(codes: Sequence[int], sets: Sets) -> Features:
    """A code of 0 or less is for "none" or "a tie"."""
    return np.array((codes, np.less_equal(codes, 0)), float)[:, sets]


def of_texts(texts: Sequence[str], sets: Sets) -> Features:
    words = [set(text.lower().replace(",", "").replace(".", "").split()) for text in texts]
    looks = [[len(text) for text in texts], [len(text.split()) for text in texts]]
    shared = np.array([[[len(one & other) for other in words] for one in words]])
    return np.concatenate((np.array(looks, float)[:, sets], _with_the_others(shared, sets)))


def of_parts(answers: Sequence[Sequence[int]], sets: Sets) -> Features:
    """For options that give several answers: which agree with each other, and with the others'."""
    codes = np.array(answers).T
    agree = codes[:, :, None] == codes[:, None, :]
    looks = [[len(set(answer)) for answer in answers], (codes <= 0).sum(axis=0)]
    pairs = np.concatenate((agree, [agree.sum(axis=0), (~agree).sum(axis=0) == 1]))
    return np.concatenate((np.array(looks, float)[:, sets], _with_the_others(pairs, sets)))


def _looks(codes: Sequence[int], values: Features) -> Features:
    digits = [str(abs(code)) for code in codes]
    multiples = values[:, None] * _DENOMINATORS
    fits = abs(multiples - multiples.round()) <= _DENOMINATORS / (2 * UNITS_IN_ONE)
    return np.array(
        (
            [len(text) - len(text.rstrip("0")) if text != "0" else 9 for text in digits],
            [len(text.rstrip("0")) for text in digits],
            [max(len(text), 5) + (code < 0) for text, code in zip(digits, codes, strict=True)],
            np.where(fits.any(axis=1), fits.argmax(axis=1), len(_DENOMINATORS)),
            fits[:, 0],
            abs(values**2 - (values**2).round()) < _ROUNDING * abs(values) / 2,
            values < 0,
            abs(values) < 1,
            abs(values),
        ),
        float,
    )


def _places(shown: Features) -> Features:
    ranks = (shown[:, None] > shown).sum(axis=1)
    return np.array((ranks, *(ranks == rank for rank in range(len(shown)))), float)


def _spacing(shown: Features) -> Features:
    gaps = abs(shown[:, None] - shown)
    sizes = abs(shown) + _ROUNDING
    ratios = gaps / np.maximum(sizes[:, None], sizes)
    itself = np.eye(len(shown))[:, :, None] * 1e30
    logs = np.log(sizes)
    features = (
        abs(logs - logs.mean(axis=0)),
        abs(shown - shown.mean(axis=0)),
        abs(shown - np.sort(shown, axis=0)[len(shown) // 2]),
        abs(shown - (shown.max(axis=0) + shown.min(axis=0)) / 2),
        (gaps + itself).min(axis=1),
        (ratios + itself).min(axis=1),
        gaps.sum(axis=1),
        ratios.sum(axis=1),
    )
    return np.array(features).round(7)


def _relations(codes: Sequence[int], values: Features) -> NDArray[np.bool_]:
    x, y = values[:, None], values[None, :]
    ratio = x / np.where(y == 0, np.inf, y)
    times = ratio.round()
    leading = np.array([int(str(abs(code)).ljust(2, "0")[:2]) for code in codes])
    one_way = np.array(
        (
            abs(x - y - 1) < _ROUNDING,
            abs(x - 2 * y) < _ROUNDING,
            abs(x - y * y) < _ROUNDING * (0.5 + abs(y)),
            abs(x - y - x * y) < _ROUNDING * (1 + abs(x)) / 2,
            abs(np.log(abs(x) + _ROUNDING / 10) - y) < _ROUNDING * (1 + 1 / (abs(x) + 0.01)) / 2,
            (times >= 2) & (times <= 100) & (abs(x - times * y) < _ROUNDING * times / 2),
        )
    )
    other_way = one_way.transpose(0, 2, 1)
    mutual = np.array(
        (
            abs(x + y - 1) < _ROUNDING,
            abs(x + y) < _ROUNDING,
            abs(x * y - 1) < _ROUNDING * (abs(x) + abs(y)) / 2,
        )
    )
    alike = (
        one_way.any(axis=0) | other_way.any(axis=0) | mutual.any(axis=0),
        abs(x - y - (x - y).round()) < _ROUNDING,
        (x < 0) == (y < 0),
        leading[:, None] == leading,
        leading[:, None] // 10 == leading // 10,
    )
    return np.concatenate((one_way, other_way, one_way | other_way, mutual, alike))


def _with_the_others(pairs: NDArray[np.generic], sets: Sets) -> Features:
    """For each relation between two candidates, each option's total with the other four."""
    count = pairs.shape[1]
    pairs = (pairs * ~np.eye(count, dtype=bool)).reshape(len(pairs), -1).astype(np.int16)
    held = pairs.take(sets[:, None] * count + sets, axis=1)
    totals: Features = held.sum(axis=1, dtype=np.int16).astype(float)
    return totals


def _made_of_two_others(shown: Features) -> Features:
    x, y, z = shown[:, None], shown[_OTHER_TWO[:, :, 0]], shown[_OTHER_TWO[:, :, 1]]
    total = y + z
    misses = np.array((x - total, abs(x) - abs(y - z), x - y * z, x - total / 2, x * y - z))
    made: Features = (abs(misses) < _ROUNDING).any(axis=2).astype(float)
    return made
