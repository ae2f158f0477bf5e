"""Guessing rules, and the prices that keep each from finding the key more than one time in five.

A set of options loses worth by the price of every rule that finds the key in it. A rule's price
rises while the rule beats chance, and falls while it trails.
"""

import numpy as np
from numpy.typing import NDArray

from srm_drill.generate.appeal import Features
from srm_drill.record.drill import OPTION_LETTERS

# A row for each rule: a first cue, whether the options with the most of it are dropped or are the
# ones kept, and a second cue. Of the options left, the rule takes one with the most of that.
Rules = NDArray[np.int16]
Numbers = NDArray[np.float64]

OPTIONS = len(OPTION_LETTERS)
# How far below chance a rule may stay at no cost.
_SLACK = 0.01
_STEP = 3.0


def cues_of(features: Features) -> Features:
    """One in which all options are level, then each feature, and then each turned around."""
    return np.concatenate((np.zeros_like(features[:1]), features, -features))


def has_most(cues: Features) -> NDArray[np.bool_]:
    most: NDArray[np.bool_] = cues == cues.max(axis=1, keepdims=True)
    return most


def leads_in(cues: Features) -> Numbers:
    """For each cue and set, how far the option with the most is likelier than 1/5 to be the key."""
    taken = has_most(cues)
    leads: Numbers = taken[:, 0] / taken.sum(axis=1) - 1 / OPTIONS
    return leads


def leads_of(rules: Rules, cues: Features) -> Numbers:
    first, drops, second = rules.T
    kept = has_most(cues[first]) != drops[:, None, None]
    return leads_in(np.where(kept, cues[second], -np.inf))


def fair_prices(
    leads: Numbers, merits: Numbers, prices: Numbers, rounds: int, leak: float
) -> Numbers:
    """Better prices than these. `merits` has a row of sets for each problem or rank.

    Prices lose `leak` in each round, so that a rule which nothing can balance does not crowd out
    the rest.
    """
    ahead, momentum = prices, (1 - leak**0.5) / (1 + leak**0.5)
    for _ in range(rounds):
        moved = ahead + leads @ shares_at(ahead, leads, merits).ravel() * (_STEP / len(merits))
        moved = (moved - moved.clip(-_STEP * _SLACK, 0)) / (1 + leak)
        prices, ahead = moved, moved + momentum * (moved - prices)
    return prices


def shares_at(prices: Numbers, leads: Numbers, merits: Numbers) -> Numbers:
    """The probability of each set within its row."""
    worth = merits - (prices @ leads).reshape(merits.shape)
    # Measured from the best set, or high prices would round every weight down to zero.
    weights = np.exp(worth - worth.max(axis=1, keepdims=True))
    shares: Numbers = weights / weights.sum(axis=1, keepdims=True)
    return shares
