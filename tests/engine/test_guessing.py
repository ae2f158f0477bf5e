"""Rules that a test-wise student tries without doing the statistics must earn little.

benchmarks/guessing.py measures every type on more variants than there is time for here.
"""

import re
from fractions import Fraction
from functools import cache
from itertools import pairwise
from statistics import fmean as mean
from unittest.mock import patch

import numpy as np
import pytest
from bank_folder import write_bank
from bank_types import BANK, COMPUTED_TYPES
from guessing_rules import NUMBER, best_rule, best_two_step_rule, drawn, printed

from srm_drill.answers.codes import from_the_table
from srm_drill.answers.marking import mark_problem
from srm_drill.bank.bank import Bank
from srm_drill.compose.solution import solution
from srm_drill.formula.values import flattened
from srm_drill.generate import balance
from srm_drill.generate.dealing import with_key
from srm_drill.record.exercise import Exercise

MOST = 0.28
# In each, a mistake stands in a plain relation to the key, or the options have several parts.
TEMPTING = ["fewest-neighbors", "break-even-weight", "weighted-vote", "tie-break"]


@cache
def a_few_of_every_type():
    return [
        exercise
        for seed, name in enumerate(COMPUTED_TYPES)
        for exercise in drawn(BANK, name, "choice", 15, seed, numbers=5)
    ]


@pytest.mark.parametrize("type_id", TEMPTING)
def test_no_rule_finds_the_key(type_id):
    seen, unseen = (printed(drawn(BANK, type_id, "choice", 500, seed)) for seed in (3, 4))
    best = best_rule(seen[0] + unseen[0], np.concatenate((seen[1], unseen[1])))
    assert best[0] <= MOST, best
    best = best_two_step_rule(seen, unseen)
    assert best[0] <= MOST, best


def test_built_in_questions_have_prices_for_their_present_draws():
    """If not, run benchmarks/fit_prices.py for the types that are named."""
    with patch.object(balance, "standing_prices", wraps=balance.standing_prices) as asked:
        for type_id in COMPUTED_TYPES:
            list(drawn(BANK, type_id, "choice", 3, numbers=3))
    questions = {call.args[0] for call in asked.call_args_list}
    assert len(questions) > 150
    assert questions - set(balance.stored_prices()) == set()


def test_an_instructor_s_own_mistake_does_not_point_to_the_key(tmp_path):
    doubled = """
    [mistakes.doubled]
    name = "Doubled"
    did = "doubling it"
    fix = "Do not."
    instead.weight = "2 * weight"
    """
    bank = Bank(write_bank(tmp_path, {"types/break-even-weight.toml": doubled}))
    exercises = list(drawn(bank, "break-even-weight", "choice", 600))
    assert any("doubled" in option.mistakes for e in exercises for option in e.problem.options)
    best = best_rule(*printed(exercises))
    assert best[0] <= MOST, best


def test_no_rule_finds_the_key_across_the_bank():
    best = best_rule(*printed(a_few_of_every_type()))
    assert best[0] <= 0.25, best


def test_the_rules_find_the_key_when_options_are_not_balanced(monkeypatch):
    def by_merit_alone(priced, features, merits):
        return np.exp(merits)

    monkeypatch.setattr(balance, "probabilities", by_merit_alone)
    seen, unseen = (printed(drawn(BANK, "ordinary-vote", "choice", 150, seed)) for seed in (3, 4))
    assert best_rule(*seen)[0] > MOST
    assert best_two_step_rule(seen, unseen)[0] > MOST


def test_sets_are_equally_likely_when_many_rules_find_the_key_in_all_of_them():
    features = np.zeros((200, 5, 4))
    features[:, 0] = 1
    assert balance.probabilities(None, features, np.zeros((1, 4))).tolist() == [[0.25] * 4]


def test_most_wrong_options_name_a_mistake():
    counts = [sum(bool(o.mistakes) for o in e.problem.options) for e in a_few_of_every_type()]
    assert mean(counts) / 4 > 0.6


def asks_for_a_measure(exercise):
    return any(exercise.type.asks[name].kind in ("number", "share") for name, _ in exercise.asked)


def test_options_have_equally_many_decimals_and_no_zero_that_all_could_spare():
    lengths = set()
    for exercise in a_few_of_every_type():
        texts = [option.text for option in exercise.problem.options]
        if all(map(NUMBER.fullmatch, texts)):
            decimals = [text.partition(".")[2] for text in texts]
            (length,) = set(map(len, decimals))
            assert not all(digits.endswith("0") for digits in decimals), texts
            lengths.add(length)
    assert lengths == {0, 1, 2, 3, 4}


def test_numbers_are_clearly_apart_and_only_the_key_is_near_the_table_s_value():
    for exercise in a_few_of_every_type():
        texts = [option.text for option in exercise.problem.options]
        if all(map(NUMBER.fullmatch, texts)) and asks_for_a_measure(exercise):
            values = list(map(Fraction, texts))
            assert all(b - a >= min(1, max(abs(a), abs(b)) / 100) for a, b in pairwise(values))
            for by_table in from_the_table(exercise, exercise.asked[0]):
                nearest = min(range(5), key=lambda at: abs(values[at] - by_table))
                assert "ABCDE"[nearest] == exercise.shown_key(0), texts


def test_no_option_holds_another_option_s_letter():
    for exercise in a_few_of_every_type():
        for letter, option in zip("ABCDE", exercise.problem.options, strict=True):
            assert set(re.findall(r"(?<= )[A-E]\b", option.text)) <= {letter}, option


def test_a_rule_for_ties_is_never_said_to_overturn_a_clear_winner():
    # The others ask what the nearest neighbor alone predicts, which may differ from the count.
    ruled = [e for e in drawn(BANK, "tie-break", "choice", 100) if e.asked[-1][0] == "winner"]
    assert ruled
    for exercise in ruled:
        for option in exercise.problem.options:
            by_count, predicted = re.findall(r": ([^.]+)\.", option.text)
            assert by_count in (predicted, "a tie")


@pytest.mark.parametrize("type_id", ["sampling-design", "prior-and-cost"])
def test_no_one_column_gives_the_winner_away(type_id):
    workings = [e.working for e in drawn(BANK, type_id, "written", 400, classes=2)]
    for column in ("counts", "train", "target"):
        firsts = [(w[column][0] > w[column][1]) == (w["winner"] == {1}) for w in workings]
        assert 0.4 < mean(firsts) < 0.6, column


@pytest.mark.parametrize(
    ("type_id", "place"), [("nearest-neighbors", 0), ("weighted-vote", -1), ("prior-and-cost", -1)]
)
def test_the_commonest_or_costliest_class_is_no_better_than_a_coin(type_id, place):
    wins = (
        exercise.working["winner"]
        == {exercise.problem.names.index(exercise.story.classes[place].name) + 1}
        for exercise in drawn(BANK, type_id, "written", 400, classes=2)
    )
    assert mean(wins) < 0.57


@pytest.mark.parametrize("style", ["written", "choice"])
def test_a_verdict_is_often_yes_and_often_no(style):
    verdicts = {}
    for type_id in COMPUTED_TYPES:
        kind = BANK.problem_type(type_id)
        deciding = {name for name, ask in kind.asks.items() if ask.kind == "yes-no"}
        for name, case in kind.drawn_cases.items():
            asks = case.asks if style == "written" else flattened(case.choices or kind.choices)
            if deciding.intersection(asks):
                for exercise in drawn(BANK, type_id, style, 30, case=name, numbers=2):
                    for ask, index in exercise.asked:
                        if ask in deciding:
                            said = bool(exercise.working.at(ask, index))
                            verdicts.setdefault((type_id, ask), []).append(said)
    assert ("bias-variance", "rival-wins") in verdicts
    shares = {ask: mean(said) for ask, said in verdicts.items() if len(said) >= 15}
    assert {ask: share for ask, share in shares.items() if not 0.15 < share < 0.85} == {}


def test_no_rule_for_ties_reveals_that_the_vote_is_tied():
    tied = {}
    for exercise in drawn(BANK, "tie-break", "written", 400):
        tied.setdefault(exercise.problem.given["rule"], []).append(
            len(exercise.working["ordinary-winner"]) > 1
        )
    assert len(tied) == 4
    assert all(0.4 < mean(ties) < 0.8 for ties in tied.values())


def test_probabilities_given_as_scores_are_named():
    exercise = next(drawn(BANK, "prior-adjustment", "written", 10, case="flips"))
    exercise = Exercise(
        exercise.drill, exercise.slot, with_key(exercise.drill, exercise.slot, exercise.problem)
    )
    scores = exercise.working["score"]
    at = scores.index(max(scores))
    position = exercise.slot.positions["score"][at]
    typed = {exercise.slot.parts[position].id: str(scores[at] / sum(scores))}
    assert "score-normalized" in mark_problem(exercise, typed)[position].mistakes


def test_a_study_s_common_mistake_is_not_pinned_on_an_unrelated_verdict():
    warning = str(solution(next(drawn(BANK, "justify-adjustment", "choice", 10)))[-1])
    assert "Common mistake" in warning
    assert "would give" not in warning
