"""Typed answers to prior-adjustment problems, with the verdict that each must get."""

from typing import NamedTuple


class Case(NamedTuple):
    part: str
    typed: str
    verdict: str
    mistake: str | None = None
    # The student's answers to other parts.
    also: dict | None = None


# By counts, training prevalences and target prevalences.
CASES = {
    ("2,2,1", "0.70,0.20,0.10", "0.50,0.30,0.20"): [
        Case("probability:B", "0.4667", "right"),
        Case("probability:B", ".4667", "right"),
        Case("probability:B", "0.46667", "right"),
        Case("probability:B", "0.466666667", "right"),
        Case("probability:B", "0.46674", "right"),
        Case("probability:B", "7/15", "right"),
        Case("probability:B", "21/45", "right"),
        Case("probability:B", "4.667e-1", "right"),
        Case("probability:B", "+0.4667", "right"),
        Case("probability:B", "0,4667", "right"),
        Case("probability:B", "46.67%", "right"),
        Case("probability:B", "46,67 %", "right"),
        Case("probability:B", " 7 / 15\xa0", "right"),
        Case("probability:B", "7⁄15", "right"),
        Case("probability:B", "≈0.4667", "right"),
        Case("probability:B", "7/15 = 0.4667", "right"),
        Case("probability:B", "０.４６６７", "right"),
        Case("probability:B", "0.4666", "wrong", "truncated"),
        Case("probability:B", "0.4668", "wrong"),
        Case("probability:B", "0.46675", "wrong"),
        Case("probability:B", "0.467", "wrong", "too-few-decimals"),
        Case("probability:B", "0.47", "wrong", "too-few-decimals"),
        Case("probability:B", "46.67", "wrong", "percent-without-sign"),
        Case("probability:B", "−0.4667", "wrong"),
        Case("probability:B", "0.4", "wrong", "skipped-adjustment"),
        Case("probability:B", "0.2878", "wrong", "inverted-ratio"),
        Case("probability:B", "0.4375", "wrong", "ignored-target"),
        Case("probability:B", "1/3", "wrong", "ignored-training"),
        Case("probability:B", "0.6", "wrong", "not-normalized"),
        Case("probability:B", "", "blank"),
        Case("probability:B", "  ", "blank"),
        Case("probability:B", "1/0", "unreadable"),
        Case("probability:B", "15-Jul", "unreadable"),
        Case("probability:B", "0.4667 or 0.2222", "unreadable"),
        Case("probability:B", "7/15 = 0.2222", "unreadable"),
        Case("probability:B", "0.46.67", "unreadable"),
        Case("probability:B", "nan", "unreadable"),
        Case("probability:B", "1e999999999", "unreadable"),
        Case("probability:B", "9**9**9", "unreadable"),
        Case("probability:B", '__import__("os")', "unreadable"),
        Case("score:A", "1 3/7", "right"),
        Case("score:A", "1.4286", "right"),
        Case("score:B", "3", "right"),
        Case("winner", "B", "right"),
        Case("winner", "b", "right"),
        Case("winner", "B ", "right"),
        Case("winner", "class B", "right"),
        Case("winner", "(B)", "right"),
        Case("winner", "A", "wrong"),
        Case("winner", "tie", "wrong"),
        Case("winner", "Z", "unreadable"),
        Case("ordinary-winner", "tie", "right"),
        Case("ordinary-winner", "Tie", "right"),
        Case("ordinary-winner", "A/B", "right"),
        Case("ordinary-winner", "A and B", "right"),
        Case("ordinary-winner", "B, A", "right"),
        Case("ordinary-winner", "tie between A and B", "right"),
        Case("ordinary-winner", "cannot be determined", "right"),
        Case("ordinary-winner", "A and C", "wrong"),
        Case("ordinary-winner", "A", "wrong", "tie-broken-without-rule"),
        Case("ordinary-winner", "B", "wrong", "rare-class-wins-tie"),
    ],
    ("5,3", "0.50,0.50", "0.90,0.10"): [
        Case("probability:B", "6.25e−2", "right"),
        Case("probability:A", "9/9.6", "right"),
        Case("probability:A", "0.625", "wrong", "skipped-adjustment"),
        Case("score:A", "1.125", "right", also={"score:B": "0.075"}),
        Case("probability:A", "0.9434", "follow-through", also={"score:A": "10", "score:B": "0.6"}),
        Case("probability:A", "0.9375", "right", also={"score:A": "10", "score:B": "0.6"}),
        Case("probability:A", "0.5", "wrong", also={"score:A": "1", "score:B": "1"}),
        Case("probability:A", "0.5", "wrong", also={"score:A": "0", "score:B": "0"}),
    ],
    ("7,3", "0.90,0.10", "0.60,0.40"): [
        Case("probability:A", ".28", "right"),
        Case("probability:A", "0.28000", "right"),
        Case("score:A", "4 2/3", "right"),
        Case("score:A", "4.6669", "wrong", "rounded-early"),
    ],
    ("1,9", "0.10,0.90", "0.1125,0.8875"): [
        Case("score:A", "1,125", "right"),
    ],
    ("5,3", "0.50,0.50", "0.10,0.90"): [
        Case("probability:A", "0.1563", "right"),
        Case("probability:A", "0.1562", "right"),
        Case("probability:A", "0.1564", "wrong"),
    ],
    ("1,2", "0.10,0.90", "0.70,0.30"): [
        Case("probability:A", "0.9131", "wrong", "rounded-early"),
    ],
    ("7,2", "0.80,0.20", "0.80,0.20"): [
        Case("score:B", "10", "wrong", "rare-class-inflated"),
    ],
    ("1,5", "0.30,0.70", "0.95,0.05"): [
        Case("probability:A", "0.8987", "right", also={"score:A": "3.1667", "score:B": "0.3571"}),
    ],
}
