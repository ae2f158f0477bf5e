"""Seeded data and least squares, for the facts to share."""

import numpy as np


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
