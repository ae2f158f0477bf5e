import csv
import io
from fractions import Fraction

import openpyxl
import pytest
import sample_files as files
from graded_class import VOTE, VOTE_KEY, answer_table, by_id, fixed_drill, gradebook, parts_of
from running import pdf_pages, read_key, refusal, run, run_json, run_process

PEOPLE = files.make_class(60)
# Each gives a class's score from its count and its training and target prevalences.
METHODS = {
    "right": lambda count, train, target: count * target / train,
    "inverted-ratio": lambda count, train, target: count * train / target,
    "ignored-target": lambda count, train, target: count / train,
    "skipped-adjustment": lambda count, train, target: count,
}
RECIPE = """title = "Week 1"
[[problem]]
type = "prior-adjustment"
case = "flips"
classes = 3
count = 2
"""
TYPED_ROSTER = [["Student ID", "Name", "Email"], *([p.id, p.name, p.email] for p in PEOPLE)]
ROSTERS = {
    **{name: (*download, name) for name, download in files.GRADEBOOKS.items()},
    "participants": ("participants.csv", files.moodle_participants, "moodle"),
    "xlsx": ("class.xlsx", lambda some: files.xlsx(TYPED_ROSTER[: len(some) + 1]), "canvas"),
    "ods": ("class.ods", lambda some: files.ods(TYPED_ROSTER[: len(some) + 1]), "brightspace"),
    "tsv": ("c.tsv", lambda some: files.delimited(TYPED_ROSTER[: len(some) + 1], "\t"), "moodle"),
    "names": ("names.txt", lambda some: "\n".join(p.name for p in some), "blackboard"),
}


def worked(problem, method):
    """A student's answers by `method`, in the order of the parts, as exact text."""
    rows = zip(
        *(map(Fraction, problem["given"][g]) for g in ("counts", "train", "target")), strict=True
    )
    scores = [METHODS[method](*row) for row in rows]
    counts = list(map(int, problem["given"]["counts"]))

    def winner(values):
        return "/".join(c for c, value in zip("ABC", values, strict=True) if value == max(values))

    return [winner(counts), *scores, *(s / sum(scores) for s in scores), winner(scores)]


def expected_marks(answers, key, k):
    """Full marks for the key, none for a wrong score, and half for what follows from those."""
    same = [ours == theirs for ours, theirs in zip(answers, key, strict=True)]
    scaled = [score * k == right for score, right in zip(answers[1:4], key[1:4], strict=True)]
    scores = max(sum(same[1:4]), sum(scaled))
    follows = len(set(answers[1:4])) > 1
    return 1 + scores + sum(1 if is_key else follows / 2 for is_key in same[4:])


def uploaded(path, lms):
    """The drill's column, in the order of the rows, for the rows of real students."""
    text = path.read_bytes().decode("utf-16" if lms == "blackboard" else "utf-8-sig")
    header, *rows = csv.reader(io.StringIO(text), delimiter="\t" if lms == "blackboard" else ",")
    column = next(at for at, cell in enumerate(header) if "Week 1" in cell)
    return [row[column] for row in rows if any("0004" in cell for cell in row)]


@pytest.mark.parametrize("kind", ROSTERS)
def test_sixty_students_from_roster_to_upload(tmp_path, kind):
    name, build, lms = ROSTERS[kind]
    folder, recipe = tmp_path / "week1", files.write(tmp_path, "recipe.toml", RECIPE)
    roster = files.write(tmp_path, name, build(PEOPLE[:57]))
    run("make", folder, "--roster", roster, "--recipe", recipe, "--seed", 3, "--format", "json")
    run("add", folder, "--roster", files.write(tmp_path, name, build(PEOPLE)))
    key = read_key(folder)
    assert len(key) == 60
    responses, expected, planted = [], [], []
    for at, (person, sheet) in enumerate(zip(PEOPLE[:59], key, strict=False)):
        method, typed, marks = list(METHODS)[at % 4], {}, 0
        for problem in sheet["problems"]:
            answers, right = worked(problem, method), worked(problem, "right")
            ids = [part["id"] for part in problem["parts"]]
            typed |= dict(zip(ids, map(str, answers), strict=True))
            marks += expected_marks(answers, right, sum(map(int, problem["given"]["counts"])))
            planted += [(at, ids[n], method) for n in (1, 2, 3) if answers[n] != right[n]]
        responses.append((person, sheet["sheet"], typed))
        expected.append(marks)
    form_name, form = list(files.FORMS.values())[len(kind) % 3]
    answers = files.write(tmp_path, form_name, form([p["id"] for p in parts_of(key[0])], responses))
    download_name, download = files.GRADEBOOKS[lms]
    book = files.write(tmp_path / "lms", download_name, download(PEOPLE, maximum=16))
    before = answers.read_bytes(), book.read_bytes()

    marked = run_json("grade", folder, answers, "--gradebook", book, "--gradebook-max", 16)

    assert [sheet["earned"] for sheet in marked["sheets"]] == expected
    parts = [(by_id(marked["sheets"][at])[part], method) for at, part, method in planted]
    named = [method in part["mistakes"] for part, method in parts if part["verdict"] != "right"]
    assert all(named)
    assert len(named) > 200
    assert any(key[59]["sheet"] in line and "absent" in line for line in marked["attention"])
    *present, absent = gradebook(folder).values()
    assert [float(row["Total"]) for row in present] == expected
    assert [float(r["Problem 1 (/8)"]) + float(r["Problem 2 (/8)"]) for r in present] == expected
    assert (absent["Total"], absent["Flags"]) == ("", "absent")
    tab = openpyxl.load_workbook(folder / "results" / "gradebook.xlsx").active
    assert [cell.value for cell in tab["F"]] == ["Total", *expected, None]
    (upload,) = (folder / "results").glob("upload-*")
    *cells, last = uploaded(upload, lms)
    assert list(map(float, cells)) == expected
    assert last in ("", "-")
    assert (answers.read_bytes(), book.read_bytes()) == before
    assert (folder / "results" / "report.html").is_file()


def test_the_class_summary(tmp_path):
    folder, key = fixed_drill(tmp_path, VOTE, "--sheets", 3)
    typed = {key[0]["sheet"]: VOTE_KEY, key[1]["sheet"]: VOTE_KEY | {"1f": "0.4666", "1h": "?"}}
    screen = run("grade", folder, answer_table(tmp_path, "a.csv", typed)).stdout
    assert "marked 2 of 3 sheets" in screen
    assert "Mean 7.0 of 8 (88%), median 7, lowest 6, highest 8" in screen
    assert "1  Cut off, not rounded (truncated)" in screen
    assert 'a.csv, row 3: 1h is unreadable ("?")' in screen
    assert f"--override {key[1]['sheet']} 1h" in screen
    assert f"{key[2]['sheet']}: absent, not zero" in screen
    assert gradebook(folder)[key[1]["sheet"]]["Flags"] == "unreadable 1h"


def test_names_and_answers_stay_text(tmp_path):
    texts = ["=1+1", "<script>", "#panic()", "../x"]
    rows = [["id", "name"], *([f"s{n}", text] for n, text in enumerate(texts))]
    roster = files.write(tmp_path, "class.csv", files.delimited(rows))
    folder, key = fixed_drill(tmp_path, VOTE, "--roster", roster)
    typed = {sheet["sheet"]: VOTE_KEY | {"1b": sheet["name"], "1h": "\x1b[2J"} for sheet in key}
    people = [files.Person(text, text, f"s{n}", f"u{n}") for n, text in enumerate(texts)]
    book = files.write(tmp_path, "moodle.csv", files.moodle(people))
    table = answer_table(tmp_path, "a.csv", typed)
    before = set(tmp_path.rglob("*"))
    screen = run(
        "grade", folder, table, "--feedback", "--gradebook", book, "--gradebook-max", 8
    ).stdout

    results = folder / "results"
    assert all(f'("{text}" and ' in screen for text in texts)
    assert "\x1b" not in screen
    made = set(tmp_path.rglob("*")) - before - {results, folder / "submissions.json"}
    assert {path.parent for path in made} == {results, results / "feedback"}
    assert [row["Name"] for row in gradebook(folder).values()] == ["'=1+1", *texts[1:]]
    cells = openpyxl.load_workbook(results / "gradebook.xlsx").active["C"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in texts]
    assert "\n=1+1" not in (results / "upload-moodle.csv").read_text(encoding="utf-8")
    assert "<script>" not in (results / "report.html").read_text(encoding="utf-8")
    for sheet in key:
        (pdf,) = (results / "feedback").glob(f"*{sheet['sheet']}.pdf")
        assert pdf.stem.replace("-", "").isalnum()
        assert pdf_pages(pdf)[0].count(sheet["name"]) >= 2


def test_grade_and_export_need_only_the_record(tmp_path):
    folder, key = fixed_drill(tmp_path, VOTE, "--sheets", 2)
    table = answer_table(tmp_path, "a.csv", {s["sheet"]: VOTE_KEY | {"1f": "0.4"} for s in key})
    barred = ["sympy", "numpy"]
    barred += [f"srm_drill.{name}" for name in ("problems", "generate", "solver", "question_bank")]
    files.write(
        tmp_path / "barred",
        "sitecustomize.py",
        f"import sys\nsys.modules.update(dict.fromkeys({barred}))",
    )
    env = {"PYTHONPATH": str(tmp_path / "barred")}
    assert run_process("make", tmp_path / "other", env=env).returncode != 0
    graded = run_process("grade", folder, table, "--feedback", env=env)
    assert "(skipped-adjustment)" in graded.stdout, graded.stderr
    exported = run_process("export", folder, "--format", "pdf", env=env)
    assert exported.returncode == 0, exported.stderr
    assert "0.4667" in pdf_pages(folder / "keys" / "key.pdf")[0]


@pytest.mark.parametrize(
    ("row", "is_marked"),
    [
        ("tie,1,4286,3,2,2/9,7/15,14/45", False),
        ("tie,10/7,3,2,0,25,7/15,14/45", False),
        ("tie,10/7,3,2,0,0625,7/15,14/45", False),
        ("tie,10/7,3,2,2/9,7/15,14/45,B", True),
        ("tie,14,30,20,2/9,7/15,14/45,B", True),
        ('tie,"1,4286",3,2,2/9,7/15,14/45', True),
    ],
)
def test_an_unquoted_decimal_comma_never_shifts_the_answers(tmp_path, row, is_marked):
    folder, (sheet,) = fixed_drill(tmp_path)
    text = f"sheet,{','.join(VOTE_KEY)}\n{sheet['sheet']},{row}\n"
    path = files.write(tmp_path, "a.csv", text)
    if is_marked:
        assert by_id(run_json("grade", folder, path)["sheets"][0])["1g"]["verdict"] == "right"
    else:
        assert "a.csv, row 2" in (message := refusal("grade", folder, path))
        assert "look like the one number" in message


def test_the_gradebook_is_not_taken_for_answers(tmp_path):
    folder, _ = fixed_drill(tmp_path, more='[[problem]]\ntype = "statements"\n' * 2)
    run("grade", folder, input="tie\n")
    for name in ("gradebook.csv", "gradebook.xlsx"):
        assert "holds marks, not answers" in refusal("grade", folder, folder / "results" / name)
