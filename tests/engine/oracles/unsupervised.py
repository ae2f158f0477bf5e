"""Principal components and clustering, by scikit-learn and SciPy."""

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.metrics import pairwise_distances_argmin
from sklearn.preprocessing import StandardScaler


def _place(g, name):
    return int(g[name]) - 1


def _tree(merges):
    """As SciPy holds one, with clusters counted from 0 and a column of sizes."""
    sizes = [1] * (len(merges) + 1)
    for left, right, _ in merges:
        sizes.append(sizes[int(left) - 1] + sizes[int(right) - 1])
    return np.column_stack([merges - [1, 1, 0], sizes[len(merges) + 1 :]])


def dendrogram(g):
    if "merges" in g:
        tree = _tree(g["merges"])
    else:
        distances = pdist(g["points"]) if "points" in g else squareform(g["distances"])
        tree = hierarchy.linkage(distances, g["linkage"])
    joins = squareform(hierarchy.cophenet(tree))
    first = [tree[(tree[:, :2] == at).any(axis=1), 2][0] for at in range(len(joins))]
    found = {"heights": tree[:, 2], "first-fuse": first, "last-height": tree[-1, 2]}
    if "point" in g:
        found["point-fuse"] = first[_place(g, "point")]
    if "other_point" in g:
        found["join-height"] = joins[_place(g, "point"), _place(g, "other_point")]
    if "cut" in g:
        labels = hierarchy.fcluster(tree, g["cut"], "distance")
        found["clusters"] = len(set(labels))
        if "point" in g:
            found["companions"] = set(np.flatnonzero(labels == labels[_place(g, "point")]) + 1)
    if "pictures" in g:
        drawn = [squareform(hierarchy.cophenet(_tree(p.reshape(-1, 3)))) for p in g["pictures"]]
        (found["picture"],) = [at + 1 for at, one in enumerate(drawn) if np.allclose(one, joins)]
    return found


def linkage(g):
    a, b = g["cluster_a"], g["cluster_b"]
    distances = cdist(a, b)
    by_linkage = {
        "complete": distances.max(),
        "single": distances.min(),
        "average": distances.mean(),
        "centroid": np.linalg.norm(a.mean(axis=0) - b.mean(axis=0)),
    }
    return {
        "distance": distances,
        "centroid-a": a.mean(axis=0),
        "centroid-b": b.mean(axis=0),
        "dissimilarity": by_linkage[g["linkage"]],
    }


def k_means(g):
    points, start = g["points"], g["clusters"].astype(int) - 1

    def clusters(labels):
        return [points[labels == k] for k in range(start.max() + 1)]

    def centroids(labels):
        return np.array([own.mean(axis=0) for own in clusters(labels)])

    def variation(labels):
        return [cdist(own, own, "sqeuclidean").sum() / len(own) for own in clusters(labels)]

    labels = start
    for _ in range(int(g["iterations"])):
        labels = pairwise_distances_argmin(points, centroids(labels))
    found = {
        "centroids": centroids(start),
        "cluster-variation": variation(start),
        "within-variation": sum(variation(start)),
        "new-clusters": labels + 1,
        "movers": set(np.flatnonzero(labels != start) + 1),
        "sizes": np.bincount(labels),
        "distance": cdist(points, centroids(labels)),
        "new-variation": sum(variation(labels)),
    }
    if "point" in g:
        found["point-distance"] = found["distance"][_place(g, "point"), _place(g, "centroid")]
    return found


def variance_explained(g):
    if "known_share" in g:
        share = g["known_share"] - g["first_variance"] / g["total_variance"]
        return {"second-pve": share, "second-variance": share * g["total_variance"]}
    if "points" in g:
        variances = (g["points"] @ g["loadings"].T).var(axis=0)
        total = g["points"].var(axis=0).sum()
    else:
        if "score_ss" in g:
            variances = g["score_ss"] / g["n"]
        else:
            variances = g["sds"] ** 2 if "sds" in g else g["variances"]
        total = g.get("total_variance") or g.get("variable_variances", variances).sum()
    shares = variances / total
    found = {"total-variance": total, "pve": shares, "cumulative": shares.cumsum()}
    if "component" in g:
        found["one-pve"] = shares[_place(g, "component")]
        found["together"] = shares.cumsum()[_place(g, "component")]
    if "threshold" in g:
        found["components"] = np.searchsorted(shares.cumsum(), g["threshold"]) + 1
    return found


def pca_scores(g):
    loadings, found = g["loadings"], {}
    if "points" in g:
        if loadings.shape[1] < g["points"].shape[1]:
            found["missing-loading"] = np.sqrt(1 - np.linalg.norm(loadings) ** 2)
            loadings = np.append(loadings, found["missing-loading"])[None]
        found["score"] = StandardScaler(with_std=False).fit_transform(g["points"]) @ loadings.T
        found["approximation"] = found["score"] @ loadings
        found["scores"] = found["score"][_place(g, "row")]
    else:
        found["scores"] = loadings @ ((g["values"] - g["means"]) / g.get("sds", 1))
    if "component" in g:
        found["one-score"] = found["scores"][_place(g, "component")]
    if "variable" in g:
        found["rebuilt"] = (g["means"] + found["scores"] @ loadings)[_place(g, "variable")]
    return found


def _first_component(matrix, standardized):
    if standardized:
        matrix = matrix / np.sqrt(np.outer(np.diag(matrix), np.diag(matrix)))
    values, vectors = np.linalg.eigh(matrix)
    return {
        "first-variance": values[-1],
        "first-loading": vectors[:, -1] * np.sign(vectors[0, -1]),
        "first-share": values[-1] / values.sum(),
    }


def pca_loadings(g):
    if "covariance" in g:
        return _first_component(g["covariance"], "scaling" in g)
    loadings = g["loadings"]
    if "blank" in g:
        assert np.allclose(loadings @ loadings.T, np.eye(2))
        return {"blank-loading": loadings[1, _place(g, "blank")]}
    if "scores" in g:
        variable = _place(g, "variable")
        angles = squareform(pdist(loadings.T, "cosine"))[variable]
        return {
            "biplot-reading": (g["scores"] @ loadings)[:, variable].argmax() + 1,
            "most-alike": angles.argsort()[1] + 1,
            "second-variable": abs(loadings[1]).argmax() + 1,
        }
    parallel = np.isclose(abs(1 - pdist(loadings, "cosine")), 1)
    twins = [row.argmax() + 1 if row.any() else 0 for row in squareform(parallel)]
    return {"sign-twin": twins, "twin-pair": parallel.argmax() + 1}
