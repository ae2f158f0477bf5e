"""Answers as quiz tools and bubble-sheet apps export them, and their reports of marks."""

import pytest
import sample_files as files

import srm_drill
from srm_drill.class_files.answer_list import read_list
from srm_drill.class_files.answer_table import header_score, read_table
from srm_drill.class_files.response import Parts
from srm_drill.class_files.source import open_source
from srm_drill.core.errors import DrillError
from srm_drill.record.exercise import exercises_of
from srm_drill.record.storage import load_record

THREE = ["1a", "2a", "3a"]
BAD = {"1a": "B", "2a": "", "3a": "D"}


def read(text, part_ids=THREE):
    """The rows of a table, and what was said of it."""
    parts, said = Parts(part_ids), []
    (table,) = open_source("export.csv", text.encode()).tables(
        lambda cells: header_score(cells, parts, None)
    )
    return read_table(table, parts, None, said), said


def each(pattern):
    return ",".join(pattern.format(n=n) for n in (1, 2, 3))


BRIGHTSPACE = (
    "Org Defined ID,Username,FirstName,LastName,Attempt #,Attempt Start,Attempt End,Section #,"
    "Q #,Q Type,Q Title,Q Text,Bonus?,Difficulty,Answer,Answer Match,Score,Out Of\n"
) + "".join(
    f"0042,aroe,Ann,Roe,1,2/3/2027 9:00,2/3/2027 9:30,,"
    f"{n},{kind},,Ask {n},FALSE,1,{shown},{did},0,1\n"
    for n, kind, shown, did in [
        (1, "MC", "A", "UnChecked"),
        (1, "MC", "B", "Checked"),
        (2, "SA", "C", ""),
        (3, "SA", "E", "D"),
    ]
)
EXPORTS = {
    "zipgrade": "QuizName,QuizClass,FirstName,LastName,StudentID,CustomID,Key Version,"
    + each("Stu{n},PriKey{n},Points{n},Mark{n}")
    + "\nWeek 1,A,Ann,Roe,0042,,A,B,B,1,C,,A,0,X,D,E,0,X",
    "zipgrade with #": "External ID,"
    + each("#{n} Student Response,#{n} Primary Answer,#{n} Points Earned")
    + "\n0042,B,B,1,,A,0,D,E,0",
    "gradescope": "Name,Student ID,Total Score,Version,"
    + each("Question {n} Score,Question {n} Student Response(s),Question {n} Correct Response")
    + "\nAnn Roe,0042,1,A,1,B,B,0,,A,0,D,E",
    "moodle": "Last name,First name,ID number,State,Grade/3.00,"
    + each("Response {n},Right answer {n}")
    + "\nRoe,Ann,0042,Finished,1.00,B,B,-,A,D,E",
    "blackboard": "Username,Last Name,First Name,"
    + each("Question ID {n},Question {n},Answer {n},Possible Points {n},Auto Score {n}")
    + "\n0042,Roe,Ann,Question ID 1,<p>3. Pick</p>,D,1,0,Question ID 2,1. Pick,B,1,1,"
    "Question ID 3,2. Pick,<Unanswered>,1,0",
    "blackboard by question": "Username,Question ID,Question,Answer,Auto Score\n"
    "0042,Question ID 1,One,B,1\n0042,Question ID 2,Two,,0\n0042,Question ID 3,Three,D,0",
    "canvas": "name,id,sis_id,section,submitted,attempt,"
    + each("90{n}: Pick one,1")
    + ",n correct,n incorrect,score\nAnn Roe,7,0042,A,2027-01-01 09:00:00 UTC,1,B,1,,0,D,0,1,2,1",
    "brightspace": BRIGHTSPACE,
    "points beside": "Student ID," + each("Q{n},Q{n} Points") + "\n0042,B,1,,0,D,0",
    "remark": "id,Question1,Question2,Question3\n0042,B,BLANK,D",
    "items": "id," + each("Item {n}") + "\n0042,B,,D",
    "spare bubbles": "id,Stu1,Stu2,Stu3,Stu4,Stu5\n0042,B,BLANK,D,,",
    "row for each part": "student,part,answer\n0042,3a,D\n0042,1a,B\n0042,2a,",
    "run of letters": "Student ID,Answers\n0042,B-D",
}


@pytest.mark.parametrize("tool", EXPORTS)
def test_an_export_gives_the_students_answers_and_not_the_key(tool):
    (response,), said = read(EXPORTS[tool])
    assert (response.typed, response.ids[0], said) == (BAD, "0042", [])
    assert "7" not in response.ids


def test_moodles_gaps_and_a_question_that_asks_for_the_code():
    header = "Email address," + each("Question {n},Response {n}")
    row = "a@example.edu,Your sheet code,K7QF2M,Vote,part 1: B; part 2: 0.25,Pick,C"
    (response,), _ = read(f"{header}\n{row}", ["1a", "1b", "2a"])
    assert (response.code, response.typed) == ("K7QF2M", {"1a": "B", "1b": "0.25", "2a": "C"})


def test_a_key_an_average_and_an_open_attempt_are_not_submissions():
    (response,), said = read("Name,ID,Q1,Q2,Q3\nAnswer Key,0000,A,A,A\nAnn Roe,0042,B,,D")
    assert response.typed == BAD and "Answer Key" in said[0]
    rows = "\n0042,Finished,B,-,D\n0042,In progress,A,-,-"
    (response,), said = read("ID number,State," + each("Response {n}") + rows)
    assert response.typed == BAD and "not handed in" in said[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,Response 1,Response 2,Response 3,Response 4\n1,K7QF2M,A,B,C", "has 4 questions"),
        ("id,Question 1,Response 1\n1,Find x,A\n2,Find y,B", "different questions"),
        ("id,answers\n1,ABCD", "not one letter for each"),
    ],
)
def test_questions_that_cannot_be_matched_are_refused(text, cause):
    with pytest.raises(DrillError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text", ["B-D", "B_D", "1-3: B-D", "B D", "Answers: B,,D", "sheet: K7QF2M\nB - D"]
)
def test_a_list_that_is_a_run_of_letters(text):
    assert read_list(open_source("mine.txt", text.encode()), Parts(THREE)).typed == BAD


@pytest.mark.parametrize("text", ["1B 2A 3D", "1. B, 2. A, 3. D"])
def test_numbered_letters_on_one_line(text):
    found = read_list(open_source("mine.txt", text.encode()), Parts(THREE))
    assert list(found.typed.values()) == ["B", "A", "D"]


def test_five_letters_in_one_cell_and_numbered_bubbles():
    five = [f"{n}a" for n in range(1, 6)]
    (response,), _ = read("id,1,2,3,4,5\n0042,ABCDE,,,,", five)
    assert response.typed == dict(zip(five, "ABCDE", strict=True))
    _, said = read("id,1,2,3,4,5\n0042,1,2,5,3,3\n0043,4,2,1,1,3", five)
    assert "bubbles numbered 1 to 5" in said[0]


@pytest.fixture(scope="module")
def drill(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tools")
    roster = files.write(folder, "roster.csv", "id,name\n0042,Ann Roe\n0043,Bo Li\n0044,Cy Wu")
    srm_drill.make(folder / "drill", problems=3, style="choice", roster=roster, formats=["html"])
    return folder / "drill"


MARKS = {
    "moodle quiz": "Last name,First name,Grade/3.00,"
    + each("Q. {n} /1.00")
    + "\nRoe,Ann,3.00,1.00,1.00,1.00",
    "moodle in German": "Name;Vorname;F 1 /1,00;F 2 /1,00\nRoe;Ann;1,00;1,00",
    "gradescope": "Name,SID,Max Points," + each("{n}: Pick (1.0 pts)") + "\nAnn Roe,0042,3,1,1,1",
    "zipgrade": "External ID,Num Correct,Q1,Q2,Q3\n0042,3,1,1,1",
    "akindi": "Student ID,Q1,Q2,Q3\n0042,1,b,1\n0043,c,1,1\n0044,1,1,a",
    "ones and zeros": "id,1,2,3\n0042,1,0,1\n0043,1,1,1\n0044,0,0,1",
    "scores": "id," + each("Q{n} Score") + "\n0042,2,2,1",
    "webwork": "PROB NUMBER,,,1,2,3\nSTUDENT ID,LAST NAME,FIRST NAME,STATUS,STATUS,total\n"
    "0042,Roe,Ann,1,1,1",
    "points in the header": "id," + each("Q{n} (2 pts)") + "\n0042,2,0.5,1",
    "teams": "First Name,Last Name,Email Address,Points\nAnn,Roe,a@example.edu,3",
    **{lms: build(files.make_class(3)) for lms, (_, build) in files.GRADEBOOKS.items()},
}


@pytest.mark.parametrize("tool", MARKS)
def test_a_report_of_marks_is_refused_as_one(drill, tmp_path, tool):
    with pytest.raises(DrillError, match="holds marks, not answers"):
        srm_drill.grade(drill, files.write(tmp_path, "report.csv", MARKS[tool]))


def test_a_roster_is_not_a_list_of_answers(drill, tmp_path):
    roster = files.write(tmp_path, "roster.csv", "id,name\n1,Ann Roe\n2,Bo Li")
    with pytest.raises(DrillError, match="lists students, but has no column of answers"):
        srm_drill.grade(drill, roster)


def test_bubbles_are_marked_and_uploaded_on_moodles_scale(drill, tmp_path):
    record = load_record(drill)
    letters = [exercise.shown_key(0)[0] for exercise in exercises_of(record, record.sheets[0])]
    bubbles = files.write(
        tmp_path, "zip.csv", f"StudentID,{each('Stu{n}')}\n0042,{','.join(letters)}"
    )
    ann = files.Person("Ann", "Roe", "0042", "aroe")
    grades = files.write(tmp_path, "grades.csv", files.moodle([ann]))
    srm_drill.grade(drill, bubbles, gradebook=grades, gradebook_column="Week 1", gradebook_max=35)
    assert (drill / "results/upload-moodle.csv").read_bytes() == files.moodle(
        [ann], cells={0: "35"}
    )
