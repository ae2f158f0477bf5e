"""From a roster to an upload, by way of the review page in a real browser."""

import csv
from pathlib import Path

import paper
from browser_session import accessibility_faults, browser_fixture, opened  # noqa: F401
from exam import CHOICES, NUMBERS, Exam, parts, roster, said
from manual import commands
from manual import page as manual_page
from pypdf import PdfReader
from running import refusal, run

CANVAS = "Student,ID,SIS User ID,SIS Login ID,Section\nAnn Roe,1,1001,a,A\nBo Li,2,1002,b,A\n"


def uploaded(made, column="Exam"):
    (path,) = (made.folder / "results").glob("*upload*")
    rows = csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())
    return {row["Student"]: row[column] for row in rows if row["SIS User ID"]}


def test_a_student_is_held_out_of_the_upload_until_their_review(exam, tmp_path, browser):
    made = exam("--roster", roster(tmp_path, 2), "--title", "Exam", *NUMBERS)
    upload = ("--gradebook", made.save("canvas.csv", CANVAS.encode()))
    ann, bo = made.page(0), made.page(1)
    winner = [field["part"] for field in ann.entry["fields"] if field["choice"]][-1]
    one, two = ann.numbers[:2]
    nothing = dict.fromkeys(ann.key, "")
    ann.answer(nothing | {one: "230.5", two: "88.5", winner: "A"}).writer.mark(ann.box(winner, "B"))
    scans = [made.save("ann.png", ann), made.save("bo.png", bo.answer(nothing | {winner: "A"}))]
    assert "Waiting for your review: 3 scanned answers" in said(made.grade(*scans, *upload))
    assert not uploaded(made).get("Ann Roe")

    with opened(browser, made.folder / "results" / "review.html") as page:
        assert accessibility_faults(page) == []
        assert (
            page.evaluate("[...document.images].map((one) => one.naturalWidth > 50)") == [True] * 3
        )
        page.keyboard.press("Enter")
        page.keyboard.type(ann.key[two] + "\n")
        page.reload()
        assert page.inner_text("#progress") == "2 of 3 reviewed"
        page.keyboard.press("Enter")
        assert "Type one of A, B" in page.inner_text(".crop:focus-within")
        page.keyboard.type("b\n")
        page.click(f"summary:has-text('{winner}.')")
        page.locator("details[open] input").fill("")
        page.keyboard.press("Enter")
        with page.expect_download() as download:
            page.click("#save")
        download.value.save_as(tmp_path / "saved.json")

    made.grade(tmp_path / "saved.json")
    # Reading the pile again undoes nothing.
    first, second = made.grade(*scans, *upload, "--feedback")["sheets"]
    assert parts(first, "typed") == nothing | {one: "230.5", two: ann.key[two], winner: "B"}
    assert (parts(first)[one], parts(first)[two]) == ("wrong", "right")
    assert set(parts(second).values()) == {"blank"}
    assert float(uploaded(made)["Ann Roe"]) > 0
    feedback = PdfReader(next((made.folder / "results" / "feedback").glob("Ann*")))
    assert sum(len(page.images) for page in feedback.pages) >= 3


def test_an_unused_sheet_in_the_pile_is_no_zero_until_the_instructor_says_so(exam, tmp_path):
    made = exam("--roster", roster(tmp_path, 2), "--title", "Exam", *CHOICES)
    upload = ("--gradebook", made.save("canvas.csv", CANVAS.encode()))
    ann, bo = made.save("ann.png", made.page(0).answer()), made.page(1)
    graded = made.grade(ann, made.save("bo.png", bo), *upload)
    assert "bo.png: nothing is filled in for Bo Li" in said(graded)
    assert uploaded(made) == {"Ann Roe": "6", "Bo Li": ""}
    run("regrade", made.folder, "--restore", bo.sheet, 1, *upload)
    assert uploaded(made) == {"Ann Roe": "6", "Bo Li": "0"}


def test_a_review_can_be_changed_and_changed_back(exam):
    made = exam(*CHOICES)
    made.grade(made.save("page.png", made.page().answer()))
    crops = made.to_review()[1]
    for letters in ("AB", "CD", "AB", "A "):
        readings = {crops[f"{at}a"][0][0]: letter for at, letter in enumerate(letters, start=1)}
        typed = parts(made.grade(made.review(readings))["sheets"][0], "typed")
        assert typed["1a"] + typed["2a"] == letters.strip()


def test_a_review_of_another_drill_or_a_damaged_one_is_refused(exam):
    made, other = exam(*CHOICES), exam("--problems", 2, name="other")
    made.grade(made.save("page.png", made.page().answer()))
    review = made.review({made.to_review()[1]["1a"][0][0]: "A"})
    assert "review of another drill" in refusal("grade", other.folder, review)
    review.write_bytes(review.read_bytes()[:40])
    assert "Save it again from the review page" in refusal("grade", made.folder, review)


def test_the_manual_leads_from_a_roster_to_an_upload(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("canvas.csv").write_text(CANVAS)
    make, scan, review = commands(manual_page("docs/paper-exams.md"))
    made = Exam(tmp_path / make[1], *make[2:])
    pages = [made.page(at) for at in range(len(made.pages))]
    for page in pages:
        page.writer.write("230.5", page.box(page.numbers[0]))
    paper.scanner_pdf(
        [paper.scanned(page.writer.page, made.random) for page in pages[1:]], "pile.pdf"
    )
    made.save("photos/1.jpg", paper.photographed(pages[0].writer.page, made.random))
    run(*scan)
    data, crops = made.to_review()
    readings = {crop[0]: "230.5" for part in crops.values() for crop in part if crop[3]}
    made.review(readings).rename(data["fileName"])
    run(*review)
    assert uploaded(made, "Midterm") == {"Ann Roe": "0", "Bo Li": "0"}
