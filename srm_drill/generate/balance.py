"""Choosing four wrong options so that the five do not point to the key.

Many sets of options are tried. Each is given a probability, higher if more of its options name
a mistake, and the probabilities are then adjusted until every guessing rule of `appeal` finds the
key about one time in five. The set that is printed is drawn with those probabilities.
"""

import numpy as np

from srm_drill.generate.appeal import Features, Sets
from srm_drill.generate.stream import RandomStream
from srm_drill.record.drill import OPTION_LETTERS

OPTIONS = len(OPTION_LETTERS)
_WRONG = OPTIONS - 1
_SETS_PER_RANK = 32
_UNSORTED_SETS = 80
# How strongly the sets that are tried, and then their probabilities, favor named mistakes.
_LEANING = 1.4
_MERIT = 3.0
# How far below chance a rule may stay at no cost.
_SLACK = 0.01
# Prices leak by this much, so that a rule which nothing can balance does not crowd out the rest.
_LEAK = 0.015
_ROUNDS = 20
_STEP = 3.0
_MOMENTUM = 0.8


def sorted_sets(merits: Features, below: int, stream: RandomStream) -> tuple[Sets, list[int]]:
    """Sets for each rank that the key can take, and those ranks.

    Candidate 0 is the key, the next `below` are less than it, and the rest are greater.
    """
    above = len(merits) - 1 - below
    ranks = list(range(max(0, _WRONG - above), min(_WRONG, below) + 1))
    turns = _turns(merits, len(ranks) * _SETS_PER_RANK, stream)
    lower = turns[1 : below + 1].argsort(axis=0, kind="stable")[:_WRONG] + 1
    upper = turns[below + 1 :].argsort(axis=0, kind="stable")[:_WRONG] + below + 1
    starts = len(lower) - np.repeat(np.array(ranks, int), _SETS_PER_RANK)
    line = np.concatenate((lower[::-1], upper))
    return _with_key(np.take_along_axis(line, starts + np.arange(_WRONG)[:, None], 0)), ranks


def unsorted_sets(merits: Features, stream: RandomStream) -> Sets:
    turns = _turns(merits, _UNSORTED_SETS, stream)
    return _with_key(turns[1:].argsort(axis=0, kind="stable")[:_WRONG] + 1)


def _turns(merits: Features, count: int, stream: RandomStream) -> Features:
    """Random orders of the candidates, from those that ignore merit to those that follow it."""
    chance = stream.fractions(len(merits) + 1, count)
    turns: Features = chance[1:] - _LEANING * chance[0] * merits[:, None]
    return turns


def _with_key(wrong: Sets) -> Sets:
    return np.concatenate((np.zeros_like(wrong[:1]), wrong))


def probabilities(features: Features, merits: Features, groups: int) -> Features:
    """A row for each of so many equal groups of sets, which are to be equally likely."""
    merits = merits * _MERIT
    both = np.concatenate((features, -features))
    picked = both == both.max(axis=1, keepdims=True)
    excess = picked[:, 0] / picked.sum(axis=1) - 1 / OPTIONS
    excess = excess[excess.any(axis=1)]
    # Each rule has a price, which rises while the rule beats chance and falls while it trails.
    prices = ahead = np.zeros(len(excess))
    for _ in range(_ROUNDS):
        shares = _shares(merits - ahead @ excess, groups)
        moved = ahead + excess @ shares.ravel() * (_STEP / groups)
        moved = (moved - moved.clip(-_STEP * _SLACK, 0)) / (1 + _LEAK)
        prices, ahead = moved, moved + _MOMENTUM * (moved - prices)
    return _shares(merits - prices @ excess, groups)


def _shares(worth: Features, groups: int) -> Features:
    rows = worth.reshape(groups, -1)
    # Measured from the best set, or high prices would round every weight down to zero.
    weights = np.exp(rows - rows.max(axis=1, keepdims=True))
    shares: Features = weights / weights.sum(axis=1, keepdims=True)
    return shares
