"""What the worksheet says about the saved file, what it keeps, and what reaches `grade`."""

import pytest
from browser_session import (  # noqa: F401
    PHONE,
    accessibility_faults,
    browser_fixture,
    opened,
    stalling,
)
from playwright.sync_api import expect
from running import pdf_pages, read_key, run_json
from worksheet_steps import enter, page_of, parts_of, saved_file, small_drill


@pytest.fixture
def sheet(tmp_path):
    return small_drill(tmp_path / "drill", "--sheets", 2)


@pytest.fixture
def page(browser, sheet, tmp_path):
    with opened(browser, page_of(tmp_path / "drill", sheet), viewport=PHONE) as page:
        yield page


def fill_in(page, sheet, but=()):
    page.fill("#name", "Ann Roe")
    for part in parts_of(sheet):
        if part["id"] not in but:
            enter(page, part, part["shown"])


def reopened(page):
    """A new tab has no history, so it finds only what is in the browser's storage."""
    other = page.context.new_page()
    other.goto(page.url)
    return other


def test_blank_and_unreadable_parts_are_named_and_can_be_reached(page, sheet, tmp_path):
    fill_in(page, sheet, but=("1a", "1c", "2a"))
    page.fill("#part-1b", "no idea")
    saved_file(page, tmp_path)
    expect(page.locator("#saved")).to_contain_text("1b cannot be read and 1a, 1c, 2a are blank.")
    expect(page.locator("#left button")).to_have_text(["1b", "1a", "1c", "Problem 2"])
    assert accessibility_faults(page) == []
    for label, box in (("1b", "#part-1b"), ("Problem 2", "[name=part-2a][value=A]")):
        page.get_by_role("button", name=label, exact=True).click()
        expect(page.locator(box)).to_be_focused()
        assert (
            0 < page.locator(box).bounding_box()["y"] < page.locator("footer").bounding_box()["y"]
        )
        page.click("#show-left")


def test_an_empty_sheet_is_not_called_ready(page, tmp_path):
    saved_file(page, tmp_path)
    expect(page.locator("#saved")).to_contain_text("your name is missing and nothing is answered")
    expect(page.locator("#left button")).to_have_text(["Your name", "Problem 1", "Problem 2"])


def test_a_long_message_is_whole_on_a_phone(browser, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("name\nMaria de los Angeles Featherstonehaugh Cholmondeley\n", "utf-8")
    sheet = small_drill(tmp_path / "drill", "--roster", roster)
    with opened(browser, page_of(tmp_path / "drill", sheet), viewport=PHONE) as page:
        page.add_style_tag(content="html { font-size: 20px }")
        for part in parts_of(sheet):
            enter(page, part, part["shown"])
        name = saved_file(page, tmp_path).name
        message = page.locator("#saved")
        expect(message).to_have_text(f"Saved. Hand in {name} from your downloads.")
        expect(message).to_be_in_viewport(ratio=1)
        assert message.evaluate("box => box.scrollHeight - box.clientHeight") == 0


def test_a_change_after_saving_is_remembered_until_it_is_saved_or_undone(page, sheet, tmp_path):
    fill_in(page, sheet)
    saved_file(page, tmp_path)
    page.fill("#part-1a", "0.1")
    later = reopened(page)
    expect(later.locator("#saved")).to_contain_text("That file is old")
    enter(later, parts_of(sheet)[0], parts_of(sheet)[0]["shown"])
    expect(later.locator("#saved")).to_contain_text("Hand in answers-")
    later.fill("#name", "Ann Doe")
    expect(later.locator("#saved")).to_contain_text("That file is old")
    saved_file(later, tmp_path)
    expect(later.locator("#saved")).to_contain_text("Hand in the newest copy of answers-")


def test_work_carries_from_tab_to_tab_on_a_busy_computer(browser, page):
    page.fill("#part-1a", "0")
    with stalling(browser):
        for visit in range(8):
            with reopened(page) as later:
                assert later.input_value("#part-1a") == str(visit)
                later.fill("#part-1a", str(visit + 1))
                expect(page.locator("#part-1a")).to_have_value(str(visit + 1))


def test_the_next_person_is_told_whose_work_it_is_and_can_clear_it(page, sheet):
    fill_in(page, sheet)
    page.fill("#student", "7001")
    later, questions = reopened(page), []
    expect(later.locator("#stored")).to_contain_text("Ann Roe")
    later.once("dialog", lambda asked: (questions.append(asked.message), asked.dismiss()))
    later.click("#clear")
    assert "have not been saved" in questions[0]
    expect(later.locator("#name")).to_have_value("Ann Roe")
    later.once("dialog", lambda asked: asked.accept())
    later.click("#clear")
    later.reload()
    for tab in (later, page):
        expect(tab.locator("#count")).to_contain_text("0 of")
        assert tab.evaluate("byId('name').value + byId('student').value") == ""
        assert "Ann" not in tab.evaluate("JSON.stringify([localStorage, history.state])")


@pytest.mark.parametrize("typed", ["0.2; 1b: 0.9", "0.2, 1b: 0.9", "0.2 1c: 3", "x;1b:;1c:;2a: E"])
@pytest.mark.parametrize("box", ["1a", "1d"])
def test_what_is_typed_in_one_box_stays_in_its_part(page, sheet, tmp_path, typed, box):
    fill_in(page, sheet)
    page.fill(f"#part-{box}", typed)
    (graded,) = run_json("grade", tmp_path / "drill", saved_file(page, tmp_path))["sheets"]
    missed = [part for part in graded["parts"] if part["verdict"] != "right"]
    assert [(part["id"], part["typed"], part["verdict"]) for part in missed] == [
        (box, typed, "unreadable")
    ]


def test_a_name_and_id_typed_on_an_unnamed_sheet_are_saved(page, sheet, tmp_path):
    fill_in(page, sheet)
    page.fill("#student", " 0042 ")
    path = saved_file(page, tmp_path)
    assert path.read_text("utf-8").splitlines()[1:3] == ["student: 0042", "name: Ann Roe"]
    (graded,) = run_json("grade", tmp_path / "drill", path)["sheets"]
    assert {part["verdict"] for part in graded["parts"]} == {"right"}


def test_a_click_lands_though_it_brings_up_a_warning_above(page):
    page.set_viewport_size({"width": 360, "height": 3000})
    page.fill("#part-1d", "no idea")
    page.locator(".option").nth(2).click(delay=150)
    expect(page.locator("#note-1d")).to_contain_text("cannot be read")
    expect(page.locator("input:checked")).to_have_value("C")


def test_a_choice_can_be_cleared(page, tmp_path):
    page.check("[value=B]")
    page.get_by_role("button", name="Clear my choice").click()
    expect(reopened(page).locator("input:checked")).to_have_count(0)
    assert saved_file(page, tmp_path).read_text("utf-8").endswith("2a: \n")


def test_a_double_click_saves_once(page, tmp_path):
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    with page.expect_download():
        page.dblclick("#save")
    page.fill("#part-1a", "1/3")
    assert "1a: 1/3" in saved_file(page, tmp_path).read_text("utf-8")
    assert len(downloads) == 2


def test_namesakes_see_their_ids(browser, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("name,id,email\nWei Li,7001,\nWei Li,,wei@example.edu\n", "utf-8")
    small_drill(tmp_path / "drill", "--roster", roster)
    for sheet, mark in zip(read_key(tmp_path / "drill"), ("7001", "wei@example.edu"), strict=True):
        with opened(browser, page_of(tmp_path / "drill", sheet)) as page:
            expect(page.locator("header")).to_contain_text(f"Name: Wei Li ({mark})")


def test_a_long_answer_prints_whole(page, tmp_path):
    answer = "123456789/987654321 = 0.1249999988609375"
    page.fill("#part-1a", answer)
    page.pdf(path=tmp_path / "sheet.pdf")
    assert answer.replace(" ", "") in "".join(pdf_pages(tmp_path / "sheet.pdf")).replace(" ", "")
    page.emulate_media(media="print")
    shown = page.locator("[data-part='1a'] > :is(input, span):visible")
    assert shown.evaluate("box => box.scrollWidth - box.clientWidth") == 0
