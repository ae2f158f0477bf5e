"""The practice quiz, with its input piped."""

from functools import cache

import pytest
from bank_types import ALL_TYPES, FIRST_TYPES
from rich.cells import cell_len
from running import refusal, run, run_json, run_process
from students import BANK, drawn, flat, keys, lines, mistaken, stored, wrong

from srm_drill.answers.codes import scaled_key

EVERY_KIND = pytest.mark.parametrize(
    ("type_id", "style"), [(t, style) for t in FIRST_TYPES for style in ("written", "choice")]
)


def quiz(type_id, seed, *typed, problems=1, style="written"):
    options = ("--type", type_id, "--seed", seed, "--problems", problems, "--style", style)
    return run("quiz", *options, input=lines(*typed)).stdout


@cache
def adjustment():
    """A seed and its problem: three classes, scores that differ, and a telling inverted ratio."""
    for seed in range(2000):
        [exercise] = drawn("prior-adjustment", seed)
        scores = keys(exercise)[1:4]
        is_varied = len({*scores, "0.0000"}) == 4 and all(len(s.rstrip("0")) > 3 for s in scores)
        if (
            len(exercise.problem.classes) == 3
            and is_varied
            and mistaken(exercise, 1, "inverted-ratio")
        ):
            return seed, exercise
    raise AssertionError("no such problem")


def credit():
    return stored("SELECT credit FROM outcomes")[-1][0]


@EVERY_KIND
def test_the_printed_keys_are_all_right(type_id, style):
    options = ("--type", type_id, "--seed", 5, "--problems", 3, "--style", style)
    typed = [key for exercise in drawn(type_id, 5, 3, style) for key in keys(exercise)]
    shown = flat(run("quiz", *options, input=lines(*typed)).stdout)
    assert f"{len(typed)} of {len(typed)} parts right at the first try, in 3 problems" in shown
    [row] = [row for row in run_json("progress")["types"] if row["type"] == type_id]
    assert (row["problems"], row["status"]) == (3, "mastered")


@EVERY_KIND
def test_hints_and_worked_steps_fit_80_columns_and_earn_nothing(type_id, style):
    papers = drawn(type_id, 2, 4, style)
    parts = [(exercise, at) for exercise in papers for at in range(len(exercise.slot.parts))]
    typed = [line for part in parts for line in ("hint", wrong(*part), "step")]
    shown = quiz(type_id, 2, *typed, problems=4, style=style)
    assert shown.count("Wrong.") == len(parts)
    assert max(map(len, shown.splitlines())) <= 80
    assert stored("SELECT coverage, credit FROM outcomes") == [(1, 0)] * 4


@pytest.mark.parametrize("type_id", sorted({*ALL_TYPES} - {*FIRST_TYPES}))
def test_each_type_takes_its_keys_and_fits_50_columns(type_id, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    [first] = drawn(type_id, 1)
    shown = quiz(type_id, 1, *keys(first), "hint", "solution", problems=2)
    assert stored("SELECT credit FROM outcomes") == [(1,), (0,)]
    assert [line for line in shown.splitlines() if cell_len(line) > 50] == []


@pytest.mark.parametrize("slip", ["too-few-decimals", "truncated"])
def test_a_slip_of_form_is_asked_again_at_no_cost(slip):
    seed, exercise = next(
        (seed, one)
        for seed in range(100)
        for one in drawn("break-even-weight", seed)
        if mistaken(one, 0, slip)
    )
    shown = quiz("break-even-weight", seed, mistaken(exercise, 0, slip), *keys(exercise))
    assert "Nearly." in shown and "Wrong" not in shown
    assert stored("SELECT credit, made FROM outcomes") == [(1, "")]


def test_yes_or_no_has_one_try():
    seed, exercise, at = next(
        (seed, one, at)
        for seed in range(50)
        for one in drawn("partial-f-test", seed)
        for at in range(len(one.slot.parts))
        if one.kind(at) == "yes-no"
    )
    shown = quiz("partial-f-test", seed, *keys(exercise)[:at], wrong(exercise, at))
    assert "Wrong." in shown and "once more" not in shown and "Answer:" in shown


def test_the_lesson_counts_as_a_hint_and_the_tables_are_free():
    [exercise] = drawn("leverage", 1, style="choice")
    shown = quiz("leverage", 1, "tables t 5", "question", *keys(exercise), style="choice")
    assert "2.5706" in shown and shown.count("(E)") == 2 and credit() == 1
    shown = quiz("leverage", 1, "lesson", *keys(exercise), style="choice")
    assert BANK.lessons["diagnostics"].title in shown and shown.count("(E)") == 2
    assert credit() == 0.5


def test_a_wrong_answer_gets_its_mistake_and_a_second_try_for_half_credit():
    seed, exercise = adjustment()
    right = keys(exercise)
    shown = quiz(
        "prior-adjustment", seed, right[0], mistaken(exercise, 1, "inverted-ratio"), *right[1:]
    )
    before_second_try = shown.split("Score of class A:")[1]
    assert exercise.drill.content.mistakes["inverted-ratio"].name in flat(before_second_try)
    assert right[1] not in before_second_try
    assert credit() == 7.5 / 8
    assert "inverted-ratio" in [m["id"] for m in run_json("progress")["mistakes"]]


def test_a_worked_step_keeps_the_other_classes_for_the_student_at_half_credit():
    seed, exercise = adjustment()
    right = keys(exercise)
    shown = quiz("prior-adjustment", seed, right[0], "987654", "987655", *right[2:])
    step = shown.split("Score of class B:")[0]
    assert "S_A = " in step and right[1] in step
    assert not any(other in step for other in ("S_B", "r_B", "S_C", right[2], right[3]))
    assert credit() == (1 + 0 + 0.5 + 0.5 + 4) / 8


def test_a_shown_score_does_not_force_its_scale_on_the_student():
    seed, exercise = adjustment()
    right = keys(exercise)
    on_fractions = [str(scaled_key(exercise, at)) for at in (2, 3)]
    assert "Wrong" not in quiz(
        "prior-adjustment", seed, right[0], "step", *on_fractions, *right[4:]
    )


def test_the_same_wrong_answer_again_uses_no_try():
    seed, exercise = adjustment()
    right = keys(exercise)
    shown = quiz("prior-adjustment", seed, right[0], "987654", "987654 ", *right[1:])
    assert shown.count("Wrong.") == 1
    assert credit() == 7.5 / 8


def test_mixed_scales_are_named_and_can_be_overcome():
    seed, exercise = adjustment()
    right = keys(exercise)
    quiz("prior-adjustment", seed, *right[:2], str(scaled_key(exercise, 2)), *right[2:])
    assert "mixed-scales" in [mistake["id"] for mistake in run_json("progress")["mistakes"]]
    for _ in range(2):
        quiz("prior-adjustment", seed, *right)
    assert "mixed-scales" not in [mistake["id"] for mistake in run_json("progress")["mistakes"]]


def test_unreadable_answers_cost_nothing():
    seed, exercise = adjustment()
    right = keys(exercise)
    noise = ("", "?", "s", "2+2", "1/0", "[bold]x\x1b[2J", "9" * 5000)
    shown = quiz("prior-adjustment", seed, right[0], *noise, *right[1:])
    assert flat(shown).count("Type one number") == len(noise)
    assert "\x1b" not in shown
    assert credit() == 1
    assert stored("SELECT typed FROM answers") == [(key,) for key in right]


def test_a_hint_shows_no_value_and_halves_the_credit_for_its_question():
    seed, exercise = adjustment()
    right = keys(exercise)
    shown = quiz("prior-adjustment", seed, right[0], "HINT", *right[1:])
    hint = shown.split("Score of class A:")[1]
    assert "S_c = n_c r_c" in hint and right[1] not in hint
    assert credit() == 6.5 / 8


@pytest.mark.parametrize(("word", "shows_keys"), [("solution", True), ("skip", False)])
def test_giving_up_ends_the_problem_and_earns_nothing_more(word, shows_keys):
    seed, exercise = adjustment()
    shown = quiz("prior-adjustment", seed, keys(exercise)[0], word, "quit", problems=3)
    assert ("S_B = " in shown) == shows_keys
    assert "Problem 2 of 3" in shown and "Problem 3 of 3" not in shown
    assert stored("SELECT coverage, credit FROM outcomes") == [(1, 1 / 8)]


def test_closed_input_keeps_the_answers_and_does_not_count_the_rest():
    seed, exercise = adjustment()
    assert "2 of 2 parts right" in quiz("prior-adjustment", seed, *keys(exercise)[:2])
    assert stored("SELECT coverage, credit FROM outcomes") == [(2 / 8, 1)]


def test_a_type_with_few_questions_repeats_rather_than_stopping():
    shown = quiz("justify-adjustment", 1, *["skip"] * 60, problems=60)
    assert "Problem 60 of 60" in shown


def test_an_adaptive_quiz_repeats_from_the_same_seed_and_history(monkeypatch, tmp_path):
    def taken(home):
        monkeypatch.setenv("SRM_DRILL_HOME", str(tmp_path / home))
        return run("quiz", "--seed", 3, input=lines(*["skip"] * 10)).stdout

    assert "Problem 10 of 10" in (first := taken("one"))
    assert taken("two") == first


def test_an_own_bank_changes_the_wording(tmp_path):
    (tmp_path / "types").mkdir()
    (tmp_path / "types" / "ordinary-vote.toml").write_text('title = "[red]Heads"', "utf-8")
    shown = run("quiz", "--type", "ordinary-vote", "--bank", tmp_path, input="").stdout
    assert "Problem 1 of 10: [red]Heads" in shown


def test_bytes_that_are_not_text_are_an_unreadable_answer():
    options = {"input": "\udcff\udcfe\n", "errors": "surrogateescape"}
    result = run_process("quiz", "--type", "ordinary-vote", **options)
    assert (result.returncode, result.stderr) == (0, "")
    assert "cannot be read" in result.stdout


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--type prior-adjustmnt", "Did you mean prior-adjustment?"),
        ("--problems 0", "1 to 200 problems"),
        ("--exam --problems 201", "1 to 200 problems"),
        ("--exam --style written", "five-choice"),
        ("--exam --missed", "cannot go with --missed"),
        ("--minutes 5", "needs --exam"),
        ("--exam --minutes nan", "above 0"),
        ("--seed -1", "0 or more"),
        ("--bank nowhere", "nowhere"),
    ],
)
def test_senseless_options_are_refused(options, message):
    assert message in refusal("quiz", *options.split())
