"""The tables that the exam supplies, from the operations that the problems themselves use."""

from collections.abc import Sequence
from functools import cache

from srm_drill.compose.course import Page, Section
from srm_drill.core.exact import Fraction, decimal_text, fraction
from srm_drill.document.markup import filled
from srm_drill.document.nodes import Paragraph, Table
from srm_drill.formula.operations import OPERATIONS

_T_TAILS = ("0.100", "0.050", "0.025", "0.010", "0.005")
_T_DEGREES = (*range(1, 61), *range(65, 101, 5), 120, 150, 200, 500)
_CHI_SQUARE_AREAS = (
    ("0.005", "0.010", "0.025", "0.050", "0.100"),
    ("0.900", "0.950", "0.975", "0.990", "0.995"),
)
_CHI_SQUARE_DEGREES = (*range(1, 31), *range(40, 101, 10))
_NORMAL_AREAS = ("0.800", "0.850", "0.900", "0.950", "0.975", "0.990", "0.995")
_TENTHS_OF_Z = 36


def _entry(operation: str, places: int, *arguments: str | int | Fraction) -> str:
    return decimal_text(OPERATIONS[operation].value(*map(Fraction, arguments)), places)


def _section(
    heading: str, about: str, header: Sequence[str], rows: Sequence[Sequence[str]]
) -> Section:
    table = Table(tuple(map(filled, header)), tuple(map(tuple, rows)))
    return Section(heading, (Paragraph(filled(about)), table))


def _normal_half(hundredths: range) -> Section:
    """In two halves, each narrow enough for a phone or a terminal."""
    rows = [
        [
            f"{tenth / 10:.1f}",
            *(_entry("normal_cdf", 4, Fraction(10 * tenth + h, 100)) for h in hundredths),
        ]
        for tenth in range(_TENTHS_OF_Z)
    ]
    about = (
        "Each entry is `Phi(z)`, the area to the left of `z`. The row gives `z` to one decimal, "
        "and the column its second decimal. For a negative `z`, use `Phi(-z) = 1 - Phi(z)`."
    )
    heading = f"Second decimal {hundredths[0]} to {hundredths[-1]}"
    return _section(heading, about, ["`z`", *(f"0.0{h}" for h in hundredths)], rows)


def _normal() -> Page:
    rows = [[area, _entry("normal_quantile", 3, area)] for area in _NORMAL_AREAS]
    about = "Each `z` has the stated area to its left."
    quantiles = _section("Common values", about, ["Area", "`z`"], rows)
    return Page("Normal table", (quantiles, _normal_half(range(5)), _normal_half(range(5, 10))))


def _t() -> Page:
    areas = [1 - fraction(tail) for tail in _T_TAILS]
    rows = [[str(df), *(_entry("t_quantile", 4, area, df) for area in areas)] for df in _T_DEGREES]
    rows.append(["∞", *(_entry("normal_quantile", 4, area) for area in areas)])
    about = (
        "Each entry has the column's area to its right. For a two-sided test at 5%, or a 95% "
        "interval, use the column 0.025."
    )
    return Page("t table", (_section("Right tail", about, ["df", *_T_TAILS], rows),))


def _chi_square() -> Page:
    sections = (
        _section(
            heading,
            f"Each entry has the column's area to its left.{advice}",
            ["df", *areas],
            [
                [str(df), *(_entry("chi_square_quantile", 3, area, df) for area in areas)]
                for df in _CHI_SQUARE_DEGREES
            ],
        )
        for heading, advice, areas in (
            ("Upper values", " For a test at 5%, use the column 0.950.", _CHI_SQUARE_AREAS[1]),
            ("Lower values", "", _CHI_SQUARE_AREAS[0]),
        )
    )
    return Page("Chi-square table", tuple(sections))


@cache
def statistical_tables() -> tuple[Page, ...]:
    return _normal(), _t(), _chi_square()
