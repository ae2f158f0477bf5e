"""Class lists as course tools export them: every student, and nothing else in silence."""

import pytest
import sample_files as files

from srm_drill.class_files.roster import read_roster

NAMES = ["Ann Roe", "Bo Li", "Cy Wu"]
PLAIN = "id,name\n1,Ann Roe\n2,Bo Li\n3,Cy Wu\n"


@pytest.fixture
def read(tmp_path):
    return lambda data, **options: read_roster(files.write(tmp_path, "class.csv", data), **options)


def names(roster):
    return [student.name for student in roster.students]


def rows(pattern):
    """The pattern, filled in for each of the three students."""
    return "".join(
        pattern.format(n=n, first=first, last=last, mail=f"{first}@example.edu") + "\n"
        for n, (first, last) in enumerate(map(str.split, NAMES), 1)
    )


@pytest.mark.parametrize(
    ("encoding", "people"),
    [
        ("cp1252", ["João Conceição", "François Lefèvre", "Søren Åberg", "Ann Roe"]),
        ("cp1252", ["José Núñez", "Zoë Müller"]),
        ("cp1250", ["Łukasz Wiśniewski", "Małgorzata Dąbrowska", "Jiří Dvořák"]),
        ("cp1251", ["Иван Петров", "Анна Смирнова"]),
        ("cp1254", ["Ayşe Yılmaz", "Çağrı Öztürk", "İbrahim Şahin"]),
        ("gbk", ["王伟", "李娜", "张敏", "刘洋", "陈静"]),
        ("big5", ["陳志明", "林美玲", "黃淑芬"]),
        ("mac-roman", ["José Núñez", "Renée Côté", "Zoë Müller"]),
        ("mac-roman", ["Émilie Ledoux", "Amélie David", "María Belén Plaza", "Bruno Benítez"]),
        ("cp1253", ["Γιώργος Παπαδόπουλος", "Μαρία Νικολάου"]),
        ("cp1255", ["דוד כהן", "שרה לוי", "יוסף מזרחי"]),
        ("cp1256", ["محمد أحمد", "فاطمة علي"]),
        ("cp1257", ["Jānis Bērziņš", "Līga Kalniņa", "Žydrūnas Šaulys"]),
        ("cp874", ["สมชาย ใจดี", "วิชัย ทองดี"]),
    ],
)
def test_a_code_page_is_read_and_named(read, encoding, people):
    table = [["Student ID", "Name"], *enumerate(people, 1)]
    roster = read(files.delimited(table, encoding=encoding))
    assert names(roster) == people
    assert "was read as" in roster.notes[0] and people[0] in roster.notes[0]
    assert read(files.delimited(table)).notes == []


def test_moodles_colons(read):
    people = files.make_class(5)
    roster = read(files.delimited(files.moodle_rows(people), ":"))
    assert (names(roster), roster.notes) == ([person.name for person in people], [])


WEBWORK = rows("00{n},{last},{first},C,,1,,{mail},{first},,0") + (
    "004,Gone,Di,D,,1,,,di,,0\nprof,Lee,Pat,C,,,,,pat,,10\n"
)
EXPORTS = {
    "webwork": WEBWORK,
    "webwork with a header": "# Field order: student_id,last_name,first_name,status,comment,"
    "section,recitation,email_address,user_id,crypted_password,permission\n" + WEBWORK,
    "webwork totals": "NO OF FIELDS,,,,,,\nSET NAME,,,,,,Set1\nPROB VALUE,,,,,,5\n"
    "STUDENT ID,login ID,LAST NAME,FIRST NAME,SECTION,RECITATION,total\n"
    + rows("00{n} ,{first} ,{last} ,{first} ,1 , ,4"),
    "webassign": "STAT 301\nPat Lee\n\nAssignment Name\t\tTotal\tHW 1\nTotals\t\t10\t10\n"
    "Fullname\tUsername\nCurrent students\n"
    + rows("{first} {last}\t{mail}\t8\t8")
    + "Dropped\nDi Gone\tdi@example.edu\t0\t0\n",
    "classroom": "Last Name,First Name,Email Address,HW 1\nDate,,,2-Jan-27\nPoints,,,10\n"
    "Class average,,,8\n" + rows("{last},{first},{mail},8"),
    "teams": (
        "1. Summary\nMeeting title\tSTAT 301\n\n2. Participants\nName\tFirst Join\tEmail\tRole\n"
        "Pat Lee\t9:00\tpat@example.edu\tOrganizer\n"
        + rows("{first} {last}\t9:00\t{mail}\tAttendee")
        + "\n3. In-Meeting Activities\nName\tJoin Time\tLeave Time\nAnn Roe\t9:00\t9:50\n"
    ).encode("utf-16"),
    "moodle quiz": "Last name,First name,Email address,State,Grade/10.00\n"
    + rows("{last},{first},{mail},Finished,8.00")
    + "Overall average,,,,8.00\n",
    "moodle suspended": "First name,Last name,Email address,Suspended\n"
    + rows("{first},{last},{mail},")
    + "Di,Gone,di@example.edu,Yes\n",
    "gradescope": "First Name,Last Name,SID,Email,Role\n"
    + rows("{first},{last},{n},{mail},Student")
    + "Pat,Lee,,pat@example.edu,TA\n",
    "zipgrade": "ZipGrade ID,External ID,First Name,Last Name\n" + rows("{n},,{first},{last}"),
    "registrar": "ID,Name,Enrollment Status\n"
    + rows("{n},{first} {last},Enrolled")
    + "4,Di Gone,Dropped\n5,Ed Gone,Withdrawn (W)\n6,Flo Soon,Wait Listed\n",
    "canvas analytics": "Student Name,Student ID,Student SIS ID\n"
    + rows("{first} {last},7{n},{n}"),
    "two columns with colons": "First name:Last name\n" + rows("{first}:{last}"),
    "roles and no header": rows("{first} {last},Student") + "Pat Lee,Teacher\n",
    "footers": "Name\n" + rows("{first} {last}") + "3 students\nPage 1 of 1\n",
    "finnish": "Etunimi,Sukunimi\n" + rows("{first},{last}"),
    "totals": PLAIN + ",Class Average\nTotal students,3\n",
    "bare names": rows("{first} {last}") + "Di Gone (dropped)\nTotal: 3\n",
}


@pytest.mark.parametrize("tool", EXPORTS)
def test_an_export_gives_its_students_and_no_one_else(read, tool):
    roster = read(EXPORTS[tool])
    assert names(roster) == NAMES
    assert ("Gone" in str(EXPORTS[tool])) == any("Gone" in note for note in roster.notes)


@pytest.mark.parametrize(
    ("data", "odd"),
    [
        ("Keresztnév,Vezetéknév\n" + rows("{first},{last}"), "Keresztnév"),
        ("Teljes név\n" + rows("{first} {last}"), "Teljes név"),
        (PLAIN + ",Keskiarvo\n", "Keskiarvo"),
        (PLAIN + "Yhteensä,\n", "Yhteensä"),
        ("id,name,status\n" + rows("{n},{first} {last},läsnä") + "4,Di Gone,poissa", "poissa"),
    ],
    ids=range(5),
)
def test_a_row_in_an_unknown_language_is_pointed_out(read, data, odd):
    (note,) = read(data).notes
    assert odd in note


def test_a_student_with_the_name_of_a_statistic_stays(read):
    assert names(read(PLAIN + "10004,Max Mean\n10005,Key\n"))[3:] == ["Max Mean", "Key"]


@pytest.mark.parametrize("between", [", ", ";", " ", "\t", ",\n"])
def test_pasted_addresses(read, between):
    addresses = [f"user{n}@example.edu" for n in range(200)]
    roster = read(between.join(addresses))
    assert ([student.email for student in roster.students], roster.notes) == (addresses, [])


def test_a_pasted_to_field(read):
    roster = read('To: "Roe, Ann" <ann@example.edu>, Bo Li <bo@example.edu>; cy@example.edu;')
    assert [(student.name, student.email) for student in roster.students] == [
        ("Roe, Ann", "ann@example.edu"),
        ("Bo Li", "bo@example.edu"),
        (None, "cy@example.edu"),
    ]


def test_sections(read):
    assert read(files.canvas(files.make_class(1))).students[0].section == "STAT 301"
    assert read("name,Lab\nAnn Roe,Tue", columns={"section": "lab"}).students[0].section == "Tue"
    assert read(PLAIN).students[0].section is None
