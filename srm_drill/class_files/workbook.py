"""The cells of an xlsx, xls or ods workbook, as text."""

import io
from collections.abc import Sequence
from datetime import date, datetime

from srm_drill.class_files.archive import open_archive
from srm_drill.class_files.refusals import damaged, too_many_cells
from srm_drill.class_files.workbook_size import check_size
from srm_drill.core import limits
from srm_drill.core.errors import DrillError


def read_tabs(name: str, data: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    """The rows that hold anything, with their numbers, for each visible tab."""
    import python_calamine as calamine

    if data.startswith(b"PK"):
        with open_archive(name, data) as archive:
            check_size(name, archive)
    tabs = {}
    cells = 0
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        for tab in book.sheets_metadata:
            if (
                tab.typ != calamine.SheetTypeEnum.WorkSheet
                or tab.visible != calamine.SheetVisibleEnum.Visible
            ):
                continue
            sheet = book.get_sheet_by_name(tab.name, load_merged_cells=False)
            cells += sheet.height * sheet.width
            if cells > limits.CELLS:
                raise too_many_cells(name)
            if sheet.start is not None:
                rows: Sequence[Sequence[object]] = sheet.to_python(preserve_errors=True)
                tabs[tab.name] = [
                    (number, [cell if type(cell) is str else _text(cell) for cell in row])
                    for number, row in enumerate(rows, sheet.start[0] + 1)
                    if row.count("") < len(row)
                ]
    except calamine.PasswordError as error:
        raise DrillError(f"{name} has a password. Save a copy without one.") from error
    except (calamine.CalamineError, OSError, OverflowError, ValueError) as error:
        raise damaged(name) from error
    return tabs


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell)
        if "e" in text and abs(int(text.partition("e")[2])) <= limits.ANSWER_EXPONENT:
            from decimal import Decimal

            return format(Decimal(text), "f")
        return text.removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime):
        return cell.isoformat(" ", "seconds")
    if isinstance(cell, date):
        return cell.isoformat()
    # An error cell's value is its text on screen, such as #DIV/0!.
    return str(getattr(cell, "value", cell))
