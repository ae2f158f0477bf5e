"""Facts about trees and their ensembles."""

from itertools import combinations

import numpy as np
from numpy import allclose, isclose
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.tree import DecisionTreeRegressor

from .fitting import fit


def impurity():
    def gini(p):
        return 2 * p * (1 - p)

    def entropy(p):
        return -sum(q * np.log(q) for q in (p, 1 - p) if q)

    def error(p):
        return min(p, 1 - p)

    def after(measure, split):
        return sum((a + b) * measure(a / (a + b)) for a, b in split) / 10

    splits = [((a, b), (8 - a, 2 - b)) for a in range(9) for b in range(3) if 0 < a + b < 10]
    yield "children-weighted-by-size", all(after(gini, s) <= gini(0.8) + 1e-12 for s in splits)
    helpful = [s for s in splits if after(gini, s) < gini(0.8) - 1e-9]
    yield "gini-drop-error-drop", all(after(error, s) < error(0.8) - 1e-9 for s in helpful)
    yield "each-child-purer", all(gini(a / (a + b)) <= gini(0.8) for s in helpful for a, b in s)
    gaps = [
        [after(m, s) - after(m, t) for m in (gini, entropy)] for s, t in combinations(splits, 2)
    ]
    yield "gini-entropy-same-split", all(g * e >= -1e-12 for g, e in gaps)
    yield "gini-against-error", all(gini(p) >= error(p) for p in np.linspace(0, 1))


def grown_trees():
    def grow(x, y, leaves=6):
        return DecisionTreeRegressor(max_leaf_nodes=leaves, random_state=0).fit(x, y)

    rng = np.random.default_rng(9)
    x = rng.uniform(1, 9, size=(80, 2))
    y = np.exp(x[:, 0] / 2) + x[:, 1] + rng.random(80)
    tree = grow(x, y)
    fitted, leaf = tree.predict(x), tree.apply(x)
    far = tree.predict(rng.uniform(-99, 99, size=(500, 2)))
    yield "prediction-within-range", y.min() <= far.min() and far.max() <= y.max()
    yield "distinct-predictions", len({*far, *fitted}) <= 6
    yield "tree-continues-trend", np.diff(tree.predict([[10, 5], [11, 5]]))[0] > 0
    yield "overall-mean-of-leaves", isclose(np.unique(fitted).mean(), y.mean())
    indicators = (leaf[:, None] == np.unique(leaf)) * 1.0
    yield "leaves-as-indicators", allclose(indicators @ fit(indicators, y), fitted)
    yield "leaves-and-splits", tree.get_n_leaves() == (tree.tree_.feature >= 0).sum() + 1
    yield "logged-predictor-tree", allclose(grow(np.log(x), y).predict(np.log(x)), fitted)
    scaled = x * [1, 1000]
    yield "standardize-before-tree", not allclose(grow(scaled, y).predict(scaled), fitted)
    same_root_cut = grow(x, np.log(y)).tree_.threshold[0] == tree.tree_.threshold[0]
    yield "logged-response-tree", not same_root_cut
    yield "response-outlier-tree", same_root_cut
    yield "split-at-median", isclose(tree.tree_.n_node_samples[1], 40, atol=5)
    errors = [((y - grow(x, y, leaves).predict(x)) ** 2).sum() for leaves in range(2, 80, 4)]
    yield "split-and-training-rss", (np.diff(errors) <= 0).all()
    yield "overgrown-training-rss", (np.diff(errors) > 0).any()
    sizes = [DecisionTreeRegressor(ccp_alpha=a).fit(x, y).get_n_leaves() for a in (0, 1, 9, 99)]
    yield "larger-alpha-more-leaves", (np.diff(sizes) > 0).any()
    sizes = [DecisionTreeRegressor(min_samples_leaf=m).fit(x, y).get_n_leaves() for m in (2, 20)]
    yield "larger-leaf-minimum", sizes[1] > sizes[0]


def ensembles():
    rng = np.random.default_rng(10)
    x = rng.normal(size=(100, 12))
    y = x[:, 0] * x[:, 1] + x.sum(1)
    forest, other = (
        RandomForestRegressor(10, max_features=3, random_state=seed).fit(x, y) for seed in (0, 1)
    )
    yield "forest-seed", not allclose(forest.predict(x), other.predict(x))
    yield "forest-beyond-range", forest.predict(100 * x).max() > y.max()
    yield "subset-limits-tree", (forest[0].feature_importances_ > 0).sum() <= 3
    left_out = [1 - len(np.unique(rng.integers(n, size=n))) / n for n in (5000, 50000)]
    yield "oob-one-third", all(1 / 3 < share < 0.4 for share in left_out)
    yield "oob-share-shrinks", left_out[1] < left_out[0] - 0.05
    draws = rng.random((4000, 16)).argsort(1)[:, :4]
    yield "chance-predictor-excluded", isclose((draws != 0).all(1).mean(), 0.25, atol=0.05)

    boosted, slower = (
        GradientBoostingRegressor(
            n_estimators=30, learning_rate=rate, max_depth=1, random_state=0
        ).fit(x[:, :2], y)
        for rate in (0.5, 0.01)
    )
    yield "boosting-training-rss", (np.diff(boosted.train_score_) <= 0).all()
    yield "small-rate-fast-learning", slower.train_score_[-1] < boosted.train_score_[-1]
    corners = boosted.predict([[-2, -2], [-2, 2], [2, -2], [2, 2]])
    yield "stumps-additive", isclose(corners @ [1, -1, -1, 1], 0)


FACTS = [impurity, grown_trees, ensembles]
