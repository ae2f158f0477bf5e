"""Follow-through from one value of a recurrence to the next."""

import pytest

import srm_drill
from srm_drill.answers.marking import mark_problem

# By hand: the first pass is 48.8, 50.64, 51.512, and the second 44.96, 46.096, 47.1792.
GIVEN = {"series": "52,58,55", "weight": "0.8", "start": "48", "start-double": "44"}
RIGHT, FOLLOWS, WRONG, BLANK = "right", "follow-through", "wrong", "blank"


def verdicts(*answers, **changed):
    exercise = srm_drill.solve("exponential-smoothing", GIVEN | changed).exercise
    parts = [p for p in exercise.slot.parts if p.asks in ("smoothed", "double-smoothed")]
    typed = {part.id: text for part, text in zip(parts, answers, strict=False)}
    return [mark.verdict for mark in mark_problem(exercise, typed) if mark.id in typed]


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (("49.8", "51.44", "52.152"), [WRONG, FOLLOWS, FOLLOWS]),
        (("48.8", "50.46", "51.368"), [RIGHT, WRONG, FOLLOWS]),
        (("49.8", "51.44", "52.5"), [WRONG, FOLLOWS, WRONG]),
        (("49.8", "51.44", ""), [WRONG, FOLLOWS, BLANK]),
        (("", "51.44", "52.152"), [BLANK, WRONG, FOLLOWS]),
    ],
)
def test_one_slip_costs_one_value(answers, expected):
    assert verdicts(*answers) == expected


def test_the_second_pass_goes_on_from_the_students_own_first_pass():
    marks = verdicts("49.8", "51.44", "52.152", "45.61", "46.776", "47.8512")
    assert marks == [WRONG, FOLLOWS, FOLLOWS, WRONG, FOLLOWS, FOLLOWS]


@pytest.mark.parametrize(
    "answers",
    [("0", "11.6"), ("1", "12.4"), ("-10", "3.6"), ("58", "58"), ("50", "50", "50", "50", "50")],
)
def test_fillers_and_copies_earn_nothing(answers):
    assert set(verdicts(*answers)) == {WRONG}


def test_going_on_from_a_rounded_right_value_is_right():
    # The exact values are 48.00036 and 49.000324, but 48.0004 leads to 49.00036.
    assert verdicts("48.0004", "49.0004", series="48.0036,58", weight="0.9") == [RIGHT, RIGHT]
