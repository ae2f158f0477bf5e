"""What the class report tells an instructor first, as a real browser shows it."""

import re

import pytest
from browser_session import DESKTOP, PHONE, browser_fixture, opened  # noqa: F401
from marked_class import drawn, marked, mistaken, mixed
from running import read_key, run

from srm_drill.export.report import class_report
from srm_drill.record.exercise import exercises_of

MISTAKE = "class-number-omitted"


@pytest.fixture(scope="module")
def alike(tmp_path_factory):
    """Five problems of one type."""
    folder = tmp_path_factory.mktemp("alike")
    return drawn(folder, types=["balanced-weights"], problems=5, sheets=12)


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    return drawn(tmp_path_factory.mktemp("varied"), problems=10, sheets=24)


@pytest.fixture
def shown(browser, tmp_path):
    def texts(results, selector=".advice"):
        (tmp_path / "report.html").write_bytes(class_report(results))
        with opened(browser, tmp_path / "report.html") as page:
            return " ".join(page.locator(selector).all_inner_texts())

    return texts


def blank_on(*numbers):
    return lambda _, exercise, at: "" if exercise.slot.number in numbers else exercise.shown_key(at)


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_the_first_screen_has_the_hardest_problem_and_a_lesson(browser, varied, tmp_path, viewport):
    (tmp_path / "report.html").write_bytes(class_report(marked(varied, blank_on(4))))
    title = exercises_of(varied, varied.sheets[0])[3].title
    with opened(browser, tmp_path / "report.html", viewport=viewport) as page:
        assert page.locator("h2").first.inner_text() == "What to teach again"
        assert page.inner_text(".hardest") == (
            f"The hardest problem was 4 ({title}). The class earned 0% of its marks."
        )
        lesson = page.locator(".lessons li").first.bounding_box()
        assert lesson["y"] + lesson["height"] < viewport["height"]
        assert "Of the 24 students who lost marks, 24 gave no answer." in page.inner_text("ol")


def test_missed_statements_are_named_by_topic_and_reviewed_on_that_topic(shown, tmp_path):
    (tmp_path / "r.toml").write_text(
        """problem = [
          { type = "statements", topic = "trees" }, { type = "which-statement", topic = "trees" },
          { type = "statements", topic = "basics" }, { type = "moving-average" },
          { question = "What is 2 + 2?", answer = 4 },
        ]"""
    )
    results = marked(drawn(tmp_path, recipe=tmp_path / "r.toml", sheets=3), blank_on(1, 2, 4, 5))
    assert shown(results, ".lessons h3").startswith("Statements about decision trees Moving")
    _, _, _, *options = shown(results, ".advice code").split()
    run("make", tmp_path / "review", *options, "--format", "json")
    topics = {problem["topic"] for problem in read_key(tmp_path / "review")[0]["problems"]}
    assert topics == {"trees", "time-series"}


def test_it_uses_no_case_ids_and_calls_no_success_difficulty(shown, varied):
    results = marked(varied, mixed)
    ids = {problem.case for sheet in varied.sheets for problem in sheet.problems}
    assert not {case for case in ids if "-" in case} & set(shown(results, "th").split())
    assert "Difficulty" not in shown(results, "body")


@pytest.mark.parametrize(("makers", "is_usual"), [(1, False), (6, False), (7, True), (12, True)])
def test_a_usual_mistake_is_one_that_most_who_lost_marks_made(shown, alike, makers, is_usual):
    def answer(student, exercise, at):
        if exercise.slot.number != 1:
            return exercise.shown_key(at)
        if student < makers:
            return mistaken(exercise, at, MISTAKE)
        return "" if student % 2 else "987.6543"

    text = shown(marked(alike, answer))
    assert ("The usual mistake" in text) == is_usual
    assert (f"({makers} of the 12 students who lost marks)" in text) == is_usual
    # One student's slip is no lesson for the class.
    assert (alike.content.mistakes[MISTAKE].fix[:15] in text) == (makers > 1)


def test_one_failed_problem_of_five_of_a_type_is_named(shown, alike):
    text = shown(marked(alike, blank_on(3)))
    assert "The class earned 0% of the marks on problem 3." in text
    assert text.endswith("srm-drill make review --type balanced-weights")


def test_every_failed_problem_is_named(shown, varied):
    results = marked(varied, blank_on(1, 3, 5, 7, 9))
    assert re.findall(r"on problem (\d+)\.", shown(results)) == list("13579")
    assert shown(results, ".hardest").startswith("The hardest problems were 1, 3, 5")


def passing_in_turn(student, exercise, at):
    return exercise.shown_key(at) if (student + exercise.slot.number) % 5 < 2 else ""


@pytest.mark.parametrize("answer", [blank_on(1, 2), passing_in_turn], ids=["same", "same total"])
def test_equal_scores_show_no_discrimination(shown, tmp_path, answer):
    drill = drawn(tmp_path, types=["break-even-weight"], problems=5, sheets=30)
    results = marked(drill, answer)
    assert len({result.earned for result in results.sheets}) == 1
    cells = shown(results, "[aria-label^='Results by'] td:last-child").split()
    assert len(cells) > 5
    assert set(cells) == {"n/a"}
