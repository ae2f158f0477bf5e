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
from srm_drill.answers.marking import mark_problem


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
        (("", "", "", "0.6043", "0.2878", "0.1079", "A"), "bbbwwwf"),
        # A slip in one score, which no named mistake explains.
        (("10/7", "3", "3", "", "", "", "tie"), "rrwbbbf"),
        (("10/7", "3", "7", "1/8", "0.2625", "0.6125", "C"), "rrwffff"),
        # The counts taken for scores: dividing them by their total is still work.
        (("2", "2", "1", "0.4", "0.4", "0.2", "tie"), "wwwffff"),
        # Answers that agree with each other, and took no arithmetic.
        (("1", "0", "0", "1", "0", "0", "A"), "wwwwwww"),
        (("0", "0", "5", "0", "0", "1", "C"), "wwwwwww"),
        (("0.5", "0.3", "0.2", "0.5", "0.3", "0.2", "A"), "wwwwwww"),
        (("70", "20", "10", "0.7", "0.2", "0.1", "A"), "wwwwwww"),
        (("", "", "", "0.1", "0.2", "0.7", "C"), "bbbwwww"),
        (("5", "5", "1", "", "", "", "tie"), "wwwbbbw"),
        (("2", "2", "1", "", "", "", "tie"), "wwwbbbw"),
        # What follows must be right to four decimals too.
        (("2.8", "4/3", "0.5", "0.6044", "0.2877", "0.1079"), "wwwwwf"),
        # 1.4283 is not 10/7 rounded, so the key's value is not carried in its place.
        (("1.4283", "3", "7", "0.125", "0.2625"), "wrwff"),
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


@pytest.mark.parametrize(
    ("counts", "typed", "verdict"),
    [
        ("2,15", "0.11765", "right"),
        ("2,15", "0.117647", "right"),
        ("2,15", "0.1177", "wrong"),
        ("2,15", "0.11755", "right"),
        ("5,6", "0.45455", "right"),
        ("5,6", "45.455%", "right"),
        ("7,8", "0.46675", "wrong"),
        ("1,6", "0.14295", "wrong"),
    ],
)
def test_an_entry_is_never_rounded_twice(counts, typed, verdict):
    exercise = srm_drill.solve("ordinary-vote", {"counts": counts}).exercise
    assert mark_problem(exercise, {"1a": typed})[0].verdict == verdict


def test_a_value_is_carried_as_typed_unless_it_rounds_the_exact_one():
    exercise = srm_drill.solve("balanced-weights", {"class-counts": "390,260"}).exercise

    def verdicts(weight, total):
        marks = mark_problem(exercise, {"1a": weight, "1b": "1.25", "1c": total})
        return marks[0].verdict, marks[2].verdict

    assert verdicts("0.8333", "324.9870") == ("right", "right")
    assert verdicts("0.8334", "325.0260") == ("wrong", "follow-through")
    # 0.8336 is not 0.83, so the total that 0.83 would give does not follow from it.
    assert verdicts("0.83", "323.7") == ("wrong", "follow-through")
    assert verdicts("0.8336", "323.7") == ("wrong", "wrong")


def test_a_mistaken_value_is_recognized_only_within_half_a_unit(mark):
    # With the ratio inverted, B's score is 4/3. The probabilities here are those of 14/5, 4/3, 1/2.
    exactly = ("84/139", "40/139")
    assert [m.verdict for m in mark("2.8", "1.3333", "0.5", *exactly)][3:] == ["follow-through"] * 2
    assert mark("2.8", "1.3329", "0.5", *exactly)[4].verdict == "wrong"


def test_a_score_on_the_other_scale_is_named(mark):
    assert "mixed-scales" in mark("10/7", "3", "0.4")[2].mistakes


def test_follow_through_from_the_exact_value_behind_a_rounded_one(tmp_path):
    folder, _ = fixed_drill(tmp_path, ("1,2", "0.10,0.90", "0.70,0.30"))
    scores = [Fraction(1, 7), Fraction(6)]
    typed = {"1b": "0.1429", "1c": "6", "1d": str(scores[0] / sum(scores))}
    assert srm_drill.grade(folder, typed).sheets[0].marks[0][3].verdict == "follow-through"


@pytest.mark.parametrize(
    ("trend", "verdict"),
    [("-2.8458", "follow-through"), ("-2.8459", "follow-through"), ("-2.8460", "wrong")],
)
def test_after_a_slip_a_result_may_be_carried_rounded_or_whole(trend, verdict):
    given = {"series": "75,74,78,60,60,60,60", "window": "4"}
    exercise = srm_drill.solve("moving-average", given).exercise
    # The first average is 71.75. With this slip, the four average 64.26875.
    answers = ("64.575", "68", "64.5", "60", "64.2688", trend)
    parts = [p for p in exercise.slot.parts if p.asks in ("smoothed", "double-smoothed", "trend")]
    typed = {part.id: text for part, text in zip(parts, answers, strict=True)}
    verdicts = [mark.verdict for mark in mark_problem(exercise, typed) if mark.id in typed]
    assert verdicts[4:] == ["follow-through", verdict]


@pytest.mark.parametrize(("share", "earned"), [("0", 0), ("1", 1), ("1/4", 0.25), ("75%", 0.75)])
def test_the_follow_through_share_is_the_instructors(tmp_path, share, earned):
    folder, _ = fixed_drill(tmp_path, VOTE)
    path = answer_list(tmp_path, "a.txt", {"1b": "2.8", "1c": "4/3", "1d": "0.5", "1h": "A"})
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
