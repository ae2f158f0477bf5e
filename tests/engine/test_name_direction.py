import shutil
import subprocess

import pytest
from running import run


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
def test_a_right_to_left_name_leaves_the_id_and_the_marks_in_place(tmp_path):
    (tmp_path / "class.csv").write_text("id,name\n0042,שרה כהן", encoding="utf-8")
    folder = tmp_path / "d"
    run("make", folder, "--roster", tmp_path / "class.csv", "--type", "tie-break", "--problems", 1)
    command = ["pdftotext", "-layout", folder / "handouts" / "worksheets.pdf", "-"]
    page = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    line = next(line for line in page.splitlines() if "Name:" in line)
    assert line.encode("ascii", "ignore").split() == [b"Name:", b"0042", b"2", b"marks"]
