"""Trees typed by a person, and what their solutions say."""

import pytest
from running import refusal, run, run_json

from srm_drill.formula.evaluation import Evaluator
from srm_drill.formula.parsing import parse

TREE = "1,4,2,3;0,10,0,0;2,6,4,5;0,25,0,0;1,8,6,7;0,40,0,0;0,55,0,0"


def answers(type_id, asks, *options):
    parts = run_json("solve", type_id, *options)["parts"]
    return [float(part["shown"]) for part in parts if part["asks"] == asks]


def words(*arguments):
    return " ".join(run("solve", *arguments).stdout.split())


@pytest.mark.parametrize(("sign", "expected"), [("<", 40), (">=", 40), ("<=", 10), (">", 10)])
def test_a_value_at_the_cut_follows_the_sign(sign, expected):
    options = ("--tree", TREE, "--queries", "4,6", "--sign", sign)
    assert answers("tree-prediction", "prediction", *options) == [expected]


def test_a_solution_tells_each_path_and_draws_the_tree_in_place_of_its_table():
    said = words("tree-prediction", "--tree", TREE, "--queries", "3,9;5,2")
    assert "I: X1 is 3, so “X1 < 4” is true." in said
    assert "II: X1 is 5, so “X1 < 4” is false; X2 is 2, so “X2 < 6” is true." in said
    assert "[X1 < 8]" in said
    assert "0 10 0 0" not in said.replace(",", " ")


def test_a_region_keeps_the_tightest_of_its_inherited_bounds():
    said = words("tree-regions", "--tree", TREE)
    assert "4 ≤ X1 < 8 and X2 ≥ 6, where the prediction is 40." in said
    assert "4: X1 ≥ 8 and X2 ≥ 6, where the prediction is 55." in said


@pytest.mark.parametrize(
    ("tree", "cause"),
    [
        ("1,4,1,2;0,1,0,0", "branch in row 1"),
        ("1,4,2;0,1,0", "4 numbers in each row"),
        ("3,4,2,3;0,1,0,0;0,2,0,0", "splits on predictor 3"),
        ("0,4,0,0;0,1,0,0", "no branch that leads to row 2"),
    ],
)
def test_a_faulty_tree_is_refused_with_its_cause(tree, cause):
    assert cause in refusal("solve", "tree-prediction", "--tree", tree, "--queries", "1,2")


@pytest.mark.parametrize("points", ["1;2;3;4", "1,2,3,4"])
def test_one_predictor_is_cut_at_every_midpoint_however_it_is_typed(points):
    options = ("--points", points, "--y", "2,4,9,11")
    assert answers("regression-split", "rss", *options) == [26, 4, 26]


def test_a_pure_node_has_no_entropy():
    assert answers("split-impurity", "node-entropy", "--counts", "10,0;5,5") == [0, 0.6931]


def test_inner_nodes_show_their_values():
    options = ("--tree", "1,4,2,3;0,10,0,0;0,25,0,0", "--node-rss", "60,10,25")
    assert "[60]" in words("cost-complexity", *options)
    assert answers("cost-complexity", "first-alpha", *options) == [25]


def test_a_pinwheel_is_found_behind_a_clean_first_cut():
    wheel = "[0,2,0,1], [2,3,0,2], [1,3,2,3], [0,1,1,3], [1,2,1,2]"
    stacked = "[0,3,0,1], [2,3,1,2], [1,3,2,3], [0,1,1,3], [1,2,1,2]"
    for regions, expected in ((wheel, 0), (stacked, 1)):
        formula = parse(f"is_tree_partition([{regions}, [3,4,0,3]])")
        assert Evaluator({}, {}).evaluate(formula) == expected
