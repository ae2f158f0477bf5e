import csv
import io

import pytest
import sample_files as files

from srm_drill.class_files.lms_gradebook import fill_gradebook
from srm_drill.class_files.roster import read_roster
from srm_drill.core.errors import DrillError
from srm_drill.record.student import Student

CLASS = files.make_class(3)
STUDENTS = [Student(person.id, person.name) for person in CLASS]
MARKS = list(zip(STUDENTS, [8.5, None, 0.0], strict=True))


@pytest.fixture
def fill(tmp_path):
    def fill(data, marks=MARKS, title="Week 1", **options):
        return fill_gradebook(files.write(tmp_path, "grades", data), marks, 10, title, **options)

    return fill


def column(upload, title, encoding="utf-8-sig", separator=","):
    text = io.StringIO(upload.data.decode(encoding))
    header, *rows = csv.reader(text, delimiter=separator)
    (index,) = (i for i, cell in enumerate(header) if title in cell)
    return [row[index] for row in rows]


@pytest.mark.parametrize("lms", ["canvas", "moodle", "blackboard"])
@pytest.mark.parametrize("roster", files.GRADEBOOKS)
def test_upload_is_the_download_with_only_the_marks_changed(tmp_path, fill, lms, roster):
    path = files.write(tmp_path, "roster", files.GRADEBOOKS[roster][1](CLASS))
    marks = list(zip(read_roster(path).students, [8.5, None, 0.0], strict=True))
    build = files.GRADEBOOKS[lms][1]
    upload = fill(build(CLASS), marks[::-1])
    assert upload.data == build(CLASS, cells={0: "8.5", 2: "0"})
    assert upload.name == f"upload-{lms}.{'xls' if lms == 'blackboard' else 'csv'}"


def test_brightspace_upload_leaves_out_names_and_keeps_the_end_of_line(fill):
    header, first, *_ = fill(files.brightspace(CLASS)).data.decode("utf-8-sig").splitlines()
    assert header.startswith("OrgDefinedId,Username,Homework 1 Points Grade")
    assert first == "#0004200,#user0x,7.5,8.5,#"


def test_semicolons_and_decimal_commas_are_kept(fill):
    upload = fill(files.canvas(CLASS, separator=";"))
    assert upload.data == files.canvas(CLASS, cells={0: "8,5", 2: "0"}, separator=";")
    assert upload.attention == []


@pytest.mark.parametrize("lms", ["canvas", "brightspace"])
def test_marks_are_scaled_to_the_columns_maximum(fill, lms):
    upload = fill(files.GRADEBOOKS[lms][1](CLASS, maximum=25))
    assert "21.25" in column(upload, "Week 1")
    assert "out of 25, so the marks were scaled from 10" in upload.attention[0]


def test_excused_and_absent_cells_stay_and_changes_are_listed(fill):
    upload = fill(files.canvas(CLASS, cells={0: "EX", 1: "4.00", 2: "3.00"}))
    assert column(upload, "Week 1")[2:5] == ["EX", "4.00", "0"]
    assert "Ann Roe keeps EX" in upload.attention[0]
    assert "(3.00 to 0)" in upload.attention[1]


@pytest.mark.parametrize(
    ("lms", "cells"),
    [
        ("canvas", ["", "10", "8.5", "", "0", ""]),
        ("moodle", ["8.5", "", "0"]),
        ("brightspace", ["8.5", "", "0"]),
    ],
)
def test_new_column_leaves_a_similar_assignment_alone(fill, lms, cells):
    upload = fill(
        files.GRADEBOOKS[lms][1](CLASS, title="Week 11", cells={0: "3"}), title="Week 1.1"
    )
    assert column(upload, "Week 1.1") == cells
    assert "3" in column(upload, "Week 11")


def test_blackboard_needs_the_column_to_exist(fill):
    with pytest.raises(DrillError, match=r'Create it there.*choose from "Homework 1"\.'):
        fill(files.blackboard(CLASS, title=None))


def test_named_column_wins_and_must_take_points(fill):
    assert column(fill(files.canvas(CLASS), column="homework1"), "Homework 1")[2] == "17"
    for name in ("Final Score", "Homework", "SIS User ID"):
        with pytest.raises(DrillError, match='"Homework 1" and "Week 1"'):
            fill(files.canvas(CLASS), column=name)


def test_two_columns_with_the_title_must_be_told_apart(fill):
    data = files.canvas(CLASS, title="Homework 1")
    with pytest.raises(DrillError, match="several columns"):
        fill(data, title="Homework 1")
    assert column(fill(data, column="Homework 1 (4711)"), "(4711)")[2] == "8.5"


def test_no_one_gets_anothers_mark(fill):
    twins = [*CLASS, CLASS[0]._replace(id="9", login="twin")]
    marks = [
        (Student(name="Ann Roe"), 1),  # two rows have this name
        (Student("502", "Bo Li"), 2),  # the school id equals Canvas's number for José
        (Student("77", "José Núñez"), 3),  # the name fits and the id does not
        (Student(name="Zoë O'Neil"), 4),
    ]
    upload = fill(files.canvas(twins), marks)
    assert column(upload, "Week 1")[2:] == ["", "", "4", "", ""]
    assert len(upload.attention) == 3


def test_moodle_workbook_becomes_csv(fill):
    upload = fill(files.xlsx(files.moodle_rows(CLASS)))
    assert (upload.name, column(upload, "Week 1")) == ("upload-moodle.csv", ["8.5", "-", "0"])


def test_formulas_stay_text(fill):
    upload = fill(files.moodle([CLASS[0]._replace(first="=1+1")]), title="=2+2")
    assert column(upload, "First name") == ["'=1+1"] and column(upload, "'=2+2") == ["8.5"]


def test_wrong_file_is_refused(fill):
    with pytest.raises(DrillError, match="is not a gradebook"):
        fill("sheet,1a\nK7QF2M,tie")
    with pytest.raises(DrillError, match="none of this drill's students"):
        fill(files.canvas(files.make_class(6)[3:]))


def test_canvas_number_is_not_taken_for_a_school_id(fill):
    data = (
        "Student,ID,SIS Login ID,Section,Week 1 (7)\n    Points Possible,,,,10\n"
        '"Roe, Ann",501,aroe,A,\n"Li, Bo",502,bli,A,\n'
    )
    upload = fill(data, [(Student("502", "Ann Roe"), 1), (Student("501", "Cy Wu"), 2)])
    assert column(upload, "Week 1") == ["10", "1", ""]


def test_column_full_of_other_marks_is_replaced_only_if_named(fill):
    data = files.canvas(CLASS)
    with pytest.raises(DrillError, match="may be another assignment"):
        fill(data, title="Homework 1")
    assert "changes 2 marks" in fill(data, column="Homework 1").attention[1]
