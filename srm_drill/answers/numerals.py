"""Reading a typed number exactly. Nothing is ever evaluated.

The grammar is kept as tables of patterns that mean the same in Python and JavaScript, because
the browser quiz reads entries with these same tables. In a replacement, $1 is the first group.
"""

import re
import unicodedata
from math import isqrt

from srm_drill.core import limits
from srm_drill.core.exact import UNITS_IN_ONE, Fraction, fraction

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"
# The zero of each script with decimal digits of its own, from Arabic to full-width.
_ZEROS = (
    "\u0660\u06f0\u07c0\u0966\u09e6\u0a66\u0ae6\u0b66\u0be6\u0c66"
    "\u0ce6\u0d66\u0de6\u0e50\u0ed0\u0f20\u1040\u17e0\u1810\uff10"
)
_CURRENCY = r"(?:(?:us|ca?|au?|nz|hk|r)?\$|[¢£¥₠-₿]|usd|cad|eur(?:os?)?|gbp|chf|dollars?|rs\.?)"
_LETTER = "a-zà-öø-ȳα-ω"
# Applied before NFKC, which would run 1½ together as 11⁄2, and 10² as 102.
REWRITES_BEFORE = (
    # Persian writes its decimal point as a slash; after a lone zero it can be nothing else.
    ("(?<![\u06f0-\u06f9])\u06f0/", "0."),
    *((f"[{''.join(chr(ord(zero) + n) for zero in _ZEROS)}]", str(n)) for n in range(10)),
    ("(?<=[0-9])[´ʼ′](?=[0-9])", "'"),
    ("¯(?=[0-9.])", "-"),
    (" ?[x×] ?₁₀|⏨", "e"),
    ("(?=[¼-¾⅐-⅞])", " "),
    (f"(?<=[0-9])(?=[{_RAISED}]+[/⁄])", " "),
    (f"(?<=[0-9])(?=[{_RAISED}])", "^"),
)
# Applied after NFKC and lower-casing.
REWRITES_AFTER = (
    ("[\u00ad\u061c\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]", ""),
    ("[\u2010-\u2015\u2212]", "-"),
    ("[⁄∕÷]", "/"),
    ("[≈≃≅~]", "="),
    ("[‘’“”]", "'"),
    ("#(?=[0-9ivx])", "# "),
    ("[ \t\r\n]+", " "),
    ("^ | $", ""),
)
# Applied to numbers only.
REWRITES_NUMBER = (
    ("[\u066b。]", "."),
    ("[\u066c\u060c、]", ","),
    ("[∙⋅•・]", "·"),
    (r"[ー˗➖]|\(-\)|^(?:minus|negative) ", "-"),
    ("\u066a|per ?cent", "%"),
    (r"^(?:about|approx(?:imately|\.)?) ?", ""),
    # A name for the value, as in "p(b) = 0.25" or "y(t+1) = 12".
    (f"^(?!sqrt)[{_LETTER}][{_LETTER}0-9\u0300-\u036f_(){{}},|^'+ -]*[=:]", ""),
    # Accountants put a negative amount of money in parentheses.
    (rf"^ ?\({_CURRENCY} ?([0-9.,]+)\)$", "-$1"),
    (rf" ?{_CURRENCY} ?(?![0-9])|(?<![0-9]){_CURRENCY}", " "),
    # Fractions and bars as calculators and TeX show them.
    (r"([0-9]+)[⌟┘」]([0-9]+)[⌟┘」]", "$1 $2/"),
    ("[⌟┘」]", "/"),
    ("(?<=[0-9])[_u](?=[0-9]+/)", " "),
    (r"\\[dt]?frac\{([0-9.]+)\}\{([0-9.]+)\}", " $1/$2"),
    (r"\\(?:overline|bar)\{([0-9]+)\}", "($1)"),
    # Powers of ten.
    (r" ?(?:[x×*·]|\\times|\\cdot) ?10 ?(?:\^|\*\*) ?| ?[x×] ?10(?=-)|ᴇ|(?<=[0-9])ee", "e"),
    (r"^10\^", "1e"),
    (r"e ?[({]?([+-]?) ?([0-9]+)[)}]?", "e$1$2"),
    ("(?<![a-z])·(?=[0-9])", "."),
    # Repeating decimals.
    (r" ?(?:recurring|repeating)", "r"),
    (r"(?<=[0-9]) ?\.{2,}", "…"),
    (r"(?<![^ /=-])(?<![0-9] )\((-?[0-9.,]+)\)(?![0-9.,(])", "$1"),
    (r"^-\(([0-9.,/]+)\)$", "-$1"),
    (r"^[ '\"=(\[]+|[ '\".;)\]]+$", ""),
    # Signs that other languages put on the other side.
    ("^% ?([0-9.,]+)$", "$1%"),
    ("^([0-9.,]*[0-9])-$", "-$1"),
    ("^([0-9.,]+) ?/ ?-", "-$1/"),
    (" {2,}", " "),
)
# Groups: sign; whole, top and bottom of a mixed number; numeral, divisor, exponent; percent.
TERM = (
    r" ?([+-]?) ?(?:([0-9]+) ([0-9]+) ?/ ?([0-9]+)"
    r"|([0-9.,](?:[^/e%]*[^/e% ])?)(?: ?/ ?([0-9.,']+)| ?e([+-]?[0-9]+))?) ?(%?) ?"
)
_LEADING = "[1-9][0-9]{0,2}"
_SPACED_DECIMALS = "(?:[0-9]{3} )+[0-9]{1,4}|(?:[0-9]{4} )+[0-9]{1,4}|(?:[0-9]{5} )+[0-9]{1,5}"
# Each way to write a numeral, and the characters to drop from it. Any sign left is its point.
NUMERALS = (
    (r"[0-9]+\.?|[0-9]*[.,'][0-9]+…?", "…"),
    (rf"(?:{_LEADING}(?:,[0-9]{{3}})+|[1-9][0-9]?(?:,[0-9]{{2}})+,[0-9]{{3}})(?:\.[0-9]*)?", ","),
    (rf"{_LEADING}(?:\.[0-9]{{3}})+(?:[,'][0-9]+|\.[0-9]{{3}})", r"\."),
    (rf"{_LEADING}(?:[ '_][0-9]{{3}})+(?:[.,][0-9]+)?", "[ '_]"),
    (rf"(?:[0-9]*|{_LEADING}(?: [0-9]{{3}})+)[.,](?:{_SPACED_DECIMALS})…?", "[ …]"),
    (r"0?[.,](?:[0-9]{3}['_])+[0-9]{1,3}", "['_]"),
)
_START = "([0-9]{0,30}[.,][0-9]{0,30}?)"
# Each way to write a repeating decimal. Groups: what comes first, and the digits that repeat.
REPEATING = (
    _START + r"[(\[]([0-9]+)[)\]]?",
    _START + "((?:[0-9][\u0304\u0305])+)",
    _START + "([0-9]\u0307(?:[0-9\u0307]*\u0307)?)",
    _START + r"([0-9]{1,30}?)\2+…",
    _START + "([0-9])r",
    "([0-9]*[.,])([0-9]{2,})r",
)
# Groups: a whole factor, and the whole number under the root.
ROOT = r" ?(?:([0-9]+) ?[x×*·]? ?)?(?:√|sqrt) ?\(?([0-9]+)\)? ?"
ROOT_PLACES = 30

_PLAIN = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,30}|/[1-9][0-9]{0,30})?")
_HALF_A_UNIT = Fraction(1, 2 * UNITS_IN_ONE)


def _rewritten(text: str, rewrites: tuple[tuple[str, str], ...]) -> str:
    for pattern, replacement in rewrites:
        text = re.sub(pattern, replacement.replace("$", "\\"), text)
    return text


def tidy(text: str) -> str:
    """Typed text in lower case, with pasted Unicode forms and odd spaces made plain."""
    if text.isascii() and text.isalnum():
        return text.lower()
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _rewritten(text, REWRITES_BEFORE))
    return _rewritten(text.lower(), REWRITES_AFTER)


def read_number(text: str, roots: bool = False) -> tuple[Fraction, ...]:
    """Every value that the text can mean: two for "1,125", none if it is not a number."""
    if _PLAIN.fullmatch(text):
        return (fraction(text),)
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
    values = [
        _decimal(re.sub(dropped, "", numeral))
        for pattern, dropped in NUMERALS
        if re.fullmatch(pattern, numeral)
    ]
    for pattern in REPEATING:
        if match := re.fullmatch(pattern, numeral):
            start, block = match[1], re.sub("[^0-9]", "", match[2])
            # Shifting the point by one block and subtracting cancels the endless tail.
            shift = 10 ** len(block)
            values.append((shift * _decimal(start + block) - _decimal(start)) / (shift - 1))
    return values


def _decimal(numeral: str) -> Fraction:
    return fraction("0" + re.sub("[,']", ".", numeral))
