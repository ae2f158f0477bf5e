"""Each student's feedback, read back from the PDF that `grade --feedback` writes."""

from io import BytesIO

import pytest
from bank_types import FIRST_TYPES
from hypothesis import example, given, settings
from hypothesis import strategies as st
from marked_class import drawn, marked, mixed
from running import pdf_pages, read_key, run

from srm_drill.core.progress import unwatched
from srm_drill.export.feedback import feedback_files
from srm_drill.record.exercise import exercises_of

RECIPE = """
title = "Week #3"
[[problem]]
type = "prior-adjustment"
given = { counts = "2,2,1", train = "0.7,0.2,0.1", target = "0.5,0.3,0.2" }
[[problem]]
type = "ordinary-vote"
given = { counts = "3,1" }
"""
# Ann inverts the ratio, and then normalizes her own scores correctly.
ANSWERS = """id,1a,1b,1c,1d,1e,1f,1g,1h,2a,2b,2c
01,tie,2.8,4/3,0.5,0.6043,0.2878,0.1079,A,0.75,#panic(),
02,tie,10/7,3,2,2/9,7/15,14/45,B,0.75,0.25,A
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "recipe.toml").write_text(RECIPE, encoding="utf-8")
    (tmp_path / "class.csv").write_text("id,name\n01,Ann Roe\n02,../Bo\n03,Cy\n", encoding="utf-8")
    (tmp_path / "answers.csv").write_text(ANSWERS, encoding="utf-8")
    options = "--recipe", tmp_path / "recipe.toml", "--roster", tmp_path / "class.csv"
    run("make", tmp_path / "w", *options, "--format", "json")
    run("grade", tmp_path / "w", tmp_path / "answers.csv", "--feedback")
    return tmp_path / "w"


def text_for(folder, name):
    [path] = (folder / "results" / "feedback").glob(f"{name}-*.pdf")
    return " ".join(pdf_pages(path))


def test_only_those_who_handed_in_get_a_file_named_for_them(folder):
    ann, bo, _ = (sheet["sheet"] for sheet in read_key(folder))
    names = {path.name for path in (folder / "results" / "feedback").iterdir()}
    assert names == {f"Ann-Roe-{ann}.pdf", f"Bo-{bo}.pdf"}


def test_it_gives_the_answer_verdict_key_marks_mistake_and_solution(folder):
    text = text_for(folder, "Ann-Roe")
    assert "Week #3" in text and "Ann Roe · 01" in text and "Bo" not in text.split()
    assert "2.8 wrong 10/7 ≈ 1.4286 0 of 1" in text
    assert "7/15 ≈ 0.4667 0.5 of 1" in text
    assert "#panic() unreadable" in text
    assert "1b, 1c and 1d: Ratio upside down. This is consistent with" in text
    assert text.count("Ratio upside down. This") == 1
    assert "Marks: 4 of 11" in text
    assert "the adjusted vote. That gives class B" in text


def test_a_perfect_sheet_is_told_of_no_mistake(folder):
    text = text_for(folder, "Bo")
    assert "Marks: 11 of 11" in text and "consistent with" not in text


def test_it_gives_the_instructors_reason_and_says_what_is_void(folder):
    run("regrade", folder, "--override", "01", "2b", "1", "--reason", 'Right on "paper" $x$')
    run("regrade", folder, "--void", "1", "--feedback")
    text = text_for(folder, "Ann-Roe")
    assert '2b: Your instructor set this mark. Right on "paper" $x$' in text
    assert "Prior adjustment void" in text and "counts for no one" in text
    assert "Marks: 2 of 3" in text
    assert "Ask your instructor" not in text


def only_text(results):
    _, data = next(feedback_files(results, unwatched, []))
    return " ".join(pdf_pages(BytesIO(data)))


@pytest.mark.parametrize("style", ["written", "choice"])
def test_every_type_has_feedback(tmp_path, style):
    drill = drawn(tmp_path, types=FIRST_TYPES, style=style)
    text = only_text(marked(drill, mixed))
    assert text.count("Worked solution") == len(FIRST_TYPES)
    for exercise in exercises_of(drill, drill.sheets[0]):
        for option in exercise.problem.options:
            assert option.text[:12] in text


@pytest.fixture(scope="module")
def short_drill(tmp_path_factory):
    return drawn(tmp_path_factory.mktemp("short"), types=["break-even-weight"], problems=1)


def test_a_character_with_no_font_is_shown_by_its_code(short_drill):
    assert "1[U+10FFFD]2" in only_text(marked(short_drill, lambda *_: "1\U0010fffd2"))


def test_a_very_long_answer_is_cut_short(short_drill):
    assert only_text(marked(short_drill, lambda *_: "Z" * 10_000)).count("Z") == 200


@settings(max_examples=25)
@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=12))
@example("\u202eabc \u0301 \U0001f468\u200d\U0001f467 \ufe0f\x00")
def test_no_answer_or_reason_stops_the_pdf(short_drill, typed):
    results = marked(short_drill, lambda *_: typed)
    results.sheets[0].reasons["1a"] = typed
    assert "Worked solution" in only_text(results)


@pytest.mark.parametrize("type_id", ["which-statement", "statements"])
def test_the_options_are_listed_once(tmp_path, type_id):
    drill = drawn(tmp_path, types=[type_id], problems=1)
    _, pdf = next(feedback_files(marked(drill, mixed), unwatched, []))
    (tmp_path / "f.pdf").write_bytes(pdf)
    asked, _, _ = " ".join(pdf_pages(tmp_path / "f.pdf")).partition("Your answer")
    assert asked.count("(E)") == 1
