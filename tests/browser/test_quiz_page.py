"""Taking the quiz, as a student does."""

import json

import pytest
from browser_session import (  # noqa: F401
    BLOCK_STORAGE,
    PHONE,
    accessibility_faults,
    browser_fixture,
    opened,
    press,
)
from page_contents import quiz_versions
from playwright.sync_api import expect
from running import read_key, run

from srm_drill.core import limits
from srm_drill.record.storage import load_record

# Problem 1 has a tie, the scores 10/7, 3 and 2, the probabilities 2/9, 7/15 and 14/45, and B.
RECIPE = """
[[problem]]
type = "prior-adjustment"
given = { counts = "2,2,1", train = "0.70,0.20,0.10", target = "0.50,0.30,0.20" }

[[problem]]
type = "weighted-vote"
style = "choice"
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    (folder / "recipe.toml").write_text(RECIPE, encoding="utf-8")
    options = ("--recipe", folder / "recipe.toml", "--sheets", 2, "--seed", 1)
    run("make", folder, *options, "--format", "quiz")
    return folder


@pytest.fixture
def page(browser, folder):
    with opened(browser, folder / "quiz.html") as page:
        yield page


def answer(page, part, text):
    page.fill(f"#part-{part}", text)
    page.keyboard.press("Enter")


def pick(page, letter):
    page.check(f"input[value={letter}]")
    press(page, "Check")


def go_to(page, number):
    page.locator("nav button").nth(number - 1).click()
    expect(page.locator("[data-place]")).to_contain_text(f"Problem {number} of")


def show_everything(page):
    while (button := page.get_by_role("button", name="Show me")).count():
        button.click()
    page.evaluate("document.querySelectorAll('details').forEach(box => box.open = true)")


def test_a_whole_problem_by_keyboard_alone(page):
    page.wait_for_selector("#part-1a")
    for key in ("Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    for text in ("tie", "10/7", "3", "2", "0.2222", "46.67%", "14/45", "b"):
        page.keyboard.type(f"{text}\n")
    expect(page.locator(".outcome")).to_be_focused()
    expect(page.locator(".outcome")).to_contain_text("8 of 8 marks. Right first time.")
    expect(page.get_by_role("status")).to_have_text("1h: Right.")
    expect(page.locator("#score")).to_have_text("8 of 9")


def test_a_wrong_answer_is_named_and_a_second_try_earns_half(page):
    answer(page, "1a", "A")
    expect(page.locator("#note-1a")).to_contain_text("Tie broken without a rule")
    expect(page.locator("#note-1a")).not_to_contain_text("The answer is")
    expect(page.locator("#part-1b")).to_be_hidden()
    answer(page, "1a", "A and B")
    expect(page.locator("#score")).to_have_text("0.5 of 9")


def test_blank_unreadable_and_repeated_entries_use_no_try(page):
    for text, note in (("", "Give an answer"), ("dunno", "cannot be read")):
        answer(page, "1a", text)
        expect(page.locator("#note-1a")).to_contain_text(note)
    for text in ("C", "class c"):
        answer(page, "1a", text)
        expect(page.locator("#note-1a")).to_contain_text("one more try")
    expect(page.locator("#note-1a")).to_contain_text("You have tried that")


def test_a_hint_is_free_and_the_working_waits_for_the_whole_group(page):
    press(page, "Hint")
    expect(page.locator("[data-hint]:visible")).to_have_text(
        "The ordinary vote goes by the counts alone."
    )
    answer(page, "1a", "tie")
    press(page, "Hint")
    expect(page.locator(".hint:visible")).to_contain_text("Divide each target prevalence")
    answer(page, "1b", "5")
    answer(page, "1b", "6")
    expect(page.locator("#part-1b")).not_to_be_editable()
    assert "1.4286" not in page.locator("main").text_content()
    answer(page, "1c", "3")
    answer(page, "1d", "2")
    expect(page.locator("#note-1b")).to_contain_text("10/7 ≈ 1.4286")
    expect(page.locator("details[open]")).to_contain_text("Multiply each")
    expect(page.locator("#score")).to_have_text("3 of 9")


def test_a_shown_answer_earns_nothing_even_after_a_reload(page):
    press(page, "Show me")
    page.reload()
    expect(page.locator("#part-1a")).not_to_be_editable()
    page.press("#part-1a", "Enter")
    expect(page.locator("#score")).to_have_text("0 of 9")
    # The instructor's own numbers are on both sheets, but are one version.
    expect(page.get_by_role("button", name="Try another like this")).to_be_hidden()


def test_another_version_replaces_the_score_and_a_finished_one_never_returns(page, folder):
    first, second = (sheet["problems"][1]["parts"][0]["shown"] for sheet in read_key(folder))
    go_to(page, 2)
    for letter in [letter for letter in "ABCDE" if letter != first][:2]:
        pick(page, letter)
    expect(page.locator(".option[data-state=right]")).to_contain_text(f"({first})")
    expect(page.locator("details[open]")).to_contain_text("Method.")
    press(page, "Try another like this")
    expect(page.locator("[data-place]")).to_contain_text("version 2 of 2")
    pick(page, second)
    expect(page.locator("#score")).to_have_text("1 of 9")
    expect(page.get_by_role("button", name="Try another like this")).to_be_hidden()


def test_show_me_keeps_the_right_answers_typed_beside_it(page):
    answer(page, "1a", "tie")
    page.fill("#part-1b", "10/7")
    press(page, "Show me")
    expect(page.locator("#note-1b")).to_have_text("Right.")
    expect(page.locator("#note-1c")).to_contain_text("Shown. The answer is 3")
    expect(page.locator("#score")).to_have_text("2 of 9")


def test_scores_on_mixed_scales_are_marked_as_by_grade_with_the_key_on_the_students(page):
    answer(page, "1a", "tie")
    for part, text in (("1b", "10/7"), ("1c", "0.6"), ("1d", "0.4")):
        page.fill(f"#part-{part}", text)
    page.keyboard.press("Enter")
    expect(page.locator("#note-1b")).to_contain_text("scales")
    expect(page.locator("#note-1c")).to_have_text("Right.")
    press(page, "Show me")
    expect(page.locator("#note-1b")).to_contain_text("The answer is 0.2857.")


def test_no_marks_are_lost_to_another_version_or_a_double_click(browser, tmp_path):
    options = ("--type", "balanced-weights", "--problems", 1, "--sheets", 3, "--seed", 1)
    run("make", tmp_path, *options, "--format", "quiz")
    first = read_key(tmp_path)[0]["problems"][0]["parts"][0]["shown"]
    with opened(browser, tmp_path / "quiz.html") as page:
        page.fill("#part-1a", first)
        page.get_by_role("button", name="Check").dblclick()
        expect(page.locator("#note-1a")).to_have_text("Right.")
        expect(page.locator("#note-1b")).to_be_empty()
        press(page, "Try another like this")
        expect(page.locator("[data-place]")).to_contain_text("version 2 of 3")
        expect(page.locator("#score")).to_contain_text("1 of")


def test_a_study_is_asked_once_and_the_summary_then_says_what_to_do(browser, tmp_path):
    options = ("--type", "justify-adjustment", "--problems", 1, "--sheets", 30, "--seed", 1)
    run("make", tmp_path, *options, "--format", "quiz")
    studies = {sheet.problems[0].quoted for sheet in load_record(tmp_path).sheets}
    asked = []
    with opened(browser, tmp_path / "quiz.html") as page:
        for number in range(1, len(studies) + 1):
            expect(page.locator("[data-place]")).to_contain_text(f"{number} of {len(studies)}")
            asked.append(page.text_content(".statement"))
            page.evaluate("all('[data-show], [data-another]').forEach(b => b.hidden || b.click())")
        page.click("#open-summary")
        expect(page.locator("[data-advice]")).to_contain_text("start over")
    assert len(set(asked)) == len(asked) < 30


def test_letter_keys_pick_back_goes_back_and_a_perfect_version_clears_mistakes(page, folder):
    first, second = (sheet["problems"][1]["parts"][0]["shown"] for sheet in read_key(folder))
    options = load_record(folder).sheets[0].problems[1].options
    wrong = next(letter for letter, one in zip("ABCDE", options, strict=True) if one.mistakes)
    go_to(page, 2)
    page.keyboard.type(f"{wrong.lower()}\n{first}\n")
    page.click("#open-summary")
    expect(page.locator(".mistakes li").first).to_be_visible()
    page.go_back()
    press(page, "Try another like this")
    expect(page.locator("[data-place]")).to_contain_text("version 2 of 2")
    pick(page, second)
    page.go_back()
    expect(page.locator("[data-place]")).to_contain_text("Problem 1 of")
    page.click("#open-summary")
    expect(page.locator("[data-mistakes]")).to_be_hidden()


def test_progress_stored_by_the_first_release_carries_over(page, folder):
    def tried(typed, verdict, code, *mistakes):
        return {"verdict": verdict, "mistakes": mistakes, "codes": [code], "typed": typed}

    tries = [tried("A", "wrong", "1", "tie-broken-without-rule"), tried("tie", "right", "0")]
    answers = [{"typed": "tie", "tries": tries, "shown": False}]
    answers += [{"typed": text, "tries": [], "shown": False} for text in ["1.4", *[""] * 6]]
    begun = {"version": 0, "attempts": [{"answers": answers, "hints": [1]}]}
    stored = json.dumps({"at": 0, "problems": [begun, {"version": 0, "attempts": []}]})
    key = f"srm-drill/1/quiz/{load_record(folder).id}"
    page.evaluate("pair => localStorage.setItem(...pair)", [key, stored])
    page.reload()
    expect(page.locator("#score")).to_have_text("0.5 of 9")
    expect(page.locator("#part-1b")).to_have_value("1.4")
    expect(page.locator(".hint:visible")).to_have_count(1)


def test_the_summary_lists_mistakes_and_can_start_over(page):
    answer(page, "1a", "A")
    answer(page, "1a", "tie")
    page.click("#open-summary")
    expect(page.locator("h2")).to_have_text("0.5 of 9 marks")
    expect(page.locator(".mistakes")).to_contain_text("Tie broken without a rule (1 part)")
    page.once("dialog", lambda dialog: dialog.dismiss())
    press(page, "Start over")
    expect(page.locator("#score")).to_have_text("0.5 of 9")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Start over")
    expect(page.locator("#part-1a")).to_be_editable()
    expect(page.locator("#score")).to_have_text("0 of 9")


@pytest.mark.parametrize("before", ["", BLOCK_STORAGE], ids=["stored", "blocked"])
def test_progress_survives_a_reload(browser, folder, before):
    with opened(browser, folder / "quiz.html", before=before) as page:
        answer(page, "1a", "tie")
        answer(page, "1b", "2")
        page.fill("#part-1c", "3.0")
        expect(page.locator("#unsaved")).to_be_visible(visible=bool(before))
        page.reload()
        expect(page.locator("#score")).to_have_text("1 of 9")
        expect(page.locator("#note-1b")).to_contain_text("one more try")
        expect(page.locator("#part-1c")).to_have_value("3.0")


def test_two_tabs_share_progress_and_two_drills_do_not(page, folder, tmp_path):
    other = page.context.new_page()
    other.goto(page.url)
    go_to(other, 2)
    answer(page, "1a", "tie")
    expect(other.locator("#score")).to_have_text("1 of 9")
    expect(other.locator("[data-place]")).to_contain_text("Problem 2")
    run("make", tmp_path, "--recipe", folder / "recipe.toml", "--seed", 3, "--format", "quiz")
    other.goto((tmp_path / "quiz.html").as_uri())
    expect(other.locator("#score")).to_have_text("0 of 9")


@pytest.mark.parametrize("stored", ["{", "7", '{"at": 0, "problems": [{}, null]}'])
def test_damaged_progress_gives_a_fresh_quiz(page, stored):
    answer(page, "1a", "tie")
    page.evaluate("stored => localStorage.setItem(localStorage.key(0), stored)", stored)
    page.reload()
    expect(page.locator("#part-1a")).to_be_editable()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_at_any_stage(browser, folder, scheme):
    with opened(browser, folder / "quiz.html", color_scheme=scheme) as page:
        page.wait_for_selector("#part-1a")
        assert accessibility_faults(page) == []
        for part, text in (("1a", "tie"), ("1b", "2"), ("1c", "3"), ("1d", "?")):
            answer(page, part, text)
        press(page, "Hint")
        assert accessibility_faults(page) == []
        page.set_viewport_size(PHONE)
        show_everything(page)
        assert accessibility_faults(page) == []
        go_to(page, 2)
        pick(page, "A")
        show_everything(page)
        assert accessibility_faults(page) == []
        page.click("#open-summary")
        assert accessibility_faults(page) == []


def test_the_file_names_no_student_sheet_or_seed(tmp_path):
    roster, folder = tmp_path / "roster.csv", tmp_path / "drill"
    roster.write_text("name,id,email\nZelda Quorn,0099887,zq@example.edu\n", encoding="utf-8")
    run("make", folder, "--roster", roster, "--seed", 918273645, "--format", "quiz")
    everything = (folder / "quiz.html").read_text("utf-8") + str(quiz_versions(folder))
    code = load_record(folder).sheets[0].code
    for secret in ("Zelda", "Quorn", "0099887", "zq@example.edu", "918273645", code):
        assert secret not in everything


def test_two_hundred_of_the_largest_problems_are_as_small_as_the_manual_says(tmp_path):
    # With one version of each problem, least is saved by packing versions together.
    options = ("--type", "prior-adjustment", "--problems", 200, "--sheets", 1, "--seed", 1)
    run("make", tmp_path, *options, "--format", "quiz")
    assert (tmp_path / "quiz.html").stat().st_size < 1_500_000


def test_a_large_pool_is_cut_with_a_note_and_its_last_version_opens(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "QUIZ_PROBLEMS", 30)
    options = ("--type", "break-even-prevalence", "--problems", 1, "--sheets", 40, "--seed", 1)
    assert "first 30 versions" in run("make", tmp_path, *options, "--format", "quiz").stderr
    with opened(browser, tmp_path / "quiz.html") as page:
        page.wait_for_selector("#part-1a")
        # Quicker than each version can be unpacked, as a double click is.
        page.evaluate("for (let n = 1; n < 30; n++) all('[data-another]')[0].click()")
        expect(page.locator("[data-place]")).to_contain_text("version 30 of 30")
        answer(page, "1a", read_key(tmp_path)[29]["problems"][0]["parts"][0]["exact"])
        page.reload()
        expect(page.locator("#score")).to_have_text("1 of 1")
