import re
from fractions import Fraction

import pytest
from bank_types import FIRST_TYPES
from graded_class import (
    VOTE,
    VOTE_KEY,
    answer_list,
    answer_table,
    by_id,
    drawn_drill,
    fixed_drill,
    parts_of,
    right_answers,
)
from marking_cases import CASES
from running import refusal, run, run_json

import srm_drill


@pytest.mark.parametrize("given", CASES, ids=" ".join)
def test_each_worked_case_gets_its_verdict(tmp_path, given):
    folder, (sheet,) = fixed_drill(tmp_path, given)
    ids = {
        ":".join(filter(None, [part["asks"], part.get("class")])): part["id"]
        for part in parts_of(sheet)
    }
    for case in CASES[given]:
        typed = {"1a": "A"} | {ids[name]: text for name, text in (case.also or {}).items()}
        typed[ids[case.part]] = case.typed
        table = answer_table(tmp_path, "answers.csv", {sheet["sheet"]: typed})
        part = by_id(run_json("grade", folder, table)["sheets"][0])[ids[case.part]]
        assert part["verdict"] == case.verdict, case
        assert part["earned"] == {"right": 1, "follow-through": 0.5}.get(case.verdict, 0), case
        assert case.mistake is None or case.mistake in part["mistakes"], case


@pytest.fixture(scope="module")
def mark(tmp_path_factory):
    """The marks for the usual vote, with these answers from 1b on and the rest blank."""
    folder, _ = fixed_drill(tmp_path_factory.mktemp("vote"))

    def mark(*answers):
        typed = dict(zip(list(VOTE_KEY)[1:], answers, strict=False))
        return srm_drill.grade(folder, typed).sheets[0].marks[0][1 : 1 + len(answers)]

    return mark


@pytest.mark.parametrize(
    ("answers", "verdicts"),
    [
        # Scores on the scale of local fractions.
        (("2/7", "0.6", "0.4", "2/9", "7/15", "14/45", "B"), "rrrrrrr"),
        # The scale that most scores use is the one that counts.
        (("10/7", "0.6", "0.4"), "wrr"),
        (("10/7", "3", "0.4"), "rrw"),
        (("", "0.6", ""), "brb"),
        (("2/7", "3", ""), "wrb"),
        # The ratio inverted, and all that follows from it.
        (("2.8", "1.3333", "0.5", "0.6043", "0.2878", "0.1079", "A"), "wwwffff"),
        # The winner may follow from the probabilities alone.
        (("", "", "", "0.1", "0.2", "0.7", "C"), "bbbwwwf"),
        (("5", "5", "1", "", "", "", "tie"), "wwwbbbf"),
        # An answer that is right stays right, whatever came before.
        (("9", "1", "1", "0.2222", "", "", "B"), "wwwrbbr"),
        # Nothing follows from blank, unreadable, negative or equal values.
        (("1", "", "3", "0.25"), "wbww"),
        (("1", "x", "3", "0.25"), "wuww"),
        (("2", "-1", "3", "0.5"), "wwww"),
        (("1", "1", "1", "1/3", "", "", "tie"), "wwwwbbw"),
        # Nor does another winner follow from right scores.
        (("10/7", "3", "2", "", "", "", "A"), "rrrbbbw"),
    ],
)
def test_scales_and_follow_through(mark, answers, verdicts):
    assert "".join(one.verdict[0] for one in mark(*answers)) == verdicts


def test_a_score_on_the_other_scale_is_named(mark):
    assert "mixed-scales" in mark("10/7", "3", "0.4")[2].mistakes


def test_follow_through_from_the_exact_value_behind_a_rounded_one(tmp_path):
    folder, _ = fixed_drill(tmp_path, ("1,2", "0.10,0.90", "0.70,0.30"))
    scores = [Fraction(1, 7), Fraction(6)]
    typed = {"1b": "0.1429", "1c": "6", "1d": str(scores[0] / sum(scores))}
    assert srm_drill.grade(folder, typed).sheets[0].marks[0][3].verdict == "follow-through"


@pytest.mark.parametrize(("share", "earned"), [("0", 0), ("1", 1), ("1/4", 0.25), ("75%", 0.75)])
def test_the_follow_through_share_is_the_instructors(tmp_path, share, earned):
    folder, _ = fixed_drill(tmp_path, VOTE)
    path = answer_list(tmp_path, "a.txt", {"1b": "1", "1c": "1", "1d": "8", "1h": "C"})
    assert (
        run_json("grade", folder, path, "--follow-through", share)["sheets"][0]["earned"] == earned
    )
    assert run_json("regrade", folder)["sheets"][0]["earned"] == earned


@pytest.mark.parametrize("share", ["50", "-0.1", "half", ""])
def test_a_share_outside_0_to_1_is_refused(tmp_path, share):
    folder, _ = fixed_drill(tmp_path)
    path = answer_list(tmp_path, "a.txt", VOTE_KEY)
    assert "from 0 to 1" in refusal("grade", folder, path, "--follow-through", share)
    assert not (folder / "results").exists()


@pytest.mark.parametrize("style", ["written", "choice"])
@pytest.mark.parametrize("type_id", FIRST_TYPES)
def test_every_printed_key_earns_full_marks_and_other_answers_do_not(tmp_path, type_id, style):
    folder = tmp_path / "drill"
    key = drawn_drill(folder, "--type", type_id, "--style", style, "--problems", 2, "--sheets", 4)

    def earned(answer):
        typed = {s["sheet"]: {p["id"]: answer(p) for p in parts_of(s)} for s in key}
        marked = run_json("grade", folder, answer_table(tmp_path, "a.csv", typed))
        assert "unreadable" not in str(marked)
        return [sheet["earned"] / sheet["possible"] for sheet in marked["sheets"]]

    def exact(part):
        value = part["exact"]
        if isinstance(value, list):
            return " & ".join(value)
        return value if value.replace("/", "").isdigit() else part["shown"]

    def other(part):
        if part["shown"][0].isdigit():
            return "987654.3"
        return "B" if part["shown"] == "A" else "A"

    assert earned(lambda part: part["shown"]) == [1] * 4
    assert earned(exact) == [1] * 4
    assert max(earned(other)) <= 0.25  # a winner may follow from a wrong one
    screen = run("grade", folder, tmp_path / "a.csv", "--sheet", key[0]["sheet"]).stdout
    for part, shown in right_answers(key[0]).items():
        assert re.search(rf"  {part} .*\(key: .*{shown.removesuffix('.0000')}", screen)


def test_the_mistake_that_explains_the_most_parts_is_named_first(tmp_path):
    folder, _ = fixed_drill(tmp_path)
    marks = srm_drill.grade(folder, {"1b": "2", "1c": "2", "1d": "10"}).sheets[0].marks[0]
    assert marks[3].mistakes == ("rare-class-inflated", "ignored-target")


@pytest.mark.parametrize(
    ("typed", "mistakes"),
    [
        ("0.4", ("skipped-adjustment",)),
        ("0.5", ("tie-broken-first",)),
        ("0.466", ("too-few-decimals", "truncated")),
    ],
)
def test_a_far_off_answer_is_not_taken_for_a_slip_of_form(typed, mistakes, tmp_path):
    folder, _ = fixed_drill(tmp_path)
    assert srm_drill.grade(folder, {"1f": typed}).sheets[0].marks[0][5].mistakes == mistakes
