"""Facts about time series."""

from itertools import accumulate

import numpy as np
from numpy import allclose, isclose
from scipy import stats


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


def smoothing():
    def smooth(y, w):
        return np.array(list(accumulate(y, lambda s, latest: (1 - w) * latest + w * s)))

    trend, impulse = np.arange(50.0), np.eye(50)[1]
    noise = np.random.default_rng(7).normal(size=500)
    weights = smooth(impulse, 0.8)[1:]
    yield "geometric-weights", allclose(weights[1:] / weights[:-1], 0.8)
    yield "smoothing-fixed-window", (weights == 0).any()
    yield "smoothing-weight-zero", smooth(impulse, 0.2)[1] < weights[0]
    yield "smoothing-weight-near-one", np.diff(smooth(noise, 0.95)).std() < 0.1 * noise.std()
    yield "single-smoothing-on-trend", (smooth(trend, 0.8)[:-1] - trend[1:]).mean() > 0
    yield "moving-average-on-trend", isclose(trend[-5:].mean(), trend[-1])
    averages = np.convolve(noise, np.ones(5) / 5, "valid")
    yield "moving-average-recursion", allclose(np.diff(averages), (noise[5:] - noise[:-5]) / 5)


def simulated_paths():
    noise = np.random.default_rng(8).normal(size=(100, 4000))
    walks = noise.cumsum(0)
    spread = walks.std(1)
    yield "walk-variance-growth", allclose(spread**2, np.arange(1, 101), rtol=0.1)
    yield "driftless-walk-stationary", allclose(spread, spread[0], rtol=0.1)
    yield "walk-interval-four-steps", isclose(spread[3] / spread[0], 2, rtol=0.1)
    yield "walk-returns-to-mean", noise[10, walks[9] > 3].mean() < -0.15
    yield "walk-forecast-average", (walks[-1] - walks[:-1].mean(0)).var() < noise[-1].var()
    latest, average = ((noise[-1] - guess).var() for guess in (noise[-2], noise[:-1].mean(0)))
    yield "white-noise-latest-value", latest < average
    pairs = stats.pearsonr(walks[:, :200], walks[:, 200:400])
    yield "two-independent-walks", (pairs.pvalue < 0.01).mean() > 0.5

    ar1 = np.array(list(accumulate(noise, lambda y, error: 4 + 0.5 * y + error)))
    yield "ar1-mean-is-intercept", isclose(ar1[-1].mean(), 4, rtol=0.1)
    yield "ar1-variance-against-error", ar1[-1].var() >= noise[-1].var()
    yield "ar1-interval-narrows", ar1[-1].std() < ar1[0].std()

    variance, error = np.ones(4000), np.zeros(4000)
    for shock in noise:
        variance = 0.2 + 0.1 * error**2 + 0.7 * variance
        error = np.sqrt(variance) * shock
    yield "garch-long-run", isclose(error.var(), 0.2, rtol=0.2)


FACTS = [time_series, smoothing, simulated_paths]
