"""The mock exam and its review, with input piped."""

import re

from running import run, run_json
from students import BANK, flat, lines, mock_exam, stored, wrong


def sit(problems, *typed):
    shown = run("quiz", "--exam", "--seed", 1, "--problems", problems, input=lines(*typed)).stdout
    return shown.split("── Results")


def test_the_full_exam_has_35_questions_in_210_minutes_and_no_feedback_until_the_end():
    paper = mock_exam(None, 1, BANK)
    typed = [wrong(paper[at], 0) if at < 5 else paper[at].shown_key(0) for at in range(35)]
    during, after = run("quiz", "--exam", "--seed", 1, input=lines(*typed)).stdout.split("Results")
    assert "35 questions in 3:30:00" in flat(during)
    assert not re.search(r"Right\.|Wrong\.|consistent with|the answer is [A-E]", during)
    assert "30 of 35 right (86%)" in flat(after)
    assert f"You chose {typed[0]}; the answer is {paper[0].shown_key(0)}." in flat(after)
    by_topic = [tuple(map(int, row)) for row in re.findall(r"(\d+) of (\d+) +[█░]", after)]
    assert [sum(column) for column in zip(*by_topic, strict=True)] == [30, 35]
    [exam] = run_json("progress")["exams"]
    assert (exam["questions"], exam["answered"], exam["right"]) == (35, 35, 30)


def test_a_short_exam_keeps_the_pace_and_can_draw_on_the_whole_recipe():
    assert "4 questions in 0:24:00" in flat(sit(4)[0])
    met = {slot.type for seed in range(35) for slot in mock_exam(4, seed, BANK).drill.slots}
    assert met == {slot.type for slot in mock_exam(None, 1, BANK).drill.slots}


def test_types_narrow_the_exam():
    shown = run("quiz", "--exam", "--type", "tie-break", "--problems", 2, input="a\nb\n").stdout
    assert "(E)" in shown
    assert stored("SELECT type FROM outcomes") == [("tie-break",)] * 2


def test_a_skipped_question_comes_back_and_the_last_answer_stands():
    paper = mock_exam(3, 1, BANK)
    right = [paper[at].shown_key(0) for at in range(3)]
    typed = ("skip", wrong(paper[1], 0), "back", right[1].lower(), right[2], f"({right[0]})")
    during, after = sit(3, *typed)
    assert re.findall(r"Question (\d) of 3", during) == ["1", "2", "3", "2", "3", "1"]
    assert "3 of 3 right" in after
    assert stored("SELECT count(*), sum(credit) FROM outcomes") == [(3, 3)]


def test_there_is_no_help_and_unanswered_questions_score_nothing():
    key = mock_exam(3, 1, BANK)[2].shown_key(0)
    during, after = sit(3, "hint", "solution", "F", "A and B", "go 4", "go 3", key, "finish")
    assert during.count("no help until") == 2
    assert "Method." not in during
    assert "1 of 3 right (33%)" in after and "2 questions not answered" in flat(after)
