"""Studying from the whole course, as a student does."""

import json
import shutil
import tomllib
from collections import Counter
from importlib.resources import files

import pytest
from browser_session import (  # noqa: F401
    DESKTOP,
    OUT_OF_VIEW,
    PHONE,
    accessibility_faults,
    browser_fixture,
    opened,
    press,
    sideways_overflow,
)
from course_steps import course_exercises, course_folder, worked_sheet
from playwright.sync_api import expect
from running import run

from srm_drill.answers.diagnosis import answer_table
from srm_drill.answers.marking import mark_problem
from srm_drill.core.exact import units_text
from srm_drill.record.storage import load_record

SEEDED = "{ let n = 1; Math.random = () => (n = n * 48271 % 65537) / 65537 }"
WORK_THROUGH = """async (sheets) => {
    const faults = [];
    for (const [id, sheet] of sheets) {
        await openQuestion(QUESTIONS.get(id), "");
        const hidden = OUT_OF_VIEW;
        for (const form of all(".group")) {
            for (const field of all(".field", form)) setEntry(field, sheet[field.dataset.position]);
            form.requestSubmit();
        }
        for (const box of all("details")) box.open = true;
        watchWideBoxes();
        const result = view.querySelector("[data-result]").textContent;
        const overflow = document.documentElement.scrollWidth - innerWidth;
        if (hidden.length || overflow || result !== "Right first time.") {
            faults.push([view.querySelector("h2").textContent, id, hidden, overflow, result]);
        }
    }
    return faults;
}""".replace("OUT_OF_VIEW", OUT_OF_VIEW)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return course_folder(tmp_path_factory)


@pytest.fixture(scope="module")
def exercises(folder):
    return course_exercises(load_record(folder))


@pytest.fixture
def page(browser, folder):
    with opened(browser, folder / "quiz.html", before=SEEDED) as page:
        page.on("dialog", lambda dialog: dialog.accept())
        yield page


def go(page, *links):
    for name in links:
        page.get_by_role("link", name=name).first.click()


def question_id(page):
    page.wait_for_selector(".group")
    return page.url.rpartition("/")[2]


def give_up(page):
    page.wait_for_selector(".group")
    page.evaluate("all('[data-show]').forEach(button => button.click())")


def answer_rightly(page, exercise):
    page.locator(".field input").first.focus()
    page.keyboard.type("".join(f"{text}\n" for text in worked_sheet(exercise)))
    expect(page.locator("[data-result]")).to_have_text("Right first time.")


def start_exam(page):
    go(page, "Mock exam")
    press(page, "Start the exam")
    expect(page.locator("#view h2")).to_have_text("Question 1 of 35")
    return page.evaluate("work.runningMock.questions")


def test_the_whole_course_is_one_small_file_with_every_case_in_both_styles(folder, exercises):
    assert (folder / "quiz.html").stat().st_size < 5_000_000
    drill = load_record(folder)
    offered = {(p.slot.type, p.slot.style, c) for p in drill.quiz_pools for c in p.slot.cases}
    for name, kind in drill.content.types.items():
        for case in () if kind.poses else kind.drawn_cases:
            assert {(name, "written", case), (name, "choice", case)} <= offered
    assert all(pool.problems for pool in drill.quiz_pools)
    quoted = {name for exercise in exercises.values() for name in exercise.problem.quoted}
    assert len(quoted) > 0.8 * len(drill.content.statements)


def test_every_type_fits_a_phone_and_work_from_rounded_answers_is_right(browser, folder, exercises):
    one_of_each = {
        e.slot.type: (name, worked_sheet(e))
        for name, e in exercises.items()
        if e.slot.style == "written" or e.statements
    }
    with opened(browser, folder / "quiz.html", viewport=PHONE) as page:
        assert page.evaluate(WORK_THROUGH, list(one_of_each.values())) == []


def test_on_a_phone_the_reason_for_a_wrong_answer_is_in_view(browser, folder, exercises):
    name, exercise = next(pair for pair in exercises.items() if pair[1].slot.type == "ar1-forecast")
    with opened(browser, folder / "quiz.html", viewport=PHONE) as page:
        page.evaluate("id => openQuestion(QUESTIONS.get(id), '')", name)
        page.locator(".field input").first.evaluate("box => box.scrollIntoView({block: 'end'})")
        page.locator(".field input").first.fill(
            units_text(min(answer_table(exercise, 0).diagnosed))
        )
        page.keyboard.press("Enter")
        note = page.locator(".note").first
        expect(note).to_contain_text("consistent with")
        box, bar = note.bounding_box(), page.locator("nav").first.bounding_box()
        assert box["y"] + box["height"] <= bar["y"]


def test_home_leads_from_a_lesson_to_practice_and_shows_the_standing(page, exercises):
    press(page, "Read the lesson")
    expect(page.locator(".reading")).to_contain_text("A worked example")
    press(page, "Practice this")
    answer_rightly(page, exercises[question_id(page)])
    go(page, "Home")
    expect(page.locator(".row").first).to_contain_text("100%")
    expect(page.locator(".next button")).to_have_count(1)
    page.go_back()
    expect(page.locator("[data-result]")).to_have_text("Right first time.")


def test_the_lesson_formulas_and_tables_open_over_a_problem_and_leave_it_as_it_was(page):
    go(page, "Time series")
    page.get_by_role("button", name="Exponential smoothing").click()
    page.locator(".field input").first.fill("12")
    press(page, "Formulas")
    expect(page.locator("#panel").get_by_text("Smoothing", exact=True)).to_be_in_viewport()
    expect(page.locator("#panel h3").first).not_to_be_in_viewport()
    page.keyboard.press("Escape")
    press(page, "Tables")
    press(page, "t table")
    expect(page.locator("#panel")).to_contain_text("12.7062")
    press(page, "Close")
    press(page, "Lesson")
    expect(page.locator("#panel")).to_contain_text("Traps")
    press(page, "Close")
    expect(page.locator(".field input").first).to_have_value("12")


def test_a_miss_puts_its_topic_first_and_waits_to_be_done_again(page, exercises):
    go(page, "Decision trees")
    press(page, "Practice this topic")
    missed = question_id(page)
    give_up(page)
    go(page, "Practice")
    expect(page.locator(".row").first).to_contain_text("Decision trees")
    press(page, "Do it again")
    assert question_id(page) == missed
    answer_rightly(page, exercises[missed])
    press(page, "Next question")
    expect(page.locator("#view")).to_contain_text("A question that you miss waits here")


def test_no_question_repeats_while_an_unseen_one_is_left(page, exercises):
    on_topic = {name for name, exercise in exercises.items() if exercise.topic == "basics"}
    asked = page.evaluate(
        """async (count) => {
            const asked = [];
            while (asked.length < count) {
                await practice("topic/basics", QUESTIONS.get(asked.at(-1)));
                asked.push(addressParts()[1]);
                if (asked.length % 2) all("[data-show]").forEach((button) => button.click());
            }
            return asked;
        }""",
        len(on_topic) + 1,
    )
    assert set(asked[:-1]) == on_topic and asked[-1] in on_topic


def test_mocks_have_the_recipes_counts_and_never_quote_a_statement_twice(page, exercises):
    text = (files("srm_drill.question_bank") / "recipes" / "mock-exam.toml").read_text("utf-8")
    recipe = {(p["topic"], p["kind"]): p.get("count", 1) for p in tomllib.loads(text)["problem"]}
    mocks = page.evaluate(
        """() => Array.from({ length: 15 }, () => {
            startMock();
            handIn(work.runningMock);
            return work.mocks.at(-1).questions;
        })"""
    )
    for mock in mocks:
        drawn = [exercises[name] for name in mock]
        kinds = ("concept" if one.statements else "calculation" for one in drawn)
        assert Counter(zip((one.topic for one in drawn), kinds, strict=True)) == recipe
        quoted = [name for one in drawn for name in one.problem.quoted]
        assert len(quoted) == len(set(quoted)) and all(one.problem.options for one in drawn)
    assert len({name for mock in mocks[:4] for name in mock}) == 4 * 35


def test_a_mock_gives_no_feedback_until_it_is_handed_in_and_then_counts_the_picks(page, exercises):
    first, second, *_ = (exercises[name] for name in start_exam(page))
    expect(page.locator("#clock")).to_contain_text("3:")
    page.keyboard.type(first.shown_key(0).lower())
    press(page, "Next")
    expect(page.locator("#view h2")).to_have_text("Question 2 of 35")
    wrong = [letter for letter in "ABCDE" if letter != second.shown_key(0)]
    marks = (mark_problem(second, {second.slot.parts[0].id: letter})[0] for letter in wrong)
    mark = max(marks, key=lambda mark: len(mark.mistakes))
    page.keyboard.type(mark.typed)
    press(page, "Flag")
    expect(page.get_by_role("link", name="Question 2, answered, flagged")).to_be_visible()
    assert not page.locator("[data-state=right], [data-state=wrong], details").count()
    press(page, "Hand in")
    expect(page.locator("#view h2")).to_have_text("1 of 35 right")
    title = page.evaluate("id => topicOf(id).title", first.topic)
    expect(page.locator(".row", has_text=title)).to_contain_text("1 of")
    go(page, "Review with solutions")
    expect(page.locator("[data-place]")).to_have_text("Question 2 of 35")
    expect(page.locator(".option[data-state=right]")).to_contain_text(f"({second.shown_key(0)})")
    expect(page.locator("details[open]")).to_contain_text("Answer.")
    go(page, "Progress")
    names = [f"{second.drill.content.mistakes[one].name} (1 part)." for one in mark.mistakes]
    expect(page.locator(".mistakes strong")).to_have_text(names)
    assert names


@pytest.mark.parametrize("is_open", [True, False])
def test_an_exam_is_handed_in_when_its_time_is_up(page, exercises, is_open):
    page.clock.install()
    page.reload()
    first = exercises[start_exam(page)[0]]
    page.keyboard.type(first.shown_key(0))
    address = page.url
    if not is_open:
        page.goto("about:blank")
    page.clock.fast_forward("03:30:01")
    if not is_open:
        page.goto(address)
    expect(page.locator(".screen-heading")).to_contain_text("1 of 35 right")
    expect(page.locator(".screen-heading")).to_contain_text("The time ran out.")


def test_a_progress_file_adds_to_another_devices_work(browser, page, folder, tmp_path):
    def miss_one(on, topic):
        go(on, topic)
        press(on, "Practice this topic")
        give_up(on)
        go(on, "Progress")

    def load(on, path):
        with on.expect_file_chooser() as chooser:
            press(on, "Load a file")
        chooser.value.set_files(path)

    miss_one(page, "Time series")
    with page.expect_download() as download:
        press(page, "Save to a file")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    saved = json.loads(path.read_text("utf-8"))
    damaged = {"attempts": {"1.0": {"answers": 3}, "x": None}, "mocks": [{}, None], "read": 5}
    with opened(browser, folder / "quiz.html") as other:
        miss_one(other, "Decision trees")
        for content, note, done in (
            ("1a: tie", "not a progress file", "1 of"),
            (json.dumps(saved | {"drill": "0" * 16}), "another quiz", "1 of"),
            (json.dumps(saved | {"work": damaged}), "Loaded", "1 of"),
            (json.dumps(saved), "Loaded", "2 of"),
        ):
            path.write_text(content, encoding="utf-8")
            load(other, path)
            expect(other.locator("#file-note")).to_contain_text(note)
            expect(other.locator(".figures li").first).to_contain_text(done)


@pytest.mark.parametrize(("scheme", "viewport"), [("light", PHONE), ("dark", DESKTOP)])
def test_axe_finds_nothing_on_any_screen(browser, folder, scheme, viewport):
    def check(heading):
        expect(page.locator("h2:visible", has_text=heading).first).to_be_visible()
        assert (accessibility_faults(page), sideways_overflow(page)) == ([], 0), heading

    options = {"viewport": viewport, "color_scheme": scheme, "before": SEEDED}
    with opened(browser, folder / "quiz.html", **options) as page:
        page.on("dialog", lambda dialog: dialog.accept())
        press(page, "Read the lesson")
        check("Kinds of")
        go(page, "Lessons")
        check("Lessons")
        go(page, "Practice", "Decision trees")
        check("Decision trees")
        press(page, "Practice this topic")
        check("tree")
        give_up(page)
        press(page, "Formulas")
        check("Formula sheet")
        press(page, "Close")
        start_exam(page)
        page.keyboard.type("a")
        press(page, "Flag")
        check("Question 1")
        press(page, "Hand in")
        check("of 35 right")
        go(page, "Review with solutions")
        page.wait_for_selector("details[open]")
        check("")
        for link, heading in (("Practice",) * 2, ("Progress",) * 2, ("Home", "Welcome")):
            page.locator("nav").get_by_role("link", name=link).click()
            check(heading)


def test_an_instructors_topics_outlast_the_bank_folder(browser, tmp_path):
    bank, folder = tmp_path / "bank", tmp_path / "drill"
    (bank / "types").mkdir(parents=True)
    (bank / "topics.toml").write_text('[votes]\ntitle = "Week 3: voting"', encoding="utf-8")
    (bank / "types" / "ordinary-vote.toml").write_text('topics = "votes"', encoding="utf-8")
    timed = 'time-limit = 10\n[[problem]]\ntype = "ordinary-vote"\nstyle = "choice"'
    (recipe := tmp_path / "timed.toml").write_text(timed, encoding="utf-8")
    run("make", folder, "--bank", bank, "--recipe", recipe, "--sheets", 1, "--format", "quiz")
    shutil.rmtree(bank)
    run("add", folder, "--quiz", 1)
    with opened(browser, folder / "quiz.html") as page:
        go(page, "Home")
        expect(page.locator(".row")).to_contain_text("Week 3: voting")


def test_a_quiz_of_the_mock_exam_opens_as_one_and_sets_its_papers_in_turn(browser, tmp_path):
    run("make", tmp_path, "--recipe", "mock-exam", "--sheets", 2, "--seed", 2, "--format", "quiz")
    with opened(browser, tmp_path / "quiz.html") as page:
        page.on("dialog", lambda dialog: dialog.accept())
        expect(page.locator(".next h3")).to_have_text("35 questions in 3 hours 30 minutes")
        assert accessibility_faults(page) == []
        for paper in range(2):
            assert start_exam(page) == [f"{number}.{paper}" for number in range(1, 36)]
            press(page, "Hand in")
            expect(page.locator("#view h2")).to_have_text("0 of 35 right")
