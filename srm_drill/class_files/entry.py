"""The blank answers.xlsx that an instructor types answers into."""

import io
from collections.abc import Mapping, Sequence

from srm_drill.class_files.writing import EXCEL_COLUMNS, column_width, new_workbook, write_text
from srm_drill.core.errors import DrillError
from srm_drill.record.sections import Sections
from srm_drill.record.student import Student

_ANSWER_WIDTH = 10
_LONGEST_HINT = 255  # Excel's limit on an input message


def entry_table(people: Mapping[str, Student | None], parts: Sequence[tuple[str, str]]) -> bytes:
    """A row for each sheet and a column for each (id, label) part.

    Columns are formatted as text, so that Excel keeps 3/8 a fraction and 0042 an id.
    """
    identity = {"sheet": list(people)}
    if any(people.values()):
        students = [student or Student() for student in people.values()]
        identity["student"] = [student.id or student.email or "" for student in students]
        identity["name"] = [student.name or "" for student in students]
        if sections := Sections(students):
            identity["section"] = list(map(sections.of, students))
    first, end = len(identity), len(identity) + len(parts)
    if end > EXCEL_COLUMNS:
        raise DrillError(
            f"A sheet has {len(parts):,} parts, more than the {EXCEL_COLUMNS - first:,} "
            "that fit in answers.xlsx. Use fewer problems."
        )
    output = io.BytesIO()
    with new_workbook(output) as book:
        tab = book.add_worksheet("Answers")
        text = book.add_format({"num_format": "@"})
        heading = book.add_format(
            {"num_format": "@", "bold": True, "bottom": 1, "bg_color": "#E8EEF4"}
        )
        for column, (header, cells) in enumerate(identity.items()):
            tab.set_column(column, column, column_width([header, *cells]) + 1, text)
            write_text(tab, 0, column, header, heading)
            for row, cell in enumerate(cells, 1):
                if cell:
                    write_text(tab, row, column, cell, text)
        for column, (part, label) in enumerate(parts, first):
            tab.set_column(column, column, _ANSWER_WIDTH, text)
            write_text(tab, 0, column, part, heading)
            if label:
                # Shown while the header is selected; on the answer cells it would cover the next.
                hint = {"validate": "any", "input_message": label[:_LONGEST_HINT]}
                tab.data_validation(0, column, 0, column, hint)
        tab.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        tab.freeze_panes(1, first)
        tab.set_selection(1, first, 1, first)
    return output.getvalue()
