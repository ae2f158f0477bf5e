"""The true and false statements: their labels, their wording and the ideas that part them."""

import tomllib
from functools import cache
from itertools import combinations

import pytest
from statement_facts import FACTS

from srm_drill.bank.files import BUILT_IN, STATEMENTS, built_in_table
from srm_drill.document.markup import parse_text

LESSONS = sorted(BUILT_IN.glob("*/statements/*.toml"))


def read(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def statements():
    return built_in_table(STATEMENTS)


@pytest.mark.parametrize("facts", FACTS)
def test_labels_agree_with_computation(facts):
    computed = {name: bool(truth) for name, truth in facts()}
    assert {name: statements()[name]["true"] for name in computed} == computed


def test_all_wording_parses():
    assert len(statements()) >= 600
    for entry in statements().values():
        parse_text(entry["text"])
        parse_text(entry["explanation"])


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_any_two_statements_leave_a_true_and_a_false_third(path):
    """A problem quotes three statements that share no idea, and draws them one at a time."""
    entries = [(set(entry["ideas"]), entry["true"]) for entry in read(path).values()]
    for (first, _), (second, _) in combinations(entries, 2):
        if first.isdisjoint(second):
            taken = first | second
            assert {true for ideas, true in entries if taken.isdisjoint(ideas)} == {True, False}
