"""The tables that the exam supplies, from the operations that the problems themselves use."""

from collections.abc import Sequence
from functools import cache
from itertools import starmap

from srm_drill.compose.course import Page, Section, TablePage
from srm_drill.core.exact import Fraction, decimal_text, fraction
from srm_drill.document.markup import filled
from srm_drill.document.nodes import Paragraph, Table
from srm_drill.formula.operations import OPERATIONS
from srm_drill.formula.operations.distributions import PRINTED_PLACES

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
    numbers = (fraction(str(argument)) for argument in arguments)
    return decimal_text(OPERATIONS[operation].value(*numbers), places)


def _quantile(operation: str, *arguments: str | int | Fraction) -> str:
    return _entry(operation, PRINTED_PLACES[operation], *arguments)


def _section(
    heading: str, about: str, header: Sequence[str], rows: Sequence[Sequence[str]]
) -> Section:
    table = Table(tuple(map(filled, header)), tuple(map(tuple, rows)))
    return Section(heading, (Paragraph(filled(about)), table))


def _normal_areas(hundredths: range) -> Section:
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
    half = f"Second decimal {hundredths[0]} to {hundredths[-1]}"
    header = ["`z`", *(f"0.0{h}" for h in hundredths)]
    return _section(half if len(hundredths) < 10 else "Areas", about, header, rows)


def _normal(wide: bool) -> TablePage:
    quantiles = [_quantile("normal_quantile", area) for area in _NORMAL_AREAS]
    header, rows = ["Area", *_NORMAL_AREAS], [["z", *quantiles]]
    if not wide:
        header, rows = ["Area", "`z`"], list(map(list, zip(_NORMAL_AREAS, quantiles, strict=True)))
    common = _section("Common values", "Each `z` has the stated area to its left.", header, rows)
    halves = [range(10)] if wide else [range(5), range(5, 10)]
    return TablePage("Normal table", (common, *map(_normal_areas, halves)))


def _t() -> TablePage:
    areas = [1 - fraction(tail) for tail in _T_TAILS]
    rows = [[str(df), *(_quantile("t_quantile", area, df) for area in areas)] for df in _T_DEGREES]
    rows.append(["∞", *(_entry("normal_quantile", 4, area) for area in areas)])
    about = (
        "Each entry has the column's area to its right. For a two-sided test at 5%, or a 95% "
        "interval, use the column 0.025."
    )
    return TablePage("t table", (_section("Critical values", about, ["df", *_T_TAILS], rows),))


def _chi_square_values(heading: str, areas: Sequence[str]) -> Section:
    advice = " For a test at 5%, use the column 0.950." * ("0.950" in areas)
    rows = [
        [str(df), *(_quantile("chi_square_quantile", area, df) for area in areas)]
        for df in _CHI_SQUARE_DEGREES
    ]
    about = f"Each entry has the column's area to its left.{advice}"
    return _section(heading, about, ["df", *areas], rows)


def _chi_square(wide: bool) -> TablePage:
    lower, upper = _CHI_SQUARE_AREAS
    parts = (
        {"Percentiles": lower + upper} if wide else {"Upper values": upper, "Lower values": lower}
    )
    return TablePage("Chi-square table", tuple(starmap(_chi_square_values, parts.items())))


@cache
def statistical_tables(*, wide: bool = False) -> tuple[Page, ...]:
    """Unless they are `wide`, as on paper, they come in halves that fit a phone or a terminal."""
    return _normal(wide), _t(), _chi_square(wide)
