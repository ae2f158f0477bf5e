"""How whole drills are laid out in Moodle and Canvas: marks, versions, figures and limits."""

from decimal import Decimal
from fractions import Fraction
from zipfile import ZipFile

import pytest
from lms_drills import make_from
from lms_readers import READERS, Group, Page, parts_of, read_canvas, read_moodle
from running import read_key, refusal, run, run_process

from srm_drill.export import lms

both_systems = pytest.mark.parametrize("system", READERS)
PRIOR = """
[[problem]]
type = "prior-adjustment"
given = { counts = "2,2,1", train = "0.70,0.20,0.10", target = "0.50,0.30,0.20" }
"""
HUGE_SCORE = '[[problem]]\ntype = "weighted-vote"\ngiven = { counts = "2,1", weights = "1,3e9" }'
MIXED = f"""
[[problem]]
type = "prior-adjustment"
classes = 3
marks = 2.5
[[problem]]
type = "statements"
marks = 0.5
{PRIOR}
marks = 1
[[problem]]
type = "ordinary-vote"
classes = 5
marks = 2
"""


def contents(folder):
    with ZipFile(folder / "canvas.zip") as package:
        packed = b"".join(name.encode() + package.read(name) for name in package.namelist())
    return (packed + (folder / "moodle.xml").read_bytes()).decode()


def test_moodle_has_a_category_for_each_problem_and_a_fixed_problem_once(tmp_path):
    folder, _ = make_from(tmp_path, MIXED, "--sheets", 4, "--title", "Week 3")
    categories = read_moodle(folder)
    assert [len(questions) for questions in categories.values()] == [4, 4, 1, 4]
    top, drill, problem = next(iter(categories))
    assert (top, problem) == ("top", "Problem 1: Prior adjustment (2.5 marks)")
    assert drill.endswith(": Week 3")


def test_fractional_marks_keep_their_proportions_in_moodle(tmp_path):
    folder, notes = make_from(tmp_path, MIXED)
    weights = [[part.marks for part in q[0].parts] for q in read_moodle(folder).values()]
    # Parts worth 5/16, 1/2, 1/8 and 1/3.
    assert weights == [[15] * 8, [24], [6] * 8, [16] * 6]
    assert "multiplied by 48" in notes


def test_marks_that_moodle_cannot_hold_exactly_are_rounded_and_reported(tmp_path):
    folder, notes = make_from(tmp_path, f"{PRIOR}marks = 1000\n{PRIOR}marks = 0.77")
    weights = [[part.marks for part in q[0].parts] for q in read_moodle(folder).values()]
    assert weights == [[12375] * 8, [10] * 8]
    assert "multiplied by 99 and rounded" in notes


def test_canvas_never_mixes_the_parts_of_different_variants(tmp_path):
    folder, notes = make_from(tmp_path, MIXED, "--sheets", 4)
    shared, *versions = read_canvas(folder)
    group, *fixed = shared.entries
    assert (group.points, len(group.questions)) == (Decimal("0.5"), 4)
    assert [len(question.parts) for question in fixed] == [0, *[1] * 8]
    assert shared.settings["points_possible"] == "1.5"
    for quiz, sheet in zip(versions, read_key(folder), strict=True):
        assert sheet["sheet"] in quiz.title
        assert not any(isinstance(entry, Group) for entry in quiz.entries)
        assert [len(question.parts) for question in quiz.entries] == [0, *[1] * 8, 0, *[1] * 6]
        keys = [*sheet["problems"][0]["parts"], *sheet["problems"][3]["parts"]]
        parts = parts_of(quiz.entries)
        for part, key in zip(parts, keys, strict=True):
            assert part.kind == "choice" or part.accepts(key["shown"])
        assert float(sum(part.marks for part in parts)) == pytest.approx(4.5)
        assert quiz.settings["points_possible"] == "4.5"
    assert "4 quizzes, one for each version of problems 1 and 4" in notes
    assert "everyone the quiz that holds problems 2 and 3" in notes


def test_one_answer_problems_make_one_canvas_quiz_of_groups(tmp_path):
    folder, notes = make_from(tmp_path, MIXED, "--sheets", 3, "--style", "choice")
    (quiz,) = read_canvas(folder)
    assert [isinstance(entry, Group) for entry in quiz.entries] == [True, True, False, True]
    assert quiz.settings["shuffle_answers"] == "false"
    assert (quiz.settings["hide_results"], quiz.settings["available"]) == ("always", "false")
    assert "each version" not in notes


def test_one_sheet_makes_one_canvas_quiz(tmp_path):
    folder, _ = make_from(tmp_path, MIXED)
    (quiz,) = read_canvas(folder)
    assert quiz.settings["points_possible"] == "6.0"


@both_systems
def test_scores_are_asked_for_and_accepted_on_one_scale(tmp_path, system):
    folder, _ = make_from(tmp_path, PRIOR)
    questions = READERS[system](folder)[1, 1]
    score = parts_of(questions)[1]
    asking = next(question for question in questions if score in question.parts)
    assert r"do not divide by \(k\)" in asking.text
    assert score.accepts("1.4286")
    assert score.accepts(Decimal(10) / 7)
    assert not score.accepts("0.2857")
    if system == "moodle":
        assert "other scale" in score.match("0.2857").feedback


@both_systems
def test_feedback_on_an_option_is_typeset(tmp_path, system):
    recipe = '[[problem]]\ntype = "ordinary-vote"\nstyle = "choice"'
    (tmp_path / "bank").mkdir()
    advice = '[complement-given]\nfix = "Use `n_c/k`."'
    (tmp_path / "bank" / "mistakes.toml").write_text(advice, encoding="utf-8")
    folder, _ = make_from(tmp_path, recipe, "--sheets", 10, "--bank", tmp_path / "bank")
    parts = parts_of(question for (question,) in READERS[system](folder).values())
    feedback = "".join(answer.feedback for part in parts for answer in part.answers)
    assert r"\frac{n_{c}}{k}" in Page(feedback).tex


@both_systems
def test_both_neighbors_of_a_half_way_key_are_accepted(tmp_path, system):
    recipe = '[[problem]]\ntype = "ordinary-vote"\ngiven = { counts = "1,31" }'
    folder, _ = make_from(tmp_path, recipe)
    part = parts_of(READERS[system](folder)[1, 1])[0]
    tried = ("0.0311", "0.0312", "0.03125", "0.0313", "0.0314")
    assert [part.accepts(typed) for typed in tried] == [False, True, True, True, False]


@both_systems
def test_a_figure_circles_the_neighbors_only_in_the_solution(tmp_path, system):
    recipe = '[[problem]]\ntype = "nearest-neighbors"\nranges = { predictors = [2, 2] }'
    folder, _ = make_from(tmp_path, recipe)
    questions = READERS[system](folder)[1, 1]
    (asked,) = Page("".join(question.text for question in questions)).images
    (solved,) = Page("".join(question.solution for question in questions)).images
    assert "Circled" not in asked["alt"]
    assert b"Circled" not in questions[0].text_files[asked["src"]]
    assert "circled" in solved["alt"]


def test_bytes_repeat_for_a_drill_and_identifiers_differ_between_drills(tmp_path):
    def identifiers(folder):
        quizzes = read_canvas(folder)
        groups = [entry for quiz in quizzes for entry in quiz.entries if isinstance(entry, Group)]
        canvas = [one.id for one in (*quizzes, *groups, *(q for z in quizzes for q in z.questions))]
        moodle = [question.id for group in read_moodle(folder).values() for question in group]
        assert (len(set(canvas)), len(set(moodle))) == (len(canvas), len(moodle))
        return {*canvas, *moodle, *read_moodle(folder)}

    first, other = tmp_path / "first", tmp_path / "other"
    for seed, folder in enumerate((first, other)):
        run("make", folder, "--sheets", 2, "--seed", seed, "--format", "moodle,canvas")
    written = {name: (first / name).read_bytes() for name in ("moodle.xml", "canvas.zip")}
    assert run_process("export", first).returncode == 0
    assert written == {name: (first / name).read_bytes() for name in written}
    before = identifiers(first)
    assert before.isdisjoint(identifiers(other))
    run("add", first, "--sheets", 1)
    assert before < identifiers(first)


def test_exports_hold_no_student_and_no_seed(tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text(
        "Name,Student ID,Email\n"
        "Zofia Quill,77123456,zq@example.edu\n"
        "Yusuf Wren,77654321,yw@example.edu",
        encoding="utf-8",
    )
    folder = tmp_path / "drill"
    run("make", folder, "--roster", roster, "--seed", 918273645546, "--format", "moodle,canvas")
    assert "Quill" in (folder / "drill.json").read_text(encoding="utf-8")
    exported = contents(folder)
    for secret in ("Quill", "Wren", "77123456", "77654321", "example.edu", "918273645546"):
        assert secret not in exported


def many_points(rows, digits=1, style="written"):
    points = [[Fraction(row + 1, 7**digits), row % 9] for row in range(rows)]
    text = ";".join(f"{x},{y}" for x, y in points)
    labels = ",".join("AB"[row % 2] for row in range(rows))
    given = f'points = "{text}", labels = "{labels}", query = "0,0", k = 3'
    return f'[[problem]]\ntype = "nearest-neighbors"\nstyle = "{style}"\ngiven = {{ {given} }}'


def test_a_long_solution_runs_whole_over_several_canvas_parts(tmp_path):
    folder, notes = make_from(tmp_path, many_points(60))
    (whole,) = READERS["moodle"](folder)[1, 1]
    feedback = [question.solution for question in READERS["canvas"](folder)[1, 1][1:]]
    pages = [html for html in feedback if "solution starts under" not in html]
    assert len(pages) > 1
    assert "".join(pages) == whole.solution
    assert "left out" not in notes


def test_a_solution_too_long_for_one_canvas_question_keeps_its_ends(tmp_path):
    folder, notes = make_from(tmp_path, many_points(60, style="choice"))
    (question,) = READERS["canvas"](folder)[1, 1]
    for kept in ("Method.", "left out here", "Answer."):
        assert kept in question.solution
    assert "some is left out of problem 1" in notes


@pytest.mark.parametrize(
    ("recipe", "system", "cause"),
    [
        (many_points(200, digits=28), "canvas", "Canvas drops a question past"),
        *(
            (
                HUGE_SCORE,
                system,
                "The answer to 1c is 1,000,000,000 or more",
            )
            for system in READERS
        ),
    ],
    ids=["long-question", "large-key-moodle", "large-key-canvas"],
)
def test_what_an_lms_would_spoil_in_silence_is_refused(tmp_path, recipe, system, cause):
    (tmp_path / "recipe.toml").write_text(recipe, encoding="utf-8")
    folder = tmp_path / "drill"
    run("make", folder, "--recipe", tmp_path / "recipe.toml", "--format", "json")
    assert cause in " ".join(refusal("export", folder, "--format", system).split())
    assert not [*folder.glob("moodle*"), *folder.glob("canvas*")]


def test_a_very_large_drill_exports_its_first_sheets_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(lms, "MOST_VARIANTS", 9)
    folder, notes = make_from(tmp_path, MIXED, "--sheets", 3)
    for read in READERS.values():
        assert {version for _, version in read(folder)} == {1, 2}
    assert notes.count("the first 2 sheets") == 2
