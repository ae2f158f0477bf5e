"""Whatever a bank or a recipe holds, it is refused in words or it prints: never a traceback."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from bank_folder import write_bank
from bank_types import FIRST_TYPES, problem_type
from hypothesis import given, settings
from hypothesis import strategies as st

from srm_drill.api.making import make
from srm_drill.bank.files import built_in_table, type_file
from srm_drill.compose.help import hint
from srm_drill.compose.question import question
from srm_drill.compose.solution import solution
from srm_drill.core.errors import DrillError
from srm_drill.record.exercise import exercises_of


def joined(pieces, most):
    return st.lists(pieces, min_size=1, max_size=most).map("".join)


MATH = joined(st.sampled_from([*"xké2()/_^,-+<>=*≤ ", "pi", "1.5", "max", "_c", "(a)"]), 6)
NAMES = st.sampled_from(["item", "k", "each", "counts", "winner", "classes", "points", "x"])
TEXT = joined(
    st.sampled_from(["Word ", "\n\n", "#panic()", "$", '"', "\\", "{{", "}", "`", "<b>", "π"])
    | MATH.map("`{}`".format)
    | NAMES.map("{{{}}}".format),
    4,
)
NUMBER = st.sampled_from([-1, 0, 1, 2, 3, 5, 9, 200, 10**7, 10**30, 0.5, 1e300])
ANYTHING = st.recursive(
    TEXT | NUMBER | st.booleans() | st.just(""),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=2),
    max_leaves=4,
)
RANGE = st.lists(st.sampled_from([1, 2, 3, 5, 9, 40, 10**7]), min_size=2, max_size=2).map(sorted)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(k)} = {toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def keys(table, path=()):
    for name, value in table.items():
        yield (*path, name), value
        if isinstance(value, dict):
            yield from keys(value, (*path, name))


def made_or_refused(files, **options):
    with TemporaryDirectory() as name:
        bank, folder = write_bank(Path(name) / "bank", files), Path(name) / "w"
        try:
            drill = make(folder, bank=bank, seed=1, formats=["pdf", "quiz"], sheets=1, **options)
        except DrillError as error:
            assert not folder.exists(), error
            return
    for exercise in exercises_of(drill.drill, drill.drill.sheets[0]):
        assert question(exercise).groups and solution(exercise)
        hint(exercise, 0)


@settings(max_examples=40)
@given(st.sampled_from(FIRST_TYPES), st.sampled_from(["written", "choice"]), st.data())
def test_any_change_to_a_types_wording(type_id, style, data):
    path, old = data.draw(st.sampled_from(list(keys(built_in_table(type_file(type_id))))))
    longer = TEXT.map(lambda text: f"{old} {text}") if isinstance(old, str) else RANGE
    line = f"{'.'.join(path)} = {toml(data.draw(longer | ANYTHING))}"
    made_or_refused({type_file(type_id): line}, types=[type_id], problems=2, style=style)


@settings(max_examples=20)
@given(st.sampled_from(["stories", "statements", "studies", "mistakes"]), st.data())
def test_any_change_to_every_entry(name, data):
    table = built_in_table(f"{name}.toml")
    field = data.draw(st.sampled_from(list(next(iter(table.values())))))
    value = toml(data.draw(TEXT | ANYTHING))
    lines = "".join(f"{key}.{field} = {value}\n" for key in table)
    types = ["prior-adjustment", "statements", "justify-adjustment", "find-the-error"]
    made_or_refused({f"{name}.toml": lines}, types=types, problems=4)


@st.composite
def requests(draw):
    type_id = draw(st.sampled_from(FIRST_TYPES))
    kind, ranges = problem_type(type_id), built_in_table(type_file(type_id)).get("ranges", {})
    givens = kind.givens
    numbers = NUMBER | st.lists(NUMBER, max_size=3) | st.sampled_from(["1/2,1/2", "A,B", "3,1"])
    fields = {
        "count": st.integers(0, 3),
        "case": st.sampled_from(list(kind.cases)),
        "classes": st.integers(0, 9) | st.lists(TEXT, max_size=3),
        "style": st.sampled_from(["written", "choice"]),
        "marks": NUMBER,
        "ranges": st.dictionaries(st.sampled_from([*ranges, "k"]), RANGE, max_size=2),
        "given": st.fixed_dictionaries(dict.fromkeys(sorted(givens), numbers)),
    }
    chosen = draw(st.lists(st.sampled_from(list(fields)), max_size=3))
    request = {"type": type_id} | {name: draw(fields[name]) for name in chosen}
    return request | draw(st.just({}) | st.dictionaries(st.sampled_from(list(fields)), ANYTHING))


@settings(max_examples=40)
@given(requests(), TEXT)
def test_any_recipe(request_, title):
    recipe = f"title = {toml(title)}\nproblem = [{toml(request_)}]"
    made_or_refused({"recipes/any.toml": recipe}, recipe="any")
