"""Facts about principal components and clustering."""

import numpy as np
from numpy import allclose, isclose
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA

from .fitting import correlation, sample


def components():
    def analyze(x):
        centered = x - x.mean(0)
        _, spreads, loadings = np.linalg.svd(centered, full_matrices=False)
        return spreads**2 / len(x), loadings, centered @ loadings.T

    x = sample(k=6)[0][:, 1:]
    _, loadings, scores = analyze(x)
    yield "scores-uncorrelated", isclose(correlation(scores[:, 0], scores[:, 1]), 0)
    yield "loadings-sum-to-one", allclose(abs(loadings.sum(1)), 1)
    yield "all-components-rebuild", allclose(scores @ loadings, x - x.mean(0))
    yield "pca-unit-free", allclose(abs(analyze(x * [9, 1, 1, 1, 1, 1])[1]), abs(loadings))
    yield "shift-changes-loadings", not allclose(abs(analyze(x + np.eye(6)[0])[1]), abs(loadings))
    yield "standardized-total-variance", isclose(analyze(x / x.std(0))[0].sum(), 6)
    yield "most-components", (analyze(sample(10, 50)[0][:, 1:])[0] > 1e-9).sum() <= 9


def component_shares():
    x = sample(k=5)[0][:, 1:]
    pca = PCA().fit(x)
    shares = pca.explained_variance_ratio_
    yield "first-pve-below-share", shares[0] < 0.2
    yield (
        "first-component-one-variable",
        isclose(pca.explained_variance_[0], x.var(0, ddof=1).max()),
    )
    stretched = pca.components_ * pca.explained_variance_[:, None]
    yield "loadings-as-eigenvectors", allclose(pca.components_ @ np.cov(x.T), stretched)
    directions = np.random.default_rng(11).normal(size=(5, 2000))
    others = (x @ directions).var(0, ddof=1) / (directions**2).sum(0)
    yield "first-component-variance", others.max() <= pca.explained_variance_[0]
    two, three = (abs(PCA(kept).fit(x).components_[0]) for kept in (2, 3))
    yield "components-depend-on-count", not allclose(two, three)
    yield "unscaled-large-variance", abs(PCA().fit(x * [99, 1, 1, 1, 1]).components_[0, 0]) > 0.99
    angles = np.arange(36) * np.pi / 18
    circle = PCA().fit(np.c_[np.cos(angles), np.sin(angles)])
    yield "curved-structure", circle.explained_variance_ratio_[0] < 0.6
    leading = np.linalg.eigh([[1, 0.6], [0.6, 1]])[1][:, -1]
    yield "component-is-regression-line", isclose(leading[1] / leading[0], 0.6)


def clusters():
    a, b, c = np.array([[0, 0], [2, 0], [1, 1.8]])
    to_pair = np.linalg.norm([c - a, c - b], axis=1)
    to_centroid = np.linalg.norm(c - (a + b) / 2)
    yield "centroid-inversion", to_centroid < np.linalg.norm(a - b) < to_pair.min()
    yield "average-is-centroid", isclose(to_pair.mean(), to_centroid)

    corners = np.array([[0, 0], [0, 1], [9, 0], [9, 1]])

    def settled_variation(labels):
        for _ in range(5):
            centroids = np.array([corners[np.equal(labels, k)].mean(0) for k in (0, 1)])
            distances = ((corners[:, None] - centroids) ** 2).sum(2)
            labels = distances.argmin(1)
        return distances.min(1).sum()

    across, along = settled_variation([0, 1, 0, 1]), settled_variation([0, 0, 1, 1])
    yield "kmeans-converged-global", across <= along
    yield "kmeans-starts", across != along


def dendrograms():
    def together(tree, count):
        labels = fcluster(tree, count, "maxclust")
        return labels[:, None] == labels

    x = np.random.default_rng(12).normal(size=(20, 3))
    single, complete = linkage(x, "single"), linkage(x, "complete")
    yield "number-of-fusions", len(complete) == 19
    yield "first-fusion-by-linkage", not allclose(single[0], complete[0])
    yield "complete-linkage-fuses-farthest", isclose(complete[0, 2], pdist(x).max())
    yield "linkage-changes-dendrogram", (together(single, 3) != together(complete, 3)).any()
    by_shape = linkage(x, "complete", "correlation")
    yield "dissimilarity-choice-minor", (together(by_shape, 3) == together(complete, 3)).all()
    raw = x * [50, 1, 1]
    before, after = (together(linkage(data, "complete"), 3) for data in (raw, raw / raw.std(0)))
    yield "standardizing-changes-clusters", (before != after).any()
    parted = [together(complete, k + 1) & ~together(complete, k) for k in range(1, 19)]
    yield "higher-cut-separates", np.any(parted)
    ten = linkage(x[:10], "complete")
    yield "fusions-below-cut", fcluster(ten, ten[2:4, 2].mean(), "distance").max() == 4
    profiles = [[1, 2, 5], [10, 20, 50]]
    yield "correlation-distance-shape", isclose(pdist(profiles, "correlation")[0], 0)


FACTS = [components, component_shares, clusters, dendrograms]
