"""The quiz as a process on a real pseudo-terminal, and what survives when it is cut off."""

import os
import re
import sys

import pytest
from running import COMMAND, run_json
from students import BANK, drawn, keys, mock_exam, stored, wrong

from srm_drill.practice.learn import lesson_of

if sys.platform == "win32":
    pytest.skip("pexpect has no pseudo-terminal on Windows", allow_module_level=True)

import pexpect

COLOR = re.compile(r"\x1b\[(?:\d+;)*3[1-6]m")
VOTES = ("--type", "ordinary-vote", "--seed", "4")


@pytest.fixture
def start():
    children = []

    def spawn(*options, **settings):
        inherited = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS")}
        env = {**inherited, "TERM": "xterm", "PAGER": "cat", "PYTHONUTF8": "1", **settings}
        arguments = [*COMMAND[1:], "quiz", *options]
        child = pexpect.spawn(
            COMMAND[0], arguments, env=env, dimensions=(24, 80), encoding="utf-8", timeout=120
        )
        child.delaybeforesend = None
        children.append(child)
        return child

    yield spawn
    for child in children:
        child.close(force=True)


def answer(child, typed, then):
    child.sendline(typed)
    child.expect(then)
    return child.before + child.after


def ended(child):
    child.expect(pexpect.EOF)
    child.close()
    assert "Traceback" not in child.before
    return child.exitstatus


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_whole_problem_with_and_without_color(start, no_color):
    [exercise] = drawn("ordinary-vote", 4)
    child = start(*VOTES, "--problems", "1", NO_COLOR=no_color)
    child.expect("class A: ")
    shown = answer(child, "what?", "costs nothing") + answer(child, "987654", "once more")
    for key in keys(exercise):
        shown += answer(child, key, "Right")
    child.expect("Press Enter for your results")
    answer(child, "solution", "Common mistake")
    answer(child, "", "1 more right with help or a")
    assert ended(child) == 0
    assert bool(COLOR.search(shown)) == (not no_color)


@pytest.mark.parametrize("ending", ["ctrl-c", "ctrl-d", "quit", "kill", "hang-up"])
def test_no_answer_is_lost_however_the_quiz_ends(start, ending):
    [exercise] = drawn("ordinary-vote", 4)
    child = start(*VOTES)
    child.expect("class A: ")
    answer(child, keys(exercise)[0], "class B: ")
    answer(child, "987654", "Wrong.*class B: ")
    if ending in ("kill", "hang-up"):
        child.kill(9 if ending == "kill" else 1)
        ended(child)
    else:
        child.send({"ctrl-c": "\x03", "ctrl-d": "\x04", "quit": "quit\n"}[ending])
        child.expect("1 of 2 parts right")
        assert ended(child) == 0
    assert stored("SELECT verdict FROM answers") == [("right",), ("wrong",)]
    assert run_json("progress")["answers"] == 2


def test_quizzes_begun_at_once_on_a_new_history_keep_every_answer(start):
    typed = [exercise.shown_key(0) for exercise in drawn("ordinary-vote", 4, 8, "choice")]
    children = [start(*VOTES, "--style", "choice", "--problems", "8") for _ in range(3)]
    for key in typed:
        for prompt, line in (("Your answer: ", key), ("quit: ", "")):
            for child in children:
                child.expect(prompt)
            for child in children:
                child.sendline(line)
    assert [ended(child) for child in children] == [0, 0, 0]
    assert stored("SELECT count(*), sum(credit) FROM outcomes GROUP BY sitting") == [(8, 8)] * 3
    assert run_json("progress")["answers"] == 24


def test_an_exam_can_be_revised_before_it_is_handed_in_and_studied_after(start):
    paper = mock_exam(2, 1)
    child = start("--exam", "--problems", "2", "--seed", "1")
    child.expect("Your answer: ")
    answer(child, wrong(paper[0], 0), "Your answer: ")
    answer(child, paper[1].shown_key(0), "hand in: ")
    answer(child, "go 1", rf"Your answer \(now {wrong(paper[0], 0)}\): ")
    answer(child, paper[0].shown_key(0), "hand in: ")
    assert "2 of 2 right (100%)" in answer(child, "", "Enter to end: ")
    assert "Method." in answer(child, "2", "Enter to end: ")
    lesson = BANK.lessons[lesson_of(paper[1], BANK)]
    assert lesson.section[0].heading in answer(child, "lesson", "Enter to end: ")
    child.sendline("")
    assert ended(child) == 0


@pytest.mark.parametrize("ending", ["ctrl-c", "kill", "closed terminal"])
def test_an_exam_goes_on_where_it_was_cut_off_with_the_time_that_was_left(start, ending):
    paper = mock_exam(3, 1)
    child = start("--exam", "--problems", "3", "--seed", "1")
    child.expect("Your answer: ")
    answer(child, paper[0].shown_key(0), "(?s)Question 2.*Your answer: ")
    {"ctrl-c": child.sendintr, "kill": lambda: child.kill(9), "closed terminal": child.close}[
        ending
    ]()
    if not child.closed:
        ended(child)
    # As if it had been cut off after ten minutes.
    stored("UPDATE unfinished_exams SET state = json_set(state, '$.seconds_used', 600)")
    child = start("--exam")
    child.expect("1 of 3 answered and 0:08:00 left")
    child.expect("(?s)Question 2 of 3.*Your answer: ")
    assert "1 of 3 right" in answer(child, "finish", "Enter to end: ")


def test_the_clock_is_saved_while_the_student_thinks(start):
    child = start("--exam", "--problems", "1", "--minutes", "0.01")
    child.expect("Time is up")
    child.kill(9)
    ended(child)
    start("--exam").expect("(?s)was up.*0 of 1 right")


def test_an_answer_after_the_time_is_up_does_not_count(start):
    child = start("--exam", "--problems", "2", "--seed", "1", "--minutes", "0.01")
    child.expect("Time is up")
    shown = answer(child, mock_exam(2, 1)[0].shown_key(0), "0 of 2 right")
    assert "does not count" in shown
    assert ended(child) == 0
    assert stored("SELECT * FROM answers") == []
