"""What the problems on linear models print around their numbers."""

import pytest
from running import said


def previewed(type_id, case, style):
    options = ("--case", case, "--style", style, "--samples", 1, "--seed", 3)
    return said("bank", "preview", type_id, *options)


@pytest.mark.parametrize(
    ("type_id", "case", "in_its_prompt", "on_its_own"),
    [
        ("variance-inflation", "from-output", "treats a VIF above", "Threshold:"),
        ("loocv-shortcut", "from-leverages", "exact leave-one-out error for a", "Other model:"),
        ("partial-f-test", "factor", "critical value of F is", "critical value"),
    ],
)
def test_a_given_for_a_written_part_is_left_out_of_five_choices(
    type_id, case, in_its_prompt, on_its_own
):
    assert in_its_prompt in previewed(type_id, case, "written")
    assert on_its_own not in previewed(type_id, case, "choice")


def test_a_wrong_answer_in_words_is_quoted():
    solution = previewed("diagnostic-plots", "quantile-plot", "written")
    assert "would give “right-skewed” as the distribution of the errors" in solution


def test_the_table_s_answer_is_that_of_the_table_that_is_printed():
    tables = said("learn", "tables")
    assert " 1.7139 " in tables and " 7.779 " in tables
    numbers = ("--estimate", 100, "--se", 50, "--df", 23, "--level", 0.9)
    interval = said("solve", "coefficient-inference", *numbers)
    # 100 - 1.7139 * 50, and the critical value itself is the same as the key.
    assert "table's value you would get 14.3050 as the lower limit" in interval
    assert "column for a right tail of 0.050" in interval
    numbers = ("--loglik-reduced=-120", "--loglik-full=-116", "--df", 4, "--alpha", 0.1)
    assert "get 7.7790 as the critical value" in said("solve", "likelihood-ratio-test", *numbers)
