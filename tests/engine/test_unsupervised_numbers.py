"""Own numbers for clustering, components and tuning, of kinds that no case draws."""

import numpy as np
import pytest
from running import refusal, run, run_json
from scipy.cluster import hierarchy
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

POINTS = np.random.default_rng(3).integers(0, 1000, (12, 3))


def typed(matrix):
    return ";".join(",".join(map(str, row)) for row in matrix)


def solved(type_id, asks, **given):
    options = [w for name, value in given.items() for w in (f"--{name.replace('_', '-')}", value)]
    parts = run_json("solve", type_id, *options)["parts"]
    return [part.get("position") or float(part["shown"]) for part in parts if part["asks"] == asks]


def close_to(values):
    return pytest.approx(np.ravel(values).tolist(), abs=6e-5)


@pytest.mark.parametrize("linkage", ["complete", "single", "average", "centroid"])
def test_every_linkage_fuses_as_scipy_does(linkage):
    heights = solved("dendrogram", "heights", points=typed(POINTS), linkage=linkage)
    assert heights == close_to(hierarchy.linkage(POINTS, linkage)[:, 2])


def test_an_inversion_keeps_the_order_of_the_fusions():
    assert solved("dendrogram", "heights", points="0,0;2,0;1,1.9", linkage="centroid") == [2, 1.9]


def test_many_rounds_of_k_means_end_where_scikit_learn_does():
    start = np.arange(12) % 3
    centroids = [POINTS[start == k].mean(axis=0) for k in range(3)]
    fit = KMeans(3, init=np.array(centroids), n_init=1, tol=0).fit(POINTS)
    given = {"points": typed(POINTS), "clusters": typed([start + 1]), "iterations": "100000"}
    assert solved("k-means", "distance", **given) == close_to(fit.transform(POINTS))


def test_a_tie_goes_to_the_first_cluster_and_may_leave_another_empty():
    assert solved("k-means", "sizes", points="0;5;5;10", clusters="1,2,2,1") == [4, 0]


def test_data_alone_give_the_shares_of_variance():
    shares = solved("variance-explained", "pve", points=typed(POINTS))
    assert shares == close_to(PCA().fit(POINTS).explained_variance_ratio_)


def test_a_threshold_that_is_met_exactly_is_reached():
    given = {"variances": "0.6,0.2,0.2", "threshold": "0.8"}
    assert solved("variance-explained", "components", **given) == [2]


def test_one_observation_is_taken_as_centered():
    assert solved("pca-scores", "score", points="1,2", loadings="0.6,0.8") == [2.2]


def test_loadings_alone_give_the_missing_one():
    assert solved("pca-scores", "missing-loading", loadings="0.36,0.48") == [0.8]


def test_a_diagonal_covariance_matrix_loads_on_its_larger_variance():
    assert solved("pca-loadings", "first-loading", covariance="1,0;0,3") == [0, 1]


def test_one_standard_error_serves_for_every_size_and_a_tie_goes_to_the_simpler():
    given = {"sizes": "2,3,4,5", "cv_errors": "58,52,49,49", "standard_errors": "3"}
    assert solved("pick-tuning", "best-size", **given) == [4]
    assert solved("pick-tuning", "one-se-size", **given) == [3]
    assert solved("pick-tuning", "one-se-size", **given, tuning="lambda") == [5]


def test_a_refusal_does_not_ask_for_what_only_drawn_problems_use():
    assert "k-means needs clusters. " in refusal("solve", "k-means", "--points", "1;2")


def test_a_written_pick_can_be_printed(tmp_path):
    run("make", str(tmp_path / "drill"), "--type", "flexibility-curves", "--sheets", "1")
    assert (tmp_path / "drill" / "keys" / "solutions.pdf").exists()
