"""No quiz gives away a sheet, and no drill gives away another that has its seed."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from bank_types import FIRST_TYPES
from msgspec.structs import replace
from page_contents import page_data, quiz_versions
from running import read_key, refusal, run

import srm_drill
from srm_drill.bank.bank import Bank
from srm_drill.generate.problem import signature
from srm_drill.practice.paper import chosen_paper
from srm_drill.record.exercise import exercises_of
from srm_drill.record.storage import load_record, save_record

FROZEN = Path(__file__).parents[1] / "frozen" / "0.1" / "drill"
FEW_VARIANTS = ("--type", "break-even-weight", "--problems", 2)


def roster(path, *names):
    path.write_text("\n".join(["name", *names]), encoding="utf-8")
    return path


def on_sheets(drill):
    return [problem for sheet in drill.sheets for problem in sheet.problems]


def quiz_statements(folder):
    return [version["html"] for version in quiz_versions(folder)]


def assert_apart(drill):
    quizzed = [problem for pool in drill.quiz_pools for problem in pool.problems]
    printed = on_sheets(drill)
    assert quizzed
    assert set(map(signature, quizzed)).isdisjoint(map(signature, printed))
    assert {q for p in quizzed for q in p.quoted}.isdisjoint(q for p in printed for q in p.quoted)


def test_the_page_asks_the_pool_and_not_the_sheet(tmp_path):
    options = ("--type", "statements", "--problems", 1, "--format", "html,quiz")
    run("make", tmp_path, *options)
    drill, asked = load_record(tmp_path), quiz_statements(tmp_path)
    assert (len(drill.sheets), len(asked)) == (1, 20)
    (sheet,) = (tmp_path / "handouts").iterdir()
    items = r'<p class="item">\S+ (.*?)</p>'
    printed = set(re.findall(items, sheet.read_text("utf-8"), re.S))
    assert len(printed) == 3
    assert printed.isdisjoint(re.findall(items, "".join(asked), re.S))


@pytest.mark.parametrize("types", ["break-even-weight", "statements", "justify-adjustment"])
def test_late_sheets_and_more_versions_stay_apart_until_the_variants_run_out(types, tmp_path):
    options = ("--type", types, "--problems", 3, "--sheets", 2, "--seed", 1)
    run("make", tmp_path, *options, "--format", "moodle,quiz")
    run("add", tmp_path, "--quiz", 40)
    before = load_record(tmp_path)
    run("add", tmp_path, "--sheets", 60)
    after = load_record(tmp_path)
    assert (after.quiz, after.sheets[:2], len(after.sheets)) == (before.quiz, before.sheets, 62)
    assert_apart(after)


def test_a_courses_further_pools_stay_apart_from_early_and_late_sheets(tmp_path):
    others = ("leverage", "linkage", "moving-average", "garch-variance", "which-statement")
    options = ("--type", ",".join((*FIRST_TYPES, *others)), "--sheets", 2, "--seed", 1)
    run("make", tmp_path, *options, "--format", "html,quiz")
    before = load_record(tmp_path)
    run("add", tmp_path, "--sheets", 4)
    after = load_record(tmp_path)
    assert before.course_pools and after.course_pools == before.course_pools
    assert_apart(after)


def test_an_instructors_own_problem_stays_out_of_the_quiz(tmp_path):
    recipe = tmp_path / "recipe.toml"
    own = '[[problem]]\ntype = "ordinary-vote"\ngiven = { counts = "811,409" }\n'
    recipe.write_text(own, encoding="utf-8")
    both = ("--recipe", recipe, "--format", "html,quiz")
    assert "would give away" in refusal("make", tmp_path / "d", *both)
    recipe.write_text(f'{own}[[problem]]\ntype = "tie-break"', encoding="utf-8")
    assert "leaves out problem 1" in run("make", tmp_path / "d", *both).stderr
    assert "811" not in "".join(quiz_statements(tmp_path / "d"))
    assert [p["number"] for p in page_data(tmp_path / "d" / "quiz.html")["problems"]] == [1]
    run("make", tmp_path / "practice", "--recipe", recipe, "--format", "quiz")
    assert "811" in "".join(quiz_statements(tmp_path / "practice"))


def test_export_names_the_command_that_gives_an_old_drill_a_quiz(tmp_path):
    folder = shutil.copytree(FROZEN, tmp_path / "week")
    before = read_key(folder)
    said = refusal("export", folder, "--format", "html,quiz")
    assert not (folder / "handouts").exists()
    run(*shlex.split(said.partition("run: srm-drill ")[2]))
    assert quiz_statements(folder) and read_key(folder) == before
    assert_apart(load_record(folder))


def test_an_old_quiz_of_the_sheets_is_not_renewed(tmp_path):
    save_record(tmp_path, replace(load_record(FROZEN), formats=("html", "quiz")))
    for command in (["export"], ["add", "--sheets", 1]):
        assert "--quiz" in run(*command, tmp_path).stderr
        assert not (tmp_path / "quiz.html").exists()


def test_an_old_drill_made_only_as_a_quiz_keeps_it_unless_it_was_handed_out(tmp_path):
    save_record(tmp_path, replace(load_record(FROZEN), formats=("quiz",)))
    run("export", tmp_path)
    assert page_data(tmp_path / "quiz.html")["drill"] == load_record(FROZEN).id
    (tmp_path / "handouts").mkdir()
    assert "--quiz" in refusal("export", tmp_path, "--format", "quiz")


@pytest.mark.parametrize("handout", ["pdf", "student-pdf", "html", "moodle", "canvas"])
def test_a_quizs_versions_are_counted_by_sheets_and_never_handed_out(handout, tmp_path):
    run("make", tmp_path, *FEW_VARIANTS, "--sheets", 4, "--format", "quiz")
    run("add", tmp_path, "--quiz", 1)
    assert [p["versions"] for p in page_data(tmp_path / "quiz.html")["problems"]] == [5, 5]
    assert "made as a quiz" in refusal("export", tmp_path, "--format", handout)


def test_named_sheets_can_be_handed_out_after_their_quiz(tmp_path):
    students = roster(tmp_path / "class.csv", "Ann Roe", "Bo Diaz")
    run("make", tmp_path / "d", *FEW_VARIANTS, "--roster", students, "--format", "quiz")
    run("export", tmp_path / "d", "--format", "html")
    assert_apart(load_record(tmp_path / "d"))


def test_practice_with_a_graded_drills_seed_has_none_of_its_problems(tmp_path):
    options = {"types": ["break-even-weight", "justify-adjustment"], "problems": 2, "seed": 2027}
    graded = srm_drill.make(tmp_path / "graded", sheets=15, formats=["moodle"], **options).drill
    practice = srm_drill.make(tmp_path / "practice", formats=["quiz"], **options).drill
    assert set(map(signature, on_sheets(graded))).isdisjoint(map(signature, on_sheets(practice)))


def test_the_terminal_quiz_with_a_graded_drills_seed_asks_other_problems(tmp_path):
    graded = srm_drill.make(tmp_path, types=["weighted-loss"], seed=2027, formats=["json"]).drill
    paper = chosen_paper(Bank(), ["weighted-loss"], (), 10, None, 2027)
    asked = {signature(paper[at].problem) for at in range(10)}
    assert asked.isdisjoint(map(signature, on_sheets(graded)))


def test_drills_with_one_seed_share_no_code_letters_store_or_numbers(tmp_path):
    usual = {"types": ["weighted-loss"], "problems": 20, "style": "choice", "seed": 2027}
    changes = [
        {},
        {"title": "Week 2"},
        {"roster": roster(tmp_path / "a.csv", "Ann Roe")},
        {"roster": roster(tmp_path / "b.csv", "Bo Diaz")},
        {"types": ["prior-adjustment"]},
        {"problems": 21},
    ]
    drills = [
        srm_drill.make(tmp_path / str(at), formats=["json"], **usual | change).drill
        for at, change in enumerate(changes)
    ]
    assert len({d.id for d in drills}) == len({d.sheets[0].code for d in drills}) == len(drills)
    letters = [[e.shown_key(0) for e in exercises_of(d, d.sheets[0])] for d in drills]
    for at, one in enumerate(letters):
        for other in letters[:at]:
            assert sum(a == b for a, b in zip(one, other, strict=False)) < 12
    drawn = [signature(problem) for drill in drills for problem in on_sheets(drill)]
    assert len(set(drawn)) == len(drawn)
