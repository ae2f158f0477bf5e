"""Facts about least squares and shrinkage."""

from itertools import combinations

import numpy as np
from numpy import allclose, isclose
from scipy import stats
from sklearn.linear_model import Lasso, LinearRegression, Ridge

from .fitting import correlation, fit, residuals, rss, sample, t_ratios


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


def coefficients():
    x, y = sample()
    line = x[:, :2]
    slope = fit(line, y)[1]
    yield "sums-of-squares-add", isclose(30 * y.var(), 30 * (x @ fit(x, y)).var() + rss(x, y))
    yield "centering-and-slope", not isclose(fit(line - [0, x[:, 1].mean()], y)[1], slope)
    standardized = fit(line / [1, x[:, 1].std()], y / y.std())[1]
    yield "standardized-slope", isclose(standardized, correlation(x[:, 1], y))
    yield "residual-standard-error-units", isclose(rss(x, 100 * y), rss(x, y))
    reversed_sign = 3 * x[:, 1] - 0.1 * x[:, 2]
    agreement = fit(x, reversed_sign)[2] * correlation(x[:, 2], reversed_sign)
    yield "sign-matches-correlation", agreement > 0
    partial = correlation(residuals(line, x[:, 2]), residuals(line, reversed_sign))
    yield "partial-correlation-bound", abs(partial) <= abs(correlation(x[:, 2], reversed_sign))
    centered, outlier = np.r_[line, [line.mean(0)]], np.r_[y, 500]
    unmoved = isclose(fit(centered, outlier)[1], slope)
    yield "central-outlier", unmoved and rss(centered, outlier) / 29 > rss(line, y) / 28
    binary = line @ fit(line, (x[:, 1] > 0) * 1.0)
    yield "linear-probability-range", binary.min() < 0 or binary.max() > 1

    level = np.arange(30) % 4
    first, last = (np.c_[x[:, 0], np.eye(4)[level][:, kept]] for kept in ([1, 2, 3], [0, 1, 2]))
    yield "baseline-and-fitted-values", allclose(residuals(first, y), residuals(last, y))
    from_overall = y[level == 1].mean() - y.mean()
    yield "indicator-against-overall-mean", isclose(fit(first, y)[1], from_overall)
    yield "territory-as-number", isclose(rss(np.c_[x[:, 0], level], y), rss(first, y))


def variances():
    x, _ = sample()
    inverse = np.linalg.inv(x.T @ x)
    hat = x @ inverse @ x.T
    residual_covariance, h = np.eye(30) - hat, np.diag(hat)
    spread = np.diag(residual_covariance)
    yield "residuals-independent", allclose(residual_covariance, np.diag(spread))
    yield "residuals-unequal-variances", not allclose(spread, spread[0])
    yield "high-leverage-residual-variance", spread[h.argmax()] > spread[h.argmin()]
    yield "error-variance-divisor", isclose(spread.sum() / 26, 1)
    yield "error-variance-mle", isclose(spread.sum() / 30, 1)
    without = np.diag(np.linalg.inv(x[:, :3].T @ x[:, :3]))
    yield "irrelevant-predictor-variance", (np.diag(inverse)[:3] < without - 1e-12).any()
    yield "vif-lower-bound", (np.diag(inverse)[1:] * 30 * x[:, 1:].var(0) >= 1).all()

    line = x[:, :2]
    grid = np.c_[np.ones(41), line[:, 1].mean() + np.arange(-20, 21)]
    of_mean = (grid @ np.linalg.inv(line.T @ line) * grid).sum(1)
    yield "narrowest-at-mean", of_mean.argmin() == 20
    yield "constant-width-band", allclose(of_mean, of_mean[0])
    closest = abs(line[:, 1] - line[:, 1].mean()).argmin()
    yield "leverage-at-center", np.diag(line @ np.linalg.pinv(line)).argmax() == closest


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


def added_predictors():
    def press(x):
        return ((residuals(x, y) / (1 - np.diag(x @ np.linalg.pinv(x)))) ** 2).sum()

    x, y = sample()
    rng = np.random.default_rng(5)
    larger = [np.c_[x, noise] for noise in rng.normal(size=(40, 30))]
    yield "noise-predictor-rss", any(rss(more, y) > rss(x, y) for more in larger)
    yield "press-with-more-predictors", all(press(more) <= press(x) for more in larger)
    adjusted_up = [more for more in larger if rss(more, y) / 25 < rss(x, y) / 26]
    critical = stats.t.ppf(0.975, 25)
    significant = [abs(t_ratios(more, y)[-1]) > critical for more in adjusted_up]
    yield "adjusted-r-squared-significance", all(significant)
    yield "perfect-fit-many-predictors", isclose(rss(rng.normal(size=(30, 30)), y), 0)

    twins = np.c_[x[:, :2], x[:, 1] + 0.01 * rng.normal(size=30)]
    neither = (abs(t_ratios(twins, y)[1:]) < stats.t.ppf(0.975, 27)).all()
    f = (rss(x[:, :1], y) - rss(twins, y)) / 2 / (rss(twins, y) / 27)
    jointly = f > stats.f.ppf(0.95, 2, 27)
    yield "significant-f-weak-t", neither and jointly
    yield "drop-all-insignificant", not (neither and jointly)

    parts = rng.normal(size=(2000, 9))
    correlations = np.corrcoef(np.c_[parts, parts.sum(1) + 0.1 * rng.normal(size=2000)].T)
    modest = abs(correlations - np.eye(10)).max() < 0.4
    yield "pairwise-correlations-suffice", not (modest and np.linalg.inv(correlations).max() > 10)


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


def penalties():
    x, y = sample()
    x, y = x[:, 1:] - x[:, 1:].mean(0), y + 50
    ridge, lasso, plain = Ridge(10), Lasso(1), LinearRegression()

    def fitted(model, x=x):
        return model.fit(x, y).predict(x)

    yield "ridge-units", not allclose(fitted(ridge), fitted(ridge, x * [100, 1, 1]))
    yield "lasso-scale-free", allclose(fitted(lasso), fitted(lasso, x * [100, 1, 1]))
    yield "huge-penalty-predictions", allclose(fitted(Ridge(1e12)), 0, atol=1)
    yield "lasso-exact-zeros", (Lasso(100).fit(x, y).coef_ == 0).all()
    yield "ridge-drops-predictors", (Ridge(1e6).fit(x, y).coef_ == 0).any()
    rotated = x @ np.linalg.svd(x)[2].T
    yield "pcr-all-components", allclose(fitted(plain, rotated), fitted(plain))

    uncorrelated = np.linalg.qr(x)[0] * np.sqrt(30)
    full, shrunk, cut = (model.fit(uncorrelated, y).coef_ for model in (plain, ridge, lasso))
    yield "ridge-proportional-shrinkage", allclose(shrunk / full, shrunk[0] / full[0])
    yield "lasso-survivors-unshrunk", allclose(cut[cut != 0], full[cut != 0])


FACTS = [
    least_squares,
    coefficients,
    variances,
    leverage,
    added_predictors,
    selection_and_shrinkage,
    penalties,
]
