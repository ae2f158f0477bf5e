"""The commands and examples of the README and of the shorter pages run as they are written."""

import json
import re
import shutil
from pathlib import Path

import openpyxl
import pytest
from bank_folder import write_bank
from bank_types import BANK, COMPUTED_TYPES
from manual import ROOT, blocks, commands, page
from running import read_key, run, run_json

from srm_drill.core import limits

# Enough for a quiz to ask and mark before its input ends.
TYPING = "A\n1\n" * 4


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, text):
    return write_bank(Path(), {name: text}) / name


def quicker(command):
    """The whole course is slow to make, and the browser tests make it."""
    return [word.replace("syllabus", "ties") for word in command]


def run_all(text):
    return [run(*quicker(command), input=TYPING) for command in commands(text)]


def test_the_readmes_uses():
    run("make", "week1")
    save("class.csv", blocks(page("docs/class-files.md"), "csv")[0])
    for command in commands(page("README.md")):
        if table := next((word for word in command if word.endswith(".xlsx")), None):
            book = openpyxl.load_workbook(table)
            book.active["D2"] = "tie"
            book.save(table)
        run(*quicker(command), input=TYPING)
    made = "week1/results/gradebook.csv week2/results/feedback srm/quiz.html pool/canvas.zip"
    assert [name for name in made.split() if not Path(name).exists()] == []


def test_the_readmes_counts():
    text = " ".join(page("README.md").split())
    checked = {case["type"] for case in json.loads(page("tests/engine/exam.json"))}
    for topic in BANK.topics:
        types = {name for name in COMPUTED_TYPES if BANK.headings[name].topics[0] == topic}
        assert f"| `{topic}` | {len(types)} | {len(types & checked)} |" in text
    assert f"{len(BANK.lessons)} lessons, {len(BANK.headings)} kinds of problem" in text
    statements = run_json("bank", "list")["statements"]
    assert f"the {sum(statements.values())} true-or-false statements" in text


def test_every_link_leads_somewhere():
    for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page(path)):
            target = path.parent / name if name else path
            assert target.exists(), (path.name, name)
            if anchor:
                headings = re.findall("^#+ (.*)", page(target).lower(), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]
                assert anchor in anchors, (path.name, name, anchor)


def test_the_students_guide():
    found = commands(page("docs/student.md") + page("docs/terminal.md"))
    assert len(found) > 10
    for command in found:
        if command[0] == "make":
            shutil.rmtree(command[1], ignore_errors=True)
        assert run(*quicker(command), input=TYPING).stdout
    assert Path("mine/results/gradebook.csv").is_file()


def test_the_lms_page():
    run_all(page("docs/lms.md"))
    written = re.findall(r"# writes (\S+)", page("docs/lms.md"))
    assert written and all(Path(name).is_file() for name in written)


def with_real_codes(example, folder):
    for shown, sheet in zip(("K7QF2M", "P3XW9D"), read_key(Path(folder)), strict=False):
        example = example.replace(shown, sheet["sheet"])
    return example


def typed_parts(graded):
    return [[part["typed"] for part in s["parts"] if part["typed"]] for s in graded["sheets"]]


def test_the_browser_page():
    text = page("docs/browser-pages.md")
    run_all(text)
    assert Path("practice/quiz.html").is_file()
    example = next(block for block in blocks(text, "") if block.startswith("sheet:"))
    graded = run_json("grade", "week1", save("saved.txt", with_real_codes(example, "week1")))
    assert typed_parts(graded) == [["tie", "10/7"]]


def test_the_class_files():
    text = page("docs/class-files.md")
    roster, table = blocks(text, "csv")
    types = "--type=prior-adjustment,statements"
    run("make", "w", "--roster", save("class.csv", roster), types, "--problems=2", "--format=json")
    assert [sheet["name"] for sheet in read_key(Path("w"))] == ["Ann Roe", "José Núñez"]
    graded = run_json("grade", "w", save("table.csv", with_real_codes(table, "w")))
    assert typed_parts(graded) == [["tie", "0,25", "B"], ["A", "3/8", "E"]]
    listed = with_real_codes(blocks(text, "text")[0], "w")
    assert typed_parts(run_json("grade", "w", save("one.txt", listed))) == [["tie", "0.25", "B"]]


def test_the_formats_page():
    text = page("docs/formats.md")
    (solved,) = run_all(text)
    assert json.loads(solved.stdout) == json.loads(*blocks(text, "json"))
    exec(*blocks(text, "python"), {})
    assert len(read_key(Path("week9"))) == 4


def test_every_limit_is_documented():
    section = page("docs/formats.md").partition("## Limits")[2]
    stated = {int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", section)}
    for name in filter(str.isupper, vars(limits)):
        assert {getattr(limits, name), getattr(limits, name) / 10**6} & stated, name


def test_the_printing_page():
    text = page("docs/printing.md")
    save("class.csv", "name,id\nAnn Roe,1\nBo Diaz,2\n")
    save("final.toml", *blocks(text, "toml"))
    assert len(run_all(text)) == 3
    assert [sheet["version"] for sheet in read_key(Path("final"))] == ["A", "B"]


def test_the_term_page():
    save("class.csv", "id,name,section\n1,Ann Roe,Lab 2\n2,Bo Diaz,Lab 1\n")
    for name in ("answers1.csv", "answers2.csv"):
        save(name, "id,1a\n1,3\n")
    *_, combined = run_all(page("docs/term.md"))
    assert "2 drills and 2 students" in combined.stdout
    assert Path("week1/results/feedback.pdf").is_file() and Path("term/instructor.html").is_file()
