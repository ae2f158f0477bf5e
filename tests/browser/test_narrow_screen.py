"""Every given is in view on a phone, in the worksheet and in the quiz."""

import pytest
from bank_types import ALL_TYPES
from browser_session import (  # noqa: F401
    OUT_OF_VIEW,
    PHONE,
    accessibility_faults,
    browser_fixture,
    opened,
    sideways_overflow,
)
from playwright.sync_api import expect
from running import run
from worksheet_steps import page_of, small_drill

from srm_drill.document.nodes import Table
from srm_drill.render.html import Html

CELLS = """[...document.querySelectorAll("#wide td")].map((cell) => [
    cell.parentElement.cells[0].textContent,
    cell.closest("table").rows[0].cells[cell.cellIndex].textContent,
    cell.textContent,
])"""


@pytest.mark.parametrize("style", ["written", "choice"])
def test_every_type_fits_in_the_worksheet(browser, tmp_path, style):
    options = "--type", ",".join(ALL_TYPES), "--style", style, "--sheets", 1, "--seed", 4
    run("make", tmp_path, *options, "--format", "html")
    (path,) = (tmp_path / "handouts").iterdir()
    with opened(browser, path, viewport=PHONE) as page:
        assert (page.evaluate(OUT_OF_VIEW), sideways_overflow(page)) == ([], 0)


@pytest.mark.parametrize("type_id", ["prior-and-cost", "prior-adjustment"])
def test_the_widest_tables_fit_in_the_quiz(browser, tmp_path, type_id):
    run("make", tmp_path, "--type", type_id, "--sheets", 1, "--seed", 4, "--format", "quiz")
    with opened(browser, tmp_path / "quiz.html", viewport=PHONE) as page:
        expect(page.locator(".statement table").first).to_be_visible()
        assert (page.evaluate(OUT_OF_VIEW), sideways_overflow(page)) == ([], 0)


@pytest.mark.parametrize("row_name", ["Row", "Kraftfahrzeughaftpflichtversicherungsschadensfall"])
def test_nine_columns_are_stacked_with_their_headings_and_joined_again(browser, tmp_path, row_name):
    headings = [f"x{column}" for column in range(9)]
    rows = [(f"{row_name} {r}", *(f"−12,3{r}{c}.56" for c in range(9))) for r in range(3)]
    cells = [[row[0], *pair] for row in rows for pair in zip(headings, row[1:], strict=True)]
    table = Table(tuple((text,) for text in ("Case", *headings)), tuple(rows))
    sheet = small_drill(tmp_path)
    with opened(browser, page_of(tmp_path, sheet), viewport=PHONE) as page:
        page.evaluate(
            """(html) => {
                Object.assign(all(".statement")[0], { id: "wide", innerHTML: html });
                watchWideBoxes();
            }""",
            Html().blocks([table]),
        )
        assert (page.evaluate(OUT_OF_VIEW), sideways_overflow(page)) == ([], 0)
        assert sorted(page.evaluate(CELLS)) == cells
        assert accessibility_faults(page) == []
        lines = "(cell) => { const r = new Range(); r.selectNode(cell.firstChild); return r; }"
        assert page.evaluate(f"all('#wide td').map({lines}).every(r => !r.getClientRects()[1])")
        page.set_viewport_size({"width": 2000, "height": 800})
        page.add_style_tag(content="body { max-width: none }")
        expect(page.locator("#wide table")).to_have_count(1)
        assert page.evaluate(CELLS) == cells
