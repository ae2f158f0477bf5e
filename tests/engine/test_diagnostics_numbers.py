"""The shortcuts of regression diagnostics, against the refits that they stand for."""

import numpy as np
import pytest
import statsmodels.api as sm
from running import refusal, run, run_json
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_score
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.outliers_influence import variance_inflation_factor

RANDOM = np.random.default_rng(11)
X = RANDOM.normal(size=(14, 3)) + RANDOM.normal(size=(14, 1))
Y = X @ [2, -1, 0.5] + RANDOM.normal(size=14)
DESIGN = sm.add_constant(X)
FIT = sm.OLS(Y, DESIGN).fit()
INFLUENCE = FIT.get_influence()


def options(given):
    for name, value in given.items():
        yield f"--{name.replace('_', '-')}"
        yield value if isinstance(value, str) else ",".join(f"{x:.10f}" for x in np.ravel(value))


def solved(type_id, **given):
    found = {}
    for part in run_json("solve", type_id, *options(given))["parts"]:
        found.setdefault(part["asks"], []).append(part["shown"])
    return found


def agrees(shown, values):
    return list(map(float, shown)) == pytest.approx(np.ravel(values).tolist(), abs=6e-5)


def test_residuals_and_influence_are_those_of_statsmodels():
    fit = {"residuals": FIT.resid, "leverages": INFLUENCE.hat_matrix_diag, "s_squared": FIT.scale}
    found = solved("residual-influence", **fit, predictors=3, n=14)
    assert agrees(found["standardized"], INFLUENCE.resid_studentized_internal)
    assert agrees(found["studentized"], INFLUENCE.resid_studentized_external)
    assert agrees(found["cooks-distance"], INFLUENCE.cooks_distance[0])


def test_one_fit_gives_the_error_of_leaving_each_point_out():
    scoring = "neg_mean_squared_error"
    errors = -cross_val_score(LinearRegression(), X, Y, cv=LeaveOneOut(), scoring=scoring)
    found = solved("loocv-shortcut", residuals=FIT.resid, leverages=INFLUENCE.hat_matrix_diag)
    assert agrees(found["cv-error"], errors.mean())


def test_the_inflation_factor_gives_the_standard_error_of_the_full_fit():
    auxiliary = sm.OLS(X[:, 0], sm.add_constant(X[:, 1:])).fit()
    sums = {"auxiliary_rss": auxiliary.ssr, "auxiliary_tss": auxiliary.centered_tss}
    found = solved("variance-inflation", **sums, s=FIT.scale**0.5, sd_x=X[:, 0].std(ddof=1), n=14)
    assert agrees(found["vif"], variance_inflation_factor(DESIGN, 1))
    assert agrees(found["se"], FIT.bse[1])


def test_the_breusch_pagan_statistic_is_the_original_one():
    # statsmodels scales the squared residuals by their mean.
    auxiliary = sm.OLS(FIT.resid**2 / np.mean(FIT.resid**2), DESIGN).fit()
    found = solved("heteroscedasticity", auxiliary_regression_ss=auxiliary.ess, df=3)
    assert agrees(found["lm"], het_breuschpagan(FIT.resid, DESIGN, robust=False)[0])


@pytest.mark.parametrize(
    ("residuals", "problem"),
    [
        ("9,2,-3,-6,-7,-5,-2,3,9", "curvature"),
        ("0,1,-1,2,-3,4,-5,6,-6", "unequal variance"),
        ("1,-1,0,1,9,-1,0,1,-1", "outlier"),
        ("1,-1,0,1,-1,-1,1,1,-1", "none"),
        ("0,0,0,0,0,0,0,0,0", "none"),
    ],
)
def test_own_residuals_are_read_with_or_without_their_leverages(residuals, problem):
    x = np.arange(1, 10)
    for more in ({}, {"leverages": 1 / 9 + (x - 5) ** 2 / 60}):
        assert solved("diagnostic-plots", x=x, residuals=residuals, **more)["problem"] == [problem]


def test_stepwise_paths_need_neither_the_empty_model_nor_the_full_one():
    models = "1,0,0;0,1,0;0,0,1;1,1,0;1,0,1;0,1,1"
    found = solved("subset-search", subsets=models, rss="52,60,70,41,45,30")
    assert found["best-subset"] == ["1", "6"]
    assert found["forward-path"] == ["1", "2", "3"]
    assert found["backward-path"] == ["1", "3", "2"]


def test_no_penalty_is_assumed():
    given = {"candidates": "1,3,-1;1,2,0", "rss": "20,25", "lambda": "2"}
    assert "needs penalty" in refusal("solve", "penalized-choice", *options(given))


@pytest.mark.parametrize(
    ("command", "needed"),
    [
        ("variance-inflation --auxiliary-rss 200", "auxiliary-tss"),
        ("loocv-shortcut --leverages 0.7,0.3,0.3,0.7", "residuals"),
        ("count-models --model zero-inflated --means 1.2 --count 0", "zero-weight"),
    ],
)
def test_only_a_given_that_would_help_is_asked_for(command, needed):
    assert f" needs {needed}. " in " ".join(refusal("solve", *command.split()).split())


def test_a_name_keeps_its_capital_in_the_common_mistake():
    given = {"residuals": "6", "leverages": "0.36", "s_squared": "25", "predictors": "1"}
    told = run("solve", "glm-fit", "--family", "poisson", "--y", "4,1", "--fitted", "2,3").stdout
    assert "as the Pearson residual of row 1" in " ".join(told.split())
    told = run("solve", "residual-influence", *options(given)).stdout
    assert "as the standardized residual" in " ".join(told.split())


def test_a_predictor_with_no_name_is_called_by_its_number_once():
    told = " ".join(run("solve", "read-coefficients", "--p-values", "0.5,0.01").stdout.split())
    assert "That holds for predictor 2." in told
    assert "That is predictor 1, at 0.5" in told
