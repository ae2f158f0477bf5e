import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import sympy
import vote_oracle
from bank_types import FIRST_TYPES, problem_type
from hypothesis import assume, given
from hypothesis import strategies as st
from running import refusal, run, run_json, run_process
from sklearn.metrics import log_loss
from sklearn.neighbors import KNeighborsClassifier
from sklearn.utils.class_weight import compute_class_weight

import srm_drill

SOLVED = json.loads(Path(__file__).with_name("solved.json").read_bytes())
COMPUTED = [name for name in FIRST_TYPES if not problem_type(name).poses]


def exact(problem, asks):
    keys = [part["exact"] for part in problem["parts"] if part["asks"] == asks]
    return [value for key in keys for value in ([key] if isinstance(key, str) else key)]


@pytest.mark.parametrize("case", SOLVED, ids=lambda case: case["type"])
def test_published_examples(case):
    options = [word for name, value in case["given"].items() for word in (f"--{name}", value)]
    problem = run_json("solve", case["type"], *options)
    assert {asks: exact(problem, asks) for asks in case["expect"]} == case["expect"]


@st.composite
def votes(draw):
    def each(values):
        return draw(st.lists(values, min_size=classes, max_size=classes))

    classes = draw(st.integers(2, 8))
    counts, target = each(st.integers(0, 6)), each(st.integers(0, 4))
    assume(any(vote_oracle.times(counts, target)))
    train = vote_oracle.shares(vote_oracle.numbers(each(st.integers(1, 4))))
    return {
        "counts": counts,
        "train": train,
        "target": vote_oracle.shares(vote_oracle.numbers(target)),
    }


@given(votes())
def test_any_adjusted_vote_agrees_with_the_oracle(numbers):
    solved = srm_drill.solve("prior-adjustment", numbers)
    expected = vote_oracle.prior_adjustment("ABCDEFGH"[: len(numbers["counts"])], **numbers)
    for asks, values in expected.items():
        assert solved.exact(asks) == list(map(str, values))


def test_scikit_learn_agrees_on_votes_without_ties():
    rng, compared = np.random.default_rng(1), 0
    for _ in range(40):
        points, query = rng.integers(-50, 50, (9, 2)), rng.integers(-50, 50, 2)
        labels, k = rng.choice(list("ABC"), 9), int(rng.integers(1, 8))
        numbers = {
            "points": points.tolist(),
            "labels": list(labels),
            "query": query.tolist(),
            "k": k,
        }
        solved = srm_drill.solve("nearest-neighbors", numbers, ["A", "B", "C"])
        if len(solved.exact("winner")) == 1 and len(set(solved.exact("distance"))) == 9:
            model = KNeighborsClassifier(k).fit(points, labels)
            assert solved.exact("winner") == list(model.predict([query]))
            compared += 1
    assert compared > 20


@given(st.lists(st.integers(1, 300), min_size=2, max_size=6))
def test_scikit_learn_agrees_on_balanced_weights(sizes):
    classes = np.arange(len(sizes))
    theirs = compute_class_weight("balanced", classes=classes, y=np.repeat(classes, sizes))
    ours = srm_drill.solve("balanced-weights", {"class-counts": sizes}).exact("weight")
    assert [float(Fraction(weight)) for weight in ours] == pytest.approx(theirs)


@given(st.lists(st.tuples(st.integers(1, 99), st.integers(1, 20)), min_size=1, max_size=6))
def test_scikit_learn_agrees_on_weighted_log_loss(rows):
    probabilities, weights = [p / 100 for p, _ in rows], [w for _, w in rows]
    theirs = log_loss([1] * len(rows), probabilities, sample_weight=weights, labels=[0, 1])
    solved = srm_drill.solve("weighted-loss", {"probabilities": probabilities, "weights": weights})
    assert float(sympy.sympify(solved.exact("loss")[0])) == pytest.approx(theirs)


def test_reverse_problems_are_what_sympy_derives_from_the_forward_formulas():
    x, r = sympy.Symbol("x"), sympy.Rational

    def root(equation):
        return [str(value) for value in sympy.solve(equation, x)]

    tie = 11 * (1 - x) / r(13, 20) - 4 * x / r(7, 20)
    solved = srm_drill.solve("break-even-prevalence", {"counts": "11,4", "train": "0.65,0.35"})
    assert solved.exact("prevalence") == root(tie)
    assert srm_drill.solve("break-even-weight", {"counts": "11,4"}).exact("weight") == root(
        4 * x - 11
    )
    q = sympy.Symbol("q")
    expected_loss = -7 * x * sympy.log(q) - (1 - x) * sympy.log(1 - q)
    solved = srm_drill.solve("weighted-output", {"output": "0.6", "weight": 7})
    assert solved.exact("probability") == root(expected_loss.diff(q).subs(q, r(3, 5)))
    assert solved.exact("threshold") == root(expected_loss.diff(q).subs(q, r(1, 2)))


def test_a_solved_vote_shows_its_query_its_k_and_a_legend():
    screen = run(
        "solve", "nearest-neighbors", "--points", "0,0;1,2;3,1;4,4", "--query", "2,5", "--k", 3,
        "--labels", "Red,Green,Green,Red",
    ).stdout  # fmt: skip
    words = " ".join(screen.split())
    assert "(2, 5)" in words and "3 nearest" in words
    assert "R Red" in words and "G Green" in words


def test_roots_stay_exact_and_neighbors_tied_at_the_edge_all_vote():
    problem = run_json(
        "solve", "nearest-neighbors", "--points", "-1,1;1,1;2,2", "--labels", "x,y,X",
        "--query", "0,0", "--k", 1,
    )  # fmt: skip
    assert exact(problem, "distance") == ["sqrt(2)", "sqrt(2)", "2*sqrt(2)"]
    assert exact(problem, "winner") == ["x", "y"]


@pytest.mark.parametrize(
    ("rule", "winner"),
    [("none", ["A", "B"]), ("nearest", ["B"]), ("Drop Farthest", ["A"]), ("order:C,A,B", ["A"])],
)
def test_tie_rules(rule, winner):
    problem = run_json("solve", "tie-break", "--neighbors", "C,B,A,A,B", "--rule", rule)
    assert exact(problem, "winner") == winner


def test_the_worked_solution_is_printed_with_named_classes():
    done = run_process(
        "solve", "prior-adjustment", "--counts", "2,", "2,", "1", "--train=0.7,1/5,10%",
        "--target", "0.5,0.3,0.2", "--classes", "[red]low,mid,high",
    )  # fmt: skip
    text = " ".join(done.stdout.split())
    assert (done.returncode, done.stderr) == (0, "")
    assert "7/15 ≈ 0.4667" in text
    assert "tie between [red]low and mid" in text
    assert "Common mistake." in text


@pytest.mark.parametrize("type_id", COMPUTED)
def test_a_type_alone_gives_an_example_that_works(type_id):
    example = refusal("solve", type_id).partition("For example: ")[2]
    assert "Answer." in run("solve", type_id, *example.replace('"', "").split()).stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("prior-adjustment --counts 1,2 --train .5,.6 --target .5,.5", "sum to 1.1, but"),
        ("prior-adjustment --counts 1,2 --train 0,1 --target .5,.5", "must be above zero"),
        ("prior-adjustment --counts 1,2,3 --train .5,.5 --target .5,.5", "differ in length"),
        ("prior-adjustment --counts 1,0 --train .5,.5 --target 0,1", "Every score is zero"),
        ("prior-adjustment --counts 1,2 --train 70,30 --target .5,.5", "write 70%"),
        ("ordinary-vote --counts 0,0", "all zero"),
        ("ordinary-vote --counts 1.5,2", "whole number"),
        ("ordinary-vote --counts 1,-2", "0 or more"),
        ("ordinary-vote --counts 4", "2 to 8 classes"),
        ("ordinary-vote --counts 1,1,1,1,1,1,1,1,1", "2 to 8 classes"),
        ("ordinary-vote --counts 1,,2", "empty entry"),
        ("ordinary-vote --counts 9**9**9,1", "is not one number"),
        (f"ordinary-vote --counts {'9' * 31},1", "more than 30 digits"),
        ("ordinary-vote --count 1,2", "Did you mean counts?"),
        ("ordinary-vote --counts 1 2", "stands alone"),
        ("ordinary-vote --counts 1,2 --classes x,X", "each needs its own name"),
        ("ordinary-vote --counts 1,2 --classes x,y,z", "differ in length"),
        ("ordinary-vot --counts 1,2", "Did you mean ordinary-vote?"),
        ("weighted-vote --counts 1,2 --weights 0,1", "above zero"),
        ("tie-break --neighbors A,B --rule nerest", "Did you mean nearest?"),
        ("tie-break --neighbors A,B --order A", "every class once"),
        (f"tie-break --neighbors {'A,B,' * 101}", "the limit is 200"),
        (
            "nearest-neighbors --points 1,2;3 --labels A,B --query 0,0 --k 1",
            "rows differ in length",
        ),
        ("nearest-neighbors --points 1;3 --labels A,B --query 0 --k 3", "only 2 points"),
        ("sampling-design --counts 9,1 --train-counts 5,5 --target .5,.5", "more neighbors"),
        ("break-even-weight --counts 3,0", "never breaks even"),
        ("break-even-weight --counts 3,1,1", "exactly 2"),
        ("fewest-neighbors --k 5 --train .5,.5 --target 1,0", "no number of neighbors"),
        ("weighted-output --output 1 --weight 2", "below 1"),
        ("statements", "no numbers"),
    ],
)
def test_impossible_givens_are_refused_in_plain_words(line, cause):
    assert cause in refusal("solve", *line.split())


def test_a_result_that_divides_by_zero_is_named():
    options = ("forecast-evaluation", "--series", "4,0,6", "--forecasts", "3,1,4")
    problem = run_json("solve", *options)
    assert (problem["undefined"], exact(problem, "mse")) == (["mpe", "mape"], ["2"])
    printed = " ".join(run("solve", *options).output.split())
    assert "mpe and mape would mean dividing by zero" in printed
    assert "undefined" not in run_json("solve", *options[:2], "4,2,6", *options[3:])


def test_a_word_from_the_textbook_leads_to_its_type():
    assert "Did you mean split-impurity?" in refusal("solve", "gini")
