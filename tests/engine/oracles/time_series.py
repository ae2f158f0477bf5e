"""Time series, by statsmodels, scikit-learn and SciPy where they compute the same thing."""

import numpy as np
from scipy import signal, stats
from sklearn import metrics
from statsmodels.tsa import stattools
from statsmodels.tsa.arima_process import ArmaProcess
from statsmodels.tsa.holtwinters import SimpleExpSmoothing


def _smoothed(values, weight, start):
    model = SimpleExpSmoothing(values, initialization_method="known", initial_level=start)
    # With very few values, the information criteria that come with the fit divide by zero.
    with np.errstate(all="ignore"):
        return model.fit(smoothing_level=1 - weight, optimized=False)


def exponential_smoothing(g):
    y, start = g["series"], g["start"]
    w = g["weight"] if "weight" in g else 1 - (g["first_smoothed"] - start) / (y[0] - start)
    once = _smoothed(y, w, start)
    twice = _smoothed(once.level, w, g.get("start_double", start))
    gap = once.level[-1] - twice.level[-1]
    trend = gap * (1 - w) / w
    double_forecast = once.level[-1] + gap + trend * g["steps_ahead"]
    return {
        "weight": w,
        "smoothed": once.level,
        "double-smoothed": twice.level,
        "trend": trend,
        "forecast": once.level[-1],
        "double-forecast": double_forecast,
        "forecast-gap": abs(double_forecast - once.level[-1]),
        "squared-errors": once.sse,
    }


def random_walk_forecast(g):
    if g["model"] == "white-noise":
        y = g["series"]
        se = np.hypot(y.std(ddof=1), stats.sem(y))
        interval = stats.t.interval(0.95, len(y) - 1, y.mean(), se)
        return {"forecast": y.mean(), "standard-error": se, "interval": interval}
    ahead, found = int(g["steps_ahead"]), {}
    if "series" in g:
        steps = np.diff(g["series"])
        g = {"mean_step": steps.mean(), "step_sd": steps.std(ddof=1), "last": g["series"][-1], **g}
        found["mean-step"] = g["mean_step"]
    if "step_sd" in g:
        found["standard-error"] = np.linalg.norm([g["step_sd"]] * ahead)
    if "last" in g:
        found["forecast"] = g["last"] + ahead * g["mean_step"]
        found["interval"] = found["forecast"] + np.array([-2, 2]) * found["standard-error"]
    if "later_steps" in g:
        found["change"] = g["later_steps"][:ahead].sum()
        found["forecast-error"] = (g["later_steps"][:ahead] - g["mean_step"]).sum()
    if "widest" in g:
        widths = 4 * g["step_sd"] * np.sqrt(np.arange(1, 1000))
        found["horizon"] = (widths <= g["widest"]).sum()
    return found


def forecast_evaluation(g):
    y, found = g["series"], {}
    if (forecasts := g.get("forecasts")) is None:
        count = int(g["fit_count"])
        found["drift"] = np.diff(y[:count]).mean()
        forecasts = y[count - 1 : -1] + found["drift"]
    actual = y[-len(forecasts) :]
    return found | {
        "me": np.mean(actual - forecasts),
        "mpe": 100 * np.mean(1 - forecasts / actual),
        "mse": metrics.mean_squared_error(actual, forecasts),
        "mae": metrics.mean_absolute_error(actual, forecasts),
        "mape": 100 * metrics.mean_absolute_percentage_error(actual, forecasts),
    }


def autocorrelation(g):
    found = {"autocorrelation": g.get("autocorrelation")}
    if "series" in g:
        y, lag = g["series"], int(g["lag"])
        found = {
            "average": y.mean(),
            "autocorrelation": stattools.acf(y, nlags=lag)[lag],
            "autocovariance": stattools.acovf(y)[lag],
        }
    root = np.sqrt(g["n"] if "n" in g else len(g["series"]))
    ratio = found["autocorrelation"] * root
    return found | {"standard-error": 1 / root, "ratio": ratio, "significant": abs(ratio) > 2}


def ar1_fit(g):
    y = g["series"]
    slope = stattools.acf(y, nlags=1)[1]
    residual = (y[1:] - y.mean()) - slope * (y[:-1] - y.mean())
    return {
        "slope": slope,
        "intercept": y.mean() - slope * y.mean(),
        "residual": residual,
        "last-residual": residual[-1],
        "residual-mean": residual.mean(),
        "s-squared": residual.var(ddof=2),
    }


def ar1_forecast(g):
    ahead, noise = int(g["steps_ahead"]), g["s_squared"]
    slope = g["slope"] if "slope" in g else np.sqrt((g["variance"] - noise) / g["variance"])
    mean = g["mean"] if "mean" in g else g["intercept"] / (1 - slope)
    process = ArmaProcess([1, -slope])
    found = {
        "slope": slope,
        "intercept": mean - slope * mean,
        "mean": mean,
        "variance": noise * process.acovf(1)[0],
        "autocorrelation": process.acf(ahead + 1)[ahead],
        "standard-error": np.sqrt(noise) * np.linalg.norm(process.impulse_response(ahead)),
    }
    if "last" in g:
        found["forecast"] = mean + found["autocorrelation"] * (g["last"] - mean)
    if "n" in g:
        center, se = found["forecast"], found["standard-error"]
        found["interval"] = stats.t.interval(0.95, g["n"] - 3, center, se)
    return found


def moving_average(g):
    y, k = g["series"], int(g["window"])
    once = signal.convolve(y, np.ones(k) / k, "valid")
    found = {"smoothed": once, "latest": once[-1]}
    if len(once) >= k:
        twice = signal.convolve(once, np.ones(k) / k, "valid")
        found |= {"double-smoothed": twice, "trend": (once[-1] - twice[-1]) / np.mean(range(k))}
    if "time" in g:
        found["one-smoothed"] = once[int(g["time"]) - k]
    if "next_smoothed" in g:
        found["next-value"] = k * g["next_smoothed"] - y[1 - k :].sum()
    return found


def _holt_winters(g):
    (level, trend), effects = g["coefficients"], list(g["seasonals"])
    alpha, beta, gamma = 1 - g["weights"]
    # In error-correction form. statsmodels updates a season from the old level, not the new.
    for at, y in enumerate(g["series"]):
        season = at % len(effects)
        error = y - level - trend - effects[season]
        level += trend + alpha * error
        trend += alpha * beta * error
        effects[season] += gamma * (1 - alpha) * error
    ahead, effect = g["time"] - len(g["series"]), effects[int(g["time"] - 1) % len(effects)]
    forecast = level + ahead * trend + effect
    return {"level": level, "trend": trend, "new-effect": effects[season], "forecast": forecast}


def trend_season_forecast(g):
    if g["model"] == "holt-winters":
        return _holt_winters(g)
    b, time, period = g["coefficients"], int(g["time"]), int(g["period"])
    if g["model"] == "seasonal-ar":
        lagged = g["series"][time - 1 - period :: -period][: len(b) - 1]
        return {"lagged": lagged, "forecast": b[0] + b[1:] @ lagged}
    trend = np.polynomial.Polynomial(b)(time)
    if g["model"] == "trigonometric":
        sines, cosines = g["seasonals"].reshape(-1, 2).T
        angles = 2 * np.pi * np.arange(1, len(sines) + 1) * time / period
        wave = sines @ np.sin(angles) + cosines @ np.cos(angles)
        return {"trend": trend, "wave": wave, "forecast": trend + wave}
    season = time % period or period
    return {"trend": trend, "season": season, "forecast": trend + [*g["seasonals"], 0][season - 1]}


def garch_variance(g):
    arch, garch = g["arch"], g.get("garch", np.zeros(0))
    rest = 1 - arch.sum() - garch.sum()
    w = g["constant"] if "constant" in g else g["long_run_variance"] * rest
    variance = w + arch @ g["errors"][::-1] ** 2 + garch @ g.get("last_variance", garch)[::-1]
    found = {"constant": w, "conditional-variance": variance, "long-run-variance": w / rest}
    if "next_error" in g:
        found["following-variance"] = w + arch[0] * g["next_error"] ** 2 + garch[0] * variance
    return found


def _nearest_model(r):
    """The model whose theoretical autocorrelations come closest."""
    lags, slopes = np.arange(1, len(r) + 1), np.arange(0.5, 0.86, 0.01)
    families = (
        [0 * lags],
        [slope**lags for slope in slopes],
        [1 - fall * lags for fall in np.arange(0.01, 0.06, 0.005)],
        [(lags % n == 0) * slope ** (lags / n) for slope in slopes for n in (4, 12, 13)],
        [(-slope) ** lags for slope in slopes],
    )
    return 1 + np.argmin([np.linalg.norm(family - r, axis=1).min() for family in families])


def _evidence_of_no_change(y):
    """The smaller p-value of the tests that the two halves have one mean and one variance."""
    halves = np.array_split(y, 2)
    return min(stats.ttest_ind(*halves).pvalue, stats.bartlett(*halves).pvalue)


def stationarity_check(g):
    if "series" in g:
        spread = stats.tstd(g["series"])
        limits = g["series"].mean() + np.array([-3, 3]) * spread
        outside = not limits[0] <= g["new_value"] <= limits[1]
        return {"spread": spread, "control-limits": limits, "outside": outside}
    if "autocorrelations" in g:
        return {"bound": 2 * g["length"] ** -0.5, "model": _nearest_model(g["autocorrelations"])}
    if "plots" in g:
        return {"stationary": 1 + np.argmax([_evidence_of_no_change(y) for y in g["plots"]])}
    statistic = (g["estimate"] if "estimate" in g else g["level_slope"] - 1) / g["se"]
    return {"dickey-fuller": statistic, "reject": statistic < g["critical"]}
