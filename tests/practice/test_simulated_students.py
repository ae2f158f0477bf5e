"""A short run of benchmarks/coaching.py."""

import runpy
from pathlib import Path
from statistics import mean

import pytest

SIMULATION = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "coaching.py"))
Kind, coverage, weak_topic = (SIMULATION[name] for name in ("Kind", "coverage", "weak_topic"))


def test_the_true_score_is_in_the_interval_about_as_often_as_claimed():
    kinds = (Kind(), Kind(written=False), Kind(gain_per_try=0.15, gain_per_hundred=0.3))
    found = [row for kind in kinds for row in coverage(kind, 16, (30, 100))]
    assert 0.8 <= mean(row.inside for row in found) <= 0.98
    assert abs(mean(row.bias for row in found)) < 0.7 < abs(mean(row.plain_bias for row in found))
    assert all(row.width < 10 for row in found)


@pytest.mark.parametrize(("topic", "least_share"), [("time-series", 0.16), ("trees", 0.26)])
def test_a_planted_weak_topic_is_found_and_drilled(topic, least_share):
    [named], share = weak_topic(topic, 12, (100,))
    assert named >= 0.75 and share > least_share
