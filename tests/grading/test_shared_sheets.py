"""Sheets with no name on them, which any number of students may hand in."""

import csv

import pytest
import sample_files as files
from graded_class import VOTE, VOTE_KEY, answer_list, fixed_drill
from running import pdf_pages, read_key, refusal, run, run_json

SLIP = VOTE_KEY | {"1g": "0.9"}


class Exam:
    def __init__(self, home, sheets):
        self.home = home
        self.folder, key = fixed_drill(home, VOTE, "--sheets", sheets)
        self.codes = [sheet["sheet"] for sheet in key]

    def grade(self, rows, *options, name="class.csv"):
        """Each row is a sheet's position, an id, a name and the answers."""
        table = [["sheet", "student id", "name", *VOTE_KEY]]
        table += [[self.codes[at], id, who, *typed.values()] for at, id, who, typed in rows]
        path = files.write(self.home, name, files.delimited(table))
        return run_json("grade", self.folder, path, *options)

    def marks(self):
        with (self.folder / "results" / "gradebook.csv").open(encoding="utf-8-sig") as file:
            return [(row["Student"], row["Name"], row["Total"]) for row in csv.DictReader(file)]


@pytest.fixture
def exam(tmp_path):
    return Exam(tmp_path, 1)


def test_120_students_share_four_sheets(tmp_path):
    exam, people = Exam(tmp_path, 4), files.make_class(120)
    rows = [(n % 4, one.id, "", SLIP if n % 3 else VOTE_KEY) for n, one in enumerate(people)]
    book = files.write(tmp_path, "canvas.csv", files.canvas(people, maximum=8))
    marked = exam.grade(rows, "--gradebook", book)
    expected = {one.id: 7 if n % 3 else 8 for n, one in enumerate(people)}
    assert {sheet["student"]: sheet["earned"] for sheet in marked["sheets"]} == expected
    assert {sheet["sheet"] for sheet in marked["sheets"]} == set(exam.codes)
    assert not any(sheet["flags"] for sheet in marked["sheets"])
    assert {id: int(total) for id, _, total in exam.marks()} == expected
    with (exam.folder / "results" / "upload-canvas.csv").open(encoding="utf-8-sig") as file:
        header, *uploaded = csv.reader(file)
    column = next(at for at, cell in enumerate(header) if "Week 1" in cell)
    assert {row[2]: int(row[column]) for row in uploaded if row[2] in expected} == expected
    assert "120" in (exam.folder / "results" / "report.html").read_text(encoding="utf-8")


def test_decisions_and_feedback_are_for_one_student_even_among_namesakes(exam):
    exam.grade([(0, "01", "Wei Li", SLIP), (0, "02", "Wei Li", SLIP), (0, "03", "Ann Roe", SLIP)])
    (code,) = exam.codes
    for who in (code, "Wei Li"):
        assert f"{code}/02" in refusal("regrade", exam.folder, "--forget", who)
    ruling = ("--override", "2", "1g", "1", "--reason", "Right on paper")
    moved = run_json("regrade", exam.folder, *ruling, "--feedback")["moved"]
    assert moved == [{"sheet": code, "before": 7, "after": 8, "student": "02", "name": "Wei Li"}]
    feedback = exam.folder / "results" / "feedback"
    assert "Right on paper" in " ".join(pdf_pages(feedback / f"Wei-Li-{code}-02.pdf"))
    assert "Right on paper" not in " ".join(pdf_pages(feedback / f"Wei-Li-{code}-01.pdf"))
    run("regrade", exam.folder, "--forget", f"{code}/03")
    assert exam.marks() == [("01", "Wei Li", "7"), ("02", "Wei Li", "8")]
    assert len(list(feedback.iterdir())) == 2


def test_a_name_typed_on_an_unnamed_sheet_reaches_the_gradebook(exam):
    run("grade", exam.folder, answer_list(exam.home, "first.txt", SLIP))
    run("regrade", exam.folder, "--override", exam.codes[0], "1a", "0", "--reason", "Copied")
    lines = {"sheet": exam.codes[0], "name": "Zoë O'Neil"} | VOTE_KEY
    run("grade", exam.folder, answer_list(exam.home, "zoe.txt", lines))
    assert exam.marks() == [("", "Zoë O'Neil", "7")]
    exam.grade([(0, "0042", "O'Neil, Zoe", SLIP | {"1g": "0.8"}), (0, "0043", "Ann Roe", SLIP)])
    assert exam.marks() == [("0042", "Zoë O'Neil", "6"), ("0043", "Ann Roe", "7")]


def test_a_student_is_known_again_without_the_code(tmp_path):
    exam = Exam(tmp_path, 2)
    exam.grade([(1, "0042", "", SLIP), (1, "0043", "", SLIP)])
    run("grade", exam.folder, answer_list(tmp_path, "a.txt", {"student": "42", "1g": "14/45"}))
    run("grade", exam.folder, "--sheet", f"{exam.codes[0]}/0044", input="tie\n")
    assert exam.marks() == [("0044", "", "1"), ("0042", "", "8"), ("0043", "", "7")]


def test_a_row_that_could_be_anyones_replaces_no_ones(exam):
    ann, wei = (0, "01", "Ann Roe", VOTE_KEY), (0, "02", "Wei Li", VOTE_KEY)
    others = [(0, "", "", SLIP), (0, "01", "Olu Okafor", SLIP), (0, "", "Wei Li", SLIP)]
    notes = " ".join(exam.grade([ann, wei, *others])["attention"])
    assert exam.marks() == [("01", "Ann Roe", "8"), ("02", "Wei Li", "8")]
    assert all(f"row {number}" in notes for number in (4, 5, 6))


def test_a_corrected_id_leaves_no_ghost(exam):
    for id in ("20", "02"):
        exam.grade([(0, "01", "", VOTE_KEY), (0, id, "", SLIP), (0, "03", "", SLIP)])
    assert sorted(exam.marks()) == [("01", "", "8"), ("02", "", "7"), ("03", "", "7")]


def test_a_student_on_the_roster_may_use_a_spare_sheet(tmp_path):
    people = files.make_class(2)
    book = files.write(tmp_path, "canvas.csv", files.canvas(people, maximum=8))
    folder, _ = fixed_drill(tmp_path, VOTE, "--roster", book)
    run("add", folder, "--sheets", 1)
    spare = read_key(folder)[2]["sheet"]
    path = answer_list(tmp_path, "a.txt", {"sheet": spare, "student": people[0].id} | SLIP)
    marked = run_json("grade", folder, path, "--gradebook", book)
    assert not any("Ann" in line for line in marked["attention"])
    assert b"user0x,STAT 301,7\r\n" in (folder / "results" / "upload-canvas.csv").read_bytes()
