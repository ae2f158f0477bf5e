"""Trees, from their definitions and from scikit-learn and SciPy."""

import math
from functools import cache
from itertools import count, product

import numpy as np
from scipy import optimize, stats
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor


def leaf_of(tree, x, sign="below"):
    at = 0
    while tree[at, 0]:
        variable, cut, below, above = tree[at]
        value = x[int(variable) - 1]
        is_below = value <= cut if sign in ("at-most", "above") else value < cut
        at = int(below if is_below else above) - 1
    return at


def positions_of_least(values):
    return {int(at) + 1 for at in np.flatnonzero(np.isclose(values, np.min(values)))}


def place_among_leaves(tree, value):
    return sorted(tree[tree[:, 0] == 0, 1]).index(value) + 1


def tree_prediction(g):
    tree = g["tree"]
    values = np.array([tree[leaf_of(tree, x, g["sign"]), 1] for x in g["queries"]])
    return {
        "prediction": values,
        "predicted-class": values,
        "leaf-value": [place_among_leaves(tree, value) for value in values],
        "change": values[-1] - values[0],
        "unlogged": np.exp(values),
        "average": np.average(values, weights=g.get("counts")),
    }


CELLS = np.array(list(product(np.arange(10) + 0.5, repeat=2)))


def painted(tree):
    return np.array([tree[leaf_of(tree, cell), 1] for cell in CELLS])


def some_tree_gives(rectangles):
    """Tries every order of cuts on the grid."""
    owner = np.full((10, 10), -1)
    for at, (a, b, c, d) in enumerate(rectangles.astype(int)):
        assert (owner[a:b, c:d] == -1).all()
        owner[a:b, c:d] = at
    assert (owner >= 0).all()

    @cache
    def possible(a, b, c, d):
        return (
            len(set(owner[a:b, c:d].flat)) == 1
            or any(
                (owner[x - 1, c:d] != owner[x, c:d]).all()
                and possible(a, x, c, d)
                and possible(x, b, c, d)
                for x in range(a + 1, b)
            )
            or any(
                (owner[a:b, y - 1] != owner[a:b, y]).all()
                and possible(a, b, c, y)
                and possible(a, b, y, d)
                for y in range(c + 1, d)
            )
        )

    return possible(0, 10, 0, 10)


def tree_regions(g):
    if "rectangles" in g:
        rows = g["rectangles"]
        figures = {int(k) for k in rows[:, 0]}
        return {"representable": {k for k in figures if some_tree_gives(rows[rows[:, 0] == k, 1:])}}
    tree = g["tree"]
    found, colors = {"regions": (tree[:, 0] == 0).sum()}, painted(tree)
    if "candidates" in g:
        others = enumerate(np.split(g["candidates"], 5), start=1)
        (found["picture"],) = [at for at, other in others if (painted(other) == colors).all()]
    if "target" in g:
        cells = CELLS[colors == g["target"]]
        found["edges"] = np.c_[cells.min(axis=0) - 0.5, cells.max(axis=0) + 0.5]
        found["share"] = len(cells) / len(CELLS)
    if "point" in g:
        ((found["first-predictor"], found["first-cut"]),) = [
            (side + 1, cut)
            for side, cut in product((0, 1), range(1, 10))
            if not set(colors[CELLS[:, side] < cut]) & set(colors[CELLS[:, side] > cut])
        ]
        found["prediction"] = colors[(g["point"] == CELLS).all(axis=1)][0]
        found["region-value"] = place_among_leaves(tree, found["prediction"])
    return found


def stump(is_above, y):
    """The two leaves' means, the RSS after the split, and the RSS before it."""
    fitted = DecisionTreeRegressor(max_depth=1).fit(is_above[:, None], y)
    rss = ((y - fitted.predict(is_above[:, None])) ** 2).sum()
    return fitted.predict([[0], [1]]), rss, fitted.tree_.impurity[0] * len(y)


def regression_split(g):
    points, y = g["points"], g["y"]
    if "tree" in g:
        reached = np.array([leaf_of(g["tree"], x, g["sign"]) for x in points])
        groups = [y[reached == at] for at in np.flatnonzero(g["tree"][:, 0] == 0)]
        return {
            "leaf-mean": [group.mean() for group in groups],
            "rss": sum(group.var() * len(group) for group in groups),
        }
    splits = zip(g["cut_predictors"].astype(int), g["cuts"], strict=True)
    means, rss, tss = zip(*(stump(points[:, j - 1] >= cut, y) for j, cut in splits), strict=True)
    return {
        "leaf-mean": means,
        "rss": rss,
        "best-cut": positions_of_least(rss),
        "least-rss": min(rss),
        "drop": tss[0] - rss[0],
    }


def gini_of(counts):
    classes = np.arange(len(counts))
    fitted = DecisionTreeClassifier().fit(np.zeros((len(counts), 1)), classes, sample_weight=counts)
    return fitted.tree_.impurity[0]


def split_impurity(g):
    if "counts" not in g:
        share = optimize.brentq(lambda p: 1 - p**2 - (1 - p) ** 2 - g["node_gini"][0], 0.5, 1)
        return {"larger-share": share, "misclassified": g["size"] * (1 - share)}
    counts = g["counts"]
    sizes, pooled = counts.sum(axis=1), counts.sum(axis=0)
    gini, entropy = np.array(list(map(gini_of, counts))), stats.entropy(counts, axis=1)
    wrong = sizes - counts.max(axis=1)
    found = {
        "node-gini": gini,
        "node-entropy": entropy,
        "node-error": wrong / sizes,
        "gini": np.average(gini, weights=sizes),
        "entropy": np.average(entropy, weights=sizes),
        "error-rate": wrong.sum() / sizes.sum(),
        "gini-drop": gini_of(pooled) - np.average(gini, weights=sizes),
        "error-drop": (counts.max(axis=1).sum() - pooled.max()) / sizes.sum(),
    }
    if g["task"] == "two-splits":
        assert (counts[:2].sum(axis=0) == counts[2:].sum(axis=0)).all()
        both = np.average(gini.reshape(2, 2), weights=sizes.reshape(2, 2), axis=1)
        found |= {
            "split-gini": both,
            "least-gini": both.min(),
            "gini-choice": positions_of_least(both),
            "error-choice": positions_of_least(wrong.reshape(2, 2).sum(axis=1)),
        }
    return found


def subtrees(tree, node_rss, at=0):
    """The RSS and the number of leaves of every pruning, the whole tree's last."""
    found = [(node_rss[at], 1)]
    if tree[at, 0]:
        sides = (subtrees(tree, node_rss, int(child) - 1) for child in tree[at, 2:])
        found += [(a + b, m + n) for (a, m), (b, n) in product(*sides)]
    return found


def cost_complexity(g):
    alpha = g.get("alpha", 0)
    if "tree" in g:
        *smaller, (rss, leaves) = subtrees(g["tree"], g["node_rss"])
        return {
            "whole-cost": rss + alpha * leaves,
            "stump-cost": next(own + 2 * alpha for own, size in smaller if size == 2),
            "first-alpha": min((own - rss) / (leaves - size) for own, size in smaller),
        }
    rss, leaves = g["rss"], g["leaves"]
    cost = rss + alpha * leaves
    found = {
        "cost": cost,
        "least-cost": cost.min(),
        "best-subtree": positions_of_least(cost),
        "break-even-alpha": -np.diff(rss) / np.diff(leaves),
    }
    if "kept" in g:
        at = int(g["kept"]) - 1
        for name, direction in (("least-alpha", 1), ("greatest-alpha", -1)):
            best = optimize.linprog([direction], (leaves[at] - leaves)[:, None], rss - rss[at])
            found[name] = best.x[0]
    return found


def boosting_update(g):
    shrinkage, y = g.get("shrinkage"), g.get("y")
    if "remaining" in g:
        residual = 1.0
        for trees in count(1):
            residual -= shrinkage * residual
            if residual <= g["remaining"]:
                return {"kept": 1 - shrinkage, "trees-needed": trees}
    if "cuts" in g:
        x, residual, leaves, between = g["points"][:, 0], y, [], 0
        for cut in g["cuts"]:
            leaves.append(stump(x >= cut, residual)[0])
            residual = residual - shrinkage * leaves[-1][(x >= cut).astype(int)]
            between += shrinkage * leaves[-1][int(g["cuts"].mean() >= cut)]
        return {"first-leaves": leaves[0], "second-leaves": leaves[1], "between": between}
    if "stumps" in g:
        outputs = [
            np.where(g["points"][:, int(j) - 1] < cut, below, above)
            for j, cut, below, above in g["stumps"]
        ]
    else:
        outputs = g["tree_outputs"]
    if shrinkage is None:
        shrinkage = ((y - g["residual"]) / sum(outputs))[0]
    prediction = sum(shrinkage * row for row in outputs)
    found = {"prediction": prediction, "shrinkage": shrinkage}
    return found if y is None else found | {"residual": y - prediction}


def bagging_forest(g):
    found = {}
    if "predictions" in g:
        values = g["predictions"]
        found["average"], found["votes"] = values.mean(), np.round(values).sum()
        found["majority"] = 2 - stats.mode(np.round(values)).mode
        found["average-class"] = 2 - round(values.mean())
        times = (g["samples"] == g["row"]).sum(axis=1) if "samples" in g else g.get("in_bag")
        if times is not None:
            found["out-of-bag"] = values[times == 0].mean()
            found["squared-error"] = (g.get("y", 0) - found["out-of-bag"]) ** 2
    if "n" in g:
        found["out-of-bag-share"] = stats.binom.pmf(0, g["n"], 1 / g["n"])
        found["testing-trees"] = stats.binom.mean(g.get("trees", 1), found["out-of-bag-share"])
    if "predictors" in g:
        p = int(g["predictors"])
        usual = {"usual-classification": round(math.sqrt(p)), "usual-regression": p // 3}
        m = int(g.get("tried", 0)) or usual.get(g["task"])
        m = m or next(
            m
            for m in range(p)
            if math.isclose(stats.hypergeom.pmf(0, p, 1, m), g["miss_probability"])
        )
        found["tried"], found["miss-probability"] = m, stats.hypergeom.pmf(0, p, 1, m)
        found["either-tried"] = stats.hypergeom.sf(0, p, 2, m)
    return found
