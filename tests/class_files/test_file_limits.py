"""Small files that ask for too much are refused, in a process with little memory."""

import io
import struct
import subprocess
import sys
import zipfile

import openpyxl
import pytest
import sample_files as files

from srm_drill.class_files.roster import read_roster

resource = pytest.importorskip("resource")

ROWS = [["id", "name"], ["0042", "Ann Roe"]]
TAB, STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
READ_UNDER_CAPS = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (400_000_000, 400_000_000))
# Only to stop a job that was not refused: a refusal takes a second or two on a slow machine.
resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
from srm_drill.core.errors import DrillError
from srm_drill.class_files.roster import read_roster
try:
    print(read_roster(pathlib.Path(sys.argv[1])))
except DrillError as error:
    print(error)
"""


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def xlsx_with(rows_xml, shared=None, unique=1):
    parts = members(files.xlsx(ROWS))
    parts[TAB] = parts[TAB].replace(b"</sheetData>", rows_xml.encode() + b"</sheetData>")
    if shared:
        parts[STRINGS] = f'<sst uniqueCount="{unique}">{f"<si><t>{shared}</t></si>" * 4}</sst>'
    return files.zipped(parts)


def inflated(data, name, declared=None):
    """With 600 MB of spaces in a member, whose true or `declared` size the directory gives."""
    output = io.BytesIO()
    parts = members(data)
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for other in parts.keys() - {name}:
            archive.writestr(other, parts[other])
        with archive.open(name, "w") as member:
            member.write(parts[name])
            for _ in range(60):
                member.write(b" " * 10_000_000)
    result = bytearray(output.getvalue())
    if declared:
        struct.pack_into("<I", result, result.rindex(b"PK\x01\x02") + 24, declared)
    return bytes(result)


def ods_with(*rows):
    return files.ods(ROWS, "".join(rows))


X = files.ods_cell("x")
CELLS, UNPACKED = "20 million cells", "unpacks to more than the limit of 500 MB"
CASES = {
    "large file": (lambda: b"a" * 50_000_001, "limit of 50 MB"),
    "many commas": (lambda: b"id,name\n" + b"," * 21_000_000, CELLS),
    "wide over tall": (lambda: b"id,name" + b"," * 100_000 + b"\n" + b"1\n" * 500, CELLS),
    "many students": (lambda: b"Ann\n" * 5_000_000, "limit of 20,000 students"),
    "one long line": (lambda: b"Ann " * 10_000_000, "too long"),
    "xlsx far cell": (lambda: xlsx_with('<row><c r="XFD1048576"><v>1</v></c></row>'), CELLS),
    "xlsx far cell, other spelling": (
        lambda: xlsx_with("<row><c t='n' r='xfd1048576'><v>1</v></c></row>"),
        CELLS,
    ),
    "xlsx far cell, no reference": (
        lambda: xlsx_with(f'<row r="1048576">{"<c/>" * 9999}<c><v>1</v></c></row>'),
        CELLS,
    ),
    "xlsx repeated text": (
        lambda: xlsx_with('<row><c r="A3" t="s"><v>0</v></c></row>' * 20_000, "x" * 100_000),
        UNPACKED,
    ),
    "xlsx claimed strings": (lambda: xlsx_with("", "x", unique=10**11), CELLS),
    "xlsx inflates": (lambda: inflated(files.xlsx(ROWS), TAB), UNPACKED),
    "xlsx hides its size": (lambda: inflated(files.xlsx(ROWS), TAB, declared=900), "damaged"),
    "ods inflates": (lambda: inflated(files.ods(ROWS), "content.xml"), UNPACKED),
    "ods far cell": (
        lambda: ods_with(files.ods_row("", 1_000_000), files.ods_row(files.ods_cell("", 90) + X)),
        CELLS,
    ),
    "ods repeated cell": (lambda: ods_with(files.ods_row(files.ods_cell("x", 9000), 9000)), CELLS),
    "ods repeated text": (
        lambda: ods_with(files.ods_row(files.ods_cell("x" * 30_000, 100), 1000)),
        UNPACKED,
    ),
    "ods repeated spaces": (
        lambda: ods_with(files.ods_row(X.replace(">x<", '><text:s text:c="2000000000"/><'))),
        UNPACKED,
    ),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
@pytest.mark.parametrize("case", CASES)
def test_refused_under_caps(tmp_path, case):
    build, message = CASES[case]
    path = files.write(tmp_path, "class", build())
    command = [sys.executable, "-c", READ_UNDER_CAPS, path]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    path.unlink()
    assert (result.returncode, result.stderr) == (0, "")
    assert message in result.stdout


def test_far_cell_that_is_only_formatted_is_no_obstacle(tmp_path):
    book = openpyxl.load_workbook(io.BytesIO(files.xlsx(ROWS)))
    book.active["XFD1048576"].number_format = "@"
    roster = read_roster(files.write(tmp_path, "class.xlsx", files.saved(book)))
    assert [student.id for student in roster.students] == ["0042"]
