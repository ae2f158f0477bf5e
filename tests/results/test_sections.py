"""A roster's sections order what is printed, and divide the gradebook and the report."""

import openpyxl
import pytest
from graded_class import answer_table, drawn_drill, gradebook, right_answers
from pypdf import PdfReader
from running import pdf_pages, read_key, refusal, run

from srm_drill.class_files.roster import read_roster
from srm_drill.export import feedback_pile
from srm_drill.record.sections import Sections
from srm_drill.record.student import Student

SHORT = "--type", "break-even-weight", "--problems", 1
ROSTER = "id,name,section\n1,Ann,Lab 10\n2,Bo,\n3,Cy,Lab 2\n4,Di,lab 10\n5,Ed,Lab 2\n"


def roster(folder, text):
    (folder / "class.csv").write_text(text, encoding="utf-8")
    return folder / "class.csv"


def hand_in(folder, sheets, *options, wrong=()):
    typed = {s["sheet"]: {"1a": "99"} if s["name"] in wrong else right_answers(s) for s in sheets}
    return run("grade", folder, answer_table(folder.parent, "answers.csv", typed), *options)


@pytest.fixture
def week(tmp_path):
    """With Flo added late to Lab 2."""
    drawn_drill(tmp_path / "w", *SHORT, "--roster", roster(tmp_path, ROSTER))
    run("add", tmp_path / "w", "--roster", roster(tmp_path, ROSTER + "6,Flo,Lab 2\n"))
    return tmp_path / "w"


@pytest.mark.parametrize(
    "text",
    [
        'Student,ID,SIS User ID,SIS Login ID,Section\n"Roe, Ann",501,0042,aroe,L2',
        "First name,Last name,Email address,Groups\nAnn,Roe,a@example.edu,L2",
        "Last Name,First Name,Username,Student ID,Child Course ID\nRoe,Ann,aroe,42,L2",
        "OrgDefinedId,Last Name,First Name,Sections,End-of-Line Indicator\n#42,Roe,Ann,L2,#",
    ],
)
def test_each_systems_section_column_is_known(tmp_path, text):
    assert [one.section for one in read_roster(roster(tmp_path, text)).students] == ["L2"]


def test_sheets_are_printed_by_section_and_say_which(tmp_path):
    run("make", tmp_path / "w", *SHORT, "--roster", roster(tmp_path, ROSTER))
    fronts = pdf_pages(tmp_path / "w" / "handouts" / "worksheets.pdf")[::2]
    whose = [page.partition("Name: ")[2].partition(" 1 mark")[0] for page in fronts]
    assert whose == [
        *("Cy · 3 · Lab 2", "Ed · 5 · Lab 2", "Ann · 1 · Lab 10", "Di · 4 · Lab 10", "Bo · 2")
    ]


def test_a_long_section_is_printed_by_what_sets_it_apart():
    students = [Student(section=f"2027 Spring Risk Modeling 301-00{n} Lecture") for n in (1, 2)]
    assert list(map(Sections(students).brief, students)) == ["301-001", "301-002"]


def test_an_empty_column_name_leaves_the_class_undivided(tmp_path):
    options = "--roster", roster(tmp_path, ROSTER), "--column", "section="
    sheets = drawn_drill(tmp_path / "w", *SHORT, *options)
    assert [sheet["name"] for sheet in sheets] == ["Ann", "Bo", "Cy", "Di", "Ed"]


def test_the_gradebook_is_divided_and_an_absence_is_in_no_mean(week):
    hand_in(week, [sheet for sheet in read_key(week) if sheet["name"] != "Ed"], wrong=["Cy"])
    assert [(row["Name"], row["Section"]) for row in gradebook(week).values()] == [
        *((name, "Lab 2") for name in ("Cy", "Ed", "Flo")),
        *(("Ann", "Lab 10"), ("Di", "Lab 10"), ("Bo", "")),
    ]
    book = openpyxl.load_workbook(week / "results" / "gradebook.xlsx")
    assert book.sheetnames == ["Marks", "Sections", "Lab 2", "Lab 10", "No section"]
    assert list(book["Sections"].values)[1][:4] == ("Lab 2", 3, 2, 50)
    assert "is a gradebook" in refusal("grade", week, week / "results" / "gradebook.csv")


def test_the_report_compares_sections_but_joins_a_small_one_to_another(tmp_path):
    rows = (f"{at},N{at},{name}\n" for at, name in enumerate(["<b>A</b>"] * 6 + [*"BBBBBC"]))
    options = "--roster", roster(tmp_path, "id,name,section\n" + "".join(rows))
    hand_in(tmp_path / "w", drawn_drill(tmp_path / "w", *SHORT, *options), wrong=["N0", "N1", "N2"])
    page = (tmp_path / "w" / "results" / "report.html").read_text(encoding="utf-8")
    first, second = page.partition("Results by section")[2].split('<th scope="row">')[1:3]
    assert first.startswith("&lt;b&gt;A&lt;/b&gt;") and "<b>50%</b>" in first
    assert second.startswith("Section B and Section C") and "<b>100%</b>" in second


def test_feedback_to_print_is_in_that_order_with_each_student_on_a_new_sheet(week):
    hand_in(week, [sheet for sheet in read_key(week)[::-1] if sheet["name"] != "Ed"], "--feedback")
    expected = []
    for name in ("Cy", "Flo", "Ann", "Di", "Bo"):
        own = pdf_pages(*(week / "results" / "feedback").glob(f"{name}-*"))
        expected += own + [""] * (len(own) % 2)
    assert "" in expected
    assert pdf_pages(week / "results" / "feedback.pdf") == expected
    assert PdfReader(week / "results" / "feedback.pdf").outline[1].title == "Flo · 6 · Lab 2"
    run("regrade", week, "--override", "3", "1a", "0", "--reason", "Copied")
    assert not (week / "results" / "feedback.pdf").exists()


def test_a_very_long_pile_comes_in_volumes(week, monkeypatch):
    monkeypatch.setattr(feedback_pile, "MOST_PAGES", 8)
    hand_in(week, read_key(week), "--feedback")
    volumes = sorted((week / "results").glob("*.pdf"))
    assert {path.name: len(pdf_pages(path)) for path in volumes} == {
        "feedback-1.pdf": 8,
        "feedback-2.pdf": 4,
    }
