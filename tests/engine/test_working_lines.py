"""Lines of working say nothing false and nothing twice."""

from running import said


def test_an_exact_stage_after_a_rounded_one_is_only_nearly_equal():
    text = said("solve", "anova-table", "--n", 13, "--predictors", 6, "--rss", 361, "--tss", 7581)
    assert "≈ 7220/361" in text


def test_a_negated_number_is_written_once():
    text = said("solve", "recode-baseline", "--coefficients", "50,7.2", "--flip", 1)
    assert "c₁ = −7.2 " in text
    assert "−7.2 = −7.2" not in text


def test_a_number_taken_from_a_table_is_written_once():
    text = said(
        "solve", "dendrogram", "--distances", "0,4,6.5;4,0,7;6.5,7,0", "--linkage", "single"
    )
    assert "h₁ = 4 " in text and "4.0 = 4" not in text


def test_an_inverse_is_not_defined_as_itself():
    text = said("solve", "matrix-regression", "--design", "1,2;1,3;1,7", "--y", "2,5,9")
    assert "(X′X)^(−1) = (X′X)^(−1)" not in text
    assert "(X′X)^(−1) X′y" in text


def test_only_numbers_keep_the_times_sign():
    text = said("solve", "weighted-vote", "--counts", "7,2", "--weights", "3,4")
    assert "S_c = w_c n_c" in text and "S_A = 3 × 7 = 21" in text
