"""The class report as `grade` writes it, and as a real browser shows it."""

import html
import re

import pytest
from bank_types import FIRST_TYPES
from browser_session import (  # noqa: F401
    DESKTOP,
    PHONE,
    accessibility_faults,
    browser_fixture,
    opened,
    sideways_overflow,
)
from marked_class import drawn, marked, mistaken, mixed, right
from running import read_key, run

from srm_drill.export.report import class_report
from srm_drill.record.exercise import exercises_of


@pytest.fixture(scope="module")
def drill(tmp_path_factory):
    return drawn(tmp_path_factory.mktemp("class"), sheets=24, title="<script>1</script> & co")


def words(page):
    body = page.decode().partition("<body>")[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split())


def test_grade_writes_it_and_it_names_no_student(tmp_path):
    (tmp_path / "class.csv").write_text("id,name\n7001,Ann Roe\n7002,Bo Li\n", encoding="utf-8")
    options = "--type", "break-even-weight", "--problems", 1, "--roster", tmp_path / "class.csv"
    run("make", tmp_path / "w", *options, "--format", "json")
    ann = read_key(tmp_path / "w")[0]
    answer = ann["problems"][0]["parts"][0]["shown"]
    (tmp_path / "answers.csv").write_text(f"id,1a\n7001,{answer}\n", encoding="utf-8")
    run("grade", tmp_path / "w", tmp_path / "answers.csv")
    text = words((tmp_path / "w" / "results" / "report.html").read_bytes())
    assert "1 of 2 sheets marked" in text and "Mean 1 100%" in text
    assert not any(private in text for private in ("Ann", "Bo Li", "7001", ann["sheet"]))


@pytest.mark.parametrize("sheets", [1, 2, 24])
def test_a_perfect_class_has_nothing_to_teach_again(drill, sheets):
    text = words(class_report(marked(drill, right, sheets=sheets)))
    reason = "every sheet has the same total" if sheets == 24 else "it needs at least 20 sheets"
    assert f"Reliability is not estimated: {reason}." in text
    assert ("Standard deviation 0 " in text) == (sheets > 1)
    assert "No marks were lost." in text
    assert "What to teach again Nothing for the whole class" in text


def test_a_class_that_left_everything_blank(drill):
    text = words(class_report(marked(drill, lambda *_: "")))
    assert f"Left blank {24 * drill.possible} 100%" in text.replace(",", "")
    assert "No answer matched a named mistake." in text


@pytest.mark.parametrize("options", [{"sheets": 0}, {"void": range(1, 11)}])
def test_with_no_marks_it_says_so(drill, options):
    assert "There are no marks to report." in words(class_report(marked(drill, right, **options)))


def inverting(student, exercise, at):
    is_here = exercise.slot.type == "prior-adjustment"
    return mistaken(exercise, at, "inverted-ratio") if is_here else exercise.shown_key(at)


def test_a_void_problem_and_its_mistakes_are_left_out(drill):
    [number] = (slot.number for slot in drill.slots if slot.type == "prior-adjustment")
    text = words(class_report(marked(drill, inverting, void=[number])))
    assert f"Void, and left out: problem {number}." in text
    assert "Prior adjustment" not in text and "No marks were lost." in text


@pytest.mark.parametrize("style", ["written", "choice"])
def test_every_type_is_reported(tmp_path, style):
    drill = drawn(tmp_path, types=FIRST_TYPES, style=style, sheets=3)
    text = words(class_report(marked(drill, mixed)))
    for exercise in exercises_of(drill, drill.sheets[0]):
        assert f"{exercise.slot.number}. {exercise.title}" in text
        assert drill.content.types[exercise.slot.type].cases[exercise.problem.case].about in text


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_it_is_offline_accessible_and_fits_the_screen(browser, drill, tmp_path, viewport, scheme):
    path = tmp_path / "report.html"
    path.write_bytes(class_report(marked(drill, mixed)))
    with opened(browser, path, viewport=viewport, color_scheme=scheme) as page:
        assert page.inner_text("h1") == "<script>1</script> & co"
        assert accessibility_faults(page) == []
        assert sideways_overflow(page) <= 0
        counts = [int(text or 0) for text in page.locator(".histogram b").all_inner_texts()]
        heights = page.eval_on_selector_all(".histogram i", "all => all.map(i => i.offsetHeight)")
    assert sum(counts) == 24
    assert heights == pytest.approx([max(heights) * n / max(counts) for n in counts], abs=1)
