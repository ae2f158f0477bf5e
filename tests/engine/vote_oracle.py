"""The subject's formulas again, in plain fractions and floats, sharing no code with the package.

Each function takes a problem's givens as key.json has them, and returns each ask's values.
"""

import math
from collections import Counter
from fractions import Fraction


def numbers(texts):
    return [Fraction(text) for text in texts]


def best(classes, scores):
    return [name for name, score in zip(classes, scores, strict=True) if score == max(scores)]


def times(left, right):
    return [a * b for a, b in zip(left, right, strict=True)]


def shares(values):
    return [value / sum(values) for value in values]


def adjusted(counts, train, target):
    return [n * t / s for n, s, t in zip(counts, train, target, strict=True)]


def vote(classes, labels):
    tally = Counter(labels)
    return best(classes, [tally[name] for name in classes])


def ordinary_vote(classes, counts):
    return {"fraction": shares(numbers(counts)), "winner": best(classes, numbers(counts))}


def tie_break(classes, neighbors, rule, order=None):
    ordinary = winner = vote(classes, neighbors)
    if rule == "drop-farthest":
        votes = (vote(classes, neighbors[:kept]) for kept in range(len(neighbors), 0, -1))
        winner = next(result for result in votes if len(result) == 1)
    elif rule != "none":
        winner = [min(ordinary, key=(order if rule == "order" else neighbors).index)]
    return {
        "ordinary-winner": ordinary,
        "winner": winner,
        "votes": [neighbors.count(name) for name in classes],
        "first-winner": neighbors[:1],
    }


def nearest_neighbors(classes, points, labels, query, k):
    distances = [math.dist(map(float, numbers(p)), map(float, numbers(query))) for p in points]
    ranked = [label for _, label in sorted(zip(distances, labels, strict=True))]
    return {
        "distance": distances,
        "reach": [sorted(distances)[int(k) - 1]],
        "first-winner": ranked[:1],
        "winner": vote(classes, ranked[: int(k)]),
    }


def weighted_vote(classes, counts, weights):
    scores = times(numbers(counts), numbers(weights))
    return {
        "ordinary-winner": best(classes, numbers(counts)),
        "score": scores,
        "weighted-count": scores,
        "top-score": [max(scores)],
        "winner": best(classes, scores),
    }


def prior_adjustment(classes, counts, train, target):
    scores = adjusted(numbers(counts), numbers(train), numbers(target))
    return {
        "ordinary-winner": best(classes, numbers(counts)),
        "score": scores,
        "probability": shares(scores),
        "winner": best(classes, scores),
    }


def sampling_design(classes, counts, train_counts, target):
    train = shares(numbers(train_counts))
    return {"train": train, **prior_adjustment(classes, counts, train, target)}


def prior_and_cost(classes, counts, train, target, weights):
    probabilities = prior_adjustment(classes, counts, train, target)["probability"]
    weighted = times(probabilities, numbers(weights))
    return {
        "probability": probabilities,
        "weighted-probability": weighted,
        "winner": best(classes, weighted),
    }


def break_even_prevalence(classes, counts, train):
    (n_a, n_b), (s_a, s_b) = numbers(counts), numbers(train)
    odds = n_a * s_b / (n_b * s_a)
    return {"prevalence": [odds / (1 + odds)]}


def break_even_weight(classes, counts):
    return {"weight": [Fraction(int(counts[0]), int(counts[1]))]}


def fewest_neighbors(classes, k, train, target):
    def wins(count):
        scores = adjusted([int(k) - count, count], numbers(train), numbers(target))
        return scores[1] > scores[0]

    return {"count": [Fraction(next(filter(wins, range(int(k) + 1))))]}


def balanced_weights(classes, class_counts):
    sizes = numbers(class_counts)
    each = sum(sizes) / len(sizes)
    return {
        "weight": [each / size for size in sizes],
        "total-weight": [each],
        "weight-ratio": [max(sizes) / min(sizes)],
    }


def weighted_loss(classes, weights, losses=None, probabilities=None, factor=None):
    each = numbers(losses) if losses else [-math.log(p) for p in numbers(probabilities)]
    return {"loss": [sum(times(shares(numbers(weights)), each))]}


def weighted_output(classes, output, weight):
    def undone(q):
        odds = q / (1 - q) / Fraction(weight)
        return odds / (1 + odds)

    return {"probability": [undone(Fraction(output))], "threshold": [undone(Fraction(1, 2))]}


def answers(problem):
    given = {name.replace("-", "_"): value for name, value in problem["given"].items()}
    return globals()[problem["type"].replace("-", "_")](problem["classes"], **given)


def answer(problem, part):
    """The value of one part of key.json, or of one thing that a five-choice part is about."""
    values = answers(problem)[part["asks"]]
    if part["asks"].endswith("winner"):
        return values
    return values[
        problem["classes"].index(part["class"]) if "class" in part else part.get("row", 1) - 1
    ]


def four_decimals(value):
    return "{}.{:04d}".format(
        *divmod(math.floor(Fraction(value) * 10_000 + Fraction(1, 2)), 10_000)
    )
