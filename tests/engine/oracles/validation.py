"""Validation and tuning, by scikit-learn and from the definitions."""

import numpy as np
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import KFold, cross_val_score

LARGER_IS_SIMPLER = ("lambda", "neighbors")
TRAINING, TEST, BIAS, VARIANCE, NOISE = range(1, 6)


def pick_tuning(g):
    sizes, errors = g["sizes"], g["cv_errors"]
    best = errors.argmin()
    found = {"best-size": sizes[best], "best-model": best + 1}
    if "standard_errors" in g:
        limit = errors[best] + g["standard_errors"][best]
        size = (max if g["tuning"] in LARGER_IS_SIMPLER else min)(sizes[errors <= limit])
        found |= {"limit": limit, "one-se-size": size, "one-se-model": list(sizes).index(size) + 1}
    return found


def cross_validation(g):
    if "fold_errors" in g:
        errors = g["fold_errors"].mean(axis=1)
        return {"cv-error": errors, "best-model": errors.argmin() + 1, "least-error": errors.min()}
    if "reported" in g:
        known = g["known_errors"]
        return {"missing-error": g["reported"] + (g["reported"] - known).sum()}
    folds = KFold(int(g["folds"]))
    if "y" in g:
        x, scoring = np.zeros((len(g["y"]), 1)), "neg_mean_squared_error"
        errors = -cross_val_score(DummyRegressor(), x, g["y"], cv=folds, scoring=scoring)
        return {"held-error": errors, "mean-error": errors.mean()}
    sizes = [len(training) for training, _ in folds.split(np.zeros(int(g["n"])))]
    return {
        "fits": len(sizes),
        "total-fits": len(sizes) * g["models"],
        "training-size": np.mean(sizes),
    }


def flexibility_curves(g):
    curves = g["curves"][:, :: -1 if g["axis"] in LARGER_IS_SIMPLER else 1]
    slopes = np.diff(curves)
    shapes = list(zip(np.sign(slopes[:, 0]), np.sign(slopes[:, -1]), strict=True))
    by_kind = {TRAINING: (-1, -1), TEST: (-1, 1), BIAS: (-1, -1), VARIANCE: (1, 1), NOISE: (0, 0)}
    place = {kind: shapes.index(shape) for kind, shape in by_kind.items()}
    if g["display"] == "together":
        # The squared bias is what the variance and the noise leave of the test error.
        bias = curves[place[TEST]] - curves[place[VARIANCE]] - curves[place[NOISE]]
        (place[BIAS],) = [at for at, curve in enumerate(curves) if np.allclose(curve, bias)]
        (place[TRAINING],) = set(range(5)) - {place[k] for k in (TEST, BIAS, VARIANCE, NOISE)}
    return {"curve-labels": sorted(place, key=place.get), "which-curve": place[g["quantity"]] + 1}
