import pytest
import sample_files as files

from srm_drill.class_files.roster import newcomers, read_roster
from srm_drill.core.errors import DrillError
from srm_drill.record.student import Student

CLASS = files.make_class(12)
ANN, JOSE = Student("0042", "Ann Roe"), Student("0043", "José Núñez")
ROWS = [["Student ID", "Name"], ["0042", "Ann Roe"], ["0043", "José Núñez"]]


@pytest.fixture
def read(tmp_path):
    return lambda data, **options: read_roster(files.write(tmp_path, "class.csv", data), **options)


@pytest.mark.parametrize("lms", files.GRADEBOOKS)
def test_lms_download_gives_its_students_and_no_one_else(read, lms):
    students = read(files.GRADEBOOKS[lms][1](CLASS)).students
    assert [student.id for student in students] == [person.id for person in CLASS]
    assert students[1].name == ("Núñez, José" if lms == "canvas" else "José Núñez")


def test_canvas_number_is_an_alias_and_never_the_id(read):
    assert read(files.canvas(CLASS)).students[0].aliases == ("user0x", "501")
    roster = read(
        'Student,ID,Section\n    Points Possible,,\n"Roe, Ann",501,A\n"Student, Test",9,A'
    )
    assert roster.students == [Student(name="Roe, Ann", aliases=("501",), section="A")]


def test_moodle_participants_have_addresses_only(read):
    roster = read(files.moodle_participants(CLASS))
    assert roster.students[0] == Student(
        name="Ann Roe", email="user0x@example.edu", section="Group A"
    )
    assert roster.notes == []


@pytest.mark.parametrize(
    "data",
    [
        files.delimited(ROWS, ";", "utf-8-sig"),
        files.delimited(ROWS, "\t", "utf-16"),
        files.delimited(ROWS, "|", lineterminator="\r"),
        files.delimited([["STAT 301; spring, 2027"], [], *ROWS, ["", ""]]),
        files.delimited([*ROWS[:2], ROWS[0], ROWS[2]]),
        files.xlsx([[], ["Class list"], *([None, *row] for row in ROWS)]),
        files.ods(ROWS),
        "sep=;\nSTUDENT_ID ; full name\n 0042 ; Ann  Roe\n\n0043;José Núñez",
        'Student #,First,Last\n="0042",Ann,Roe\n\'0043,José,Núñez',
        "student,name\n0042,Ann Roe\n0043,José Núñez\nTotal,2",
        "Student,Student number\nAnn Roe,0042\nJosé Núñez,0043\nExported on: 2027-01-02",
        "Matrikelnummer;Name;Vorname\n0042;Roe;Ann\n0043;Núñez;José",
        "id,name,role\n1,Pat Lee,Teacher\n0042,Ann Roe,Student\n0043,José Núñez,Student",
        "0042,Ann Roe\n0043,José Núñez",
        "Student,ID,Section\nAnn\x1bRoe,0042,\nJosé Núñez,0043,\n-----",
        "STAT 301 Spring 2027\n\n0042 Ann Roe\n0043 José Núñez",
    ],
    ids=range(16),
)
def test_respelled_roster_gives_the_same_students(read, data):
    assert read(data).students == [ANN, JOSE]


@pytest.mark.parametrize(
    "names",
    [
        ["Ann Roe", "李伟", "محمد علي", "=1+1", "<script>", "#panic()", "../x"],
        ["Roe, Ann", "King, Jr., Martin", "Cher"],
        ["Student 1", "Student 2"],
        ["Roe, Ann", "Patel, Sid", "Sid", "Last, James"],
    ],
)
@pytest.mark.parametrize("header", ["", "Name\n"])
def test_bare_names_are_kept_as_typed(read, header, names):
    assert read(header + "\n".join(names)).students == [Student(name=name) for name in names]


def test_bare_addresses(read):
    assert read("ann@example.edu\nBo Li <bo@example.edu>\n").students == [
        Student(email="ann@example.edu"),
        Student(name="Bo Li", email="bo@example.edu"),
    ]


def test_unknown_headers_are_refused_until_they_are_named(read):
    data = "Opiskelija;Tunnus\nAnn Roe;0042\nJosé Núñez;0043"
    with pytest.raises(DrillError, match=r"Opiskelija.*--column"):
        read(data)
    assert read(data, columns={"id": "tunnus", "name": "Opiskelija"}).students == [ANN, JOSE]
    with pytest.raises(DrillError, match="Did you mean Tunnus"):
        read(data, columns={"id": "Tunus", "name": "Opiskelija"})


def test_duplicate_gets_one_sheet_and_namesakes_two(read):
    roster = read("id,name\n1,Ann Roe\n2,Ann Roe\n1,ann roe\n")
    assert [student.id for student in roster.students] == ["1", "2"]
    assert "row 3 has the same name as row 2" in roster.notes[0]
    assert "row 4: ann roe is a duplicate of row 2" in roster.notes[1]
    assert len(read("Ann Roe\nAnn Roe").students) == 2


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "is empty"),
        ("id,name\n", "lists no students"),
        ("id,name\n1.23457E+11,Ann", "row 2: a spreadsheet has rounded the id"),
        ("name,id\nRoe, Ann,0042", "row 2 has more cells"),
        ('id,name\n1,"Ann\n2,Bo\n3,Cy\n', "row 2: a quotation mark"),
        ("Ann Roe, Bo Li, Cy Wu", "one student on each line"),
        ("%PDF-1.7\nAnn Roe", "not a spreadsheet or plain text"),
        (files.xlsx(ROWS)[:-40], "damaged"),
        ("id\n" + "\n".join(map(str, range(20_001))), "limit of 20,000 students"),
    ],
    ids=range(9),
)
def test_refusal_names_the_cause(read, data, message):
    with pytest.raises(DrillError, match=message):
        read(data)


def test_newcomers_are_those_without_a_sheet():
    namesake = Student("0044", "Ann Roe")
    renamed = Student("42", "Ann Smith")
    assert newcomers([namesake, renamed, JOSE], [ANN, JOSE]) == [namesake]
    assert newcomers([namesake], [ANN]) == [namesake]
    bare = Student(name="Roe, Ann")
    assert newcomers([bare, bare, JOSE], [Student(name="Ann Roe")]) == [bare, JOSE]


@pytest.mark.parametrize("first", files.GRADEBOOKS)
@pytest.mark.parametrize("second", files.GRADEBOOKS)
def test_newcomers_across_kinds_of_roster(read, first, second):
    existing = read(files.GRADEBOOKS[first][1](CLASS[:10])).students
    updated = read(files.GRADEBOOKS[second][1](CLASS)).students
    assert newcomers(updated, existing) == updated[10:]


def test_an_unknown_one_word_header(read):
    ids = read("Tunnus\n0042\n0043\n")
    assert ids.students == [Student("0042"), Student("0043")]
    assert "skipped as a header" in ids.notes[0]
    names = "Opiskelija\nAnn Roe\nBo Li\n"
    assert "--column name=Opiskelija" in read(names).notes[0]
    assert len(read(names, columns={"name": "Opiskelija"}).students) == 2
    assert read("李明\nAnn Roe\nBo Li\n").notes == []
