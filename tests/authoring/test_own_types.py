"""An instructor's own types, questions and topics, from the file to the marks."""

import re

import pytest
from bank_folder import checked_faults, verdicts, write_bank
from running import pdf_pages, read_key, refusal, run

from srm_drill.core.exact import Fraction, decimal_text
from srm_drill.solver import keys

GAIN = """
title = "Underwriting gain"
summary = "Premium less losses, and its share of premium"
topics = "reserving"
question = "A line earns a premium of {premium}, and pays losses of {losses}."
method = "The gain is what the losses leave of the premium."
VERIFY

[givens]
premium = { kind = "positive", symbol = "P", means = "the premium" }
losses = { kind = "positive", symbol = "L", means = "the losses" }

[draw]
premium = "integer(200, 900)"
losses = "premium + integer(11, 150)"

[steps.gain]
is = "premium - losses"
symbol = "G"
why = "Take the losses from the premium"

[steps.margin]
solves = "gain == margin * premium"
symbol = "m"
why = "Express the gain as a share of premium"

[asks.gain]
prompt = "Find the gain."
label = "Gain"

[asks.margin]
prompt = "Find the margin."
label = "Margin"

[mistakes.sign-reversed]
name = "Sign reversed"
did = "subtracting the premium from the losses"
fix = "A loss is a negative gain."
instead.gain = "WRONG"
"""


def own_bank(folder, verify="losses == premium * (1 - margin)", wrong="losses - premium"):
    text = GAIN.replace("VERIFY", f'verify = "{verify}"').replace("WRONG", wrong)
    topics = '[reserving]\ntitle = "Reserving"\n'
    return write_bank(folder / "bank", {"types/gain.toml": text, "topics.toml": topics})


def made(tmp_path, recipe, *options):
    (tmp_path / "recipe.toml").write_text(recipe)
    run("make", tmp_path / "drill", "--recipe", tmp_path / "recipe.toml", *options)
    return tmp_path / "drill"


def test_an_own_type_is_checked_proved_and_chosen_by_its_own_topic(tmp_path):
    bank = own_bank(tmp_path)
    assert "1 check proved" in run("bank", "check", bank, "--type", "gain").stdout
    run("make", tmp_path / "drill", "--bank", bank, "--topic", "Reserving", "--problems", 3)
    problems = read_key(tmp_path / "drill")[0]["problems"]
    assert {(problem["type"], problem["topic"]) for problem in problems} == {("gain", "reserving")}
    for problem in problems:
        premium, losses = (Fraction(problem["given"][name]) for name in ("premium", "losses"))
        exact = [Fraction(part["exact"]) for part in problem["parts"]]
        assert exact == [premium - losses, (premium - losses) / premium]
    assert "Reserving" in pdf_pages(tmp_path / "drill/handouts/worksheets.pdf")[0]


def test_a_key_that_fails_its_verification_is_never_printed(tmp_path):
    bank = own_bank(tmp_path, verify="losses == premium * (1 + margin)")
    said = refusal("make", tmp_path / "drill", "--bank", bank, "--type", "gain")
    assert "verify" in said and "is not true" in said
    assert not (tmp_path / "drill").exists()
    assert any(fault.startswith("types/gain.toml") for fault in checked_faults(bank))


def test_a_key_that_sympy_contradicts_is_never_printed(tmp_path, monkeypatch):
    monkeypatch.setattr(
        keys, "near", lambda value, near=keys.near: near(value) + Fraction(1, 10**9)
    )
    said = refusal("make", tmp_path / "drill", "--type", "anova-table", "--format", "json")
    assert "SymPy's exact value differs" in said


def test_a_mistake_that_always_equals_the_key_is_named_with_its_remedy(tmp_path):
    (fault,) = checked_faults(own_bank(tmp_path, wrong="-(losses - premium)"))
    assert "types/gain.toml" in fault and "mistakes.sign-reversed" in fault and "excused" in fault


@pytest.mark.parametrize(
    ("value", "shown"),
    [("-1/32", "-0.0313"), ("1/32", "0.0313"), ("-3/160", "-0.0188"), ("-1/30000", "0.0000")],
)
def test_halves_round_away_from_zero(value, shown):
    assert decimal_text(Fraction(value)) == shown


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("-0.0313", "right"),
        ("−1/32", "right"),
        ("-3.125%", "right"),
        ("0.0313", "wrong"),
        ("-0.0314", "wrong"),
    ],
)
def test_a_negative_key_that_lies_half_way(tmp_path, typed, verdict):
    recipe = '[[problem]]\ntype = "gain"\ngiven = { premium = 32, losses = 33 }'
    drill = made(tmp_path, recipe, "--bank", own_bank(tmp_path), "--format", "json")
    assert read_key(drill)[0]["problems"][0]["parts"][1]["shown"] == "-0.0313"
    assert verdicts(drill, tmp_path, {"1a": "-1", "1b": typed})[1][0] == verdict


@pytest.mark.parametrize(("margin", "verdict"), [("0.1429", "follow-through"), ("0.1431", "wrong")])
def test_follow_through_is_held_to_four_decimals(tmp_path, margin, verdict):
    recipe = '[[problem]]\ntype = "gain"\ngiven = { premium = 350, losses = 400 }'
    drill = made(tmp_path, recipe, "--bank", own_bank(tmp_path), "--format", "json")
    first, second = verdicts(drill, tmp_path, {"1a": "50", "1b": margin})
    assert first[0] == "wrong" and "sign-reversed" in first[1] and second[0] == verdict


@pytest.mark.parametrize(
    ("upper", "verdict"),
    # t is 2.228139 exactly, 2.2281 in the exam's table and 2.228 in a book's.
    [("272.8139", "right"), ("272.81", "right"), ("272.8", "right"), ("273", "wrong")],
)
def test_work_from_a_printed_table_is_right(tmp_path, upper, verdict):
    recipe = (
        '[[problem]]\ntype = "coefficient-inference"\n'
        "given = { estimate = 50, se = 100, df = 10, level = 0.95 }"
    )
    drill = made(tmp_path, recipe, "--format", "json")
    (part,) = (p for p in read_key(drill)[0]["problems"][0]["parts"] if p["asks"] == "upper")
    assert part["shown"] == "272.8139"
    found = verdicts(drill, tmp_path, {part["id"]: upper})
    assert [one for one, _ in found if one != "blank"] == [verdict]


def test_own_questions_and_pinned_statements_are_on_every_sheet(tmp_path):
    recipe = """
    [[problem]]
    question = "A Poisson count has mean 2. Find `Pr(N = 0)`."
    answer = 0.135335
    [[problem]]
    question = "Which can set a coefficient to zero? #panic() <b>"
    options = ["Ridge", "The lasso", "Neither"]
    answer = "the lasso"
    [[problem]]
    type = "statements"
    statements = ["bagging-variance"]
    """
    drill = made(tmp_path, recipe, "--sheets", 3)
    for sheet in read_key(drill):
        number, choice, pinned = sheet["problems"]
        assert (number["parts"][0]["shown"], choice["parts"][0]["shown"]) == ("0.1353", "B")
        assert "bagging-variance" in pinned["quoted"] and pinned["topic"] == "trees"
    assert "zero? #panic() <b>" in pdf_pages(drill / "handouts/worksheets.pdf")[0]
    found = verdicts(drill, tmp_path, {"1a": "0.1353", "2a": "A"})
    assert [verdict for verdict, _ in found] == ["right", "wrong", "blank"]


@pytest.mark.parametrize("like", [(), ("--like", "dendrogram"), ("--like", "prior-adjustment")])
def test_a_new_type_works_as_it_stands(tmp_path, like):
    run("bank", "new", "mine", *like, tmp_path / "bank")
    assert "no faults" in run("bank", "check", tmp_path / "bank", "--type", "mine").stdout
    assert "Answer." in run("bank", "preview", "mine", tmp_path / "bank", "--samples", 1).stdout
    assert "already" in refusal("bank", "new", "mine", *like, tmp_path / "bank")


UNEQUAL_CASES = """
[cases.few]
about = "two years"
draw.premium = "repeat(2, integer(200, 900))"

[cases.many]
about = "three years"
draw.premium = "repeat(3, integer(200, 900))"
"""


def test_a_case_with_other_parts_is_never_passed_over_in_silence(tmp_path):
    bank = own_bank(tmp_path)
    file = bank / "types" / "gain.toml"
    text = file.read_text().replace('kind = "positive",', 'kind = "positive", per = "year",')
    text = re.sub(r'label = "(.+)"', r'label = "\1 {each}"\nchoice = "Find \1 {each}."', text)
    file.write_text(text + UNEQUAL_CASES)
    making = ("--bank", bank, "--type", "gain", "--sheets", 12, "--format", "json")
    assert "give the case a `group` of its own" in " ".join(checked_faults(bank))
    assert "give the case a `group` of its own" in refusal("make", tmp_path / "no", *making)
    file.write_text(text + UNEQUAL_CASES + 'group = "longer"\n')
    run("make", tmp_path / "drill", *making, "--problems", 2)
    problems = read_key(tmp_path / "drill")[0]["problems"]
    assert sorted(len(problem["parts"]) for problem in problems) == [4, 6]
