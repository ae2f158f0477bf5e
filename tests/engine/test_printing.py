"""Versions, the compact layout, and what a recipe puts before the first problem."""

import re
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from running import pdf_pages, read_key, refusal, run, run_json

from srm_drill.record.storage import load_record

OLD_TEMPLATES = Path(__file__).parents[1] / "frozen" / "0.1" / "templates"
SHORT = ("--type", "weighted-loss", "--problems", 2, "--style", "choice")
FRONT = '''date = 2027-03-05
time-limit = 90
instructions = """
No notes. #emph[Really] <b>none</b>.
Hand in every page."""
[[problem]]
type = "tie-break"
'''


def roster(folder, count):
    rows = "".join(f"Student {'ABCDEFGH'[at]}x,{at + 101}\n" for at in range(count))
    (folder / "class.csv").write_text(f"name,id\n{rows}", encoding="utf-8")
    return "--roster", folder / "class.csv"


def recipe(folder, text):
    (folder / "exam.toml").write_text(text, encoding="utf-8")
    return "--recipe", folder / "exam.toml"


def text_of(path):
    return " ".join(pdf_pages(path))


def letters(sheet):
    return [problem["parts"][0]["shown"] for problem in sheet["problems"]]


def test_versions_are_dealt_across_a_roster_and_keyed_once(tmp_path):
    folder = tmp_path / "d"
    run("make", folder, *SHORT, *roster(tmp_path, 7), "--versions", 3, "--format", "pdf,moodle")
    sheets = read_key(folder)
    assert "".join(sheet["version"] for sheet in sheets) == "ABCABCA"
    assert len({sheet["sheet"] for sheet in sheets}) == 7
    assert len({str(sheet["problems"]) for sheet in sheets}) == 3
    assert all(a["problems"] == b["problems"] for a, b in zip(sheets, sheets[3:], strict=False))
    printed = text_of(folder / "handouts" / "worksheets.pdf")
    assert re.findall(r"Version (\w) · Sheet (\w{6})", printed) == [
        (sheet["version"], sheet["sheet"]) for sheet in sheets
    ]
    entries = text_of(folder / "keys" / "key.pdf").split("Version ")[1:]
    assert len(entries) == 3
    for at, entry in enumerate(entries):
        assert re.findall(r"[12]a (\w)", entry) == letters(sheets[at])
        assert [s for s in sheets if f"{s['sheet']} {s['name']}" in entry] == sheets[at::3]
    solved = text_of(folder / "keys" / "solutions.pdf")
    assert re.findall(r"Solutions to Version (\w)", solved) == ["A", "B", "C"]
    names = ElementTree.parse(folder / "moodle.xml").findall("question/name/text")
    assert [name.text[-9:] for name in names] == ["version A", "version B", "version C"] * 2


def test_add_continues_the_deal_and_solves_only_new_versions(tmp_path):
    folder = tmp_path / "d"
    run("make", folder, *SHORT, *roster(tmp_path, 2), "--versions", 3)
    run("add", folder, *roster(tmp_path, 4))
    run("add", folder, *roster(tmp_path, 5))
    sheets = read_key(folder)
    assert "".join(sheet["version"] for sheet in sheets) == "ABCAB"
    assert [sheet["problems"] for sheet in sheets[3:]] == [s["problems"] for s in sheets[:2]]
    solved = text_of(folder / "keys" / "solutions-late-1.pdf")
    assert re.findall(r"Solutions to Version (\w)", solved) == ["C"]
    assert not (folder / "keys" / "solutions-late-2.pdf").exists()
    assert sheets[4]["sheet"] in text_of(folder / "keys" / "key-late-2.pdf")


def test_unnamed_versions_are_copied_and_marked_by_student_id(tmp_path):
    run("make", tmp_path, *SHORT, "--versions", 2)
    first, second = read_key(tmp_path)
    assert text_of(tmp_path / "handouts" / "worksheets.pdf").count("Student ID") == 2
    book = openpyxl.load_workbook(tmp_path / "answers.xlsx")
    assert next(book.active.values) == ("sheet", "student", "name", "1a", "2a")
    for student, sheet in (("11", first), ("12", second), ("13", first)):
        book.active.append([sheet["sheet"], student, None, *letters(sheet)])
    book.save(tmp_path / "answers.xlsx")
    graded = run_json("grade", tmp_path, tmp_path / "answers.xlsx")["sheets"]
    assert {s["student"]: s["earned"] for s in graded} == {"11": 2, "12": 2, "13": 2}


@pytest.mark.parametrize("count", [0, 27])
def test_versions_run_from_a_to_z(tmp_path, count):
    assert "1 to 26 versions" in refusal("make", tmp_path, "--versions", count)


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_a_compact_mock_exam_takes_at_most_twelve_pages_also_for_a_late_student(tmp_path, paper):
    options = ("--recipe", "mock-exam", "--layout", "compact", "--paper", paper, "--seed", 1)
    run("make", tmp_path, *options, "--format", "student-pdf")
    run("add", tmp_path, "--sheets", 1)
    handouts = (tmp_path / "handouts").iterdir()
    exams = [pdf_pages(path) for path in handouts if path.name != "tables.pdf"]
    assert len(exams) == 2
    for pages in exams:
        assert len(pages) <= 12
        assert re.findall(r"Problem (\d+)", " ".join(pages)) == [str(n + 1) for n in range(35)]


@pytest.mark.parametrize("cover", [False, True])
def test_a_recipe_gives_the_date_time_limit_instructions_and_a_cover(tmp_path, cover):
    text = f"cover = {str(cover).lower()}\n{FRONT}"
    run("make", tmp_path / "d", *recipe(tmp_path, text), "--format", "pdf,html")
    first = pdf_pages(tmp_path / "d" / "handouts" / "worksheets.pdf")[0]
    (page,) = (tmp_path / "d" / "handouts").glob("*.html")
    for said in ("March 5, 2027", "90 minutes", "No notes. #emph[Really]", "Hand in every page."):
        assert said in first and said in page.read_text(encoding="utf-8")
    assert "<b>none" not in page.read_text(encoding="utf-8")
    assert ("Problem 1" in first) != cover


def test_a_date_or_time_limit_may_be_words(tmp_path):
    text = FRONT.replace("2027-03-05", '"Friday"').replace("90", '"3 hours"')
    run("make", tmp_path / "d", *recipe(tmp_path, text), "--format", "json")
    facts = [("Date", "Friday"), ("Time allowed", "3 hours")]
    assert load_record(tmp_path / "d").front.facts == facts
    text = FRONT.replace("2027-03-05", "[5]")
    assert "write the date" in refusal("make", tmp_path / "e", *recipe(tmp_path, text))


@pytest.mark.parametrize(
    ("options", "limit"), [(("--problems", 4), "24 minutes"), (("--topic", "basics"), "18 minutes")]
)
def test_a_shorter_mock_exam_keeps_the_exams_pace(tmp_path, options, limit):
    run("make", tmp_path / "d", "--recipe", "mock-exam", *options, "--format", "json")
    assert load_record(tmp_path / "d").front.time_limit == limit


def test_a_time_limit_in_ones_own_file_is_kept_at_any_length(tmp_path):
    run("make", tmp_path / "d", *recipe(tmp_path, FRONT), "--problems", 2, "--format", "json")
    assert load_record(tmp_path / "d").front.time_limit == "90 minutes"


def test_the_first_releases_templates_still_print_and_say_what_they_lack(tmp_path):
    options = (*SHORT, "--templates", OLD_TEMPLATES)
    assert "worksheets.typ.j2" not in run("make", tmp_path / "plain", *options).stderr
    assert "no version letter" in run("make", tmp_path / "d", *options, "--versions", 2).stderr
    assert text_of(tmp_path / "d" / "keys" / "key.pdf").count("Version ") == 2
    assert text_of(tmp_path / "d" / "handouts" / "worksheets.pdf").count("Problem 2") == 2
