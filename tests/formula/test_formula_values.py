"""What formulas come to."""

import pytest
from formula_trial import worked_out

from srm_drill.core.exact import Fraction


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2 * 3^2", 18),
        ("0.1 + 0.2 == 0.3", 1),
        ("sum(x < 1)", 2),
        ("x[-1] + x[1]", 2),
        ("(inverse(m) @ m)[2, 2]", 1),
        ("running(1, [previous * 2 + t for t in x])[3]", 14),
        ("n – 1", 2),
        ("(diagonal_matrix(x) @ x)[1]", 4),
        ("round(t_cdf(1, 1), 10)", Fraction(3, 4)),
        ("round(chi_square_cdf(2 * ln(4), 2), 10)", Fraction(3, 4)),
        ("round(-0.00005, 4)", Fraction(-1, 10_000)),
    ],
)
def test_a_formula_means_what_it_does_on_paper(text, value):
    assert worked_out(text) == value
