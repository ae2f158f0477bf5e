"""Reading a typed number exactly. Nothing is ever evaluated.

The grammar is kept as tables of patterns that mean the same in Python and JavaScript, because
the browser quiz reads entries with these same tables.
"""

import re
import unicodedata
from math import isqrt

from srm_drill.core import limits
from srm_drill.core.exact import UNITS_IN_ONE, Fraction

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"
# Applied before NFKC, which would run 1½ together as 11⁄2, and 10² as 102.
REWRITES_BEFORE = (
    ("(?=[¼-¾⅐-⅞])", " "),
    (f"(?<=[0-9])(?=[{_RAISED}]+[/⁄])", " "),
    (f"(?<=[0-9])(?=[{_RAISED}])", "^"),
)
# Applied after NFKC and lower-casing.
REWRITES_AFTER = (
    ("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]", ""),
    ("[\u2010-\u2015\u2212]", "-"),
    ("[⁄∕÷]", "/"),
    ("[≈≃≅~]", "="),
    ("[‘’“”]", "'"),
    ("[ \t\r\n]+", " "),
    ("^ | $", ""),
)
# Applied to numbers only.
REWRITES_NUMBER = (
    (r" ?[x×*·] ?10 ?\^ ?", "e"),
    ("per ?cent", "%"),
    (r"^(?:about|approx(?:imately|\.)?) ?", ""),
    # A name for the value, as in "p(b) = 0.25".
    (r"^[a-z][a-z_(),| ]*[=:]", ""),
    (r"^[ '\"=(\[]+|[ '\".;)\]]+$", ""),
)
# Groups: sign; whole, top and bottom of a mixed number; numeral, divisor, exponent; percent.
TERM = (
    r" ?([+-]?) ?(?:([0-9]+) ([0-9]+) ?/ ?([0-9]+)"
    r"|([0-9.,](?:[0-9., ]*[0-9.])?)(?: ?/ ?([0-9.,]+)| ?e([+-]?[0-9]+))?) ?(%?) ?"
)
# Each way to write a numeral: its pattern and its thousands separator. Any comma left is a point.
NUMERALS = (
    (r"[0-9]+\.?|[0-9]*[.,][0-9]+", ""),
    (r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]*)?", ","),
    (r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+,[0-9]+", "."),
    (r"[1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9]+)?", " "),
)
# Groups: a whole factor, and the whole number under the root.
ROOT = r" ?(?:([0-9]+) ?[x×*·]? ?)?(?:√|sqrt) ?\(?([0-9]+)\)? ?"
ROOT_PLACES = 30

_PLAIN = re.compile(r"[0-9]{1,30}(?:\.[0-9]{1,30})?")
_HALF_A_UNIT = Fraction(1, 2 * UNITS_IN_ONE)


def _rewritten(text: str, rewrites: tuple[tuple[str, str], ...]) -> str:
    for pattern, replacement in rewrites:
        text = re.sub(pattern, replacement, text)
    return text


def tidy(text: str) -> str:
    """Typed text in lower case, with pasted Unicode forms and odd spaces made plain."""
    if text.isascii() and text.isalnum():
        return text.lower()
    plain = unicodedata.normalize("NFKC", _rewritten(text, REWRITES_BEFORE)).lower()
    return _rewritten(plain, REWRITES_AFTER)


def read_number(text: str, roots: bool = False) -> tuple[Fraction, ...]:
    """Every value that the text can mean: two for "1,125", none if it is not a number."""
    if _PLAIN.fullmatch(text):
        return (Fraction(text),)
    if len(text) > limits.ANSWER_CHARACTERS:
        return ()
    terms = _rewritten(tidy(text), REWRITES_NUMBER).split("=")
    *earlier, last = (_read_term(term, roots) for term in terms)
    # "7/15 = 0.4667" is one answer only if its sides agree.
    return tuple(
        value
        for value in last
        if all(any(abs(value - other) <= _HALF_A_UNIT for other in side) for side in earlier)
    )


def _read_term(term: str, roots: bool) -> list[Fraction]:
    if roots and (root := re.fullmatch(ROOT, term)):
        one = 10**ROOT_PLACES
        return [Fraction(int(root[1] or 1) * isqrt(int(root[2]) * one * one), one)]
    match = re.fullmatch(TERM, term)
    if not match:
        return []
    sign, whole, top, bottom, numeral, divisor, exponent, percent = match.groups()
    if whole:
        values = [int(whole) + Fraction(int(top), int(bottom))] if int(bottom) else []
    else:
        divisors = _read_numeral(divisor or "1")
        values = [value / by for value in _read_numeral(numeral) for by in divisors if by]
    power = int(exponent or 0)
    if abs(power) > limits.ANSWER_EXPONENT:
        return []
    factor = Fraction(-1 if sign == "-" else 1, 100 if percent else 1) * Fraction(10) ** power
    return [value * factor for value in values]


def _read_numeral(numeral: str) -> list[Fraction]:
    return [
        Fraction(numeral.replace(separator, "").replace(",", "."))
        for pattern, separator in NUMERALS
        if re.fullmatch(pattern, numeral)
    ]
