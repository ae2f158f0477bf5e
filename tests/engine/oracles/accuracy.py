"""Prediction error, bias and variance, and the Bayes classifier."""

import numpy as np
from sklearn import metrics


def prediction_error(g):
    y = g["y"]
    tss = len(y) * np.var(y)
    if "r_squared" in g:
        sse = tss * (1 - g["r_squared"])
        return {"tss": tss, "sse": sse, "mse": sse / len(y)}
    fitted = g["fitted"] if "fitted" in g else (g["scores"] > g["threshold"]).astype(float)
    mse = metrics.mean_squared_error(y, fitted)
    return {
        "sse": mse * len(y),
        "mse": mse,
        "tss": tss,
        "r-squared": metrics.r2_score(y, fitted),
        "misses": np.count_nonzero(y - fitted),
        "error-rate": np.mean(y != fitted),
    }


def bias_variance(g):
    predictions = g["predictions"]
    found = {"bias": np.mean(predictions - g["truth"]), "variance": np.var(predictions)}
    if "expected_mse" in g:
        reducible = np.mean((predictions - g["truth"]) ** 2)
        return found | {"noise-variance": g["expected_mse"] - reducible}
    # Any noise with this variance will do: here, one standard deviation up or down.
    responses = g["truth"] + np.sqrt(g["noise_variance"]) * np.array([-1, 1])
    found["expected-mse"] = np.mean(np.subtract.outer(responses, predictions) ** 2)
    if "rival_bias" in g:
        rivals = g["truth"] + g["rival_bias"] + np.sqrt(g["rival_variance"]) * np.array([-1, 1])
        found["rival-mse"] = np.mean(np.subtract.outer(responses, rivals) ** 2)
        found["rival-wins"] = int(found["rival-mse"] < found["expected-mse"])
    return found


def bayes_error(g):
    chances = g["probabilities"]
    return {
        "bayes-class": chances.argmax(axis=1) + 1,
        "bayes-error": 1 - np.average(chances.max(axis=1), weights=g.get("weights")),
    }
