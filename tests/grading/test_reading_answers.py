import random
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from bank_types import ALL_TYPES
from hypothesis import given
from hypothesis import strategies as st

import srm_drill
from srm_drill.answers.marking import mark_problem
from srm_drill.answers.numerals import read_number
from srm_drill.answers.words import FILLERS, SEPARATORS, TIE_PHRASES, read_words
from srm_drill.record.exercise import exercises_of

A, B, C, TIE = 1, 2, 4, 0


@pytest.fixture(scope="module")
def vote():
    """Its winner is the part at position 3."""
    return srm_drill.solve("ordinary-vote", {"counts": "1,3,3"}).exercise


@pytest.fixture(scope="module")
def problems(tmp_path_factory):
    folder = tmp_path_factory.mktemp("all")
    drills = [
        srm_drill.make(folder / style, types=ALL_TYPES, style=style, seed=7, formats=["json"]).drill
        for style in ("written", "choice")
    ]
    return [exercise for drill in drills for exercise in exercises_of(drill, drill.sheets[0])]


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *((text, B) for text in ("b", "B.", "Class B wins", "the winner is (b)", "Ｂ", "'B'")),
        *((text, TIE) for text in ("TIE", "a tie", "It’s a tie!", "no winner", "a two-way tie")),
        *((text, B | C) for text in ("B&C", "c, b", "tie (B, C)", "B = C", "B and C are tied")),
        ("A tie between B and C", B | C),
        ("a two-way tie between B and C", B | C),
        ("A tied with B", A | B),
        ("all three-way tie: A/B/C", A | B | C),
        *((text, None) for text in ("D", "not B", "B?", "tie B", "class", "2", "BC", "b " * 200)),
    ],
)
def test_a_winner_in_words(vote, typed, code):
    assert read_words(typed, vote, 3) == code


def test_a_numbered_pick_may_have_a_number_sign():
    given = {"logliks": "-50,-40,-39", "parameters": "2,3,6", "n": "50"}
    exercise = srm_drill.solve("information-criteria", given).exercise
    at = next(at for at in range(len(exercise.slot.parts)) if exercise.kind(at) == "pick")
    label = exercise.labels(at)[1]
    for typed in (f"#{label}", f"Model #{label}"):
        assert read_words(typed, exercise, at) == B


def test_a_class_by_its_name_and_an_option_by_its_text(problems):
    for exercise in problems:
        problem = exercise.problem
        names = problem.names if exercise.kind(-1) == "winner" else ()
        texts = [option.text for option in problem.options] or names
        for at, text in enumerate(texts):
            assert read_words(text.upper(), exercise, -1) == 1 << at, text
            assert read_words(f"{'ABCDE'[at]} ({text})", exercise, -1) == 1 << at, text
            assert read_words(f"{'BCDEB'[at]} ({text})", exercise, -1) != 1 << at, text


@given(st.lists(st.sampled_from([*FILLERS, *TIE_PHRASES, *SEPARATORS, "b", "c"])), st.integers(0))
def test_one_unknown_word_makes_any_phrase_unreadable(vote, pieces, at):
    assert read_words(" ".join(pieces), vote, 3) in (None, TIE, B, C, B | C)
    pieces.insert(at % (len(pieces) + 1), "maybe")
    assert read_words(" ".join(pieces), vote, 3) is None


@given(st.fractions(0, 999, max_denominator=9999))
def test_every_spelling_of_a_number_reads_as_that_number(value):
    top, bottom = value.numerator, value.denominator
    whole, rest = divmod(top, bottom)
    for text in (f"{top}/{bottom}", f" {top} ⁄ {bottom}", f"{whole} {rest}/{bottom}"):
        assert read_number(text) == (value,), text
    rounded = (Decimal(top) / bottom).quantize(Decimal("0.0001"), ROUND_HALF_UP)
    comma = str(rounded).replace(".", ",")
    for text in (str(rounded), comma, f"≈ {comma}", f"{rounded * 100} %", f"{rounded:E}"):
        assert read_number(text) == (Fraction(rounded),), text


@given(st.text("0123456789 .,/%eE+-−=^x×½²()", max_size=25) | st.text(st.characters(), max_size=25))
def test_any_text_has_a_verdict_and_earns_only_if_it_reads(vote, text):
    mark = mark_problem(vote, {"1a": text})[0]
    is_key = any(
        abs(value - Fraction("0.1429")) < Fraction(1, 20_000) for value in read_number(text)
    )
    assert (mark.earned == 1) == is_key
    assert (mark.verdict in ("blank", "unreadable")) == (not read_number(text))


def test_wild_answers_to_every_type_stay_within_the_marks(problems):
    chance = random.Random(1)
    wild = ["0", "0", "1", "2", "-1", "1e30", "1e-30", "9" * 150, "1,125"]
    wild += ["A", "B", "tie", "A/B", "none", "yes", "1, 3", ""]
    for exercise in problems:
        keys = {part.id: exercise.shown_key(at) for at, part in enumerate(exercise.slot.parts)}
        for _ in range(20):
            typed = {part: chance.choice([key, chance.choice(wild)]) for part, key in keys.items()}
            for mark in mark_problem(exercise, typed):
                assert 0 <= mark.earned <= exercise.slot.part_marks
                if mark.typed == keys[mark.id] and "mixed-scales" not in mark.mistakes:
                    assert mark.verdict == "right"
                assert set(mark.mistakes) <= exercise.drill.content.mistakes.keys()
