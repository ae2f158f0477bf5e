"""The numbers of real exam questions, and the sets of givens that such questions have.

exam.json names each one's source and the society's published key. Its expected values were
computed with NumPy, SciPy, statsmodels and scikit-learn.
"""

import json
from pathlib import Path

import pytest
from bank_types import problem_type
from running import run, run_json

from srm_drill.bank.variant import applies, variant_of
from srm_drill.generate.plan import with_steps_solved

QUESTIONS, COMBINATIONS = (
    json.loads(Path(__file__).with_name(name).read_bytes())
    for name in ("exam.json", "exam_combinations.json")
)


def value_of(part):
    if "position" in part:
        return f"{part['position']}.0000"
    return {"yes": "1.0000", "no": "0.0000"}.get(part["shown"], part["shown"])


@pytest.mark.parametrize("case", QUESTIONS, ids=lambda case: f"{case['type']}: {case['source']}")
def test_a_real_question_gets_its_answer(case):
    options = [word for name, value in case["given"].items() for word in (f"--{name}", value)]
    parts = run_json("solve", case["type"], *options)["parts"]
    for asks, expected in case["expect"].items():
        found = [value_of(part) for part in parts if part["asks"] == asks]
        assert found == ([expected] if isinstance(expected, str) else expected), asks
    assert "Answer." in run("solve", case["type"], *options).stdout


@pytest.mark.parametrize("case", COMBINATIONS, ids=lambda case: case["type"])
def test_a_real_question_s_givens_settle_what_it_asked(case):
    kind = with_steps_solved(problem_type(case["type"]))
    names = [*case["given"], *(name for name, given in kind.givens.items() if given.default)]
    settled = set()
    for at in range(max(len(kind.givens[name].words) for name in names) or 1):
        words = {name: list(kind.givens[name].words) or [""] for name in names}
        given = {name: choices[at % len(choices)] for name, choices in words.items()}
        given = {name: given[name] for name in names if applies(kind.givens[name].when, given)}
        posed, method, _ = variant_of(kind, given)
        settled.update(name for name in method.asks if not posed.asks[name].choice_only)
    assert settled >= set(case["asks"])
