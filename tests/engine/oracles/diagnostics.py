"""Regression diagnostics."""

import numpy as np
import statsmodels.api as sm
from scipy import optimize, stats
from statsmodels.stats.stattools import durbin_watson


def _hat_matrix(x):
    design = sm.add_constant(x)
    return design @ np.linalg.pinv(design)


def _leverages(x):
    return sm.OLS(np.arange(len(x)) ** 3, sm.add_constant(x)).fit().get_influence().hat_matrix_diag


def leverage(g):
    found, k = {}, g.get("predictors", 1)
    row = int(g["row"]) - 1 if "row" in g else slice(None)
    if "x" in g:
        n, found["leverage"] = len(g["x"]), _leverages(g["x"])[row]
    elif "hat_row" in g:
        n, found["leverage"] = len(g["hat_row"]), g["hat_row"][row]
    elif "other_leverages" in g:
        n, found["leverage"] = len(g["other_leverages"]) + 1, k + 1 - g["other_leverages"].sum()
    else:
        n, point = g["n"], np.array([1, g["own_x"]])
        total, squares = n * g["mean_x"], (n - 1) * g["sd_x"] ** 2 + n * g["mean_x"] ** 2
        found["leverage"] = point @ np.linalg.solve([[n, total], [total, squares]], point)
    if "y" in g and "row" in g:
        fitted = (g["hat_row"] if "hat_row" in g else _hat_matrix(g["x"])[row]) @ g["y"]
        found |= {"fitted": fitted, "residual": g["y"][row] - fitted}
    cutoff = 3 * (k + 1) / n
    return found | {"cutoff": cutoff, "high": found["leverage"] > cutoff + 1e-12}


def residual_influence(g):
    coefficients = g["predictors"] + 1
    if "leverages" not in g:
        return {
            "leverages": [
                optimize.brentq(lambda h, r=r, d=d: r * r * h - d * coefficients * (1 - h), 0, 1)
                for r, d in zip(g["standardized"], g["cooks_distance"], strict=True)
            ]
        }
    h, variance = g["leverages"], g.get("s_squared", 1)
    e = g["residuals"] if "residuals" in g else g["standardized"] * np.sqrt(variance * (1 - h))
    distance = (e / (1 - h)) ** 2 * h / (coefficients * variance)
    found = {"standardized": e / np.sqrt(variance * (1 - h)), "cooks-distance": distance}
    if "n" in g:
        df = g["n"] - coefficients
        variance_without = (df * variance - e**2 / (1 - h)) / (df - 1)
        found["studentized"] = e / np.sqrt(variance_without * (1 - h))
    if "cutoff" in g:
        found["influential"] = np.sum(distance > g["cutoff"] + 1e-12)
    return found


def variance_inflation(g):
    alone = g["s"] / (g["sd_x"] * np.sqrt(g["n"] - 1)) if "s" in g else g.get("se_alone")
    if "auxiliary_rss" in g:
        vif = g["auxiliary_tss"] / g["auxiliary_rss"]
    elif "se_full" in g:
        vif = g["se_full"] ** 2 / alone**2
    else:
        r = g["correlation"] if "correlation" in g else np.sqrt(g["auxiliary_r_squared"])
        vif = np.linalg.inv([[1, r], [r, 1]])[0, 0]
    found = {"vif": vif, "auxiliary-r-squared": 1 - 1 / vif}
    if alone:
        found["se"] = alone * np.sqrt(vif)
    if "threshold" in g:
        found["severe"] = vif > g["threshold"] + 1e-9
    return found


def heteroscedasticity(g):
    if "x" in g:
        weights = g["weights"] if "weights" in g else 1 / g["variances"]
        fit = sm.WLS(g["y"], sm.add_constant(g["x"]), weights).fit()
        return {"mean-x": np.average(g["x"], weights=weights), "weighted-coefficients": fit.params}
    lm, test = g["auxiliary_regression_ss"] / 2, stats.chi2(g["df"])
    return {"lm": lm, "critical": test.isf(g["level"]), "reject": test.sf(lm) < g["level"]}


def _polynomial(x, e):
    """The t statistics of a linear and a squared term."""
    centered = x - x.mean()
    return sm.OLS(e, np.vander(centered, 3, increasing=True)).fit().tvalues[1:]


def _reading(x, e):
    """By formal tests, which are not the rules that the type itself goes by."""
    influence = sm.OLS(e, sm.add_constant(x)).fit().get_influence()
    studentized, h = np.abs(influence.resid_studentized_external), influence.hat_matrix_diag
    if h.max() > 6 / len(x):
        return "remote", h.argmax() + 1
    if abs(_polynomial(x, e)[1]) > 3.5:
        return "curvature", 0
    spread = stats.linregress(x, np.abs(e))
    if spread.pvalue < 0.05:
        return "growing" if spread.slope > 0 else "shrinking", 0
    return ("outlier", studentized.argmax() + 1) if studentized.max() > 3.2 else ("nothing", 0)


def _shape(e):
    skew, kurtosis = stats.skew(e), stats.kurtosis(e)
    if abs(skew) > 0.6:
        return 1 if skew > 0 else 2
    return 3 if kurtosis > 0.4 else 4 if kurtosis < -1.05 else 5


def diagnostic_plots(g):
    if "pictures" in g:
        readings = [_reading(g["x"], e)[0] for e in g["pictures"]]
        return {"matching-plot": readings.index(g["wanted"]) + 1}
    e = g["residuals"]
    if g["plot"] == "quantiles":
        return {"shape": _shape(e), "problem": 4 * (_shape(e) < 5), "remedy": 2 * (_shape(e) == 1)}
    if g["plot"] == "added-variable":
        linear, squared = _polynomial(g["x"], e)
        seen = [linear > 3.5, linear < -3.5, squared > 3.5, squared < -3.5, True]
        return {"added-term": 3 + (squared < 0) if abs(squared) > 3.5 else seen.index(True) + 1}
    if g["plot"] == "leverage":
        h = g["leverages"]
        standardized = e / np.sqrt(1 - h)
        return {
            "largest-residual": np.abs(standardized).argmax() + 1,
            "highest-leverage": h.argmax() + 1,
            "most-influential": (standardized**2 * h / (1 - h)).argmax() + 1,
        }
    if g["plot"] == "predictor":
        return {
            "largest-residual": np.abs(e).argmax() + 1,
            "highest-leverage": np.abs(g["x"] - g["x"].mean()).argmax() + 1,
        }
    reading, point = _reading(g["x"], e)
    if g["plot"] == "time" and durbin_watson(e) < 1:
        reading = "runs"
    problem, remedy = {
        "nothing": (0, 0),
        "curvature": (1, 1),
        "growing": (2, 2),
        "runs": (3, 3),
        "outlier": (5, 4),
        "remote": (6, 4),
    }[reading]
    return {"problem": problem, "remedy": remedy, "flagged-point": point}
