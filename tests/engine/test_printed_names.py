import shutil
import subprocess
import sys

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from running import run_process

from srm_drill.render.names import _joins_letters

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
# Letters of Toto, a script too new for ordinary fonts.
NO_FONT = "\U0001e290\U0001e291"
HINDI = "लक्ष्मी"


def printed(tmp_path, name):
    """The words of the line with the name, and the notes."""
    (tmp_path / "class.csv").write_text(f"id,name\n0042,{name}", encoding="utf-8")
    options = ("--roster", tmp_path / "class.csv", "--type", "statements", "--problems", 1)
    done = run_process("make", tmp_path / "d", *options, env={"XDG_DATA_HOME": str(tmp_path)})
    command = ["pdftotext", "-layout", tmp_path / "d" / "handouts" / "worksheets.pdf", "-"]
    page = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    line = next(line for line in page.splitlines() if "Name:" in line)
    return " ".join(line.encode("ascii", "ignore").decode().split()), done.stderr


@pytest.mark.parametrize(
    ("name", "shown"),
    [("שרה כהן", ""), ("Ann\u202e Roe", "Ann Roe "), ("\u2067Ann Roe\u202b", "Ann Roe ")],
)
def test_a_names_direction_leaves_the_id_and_the_marks_in_place(tmp_path, name, shown):
    assert printed(tmp_path, name)[0] == f"Name: {shown}0042 1 mark"


@pytest.mark.parametrize("name", [f"Wei Wang ({NO_FONT})", f"{NO_FONT} / Wei Wang"])
def test_the_printable_part_of_a_name_stays(tmp_path, name):
    line, notes = printed(tmp_path, name)
    assert line == "Name: Wei Wang 0042 1 mark"
    assert "Install a font" in notes


def install_devanagari(folder, rules):
    """A font of triangles, with or without a rule that joins letters."""
    glyphs = {point: f"u{point:X}" for point in range(0x900, 0x980)}
    names, pen = [".notdef", "space", "joined", *glyphs.values()], TTGlyphPen(None)
    pen.moveTo((0, 0)), pen.lineTo((200, 500)), pen.lineTo((400, 0)), pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder(names)
    font.setupCharacterMap(glyphs | {32: "space"})
    font.setupGlyf(dict.fromkeys(names, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(names, (500, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Triangles", "styleName": "Regular", "psName": "Triangles"})
    font.setupOS2(fsType=0)
    font.setupPost()
    if rules:
        font.addOpenTypeFeatures(f"languagesystem dev2 dflt; feature akhn {{ {rules} }} akhn;")
    folder.mkdir()
    font.save(folder / "triangles.ttf")


@pytest.mark.skipif(sys.platform != "linux", reason="installs a font as Linux does")
@pytest.mark.parametrize("rules", ["", "sub u915 u94D u937 by joined;"])
def test_a_font_that_cannot_join_hindi_letters_is_noticed(tmp_path, rules):
    if _joins_letters("DEVANAGARI"):
        pytest.skip("a Devanagari font of this machine would be used instead")
    install_devanagari(tmp_path / "fonts", rules)
    notes = printed(tmp_path, HINDI)[1]
    assert "can print all" not in notes
    assert ("Install Noto Sans Devanagari" in notes) == (not rules)
