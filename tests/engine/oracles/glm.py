"""Generalized linear models, by statsmodels and SciPy."""

import numpy as np
from scipy import optimize, special, stats
from statsmodels.distributions.discrete import zipoisson
from statsmodels.genmod import families
from statsmodels.genmod.families import links
from statsmodels.tools import eval_measures

LINKS = {
    "identity": links.Identity(),
    "log": links.Log(),
    "logit": links.Logit(),
    "probit": links.Probit(),
    "cloglog": links.CLogLog(),
    "inverse": links.InversePower(),
    "sqrt": links.Sqrt(),
}
FAMILIES = {
    "normal": families.Gaussian,
    "bernoulli": families.Binomial,
    "poisson": families.Poisson,
    "gamma": families.Gamma,
    "inverse-gaussian": families.InverseGaussian,
}
LEVELS = np.array([0.1, 0.05, 0.025, 0.01, 0.005])


def glm_prediction(g):
    link, b, x = LINKS[g["link"]], g["coefficients"], g["x"]
    offset = np.log(g.get("exposure", 1))
    if "unknown" in g:
        is_unknown, needed = np.arange(len(x)) == g["unknown"] - 1, float(link(g["target"]))
        root = optimize.brentq(
            lambda value: b @ np.where(is_unknown, value, x) + offset - needed, -1e6, 1e6
        )
        return {"needed-predictor": needed, "needed-x": root}
    mean = float(link.inverse(b @ x + offset))
    found = {"linear-predictor": b @ x + offset, "mean": mean, "ratio": np.exp(b)}
    if g["link"] in ("logit", "probit", "cloglog"):
        found["odds"] = mean / (1 - mean)
    if "rise" in g:
        risen = float(link.inverse(b @ x + offset + g["rise"] * b[1]))
        found["effect"] = risen / (1 - risen) / found["odds"] if "odds" in found else risen / mean
    return found


def glm_coefficients(g):
    link = LINKS[g["link"]]
    eta = link(g["means"])
    b = np.linalg.solve(g["design"], eta)
    new = [1, g["new_x"]] if "new_x" in g else np.ones(len(b))
    new_mean = float(link.inverse(b @ new))
    return {"eta": eta, "coefficients": b, "interaction": b[-1], "new-mean": new_mean}


def multi_category_logit(g):
    if "cut_points" in g:
        eta = g["slope"] * g["x"] if "slope" in g else g.get("linear_predictor", 0)
        below = stats.logistic.cdf(g["cut_points"], loc=eta if g["sign"] == "minus" else -eta)
        return {"cumulative": below, "probabilities": np.diff([0, *below, 1])}
    eta = g["log_odds"] if "log_odds" in g else g["intercepts"] + g["slopes"] * g["x"]
    shares = special.softmax([*eta, 0])
    return {"log-odds": eta, "probabilities": shares, "first-to-second": shares[0] / shares[1]}


def likelihood_ratio_test(g):
    found, df = {}, g.get("df", g.get("levels", 0) - 1)
    if "successes" in g:
        y, m = g["successes"], g["trials"]
        found["statistic"], _, df, _ = stats.chi2_contingency(
            [y, m - y], correction=False, lambda_="log-likelihood"
        )
        for name, p in (("loglik-full", y / m), ("loglik-reduced", y.sum() / m.sum())):
            found[name] = np.sum(stats.binom.logpmf(y, m, p) - np.log(special.comb(m, y)))
    elif "logliks" in g:
        found["statistic"] = 2 * np.diff(g["logliks"])[int(g["tested"]) - 1]
        df = 2 if g["tested"] == 1 else df
    elif "deviance_full" in g:
        found["statistic"] = g["deviance_reduced"] - g["deviance_full"]
    elif "loglik_full" in g:
        found["statistic"] = 2 * (g["loglik_full"] - g["loglik_reduced"])
    found["df"] = df
    if "alpha" in g:
        found["critical"] = stats.chi2.isf(g["alpha"], df)
    if "statistic" not in found:
        return found | {"needed-loglik": g["loglik_reduced"] + found["critical"] / 2}
    p_value = stats.chi2.sf(found["statistic"], df)
    if len(passed := LEVELS[p_value < LEVELS]):
        found |= {"lowest-level": passed.min(), "last-passed": len(passed)}
    return found | ({"reject": int(p_value < g["alpha"])} if "alpha" in g else {})


def information_criteria(g):
    p = g["parameters"] if "parameters" in g else g["predictors"] + 1
    if "reported_aic" in g:
        logliks = (2 * p - g["reported_aic"]) / 2
    else:
        logliks = g["logliks"] if "logliks" in g else np.log(g["likelihoods"])
    found = {}
    for name in ("aic", "bic"):
        scores = getattr(eval_measures, name)(logliks, g["n"], p)
        found |= {name: scores, f"best-{name}": scores.argmin() + 1, f"least-{name}": scores.min()}
    if "loglik_null" in g:
        found["pseudo-r-squared"] = 1 - logliks / g["loglik_null"]
    return found


def glm_fit(g):
    family, y, fitted = FAMILIES[g["family"]](), g["y"], g["fitted"]
    pearson = (y - fitted) / np.sqrt(family.variance(fitted))
    residuals = family.resid_dev(y, fitted)
    found = {
        "pearson-residual": pearson,
        "pearson-statistic": pearson @ pearson,
        "deviance": family.deviance(y, fitted),
        "deviance-residual": residuals,
    }
    if "parameters" in g:
        found["dispersion"] = pearson @ pearson / (len(y) - g["parameters"])
    if "row" in g:
        row = int(g["row"]) - 1
        found |= {"one-pearson": pearson[row], "one-deviance": residuals[row]}
    return found


def exponential_family(g):
    weight = g.get("weight", 1)
    if g["family"] == "tweedie":
        family = families.Tweedie(var_power=g["power"])
        mean, scale = np.array([g["mean"]]), g["dispersion"] / weight
        log_zero = family.loglike_obs(np.zeros(1), mean, scale=scale)[0]
        variance = scale * family.variance(mean)[0]
        return {"variance": variance, "claims": -log_zero, "zero-probability": np.exp(log_zero)}
    # The default links of statsmodels are the canonical ones, but for these constants.
    family = FAMILIES[g["family"]]()
    constant = {"gamma": -1, "inverse-gaussian": -0.5}.get(g["family"], 1)
    mean = g["mean"] if "mean" in g else float(family.link.inverse(g["theta"] / constant))
    dispersion = g.get("dispersion", 1)
    if "other_mean" in g:
        dispersion = g["other_variance"] / family.variance(g["other_mean"])
    return {
        "mean": mean,
        "theta": constant * float(family.link(mean)),
        "variance": float(dispersion * family.variance(mean) / weight),
    }


def count_models(g):
    counts, mean, weight = np.arange(300), g["means"][0], g.get("zero_weight")
    chances = stats.poisson.pmf(counts, mean)
    if g["model"] == "zero-inflated":
        chances = zipoisson.pmf(counts, mean, weight)
    elif g["model"] == "hurdle":
        chances = np.append(weight, (1 - weight) * chances[1:] / chances[1:].sum())
    elif g["model"] == "negative-binomial":
        chances = stats.nbinom.pmf(counts, g["size"], g["size"] / (g["size"] + mean))
    elif g["model"] == "latent-class":
        chances = weight * chances + (1 - weight) * stats.poisson.pmf(counts, g["means"][1])
    center = counts @ chances
    return {
        "probability": chances[int(g["count"])],
        "mean": center,
        "variance": (counts - center) ** 2 @ chances,
    }
