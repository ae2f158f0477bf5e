import io

import openpyxl
import pytest

from srm_drill.class_files.entry import entry_table
from srm_drill.class_files.writing import csv_bytes, xlsx_bytes
from srm_drill.core.errors import DrillError
from srm_drill.record.student import Student

PARTS = [("1a", "Ordinary winner"), ("1b", "Score <A> & more"), ("2a", "")]


def first_tab(data):
    return openpyxl.load_workbook(io.BytesIO(data)).active


def test_csv_keeps_formulas_as_text_and_numbers_as_numbers():
    data = csv_bytes([["=1+1", " @x", "-2+3", "Zoë, B", -1.5, 2, None]])
    assert data == "\ufeff'=1+1,' @x,'-2+3,\"Zoë, B\",-1.5,2,\r\n".encode()


@pytest.mark.parametrize("text", ["=1+1", "{=A1}", "0042", "http://a.example", "<r><t>&</r>"])
def test_text_stays_text_in_a_workbook(text):
    for data, cell in [
        (xlsx_bytes({"Marks": [["name", "total"], [text, 2.5]]}), "A2"),
        (entry_table({"K7QF2M": Student("1", text)}, PARTS), "C2"),
    ]:
        found = first_tab(data)[cell]
        assert (found.value.strip(), found.data_type) == (text, "s")


def test_workbook_has_a_frozen_bold_header_and_a_fixed_date():
    tab = first_tab(xlsx_bytes({"Marks": [["name", "total"], [None, 0]], "Empty": []}))
    assert list(tab.values) == [("name", "total"), (None, 0)]
    assert (tab.freeze_panes, tab["A1"].font.b) == ("A2", True)
    assert tab.parent.properties.created.year == 2000


def test_entry_table_is_formatted_as_text():
    people = {"K7QF2M": Student("0042", "Ann Roe"), "234567": None}
    tab = first_tab(entry_table(people, PARTS))
    assert list(tab.values) == [
        ("sheet", "student", "name", "1a", "1b", "2a"),
        ("K7QF2M", "0042", "Ann Roe", None, None, None),
        ("234567", None, None, None, None, None),
    ]
    assert {column.number_format for column in tab.column_dimensions.values()} == {"@"}
    assert max(column.max for column in tab.column_dimensions.values()) == 6
    assert tab.freeze_panes == "D2"
    assert tab.data_validations.dataValidation[1].prompt == "Score <A> & more"


def test_entry_table_without_a_roster_has_codes_only():
    assert next(first_tab(entry_table({"K7QF2M": None}, PARTS)).values)[:2] == ("sheet", "1a")


def test_more_parts_than_excel_has_columns():
    with pytest.raises(DrillError, match="16,383"):
        entry_table({"K7QF2M": None}, [("1a", "")] * 16_384)
