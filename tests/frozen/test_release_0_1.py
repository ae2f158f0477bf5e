"""A drill and a bank as release 0.1 saved them. Add to these files; never make them again."""

import json
import shutil
from pathlib import Path

import pytest
from frozen_values import as_far_as
from running import pdf_pages, read_key, run, run_json

from srm_drill.export.formats import MODULES, WHOLE_DRILL
from srm_drill.record.storage import load_record

FROZEN = Path(__file__).with_name("0.1")
DRILL = FROZEN / "drill"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(DRILL, tmp_path / "week")


def saved(name):
    return json.loads((DRILL / name).read_bytes())["sheets"]


def assert_as_saved(name, sheets):
    assert as_far_as(saved(name), sheets) == saved(name)


def test_the_stored_answers_and_decisions_give_the_same_marks(folder):
    graded = run_json("regrade", folder, "--feedback")
    assert_as_saved("marks-as-decided.json", graded["sheets"])
    assert graded["moved"] == []
    assert len(list((folder / "results" / "feedback").iterdir())) == 3


def test_the_answer_file_is_read_and_marked_alike(folder):
    (folder / "submissions.json").unlink()
    (folder / "decisions.json").unlink()
    sheets = run_json("grade", folder, folder / "answers.csv")["sheets"]
    assert_as_saved("marks-as-graded.json", sheets)
    verdicts = {part["verdict"] for sheet in sheets for part in sheet["parts"]}
    assert verdicts == {"right", "follow-through", "wrong", "blank", "unreadable"}


def test_the_drill_exports_in_every_format(folder):
    assert len({slot.type for slot in load_record(folder).slots}) == 16
    run("add", folder, "--quiz", 2)
    run("export", folder, "--format", ",".join(MODULES))
    assert_as_saved("key.json", read_key(folder))
    assert all((folder / name).stat().st_size for name in WHOLE_DRILL.values())
    assert len(list((folder / "handouts").iterdir())) == 2 + 2 + 3 + 3
    assert "Wei Li" in pdf_pages(folder / "handouts" / "worksheets-late-1.pdf")[0]


def test_a_sheet_can_be_added_and_changes_no_other(folder):
    run("add", folder, "--sheets", 1)
    *earlier, late = read_key(folder)
    assert_as_saved("key.json", earlier)
    assert_as_saved("marks-as-decided.json", run_json("regrade", folder)["sheets"])
    parts = [part for problem in late["problems"] for part in problem["parts"]]
    (folder / "late.txt").write_bytes("".join(f"{p['id']}: {p['shown']}\n" for p in parts).encode())
    (graded,) = run_json("grade", folder, folder / "late.txt", "--sheet", late["sheet"])["sheets"]
    assert graded["earned"] == graded["possible"]


def test_the_bank_and_the_recipes_still_make_drills(tmp_path):
    bank = FROZEN / "bank"
    run("bank", "check", bank)
    run("make", tmp_path / "a", "--bank", bank, "--recipe", "my-week", "--format", "html")
    assert "pet-claims" in load_record(tmp_path / "a").content.stories
    run("make", tmp_path / "b", "--recipe", DRILL / "recipe.toml", "--format", "json")
    problems = read_key(tmp_path / "b")[0]["problems"]
    old = saved("key.json")[0]["problems"]
    assert [problem["type"] for problem in problems] == [problem["type"] for problem in old]
    assert as_far_as(old[0], problems[0]) == old[0]
