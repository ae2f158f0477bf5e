"""The share of exam questions that a student would get right today, with its uncertainty.

The log-odds of knowing how to do a problem is a sum of normal effects: the student's, the
topic's, the kind's, the lesson's and the skill's, with terms for practice and for change over
time. One who does not know still guesses among the options. Each skill counts by its share of the
exam and not by how often it came up, so the coach's liking for weak skills does not bias it.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise
from math import log1p, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from srm_drill.practice.history import Outcome
from srm_drill.practice.skills import Skill, Syllabus
from srm_drill.record.drill import OPTION_LETTERS

Numbers = NDArray[np.floating[Any]]
Effect = tuple[str, Hashable]

LEVEL = 0.9
PROBLEMS_USED = 500
# The mean and the standard deviation of each effect before any answer is seen, in log-odds.
_PRIORS = {
    "student": (0.0, 1.3),
    "topic": (0.0, 0.9),
    "kind": (0.0, 0.4),
    "lesson": (0.0, 0.4),
    "skill": (0.0, 0.7),
    "written": (-0.1, 0.3),
    "practice": (0.1, 0.25),
    "trend": (0.0, 0.3),
    "step": (0.0, 0.2),
}
# The student's level may have stepped so many problems ago. Steps and trend are per hundred.
_STEPS_AT = (10, 20, 35, 50, 75, 100, 150, 200, 300, 400)
# A student may know some skills far better than others, or change in leaps. Each such account
# widens some of the effects, and has a prior chance; the answers then weigh the accounts.
_ACCOUNTS: tuple[tuple[float, dict[str, float]], ...] = (
    (0.55, {}),
    (0.2, {"skill": 2.8}),
    (0.2, {"step": 6}),
    (0.05, {"skill": 2.8, "step": 6}),
)
_ROUNDS = 25
_DRAWS = 3000
_NODES, _NODE_WEIGHTS = np.polynomial.hermite_e.hermegauss(12)


class Share(NamedTuple):
    """The expected share right, and the ends of an interval at LEVEL."""

    mean: float
    low: float
    high: float


class Estimate(NamedTuple):
    whole: Share
    topics: dict[str, Share]


def evidence(outcomes: Sequence[Outcome], syllabus: Syllabus) -> list[Outcome]:
    """Those on the exam's topics that were worked to the end."""
    shares, skills = syllabus.exam_shares, syllabus.skills
    return [o for o in outcomes if o.coverage == 1 and o.topic in shares and o.skill in skills]


def _effects(
    skill: Skill, topic: str, practiced: int, age: int, is_written: bool
) -> dict[Effect, float]:
    """How much of each effect is in a problem that was met `age` problems ago."""
    return {
        ("student", ""): 1,
        ("topic", topic): 1,
        ("kind", skill.is_concept): 1,
        ("lesson", skill.lesson or topic): 1,
        ("skill", skill.id): 1,
        ("practice", ""): log1p(practiced),
        ("trend", ""): -age / 100,
        ("written", ""): is_written,
    } | {
        ("step", at): sqrt((at - later) / 100)
        for later, at in pairwise((0, *_STEPS_AT))
        if age >= at
    }


def _knows(log_odds: Numbers) -> Numbers:
    chance: Numbers = 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
    return chance


class _Fit(NamedTuple):
    mean: Numbers
    # Times its own transpose, the covariance.
    root: Numbers
    # A lower bound on the log of the chance of the answers under the prior.
    log_evidence: float


def _fitted(design: Numbers, right: Numbers, guess: Numbers, start: Numbers, sd: Numbers) -> _Fit:
    """A normal posterior for the effects, by Fisher scoring averaged over its own uncertainty.

    Scoring at the mean alone would pull every estimate toward one half.
    """
    mean, covariance, precision = start.copy(), np.diag(0.1 * sd**2), sd**-2
    weights, right, guess = _NODE_WEIGHTS / _NODE_WEIGHTS.sum(), right[:, None], guess[:, None]
    for _ in range(_ROUNDS):
        spread = np.sqrt(((design @ covariance) * design).sum(axis=1))
        knows = _knows((design @ mean)[:, None] + spread[:, None] * _NODES)
        chance = guess + (1 - guess) * knows
        score = ((right - chance) * knows / chance) @ weights
        information = ((1 - chance) * knows**2 / chance) @ weights
        covariance = np.linalg.inv((design.T * information) @ design + np.diag(precision))
        change = covariance @ (design.T @ score - precision * (mean - start))
        mean += 0.8 * change
        if abs(change).max() < 0.02:
            break
    root = np.linalg.cholesky(covariance)
    log_likelihood = (np.log(np.where(right, chance, 1 - chance)) @ weights).sum()
    squares = precision * (covariance.diagonal() + (mean - start) ** 2)
    divergence = ((squares - 1) / 2 + np.log(sd / root.diagonal())).sum()
    return _Fit(mean, root, log_likelihood - divergence)


def _drawn_effects(design: Numbers, seen: Sequence[Outcome], names: Sequence[str]) -> Numbers:
    """Draws from the posterior, one to a column, with each account as often as it is believed."""
    right = np.array([float(outcome.is_clean) for outcome in seen])
    guess = np.array([1 / outcome.options if outcome.options else 0.0 for outcome in seen])
    start, usual = np.array([_PRIORS[name] for name in names]).T
    fits = [
        _fitted(design, right, guess, start, usual * [wider.get(name, 1) for name in names])
        for _, wider in _ACCOUNTS
    ]
    belief = np.log([chance for chance, _ in _ACCOUNTS]) + [fit.log_evidence for fit in fits]
    belief = np.exp(belief - belief.max())
    # A fixed seed, so that one history always gives one report.
    noise = np.random.default_rng(0)
    return np.hstack(
        [
            fit.mean[:, None]
            + fit.root @ noise.standard_normal((len(names), round(share * _DRAWS)))
            for fit, share in zip(fits, belief / belief.sum(), strict=True)
        ]
    )


def _share(draws: Numbers) -> Share:
    low, high = np.quantile(draws, [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
    return Share(float(draws.mean()), float(low), float(high))


def estimate(seen: Sequence[Outcome], syllabus: Syllabus) -> Estimate:
    """From the `evidence`, oldest first. A problem is right only if wholly so, unaided."""
    practiced: Counter[str] = Counter()
    rows = []
    for age, outcome in zip(reversed(range(len(seen))), seen, strict=True):
        skill = syllabus.skills[outcome.skill]
        rows.append(_effects(skill, outcome.topic, practiced[skill.id], age, not outcome.options))
        practiced[skill.id] += 1
    within = {topic: syllabus.shares_within(topic) for topic in syllabus.exam_shares}
    cells = [(topic, name) for topic in within for name in within[topic]]
    rows += [
        _effects(syllabus.skills[name], topic, practiced[name], 0, False) for topic, name in cells
    ]
    columns = {e: at for at, e in enumerate(dict.fromkeys(e for row in rows for e in row))}
    design = np.zeros((len(rows), len(columns)))
    for line, row in zip(design, rows, strict=True):
        line[[columns[effect] for effect in row]] = list(row.values())
    effects = _drawn_effects(design[: len(seen)], seen, [name for name, _ in columns])
    guess = 1 / len(OPTION_LETTERS)
    chances = guess + (1 - guess) * _knows(design[len(seen) :] @ effects)
    by_topic = {
        topic: np.array([shares[name] if own == topic else 0 for own, name in cells]) @ chances
        for topic, shares in within.items()
    }
    whole = np.array(list(syllabus.exam_shares.values())) @ np.array(list(by_topic.values()))
    return Estimate(_share(whole), {topic: _share(draws) for topic, draws in by_topic.items()})
