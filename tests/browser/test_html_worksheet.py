"""Filling in the HTML worksheet, and grading the file that it saves."""

import re

import pytest
from bank_types import FIRST_TYPES
from browser_session import (  # noqa: F401
    BLOCK_STORAGE,
    PHONE,
    accessibility_faults,
    browser_fixture,
    opened,
    sideways_overflow,
)
from msgspec.structs import replace
from playwright.sync_api import expect
from running import pdf_pages, read_key, run, run_json
from worksheet_steps import enter, page_of, parts_of, saved_file

from srm_drill.export import html_worksheet
from srm_drill.export.job import Job
from srm_drill.record.drill import Option
from srm_drill.record.storage import load_record

MARKUP = "</script><script>alert(1)</script><!--<img src=x>{{7*7}}&amp;"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("worksheet")
    run(
        "make",
        folder,
        "--type",
        ",".join(FIRST_TYPES),
        "--sheets",
        2,
        "--seed",
        4,
        "--format",
        "html",
    )
    return folder


def test_the_saved_file_is_graded(browser, folder, tmp_path):
    sheet = read_key(folder)[1]
    blank, unreadable, *rest = parts = parts_of(sheet)
    with opened(browser, page_of(folder, sheet)) as page:
        page.fill("#name", "Zoë 李")
        enter(page, unreadable, "no idea")
        for part in rest:
            enter(page, part, part["shown"].replace("0.", "≈ 0,", part["shown"].startswith("0.")))
        expect(page.locator("#count")).to_have_text(f"{len(parts) - 1} of {len(parts)} answered")
        expect(page.locator(".note:visible")).to_contain_text("cannot be read")
        path = saved_file(page, tmp_path)
        expect(page.locator("#saved")).to_contain_text(f"{unreadable['id']} cannot be read")
    head = rf"sheet: {sheet['sheet']}\nname: Zoë 李\nsaved: \d{{4}}-\d\d-\d\dT[\d:.]+Z\n1a: \n"
    assert re.match(head, path.read_text(encoding="utf-8"))
    (graded,) = run_json("grade", folder, path)["sheets"]
    assert graded["sheet"] == sheet["sheet"]
    assert {part["id"]: part["verdict"] for part in graded["parts"]} == {
        blank["id"]: "blank",
        unreadable["id"]: "unreadable",
        **{part["id"]: "right" for part in rest},
    }


@pytest.mark.parametrize("before", ["", BLOCK_STORAGE], ids=["stored", "blocked"])
def test_what_was_typed_survives_a_reload_on_its_own_sheet(browser, folder, before):
    first, second = read_key(folder)
    choice = parts_of(first)[-1]
    with opened(browser, page_of(folder, first), before=before) as page:
        page.fill("#name", "Ann")
        page.press("#name", "Enter")
        page.keyboard.type("7001\n7/15\n0,25")
        enter(page, choice, "D")
        page.reload()
        for box, text in (("#student", "7001"), ("#part-1a", "7/15"), ("#part-1b", "0,25")):
            expect(page.locator(box)).to_have_value(text)
        expect(page.locator("input:checked")).to_have_value("D")
        page.goto(page_of(folder, second).as_uri())
        expect(page.locator("#count")).to_contain_text("0 of")


@pytest.mark.parametrize("style", ["written", "choice"])
def test_the_page_is_the_same_whatever_the_answers_are(tmp_path, style):
    run("make", tmp_path, "--type", ",".join(FIRST_TYPES), "--style", style, "--seed", 918273645,
        "--format", "html")  # fmt: skip
    drill = load_record(tmp_path)
    problems = tuple(
        replace(
            problem,
            key=tuple("123" if isinstance(key, str) else ("Y", "Z") for key in problem.key),
            case="",
            traps=(),
            irrational={},
            options=tuple(Option(option.text) for option in problem.options),
        )
        for problem in drill.sheets[0].problems
    )
    ((name, page),) = html_worksheet.files(
        Job(drill, (replace(drill.sheets[0], problems=problems),))
    )
    assert page == (tmp_path / name).read_bytes()
    assert b"918273645" not in page


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_and_the_page_fits_a_phone(browser, folder, tmp_path, scheme):
    sheet = read_key(folder)[0]
    with opened(browser, page_of(folder, sheet), color_scheme=scheme) as page:
        assert accessibility_faults(page) == []
        page.set_viewport_size(PHONE)
        page.fill("#part-1a", "?")
        enter(page, parts_of(sheet)[-1], "B")
        saved_file(page, tmp_path)
        assert accessibility_faults(page) == []
        assert sideways_overflow(page) == 0


def test_it_prints_with_what_was_typed_and_without_the_button(browser, folder, tmp_path):
    with opened(browser, page_of(folder, read_key(folder)[0]), color_scheme="dark") as page:
        page.fill("#part-1a", "31/97")
        page.pdf(path=tmp_path / "sheet.pdf")
    text = " ".join(pdf_pages(tmp_path / "sheet.pdf"))
    assert "31/97" in text
    assert f"Problem {len(FIRST_TYPES)}" in text
    assert "Save answers" not in text


def test_names_titles_and_classes_stay_text_in_both_pages(browser, tmp_path):
    roster, recipe, folder = tmp_path / "roster.csv", tmp_path / "recipe.toml", tmp_path / "drill"
    roster.write_text(f"name,id\n../x {MARKUP},0042\n", encoding="utf-8")
    recipe.write_text(
        '[[problem]]\ntype = "prior-adjustment"\nclasses = ["</script>", "<script>", "__proto__"]\n'
        'given = { counts = "2,2,1", train = "0.7,0.2,0.1", target = "0.5,0.3,0.2" }\n',
        encoding="utf-8",
    )
    options = ("--recipe", recipe, "--title", MARKUP)
    run("make", folder, *options, "--roster", roster, "--format", "html")
    run("make", tmp_path / "practice", *options, "--format", "quiz")
    (handout,) = (folder / "handouts").iterdir()

    def assert_all_text(page):
        expect(page.locator("h1")).to_have_text(MARKUP)
        expect(page.locator("tbody th")).to_have_text(["</script>", "<script>", "__proto__"])
        assert page.title().startswith(MARKUP)
        assert page.locator("script, img").count() == 2

    with opened(browser, handout) as page:
        assert_all_text(page)
        expect(page.locator("header")).to_contain_text(f"../x {MARKUP}")
        page.fill("#part-1h", "<script>")
        path = saved_file(page, tmp_path)
    assert "student: 0042\n" in path.read_text(encoding="utf-8")
    report = run_json("grade", folder, path)
    assert (report["sheets"][0]["earned"], report["attention"]) == (1, [])

    with opened(browser, tmp_path / "practice" / "quiz.html") as page:
        for text, note in ((MARKUP, "cannot be read"), ("__proto__", "one more try")):
            page.fill("#part-1a", text)
            page.keyboard.press("Enter")
            expect(page.locator("#note-1a")).to_contain_text(note)
        page.evaluate("all('[data-show]').forEach(button => button.click())")
        expect(page.locator("#note-1h")).to_contain_text("The answer is <script>.")
        assert_all_text(page)


def test_what_was_typed_survives_a_reload_that_finds_storage_empty(browser, folder):
    with opened(browser, page_of(folder, read_key(folder)[0])) as page:
        page.fill("#part-1a", "7/15")
        page.evaluate("localStorage.clear()")
        page.reload()
        expect(page.locator("#part-1a")).to_have_value("7/15")
