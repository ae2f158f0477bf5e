"""Users' copies of the 0.1.0 templates, singly or all together, still give working pages."""

from pathlib import Path
from zipfile import ZipFile

import pytest
from browser_session import browser_fixture, opened  # noqa: F401
from playwright.sync_api import expect
from running import run, run_json
from worksheet_steps import enter, page_of, parts_of, saved_file, small_drill

RELEASED = Path(__file__).parents[1] / "frozen" / "0.1" / "templates.zip"
SHARED = ["page.html.j2", "page.css", "page.js", "problem.html.j2", "reading.js"]
QUIZ = ["quiz.html.j2", "quiz.css", "quiz.js", "quiz-problem.js", "quiz-progress.js"]
OWN = ["worksheet.html.j2", "worksheet.css", "worksheet.js", "report.html.j2", "report.css"]


def copies(folder, name):
    with ZipFile(RELEASED) as released:
        released.extractall(folder / "templates", None if name == "all" else [name])
    return folder / "templates"


@pytest.mark.parametrize("name", [*SHARED, *OWN, "all"])
def test_a_worksheet_is_saved_graded_and_reported(browser, tmp_path, name):
    folder = tmp_path / "drill"
    sheet = small_drill(folder, "--sheets", 2, "--templates", copies(tmp_path, name))
    with opened(browser, page_of(folder, sheet)) as page:
        page.fill("#name", "Ann Roe")
        for part in parts_of(sheet):
            enter(page, part, part["shown"])
        page.reload()
        path = saved_file(page, tmp_path)
        expect(page.locator("#saved")).to_contain_text(f"Hand in {path.name}")
        # The newer controls are there just where the script can work them.
        assert page.is_visible("#clear") == (name not in ("worksheet.js", "all"))
    (graded,) = run_json("grade", folder, path)["sheets"]
    assert {part["verdict"] for part in graded["parts"]} == {"right"}
    with opened(browser, folder / "results" / "report.html") as page:
        expect(page.locator("main")).to_contain_text("Nothing for the whole class")


@pytest.mark.parametrize("name", [*SHARED, *QUIZ, "all"])
def test_a_quiz_marks_an_answer(browser, tmp_path, name):
    options = "--type", "break-even-weight", "--problems", 1, "--sheets", 1, "--format", "quiz"
    made = run("make", tmp_path / "drill", *options, "--templates", copies(tmp_path, name))
    is_unused = name == "all" or (name.endswith(".js") and name != "page.js")
    assert ("does not use your own" in made.stderr) == is_unused
    with opened(browser, tmp_path / "drill" / "quiz.html") as page:
        page.fill("#part-1a", "987")
        page.keyboard.press("Enter")
        expect(page.locator("#note-1a")).to_contain_text("one more try")
