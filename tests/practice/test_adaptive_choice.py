"""The coach, on real problems answered by pretend students."""

from collections import Counter
from statistics import mean

import pytest
from msgspec.structs import replace
from running import refusal, run
from students import BANK, SYLLABUS, lines, mistaken, stored

from srm_drill.bank.bank import Bank
from srm_drill.practice.attempt import Attempt, exposes
from srm_drill.practice.coach import Coach, Plan
from srm_drill.practice.dealer import Dealer
from srm_drill.practice.history import Outcome
from srm_drill.practice.learner import Learner, Standing
from srm_drill.practice.skills import Syllabus, skill_of
from srm_drill.practice.sources import coached

DAY = 86_400
VOTES = ["class-imbalance"]


def simulate(student, problems, topics=(), seed=1, style=None):
    """The problems met by `student`, a function from a problem and a position to an answer."""
    learner, met = Learner(SYLLABUS, now=0), []
    exercises = coached(SYLLABUS, learner, topics, style, seed)
    for _ in range(problems):
        met.append(exercise := next(exercises))
        attempt = Attempt(exercise)
        for at in range(len(exercise.slot.parts)):
            attempt.count(at, attempt.mark(at, student(exercise, at)))
            if at not in attempt.right:
                attempt.show(at)
        learner.note(replace(attempt.outcome(), time=0))
    return met, learner


def planned(learner, sittings, topics=(), credit=lambda skill: 1, seed=0):
    """Sittings of ten, with no problem drawn."""
    for sitting in range(sittings):
        coach = Coach(SYLLABUS, learner, 1000 * seed + sitting, topics)
        for _ in range(10):
            skill, topic, *_ = coach.plan()
            learner.note(Outcome(0, skill.id, "", 1, credit(skill), skill=skill.id, topic=topic))
        yield coach.planned


def perfect(exercise, at):
    return exercise.shown_key(at)


def test_practice_follows_the_exams_weights_is_half_concepts_and_reaches_every_skill():
    sittings = list(planned(Learner(SYLLABUS, 0), 50))
    plans = [plan for sitting in sittings for plan in sitting]
    topics = Counter(plan.topic for plan in plans)
    shares = {topic: count / len(plans) for topic, count in topics.items()}
    assert shares == pytest.approx(SYLLABUS.exam_shares, abs=0.03)
    assert mean(plan.skill.is_concept for plan in plans) == pytest.approx(0.5, abs=0.05)
    on_exam = {s for topic in SYLLABUS.exam_shares for s in SYLLABUS.on_topic[topic]}
    assert {plan.skill for plan in plans} == on_exam
    assert mean(len({plan.skill for plan in sitting}) for sitting in sittings) > 9.7


@pytest.mark.parametrize("topics", [(), VOTES])
@pytest.mark.parametrize("credit", [0, 1])
@pytest.mark.parametrize("seed", range(3))
def test_prerequisites_come_first(topics, credit, seed):
    begun, tried = set(), set()
    for sitting in planned(Learner(SYLLABUS, 0), 8, topics, lambda skill: credit, seed):
        for skill, *_ in sitting:
            on_offer = [s for t in topics or SYLLABUS.exam_shares for s in SYLLABUS.on_topic[t]]
            after = BANK.lessons[skill.lesson].after
            assert {s.lesson for s in on_offer if s.lesson in after} <= begun
            assert skill.id != "break-even-prevalence" or "prior-adjustment" in tried
            begun.add(skill.lesson)
            tried.add(skill.id)
    assert len(begun) >= (2 if topics else 18)


def test_a_weak_skill_comes_most_often():
    weak = {"leverage", "concepts/diagnostics"}
    sittings = planned(Learner(SYLLABUS, 0), 40, ["linear-models"], lambda s: s.id not in weak)
    met = Counter(plan.skill.id for sitting in sittings for plan in sitting)
    assert "concepts/diagnostics" in dict(met.most_common(7))
    assert met["leverage"] == max(n for name, n in met.items() if "/" not in name)


def test_a_topic_off_the_exam_comes_up_while_the_student_works_on_it():
    def share(sittings):
        return mean(plan.topic in VOTES for sitting in sittings for plan in sitting)

    learner = Learner(SYLLABUS, 0)
    assert share(planned(learner, 3)) == 0
    assert share(planned(learner, 3, VOTES)) == 1
    assert 0.15 < share(planned(learner, 5)) < 0.5


def test_a_topic_keeps_the_coach_to_it():
    run("quiz", "--topic", "trees,Time Series", "--problems", 8, input=lines(*["skip"] * 8))
    assert stored("SELECT DISTINCT topic FROM outcomes ORDER BY 1") == [
        ("time-series",),
        ("trees",),
    ]
    assert "Did you mean trees?" in refusal("quiz", "--topic", "tres")


def test_written_practice_has_no_five_choice_question():
    met, _ = simulate(perfect, 12, style="written")
    assert not any(exercise.problem.options for exercise in met)


def test_every_skill_is_dealt_as_itself_and_concepts_favor_no_letter():
    dealer, letters = Dealer(SYLLABUS, Learner(SYLLABUS, 0), 1), Counter()
    for skill in SYLLABUS.skills.values():
        for _ in range(12 if "/" in skill.id else 1):
            exercise = dealer.deal(Plan(skill, skill.topics[0]), None)
            assert (skill_of(exercise), exercise.topic) == (skill.id, skill.topics[0])
            letters.update(exercise.shown_key(0) * bool(exercise.statements))
            dealer.dealt.clear()
    assert len(letters) == 5 and max(letters.values()) < 0.28 * letters.total()


def test_only_the_types_that_are_dealt_are_read():
    syllabus = Syllabus(Bank())
    exercises = coached(syllabus, Learner(syllabus, 0), ["trees"], "written", 1)
    assert [next(exercises).slot.type] == list(syllabus.bank._types)


@pytest.mark.parametrize("style", ["written", "choice"])
def test_a_mistake_comes_back_soon_and_stops_when_overcome(style):
    mistake, made_at = "inverted-ratio", []

    def slips_once(exercise, at):
        typed = mistaken(exercise, at, mistake)
        if typed and not made_at and Attempt(exercise).mark(at, typed).mistakes == (mistake,):
            made_at.append(exercise.slot.number)
            return typed
        return exercise.shown_key(at)

    met, learner = simulate(slips_once, 70, VOTES, style=style)
    assert any(exposes(exercise, mistake) for exercise in met[made_at[0] :][:5])
    assert [habit.is_open for habit in learner.habits()] == [False]


def test_a_weak_case_comes_most_often():
    learner, skill = Learner(SYLLABUS, 0), SYLLABUS.skills["weighted-loss"]
    weak, *others = BANK.problem_type(skill.id).cases
    for case in [weak, *others] * 3:
        learner.note(Outcome(0, skill.id, case, 1, case != weak, skill=skill.id))
    dealer = Dealer(SYLLABUS, learner, 1)
    cases = Counter(dealer.deal(Plan(skill, *VOTES), None).problem.case for _ in range(20))
    assert cases[weak] > 10


def successes(days):
    return [Outcome(day * DAY, "t", "c", 1, 1, place=n) for n, day in enumerate(days, start=1)]


def test_the_rest_doubles_with_each_spaced_success_and_not_with_cramming():
    days = [0, 0, 0, 1, 3, 7, 15]
    assert [Standing(successes(days[:n]), 0).rest_days for n in range(3, 8)] == [1, 2, 4, 8, 16]
    assert Standing(successes([0] * 20), 0).rest_days == 1


def test_a_mastered_type_falls_due_and_one_failure_undoes_it():
    three = successes([0, 0, 0])
    assert Standing(three[:2], 0).status == "learning"
    assert Standing(three, DAY / 2).status == "mastered"
    assert Standing(three, DAY).status == "due"
    assert Standing([*three, Outcome(0, "t", "c", 1, 0.5, place=4)], 0).status == "learning"


def test_a_longer_streak_rests_for_more_problems():
    rested = [Standing(successes([0] * n), 0).rested(n + 40) for n in (3, 4, 5)]
    assert rested == [1, 0.5, 0.25]
