"""redraw, and make --like."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from running import pdf_pages, read_key, refusal, run, run_json

from srm_drill.cli.main import main

ROSTER = "Student ID,Name\n11,Ann Roe\n12,Bo Li\n13,Cy Day\n"
TYPES = ("--type", "anova-table,statements,prior-adjustment", "--problems", 3)


@pytest.fixture
def drill(tmp_path):
    (tmp_path / "class.csv").write_text(ROSTER)
    run("make", tmp_path / "drill", *TYPES, "--roster", tmp_path / "class.csv", "--paper", "a4")
    return tmp_path / "drill"


def answers(sheet, path):
    lines = [f"{p['id']}: {p['shown']}" for one in sheet["problems"] for p in one["parts"]]
    path.write_text("\n".join([f"sheet: {sheet['sheet']}", f"student: {sheet['student']}", *lines]))
    return path


def shape(sheet):
    return [(p["type"], [(q["asks"], q["marks"]) for q in p["parts"]]) for p in sheet["problems"]]


def numbers(problem):
    return str((problem["given"], problem.get("quoted")))


@pytest.mark.parametrize("number", [1, 2])
def test_only_that_problem_changes_each_time(drill, number):
    seen = [read_key(drill)]
    for _ in range(2):
        run("redraw", drill, "--problem", number)
        seen.append(read_key(drill))
    for sheets in zip(*seen, strict=True):
        assert len({(sheet["name"], str(shape(sheet))) for sheet in sheets}) == 1
        for at, problems in enumerate(zip(*(s["problems"] for s in sheets), strict=True), start=1):
            assert len(set(map(numbers, problems))) == (3 if at == number else 1)
    run("add", drill, "--sheets", 4)
    assert len({sheet["sheet"] for sheets in (*seen, read_key(drill)) for sheet in sheets}) == 13


def test_an_earlier_printout_is_never_marked(drill, tmp_path):
    run("export", drill, "--format", "html,student-pdf,answer-sheet,moodle")
    (drill / "handouts/my notes.txt").write_text("mine")
    old = read_key(drill)[0]
    run("redraw", drill, "--problem", 1)
    new = read_key(drill)[0]
    current = [path for path in drill.rglob("*") if "before-redraw" not in path.parts]
    assert not [path for path in current if old["sheet"] in path.name]
    assert sorted(path.suffix for path in current if new["sheet"] in path.name) == [".html", ".pdf"]
    assert new["sheet"] in (drill / "answer-sheets.json").read_text()
    assert new["sheet"] in pdf_pages(drill / "handouts/worksheets.pdf")[0]
    assert (drill / "before-redraw/1/handouts/my notes.txt").read_text() == "mine"
    said = CliRunner().invoke(main, ["grade", str(drill), str(answers(old, tmp_path / "old.txt"))])
    assert "before a redraw" in " ".join(said.output.split())
    assert not (drill / "results/gradebook.csv").exists()
    (graded,) = run_json("grade", drill, answers(new, tmp_path / "new.txt"))["sheets"]
    assert graded["earned"] == graded["possible"]


def test_versions_stay_versions(tmp_path):
    run("make", tmp_path, *TYPES, "--sheets", 5, "--versions", 2, "--format", "json")
    run("redraw", tmp_path, "--problem", 3)
    drawn = [numbers(sheet["problems"][2]) for sheet in read_key(tmp_path)]
    assert drawn[0] != drawn[1] and drawn == (drawn[:2] * 3)[:5]


def test_a_graded_drill_is_not_redrawn(drill, tmp_path):
    assert "no problem 4" in refusal("redraw", drill, "--problem", 4)
    run("grade", drill, answers(read_key(drill)[0], tmp_path / "ann.txt"))
    record = (drill / "drill.json").read_bytes()
    assert "has been graded" in refusal("redraw", drill, "--problem", 1)
    assert (drill / "drill.json").read_bytes() == record and (drill / "handouts").is_dir()


def test_like_keeps_all_but_the_numbers(drill, tmp_path):
    run("make", tmp_path / "retake", "--like", drill)
    old, new = read_key(drill), read_key(tmp_path / "retake")
    assert [(s["name"], shape(s)) for s in old] == [(s["name"], shape(s)) for s in new]
    assert {s["sheet"] for s in old}.isdisjoint(s["sheet"] for s in new)
    had = {numbers(problem) for sheet in old for problem in sheet["problems"]}
    assert had.isdisjoint(numbers(problem) for sheet in new for problem in sheet["problems"])
    assert b'"paper":"a4"' in (tmp_path / "retake/drill.json").read_bytes()


def test_like_takes_other_students_and_settings_but_no_other_problems(drill, tmp_path):
    run("make", tmp_path / "next", "--like", drill, "--sheets", 2, "--title", "Fall")
    assert [sheet["name"] for sheet in read_key(tmp_path / "next")] == [None, None]
    assert "Fall" in pdf_pages(tmp_path / "next/handouts/worksheets.pdf")[0]
    assert "cannot go with" in refusal("make", tmp_path / "x", "--like", drill, "--topic", "trees")


def test_a_drill_of_the_first_release_can_be_the_model(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "frozen/0.1/drill", tmp_path / "old")
    run("make", tmp_path / "new", "--like", tmp_path / "old", "--format", "json")
    assert shape(read_key(tmp_path / "new")[0]) == shape(read_key(tmp_path / "old")[0])
