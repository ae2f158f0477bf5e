"""A gradebook as xlsx and CSV, divided by section: a column, a summary and a tab for each."""

from collections.abc import Mapping, Sequence
from statistics import fmean, median

from srm_drill.class_files.headers import GRADEBOOK_SECTION
from srm_drill.class_files.writing import Cell, csv_bytes, tab_names, xlsx_bytes
from srm_drill.export.job import Files
from srm_drill.record.sections import section_heading

Table = list[list[Cell]]
# Past this, the tabs are harder to use than the filter on the first one.
_MOST_TABS = 40


def gradebook_pair(
    header: list[Cell],
    groups: Mapping[str, Table],
    averaged: Sequence[int],
    more_tabs: Sequence[tuple[str, Table]] = (),
) -> Files:
    """The workbook and the CSV file. `groups` has the rows by section, or all under ""."""
    rows = [header, *(row for group in groups.values() for row in group)]
    tabs = list(more_tabs)
    filtered = [name for name, _ in tabs]
    if any(groups):
        # The column is last, so that the others stand where they do in an undivided class.
        rows = [[*header, GRADEBOOK_SECTION]]
        rows += ([*row, name] for name, group in groups.items() for row in group)
        tabs += _section_tabs(header, groups, averaged)
    names, tables = zip(("Marks", rows), *tabs, strict=True)
    book = dict(zip(tab_names(names), tables, strict=True))
    # The workbook is the likeliest to be open, and if it fails first, the others still agree.
    yield "gradebook.xlsx", xlsx_bytes(book, filtered=["Marks", *filtered] if tabs else ())
    yield "gradebook.csv", csv_bytes(rows)


def percent_number(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 1)


def _section_tabs(
    header: list[Cell], groups: Mapping[str, Table], averaged: Sequence[int]
) -> list[tuple[str, Table]]:
    """The summary, with the mean of each column in `averaged`, and then each section's rows."""
    percent = header.index("Percent")
    named = [(section_heading(name), group) for name, group in groups.items()]
    summary: Table = [
        [
            *(GRADEBOOK_SECTION, "Students", "Marked", "Mean percent", "Median percent"),
            *(f"Mean: {header[column]}" for column in averaged),
        ]
    ]
    for name, rows in (*named, ("Whole class", [row for _, group in named for row in group])):
        percents = _numbers(rows, percent)
        middle = round(median(percents), 1) if percents else None
        means = (_mean(_numbers(rows, column), 2) for column in averaged)
        summary.append([name, len(rows), len(percents), _mean(percents, 1), middle, *means])
    tabs = [(name, [header, *rows]) for name, rows in named if len(named) <= _MOST_TABS]
    return [("Sections", summary), *tabs]


def _numbers(rows: Table, column: int) -> list[float]:
    return [cell for row in rows if isinstance(cell := row[column], int | float)]


def _mean(values: list[float], places: int) -> float | None:
    return round(fmean(values), places) if values else None
