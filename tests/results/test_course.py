"""Several drills as one course: who is who, the gradebook, and the instructor's page."""

import csv
import json
import re
import shutil
from pathlib import Path

import openpyxl
import pytest
from browser_session import (  # noqa: F401
    DESKTOP,
    PHONE,
    accessibility_faults,
    browser_fixture,
    opened,
    sideways_overflow,
)
from graded_class import answer_table, right_answers
from running import contents, refusal, run, run_json

import srm_drill
from srm_drill.class_files.class_list import ClassList
from srm_drill.record.student import Student

MARKUP = "<img src=x onerror=alert(1)>"
# The problems that each gets right, of five, week by week. None is absent.
RIGHT = {
    "1,Ann Roe,Lab 1": (5, 5, 5),
    "2,Wei Li,Lab 2": (5, 4, 2),
    "3,Wei Li,Lab 1": (2, 4, 5),
    "4,=1+1,Lab 2": (4, None, 4),
    f"5,{MARKUP},Lab 1": (1, 2, 1),
    "6,Gone Away,Lab 2": (5, None, None),
    "7,Late Comer,Lab 1": (..., 3, 3),
}


def drill(folder, students=None, title="Quiz", sheets=None):
    """Five problems of one mark, and their key."""
    roster = students and folder.with_suffix(".roster")
    if roster:
        roster.write_text("\n".join(["id,name,section", *students]), encoding="utf-8")
    options = {"types": ["break-even-weight"], "problems": 5, "formats": ["json"], "seed": 3}
    srm_drill.make(folder, roster=roster, sheets=sheets, title=title, **options)
    return json.loads((folder / "keys" / "key.json").read_bytes())["sheets"]


def answers(sheet, right):
    parts = enumerate(right_answers(sheet).items())
    return {part: key if at < right else "999" for at, (part, key) in parts}


def hand_in(folder, typed):
    srm_drill.grade(folder, answer_table(folder.parent, f"{folder.name}.csv", typed))


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    root = tmp_path_factory.mktemp("term")
    for at, name in enumerate(("week1", "week2", "week10")):
        right = {line: marks[at] for line, marks in RIGHT.items() if marks[at] is not ...}
        by_id = {line[0]: count for line, count in right.items() if count is not None}
        key = drill(root / name, list(right), f"Week {at + 1}")
        present = (sheet for sheet in key if sheet["student"] in by_id)
        hand_in(root / name, {s["sheet"]: answers(s, by_id[s["student"]]) for s in present})
    return root


@pytest.fixture
def weeks(made, tmp_path, monkeypatch):
    """As a shell expands week*."""
    monkeypatch.chdir(shutil.copytree(made, tmp_path / "class"))
    return sorted(path.name for path in Path().glob("week*"))


def students(*folders):
    data = run_json("course", *folders, "--out", "term")
    return {one["student"]: one for one in data["students"]}


def test_the_gradebook_counts_no_absence_as_zero_and_changes_no_drill(weeks):
    before = contents("week2")
    run("course", *weeks, "--out", "term")
    with Path("term/gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = map(",".join, csv.reader(file))
    assert header.startswith("Student,Name,Week 1 (/5),Week 2 (/5),Week 3 (/5),Absences,Total,")
    assert [row[0] for row in rows] == list("1357246")
    assert rows[3] == "7,Late Comer,,3,3,0,6,10,60.0,,Lab 1"
    assert rows[5] == "4,'=1+1,4,,4,1,8,10,80.0,Week 2: absent,Lab 2"
    book = openpyxl.load_workbook("term/gradebook.xlsx")
    assert book.sheetnames == ["Marks", "Topics", "Sections", "Lab 1", "Lab 2"]
    assert [(tab["B7"].value, tab["B7"].data_type) for tab in book.worksheets[:2]] == [
        ("=1+1", "s")
    ] * 2
    assert book["Topics"]["C7"].value == 80
    assert contents("week2") == before


def test_who_needs_help_and_each_trend(weeks):
    found = students(*weeks)
    needs = {who: one["needs"] for who, one in found.items() if one["needs"]}
    assert needs == {"2": ["falling"], "5": ["low"], "6": ["absent"]}
    assert [found[who]["trend"] for who in "1236"] == ["steady", "falling", "rising", None]
    assert found["5"]["weak_types"] == ["break-even-weight"]
    assert [found[who]["drills"][0]["status"] for who in "17"] == ["marked", "no-sheet"]


def test_an_unsettled_mark_is_flagged_and_makes_nobody_low_until_it_is_settled(weeks):
    srm_drill.grade("week2", {"1a": "see back"}, sheet="7")
    late = students(*weeks)["7"]
    assert (late["percent"], late["needs"], late["drills"][1]["status"]) == (50, [], "unsettled")
    assert late["flags"][0].startswith("Week 2: unsettled")
    assert "on the parts that are settled" in run("course", *weeks, "--out", "term").stdout
    run("regrade", "week2", "--override", "7", "1a", "0", "--reason", "Nothing there")
    run("regrade", "week10", "--void", "5")
    late = students(*weeks)["7"]
    assert (late["earned"], late["possible"], late["needs"]) == (5, 9, ["low"])


def test_ungraded_repeated_and_like_titled_drills(weeks):
    drill(Path("next"), list(RIGHT))
    [sheet] = drill(Path("retake"), ["2,Wei Li,Lab 1"], "Week 1")
    hand_in(Path("retake"), {sheet["sheet"]: answers(sheet, 5)})
    data = srm_drill.course(["week1", "./week1/", "retake", "next"], "term").data()
    assert [one["label"] for one in data["drills"]] == ["Week 1 (week1)", "Week 1 (retake)"]
    assert data["attention"] == ["next is not graded yet, and is left out."]
    assert [one["section"] for one in data["students"] if one["student"] == "2"] == ["Lab 1"]
    assert "next is not graded yet" in refusal("course", "next", "--out", "other")
    assert "holds no drill" in refusal("course", "week1", "typo", "--out", "other")
    assert not Path("other").exists()


def test_sheets_with_no_name_go_to_those_who_signed_them(weeks):
    first, second = drill(Path("open"), sheets=2)
    rows = {f"{first['sheet']},1": 2, f"{first['sheet']},99": 3, f"{second['sheet']},": 0}
    lines = [f"{whose},{','.join(answers(first, n).values())}" for whose, n in rows.items()]
    Path("open.csv").write_text("\n".join(["sheet,id,1,2,3,4,5", *lines]), encoding="utf-8")
    run("grade", "open", "open.csv")
    found = students("open", "week1")
    assert [found[who]["earned"] for who in ("1", "99", None)] == [7, 3, 0]
    assert found["1"]["name"] == "Ann Roe"


def test_a_drill_of_the_first_release(tmp_path):
    folder = shutil.copytree(
        Path(__file__).parents[1] / "frozen" / "0.1" / "drill", tmp_path / "old"
    )
    marks = json.loads((folder / "marks-as-decided.json").read_bytes())["sheets"]
    data = run_json("course", folder, "--out", tmp_path / "term")
    found = {
        one["drills"][0]["sheet"]: one["earned"] for one in data["students"] if one["possible"]
    }
    assert found == {sheet["sheet"]: sheet["earned"] for sheet in marks}


@pytest.mark.parametrize("out", ["week1", "week2/results", "week2/handouts/x", "week1.csv", "mine"])
def test_it_writes_over_no_drill_and_no_file_of_the_users(weeks, out):
    Path("mine").mkdir()
    Path("mine/instructor.html").write_text("mine", encoding="utf-8")
    before = contents(".")
    assert "--out" in refusal("course", "week1", "--out", out)
    assert {path: data for path, data in contents(".").items() if data} == {
        path: data for path, data in before.items() if data
    }


def test_a_later_run_replaces_its_own_files_and_keeps_an_edited_one(weeks):
    run("course", "week1", "--out", "term")
    Path("term/gradebook.csv").write_text("my notes", encoding="utf-8")
    assert "had been edited" in run("course", "week1", "week2", "--out", "term").stdout
    assert [path.read_bytes() for path in Path("term").glob("*edited*")] == [b"my notes"]
    assert b"Week 2" in Path("term/gradebook.csv").read_bytes()


ANN = Student("0042", "Roe, Ann", None, ("aroe", "501"))


@pytest.mark.parametrize(
    ("first", "second", "places", "doubts"),
    [
        ([ANN], [Student("42", "Ann Smith")], [0], 0),
        ([ANN], [Student(email="aroe@example.edu")], [0], 0),
        ([Student(email="aroe@example.edu")], [ANN], [0], 0),
        ([ANN], [Student(name="ann roe")], [0], 0),
        ([ANN], [Student("43", "Ann Roe"), Student("42", "Ann Roe")], [1, 0], 0),
        ([ANN], [Student("501", "Bo Diaz")], [1], 0),
        ([ANN], [Student("42", "Bo Diaz")], [0], 1),
        ([ANN, Student("43", "Ann Roe")], [Student(name="Ann Roe")], [2], 1),
        ([Student("1", "Ann"), Student("1", "Bo")], [Student("1", "Bo")], [1], 0),
        ([Student(name="Li", section=s) for s in "AB"], [Student(name="Li", section="B")], [1], 0),
    ],
)
def test_students_are_joined_only_where_it_is_sure(first, second, places, doubts):
    everyone = ClassList()
    everyone.take_roster(first)
    assert everyone.take_roster(second) == places
    assert len(everyone.doubts) == doubts


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_the_page_is_offline_accessible_and_fits_the_screen(browser, weeks, viewport, scheme):
    path = srm_drill.course(weeks, "term").files[-1].resolve()
    with opened(browser, path, viewport=viewport, color_scheme=scheme) as page:
        assert page.locator("#help h3").all_inner_texts() == [MARKUP, "Wei Li", "Gone Away"]
        assert "Break-even weight" in page.locator("#help li").first.inner_text()
        row = page.locator("#students tr", has_text="=1+1").inner_text()
        assert re.findall(r"abs|\d\d%?", row) == ["80", "abs", "80", "80%"]
        assert accessibility_faults(page) == []
        assert sideways_overflow(page) <= 0
    assert b"srm-drill course" in Path("week1/results/report.html").read_bytes()
