"""Model selection, shrinkage and neighbors."""

import numpy as np
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.neighbors import KNeighborsRegressor


def selection_criteria(g):
    n, rss, d = g["n"], g["rss"], g["predictors"]
    variances = rss / (n - d - 1)
    variance = variances[d.argmax()]
    found = {
        "aic": rss / n + 2 * variance * d / n,
        "cp": rss / n + 2 * variance * d / n,
        "bic": rss / n + np.log(n) * variance * d / n,
        "mallows-cp": (rss - (n - d - 1) * variance) / variance + d + 1,
    }
    if "tss" in g:
        found["adjusted-r-squared"] = 1 - variances / (g["tss"] / (n - 1))
    values = found[g["criterion"]]
    best = variances.argmin() if g["criterion"] == "adjusted-r-squared" else values.argmin()
    return found | {"sigma-squared": variance, "best-model": best + 1, "best-value": values[best]}


def loocv_shortcut(g):
    e = g["residuals"]
    if "x" in g:
        # The diagonal of the hat matrix: the fit to a unit response at each point in turn.
        x, units = g["x"][:, None], np.eye(len(e))
        h = np.diag(LinearRegression().fit(x, units).predict(x))
    else:
        h = g["leverages"]
    errors = (e / (1 - h)) ** 2
    exact = g.get("other_model") not in ("gamma", "poisson", "logistic")
    return {"leverages": h, "press": errors.sum(), "cv-error": errors.mean(), "exact": exact}


def _path(rss, start, moves):
    """The models that a greedy search holds, and the predictor that it changes at each step."""
    models, changed = [start], []
    while options := moves(models[-1]):
        changed.append(min(options, key=lambda j: rss[models[-1] ^ {j}]))
        models.append(models[-1] ^ {changed[-1]})
    return models, changed


def subset_search(g):
    p = len(g["subsets"][0]) if "subsets" in g else int(g["predictors"])
    counts = [2**p, 1 + sum(range(p + 1))]
    found = {"models-fitted": counts, "models-saved": counts[0] - counts[1], "one-path": counts[1]}
    if "subsets" not in g:
        return found
    models = [frozenset(np.flatnonzero(row) + 1) for row in g["subsets"]]
    rss, every = dict(zip(models, g["rss"], strict=True)), frozenset(range(1, p + 1))
    best = [min((m for m in models if len(m) == d), key=rss.get) for d in range(1, p + 1)]
    grown, found["forward-path"] = _path(rss, frozenset(), lambda held: every - held)
    shrunk, found["backward-path"] = _path(rss, every, lambda held: held)
    found["best-subset"], tss = [models.index(m) + 1 for m in best], rss[frozenset()]
    if "model_size" in g:
        size = int(g["model_size"])
        held = grown[size] if g["direction"] == "forward" else shrunk[p - size]
        found["best-of-size"] = found["best-subset"][size - 1]
        found["stepwise-r-squared"] = (tss - rss[held]) / tss
    if "n" in g:
        variances = {m: rss[m] / (g["n"] - len(m) - 1) for m in models}
        final = min(models, key=variances.get)
        found["final-model"] = models.index(final) + 1
        found["final-adjusted"] = 1 - variances[final] / variances[frozenset()]
    return found


def penalized_choice(g):
    power = {"lasso": 1, "ridge": 2}[g["penalty"]]
    size = np.linalg.norm(g["candidates"][:, 1:], power, axis=1) ** power
    if "budget" in g:
        objective = np.where(size <= g["budget"] + 1e-9, g["rss"], np.inf)
    else:
        objective = g["rss"] + g["lambda"] * size
    return {
        "size": size,
        "objective": objective,
        "best-objective": objective.min(),
        "best-candidate": objective.argmin() + 1,
        "best-coefficients": g["candidates"][objective.argmin()],
    }


def shrinkage_estimate(g):
    y = g["least_squares"]
    if "first_ridge" in g:
        tuning = (y[0] - g["first_ridge"]) / g["first_ridge"]
    else:
        tuning = g["lambda"] if "lambda" in g else 2 * (abs(y[0]) - abs(g["first_lasso"]))
    design = np.eye(len(y))
    ridge = Ridge(tuning, fit_intercept=False).fit(design, y).coef_
    # scikit-learn's lasso divides RSS by 2n.
    lasso = Lasso(tuning / (2 * len(y)), fit_intercept=False).fit(design, y).coef_
    ratios = [np.linalg.norm(b, q) / np.linalg.norm(y, q) for b, q in ((ridge, 2), (lasso, 1))]
    return {
        "lambda": tuning,
        "ridge": ridge,
        "lasso": lasso,
        "norm-ratio": ratios,
        "lasso-ratio": ratios[1],
        "lasso-norm": np.abs(lasso).sum(),
        "ridge-penalty": ridge @ ridge,
    }


def component_regression(g):
    weights = np.atleast_2d(g.get("loadings", g.get("simple_slopes")))[: len(g["thetas"])]
    implied = g["thetas"] @ weights
    found = {"implied-coefficients": implied, "predictors-used": np.count_nonzero(implied)}
    if "x" in g:
        standardized = (g["x"] - g.get("means", 0)) / g.get("sds", 1)
        found["scores"] = weights @ standardized
        found["prediction"] = g["intercept"] + implied @ standardized
    return found


def knn_regression(g):
    points, y, rows = g["points"], g["y"], np.arange(len(g["y"]))
    out = int(g["left_out"]) - 1 if "left_out" in g else None
    query, rows = [g["query"] if out is None else points[out]], rows[rows != out]
    model = KNeighborsRegressor(int(g["k"])).fit(points[rows], y[rows])
    (prediction,) = model.predict(query)
    found = {"neighbors": set(rows[model.kneighbors(query)[1][0]] + 1), "prediction": prediction}
    return found if out is None else found | {"squared-error": (y[out] - prediction) ** 2}
