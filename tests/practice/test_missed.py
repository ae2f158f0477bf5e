"""quiz --missed"""

import pytest
from running import run
from students import BANK, SYLLABUS, drawn, history_file, keys, lines, stored, wrong

from srm_drill.practice.attempt import Attempt
from srm_drill.practice.history import opened_history
from srm_drill.practice.learner import Learner
from srm_drill.practice.paper import chosen_paper
from srm_drill.practice.sources import Missed


def next_missed(seed):
    with opened_history(history_file()) as history:
        return next(Missed(SYLLABUS, Learner(SYLLABUS, 0, history), (), ()).again(None, seed))


@pytest.mark.parametrize("style", ["written", "choice"])
def test_a_missed_problem_comes_back_with_new_numbers_until_it_is_right(style):
    [first] = drawn("leverage", 1, style=style)
    run("quiz", "--type", "leverage", "--seed", 1, "--style", style, input="skip\n")
    assert "No missed" in run("quiz", "--missed", "--topic", "trees").stdout
    assert "1 missed question still" in run("quiz", "--missed", input="skip\n" * 2).stdout
    again = next_missed(7)
    assert (again.slot.style, again.problem.case) == (style, first.problem.case)
    assert again.problem.given != first.problem.given
    shown = run("quiz", "--missed", "--seed", 7, input=lines(*keys(again))).stdout
    assert "Problem 1 of 1:" in shown and "All are put right" in shown
    assert stored("SELECT credit FROM outcomes") == [(0,), (0,), (0,), (1,)]
    assert "No missed" in run("quiz", "--missed").stdout


@pytest.mark.parametrize("type_id", ["statements", "which-statement"])
@pytest.mark.parametrize("seed", range(4))
def test_a_misjudged_idea_comes_back_in_another_statement(type_id, seed):
    first = chosen_paper(BANK, [type_id], ["trees"], 1, None, seed)[0]
    options = ("--type", type_id, "--topic", "trees", "--seed", seed, "--problems", 1)
    run("quiz", *options, input=lines(wrong(first, 0), first.shown_key(0)))
    [(misjudged,)] = stored("SELECT misjudged FROM outcomes")
    statement = misjudged.split()[0]
    again = next_missed(1)
    assert statement not in again.problem.quoted
    assert SYLLABUS.statements[statement].ideas[0] in [item.ideas[0] for item in again.statements]
    for turn in range(len(misjudged.split())):
        typed = lines(next_missed(turn).shown_key(0))
        if "All are put" in run("quiz", "--missed", "--seed", turn, input=typed).stdout:
            break
    assert "No missed" in run("quiz", "--missed").stdout


def test_only_the_statements_that_the_chosen_option_gets_wrong_are_blamed():
    paper = chosen_paper(BANK, ["statements"], ["trees"], 40, None, 1)
    exercise = next(
        one
        for one in paper
        if one.problem.case == "singles" and one.shown_key(0) == "D"  # I, II and III
    )
    attempt = Attempt(exercise)
    attempt.count(0, attempt.mark(0, "B"))  # II only
    assert attempt.outcome().misjudged.split() == list(exercise.problem.quoted[::2])
