"""Statements whose labels a small computation can check.

Each function yields statement ids with the truth that it computes. A counterexample settles a
claim; an identity is checked on seeded data.
"""

import tomllib
from functools import cache
from importlib.resources import files
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from numpy import allclose, isclose

from srm_drill.document.markup import parse_text


@cache
def statements():
    paths = Path(str(files("srm_drill.question_bank"))).glob("*/statements/*.toml")
    return {
        name: entry
        for path in paths
        for name, entry in tomllib.loads(path.read_text(encoding="utf-8")).items()
    }


def sample(n=30, k=3):
    """Correlated predictors after a column of ones, and a linear response."""
    rng = np.random.default_rng(1)
    x = np.c_[np.ones(n), rng.normal(size=(n, k)) + rng.normal(size=(n, 1))]
    return x, x @ np.arange(1.0, k + 2) + rng.normal(size=n)


def fit(x, y):
    return np.linalg.lstsq(x, y, rcond=None)[0]


def residuals(x, y):
    return y - x @ fit(x, y)


def rss(x, y):
    return (residuals(x, y) ** 2).sum()


def t_ratios(x, y):
    variance = rss(x, y) / (len(y) - x.shape[1])
    return fit(x, y) / np.sqrt(variance * np.diag(np.linalg.inv(x.T @ x)))


def correlation(a, b):
    return np.corrcoef(a, b)[0, 1]


def least_squares():
    x, y = sample()
    e, line, fewer = residuals(x, y), x[:, :2], x[:, :3]
    yield "residual-sum", isclose(e.sum(), 0)
    curved = residuals(line, np.exp(x[:, 1]))
    yield "residual-predictor-correlation", abs(correlation(curved, x[:, 1])) > 1e-8
    yield "line-and-point-of-means", isclose(line.mean(0) @ fit(line, y), y.mean())
    reverse = fit(np.c_[x[:, 0], y], x[:, 1])[1]
    yield "reversed-regression-slope", isclose(reverse * fit(line, y)[1], 1)
    explained = 1 - rss(x, y) / rss(x[:, :1], y)
    yield "r-squared-as-correlation", isclose(explained, correlation(y, y - e) ** 2)
    partial = fit(residuals(fewer, x[:, 3])[:, None], residuals(fewer, y))[0]
    yield "added-variable-slope", isclose(partial, fit(x, y)[3])
    f = (rss(fewer, y) - rss(x, y)) / (rss(x, y) / 26)
    yield "one-variable-f-and-t", isclose(f, t_ratios(x, y)[3] ** 2)
    yield "rescaling-and-t-ratio", allclose(t_ratios(x / [1, 1000, 1, 1], y), t_ratios(x, y))
    yield "duplicated-rows", allclose(t_ratios(np.r_[x, x], np.r_[y, y]), t_ratios(x, y))
    orthogonal = np.c_[fewer, residuals(fewer, x[:, 3])]
    yield "orthogonal-predictor-added", not allclose(fit(orthogonal, y)[:3], fit(fewer, y))
    unrelated = e + 1e-3 * x[:, 1]
    adjusted = 1 - (rss(x, unrelated) / 26) / unrelated.var(ddof=1)
    yield "adjusted-r-squared-range", adjusted >= 0


def leverage():
    x, y = sample()
    x[0, 1] = 500
    h = np.diag(x @ np.linalg.pinv(x))
    yield "average-leverage", isclose(h.mean(), 4 / 30)
    yield "leverage-above-one", h.max() > 1
    left_out = np.array([y[i] - x[i] @ fit(np.delete(x, i, 0), np.delete(y, i)) for i in range(30)])
    yield "loocv-from-one-fit", allclose(left_out, residuals(x, y) / (1 - h))
    yield "press-against-rss", (left_out**2).sum() >= rss(x, y)
    y[0] = x[0] @ fit(x[1:], y[1:])
    yield "leverage-implies-influence", not allclose(fit(x, y), fit(x[1:], y[1:]))


def selection_and_shrinkage():
    rng = np.random.default_rng(2)
    a, b, noise = rng.normal(size=(3, 50))
    x, y = np.c_[a, b, a + b + 0.3 * noise], a + b
    best = [min(combinations(range(3), k), key=lambda s: rss(x[:, s], y)) for k in (1, 2)]
    yield "best-subsets-nested", set(best[0]) <= set(best[1])
    path = np.array([np.linalg.solve(x.T @ x + p * np.eye(3), x.T @ y) for p in range(100)])
    yield "ridge-each-coefficient", (abs(path) <= abs(path[0]) + 1e-9).all()
    yield "ridge-norm-path", (np.diff((path**2).sum(1)) <= 0).all()
    yield "penalty-training-rss", (np.diff(((y - path @ x.T) ** 2).sum(1)) >= 0).all()


def counts():
    x, _ = sample()
    y = np.random.default_rng(3).poisson(np.exp(0.4 * x[:, 1]))
    b = np.zeros(4)
    for _ in range(30):
        mu = np.exp(x @ b)
        b += np.linalg.solve(x.T * mu @ x, x.T @ (y - mu))
    yield "poisson-fitted-total", isclose(mu.sum(), y.sum())
    parts = ((y - mu) ** 2).sum() + ((mu - y.mean()) ** 2).sum()
    yield "glm-sum-of-squares-split", isclose(parts, 30 * y.var())

    j = np.arange(60)
    poisson = np.exp(-2) * np.cumprod(np.r_[1, 2 / j[1:]])

    def dispersion(zero):
        p = np.r_[zero, (1 - zero) * poisson[1:] / poisson[1:].sum()]
        return (p @ j**2 - (p @ j) ** 2) / (p @ j)

    yield "hurdle-dispersion", dispersion(0.01) < 1 < dispersion(0.5)
    inflated = [dispersion(q + (1 - q) * poisson[0]) for q in np.linspace(0.01, 0.99)]
    yield "zero-inflated-dispersion", min(inflated) >= 1


def time_series():
    def autocorrelation(y, lag=1):
        d = y - y.mean()
        return d[lag:] @ d[:-lag] / (d @ d)

    noise = np.random.default_rng(4).normal(size=5000)
    walk = noise.cumsum()
    yield "walk-autocorrelations", abs(autocorrelation(walk)) < 0.1
    yield "walk-standard-deviations", walk.std() > 5 * np.diff(walk).std()
    yield "downward-trend-autocorrelation", autocorrelation(noise - np.arange(5000)) < 0
    smoothed = np.convolve(noise, np.ones(5) / 5)
    yield "moving-average-of-noise", abs(autocorrelation(smoothed)) < 0.1
    positive, negative = (
        np.convolve(noise, slope ** np.arange(99))[:5000] for slope in (0.6, -0.9)
    )
    yield "ar1-cutoff", abs(autocorrelation(positive, 2)) < 0.1
    yield "ar1-meandering-sign", autocorrelation(negative) > 0
    yield "ar1-lag-two", min(autocorrelation(y, 2) for y in (positive, negative)) >= 0


def impurity():
    def gini(p):
        return 2 * p * (1 - p)

    def entropy(p):
        return -sum(q * np.log(q) for q in (p, 1 - p) if q)

    def error(p):
        return min(p, 1 - p)

    def after(measure, split):
        return sum((a + b) * measure(a / (a + b)) for a, b in split) / 10

    splits = [((a, b), (8 - a, 2 - b)) for a in range(9) for b in range(3) if 0 < a + b < 10]
    yield "children-weighted-by-size", all(after(gini, s) <= gini(0.8) + 1e-12 for s in splits)
    helpful = [s for s in splits if after(gini, s) < gini(0.8) - 1e-9]
    yield "gini-drop-error-drop", all(after(error, s) < error(0.8) - 1e-9 for s in helpful)
    yield "each-child-purer", all(gini(a / (a + b)) <= gini(0.8) for s in helpful for a, b in s)
    gaps = [
        [after(m, s) - after(m, t) for m in (gini, entropy)] for s, t in combinations(splits, 2)
    ]
    yield "gini-entropy-same-split", all(g * e >= -1e-12 for g, e in gaps)
    yield "gini-against-error", all(gini(p) >= error(p) for p in np.linspace(0, 1))


def components():
    def analyze(x):
        centered = x - x.mean(0)
        _, spreads, loadings = np.linalg.svd(centered, full_matrices=False)
        return spreads**2 / len(x), loadings, centered @ loadings.T

    x = sample(k=6)[0][:, 1:]
    _, loadings, scores = analyze(x)
    yield "scores-uncorrelated", isclose(correlation(scores[:, 0], scores[:, 1]), 0)
    yield "loadings-sum-to-one", allclose(abs(loadings.sum(1)), 1)
    yield "all-components-rebuild", allclose(scores @ loadings, x - x.mean(0))
    yield "pca-unit-free", allclose(abs(analyze(x * [9, 1, 1, 1, 1, 1])[1]), abs(loadings))
    yield "shift-changes-loadings", not allclose(abs(analyze(x + np.eye(6)[0])[1]), abs(loadings))
    yield "standardized-total-variance", isclose(analyze(x / x.std(0))[0].sum(), 6)
    yield "most-components", (analyze(sample(10, 50)[0][:, 1:])[0] > 1e-9).sum() <= 9


def clusters():
    a, b, c = np.array([[0, 0], [2, 0], [1, 1.8]])
    to_pair = np.linalg.norm([c - a, c - b], axis=1)
    to_centroid = np.linalg.norm(c - (a + b) / 2)
    yield "centroid-inversion", to_centroid < np.linalg.norm(a - b) < to_pair.min()
    yield "average-is-centroid", isclose(to_pair.mean(), to_centroid)

    corners = np.array([[0, 0], [0, 1], [9, 0], [9, 1]])

    def settled_variation(labels):
        for _ in range(5):
            centroids = np.array([corners[np.equal(labels, k)].mean(0) for k in (0, 1)])
            distances = ((corners[:, None] - centroids) ** 2).sum(2)
            labels = distances.argmin(1)
        return distances.min(1).sum()

    across, along = settled_variation([0, 1, 0, 1]), settled_variation([0, 0, 1, 1])
    yield "kmeans-converged-global", across <= along
    yield "kmeans-starts", across != along


@pytest.mark.parametrize(
    "facts",
    [
        least_squares,
        leverage,
        selection_and_shrinkage,
        counts,
        time_series,
        impurity,
        components,
        clusters,
    ],
)
def test_labels_agree_with_computation(facts):
    computed = {name: bool(truth) for name, truth in facts()}
    assert {name: statements()[name]["true"] for name in computed} == computed


def test_all_wording_parses():
    assert len(statements()) >= 600
    for entry in statements().values():
        parse_text(entry["text"])
        parse_text(entry["explanation"])
