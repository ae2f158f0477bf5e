"""Marks that wait for the instructor never reach an upload."""

import csv
import random

import pytest
import sample_files as files
from graded_class import (
    VOTE,
    VOTE_KEY,
    answer_list,
    answer_table,
    drawn_drill,
    fixed_drill,
    right_answers,
)
from running import run, run_json

PEOPLE = files.make_class(24)


def uploaded(folder):
    with (folder / "results" / "upload-canvas.csv").open(encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file)
    column = next(at for at, cell in enumerate(header) if "Week 1" in cell)
    return [row[column] for row in rows if row[2].startswith("0004")]


@pytest.mark.parametrize(
    ("cell", "first"),
    [*((cell, "") for cell in ("8-Mar", "46089", "13271", "#DIV/0!", "see me")), ("12345", "7")],
)
def test_a_student_with_an_unsettled_part_is_left_out_and_named(tmp_path, cell, first):
    book = files.write(tmp_path, "canvas.csv", files.canvas(PEOPLE[:2], maximum=8))
    folder, (ann, jose) = fixed_drill(tmp_path, VOTE, "--roster", book)
    rows = {ann["sheet"]: VOTE_KEY | {"1g": cell}, jose["sheet"]: VOTE_KEY}
    marked = run_json("grade", folder, answer_table(tmp_path, "a.csv", rows), "--gradebook", book)
    assert uploaded(folder) == [first, "8"]
    named = f"Roe, Ann (sheet {ann['sheet']}) is left out of the upload until you settle 1g."
    assert (named in marked["attention"]) == (not first)
    ruling = ("--override", ann["sheet"], "1g", "1", "--reason", "Right on paper")
    run_json("regrade", folder, *ruling, "--gradebook", book)
    assert uploaded(folder) == ["8", "8"]


def test_a_column_or_line_that_was_not_read_holds_its_students(tmp_path):
    book = files.write(tmp_path, "canvas.csv", files.canvas(PEOPLE[:2], maximum=8))
    folder, (ann, jose) = fixed_drill(tmp_path, VOTE, "--roster", book)
    garbled = {part.replace("1g", "lg"): text for part, text in VOTE_KEY.items()}
    table = answer_table(tmp_path, "a.csv", {ann["sheet"]: garbled})
    lines = answer_list(tmp_path, "j.txt", {"sheet": jose["sheet"]} | garbled)
    screen = run("grade", folder, table, lines, "--gradebook", book).stdout
    assert "the marks of 2 are not settled" in screen
    assert f"(sheet {jose['sheet']}), since nothing was read for 1g" in screen
    assert uploaded(folder) == ["", ""]
    answer_table(tmp_path, "a.csv", {ann["sheet"]: VOTE_KEY | {"1g": ""}})
    answer_list(tmp_path, "j.txt", {"sheet": jose["sheet"]} | VOTE_KEY)
    run("grade", folder, table, lines, "--gradebook", book)
    assert uploaded(folder) == ["7", "8"]


def test_a_negative_key_in_an_accountants_brackets_is_not_marked_wrong(tmp_path):
    given = 'given = { predictions = "9,11,13", truth = "14", noise-variance = "4" }'
    recipe = files.write(tmp_path, "r.toml", f'[[problem]]\ntype = "bias-variance"\n{given}')
    (sheet,) = drawn_drill(tmp_path / "d", "--recipe", recipe)
    # The bias is -3, and the variance 8/3.
    table = answer_table(tmp_path, "a.csv", {sheet["sheet"]: {"1a": "(3.00)", "1b": "(2.6667)"}})
    (marked,) = run_json("grade", tmp_path / "d", table)["sheets"]
    assert [part["verdict"] for part in marked["parts"][:2]] == ["unreadable", "right"]


class Quiz:
    """Ten five-choice questions, and a class that knows some share of the answers."""

    def __init__(self, home, known):
        self.home, self.folder, chance = home, home / "quiz", random.Random(1)
        self.book = files.write(home, "canvas.csv", files.canvas(PEOPLE, maximum=10))
        recipe = 'title = "Week 1"\n[[problem]]\ntype = "weighted-vote"\nstyle = "choice"\n'
        path = files.write(home, "recipe.toml", recipe + "count = 10\nmarks = 1\n")
        key = drawn_drill(self.folder, "--roster", self.book, "--recipe", path)
        self.codes = [sheet["sheet"] for sheet in key]
        self.answers = [
            {
                part: right
                if chance.random() < known
                else chance.choice(["A", "B", "C", "D", "E", ""])
                for part, right in right_answers(sheet).items()
            }
            for sheet in key
        ]

    def grade(self, codes, answers):
        table = answer_table(self.home, "a.csv", dict(zip(codes, answers, strict=False)))
        return run_json("grade", self.folder, table, "--gradebook", self.book)


def shifts(marked):
    return [line for line in marked["attention"] if "seem to be" in line]


@pytest.mark.parametrize(
    ("start", "way", "is_shuffled"), [(0, "low", False), (12, "low", False), (0, "high", True)]
)
def test_rows_typed_one_off_are_noticed_and_can_be_moved_back(tmp_path, start, way, is_shuffled):
    quiz = Quiz(tmp_path, known=0.65)
    order = random.Random(2).sample(range(24), 24) if is_shuffled else range(24)
    codes, answers = [quiz.codes[at] for at in order], [quiz.answers[at] for at in order]
    if way == "low":
        marked = quiz.grade(codes[:start] + codes[start + 1 :], answers)
    else:
        marked = quiz.grade(codes, answers[1:])
    (note,) = shifts(marked)
    assert f"one row too {way}" in note
    assert all(uploaded(quiz.folder)[:start])
    assert not any(uploaded(quiz.folder)[start:])
    marked = quiz.grade(codes, answers)
    assert not shifts(marked)
    assert [{p["id"]: p["typed"] for p in s["parts"]} for s in marked["sheets"]] == quiz.answers
    assert all(uploaded(quiz.folder))


def test_a_class_that_only_guesses_is_not_suspected(tmp_path):
    quiz = Quiz(tmp_path, known=0)
    assert not shifts(quiz.grade(quiz.codes, quiz.answers))
    assert all(uploaded(quiz.folder))
