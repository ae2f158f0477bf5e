import csv
import io

import pytest
import sample_files as files

from srm_drill.class_files.lms_gradebook import Upload, fill_gradebook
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
def test_upload_has_the_marks_in_the_downloads_own_form(tmp_path, fill, lms, roster):
    path = files.write(tmp_path, "roster", files.GRADEBOOKS[roster][1](CLASS))
    marks = list(zip(read_roster(path).students, [8.5, None, 0.0], strict=True))
    build = files.GRADEBOOKS[lms][1]
    upload = fill(build(CLASS), marks[::-1], maximum=10)
    dialect = ("utf-16", "\t") if lms == "blackboard" else ()
    expected = Upload("", build(CLASS, cells={0: "8.5", 2: "0"}), [])
    for title in (
        "Week 1",
        "ID number" if lms == "moodle" else "Section" if lms == "canvas" else "Username",
    ):
        assert column(upload, title, *dialect) == column(expected, title, *dialect)
    # Marks that were changed in the LMS after the download must not be put back.
    assert ("Homework 1" in upload.data.decode(*dialect[:1])) == (lms == "moodle")
    assert upload.name == f"upload-{lms}.{'xls' if lms == 'blackboard' else 'csv'}"


def test_brightspace_upload_has_only_what_its_import_takes(fill):
    item = "Week 1 Points Grade <Numeric MaxPoints:10 Weight:5>"
    data = (
        f"OrgDefinedId,Username,Last Name,Sections,{item},Week 1 Weighted Grade <Numeric>,"
        "Week 1 Grade Symbol,Homework Subtotal Numerator,End-of-Line Indicator\n"
        "#0004200,#user0x,Roe,A,,,,7,#\n"
    )
    assert fill(data).data.decode().splitlines() == [
        f"OrgDefinedId,Username,{item},End-of-Line Indicator",
        "#0004200,#user0x,8.5,#",
    ]


def test_semicolons_and_decimal_commas_are_kept(fill):
    upload = fill(files.canvas(CLASS, separator=";"))
    assert column(upload, "Week 1", separator=";") == ["", "10,00", "8,5", "", "0", ""]
    assert upload.attention == []


@pytest.mark.parametrize("lms", ["canvas", "brightspace"])
def test_marks_are_scaled_to_the_columns_maximum(fill, lms):
    upload = fill(files.GRADEBOOKS[lms][1](CLASS, maximum=25))
    assert "21.25" in column(upload, "Week 1")
    assert "out of 25, so the marks were scaled from 10" in upload.attention[0]


def test_a_mark_to_enter_by_hand_is_on_the_columns_scale(fill):
    upload = fill(files.canvas(CLASS[1:], maximum=100))
    assert "has no row. Enter the mark by hand: 85 out of 100." in upload.attention[-1]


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
    assert "Week 11" not in upload.data.decode() or column(upload, "Week 11") == ["3", "-", "-"]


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
    upload = fill(files.xlsx(files.moodle_rows(CLASS)), maximum=10)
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


@pytest.mark.parametrize("separator", ",;:\t")
def test_moodles_maximum_is_asked_for_and_marks_are_scaled_to_it(fill, separator):
    data = files.delimited(files.moodle_rows(CLASS, cells={1: "95.00"}), separator)
    with pytest.raises(DrillError, match=r"no maximum in the file.*--gradebook-max"):
        fill(data)
    with pytest.raises(DrillError, match="already holds 95, so it cannot be out of 10"):
        fill(data, maximum=10)
    upload = fill(data, maximum=100)
    assert column(upload, "Week 1", separator=separator) == ["85", "95.00", "0"]


def test_moodles_item_in_full_width_brackets(fill):
    data = files.moodle(CLASS).replace(b" (Real)", " （実数）".encode())
    assert column(fill(data, maximum=10), "Week 1") == ["8.5", "-", "0"]


def test_a_new_moodle_item_is_to_be_created_before_the_import(fill):
    advice = " ".join(fill(files.moodle(CLASS, title=None)).attention)
    for phrase in ("create a grade item with the maximum 10", "Email address", "afresh"):
        assert phrase in advice


@pytest.mark.parametrize(
    ("maximum", "mark"),
    [
        ("1,000", "850"),
        ("1.000", "850"),
        ("1 000", "850"),
        ("1,250.5", "1062.925"),
        ("12,5", "10.625"),
    ],
)
def test_a_maximum_with_separators(fill, maximum, mark):
    upload = fill(files.blackboard(CLASS, maximum=maximum))
    assert column(upload, "Week 1", "utf-16", "\t")[0] == mark


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (files.canvas(CLASS, "Unit 2 Final Grade"), {"column": "Unit 2 Final Grade"}, "ignores"),
        (files.canvas(CLASS), {"title": "Unit 2 Final Grade"}, "ignores"),
        (files.canvas(CLASS, cells={1: "complete"}), {}, "is pass or fail"),
        (files.canvas(CLASS, cells={1: "B+"}), {}, "is not in points"),
        (files.canvas(CLASS, maximum=0), {}, "worth no points"),
        (files.canvas(CLASS), {"maximum": 20}, "is out of 10, not 20"),
        (files.canvas(CLASS), {"maximum": float("nan")}, "above zero"),
        (files.moodle(CLASS).replace(b"Week 1 (Real", b"Week 1 (Letter"), {}, "only its Letter"),
        (files.blackboard(CLASS), {"column": "Total"}, "calculates it"),
        (
            files.brightspace(CLASS).replace(b"Numeric MaxPoints:10", b"PassFail"),
            {},
            "not a numeric",
        ),
        (
            "First Name,Last Name,Email,Week 1,Week 1 - Max Points\nAnn,Roe,a@b.c,,10",
            {},
            "not a gradebook",
        ),
    ],
    ids=range(11),
)
def test_a_column_that_cannot_take_points_is_refused_with_the_cause(fill, data, options, cause):
    with pytest.raises(DrillError, match=cause):
        fill(data, **options)
