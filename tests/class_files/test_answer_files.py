from datetime import date

import pytest
import sample_files as files

from srm_drill.class_files.answers import absences, read_answers
from srm_drill.class_files.entry import entry_table
from srm_drill.core.errors import DrillError
from srm_drill.record.student import Student

PARTS = ["1a", "1b", "2a"]
CLASS = files.make_class(2)
ANN, JOSE = "K7QF2M", "P3XW9D"
PEOPLE = {
    code: Student(person.id, person.name, person.email, (person.login,))
    for code, person in zip((ANN, JOSE), CLASS, strict=True)
}
TYPED = {
    ANN: {"1a": "tie", "1b": "0,25", "2a": "B"},
    JOSE: {"1a": "A", "1b": "3/8", "2a": ""},
}
ROWS = [["sheet", *PARTS], *([code, *typed.values()] for code, typed in TYPED.items())]


@pytest.fixture
def read(tmp_path):
    def read(data, name="answers.csv", people=PEOPLE, parts=PARTS, **options):
        return read_answers([files.write(tmp_path, name, data)], parts, people, **options)

    return read


def typed(answers):
    return {code: submission.typed for code, submission in answers.submissions.items()}


def firsts(answers):
    return {code: submission.typed["1a"] for code, submission in answers.submissions.items()}


def said(answers, *phrases):
    return any(all(phrase in line for phrase in phrases) for line in answers.attention)


@pytest.mark.parametrize(
    "data",
    [
        files.delimited(ROWS),
        files.delimited(ROWS, ";", "utf-8-sig"),
        files.delimited(ROWS, "\t", "utf-16"),
        files.delimited([["Week 1, answers"], [], *ROWS, [""] * 4], lineterminator="\r"),
        files.delimited([["Sheet Code", "Q1(a)", "1B. Score", "2. A bank has..."], *ROWS[1:]]),
        files.delimited([[*row, "", ""] for row in ROWS]),
        files.xlsx([["Notes"]], Answers=ROWS),
        files.ods(ROWS),
        'sheet, 1a, 1b, 2\nk7q-f2m, tie , "0,25", B\np3x w9d,A,3/8,',
        "Student ID;1a;1b;2a\n4200;tie;0,25;B\n#0004201;A;3/8;",
        "student;1a;1b;2a\nUSER0X;tie;0,25;B\nUser1x@Example.edu;A;3/8;",
        "name;1a;1b;2a\nRoe, Ann;tie;0,25;B\njose nunez;A;3/8;",
        "sheet;1a;1b;1b;2a\nK7QF2M;tie;0,25;;B\nP3XW9D;A;;3/8;",
        "1. Sheet code;Winner (1a);Score (1b);2. Class\nK7QF2M;tie;0,25;B\nP3XW9D;A;3/8;",
    ],
    ids=range(14),
)
def test_respelled_table_gives_the_same_answers(read, data):
    answers = read(data)
    assert (typed(answers), answers.attention) == (TYPED, [])


@pytest.mark.parametrize("form", files.FORMS)
@pytest.mark.parametrize("with_codes", [True, False])
def test_form_export(read, form, with_codes):
    name, build = files.FORMS[form]
    responses = [(p, c if with_codes else "", TYPED[c]) for p, c in zip(CLASS, TYPED, strict=True)]
    answers = read(build(PARTS, responses), name)
    assert (typed(answers), answers.attention) == (TYPED, [])
    assert answers.submissions[JOSE].source == f"{name}, row 3"


def test_microsoft_response_number_is_not_a_student_id(read):
    people = {ANN: Student("2"), JOSE: Student("1")}
    responses = [(CLASS[0], code, TYPED[code]) for code in TYPED]
    answers = read(files.microsoft_forms(PARTS, responses, anonymous=True), people=people)
    assert (typed(answers), answers.attention) == (TYPED, [])


def test_blank_row_of_the_entry_table_is_absent_and_overrides_nothing(tmp_path):
    blank = entry_table(PEOPLE, [(part, "Winner") for part in PARTS])
    table = files.write(
        tmp_path, "answers.xlsx", files.filled_entry_table(blank, {JOSE: TYPED[JOSE]})
    )
    alone = read_answers([table], PARTS, PEOPLE)
    assert typed(alone) == {JOSE: TYPED[JOSE]}
    assert absences({ANN: PEOPLE[ANN]}) == [
        f"Answers are missing for Ann Roe (sheet {ANN}): absent, not zero."
    ]
    own = files.write(tmp_path, "ann.txt", f"sheet: {ANN}\n1a: tie")
    both = read_answers([own, table], PARTS, PEOPLE)
    assert (firsts(both), both.attention) == ({ANN: "tie", JOSE: "A"}, [])
    with pytest.raises(DrillError, match="No answers were found"):
        read_answers([files.write(tmp_path, "blank.xlsx", blank)], PARTS, PEOPLE)


def test_numbers_dates_and_errors_in_a_workbook(read):
    rows = [ROWS[0], [ANN, 2.0, 0.00001, True], [JOSE, 0.22224, date(2027, 3, 8), "#DIV/0!"]]
    answers = read(files.xlsx(rows), "answers.xlsx")
    assert typed(answers) == {
        ANN: {"1a": "2", "1b": "0.00001", "2a": "TRUE"},
        JOSE: {"1a": "0.22224", "1b": "2027-03-08", "2a": "#DIV/0!"},
    }
    assert answers.submissions[JOSE].flags == ["date", "error cell"]
    assert said(answers, "answers.xlsx, row 3", "1b", "Excel", "fraction")


def test_error_cell_in_an_ods_file_is_not_blank(read):
    error = (
        '<table:table-cell table:formula="of:=1/0" office:value-type="string" '
        'office:string-value="" calcext:value-type="error"><text:p>#DIV/0!</text:p>'
        "</table:table-cell>"
    )
    row = files.ods_row(files.ods_cell(ANN) + files.ods_cell("tie", 2) + error)
    answers = read(files.ods([[], ROWS[0]], row), "answers.ods")
    assert typed(answers) == {ANN: {"1a": "tie", "1b": "tie", "2a": "#DIV/0!"}}


@pytest.mark.parametrize("text", ["8-Mar", "May-36", "08. Mrz", "3/8/2027", "8.3.2027"])
def test_date_saved_to_csv_is_flagged(read, text):
    assert read(f"sheet,1a,1b,2\n{ANN},A,{text},B").submissions[ANN].flags == ["date"]


def test_unknown_code_gets_a_suggestion_and_the_rest_are_marked(read):
    answers = read(f"sheet,1a,1b,2\n{JOSE},A,1,B\n\nK7QF2X,tie,1,B")
    assert firsts(answers) == {JOSE: "A"}
    assert answers.attention[0] == (
        "answers.csv, row 4: no sheet has the code K7QF2X; did you mean K7QF2M?"
    )


def test_id_bears_out_a_slip_in_the_code_but_not_another_drills_code(read):
    answers = read("sheet,id,1a,1b,2\nK7FQ2M,4200,tie,1,B\nZZ44RT,4201,A,1,B")
    assert firsts(answers) == {ANN: "tie"}
    assert answers.submissions[ANN].flags == ["unknown code"]
    assert said(answers, "row 3", "ZZ44RT", "José Núñez")


@pytest.mark.parametrize(("header", "other"), [("id", "0004201"), ("name", "José Núñez")])
def test_row_with_another_students_code_gives_marks_to_neither(read, header, other):
    answers = read(f"sheet,{header},1a,1b,2\n{ANN},,tie,1,B\n{ANN},{other},A,1,B")
    assert firsts(answers) == {ANN: "tie"}
    assert said(answers, "row 3", "disagree", "Ann Roe", "José Núñez")


def test_mistyped_id_beside_a_good_code_is_marked_and_flagged(read):
    assert read(f"sheet,id,1a,1b,2\n{ANN},999,A,1,B").submissions[ANN].flags == [
        "code and id disagree"
    ]


def test_lost_zero_or_shared_name_matches_only_if_unique(read):
    people = {ANN: Student("042", "Li Wei"), JOSE: Student("0042", "Wei Li")}
    answers = read("student,1a,1b,2\n042,tie,,\n42,A,,\nWei Li,B,,", people=people)
    assert firsts(answers) == {ANN: "tie"}
    assert said(answers, "row 3", ANN, JOSE) and said(answers, "row 4", ANN, JOSE)


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [
        ("", "", "second"),
        ("2/16/2027 10:00:00", "2/16/2027 9:59:00", "first"),
        ("1/3/2027 8:00", "28/2/2027 8:00", "first"),
        ("2/1/2027 8:00", "1/13/2027 8:00", "first"),
        ("01.03.2027 08:00", "02.02.2027 08:00", "first"),
        ("2027/01/02 1:00:00 PM GMT+1", "2027/01/02 12:30:00 PM GMT+1", "first"),
        ("2027-01-02T10:00:00.5Z", "2027-01-02T11:00:00+02:00", "first"),
        ("2/1/2025 8:00", "1/2/2025 8:00", "second"),
    ],
)
def test_latest_repeat_counts(read, first, second, winner):
    answers = read(f"Timestamp,sheet,1a,1b,2\n{first},{ANN},first,,\n{second},{ANN},second,,")
    assert firsts(answers) == {ANN: winner}
    assert answers.submissions[ANN].flags == ["repeat"]
    assert said(answers, "repeat", "row 2", "row 3")
    assert said(answers, "day or month") == second.startswith("1/2/")


@pytest.mark.parametrize("row", ["A,0,25,B", "A,0,25,"])
def test_unquoted_decimal_comma_is_not_marked_out_of_place(read, row):
    answers = read(f"sheet,1a,1b,2\n{ANN},tie,1,B\n{JOSE},{row}")
    assert list(answers.submissions) == [ANN]
    assert said(answers, "row 3", "more cells than headers")
    with pytest.raises(DrillError, match="row 2: there are more cells"):
        read(f"sheet,1a,1b,2\n{JOSE},{row}")


def test_missing_and_unknown_columns(read):
    answers = read(f"sheet,1a,1c,2\n{ANN},tie,0.5,B")
    assert said(answers, "unknown column", '"1c"') and said(answers, "missing column", "1b")
    assert answers.submissions[ANN].flags == ["missing column"]


def test_tables_with_different_parts_are_joined(tmp_path):
    files.write(tmp_path, "one.csv", files.delimited([row[:3] for row in ROWS]))
    files.write(tmp_path, "two.csv", files.delimited([[row[0], row[3] or "C"] for row in ROWS]))
    answers = read_answers([tmp_path], PARTS, PEOPLE)
    assert (answers.submissions[ANN].typed, answers.attention) == (TYPED[ANN], [])


def test_named_column(read):
    data = files.delimited([["Koodi", *PARTS], *ROWS[1:]])
    assert typed(read(data, columns={"sheet": "koodi"})) == TYPED
    with pytest.raises(DrillError, match="Koodi"):
        read(data)


@pytest.mark.parametrize(
    "data",
    [
        "1a: tie\n1b: 0,25\n2a: B",
        "My answers\r\n\r\n1A) tie\r\n1(b) = 0,25\r\n2. B",
        "1a\ttie\n1b\t0,25\n2\tB".encode("utf-16"),
        "1a tie\n1b 0,25\n2 B",
        "- Q1a - tie\n- 1 b: 0,25\n- Problem 2: B",
        'part,answer\n1a,tie\n1b,"0,25"\n2a,B',
        files.xlsx([["1a", "tie"], ["1b", "0,25"], [2, "B"]]),
        "1a: tie; 1b: 0,25\n2: B",
        "Sheet K7QF2M\nProblem 1\n(a) tie\nb) 0,25\n2B",
        "1. a) tie\n   b) 0,25\n2. B",
        "Problem 2:\nB\nProblem 1\n1a: tie\n1b: 0,25",
    ],
    ids=range(11),
)
def test_respelled_list_gives_the_same_answers(read, data):
    answers = read(data, "mine.txt", sheet="k7qf-2m")
    assert (typed(answers), answers.attention) == ({ANN: TYPED[ANN]}, [])


@pytest.mark.parametrize("value", ["-0.5", ".5", "1 1/2", "A", "a", "<b>", "A, B", "0,2", "½ × 3²"])
@pytest.mark.parametrize("label", ["2 ", "2: ", "2a ", "2) ", "2. "])
def test_label_takes_nothing_from_the_answer(read, label, value):
    assert typed(read(label + value, sheet=ANN)) == {ANN: {"2a": value}}


def test_list_needs_an_owner_unless_there_is_one_sheet(read):
    with pytest.raises(DrillError, match="--sheet"):
        read("1a: tie")
    assert firsts(read("1a: tie", people={ANN: None})) == {ANN: "tie"}
    assert firsts(read("1a,1b,2\ntie,1,B", people={ANN: None})) == {ANN: "tie"}
    assert firsts(read("student: 4201\n1a: tie")) == {JOSE: "tie"}


def test_sheet_option_picks_one_row_and_never_relabels(read):
    answers = read(files.delimited(ROWS), sheet=JOSE)
    assert (typed(answers), answers.attention) == ({JOSE: TYPED[JOSE]}, [])
    with pytest.raises(DrillError, match=f"is from Ann Roe .sheet {ANN}., not {JOSE}"):
        read(f"sheet: {ANN}\n1a: tie", sheet=JOSE)
    with pytest.raises(DrillError, match=f"did you mean {ANN}"):
        read("1a: tie", sheet="K7QF2")


def test_stray_lines_of_a_list_are_reported(read):
    assert said(read("1a: tie\n1c: 0.5\n", sheet=ANN), "line 2", "1c: 0.5")
    assert said(read("Answer to 1a: tie\n2: B", sheet=ANN), "line 1")
    with pytest.raises(DrillError, match="line 3: a second sheet"):
        read(f"sheet: {ANN}\n1a: tie\nsheet: {JOSE}\n1a: A")


@pytest.mark.parametrize("as_zip", [False, True])
def test_folder_with_litter_and_a_bad_file(tmp_path, as_zip):
    members = {
        "a.txt": f"sheet: {ANN}\nsaved: 2027-01-02T11:00:00Z\n1a: new",
        "b.txt": f"sheet: {ANN}\nsaved: 2027-01-02T10:00:00Z\n1a: old",
        "José/mine (2).txt": f"sheet: {JOSE}\n1a: new",
        "José/mine.txt": f"sheet: {JOSE}\n1a: old",
        "film.gif": b"GIF89a\0\0",
        "~$answers.xlsx": "lock",
        ".DS_Store": "\0",
    }
    path = files.write(tmp_path, "in.zip", files.zipped(members)) if as_zip else tmp_path / "in"
    for name, data in members.items():
        files.write(tmp_path / "in", name, data)
    answers = read_answers([path], PARTS, PEOPLE)
    assert firsts(answers) == {ANN: "new", JOSE: "new"}
    assert said(answers, "film.gif") and len(answers.attention) == 3


def test_drill_folder_is_read_without_its_results(tmp_path):
    files.write(tmp_path, "drill.json", "{}")
    files.write(tmp_path, "answers.csv", files.delimited(ROWS))
    files.write(tmp_path, "results/marks.csv", f"sheet,1a,1b,2a\n{ANN},1,0,1")
    assert typed(read_answers([tmp_path], PARTS, PEOPLE)) == TYPED


def test_mistyped_path_is_refused_even_beside_a_good_one(tmp_path):
    good = files.write(tmp_path, "answers.csv", files.delimited(ROWS))
    with pytest.raises(DrillError, match=r"late\.csv does not exist"):
        read_answers([good, tmp_path / "late.csv"], PARTS, PEOPLE)


def test_slip_that_gives_a_classmates_id_is_caught_by_the_name(read):
    answers = read("id,name,1a,1b,2\n4201,José Núñez,A,,\n4201,Ann Roe,tie,,")
    assert firsts(answers) == {JOSE: "A"}
    assert said(answers, "row 3", "could be Ann Roe", "José Núñez")


def test_repeat_with_no_time_does_not_bring_back_an_older_one(read):
    rows = f",{ANN},untimed,,\n2027-01-03,{ANN},new,,\n2027-01-02,{ANN},old,,"
    assert firsts(read(f"Timestamp,sheet,1a,1b,2\n{rows}")) == {ANN: "new"}


@pytest.mark.parametrize("corner", ["sheet", "Part", ""])
@pytest.mark.parametrize("save", [files.delimited, files.xlsx])
def test_table_with_a_column_for_each_student_is_refused(read, corner, save):
    turned = [[corner, ANN, JOSE], ["1a", "A", "B"], ["1b", "3", "9"], ["2a", "B", "C"]]
    with pytest.raises(DrillError, match="Transpose"):
        read(save(turned), sheet=ANN)
