"""Least squares, by statsmodels on data that have the given summaries, or from the definition."""

from itertools import product

import numpy as np
import statsmodels.api as sm
from scipy import optimize, stats


def _orthonormal(n, count):
    """Columns of unit length that are orthogonal to each other and to a constant."""
    noise = np.random.default_rng(0).normal(size=(n, count))
    return np.linalg.qr(sm.add_constant(noise))[0][:, 1:]


def _fit_with(n, k, explained, rss):
    """A fit of k predictors whose sums of squares are these."""
    columns = _orthonormal(n, k + 1)
    y = np.sqrt(explained) * columns[:, 0] + np.sqrt(rss) * columns[:, -1]
    return sm.OLS(y, sm.add_constant(columns[:, :-1])).fit()


def coefficient_inference(g):
    df = g["n"] - g["predictors"] - 1 if "n" in g else g.get("df")
    critical = g.get("critical") or stats.t.interval(g["level"], df)[1]
    estimate = g["estimate"] if "estimate" in g else (g["lower"] + g["upper"]) / 2
    se = g.get("se") or (g["upper"] - estimate) / critical
    t = (estimate - g["null"]) / se
    lower, upper = estimate - critical * se, estimate + critical * se
    found = {"estimate": estimate, "se": se, "t": t, "lower": lower, "upper": upper}
    found |= {"df": df, "critical": critical, "reject": not lower <= g["null"] <= upper}
    if "alternative" in g:
        p_value = stats.t.sf(t if g["alternative"] == "greater" else -t, df)
        found |= {"critical": stats.t.ppf(g["level"], df), "reject": p_value < 1 - g["level"]}
    if df:
        x, error = _orthonormal(int(df) + 2, 2).T
        y = estimate * x + se * np.sqrt(df) * error
        found["partial-correlation"] = stats.pearsonr(x, y).statistic
    return found


def matrix_regression(g):
    if "design" in g:
        coefficients = sm.OLS(g["y"], g["design"]).fit().params
        (ones,) = np.flatnonzero((g["design"] == 1).all(axis=0))
        return {"coefficients": coefficients, "intercept": coefficients[ones]}
    inverse = g["xtx_inverse"]
    # Only a positive definite matrix can come from data, and only then does this succeed.
    root = np.linalg.cholesky(inverse)
    if "xty" in g:
        return {"coefficients": np.linalg.solve(np.linalg.inv(inverse), g["xty"])}
    found = {"standard-errors": np.sqrt(g["s_squared"]) * np.linalg.norm(root, axis=1)}
    if "new_x" in g:
        leverage = np.sum((g["new_x"] @ root) ** 2)
        found |= {"leverage": leverage, "se-prediction": np.sqrt(g["s_squared"] * (1 + leverage))}
    return found


def anova_table(g):
    k = int(g["predictors"])

    def f_of(share, n):
        return (share / k) / ((1 - share) / (n - k - 1))

    n = int(
        g.get("n") or min(range(k + 2, 500), key=lambda n: abs(f_of(g["r_squared"], n) - g["f"]))
    )
    if "tss" in g:
        share = g["regression_ss"] / g["tss"] if "regression_ss" in g else 1 - g["rss"] / g["tss"]
    else:
        share = g.get("r_squared") or optimize.brentq(lambda r: f_of(r, n) - g["f"], 0, 1 - 1e-9)
    rss = g.get("rss") or g.get("tss", 1) * (1 - share)
    fit = _fit_with(n, k, rss * share / (1 - share), rss)
    return {
        "n": n,
        "tss": fit.centered_tss,
        "r-squared": fit.rsquared,
        "adjusted-r-squared": fit.rsquared_adj,
        "f": fit.fvalue,
        "s": np.sqrt(fit.scale),
    }


def simple_regression(g):
    fit = sm.OLS(g["y"], sm.add_constant(g["x"])).fit()
    intercept, slope = fit.params
    found = {"slope": slope, "intercept": intercept, "residual": fit.resid}
    found["correlation"] = stats.pearsonr(g["x"], g["y"]).statistic
    if "new_x" in g:
        found["prediction"] = fit.predict([1, g["new_x"]])
    if "row" in g:
        found["row-residual"] = fit.resid[int(g["row"]) - 1]
    if "target" in g:
        found["needed-x"] = np.roots([slope, intercept - g["target"]])
    return found


def regression_from_summaries(g):
    n = int(g["n"])
    r = g["correlation"] if "correlation" in g else g["slope"] * g["sd_x"] / g["sd_y"]
    u, v = np.sqrt(n - 1) * _orthonormal(n, 2).T
    x = g.get("mean_x", 0) + g["sd_x"] * u
    y = g.get("mean_y", 0) + g["sd_y"] * (r * u + np.sqrt(1 - r * r) * v)
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    return {
        "correlation": stats.pearsonr(x, y).statistic,
        "intercept": fit.params[0],
        "slope": fit.params[1],
        "s": np.sqrt(fit.scale),
        "se-intercept": fit.bse[0],
        "se-slope": fit.bse[1],
    }


def regression_intervals(g):
    n, level = int(g["n"]), g.get("level", 0.95)
    line = np.polynomial.Polynomial([g.get("intercept", 0), g.get("slope", 0)])
    if "se_mean" in g:
        se = np.hypot(g["s"], g["se_mean"])
        interval = stats.t.interval(level, n - 2, line(g["new_x"]), se)
        return {"se-prediction": se, "prediction-interval": interval}
    u, v = _orthonormal(n, 2).T
    x = g["mean_x"] + g["sd_x"] * np.sqrt(n - 1) * u
    fit = sm.OLS(line(x) + g["s"] * np.sqrt(n - 2) * v, sm.add_constant(x)).fit()
    new = fit.get_prediction([1, g["new_x"]])
    return {
        "prediction": new.predicted_mean,
        "se-mean": new.se_mean,
        "se-prediction": new.se_obs,
        "confidence-interval": new.conf_int(alpha=1 - level)[0],
        "prediction-interval": new.conf_int(obs=True, alpha=1 - level)[0],
    }


def partial_f_test(g):
    extra, kept = int(g.get("extra") or g["levels"] - 1), int(g.get("reduced_predictors", 1))
    n = int(g.get("n") or g["df_full"] + kept + extra + 1)
    rss = g.get("rss_full") or 1 - g["r_squared_full"]
    if "t" in g:
        gain = g["t"] ** 2 * rss / g["df_full"]
    else:
        gain = (g.get("rss_reduced") or 1 - g["r_squared_reduced"]) - rss
    full = _fit_with(n, kept + extra, gain, rss)
    reduced = sm.OLS(full.model.endog, np.delete(full.model.exog, range(1, extra + 1), 1)).fit()
    f, _, tested = full.compare_f_test(reduced)
    found = {"f": f, "extra": tested, "df-full": full.df_resid, "rss-reduced": reduced.ssr}
    if "critical" in g:
        assert abs(g["critical"] - stats.f.isf(0.05, tested, full.df_resid)) < 0.0051
        found["reject"] = f > g["critical"]
    return found


def read_coefficients(g):
    t = g["estimates"] / g["standard_errors"]
    p_values = 2 * stats.t.sf(abs(t), g["df"])
    assert np.allclose(g.get("p_values", p_values), p_values, atol=0.000051)
    significant = p_values < g["alpha"]
    first = 0 if significant.all() else int(p_values.argmax()) + 1
    return {
        "t": t,
        "critical": stats.t.isf(g["alpha"] / 2, g["df"]),
        "significant": significant,
        "significant-set": {int(at) + 1 for at in np.flatnonzero(significant)},
        "drop-first": first,
        "removed": {first} - {0},
    }


def linear_prediction(g):
    b = g["coefficients"]
    if "rise" in g:
        before, after = np.exp(b[0] + b[1] * np.log([7, 7 * (1 + g["rise"])]))
        return {"percent-change": 100 * (after - before) / before}
    # Built from the values that the question states, so that the hidden row is checked too.
    predict = {
        "factor": lambda x: b[0] + b[1:] @ x[1:],
        "quadratic": lambda x: np.polyval(b[::-1], x[1]),
    }.get(g["model"], lambda x: b[0] + b[2] * x[2] + (b[1] + b[3] * x[2]) * x[1])
    prediction = predict(g["x"])
    return {"prediction": prediction, "change": predict(g.get("changed_x", g["x"])) - prediction}


def recode_baseline(g):
    def design(codes):
        one, two = np.atleast_2d(codes).T
        return np.column_stack([one**0, one, two, one * two])[:, : len(g["coefficients"])]

    codes = np.array(list(product((0, 1), repeat=2)))
    fit = sm.OLS(design(codes) @ g["coefficients"], design(abs(codes - g["flip"]))).fit()
    found = {"new-coefficients": fit.params, "new-intercept": fit.params[0]}
    found["new-effect"] = fit.params[1 if g["flip"][1] else 2]
    if "group" in g:
        found["fitted"] = fit.predict(design(abs(g["group"] - g["flip"])))
    return found
