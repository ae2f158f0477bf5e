"""Fits the prices of guessing rules to the built-in questions, and writes them to prices.npz.

    python benchmarks/fit_prices.py [TYPE ...]

Run it for a type that is new, or whose draws, ranges, mistakes or choices have changed. Run it for
all types when options are found or seen in another way (candidates.py, missteps.py or appeal.py in
srm_drill/generate), which takes about ten minutes on two cores.

It starts with every rule of one step. Then it plays the guesser several times: it looks for the
rules of two steps that still do best against the prices so far, and prices those too.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from multiprocessing import Pool
from pathlib import Path
from unittest.mock import patch
from zlib import crc32

import numpy as np
from threadpoolctl import threadpool_limits

from srm_drill.bank.bank import Bank
from srm_drill.bank.problem_type import CLASSES
from srm_drill.bank.recipe import Recipe, Request
from srm_drill.generate import balance
from srm_drill.generate.guessing import (
    OPTIONS,
    cues_of,
    fair_prices,
    has_most,
    leads_in,
    leads_of,
    shares_at,
)
from srm_drill.generate.plan import plan_drill
from srm_drill.generate.problem import ProblemDrawer
from srm_drill.generate.slots import case_groups
from srm_drill.generate.stream import RandomStream

STORED = Path(balance.__file__).with_name("prices.npz")
# For a question: as a rule, and at least. Then for all that share a problem number.
PROBLEMS, FEWEST_PROBLEMS, MOST_DRAWS = 500, 150, 5000
SEARCHES, RULES_A_SEARCH, SETS_A_SEARCH = 4, 20, 2000
ROUNDS, LEAK = 60, 0.0007
# A rule of two steps is priced if it beats chance by this much.
WORTH_PRICING = 0.03
BANK = Bank()

# The features and the merits of the sets that were tried for one problem.
Tried = tuple[np.ndarray, np.ndarray]


def requests_for(type_id: str) -> Iterator[Request]:
    """One for each set of cases that share a problem number, at each of the usual sizes."""
    kind = BANK.problem_type(type_id)
    spans = [range(kind.ranges[name][0], kind.ranges[name][1] + 1) for name in kind.sizes]
    fewest, most = (
        (kind.classes[0], kind.ranges.get(CLASSES, kind.classes)[1]) if kind.classes else (0, 0)
    )
    for classes, *sizes in () if kind.poses else product(range(fewest, most + 1), *spans):
        ranges = {name: (size, size) for name, size in zip(kind.sizes, sizes, strict=True)}
        for group in case_groups(kind, kind.cases_for(classes)):
            yield Request(type_id, case=tuple(group), classes=classes or None, ranges=ranges)


def tried_sets(request: Request) -> dict[str, list[Tried]]:
    tried = defaultdict(list)

    def record(question: str, features: np.ndarray, merits: np.ndarray) -> np.ndarray:
        # Only the order of a feature's values matters, and that takes a byte.
        order = (features[:, :, None] > features[:, None]).sum(axis=2, dtype=np.int8)
        tried[question].append((order, merits.astype(np.float32)))
        return np.ones_like(merits)

    drill = plan_drill(Recipe((request,)), BANK, style="choice", seed=0)
    (slot,), seed, drawn = drill.slots, crc32(repr(request).encode()), 0
    # With its name for its prices, a question's sets are tried as they will be once it has some.
    with patch.multiple(balance, probabilities=record, standing_prices=str):
        while drawn < max(FEWEST_PROBLEMS, PROBLEMS * len(tried)) or (
            drawn < MOST_DRAWS and any(len(some) < FEWEST_PROBLEMS for some in tried.values())
        ):
            case = slot.cases[drawn % len(slot.cases)]
            ProblemDrawer(drill, slot, RandomStream(seed, drawn), ()).draw(case, ())
            drawn += 1
    return tried


def best_two_step_rules(cues: np.ndarray) -> list[tuple[int, bool, int]]:
    """Those that do best on these sets, with no two alike in either step."""
    most = has_most(cues)
    keeps = np.concatenate((most, ~most))
    # A rule that drops the key scores nothing, and one that drops all five scores by chance.
    scores = np.outer((~keeps.any(axis=1)).sum(axis=1), np.full(len(cues), 1 / OPTIONS))
    for others in product((False, True), repeat=OPTIONS - 1):
        kept = np.array((True, *others))[:, None]
        wins = leads_in(cues[:, kept.ravel()]).astype(np.float32) + 1 / OPTIONS
        scores += (keeps == kept).all(axis=1).astype(np.float32) @ wins.T
    leads, rules = scores / cues.shape[2] - 1 / OPTIONS, []
    while len(rules) < RULES_A_SEARCH and leads.max() > WORTH_PRICING:
        keep, second = np.unravel_index(leads.argmax(), leads.shape)
        rules.append((keep % len(cues), keep >= len(cues), second))
        leads[keep] = leads[:, second] = 0
    return rules


def fitted(problems: list[Tried]) -> balance.Priced:
    features, merits = zip(*problems, strict=True)
    cues, merits = cues_of(np.concatenate(features, axis=2)), np.concatenate(merits)
    generator, prices = np.random.default_rng(0), np.zeros(0, np.float32)
    # By their leads, so that rules which always agree are priced once.
    rules: dict[bytes, tuple[int, bool, int]] = {}
    new = [(0, False, cue) for cue in range(1, len(cues))]
    for searches_left in range(SEARCHES, -1, -1):
        for rule in new:
            if (lead := leads_of(np.array([rule]), cues).astype(np.float32)).any():
                rules.setdefault(lead.tobytes(), rule)
        leads = np.frombuffer(b"".join(rules), np.float32).reshape(len(rules), merits.size)
        prices = np.pad(prices, (0, len(rules) - len(prices)))
        prices = fair_prices(leads, merits, prices, ROUNDS, LEAK)
        if searches_left:
            shares = shares_at(prices, leads, merits).ravel().astype(float)
            drawn = generator.choice(shares.size, SETS_A_SEARCH, p=shares / shares.sum())
            new = best_two_step_rules(cues[:, :, drawn])
    units = np.round(prices / balance.PRICE_UNIT)
    return np.column_stack((list(rules.values()), units)).astype(np.int16)[units != 0]


def prices_for(request: Request) -> dict[str, balance.Priced]:
    with threadpool_limits(1):
        tried = tried_sets(request)
        return {name: fitted(some) for name, some in tried.items() if len(some) >= FEWEST_PROBLEMS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("types", nargs="*")
    types = parser.parse_args().types or list(BANK.headings)
    requests = [request for type_id in types for request in requests_for(type_id)]
    stored = balance.stored_prices().items()
    prices = {name: priced for name, priced in stored if name.split()[0] not in types}
    with Pool() as pool:
        for found in pool.imap_unordered(prices_for, requests):
            print(*found, sep="\n", flush=True)
            prices |= found
    np.savez_compressed(STORED, **dict(sorted(prices.items())))


if __name__ == "__main__":
    main()
