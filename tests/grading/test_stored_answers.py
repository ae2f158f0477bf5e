"""Which answers count, after any number of files."""

import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest
import sample_files as files
from graded_class import answer_list, answer_table, drawn_drill, gradebook, right_answers
from running import refusal, run, run_json

from srm_drill.class_files.timestamps import read_times

PEOPLE = files.make_class(6)
RECIPE = '[[problem]]\ntype = "prior-adjustment"\nstyle = "written"\nclasses = 3\nmarks = 8\n'
NUMBERS = ["1b", "1c", "1d", "1e", "1f", "1g"]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    home = tmp_path_factory.mktemp("made")
    roster = files.write(home, "canvas.csv", files.canvas(PEOPLE))
    recipe = files.write(home, "recipe.toml", RECIPE)
    return home, drawn_drill(home / "drill", "--roster", roster, "--recipe", recipe)


class Course:
    """Six students, each with numbers of their own. All answers right earn 8."""

    def __init__(self, home, key):
        self.home = home
        self.codes = [sheet["sheet"] for sheet in key]
        self.keys = [right_answers(sheet) for sheet in key]

    @property
    def drill(self):
        return self.home / "drill"

    def poor(self, who):
        """Answers that earn 2."""
        return self.keys[who] | {part: f"9{who}.{at}" for at, part in enumerate(NUMBERS)}

    def table(self, name, rows, *options):
        path = answer_table(self.home, name, {self.codes[who]: row for who, row in rows.items()})
        return run_json("grade", self.drill, path, *options)

    def list(self, name, lines, *options):
        return run_json("grade", self.drill, answer_list(self.home, name, lines), *options)

    def totals(self):
        return [row["Total"] for row in gradebook(self.drill).values()]

    def typed(self, who):
        (sheet,) = run_json("regrade", self.drill, "--sheet", self.codes[who])["sheets"]
        return {part["id"]: part["typed"] for part in sheet["parts"]}


@pytest.fixture
def course(made, tmp_path):
    return Course(shutil.copytree(made[0], tmp_path / "course"), made[1])


def said(marked, phrase):
    return any(phrase in line for line in marked["attention"])


@pytest.mark.parametrize("name", ["class.csv", "copy.csv"])
@pytest.mark.parametrize("again", ["class.csv", "again.csv"])
@pytest.mark.parametrize("is_moved", [False, True])
def test_rows_read_before_change_nothing(course, name, again, is_moved):
    rows = {who: course.poor(who) for who in range(4)}
    course.table("class.csv", rows)
    course.table(again, {0: course.keys[0], 1: course.keys[1]})
    if is_moved:
        course.home = course.home.rename(course.home.with_name("renamed"))
    marked = course.table(name, rows)
    assert course.totals() == ["8", "8", "2", "2", "", ""]
    assert marked["moved"] == []
    assert said(marked, f"{name}, row 2 was read before, but Roe, Ann")


@pytest.mark.parametrize("name", ["class.csv", "saved.csv"])
@pytest.mark.parametrize("fixed", [{}, {"1g": "55"}])
def test_numbers_that_a_spreadsheet_respells_are_not_new_answers(course, name, fixed):
    typed = dict(zip(NUMBERS, ("7.7700", "8.0000", ".9", "-.50", "10.0", "6.25"), strict=True))
    saved = dict(zip(NUMBERS, ("7,77", "8", "0,9", "-0,5", "10", "6,25"), strict=True))
    course.table("class.csv", {0: typed, 1: typed})
    course.list("again.txt", {"sheet": course.codes[0]} | course.keys[0])
    course.table(name, {0: saved | fixed, 1: saved})
    assert course.typed(0) == course.keys[0] | fixed
    assert course.typed(1) == saved | {"1a": "", "1h": ""}


@pytest.mark.parametrize("name", ["class.csv", "part.csv"])
def test_a_file_changes_only_the_parts_that_it_mentions(course, name):
    key = course.keys[0]
    course.table("class.csv", {0: key})
    course.list("one.txt", {"sheet": course.codes[0], "1b": "77", "1c": ""})
    course.table(name, {0: dict.fromkeys(key, "") | {"1d": "88"}})
    assert course.typed(0) == key | {"1b": "77", "1d": "88"}


@pytest.mark.parametrize("second", ["one.csv", "two.csv"])
def test_a_table_for_each_problem_in_two_commands(course, second):
    parts = list(course.keys[0].items())
    assert said(course.table("one.csv", {0: dict(parts[:3])}), "missing column for 1d")
    marked = course.table(second, {0: dict(parts[3:])})
    assert (marked["sheets"][0]["earned"], marked["sheets"][0]["flags"]) == (8, [])
    assert not said(marked, "missing column")


@pytest.mark.parametrize("first_kept", [1, 2, 3, 4])
def test_nobody_loses_answers_by_being_left_out(course, first_kept):
    course.table("download.csv", {who: course.keys[who] for who in range(4)})
    course.table("download.csv", {who: course.keys[who] for who in range(first_kept, 6)})
    assert course.totals() == ["8"] * 6


def test_a_namesake_in_another_folder_is_not_the_same_file(course):
    for folder in ("first week", "second week"):
        (course.home / folder).mkdir()
    course.table("first week/a.csv", {0: course.keys[0]})
    course.table("second week/a.csv", {0: course.keys[0] | {"1g": ""}})
    assert course.typed(0) == course.keys[0]


def test_a_cell_is_corrected_changed_back_and_emptied(course):
    key = course.keys[0]
    for cell in ("91", key["1g"], "91", key["1g"], ""):
        course.table("class.csv", {0: key | {"1g": cell}, 1: course.keys[1]})
        assert course.typed(0) == key | {"1g": cell}
    assert gradebook(course.drill)[course.codes[0]]["Flags"] == ""


def test_a_corrected_cell_does_not_bring_back_the_rest_of_an_old_row(course):
    course.table("class.csv", {0: course.poor(0), 1: course.keys[1]})
    course.list("again.txt", {"sheet": course.codes[0]} | course.keys[0])
    course.table("checked.csv", {0: course.poor(0) | {"1g": "55"}, 1: course.keys[1]})
    assert course.typed(0) == course.keys[0] | {"1g": "55"}


def test_an_emptied_cell_uncovers_the_answer_that_it_replaced(course):
    course.table("class.csv", {0: course.keys[0]})
    course.table("again.csv", {0: {"1b": "71", "1c": "72"}})
    course.table("again.csv", {0: {"1b": "71", "1c": ""}})
    assert course.typed(0) == course.keys[0] | {"1b": "71"}


@pytest.mark.parametrize("name", ["class.csv", "corrected.csv"])
@pytest.mark.parametrize("cell", [{}, {"1g": "5"}])
def test_a_corrected_code_moves_the_answers(course, name, cell):
    wrong = {0: course.keys[0], 1: course.keys[2] | cell, 3: course.keys[3]}
    course.table("class.csv", wrong)
    marked = course.table(name, {0: course.keys[0], 2: course.keys[2], 3: course.keys[3]})
    assert said(marked, "have moved from Núñez, José")
    assert course.totals() == ["8", "", "8", "8", "", ""]
    course.table("old copy.csv", wrong)
    assert course.totals() == ["8", "", "8", "8", "", ""]


def test_a_corrected_code_gives_the_wrongly_credited_student_their_own_back(course):
    course.list("own.txt", {"sheet": course.codes[0]} | course.keys[0])
    for code in course.codes[:2]:
        course.list("other.txt", {"sheet": code} | course.keys[1])
    assert course.totals()[:2] == ["8", "8"]


def test_a_student_who_copied_keeps_the_answers_that_they_handed_in(course):
    course.list("a.txt", {"sheet": course.codes[0]} | course.keys[1])
    course.list("b.txt", {"sheet": course.codes[1]} | course.keys[1])
    assert course.typed(0) == course.typed(1) == course.keys[1]


@pytest.mark.parametrize("claim", [{"name": "Ann Roe"}, {"student": PEOPLE[0].id}])
@pytest.mark.parametrize("saved", ["2025-03-09T10:00:00Z", "2099-01-01T00:00:00Z"])
@pytest.mark.parametrize("order", [1, -1])
def test_weaker_evidence_never_replaces_stronger(course, claim, saved, order):
    own = {"sheet": course.codes[0], "saved": "2025-03-01T10:00:00Z"} | course.keys[0]
    lists = [("ann.txt", own), ("other.txt", claim | {"saved": saved} | course.poor(1))]
    _, second = (course.list(*one) for one in lists[::order])
    assert course.typed(0) == course.keys[0]
    assert said(second, "other.txt is kept but not marked") == (order == 1)
    assert second["sheets"][0]["flags"] == ["repeat"]


@pytest.mark.parametrize("hours", [1, 700_000])
def test_a_time_in_the_future_counts_for_nothing(course, hours):
    whose, ahead = {"sheet": course.codes[0]}, datetime.now(UTC) + timedelta(hours=hours)
    course.list("first.txt", whose | {"saved": ahead.isoformat()} | course.poor(0))
    course.list("second.txt", whose | {"saved": "2025-03-01T10:00:00Z"} | course.keys[0])
    assert course.totals()[0] == "8"


@pytest.mark.parametrize("year", [2025, 2099])
@pytest.mark.parametrize("header", ["Completed", "Completed on"])
def test_moodles_later_attempt_counts(course, header, year):
    rows = [
        ["Email address", "Started on", header, *course.keys[0]],
        [PEOPLE[0].email, "", f"1 March {year}  9:05 AM", *course.keys[0].values()],
        [PEOPLE[0].email, "", f"28 February {year}  11:30 PM", *course.poor(0).values()],
    ]
    run("grade", course.drill, files.write(course.home, "quiz.csv", files.delimited(rows)))
    assert course.totals()[0] == "8"


@pytest.mark.parametrize(
    "text",
    [
        "8 March 2025  2:05 PM",
        "Saturday, 8 March 2025, 2:05 PM",
        "March 8 2025 2:05 PM",
        "Sat, Mar 8th, 2025 at 2:05pm",
        "08-Mar-25 14:05",
        "45724.586806",
        "8. März 2025 14:05",
        "8 mars 2025 à 14:05",
        "8 de marzo de 2025 14:05",
    ],
)
def test_other_spellings_of_a_time(text):
    assert read_times([text]) == [(datetime(2025, 3, 8, 14, 5).timestamp(),) * 2]


def test_earlier_answers_are_shown_and_restored_even_after_forgetting(course):
    who = PEOPLE[0].id
    course.table("class.csv", {0: course.keys[0]})
    course.list("late.txt", {"sheet": course.codes[0], "1g": "77"})
    shown = run("regrade", course.drill, "--history", who).stdout
    assert "1. class.csv, row 2 (total 8)" in shown
    assert "2. late.txt (total 7)\n   1g*: 77\n" in shown
    run("regrade", course.drill, "--forget", who)
    steps = run_json("regrade", course.drill, "--history", who)["history"]
    assert [step["total"] for step in steps] == [8, 7, None]
    assert "no answers numbered 3" in refusal("regrade", course.drill, "--restore", who, 3)
    run("regrade", course.drill, "--restore", who, 2)
    assert course.totals()[0] == "7"
    assert "7 to 8" in run("regrade", course.drill, "--restore", who, 1).stdout
    course.list("late.txt", {"sheet": course.codes[0], "1g": "77"})
    assert course.totals()[0] == "8"


def as_version_1(course, submissions, totals):
    drill = json.loads((course.drill / "drill.json").read_bytes())["drill"]["id"]
    stored = {"version": 1, "drill": drill, "submissions": submissions, "totals": totals}
    files.write(course.drill, "submissions.json", json.dumps(stored))


def test_answers_stored_by_the_first_release_open_whole(course):
    ann, jose = course.codes[:2]
    file = (course.home / "class.csv").as_uri()
    spoilt = course.keys[1] | {"1g": "46089"}
    replaced = {"typed": course.poor(0), "source": "class.csv, row 2", "file": file}
    late = {"typed": {"1a": course.keys[0]["1a"]}, "source": "late.txt", "file": "file:///late.txt"}
    dated = {"typed": spoilt, "source": "class.csv, row 3", "file": file, "flags": ["date"]}
    as_version_1(course, {ann: late | {"replaces": replaced}, jose: dated}, {ann: 1, jose: 6.5})
    marked = course.table("class.csv", {0: course.poor(0), 1: spoilt})
    assert marked["moved"] == [{"sheet": jose, "before": 6.5, "after": 7}]
    assert marked["sheets"][1]["flags"] == ["date", "unreadable 1g"]
    assert course.totals()[0] == "1"
    assert json.loads((course.drill / "submissions.json").read_bytes())["version"] == 2
    run("regrade", course.drill, "--restore", ann, 1)
    assert course.typed(0) == course.poor(0)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda stored: stored["papers"].clear(), "is damaged"),
        (lambda stored: stored["papers"][0]["history"][0].update(amends=0), "is damaged"),
        (lambda stored: stored["papers"][0].update(sheet="../x"), "do not fit"),
    ],
)
def test_stored_answers_that_do_not_hang_together_are_refused(course, change, message):
    course.table("class.csv", {0: course.keys[0]})
    stored = json.loads((course.drill / "submissions.json").read_bytes())
    change(stored)
    files.write(course.drill, "submissions.json", json.dumps(stored))
    assert message in refusal("regrade", course.drill)
