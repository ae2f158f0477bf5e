"""How far five-choice problems can be guessed from their options. Chance is 20%.

    python benchmarks/guessing.py [TYPE ...] [--variants 1000] [--seed 1] [--save FILE]

For each type it draws so many variants to study and as many to be scored on. It prints the best of
the one-step rules in tests/engine/guessing_rules.py; the score of the two-step rule that did best
in study; that of a logistic regression on the one-step rules, trained in study; the share of wrong
options that name a mistake; and the processor time to draw one problem.
"""

import argparse
import sys
import time
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from zlib import crc32

import numpy as np
from msgspec.json import encode
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from srm_drill.bank.bank import Bank

sys.path.append(str(Path(__file__).parents[1] / "tests" / "engine"))
from guessing_rules import best_rule, best_two_step_rule, drawn, picks, printed, score

Sample = tuple[list[list[str]], np.ndarray]


def learned_score(seen: Sample, unseen: Sample) -> float:
    (problems, keys), (others, their_keys) = seen, unseen
    picked = picks(problems + others).values()
    rules = np.stack([one / one.sum(axis=1, keepdims=True) for one in picked], axis=2)
    model = LogisticRegression(C=0.3, tol=1e-3, max_iter=500)
    model.fit(np.concatenate(rules[: len(keys)]), (keys[:, None] == np.arange(5)).ravel())
    worth = model.decision_function(np.concatenate(rules[len(keys) :])).reshape(-1, 5)
    return score(worth == worth.max(axis=1, keepdims=True), their_keys)


def measured(asked: argparse.Namespace, type_id: str) -> tuple[str, bytes]:
    """The type's line of the table, and its problems as JSON."""
    bank, seed, started = Bank(), asked.seed + crc32(type_id.encode()), time.process_time()
    with threadpool_limits(1):
        studied, exercises = (
            list(drawn(bank, type_id, "choice", asked.variants, 2 * seed + half, numbers=50))
            for half in (0, 1)
        )
        each = (time.process_time() - started) / len(studied + exercises) * 1000
        seen, unseen = printed(studied), printed(exercises)
        (one, _), (two, name) = best_rule(*unseen), best_two_step_rule(seen, unseen)
        learned = learned_score(seen, unseen)
    named = np.mean([sum(bool(o.mistakes) for o in e.problem.options) / 4 for e in exercises])
    line = f"{type_id:28}{one:7.1%}{two:7.1%}{learned:9.1%}{named:7.0%}{each:6.1f}  {name}"
    return line, encode({type_id: [exercise.problem for exercise in exercises]})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("types", nargs="*")
    parser.add_argument("--variants", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--save", type=Path, help="a file for every problem's options, as JSON lines"
    )
    asked = parser.parse_args()
    print(f"{'type':28}{'one':>7}{'two':>7}{'learned':>9}{'named':>7}{'ms':>6}  two steps")
    with Pool() as pool:
        for line, problems in pool.imap(partial(measured, asked), asked.types or Bank().headings):
            print(line, flush=True)
            if asked.save:
                with asked.save.open("ab") as file:
                    file.write(problems + b"\n")


if __name__ == "__main__":
    main()
