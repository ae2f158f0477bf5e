import json
import random
from fractions import Fraction
from pathlib import Path

import pytest
from browser_session import browser_fixture  # noqa: F401

from srm_drill.answers.numerals import read_number
from srm_drill.export.web_page import GRAMMAR

SPELLINGS = {
    "0.4666667": [
        *("0.466 666 7", "0.466\u2009666\u20097", "0,466\u202f666\u202f7", "0.4666 667"),
        *("0.466 6667", "0.46666 67", "0.466'666'7", "4.666 667 × 10⁻¹", "46.666 67 %"),
    ],
    "0.4667": [
        *("٠٫٤٦٦٧", "۰/۴۶۶۷", "०.४६६७", "๐.๔๖๖๗", "０．４６６７", "0。4667", "٤٦٫٦٧٪", "%46,67"),
        *("0·4667", "·4667", "0⋅4667", "0'4667", "0’4667", "0´4667", "0.4667...", "β₁ = 0.4667"),
        *("4.667ᴇ⁻1", "4.667E-01", "4.667 E -1", "4.667×₁₀-1", "4.667x10-1", "4.667*10^(-1)"),
        *("4.667*10**-1", "4·667·10^-1", r"$4.667\times10^{-1}$", "R^2 = 0.4667", "(0.4667)"),
    ],
    "7/15": [
        *("0.4(6)", "0,4(6)", "0.46\u0305", "0.46\u0307", r"0.4\overline{6}", "46.(6)%", "7⌟15"),
        *(r"\frac{7}{15}", "(7)/(15)", "٧/١٥", "7/15 = 0.4(6)"),
    ],
    "1/7": ["0.(142857)", "0.1\u030742857\u0307", "." + "".join(d + "\u0305" for d in "142857")],
    "10/7": ["1⌟3⌟7", "1_3/7", r"1\frac{3}{7}"],
    "1234.5": [
        *("$1,234.50", "US$ 1,234.50", "1.234,50 €", "£1234.5", "CHF 1'234.50", "1’234,5"),
        *("1,234.50 dollars", "١٬٢٣٤٫٥", "1 234.500 0", "1.234'5"),
    ],
    "1234567": ["12,34,567", "₹12,34,567.00", "1.234.567", "1'234'567", "1_234_567"],
    "-1.2": [
        *("−1.2", "– 1,2", "⁻1.2", "¯1.2", "(-)1.2", "-$1.20", "$-1.20", "($1.20)", "1.2-"),
        *("minus 1.2", "-(6/5)", "6/-5", "(-6)/5", "ー1.2", "\u061c-١٫٢", "-6/5", "-1 1/5"),
    ],
    "0.001": ["10^-3", "10⁻³", "p-value: 0.001", "ŷ(t+1) ≈ 0.001", "y_{t-1} = 0.001"],
}
TWO_READINGS = {
    "1,125": ("1.125", "1125"),
    "1'125": ("1.125", "1125"),
    "0.4666…": ("0.4666", "7/15"),
    "0.2727...": ("0.2727", "3/11"),
    "0.46 recurring": ("7/15", "46/99"),
}
NOT_NUMBERS = [
    *("0.25 3", "0.466 0.333", "1 2", "12 34", "1.2.3", "0.4(6)7", "2(3)", "1$2", "$", "1,2,3"),
    *(
        "--1",
        "1-2",
        "3 x 10",
        "2^3",
        "0.4 or 0.5",
        "1'2'3",
        "1/0",
        "e5",
        "(1)(2)",
        "1 (2)",
        "5(-2)",
    ),
    *("(1)2", "(1).5", "1/(2/3)"),
]


@pytest.mark.parametrize("value", SPELLINGS)
def test_each_spelling_is_that_number(value):
    read = {text: read_number(text) for text in SPELLINGS[value]}
    assert read == dict.fromkeys(read, (Fraction(value),))


@pytest.mark.parametrize("text", TWO_READINGS)
def test_a_spelling_with_two_meanings_has_both(text):
    assert read_number(text) == tuple(map(Fraction, TWO_READINGS[text]))


def test_two_numbers_are_never_run_together():
    assert {text: read_number(text) for text in NOT_NUMBERS} == dict.fromkeys(NOT_NUMBERS, ())


def test_the_browser_reads_the_same_values(browser):
    texts = [*(text for same in SPELLINGS.values() for text in same), *TWO_READINGS, *NOT_NUMBERS]
    chance = random.Random(1)
    for text in texts * 20:
        at = chance.randrange(len(text))
        texts.append(
            text[:at] + chance.choice(chance.choice(texts)) + text[at + chance.randrange(2) :]
        )
    texts = [text for text in texts if "=" not in text]
    script = (Path(__file__).parents[2] / "templates/reading.js").read_text(encoding="utf-8")
    with browser.new_page() as page:
        page.add_script_tag(content=f"const DATA = {json.dumps({'grammar': GRAMMAR})};\n{script}")
        read = page.evaluate(
            "texts => texts.map(text => readTerm(rewritten(tidy(text), GRAMMAR.rewritesNumber))"
            ".map(value => value.join('/')))",
            texts,
        )
    for text, values in zip(texts, read, strict=True):
        assert tuple(map(Fraction, values)) == read_number(text), text
