"""Choosing four wrong options so that the five do not point to the key.

Many sets of options are tried. One is drawn, with a probability that is higher if more of its
options name a mistake, and lower by the prices of the guessing rules that find the key in it.

A built-in question has standing prices, which benchmarks/fit_prices.py fits on many of its draws.
Any other problem is priced by itself, against the rules of one step.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from io import BytesIO

import numpy as np
from numpy.typing import NDArray

from srm_drill.generate.appeal import Features, Sets
from srm_drill.generate.guessing import (
    OPTIONS,
    Numbers,
    cues_of,
    fair_prices,
    leads_in,
    leads_of,
    shares_at,
)
from srm_drill.generate.stream import RandomStream

# A row for each rule, with its price at the end.
Priced = NDArray[np.int16]

_WRONG = OPTIONS - 1
_SETS = 64
# How strongly the sets that are tried, and then their probabilities, favor named mistakes.
_LEANING = 1.4
_MERIT = 3.0
# Stored prices are whole numbers.
PRICE_UNIT = 0.05


@cache
def stored_prices() -> Mapping[str, Priced]:
    # From memory, so that no file stays open for a forked process to share.
    packed = (files("srm_drill.generate") / "prices.npz").read_bytes()
    stored: Mapping[str, Priced] = np.load(BytesIO(packed))
    return stored


@cache
def standing_prices(question: str) -> Priced | None:
    return stored_prices().get(question)


def balanced_set(
    question: str,
    are_named: Numbers,
    features_of: Callable[[Sets], Features],
    below: int | None,
    rank: int,
    stream: RandomStream,
) -> Sequence[int]:
    """Five candidates, the key first. It is candidate 0.

    If options are sorted, the next `below` candidates are less than it and the rest are greater,
    and `rank` of those chosen are less.
    """
    priced = standing_prices(question)
    if below is None:
        ranks, sets = [rank], _unsorted_sets(are_named, stream)
    else:
        above = len(are_named) - 1 - below
        possible = range(max(0, _WRONG - above), min(_WRONG, below) + 1)
        # A problem that is balanced by itself must be so over all the ranks of its key.
        ranks = list(possible) if priced is None else [rank]
        sets = _sorted_sets(are_named, below, ranks, stream)
    merits = _MERIT * are_named[sets].sum(axis=0).reshape(len(ranks), -1)
    row = ranks.index(rank)
    shares = probabilities(priced, features_of(sets), merits)[row]
    return [int(at) for at in sets[:, row * _SETS + stream.weighted(shares)]]


def probabilities(priced: Priced | None, features: Features, merits: Numbers) -> Numbers:
    if priced is not None:
        leads = leads_of(priced[:, :-1], cues_of(features))
        return shares_at(priced[:, -1].astype(float) * PRICE_UNIT, leads, merits)
    leads = leads_in(cues_of(features[(features != features[:, :1]).any(axis=(1, 2))]))
    prices = fair_prices(leads, merits, np.zeros(len(leads)), rounds=20, leak=0.015)
    return shares_at(prices, leads, merits)


def _sorted_sets(are_named: Numbers, below: int, ranks: list[int], stream: RandomStream) -> Sets:
    turns = _turns(are_named, len(ranks) * _SETS, stream)
    lower = turns[1 : below + 1].argsort(axis=0, kind="stable")[:_WRONG] + 1
    upper = turns[below + 1 :].argsort(axis=0, kind="stable")[:_WRONG] + below + 1
    starts = len(lower) - np.repeat(np.array(ranks, int), _SETS)
    line = np.concatenate((lower[::-1], upper))
    return _with_key(np.take_along_axis(line, starts + np.arange(_WRONG)[:, None], 0))


def _unsorted_sets(are_named: Numbers, stream: RandomStream) -> Sets:
    turns = _turns(are_named, _SETS, stream)
    return _with_key(turns[1:].argsort(axis=0, kind="stable")[:_WRONG] + 1)


def _turns(are_named: Numbers, count: int, stream: RandomStream) -> Numbers:
    """Random orders of the candidates, from those that ignore mistakes to those led by them."""
    chance = stream.fractions(len(are_named) + 1, count)
    turns: Numbers = chance[1:] - _LEANING * chance[0] * are_named[:, None]
    return turns


def _with_key(wrong: Sets) -> Sets:
    return np.concatenate((np.zeros_like(wrong[:1]), wrong))
