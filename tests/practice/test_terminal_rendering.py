"""Mathematics and stand-ins for signs, as a terminal shows them."""

import os
import subprocess

import pytest
from bank_types import FIRST_TYPES
from running import COMMAND, run
from students import drawn

from srm_drill.bank.files import BUILT_IN
from srm_drill.compose.question import question
from srm_drill.compose.solution import solution
from srm_drill.document.math_markup import parse_math
from srm_drill.render import terminal
from srm_drill.render.stand_ins import spelled_for
from srm_drill.render.terminal_math import working


def test_a_compound_fraction_is_stacked():
    assert working([parse_math("p = q/(q + 1) = 1/3")], 77, str) == [
        "       q",
        "p = ─────── = 1/3",
        "     q + 1",
    ]


def test_a_long_line_breaks_before_a_sign_and_loses_nothing():
    line = "T = 10/7 + 30/7 + 50/7 + 80/7 = 170/7"
    assert working([parse_math(line)], 24, str) == [
        "T = 10/7 + 30/7 + 50/7",
        "  + 80/7 = 170/7",
    ]


@pytest.mark.parametrize("type_id", FIRST_TYPES)
@pytest.mark.parametrize("width", [40, 80])
def test_every_problem_fits_the_screen_and_can_be_spelled_in_ascii(type_id, width):
    screen = terminal.console()
    screen.width = width
    with screen.capture() as captured:
        for exercise in drawn(type_id, 1, 6):
            screen.print(terminal.blocks([*question(exercise).blocks, *solution(exercise)]))
    shown = captured.get()
    assert max(map(len, shown.splitlines())) <= width
    assert "…" not in shown and "÷" not in shown
    assert spelled_for("ascii", shown).count("?") == shown.count("?")


def test_every_character_in_the_bank_has_a_stand_in():
    text = "".join(path.read_text("utf-8") for path in BUILT_IN.glob("**/*.toml"))
    assert [c for c in set(text) - {"?"} if spelled_for("ascii", c) == "?"] == []


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        ("prior-adjustment --counts 2,2,1 --train .7,.2,.1 --target .5,.3,.2", "_(t,c)/"),
        ("nearest-neighbors --points 1,2;4,4;0,5 --labels A,B,A --query 0,0 --k 1", "(1 - 0)"),
    ],
)
def test_solve_is_readable_on_a_console_that_is_not_utf_8(encoding, problem, expected):
    env = {**os.environ, "PYTHONIOENCODING": encoding}
    result = subprocess.run([*COMMAND, "solve", *problem.split()], capture_output=True, env=env)
    shown = result.stdout.decode(encoding)
    assert expected in shown and "?" not in shown.replace("tie?", "")
    assert max(map(len, shown.splitlines())) <= 80


def test_stand_ins_keep_the_meaning():
    assert spelled_for("ascii", "π × √5 − x² ≈ ⌊é⌋") == "pi * sqrt(5) - x^2 ~ floor(e)"
    assert spelled_for("cp1252", "π × é") == "pi × é"


def test_a_formula_is_not_split_across_lines():
    shown = run("solve", "weighted-output", "--output", "0.7", "--weight", "4").stdout
    assert "q = (w p)/(w p + 1 − p)" in shown
