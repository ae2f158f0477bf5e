"""Rules that a test-wise student tries without doing the statistics must earn little."""

import pytest

from srm_drill.answers.marking import mark_problem
from srm_drill.bank.bank import Bank
from srm_drill.bank.recipe import Recipe, Request
from srm_drill.compose.solution import solution
from srm_drill.generate.plan import plan_drill
from srm_drill.generate.sheets import SlotDealer, with_key
from srm_drill.record.drill import Exercise


def drawn(type_id, style, **request):
    drill = plan_drill(
        Recipe((Request(type_id, count=10, **request),)), Bank(), style=style, seed=3
    )
    for slot in drill.slots:
        dealer = SlotDealer(drill, slot)
        yield from (Exercise(drill, slot, dealer.deal_unsolved(at, ())) for at in range(40))


def mean(values):
    values = list(values)
    return sum(values) / len(values)


def credit(exercise, appeal):
    """The expected mark of one who picks among the most appealing options."""
    texts = [option.text for option in exercise.problem.options]
    appeals = [appeal(text, texts) for text in texts]
    return (appeals["ABCDE".index(exercise.shown_key(0))] == max(appeals)) / appeals.count(
        max(appeals)
    )


def paired_by(echo):
    def appeal(text, texts):
        return any(abs(echo(float(text), float(other))) < 0.002 for other in texts if other != text)

    return appeal


def differs_and_recurs(text, texts):
    halves = text.rstrip(".").split(". ")
    first, second = (half.partition(": ")[2] for half in halves)
    return second not in (first, "a tie"), sum(half in other for half in halves for other in texts)


@pytest.mark.parametrize(
    ("type_id", "appeal", "most"),
    [
        ("ordinary-vote", paired_by(lambda x, y: x + y - 1), 0.3),
        ("break-even-prevalence", paired_by(lambda x, y: x + y - 1), 0.3),
        ("break-even-weight", paired_by(lambda x, y: x * y - 1 if x > 1 else 1), 0.33),
        ("break-even-weight", paired_by(lambda x, y: x + 1 - y), 0.33),
        ("nearest-neighbors", differs_and_recurs, 0.38),
    ],
)
def test_the_other_options_do_not_point_to_the_key(type_id, appeal, most):
    assert mean(credit(exercise, appeal) for exercise in drawn(type_id, "choice")) < most


@pytest.mark.parametrize(
    ("type_id", "place"), [("nearest-neighbors", 0), ("weighted-vote", -1), ("prior-and-cost", -1)]
)
def test_the_commonest_or_costliest_class_is_no_better_than_a_coin(type_id, place):
    wins = (
        exercise.working["winner"]
        == {exercise.problem.names.index(exercise.story.classes[place].name) + 1}
        for exercise in drawn(type_id, "written", classes=2)
    )
    assert mean(wins) < 0.57


def test_no_rule_for_ties_reveals_that_the_vote_is_tied():
    tied = {}
    for exercise in drawn("tie-break", "written"):
        tied.setdefault(exercise.problem.given["rule"], []).append(
            len(exercise.working["ordinary-winner"]) > 1
        )
    assert len(tied) == 4
    assert all(0.4 < mean(ties) < 0.8 for ties in tied.values())


def test_probabilities_given_as_scores_are_named():
    exercise = next(drawn("prior-adjustment", "written", case="flips"))
    exercise = Exercise(
        exercise.drill, exercise.slot, with_key(exercise.drill, exercise.slot, exercise.problem)
    )
    scores = exercise.working["score"]
    at = scores.index(max(scores))
    position = exercise.slot.positions["score"][at]
    typed = {exercise.slot.parts[position].id: str(scores[at] / sum(scores))}
    assert "score-normalized" in mark_problem(exercise, typed)[position].mistakes


def test_a_study_s_common_mistake_is_not_pinned_on_an_unrelated_verdict():
    warning = str(solution(next(drawn("justify-adjustment", "choice")))[-1])
    assert "Common mistake" in warning
    assert "would give" not in warning
