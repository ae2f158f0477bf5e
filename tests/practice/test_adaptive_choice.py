"""Seeded simulations of students taking the adaptive quiz."""

import random
import sqlite3
from collections import Counter
from contextlib import closing
from itertools import pairwise
from statistics import mean

import pytest
from bank_types import FIRST_TYPES
from msgspec.structs import replace
from students import BANK, drawn, history_file, mistaken, wrong

from srm_drill.practice.attempt import Attempt
from srm_drill.practice.coach import LONGEST_WAIT, Coach
from srm_drill.practice.dealing import exposes
from srm_drill.practice.history import History, Outcome, Sitting, opened_history
from srm_drill.practice.learner import Learner, Standing, type_wording

WORDING = type_wording(BANK)
DAY = 86_400


@pytest.fixture
def history():
    """The real store, copied into memory to spare the disk."""
    with opened_history(history_file()):
        pass
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as memory:
        with closing(sqlite3.connect(history_file())) as empty:
            empty.backup(memory)
        yield History(memory)


def simulate(history, student, problems, seed=1, style=None):
    """The problems met by `student`, a function from a problem and a position to an answer."""
    coach, sitting, met = Coach(BANK, style, seed), Sitting(history, "practice", problems), []
    for number in range(1, problems + 1):
        exercise = coach.choose(Learner(history, WORDING, now=0))
        attempt = Attempt(exercise)
        for at in range(len(exercise.slot.parts)):
            attempt.count(at, attempt.mark(at, student(exercise, at)))
            if at not in attempt.right:
                attempt.show(at)
        sitting.save(number, replace(attempt.outcome(), time=0))
        met.append(exercise)
    return met


def perfect(exercise, at):
    return exercise.shown_key(at)


def believer(mistake, seed=1):
    """Always makes the one mistake, and slips on one other part in twenty."""
    luck = random.Random(seed)

    def answer(exercise, at):
        usual = wrong(exercise, at) if luck.random() < 0.05 else exercise.shown_key(at)
        return mistaken(exercise, at, mistake) or usual

    return answer


def longest_waits(met):
    places = {t: [-1, *(n for n, p in enumerate(met) if p.slot.type == t)] for t in FIRST_TYPES}
    return {t: max(b - a for a, b in pairwise([*at, len(met)])) for t, at in places.items()}


@pytest.mark.parametrize("style", ["written", "choice"])
@pytest.mark.parametrize(
    "mistake", ["inverted-ratio", "tie-broken-without-rule", "weights-ignored"]
)
def test_a_misconception_is_met_twice_as_often_and_no_type_is_starved(history, mistake, style):
    met = simulate(history, believer(mistake), 200, style=style)
    uniform = drawn(",".join(FIRST_TYPES), 1, 192, style)
    chance_by_lot = mean(exposes(exercise, mistake) for exercise in uniform)
    assert mean(exposes(exercise, mistake) for exercise in met) >= 2 * chance_by_lot > 0
    assert max(longest_waits(met).values()) <= LONGEST_WAIT + len(FIRST_TYPES)


def test_a_student_who_gets_nothing_right_stays_on_easy_types_but_meets_them_all(history):
    met = simulate(history, wrong, 120)
    assert mean(WORDING[exercise.slot.type].level for exercise in met[:80]) < 1.6
    assert {exercise.slot.type for exercise in met} == set(FIRST_TYPES)


def test_difficulty_rises_with_success(history):
    levels = [WORDING[exercise.slot.type].level for exercise in simulate(history, perfect, 60)]
    assert mean(levels[:5]) < 2 < 3 < mean(levels[-20:])


def test_mastering_a_type_does_not_leave_any_of_its_cases_unseen(history):
    seen = {
        (exercise.slot.type, exercise.problem.case) for exercise in simulate(history, perfect, 200)
    }
    assert seen == {(type_id, case) for type_id in FIRST_TYPES for case in WORDING[type_id].cases}


def test_a_mistake_comes_back_at_once_and_stops_when_overcome(history):
    mistake, made_at = "tie-broken-without-rule", []

    def slips_once(exercise, at):
        typed = mistaken(exercise, at, mistake)
        # An answer that fits two mistakes would bring back either.
        if typed and not made_at and Attempt(exercise).mark(at, typed).mistakes == (mistake,):
            made_at.append(exercise.slot.number)
            return typed
        return exercise.shown_key(at)

    met = simulate(history, slips_once, 30)
    assert exposes(met[made_at[0]], mistake)
    assert not any(habit.is_open for habit in Learner(history, WORDING, 0).habits)


def test_a_weak_type_and_a_weak_case_come_most_often(history):
    def student(exercise, at):
        is_weak = (exercise.slot.type, exercise.problem.case) == ("weighted-loss", weak_case)
        return (
            wrong(exercise, at)
            if is_weak or exercise.slot.type == "break-even-weight"
            else perfect(exercise, at)
        )

    weak_case = next(iter(WORDING["weighted-loss"].cases))
    met = simulate(history, student, 250)
    types = Counter(exercise.slot.type for exercise in met)
    assert {name for name, _ in types.most_common(2)} == {"break-even-weight", "weighted-loss"}
    cases = Counter(
        exercise.problem.case for exercise in met if exercise.slot.type == "weighted-loss"
    )
    assert cases[weak_case] > cases.total() / 2


def successes(days):
    return [Outcome(day * DAY, "t", "c", 1, 1, place=n) for n, day in enumerate(days, start=1)]


def test_the_rest_doubles_with_each_spaced_success_and_not_with_cramming():
    days = [0, 0, 0, 1, 3, 7, 15]
    assert [Standing(successes(days[:n]), n, 0).rest_days for n in range(3, 8)] == [1, 2, 4, 8, 16]
    assert Standing(successes([0] * 20), 20, 0).rest_days == 1


def test_a_mastered_type_falls_due_and_one_failure_undoes_it():
    three = successes([0, 0, 0])
    assert Standing(three[:2], 2, 0).status == "learning"
    assert Standing(three, 3, DAY / 2).status == "mastered"
    assert Standing(three, 3, DAY).status == "due"
    assert Standing([*three, Outcome(0, "t", "c", 1, 0.5, place=4)], 4, 0).status == "learning"


def test_a_longer_streak_rests_for_more_problems():
    rested = [Standing(successes([0] * n), n + 10, 0).rested for n in (3, 4, 5)]
    assert rested == [1, 0.5, 0.25]
