"""How far five-choice problems can be guessed from their options. Chance is 20%.

    python benchmarks/guessing.py [TYPE ...] [--variants 1000] [--seed 1] [--save FILE]

For each type it prints the best of the rules in tests/engine/guessing_rules.py; the score of a
logistic regression on all those rules, trained on that type and scored on variants held out; the
share of wrong options that name a mistake; and the processor time to draw one problem.
"""

import argparse
import sys
import time
from pathlib import Path
from zlib import crc32

import numpy as np
from msgspec.json import encode
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from srm_drill.bank.bank import Bank

sys.path.append(str(Path(__file__).parents[1] / "tests" / "engine"))
from guessing_rules import drawn, picks, printed, score

FOLDS = 2


def learned_score(picked: list[np.ndarray], keys: np.ndarray) -> float:
    rules = np.stack([one / one.sum(axis=1, keepdims=True) for one in picked], axis=2)
    is_key, worth = keys[:, None] == np.arange(5), np.zeros((len(keys), 5))
    for fold in range(FOLDS):
        held = np.arange(len(keys)) % FOLDS == fold
        model = LogisticRegression(C=0.3, tol=1e-3, max_iter=500)
        model.fit(np.concatenate(rules[~held]), is_key[~held].ravel())
        worth[held] = model.decision_function(np.concatenate(rules[held])).reshape(-1, 5)
    return score(worth == worth.max(axis=1, keepdims=True), keys)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("types", nargs="*")
    parser.add_argument("--variants", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--save", type=Path, help="a file for every problem's options, as JSON lines"
    )
    asked, bank = parser.parse_args(), Bank()
    print(f"{'type':28}{'rule':>7}{'learned':>9}{'named':>7}{'ms':>6}  best rule")
    for type_id in asked.types or bank.headings:
        started = time.process_time()
        seed = asked.seed + crc32(type_id.encode())
        exercises = list(drawn(bank, type_id, "choice", asked.variants, seed, numbers=20))
        each = (time.process_time() - started) / len(exercises) * 1000
        problems, keys = printed(exercises)
        rules = picks(problems)
        best, name = max((score(picked, keys), name) for name, picked in rules.items())
        learned = learned_score(list(rules.values()), keys)
        named = sum(bool(o.mistakes) for e in exercises for o in e.problem.options) / 4 / len(keys)
        print(f"{type_id:28}{best:7.1%}{learned:9.1%}{named:7.0%}{each:6.1f}  {name}", flush=True)
        if asked.save:
            with asked.save.open("ab") as file:
                file.write(encode({type_id: [e.problem for e in exercises]}) + b"\n")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
