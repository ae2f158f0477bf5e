"""What goes wrong when a person types a pile of worksheets into a table."""

import pytest
from graded_class import (
    VOTE,
    VOTE_KEY,
    answer_table,
    drawn_drill,
    fixed_drill,
    gradebook,
    right_answers,
    totals,
)
from running import refusal, run_json


def grade(tmp_path, *rows):
    folder, key = fixed_drill(tmp_path, VOTE, "--sheets", len(rows))
    typed = {sheet["sheet"]: row for sheet, row in zip(key, rows, strict=True)}
    return folder, run_json("grade", folder, answer_table(tmp_path, "a.csv", typed))["attention"]


@pytest.mark.parametrize("row", [{"1a": "Absent"}, {"1h": "n/a"}, dict.fromkeys(VOTE_KEY, "-")])
def test_a_row_that_says_absent_is_not_a_zero(tmp_path, row):
    folder, attention = grade(tmp_path, VOTE_KEY, row)
    assert totals(folder) == ["8", ""]
    assert len(attention) == 1
    assert "absent, not zero" in attention[0]


def test_a_sheets_unreadable_answers_are_listed_together(tmp_path):
    _, attention = grade(tmp_path, VOTE_KEY | {"1b": "?", "1h": "-"})
    assert len(attention) == 1
    assert 'row 2: 1b and 1h are unreadable ("?" and "-")' in attention[0]


def test_a_date_shown_as_its_number_is_pointed_out(tmp_path):
    folder, attention = grade(tmp_path, VOTE_KEY | {"1f": "46089"})
    assert "row 2: 1f is 46089" in attention[0]
    assert [row["Flags"] for row in gradebook(folder).values()] == ["date; unreadable 1f"]


def test_a_right_answer_of_five_digits_is_no_date(tmp_path):
    more = '[[problem]]\ntype = "break-even-weight"\ngiven = { counts = "46583,1" }\n'
    folder, key = fixed_drill(tmp_path, more=more)
    table = answer_table(tmp_path, "a.csv", {key[0]["sheet"]: VOTE_KEY | {"2a": "46583"}})
    assert run_json("grade", folder, table)["attention"] == []


def test_answers_in_another_students_row_are_pointed_out(tmp_path):
    key = drawn_drill(tmp_path / "d", "--sheets", 3)
    first, second, third = (sheet["sheet"] for sheet in key)
    typed = dict(zip((first, third, second), map(right_answers, key), strict=True))
    note = run_json("grade", tmp_path / "d", answer_table(tmp_path, "a.csv", typed))["attention"][
        -1
    ]
    assert f"{second} (a.csv, row 4) and {third} (a.csv, row 3)" in note


def test_a_file_in_place_of_the_drill_is_told_the_order(tmp_path):
    table = answer_table(tmp_path, "a.csv", {"K7QF2M": VOTE_KEY})
    assert "Name the drill's folder first" in refusal("grade", table)
