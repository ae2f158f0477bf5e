"""Output as R prints it: the summary of a fitted model, or a plain matrix."""

import re
from collections.abc import Sequence
from math import floor, log10

from srm_drill.core.exact import Fraction, decimal_text, fraction, places_needed
from srm_drill.document.figures.reader import Reader
from srm_drill.document.figures.spec import FigureSpec
from srm_drill.document.nodes import Printout

_BLANK = "?"
_STARS = {"0.001": "***", "0.01": "**", "0.05": "*", "0.1": "."}
_CODES = "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1"
# Below the first R writes "<2e-16", and below the second a power of ten.
_LEAST_P, _LEAST_FIXED_P = 2.2e-16, Fraction(1, 10_000)
_MOST_EXACT_PLACES, _MOST_PLACES = 6, 12


def printout(reader: Reader, spec: FigureSpec) -> Printout:
    is_summary = reader.has("estimates")
    headings, columns = _coefficients(reader) if is_summary else _matrix(reader)
    count = len(columns[0])
    default = ["(Intercept)", *(f"x{at}" for at in range(1, count))]
    names = reader.names("rows", count) or (
        default if is_summary else [f"[{at + 1},]" for at in range(count)]
    )
    for row, column in reader.rows("blank", 2):
        if row not in range(1, count + 1) or column not in range(1, len(columns) + 1):
            reader.fail("blank", "must give the row and the column of a cell of the table")
        if not (reader.solved and spec.shown_in == "both"):
            columns[int(column) - 1][int(row) - 1] = _BLANK
    before = ["Call:", _line(reader, spec.call), ""] if spec.call else []
    before += [*(_line(reader, line) for line in spec.header), *["Coefficients:"] * is_summary]
    after = []
    if is_summary and reader.has("p-values") and reader.flag("stars", True):
        pairs = zip(reader.numbers("p-values"), columns[-1], strict=True)
        stars = ["" if shown == _BLANK else _stars(p) for p, shown in pairs]
        if any(stars):
            headings, after = [*headings, ""], ["---", _CODES]
            columns.append([mark.ljust(3) for mark in stars])
    after += [""] * bool(spec.footer) + [_line(reader, line) for line in spec.footer]
    table = (("", *headings), *zip(names, *columns, strict=True))
    return Printout(tuple(before), table, tuple(after))


def _line(reader: Reader, line: str) -> str:
    """R lines its words up with runs of spaces, which wording would close up."""
    pieces = re.split(r"(^ +| {2,})", line)
    return "".join(reader.words(p) if p.strip() else p for p in pieces).replace("−", "-")


def _stars(p: Fraction) -> str:
    return next((mark for level, mark in _STARS.items() if p < fraction(level)), "")


def _decimals(values: Sequence[Fraction], digits: int) -> int:
    """R's rule: enough to give every value its significant digits, less any common zeros."""
    needed = [0]
    for value in values:
        if abs(value) >= Fraction(1, 10**_MOST_PLACES):
            places = min(max(digits - 1 - floor(log10(abs(value))), 0), _MOST_PLACES)
            needed.append(len(decimal_text(value, places).partition(".")[2].rstrip("0")))
    return max(needed)


def _written(values: Sequence[Fraction], places: int | None, digits: int) -> list[str]:
    """A given is never rounded, since the key is worked from all its digits."""
    places = places_needed(values, _MOST_EXACT_PLACES) if places is None else places
    places = _decimals(values, digits) if places is None else places
    return [decimal_text(value, places) for value in values]


def _column(reader: Reader, key: str, count: int) -> list[Fraction]:
    values = reader.numbers(key)
    if reader.has(key) and len(values) != count:
        reader.fail(key, f"has {len(values)} values where {count} are needed")
    return values


def _coefficients(reader: Reader) -> tuple[list[str], list[list[str]]]:
    estimates = reader.numbers("estimates")
    if not (count := len(estimates)):
        reader.fail("estimates", "is empty")
    errors, statistics, p_values = (
        _column(reader, key, count) for key in ("standard-errors", "statistics", "p-values")
    )
    if any(error <= 0 for error in errors):
        reader.fail("standard-errors", "must be above 0")
    if not all(0 <= p <= 1 for p in p_values):
        reader.fail("p-values", "must be from 0 to 1")
    statistics = statistics or [b / error for b, error in zip(estimates, errors, strict=False)]
    rounded = [fraction(decimal_text(statistic, 3)) for statistic in statistics]
    written, test = _written([*estimates, *errors], reader.places(), 4), reader.choice("test", "t")
    columns = {
        "Estimate": written[:count],
        "Std. Error": written[count:],
        f"{test} value": [decimal_text(value, _decimals(rounded, 4)) for value in statistics],
        f"Pr(>|{test}|)": _p_values(p_values),
    }
    return [name for name, cells in columns.items() if cells], list(filter(None, columns.values()))


def _p_values(values: Sequence[Fraction]) -> list[str]:
    large = [p for p in values if p >= _LEAST_FIXED_P]
    fixed = dict(zip(large, _written(large, None, 3), strict=True))
    texts = [fixed.get(p, f"{float(p):.2e}" if p >= _LEAST_P else "") for p in values]
    least = "< 2e-16" if max(map(len, texts), default=0) > 6 else "<2e-16"
    return [text or least for text in texts]


def _matrix(reader: Reader) -> tuple[list[str], list[list[str]]]:
    if not (rows := reader.rows("values")):
        reader.fail("values", "is empty")
    if len(rows) == 1 and len(reader.names("rows")) > 1:
        rows = [[value] for value in rows[0]]
    count = len(rows[0])
    headings = reader.names("columns", count) or [f"[,{at + 1}]" for at in range(count)]
    return headings, [_written(column, reader.places(), 7) for column in zip(*rows, strict=True)]
