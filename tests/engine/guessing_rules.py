"""Ways to pick an option with no statistics, worked from the printed options alone.

A feature gives each option a number, and makes two rules: take the most, or take the least.
A rule of two steps keeps or drops the options that one of those takes, and then uses another.
"""

import re
from collections import defaultdict
from itertools import combinations, permutations, product

import numpy as np

from srm_drill.bank.recipe import Recipe, Request
from srm_drill.generate.dealing import SlotDealer
from srm_drill.generate.plan import plan_drill
from srm_drill.record.exercise import Exercise

NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
OTHERS = ~np.eye(5, dtype=bool)


def drawn(bank, type_id, style, count, seed=3, numbers=10, **request):
    """`count` problems of a type, spread over several problem numbers as in a drill."""
    recipe = Recipe((Request(type_id, count=numbers, **request),))
    drill = plan_drill(recipe, bank, style=style, seed=seed)
    for slot in drill.slots:
        dealer = SlotDealer(drill, slot)
        for sheet in range(count // numbers):
            yield Exercise(drill, slot, dealer.deal_unsolved(sheet, ()))


def printed(exercises):
    """Each problem's options, and the position of its key."""
    exercises = list(exercises)
    texts = [[option.text for option in exercise.problem.options] for exercise in exercises]
    return texts, np.array(["ABCDE".index(exercise.shown_key(0)) for exercise in exercises])


def close(one, other):
    return abs(one - other) <= 0.00015 + 0.0001 * np.minimum(abs(other), 5)


def pair_features(values, digits):
    x, y = values[:, :, None], values[:, None, :]
    first, two = (np.array([[d[:count] for d in row] for row in digits]) for count in (1, 2))
    ratio = x / y
    multiple = (ratio > 1.5) & (ratio < 101) & (abs(ratio - ratio.round()) < 0.002)
    directed = {
        "one above another": close(x, y + 1),
        "double another": close(x, 2 * y),
        "square of another": close(x, y * y),
        "ten times another": close(x, 10 * y),
        "multiple of another": multiple,
        "exp of another": close(np.log(x), y),
        "odds of another": close(x / (1 + x), y),
    }
    mutual = {
        "complement": close(x, 1 - y),
        "negative": close(x, -y),
        "reciprocal": close(x, 1 / y) | close(y, 1 / x),
    }
    related = dict(mutual)
    for name, holds in directed.items():
        related[name], related[f"{name}, reversed"] = holds, holds.swapaxes(1, 2)
        related[f"{name}, either way"] = holds | holds.swapaxes(1, 2)
    related["any relation"] = np.any(list(related.values()), axis=0)
    related["same sign"] = np.sign(x) == np.sign(y)
    related["same decimals"] = close((x - y + 0.5) % 1, 0.5)
    related["same first digit"] = first[:, :, None] == first[:, None, :]
    related["same two digits"] = two[:, :, None] == two[:, None, :]
    return {name: (holds & OTHERS).sum(axis=2) for name, holds in related.items()}


def triple_features(values):
    made = defaultdict(lambda: np.zeros(values.shape, bool))
    for at, one, other in permutations(range(5), 3):
        x, y, z = values[:, at], values[:, one], values[:, other]
        ways = {"sum": y + z, "difference": y - z, "product": y * z, "quotient": y / z}
        for name, value in {**ways, "midpoint": (y + z) / 2}.items():
            made[f"{name} of two others"][:, at] |= close(x, value)
    return made


def number_features(rows):
    values = np.array(rows, float)
    digits = [[f"{abs(value):.4f}".replace(".", "").lstrip("0") for value in row] for row in values]
    gaps = abs(values[:, :, None] - values[:, None, :])
    logs = np.log(abs(values) + 1e-4)
    log_gaps = abs(logs[:, :, None] - logs[:, None, :])
    ranks = (values[:, :, None] > values[:, None, :]).sum(axis=2)
    times = values[:, :, None] * np.arange(1, 101)
    fits = abs(times - times.round()) <= np.arange(1, 101) * 0.00005
    return {
        **{f"rank {rank + 1}": ranks == rank for rank in range(5)},
        "size": abs(values),
        "below zero": values < 0,
        "below one": abs(values) < 1,
        "root of a whole number": close(abs(values), np.sqrt((values**2).round())),
        "whole": values == values.round(),
        "distance from the mean": abs(values - values.mean(axis=1, keepdims=True)),
        "distance from the median": abs(values - np.median(values, axis=1, keepdims=True)),
        "distance from the geometric mean": abs(logs - logs.mean(axis=1, keepdims=True)),
        "gap to the nearest": np.where(OTHERS, gaps, np.inf).min(axis=2),
        "ratio to the nearest": np.where(OTHERS, log_gaps, np.inf).min(axis=2),
        "distance from the others": gaps.sum(axis=2),
        "trailing zeros": [
            [len(d) - len(d.rstrip("0")) if d else 9 for d in row] for row in digits
        ],
        "significant digits": [[len(d.rstrip("0")) for d in row] for row in digits],
        "denominator": np.where(fits.any(axis=2), fits.argmax(axis=2), 100),
        **pair_features(values, digits),
        **triple_features(values),
    }


def text_features(texts):
    words = [re.findall(r"[\w.-]*\w", text.lower()) for text in texts]
    parts = [[p.rpartition(": ")[2] for p in re.split(r"\. |, ", t.rstrip("."))] for t in texts]
    shared = defaultdict(lambda: [0] * 5)
    for pair in combinations(range(5), 2):
        one, other = pair
        same = [a == b for a, b in zip(parts[one], parts[other], strict=False)]
        for at in pair:
            shared["words shared"][at] += len({*words[one]} & {*words[other]})
            shared["parts shared"][at] += sum(same)
            shared["first part shared"][at] += same[0]
            shared["last part shared"][at] += same[-1]
    return {
        **shared,
        "words": list(map(len, words)),
        "different parts": [len(set(one)) for one in parts],
        "says tie or none": [bool({"tie", "none"} & {*one}) for one in words],
        "says yes": ["yes" in one for one in words],
    }


def features(problems):
    """By name, a table with a row for each problem. A feature that does not apply is level."""
    found = defaultdict(lambda: np.zeros((len(problems), 5)))
    numeric = {}
    for at, texts in enumerate(problems):
        numbers = [NUMBER.findall(text) for text in texts]
        if all(numbers):
            # Of several numbers, the one that varies most is taken.
            columns = zip(*numbers, strict=False)
            numeric[at] = max(columns, key=lambda column: len(set(column)))
        if not all(map(NUMBER.fullmatch, texts)):
            for name, row in text_features(texts).items():
                found[name][at] = row
        found["length"][at] = list(map(len, texts))
    if numeric:
        with np.errstate(all="ignore"):
            for name, table in number_features(list(numeric.values())).items():
                found[name][list(numeric)] = np.round(np.array(table, float), 7)
    for at, letter in enumerate("ABCDE"):
        found[f"letter {letter}"][:, at] = 1
    return found


def picks(problems):
    """By rule, whether it would take each option. A guess decides among several."""
    return {
        f"{word}: {name}": table == extreme(table, axis=1, keepdims=True)
        for name, table in features(problems).items()
        for word, extreme in (("most", np.max), ("least", np.min))
    }


def score(picked, keys):
    return float((picked[np.arange(len(keys)), keys] / picked.sum(axis=1)).mean())


def best_rule(problems, keys):
    return max((score(picked, keys), name) for name, picked in picks(problems).items())


def two_step_scores(problems, keys):
    """The rules' first steps, their second steps, and the score of each pair."""
    found = features(problems)
    tables = {"any": np.zeros((len(keys), 5))}
    tables |= {f"most: {name}": table for name, table in found.items()}
    tables |= {f"least: {name}": -table for name, table in found.items()}
    key_first = (keys[:, None] + np.arange(5)) % 5
    values = np.take_along_axis(np.array(list(tables.values())), key_first[None], axis=2)
    most = values == values.max(axis=2, keepdims=True)
    # A step that would drop all five is skipped.
    keeps = np.concatenate((most, ~most | most.all(axis=2, keepdims=True)))
    scores = np.zeros((len(keeps), len(values)))
    for others in product((False, True), repeat=4):
        kept = np.array((True, *others))
        left = values[:, :, kept]
        taken = left == left.max(axis=2, keepdims=True)
        scores += (keeps == kept).all(axis=2) @ (taken[:, :, 0] / taken.sum(axis=2)).T
    firsts = [f"{verb} {name}" for verb in ("keep", "drop") for name in tables]
    return firsts, list(tables), scores / len(keys)


def best_two_step_rule(seen, unseen):
    """The score on the `unseen` problems of the rule that does best on the `seen` ones.

    Of tens of thousands of rules, some do well on any one sample by luck.
    """
    firsts, seconds, scores = two_step_scores(*seen)
    row, column = np.unravel_index(scores.argmax(), scores.shape)
    first, second = firsts[row], seconds[column]
    firsts, seconds, scores = two_step_scores(*unseen)
    return float(scores[firsts.index(first), seconds.index(second)]), f"{first}, then {second}"
