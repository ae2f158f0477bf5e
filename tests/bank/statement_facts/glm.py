"""Facts about generalized linear models."""

import numpy as np
from numpy import allclose, isclose
from scipy import stats
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from .fitting import sample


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


def distributions():
    means = np.array([0.5, 1, 4])
    pooled = stats.poisson.pmf(np.arange(60)[:, None], means).mean(1)
    variance = pooled @ (np.arange(60) - means.mean()) ** 2
    yield "pooled-counts-variance", isclose(variance, means.mean(), rtol=0.1)
    risk = np.linspace(0, 60, 6001)
    mixed = stats.poisson.pmf(np.arange(9)[:, None], risk) @ stats.gamma.pdf(risk, 3) * 0.01
    yield "negative-binomial-mixture", allclose(mixed, stats.nbinom.pmf(np.arange(9), 3, 0.5))
    mean, variance = stats.nbinom.stats([[0.1], [1], [50]], [0.01, 0.5, 0.99])
    yield "negative-binomial-underdispersion", (variance < mean).any()
    yield "exponentiated-mean", isclose(stats.lognorm.mean(1, scale=np.exp(2)), np.exp(2))
    yield "normal-for-t-multiplier", stats.norm.ppf(0.975) > stats.t.ppf(0.975, 8)
    yield "control-limits-meaning", stats.norm.sf(3) == 0


def links():
    eta = np.linspace(-4, 4, 81)
    p = expit(eta)
    yield "zero-linear-predictor", isclose(expit(0), 0)
    yield "logistic-doubling", allclose(expit(eta + np.log(2)), 2 * p)
    yield "logistic-odds-factor", allclose(np.diff(np.log(p / (1 - p))), 0.1)
    yield "logistic-steepest-point", isclose(p[np.gradient(p).argmax()], 0.5)
    yield "binary-variance-peak", stats.bernoulli.var(p).max() <= 0.25
    yield "binary-variance-direction", (np.diff(stats.bernoulli.var(p)) > 0).all()
    probit_odds = stats.norm.cdf(eta) / stats.norm.sf(eta)
    yield "probit-odds-factor", allclose(probit_odds[1:] / probit_odds[:-1], np.exp(0.1))
    cloglog = np.log(-np.log(1 - p))
    yield "cloglog-symmetry", allclose(cloglog + cloglog[::-1], 2 * cloglog[40])

    x = sample(400)[0][:, 1:]
    events = np.random.default_rng(6).random(400) < expit(x[:, 0] - 4)
    fitted = LogisticRegression(C=1e12, tol=1e-10).fit(x, events).predict_proba(x)[:, 1]
    yield "logistic-fitted-average", fitted.mean() < events.mean() - 1e-5


FACTS = [counts, distributions, links]
