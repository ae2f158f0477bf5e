"""The main paths of a drill's quiz and of a course in Chromium, Firefox and WebKit."""

import json

import pytest
from browser_drivers import ENGINES, eventually, tab_in
from course_steps import course_exercises, course_folder, worked_sheet
from running import run

from srm_drill.record.exercise import exercises_of
from srm_drill.record.storage import load_record

pytestmark = pytest.mark.parametrize("engine", ENGINES)


def shows(tab, selector, text):
    eventually(lambda: tab.is_visible(selector) and text in tab.text(selector))


def work_through(tab, exercise, part_prefix=""):
    for letter, text in zip("abcdefghij", worked_sheet(exercise), strict=False):
        tab.type(f"#part-{part_prefix}{letter}", f"{text}\n")
    shows(tab, "[data-result]", "Right first time.")


def practice_one(tab, exercises):
    tab.click("a[href='#/topic/time-series']")
    tab.click("#view > .actions button")
    eventually(lambda: tab.is_visible(".group"))
    work_through(tab, exercises[tab.run("location.hash").rpartition("/")[2]])


def test_practice_and_a_mock_exam_outlast_a_closed_tab(engine, tmp_path, tmp_path_factory):
    folder = course_folder(tmp_path_factory)
    drill = load_record(folder)
    exercises = course_exercises(drill)
    run("make", tmp_path / "small", "--type", "balanced-weights", "--sheets", 1, "--format", "quiz")
    small = load_record(tmp_path / "small")
    with tab_in(engine, tmp_path) as tab:
        tab.open(folder / "quiz.html")
        practice_one(tab, exercises)
        tab.click("#tables")
        shows(tab, "#panel", "1.960")
        tab.click("#close-panel")
        tab.click("nav [href='#/exam']")
        tab.click(".next button")
        shows(tab, "#view h2", "Question 1 of 35")
        stored = json.loads(tab.run(f"localStorage.getItem('srm-drill/1/course/{drill.id}')"))
        key = exercises[stored["mocks"][0]["questions"][0]].shown_key(0)
        tab.click(f"input[value={key}]")
        tab.click("[data-next]")
        shows(tab, "#view h2", "Question 2 of 35")
        tab.click("[data-flag]")

        tab.reopen()
        shows(tab, "#view h2", "Question 2 of 35")
        assert tab.text("[data-tally]") == "1 of 35 answered, 1 flagged"
        tab.confirm("[data-hand-in]")
        shows(tab, "#view h2", "1 of 35 right")
        tab.click("a.primary")
        shows(tab, "details[open]", "Answer.")
        tab.click("nav [href='#/progress']")
        shows(tab, ".figures b", "2")

        tab.open(tmp_path / "small" / "quiz.html")
        work_through(tab, exercises_of(small, small.sheets[0])[0], "1")
        tab.reopen()
        shows(tab, "[data-result]", "Right first time.")


def test_with_storage_blocked_it_warns_and_progress_can_be_saved(
    engine, tmp_path, tmp_path_factory
):
    folder = course_folder(tmp_path_factory)
    with tab_in(engine, tmp_path, storage=False) as tab:
        tab.open(folder / "quiz.html")
        assert tab.is_visible("#unsaved")
        practice_one(tab, course_exercises(load_record(folder)))
        tab.click("#unsaved a")
        shows(tab, ".figures b", "1")
        tab.reload()
        shows(tab, ".figures b", "1")
        (attempt,) = json.loads(tab.download("#save").read_text("utf-8"))["work"][
            "attempts"
        ].values()
        assert attempt["share"] == 1
