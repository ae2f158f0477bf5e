"""The mock exam and its review, with input piped."""

import re
from collections import Counter

import pytest
from running import run, run_json
from students import BANK, flat, lines, mock_exam, stored, wrong


def sit(problems, *typed):
    shown = run("quiz", "--exam", "--seed", 1, "--problems", problems, input=lines(*typed)).stdout
    return shown.split("── Results")


def test_the_full_exam_has_35_questions_in_210_minutes_and_no_feedback_until_the_end():
    paper = mock_exam(None, 1)
    typed = [wrong(paper[at], 0) if at < 5 else paper[at].shown_key(0) for at in range(35)]
    during, after = run("quiz", "--exam", "--seed", 1, input=lines(*typed)).stdout.split("Results")
    assert "35 questions in 3:30:00" in flat(during)
    assert not re.search(r"Right\.|Wrong\.|consistent with|the answer is [A-E]", during)
    assert "30 of 35 right (86%)" in flat(after)
    assert f"You chose {typed[0]}; the answer is {paper[0].shown_key(0)}." in flat(after)
    by_topic = [tuple(map(int, row)) for row in re.findall(r"  (\d+) of (\d+)", after)]
    assert [asked for _, asked in by_topic] == [3, 15, 4, 8, 5]
    assert [sum(column) for column in zip(*by_topic, strict=True)] == [30, 35]
    [exam] = run_json("progress")["exams"]
    assert (exam["questions"], exam["answered"], exam["right"]) == (35, 35, 30)


def test_a_short_exam_keeps_the_pace():
    assert "4 questions in 0:24:00" in flat(sit(4)[0])


def test_ten_mocks_are_by_the_weights_half_conceptual_varied_and_quote_nothing_twice():
    types = set()
    for seed in range(10):
        paper = mock_exam(None, seed)
        exercises = [paper[at] for at in range(len(paper))]
        types |= {exercise.slot.type for exercise in exercises}
        topics = Counter(exercise.topic for exercise in exercises)
        assert topics.total() == 35
        for topic, count in topics.items():
            least, most = BANK.topics[topic].weight
            assert least <= 100 * count / 35 <= most
        assert 16 <= sum(bool(exercise.statements) for exercise in exercises) <= 19
        quoted = [name for exercise in exercises for name in exercise.problem.quoted]
        assert len(set(quoted)) == len(quoted) > 50
    assert len(types) >= 40


def test_the_former_mock_is_a_topic():
    shown = run("quiz", "--exam", "--topic", "class-imbalance", input="a\n" * 35).stdout
    assert "35 questions in 3:30:00" in flat(shown)
    assert stored("SELECT topic, count(*) FROM outcomes GROUP BY 1") == [("class-imbalance", 35)]


@pytest.mark.parametrize("ending", [(), ("pause",), ("quit",)])
def test_an_interrupted_exam_gives_nothing_away_and_is_resumed(ending):
    paper = mock_exam(3, 1)
    before = run_json("progress")
    [during] = sit(3, wrong(paper[0], 0), paper[1].shown_key(0), *ending)
    assert "paused, with 2 of 3 answered" in flat(during)
    paused = run_json("progress")
    assert paused["next"][0]["command"] == "srm-drill quiz --exam"
    assert {**paused, "next": [], "has_unfinished_exam": False} == {**before, "next": []}
    assert "No missed question" in run("quiz", "--missed").stdout
    resumed = run("quiz", "--exam", input=lines(paper[2].shown_key(0))).stdout
    assert "Resuming" in resumed and "2 of 3 right" in resumed
    third = r"(?s)Question 3 of 3.*?\n(.*?)Your answer"
    assert re.search(third, resumed)[1] == re.search(third, during)[1]
    assert stored("SELECT count(*), sum(credit) FROM outcomes") == [(3, 2)]
    assert "Resuming" not in sit(3)[0]


def test_a_question_skipped_for_good_counts_as_not_known_and_one_never_seen_not_at_all():
    sit(3, "skip", mock_exam(3, 1)[1].shown_key(0), "finish")
    assert stored("SELECT number, credit FROM outcomes") == [(1, 0), (2, 1)]
    assert [(e["answered"], e["right"]) for e in run_json("progress")["exams"]] == [(1, 1)]


def test_other_options_begin_another_exam_and_keep_the_paused_one():
    sit(3, "a")
    assert "Resuming" not in sit(2, "a", "a")[0]
    assert "Resuming your mock exam, with 1 of 3 answered" in flat(sit(3)[0])


def test_an_exam_whose_questions_have_changed_is_handed_in_as_it_stood(tmp_path):
    run("bank", "init", tmp_path / "bank")
    run("quiz", "--exam", "--problems", 3, "--bank", tmp_path / "bank", input="a\n")
    (tmp_path / "bank").rename(tmp_path / "moved")
    assert "cannot be resumed" in run("quiz", "--exam", input="").stdout
    assert [(e["questions"], e["answered"]) for e in run_json("progress")["exams"]] == [(3, 1)]


@pytest.mark.parametrize("columns", [50, 80])
@pytest.mark.parametrize(
    ("typed", "present", "absent"),
    [
        ("tables", ["0.9750", "2.2281", "18.307"], []),
        ("tables chi-square", ["18.307"], ["2.2281", "0.9750"]),
        ("table t 10", ["2.2281"], ["2.2622", "2.2010"]),
        ("tables t 62", ["2.0003", "1.9971"], ["2.2281"]),
        ("Tables z -1.96", ["0.9750"], ["0.8413"]),
    ],
)
def test_the_tables_are_at_hand_and_no_number_is_broken(
    monkeypatch, columns, typed, present, absent
):
    monkeypatch.setenv("COLUMNS", str(columns))
    shown = sit(1, typed)[0].split("Your answer: ")[1]
    assert all(value in shown for value in present) and not any(value in shown for value in absent)
    assert max(map(len, shown.splitlines())) <= columns


def test_types_narrow_the_exam():
    shown = run("quiz", "--exam", "--type", "tie-break", "--problems", 2, input="a\nb\n").stdout
    assert "(E)" in shown
    assert stored("SELECT type FROM outcomes") == [("tie-break",)] * 2


def test_a_skipped_question_comes_back_and_the_last_answer_stands():
    paper = mock_exam(3, 1)
    right = [paper[at].shown_key(0) for at in range(3)]
    typed = ("skip", wrong(paper[1], 0), "back", right[1].lower(), right[2], f"({right[0]})")
    during, after = sit(3, *typed)
    assert re.findall(r"Question (\d) of 3", during) == ["1", "2", "3", "2", "3", "1"]
    assert "3 of 3 right" in after
    assert stored("SELECT count(*), sum(credit) FROM outcomes") == [(3, 3)]


def test_there_is_no_help_and_unanswered_questions_score_nothing():
    key = mock_exam(3, 1)[2].shown_key(0)
    during, after = sit(3, "hint", "solution", "F", "A and B", "go 4", "go 3", key, "finish")
    assert during.count("no help until") == 2
    assert "Method." not in during
    assert "1 of 3 right (33%)" in after and "2 questions not answered" in flat(after)
