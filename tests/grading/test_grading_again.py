import json
from pathlib import Path

import pytest
import sample_files as files
from graded_class import VOTE, VOTE_KEY, answer_list, answer_table, fixed_drill, gradebook, totals
from running import refusal, run, run_json

PEOPLE = files.make_class(4)
TRUNCATED = VOTE_KEY | {"1f": "0.4666"}
SECOND = '[[problem]]\ntype = "break-even-weight"\ngiven = { counts = "6,2" }\nmarks = 2\n'


class Week:
    """Ann has 10 marks of 10, José 9 and Zoë 7. Wei is absent."""

    def __init__(self, tmp_path):
        self.home = tmp_path
        self.book = files.write(tmp_path, "canvas.csv", files.canvas(PEOPLE))
        self.folder, key = fixed_drill(tmp_path, VOTE, "--roster", self.book, more=SECOND)
        self.results = self.folder / "results"
        self.codes = ann, jose, zoe, _ = [sheet["sheet"] for sheet in key]
        self.typed = {
            ann: VOTE_KEY | {"2a": "3"},
            jose: TRUNCATED | {"2a": "3"},
            zoe: VOTE_KEY | {"1h": "the second", "2a": "9"},
        }

    def grade(self, *options, name="answers.csv"):
        return run_json("grade", self.folder, answer_table(self.home, name, self.typed), *options)

    def hand_in(self, who, *options, name="late.txt", **more):
        path = answer_list(self.home, name, {"student": PEOPLE[who].id} | more | VOTE_KEY)
        return run_json("grade", self.folder, path, *options)

    def regrade(self, *options):
        return run("regrade", self.folder, *options).stdout


@pytest.fixture
def week(tmp_path):
    week = Week(tmp_path)
    week.grade()
    assert totals(week.folder) == ["10", "9", "7", ""]
    return week


def said(marked, phrase):
    return any(phrase in line for line in marked["attention"])


def test_a_late_file_joins_the_class(week):
    marked = week.hand_in(3)
    assert [sheet["name"] for sheet in marked["sheets"]] == ["Li, Wei"]
    assert marked["graded_earlier"] == week.codes[:3]
    assert not said(marked, "absent")
    assert week.grade()["moved"] == []
    assert totals(week.folder) == ["10", "9", "7", "8"]


def test_one_students_screen_shows_no_one_elses_answers(week):
    assert week.hand_in(3, "--sheet", week.codes[3])["attention"] == []
    assert said(week.hand_in(3, "--sheet", week.codes[3], "--gradebook", week.book), "unreadable")


def test_a_corrected_file_says_whose_marks_moved(week):
    week.typed[week.codes[2]]["1h"] = "B"
    week.typed[week.codes[3]] = week.typed.pop(week.codes[1])
    assert week.grade()["moved"] == [
        {"sheet": week.codes[1], "before": 9, "after": None},
        {"sheet": week.codes[2], "before": 7, "after": 8},
    ]
    assert totals(week.folder) == ["10", "", "8", "9"]


def test_a_new_download_under_the_old_name_keeps_the_class(week):
    week.typed = {week.codes[3]: VOTE_KEY}
    assert said(week.grade(), "still count")
    assert totals(week.folder) == ["10", "9", "7", "8"]


def test_a_resubmission_outlasts_the_unchanged_class_file_until_forgotten(week):
    week.hand_in(2)
    assert said(week.grade(), "has later answers (late.txt)")
    assert totals(week.folder)[2] == "8"
    assert "8 to absent" in week.regrade("--forget", PEOPLE[2].id)
    week.grade()
    assert totals(week.folder)[2] == "7"


def test_an_older_file_does_not_replace_a_newer(week):
    week.hand_in(3, name="new.txt", saved="2025-03-02T10:00:00Z", **{"2a": "3"})
    old = week.hand_in(3, name="old.txt", saved="2025-03-01T10:00:00Z", **{"2a": "4"})
    assert said(old, "later answers")
    assert totals(week.folder)[3] == "10"


def test_decisions_survive_new_answers_and_the_loss_of_results(week):
    screen = week.regrade("--void", 2, "--reason", "Not covered yet")
    assert f"Roe, Ann (sheet {week.codes[0]}): 10 to 8" in screen
    week.regrade("--credit", "truncated", "3/4")
    week.regrade("--override", "zoë o'neil", "1H", "0,5", "--reason", "Meant B")
    week.results.rename(week.home / "gone")
    marked = week.grade()
    assert [(s["earned"], s["possible"]) for s in marked["sheets"]] == [(8, 8), (7.75, 8), (7.5, 8)]
    assert not said(marked, "unreadable")
    zoe = gradebook(week.folder)[week.codes[2]]
    assert (zoe["Problem 2 (void)"], zoe["Flags"]) == ("", "override 1h")
    assert week.regrade("--list").splitlines() == [
        "1. Problem 2 is void: Not covered yet",
        "2. truncated earns 3/4 of a part's marks",
        f"3. Sheet {week.codes[2]} (O'Neil, Zoë) gets 0.5 marks for 1h: Meant B",
    ]
    week.regrade("--undo", 1, "--undo", 3)
    assert totals(week.folder) == ["10", "9.75", "7", ""]


@pytest.mark.parametrize("marks", ["0", "3.5", "7.5", "8"])
def test_a_whole_problem_can_be_overridden_and_overridden_again(week, marks):
    for value in ("1", marks):
        week.regrade("--override", week.codes[1], 1, value, "--reason", "Marked on paper")
    assert gradebook(week.folder)[week.codes[1]]["Problem 1 (/8)"] == marks
    assert all(0 <= part["earned"] <= 1 for part in week.grade()["sheets"][1]["parts"][:8])
    assert len(week.regrade("--list").splitlines()) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--void", 3], "no problem 3"),
        (["--credit", "truncate", "0.5"], "Did you mean truncated?"),
        (["--credit", "truncated", "2"], "from 0 to 1"),
        (["--override", "0004200", "1a", "1"], "needs a reason"),
        (["--override", "0004200", "1a", "2", "--reason", "x"], "from 0 to 1,"),
        (["--override", "0004200", "1z", "1", "--reason", "x"], 'no part "1z"'),
        (["--override", "nobody", "1a", "1", "--reason", "x"], "--override: no sheet"),
        (["--undo", 1], "no decision 1"),
        (["--forget", "0004203"], "no answers have been graded"),
        (["--gradebook-column", "x"], "needs --gradebook"),
    ],
)
def test_a_faulty_decision_changes_nothing(week, options, message):
    assert message in refusal("regrade", week.folder, "--void", 1, *options)
    assert not (week.folder / "decisions.json").exists()


def test_a_decision_may_come_before_any_answers(tmp_path):
    week = Week(tmp_path)
    assert "Nothing is graded yet" in refusal("regrade", week.folder)
    week.regrade("--void", 1, "--void", 2)
    assert [sheet["possible"] for sheet in week.grade()["sheets"]] == [0, 0, 0]


@pytest.mark.parametrize("name", ["decisions.json", "submissions.json"])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:-9], "is damaged"),
        (lambda text: text.replace('"version": 2', '"version": 3'), "newer srm-drill"),
        (lambda text: text.replace('"drill": "', '"drill": "x'), "another drill"),
    ],
)
def test_a_stored_file_that_cannot_be_trusted_is_refused_and_kept(week, name, change, message):
    week.regrade("--void", 1)
    path = week.folder / name
    text = change(path.read_text(encoding="utf-8"))
    path.write_text(text, encoding="utf-8")
    assert message in refusal("grade", week.folder, week.home / "answers.csv")
    assert path.read_text(encoding="utf-8") == text


def test_decisions_edited_by_hand_are_checked(week):
    week.regrade("--void", 1)
    path = week.folder / "decisions.json"
    stored = json.loads(path.read_bytes())
    stored["decisions"] = [{"decision": "credit", "mistake": "truncated", "share": 1}]
    path.write_text(json.dumps(stored), encoding="utf-8-sig")
    week.regrade()
    assert totals(week.folder)[1] == "10"
    path.write_text(json.dumps(stored).replace("truncated", "cut"), encoding="utf-8")
    assert 'decisions.json: This drill has no mistake "cut"' in refusal("regrade", week.folder)


def test_feedback_and_uploads_that_show_old_marks_are_moved_away(week):
    week.grade("--feedback", "--gradebook", week.book)
    assert not said(week.grade(), "outdated")
    assert "Moved 3 files" in week.regrade("--credit", "truncated", "1")
    left = [path.stem[-6:] for path in (week.results / "feedback").iterdir()]
    assert sorted(left) == sorted([week.codes[0], week.codes[2]])
    assert not list(week.results.glob("upload*"))
    assert len(list((week.results / "outdated").iterdir())) == 3
    week.regrade("--feedback", "--gradebook", week.book)
    assert len(list((week.results / "feedback").iterdir())) == 3
    assert b"user1x,STAT 301,10\r" in (week.results / "upload-canvas.csv").read_bytes()


def test_input_files_in_results_are_never_altered(week):
    upload = files.write(week.results, "upload-canvas.csv", week.book.read_bytes())
    answers = answer_table(week.results, "gradebook.csv", week.typed)
    before = upload.read_bytes(), answers.read_bytes()
    assert said(run_json("grade", week.folder, answers, "--gradebook", upload), "stays as it is")
    assert (upload.read_bytes(), answers.read_bytes()) == before
    assert b"STAT 301,9\r" in (week.results / "upload-canvas-new-1.csv").read_bytes()
    assert b"Total" in (week.results / "gradebook-new-1.csv").read_bytes()


def test_a_gradebook_that_someone_typed_in_is_kept(week):
    edited = (week.results / "gradebook.csv").read_bytes() + b"See me\r\n"
    files.write(week.results, "gradebook.csv", edited)
    assert said(week.grade(), "had been edited")
    assert (week.results / "gradebook-edited-1.csv").read_bytes() == edited
    assert not said(week.grade(), "had been edited")


def test_a_gradebook_open_in_excel_loses_nothing(week, monkeypatch):
    replace = Path.replace

    def as_on_windows(path, target):
        if target.name == "gradebook.xlsx":
            raise PermissionError(13, "Permission denied")
        return replace(path, target)

    before = {path: path.read_bytes() for path in week.results.iterdir()}
    with monkeypatch.context() as patched:
        patched.setattr(Path, "replace", as_on_windows)
        message = refusal("regrade", week.folder, "--void", 2)
    assert "gradebook.xlsx cannot be written" in message
    assert "open in Excel" in message
    assert f"To finish, run srm-drill regrade {week.folder}" in message
    assert {path: path.read_bytes() for path in before} == before
    assert set(week.results.iterdir()) == {*before, week.results / "INCOMPLETE.txt"}
    assert "10 to 8" in week.regrade()


def test_resubmissions_graded_together_outlast_the_class_file(week):
    late = [
        answer_list(week.home, f"{who}.txt", {"student": PEOPLE[who].id} | VOTE_KEY)
        for who in (1, 2)
    ]
    run("grade", week.folder, *late)
    week.grade()
    assert totals(week.folder) == ["10", "10", "8", ""]


def test_a_new_download_of_a_form_does_not_undo_a_resubmission(week):
    week.typed = {code: {"Timestamp": "2027-03-01 10:00"} | one for code, one in week.typed.items()}
    week.grade(name="form.csv")
    week.hand_in(2)
    week.grade(name="form (1).csv")
    assert totals(week.folder)[2] == "8"


def test_looking_at_one_students_marks_changes_none(week):
    week.hand_in(2)
    shown = run_json("regrade", week.folder, "--sheet", PEOPLE[2].id)
    assert [(sheet["sheet"], sheet["earned"]) for sheet in shown["sheets"]] == [(week.codes[2], 8)]
    assert (shown["moved"], shown["attention"], shown["follow_through"]) == ([], [], "1/2")
    assert "no answers have been graded" in refusal("regrade", week.folder, "--sheet", PEOPLE[3].id)
