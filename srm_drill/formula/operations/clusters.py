"""Clustering. Points are the rows of a matrix, and `merges` is what a dendrogram draws."""

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations

from srm_drill.core.exact import Fraction
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.operation import Operation
from srm_drill.formula.operations.lists import ascending, counted_off, place_of, total
from srm_drill.formula.values import Value, comparable, near, whole

_MOST_FUSED = 40
_MOST_DIFFERENCES = 400_000
_Update = Callable[[Fraction, Fraction, Fraction, Fraction], Fraction]
# A new cluster's dissimilarity to a third, by the formulas of Lance and Williams (1967): from those
# of its two halves, the first half's share of its points, and the height at which they fused.
_LINKAGES: dict[str, _Update] = {
    "complete": lambda a, b, share, height: max(a, b),
    "single": lambda a, b, share, height: min(a, b),
    "average": lambda a, b, share, height: share * a + (1 - share) * b,
    "weighted": lambda a, b, share, height: (a + b) / 2,
    "centroid": lambda a, b, share, height: share * a + (1 - share) * (b - share * height),
}


def _require_few(differences: int) -> None:
    if differences > _MOST_DIFFERENCES:
        raise FormulaError("it takes too much work; use fewer points")


def _squared_distances(points: Value, others: Value) -> Value:
    _require_few(len(points) * len(others) * len(points[0]))
    return tuple(
        tuple(total([(a - b) ** 2 for a, b in zip(point, other, strict=True)]) for other in others)
        for point in points
    )


def _centroid(points: Value, clusters: list[int], cluster: int) -> Value:
    own = [point for point, label in zip(points, clusters, strict=True) if label == cluster]
    return tuple(total(values) / len(own) for values in zip(*own, strict=True))


def _centroids(points: Value, clusters: Value) -> Value:
    labels = list(map(whole, clusters))
    centroids = tuple(_centroid(points, labels, at + 1) for at in counted_off(max(labels)))
    if not all(centroids):
        raise FormulaError("a cluster has no points")
    return centroids


def _k_means(points: Value, centroids: Value, rounds: Value) -> Value:
    for done in range(whole(rounds)):
        _require_few(done * len(points) * len(centroids) * len(points[0]))
        labels = [ascending(row)[0] for row in _squared_distances(points, centroids)]
        moved = tuple(_centroid(points, labels, at) or old for at, old in enumerate(centroids))
        if moved == centroids:
            break
        centroids = moved
    return centroids


@lru_cache(maxsize=16)
def _agglomerated(distances: Value, linkage: str) -> tuple[Value, Fraction, Value]:
    """The merges, the least lead of a fusing pair over the next closest, and each one's updates."""
    count = len(distances)
    if linkage not in _LINKAGES:
        raise FormulaError(f"a linkage is one of {', '.join(_LINKAGES)}")
    if not 2 <= count <= _MOST_FUSED:
        raise FormulaError(f"2 to {_MOST_FUSED} points can be fused")
    sizes = dict.fromkeys(range(1, count + 1), 1)
    apart = {(a, b): near(distances[a - 1][b - 1]) for a, b in combinations(sizes, 2)}
    merges, leads, updates = [], [], []
    for new in range(count + 1, 2 * count):
        (least, pair), *others = sorted(zip(comparable(list(apart.values())), apart, strict=True))
        leads += [next_least - least for next_least, _ in others[:1]]
        height, (left, right) = apart.pop(pair), map(sizes.pop, pair)
        for other in sizes:
            a, b = (apart.pop((min(half, other), max(half, other))) for half in pair)
            apart[other, new] = _LINKAGES[linkage](a, b, Fraction(left, left + right), height)
        updates.append(tuple((other, apart[other, new]) for other in sizes))
        sizes[new] = left + right
        merges.append((*pair, height))
    return tuple(merges), min(leads, default=merges[0][2]), tuple(updates)


def _after_fusion(distances: Value, linkage: str, fusion: Value) -> Value:
    updates = _agglomerated(distances, linkage)[2]
    if not (rows := updates[place_of(updates, fusion)]):
        raise FormulaError("the last fusion leaves no other cluster")
    return rows


def _halves(merges: Value) -> list[tuple[list[int], list[int]]]:
    """For each fusion, the places of the points on its left and on its right."""
    if len(merges) >= _MOST_FUSED or len(merges[0]) != 3:
        raise FormulaError(f"merges has three columns, and fewer than {_MOST_FUSED} rows")
    clusters, halves = {at + 1: [at] for at in range(len(merges) + 1)}, []
    for new, (one, other, _) in enumerate(merges, start=len(merges) + 2):
        left, right = clusters.pop(whole(one), None), clusters.pop(whole(other), None)
        if not left or not right:
            raise FormulaError("a fusion names a cluster that is not there")
        clusters[new] = left + right
        halves.append((left, right))
    return halves


def _linking(distances: Value, merges: Value, fusion: Value) -> Value:
    left, right = _halves(merges)[place_of(merges, fusion)]
    return tuple(distances[a][b] for a in left for b in right)


def _join_heights(merges: Value) -> Value:
    halves = _halves(merges)
    heights = [[0] * (len(merges) + 1) for _ in range(len(merges) + 1)]
    for (left, right), (_, _, height) in zip(halves, merges, strict=True):
        for a in left:
            for b in right:
                heights[a][b] = heights[b][a] = height
    return tuple(map(tuple, heights))


def _cluster_names(merges: Value, labels: Value) -> Value:
    fused = (sorted(left + right) for left, right in _halves(merges))
    return (*labels, *(f"({', '.join(labels[at] for at in places)})" for places in fused))


ENTRIES = (
    Operation(
        "squared_distances(points, others)",
        "r c, k c -> r k",
        _squared_distances,
        "The squared Euclidean distance from each point to each of the others",
        cost=10,
    ),
    Operation(
        "centroids_of(points, clusters)",
        "r c, r -> ? c",
        _centroids,
        "The centroids of clusters 1, 2, …",
    ),
    Operation(
        "k_means(points, centroids, rounds)",
        "r c, k c, . -> k c",
        _k_means,
        "The centroids after so many rounds of reassigning the points and averaging them. "
        "A tie goes to the first cluster, and an empty cluster keeps its centroid",
        cost=20,
    ),
    Operation(
        "fusions(distances, linkage)",
        "n n, . -> ? ?",
        lambda distances, linkage: _agglomerated(distances, linkage)[0],
        "The merges under `'complete'`, `'single'`, `'average'`, `'weighted'` (the mean of the two "
        "halves' values) or `'centroid'` (whose distances and heights are squared). "
        "Of tied pairs, the first fuses",
        cost=20,
    ),
    Operation(
        "fusion_lead(distances, linkage)",
        "n n, . -> .",
        lambda distances, linkage: _agglomerated(distances, linkage)[1],
        "The least lead of a pair that fuses over the next closest; 0 if there is a tie",
        cost=20,
    ),
    Operation(
        "linking(distances, merges, j)",
        "n n, ? ?, . -> ?",
        _linking,
        "The distances between the two clusters of fusion j",
    ),
    Operation(
        "join_heights(merges)",
        "? ? -> ? ?",
        _join_heights,
        "For each two points, the height at which they come into one cluster",
    ),
    Operation(
        "leaf_order(merges)",
        "? ? -> ?",
        lambda merges: tuple(at + 1 for half in _halves(merges)[-1] for at in half),
        "The points from left to right",
    ),
    Operation(
        "after_fusion(distances, linkage, j)",
        "n n, ., . -> ? ?",
        _after_fusion,
        "A row for each other cluster left by fusion j: its number, and its dissimilarity to "
        "the new one",
        cost=20,
    ),
    Operation(
        "cluster_names(merges, labels)",
        "? ?, ? -> ?",
        _cluster_names,
        "For wording: the points' labels, and then a name such as “(A, C)” for each fusion",
    ),
)
