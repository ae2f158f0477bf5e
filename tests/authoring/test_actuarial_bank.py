"""A bank on a topic outside the exam, written from the manual: annuities and Poisson counts."""

import re
from itertools import compress
from math import exp, factorial, log
from pathlib import Path
from shutil import copytree

import pytest
from bank_folder import checked_faults, verdicts, write_bank
from running import pdf_pages, read_key, refusal, run

from srm_drill.bank.bank import Bank
from srm_drill.bank.recipe import Recipe, Request
from srm_drill.core.exact import fraction
from srm_drill.generate.plan import plan_drill
from srm_drill.generate.sheets import add_sheets

BANK = Path(__file__).parents[1] / "frozen" / "0.2" / "bank"
ANNUITY = "types/annuity.toml"


def changed(tmp_path, file, old, new):
    text = (BANK / file).read_text(encoding="utf-8")
    assert old in text
    return write_bank(copytree(BANK, tmp_path / "bank"), {file: text.replace(old, new)})


def annuity_answers(given):
    first = int(given["timing"] == "end")
    rate, years = fraction(given["i"]), range(first, first + int(given["n"]))
    factor = float(sum((1 + rate) ** -year for year in years))
    return {"factor": factor, "pv": round(int(given["payment"]) * factor, 2)}


def poisson_answers(given):
    values = {name: float(fraction(text)) for name, text in given.items()}
    mean = values.get("lambda") or -log(values["p-none"])
    tail = [exp(-mean) * mean**count / factorial(count) for count in range(int(given["k"]), 60)]
    return {"lambda": mean, "exactly": tail[0], "at-least": sum(tail)}


def test_a_topic_with_few_statements_is_drilled_by_its_calculations(tmp_path):
    options = "--topic", "exam-p-fm", "--problems", 6, "--sheets", 4, "--format", "json"
    run("make", tmp_path / "w", "--bank", BANK, "--seed", 1, *options)
    for problem in (problem for sheet in read_key(tmp_path / "w") for problem in sheet["problems"]):
        oracle = {"annuity": annuity_answers, "poisson-claims": poisson_answers}[problem["type"]]
        for part in problem["parts"]:
            assert part["shown"] == f"{oracle(problem['given'])[part['asks']]:.4f}"


@pytest.fixture(scope="module")
def drill(tmp_path_factory):
    folder = tmp_path_factory.mktemp("actuarial") / "w"
    formats = "--format", "pdf", "--format", "json"
    run("make", folder, "--bank", BANK, "--recipe", "mix", "--seed", 1, *formats)
    return folder


def test_own_numbers_are_told_in_a_story_when_none_is_plain(drill):
    text = " ".join(" ".join(pdf_pages(drill / "handouts/worksheets.pdf")).split())
    assert "claims in a month is Poisson" in text and "exactly 3 claims" in text


def test_only_a_key_with_scores_says_how_they_may_be_scaled(drill, tmp_path):
    run("make", tmp_path / "w", "--type", "weighted-vote", "--problems", 1)
    with_scores, without = (pdf_pages(d / "keys/key.pdf")[0] for d in (tmp_path / "w", drill))
    assert "divided by k" in with_scores and "divided by k" not in without


def test_three_statements_are_enough_to_pin_two_whatever_the_seed():
    bank, request = Bank(BANK), Request("statements", statements=("due-larger", "poisson-variance"))
    for seed in range(12):
        drill, _ = add_sheets(plan_drill(Recipe((request,)), bank, seed=seed), [None])
        (problem,) = drill.sheets[0].problems
        assert set(problem.quoted) == {*request.statements, "poisson-sum"}
        # Two of the three are true, which only the options of this case name.
        true = [name != "poisson-variance" for name in problem.quoted]
        pair = " and ".join(compress(("I", "II", "III"), true))
        said = problem.options["ABCDE".index(problem.key[0][0])].text
        assert said == f"{pair} only" if problem.case == "pairs" else "is not given" in said


def test_cents_are_right_and_a_named_mistake_is_followed_through(drill, tmp_path):
    answers = {"1a": "6.3334", "1b": "$6,333.38", "2a": "0.4318", "2b": "0.0087", "2c": "0.5"}
    assert verdicts(drill, tmp_path, answers)[:4] == [
        ("right", []),
        ("right", []),
        ("wrong", ["common-log"]),
        ("follow-through", []),
    ]


def test_a_due_annuity_has_its_two_dots_and_its_check_says_the_value_once():
    said = run("bank", "preview", "annuity", BANK, "--case", "due", "--samples", 1).stdout
    assert "a\u0308" in said and "ddot" not in said
    assert re.search(r"same factor: [\d.]+ ≈ \(", " ".join(said.split()))


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("round(value, 2)", "value", "prompt: it says 'nearest cent'"),
        ('"factor == ', '"factor / (n - n) == ', "so it checks nothing: it divides by zero"),
    ],
)
def test_faults_that_show_only_in_drawn_problems(tmp_path, old, new, says):
    (fault,) = checked_faults(changed(tmp_path, ANNUITY, old, new), "--type", "annuity")
    assert fault.startswith(ANNUITY) and says in fault


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("topics.toml", "title", "titel"),
        ("stories.toml", "numbers = { typical = 2 }", "number = 2"),
    ],
)
def test_what_a_faulty_file_defines_is_not_said_to_be_missing_elsewhere(tmp_path, file, old, new):
    bank = changed(tmp_path, file, old, new)
    (bank / "statements.toml").write_text("due-larger = 1", encoding="utf-8")
    faults = checked_faults(bank)
    assert [fault.partition(",")[0] for fault in faults] == [file, "statements.toml"]


def test_too_few_statements_are_refused_with_the_remedy(tmp_path):
    options = "--bank", BANK, "--type", "which-statement", "--topic", "exam-p-fm"
    assert "Add statements with other ideas" in refusal("make", tmp_path / "w", *options)
