"""A formula is untrusted text. Whatever it says, it gives a value or a plain refusal."""

import tracemalloc
from contextlib import suppress

import pytest
from formula_trial import VALUES, worked_out
from hypothesis import given, settings
from hypothesis import strategies as st

from srm_drill.core import limits
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.operations import OPERATIONS

CALLS = [
    name for name, entry in OPERATIONS.items() if name.isidentifier() and not entry.needs_context
]
SIGNS = ["+", "-", "*", "/", "^", "@", "<", "==", "and", "or", "in"]
LEAVES = [*VALUES, "0", "1", "2", "-1", "0.5", "1e9", "1e-9", "99999", "[]", "'a'", "previous", "t"]


def larger(inner):
    some = st.lists(inner, max_size=4).map(", ".join)
    return st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from(SIGNS), inner),
        st.builds("{}({})".format, st.sampled_from(CALLS), some),
        st.builds("[{}]".format, some),
        st.builds("{}[{}]".format, inner, some),
        st.builds("({} if {} else {})".format, inner, inner, inner),
        st.builds("[{} for t in {}]".format, inner, inner),
        st.builds("running({}, [{} for t in {}])".format, inner, inner, inner),
    )


@settings(max_examples=1500)
@given(st.recursive(st.sampled_from(LEAVES), larger, max_leaves=8))
def test_any_well_formed_formula(text):
    with suppress(FormulaError):
        worked_out(text)


@settings(max_examples=500)
@given(st.text(max_size=30) | st.text("nxm[](),.:'\"+-*/^@<=!01e_ \n\0", max_size=30))
def test_any_text(text):
    with suppress(FormulaError):
        worked_out(text)


@pytest.mark.parametrize("name", CALLS)
def test_every_operation_on_every_kind_of_argument(name):
    kinds = ["n", "x", "m", "link", "0", "-1", "1e9", "[]", "highest(x)"]
    wanted = OPERATIONS[name].call.count(",") + 1
    for first in kinds:
        for rest in kinds:
            with suppress(FormulaError):
                worked_out(f"{name}({', '.join([first, *[rest] * (wanted - 1)])})")


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os').system('true')",
        "n.__class__",
        "(lambda: 1)()",
        "9^9^9^9",
        "1e999999999",
        "factorial(10^9)",
        "exp(exp(exp(9)))",
        "sequence(1, 10^12)",
        "[[[t for t in sequence(1, 2000)] for u in sequence(1, 2000)] for v in sequence(1, 2000)]",
        "running(3, [previous * previous + 1 for t in sequence(1, 2000)])",
        "running(x, [[previous, previous] for t in sequence(1, 200)])",
        "(" * 900 + "1" + ")" * 900,
        "-" * 1900 + "1",
        "1" + "+1" * limits.FORMULA_CHARACTERS,
    ],
    ids=lambda text: text[:40],
)
def test_code_and_runaway_work_are_refused_in_little_memory(text):
    tracemalloc.start()
    try:
        with pytest.raises(FormulaError):
            worked_out(text)
        assert tracemalloc.get_traced_memory()[1] < 50_000_000
    finally:
        tracemalloc.stop()
