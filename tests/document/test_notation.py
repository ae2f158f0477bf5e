"""The bank's notation for mathematics, as each renderer sets it."""

import io
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from srm_drill.document.math_markup import MarkupError, parse_math
from srm_drill.document.nodes import Callout, Equations, Paragraph
from srm_drill.render import plain, typst
from srm_drill.render.compiling import SURELY_PRINTABLE, compile_pdf
from srm_drill.render.layout import Layout
from srm_drill.render.math_layout import broken, width
from srm_drill.render.mathml import mathml
from srm_drill.render.stand_ins import spelled_for
from srm_drill.render.terminal_math import working
from srm_drill.render.tex import tex

SPELLINGS = [
    ("hat(beta)_1", "β̂₁", "beta-hat_1"),
    ("x_12 - bar(x)", "x₁₂ − x̄", "x_12 - x-bar"),
    ("sum_(i=1)^n x^2_i", "∑_(i=1)^n x_i²", "sum_(i=1)^n x_i^2"),
    ("(X'X)^(-1) X'y", "(X′X)^(−1) X′y", "(X'X)^(-1) X'y"),
    ("-a +- 2 != -b", "−a ± 2 ≠ −b", "-a +/- 2 != -b"),
    ("1/exp(-x) + Phi(z)", "1/exp(−x) + Φ(z)", "1/exp(-x) + Phi(z)"),
    ("Var(y)^2 >= E[y | x]", "Var(y)² ≥ E[y | x]", "Var(y)^2 >= E[y | x]"),
    ("1/n sum x", "(1/n) ∑ x", "(1/n) sum x"),
    ("sqrt(n) s", "√(n) s", "sqrt(n) s"),
    ("s/sqrt(n) + sqrt(h)/2", "s/√n + √(h)/2", "s/sqrt(n) + sqrt(h)/2"),
    ("abs(b)/n!", "|b|/(n!)", "|b|/(n!)"),
    ("mat(1, -2; 3, 4)", "[1, −2; 3, 4]", "[1, -2; 3, 4]"),
    ('"odds ratio" -> inf', "odds ratio → ∞", "odds ratio -> inf"),
    ("1 + ... - x^*", "1 + ⋯ − x*", "1 + ... - x*"),
]
SQUARES = " + ".join(f"({n}.25 - 3.5)^2" for n in range(12))
LONG = [f"S = {SQUARES} = 1", f"s = sqrt(({SQUARES})/11) = 3.2"]


def pdf_text(blocks):
    common = Layout({}, string=typst.string).render("common.typ.j2", paper="a4")
    pdf = compile_pdf(f'#set document(title: "t")\n{common}\n#{typst.blocks(blocks)}')
    return "".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)


@pytest.mark.parametrize(("markup", "shown", "in_ascii"), SPELLINGS)
def test_plain_text_reads_one_way(markup, shown, in_ascii):
    assert plain.math(parse_math(markup)) == shown
    assert spelled_for("ascii", shown) == in_ascii
    assert tex(parse_math(markup)).isascii()
    ElementTree.fromstring(f"<p>{mathml(parse_math(markup), True)}</p>")


@pytest.mark.parametrize(
    ("markup", "message"),
    [
        ("E[y)", r"a \[ is never closed"),
        ("x]", "a ] is never opened"),
        ("mat(1, 2; 3)", "differ in length"),
        ('"odds', "never closed"),
        ("hat()", "a term is missing"),
        ("a; b", "; is out of place"),
        ("sqrt(" * 9 + "x" + ")" * 9, "nest more than"),
    ],
)
def test_a_fault_in_the_notation_is_named(markup, message):
    with pytest.raises(MarkupError, match=message):
        parse_math(markup)


def test_both_scripts_are_set_together_and_a_leading_minus_is_a_prefix():
    written = mathml(parse_math("y = -x_i^2 - 1"), False)
    assert "<msubsup><mi>x</mi><mi>i</mi><mn>2</mn></msubsup>" in written
    assert written.index('form="prefix">−') < written.index('form="infix">−')


def test_typst_sets_every_formula_with_its_own_fonts():
    formulas = tuple(parse_math(markup) for markup, _, _ in SPELLINGS)
    letters = "x".join(sorted(SURELY_PRINTABLE))
    blocks = [Paragraph(formulas), Callout((Equations(formulas),)), Paragraph((letters,))]
    assert pdf_text(blocks).count("odds ratio") == 2


@pytest.mark.parametrize("markup", LONG)
def test_a_long_line_breaks_as_mathematics_and_loses_nothing(markup):
    line = parse_math(markup)
    pieces = broken(line, 60)
    assert len(pieces) > 2 and max(map(width, pieces)) <= 60
    assert all(plain.math(piece)[0] in "+=" for piece in pieces[1:])
    assert typst.blocks([Equations((line,))]).startswith("{working(")
    assert pdf_text([Equations((line,))]).replace(" ", "").count("3.5") == 12


def test_a_matrix_keeps_its_rows_in_a_terminal():
    assert working([parse_math("b = mat(1, -2; 30, 4) mat(5; 6)")], 77, str) == [
        "b = [  1  −2 ] [ 5 ]",
        "    [ 30   4 ] [ 6 ]",
    ]


def test_a_prime_after_a_subscript_stays_out_of_it():
    source = typst.blocks([Equations((parse_math("x_0' b"),))])
    assert "_(0)" in source
    assert "_(0)'" not in source
