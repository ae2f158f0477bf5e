"""Each stored format as release 0.2 saved it. Add to these files; never make them again."""

import json
import os
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from browser_session import browser_fixture, opened  # noqa: F401
from frozen_values import as_far_as
from playwright.sync_api import expect
from running import pdf_pages, read_key, run, run_json

from srm_drill.export.formats import MODULES

FROZEN = Path(__file__).with_name("0.2")
EXAM = FROZEN / "exam"


@pytest.fixture
def exam(tmp_path):
    return shutil.copytree(EXAM, tmp_path / "exam")


def assert_as_saved(name, found):
    saved = json.loads((FROZEN / name).read_bytes())
    assert as_far_as(saved, found) == saved


def test_answers_scans_and_decisions_give_the_same_marks_and_history(exam):
    graded = run_json("regrade", exam, "--feedback")
    assert_as_saved("exam/marks.json", graded)
    assert graded["moved"] == []
    sheet = json.loads((EXAM / "history.json").read_bytes())["sheet"]
    assert_as_saved("exam/history.json", run_json("regrade", exam, "--history", sheet))
    assert "data:image/jpeg" in (exam / "results" / "review.html").read_text(encoding="utf-8")


def test_a_review_file_is_still_understood(exam):
    graded = run_json("grade", exam, exam / "review.json")
    assert [sheet["name"] for sheet in graded["sheets"]] == ["Bo Li"]
    assert_as_saved("exam/marks.json", run_json("regrade", exam))


def test_a_printed_answer_sheet_is_read(exam):
    (late,) = run_json("grade", exam, exam / "late-page.jpg")["sheets"]
    verdicts = [part["verdict"] for part in late["parts"]]
    assert late["name"] == "Cy Diaz"
    assert verdicts == ["blank", "blank", "right", "blank", "blank", *["right"] * 5]


def test_the_record_and_the_templates_give_every_format(exam, tmp_path):
    with ZipFile(FROZEN / "templates.zip") as templates:
        templates.extractall(tmp_path / "templates")
    run("add", exam, "--sheets", 1)
    run("export", exam, "--format", ",".join(MODULES), "--templates", tmp_path / "templates")
    assert_as_saved("exam/key.json", {"sheets": read_key(exam)[:-1]})
    assert "One calculator." in pdf_pages(exam / "handouts" / "worksheets.pdf")[0]


def test_the_bank_and_its_recipe_make_the_same_problems(tmp_path):
    run("make", tmp_path, "--bank", FROZEN / "bank", "--recipe", "midterm", "--format", "json")
    old, new = json.loads((EXAM / "key.json").read_bytes())["sheets"], read_key(tmp_path)
    assert [p["type"] for p in new[0]["problems"]] == [p["type"] for p in old[0]["problems"]]


def test_a_courses_files_are_known_as_its_own(exam, tmp_path):
    term = shutil.copytree(FROZEN / "term", tmp_path / "term")
    run("regrade", exam, "--void", 1)
    run("course", exam, "--out", term)
    assert (term / "gradebook.csv").read_bytes() != (FROZEN / "term" / "gradebook.csv").read_bytes()
    assert not list(term.glob("*edited*"))


def test_the_history_reports_alike():
    shutil.copy(FROZEN / "history" / "history.sqlite3", os.environ["SRM_DRILL_HOME"])
    assert_as_saved("history/progress.json", run_json("progress"))
    run("quiz", "--exam", input="finish\n")
    assert [exam["questions"] for exam in run_json("progress")["exams"]] == [3, 4]


def test_a_progress_file_loads_into_the_page_of_its_drill(browser, tmp_path):
    folder = shutil.copytree(FROZEN / "timed", tmp_path / "timed")
    run("export", folder)
    with opened(browser, folder / "quiz.html") as page:
        page.get_by_role("link", name="Progress").first.click()
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Load a file").click()
        chooser.value.set_files(folder / "progress.json")
        expect(page.locator("#view")).to_contain_text("1 of 2 right")
