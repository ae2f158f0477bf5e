"""The page's verdicts are Python's."""

import json
import random

import pytest
from bank_types import FIRST_TYPES
from browser_session import browser_fixture, opened  # noqa: F401
from marking_cases import CASES
from running import run

from srm_drill.answers.diagnosis import answer_table
from srm_drill.answers.marking import mark_problem
from srm_drill.answers.words import FILLERS, TIE_PHRASES
from srm_drill.compose.solution import key_text
from srm_drill.core.exact import Fraction, units_text
from srm_drill.record.storage import load_record

LOOK_UP_ALL = """async ([at, number, entries]) => {
    const version = await loadVersion(DATA.problems[at], number);
    return entries.map(([position, typed]) => {
        const { verdict, mistakes } = lookUp(typed, version.parts[position], version.vocabulary);
        return [verdict, mistakes];
    });
}"""
TYPE_AND_CHECK = """async ([at, position, typed]) => {
    await goTo(at);
    const field = document.querySelector(`[data-position="${position}"]`);
    while (field.closest(".locked")) all(".actions:not([hidden]) [data-show]")[0].click();
    field.querySelector("input").value = typed;
    field.closest("form").querySelector("[type=submit]").click();
    return [field.dataset.state, field.querySelector(".note").textContent];
}"""
ODD = [
    *("", " ", "\u200b", "\u00a0", "?", "-", ".", ",", "=", "%", "1/0", "0 1/0", "0/0", "1e30"),
    *("1e31", "1e-30", "1e-31", "1e99999999999999999999", "9" * 200, "9" * 201, "𝟏" * 150),
    *("__proto__", "constructor", "NaN", "Infinity", "0x10", "1_000", "1,125", "1.125,5", "1 125"),
    *("1½", "10²", "¹⁄₂", "٣", "-0", "-0.00005", "İ", "ΟΔΟΣ", "😀", "a\x00", "1\x1c", "1\u2028"),
]
SCRAPS = [*"0123456789.,/ %=-+e()[]'\";:x^½²⁻−⁄≈\t\n\u00a0\u200b\ufeff", "10", "000", "about "]


def number_spellings(value, chance):
    decimal = units_text(round(value * 10**6), 6).rstrip("0")
    whole, rest = divmod(value, 1)
    fraction = f"{value.numerator}/{value.denominator}"
    plain = [
        *(decimal, decimal.replace(".", ","), decimal.lstrip("0"), f"-{decimal}", fraction),
        f"{whole} {rest.numerator} / {rest.denominator}",
        f"{units_text(round(value * 10**6), 4)}{chance.choice(['%', ' %', ' per cent'])}",
        f"{round(value * 10**6)}{chance.choice(['e-6', 'E−06', ' × 10⁻⁶', '*10^-6'])}",
        *(f"{fraction} ≈ {float(value):.4f}", f"{fraction} = {float(value):.2f}"),
        *(f"{float(value):,.3f}", f"{float(value):.5f}"),
        "".join(chr(ord(c) + 0xFEE0) for c in decimal),
    ]
    frames = ["{}", "{}", " {} ", "P(B) = {}", "≈{}", "({})", "approx. {}", "{}.", "'{}", "+{}"]
    return [chance.choice(frames).format(text) for text in plain]


def number_entries(exercise, position, chance):
    accepted, diagnosed = answer_table(exercise, position)
    codes = [*accepted, *chance.sample(sorted(diagnosed), min(3, len(diagnosed)))]
    key = Fraction(exercise.problem.key[position]).limit_denominator(10**9)
    edges = [Fraction(2 * accepted[0] + side, 20_000) for side in (-1, 1)]
    values = [key, *edges, *(Fraction(code, 10_000) for code in codes)]
    spelled = [text for value in values for text in number_spellings(value, chance)]
    square = round(key * key)
    roots = [
        f"√{square}",
        f"sqrt({square})",
        f"2 * Sqrt({square // 4})",
        "√0",
        key_text(exercise, position),
    ]
    return [*map(units_text, diagnosed), *spelled, *roots]


def word_entries(exercise, chance):
    problem = exercise.problem
    labels = tuple("ABCDE") if problem.options else problem.classes
    names = [option.text for option in problem.options] or problem.names
    entries = [*labels, *names, *TIE_PHRASES]
    for _ in range(60):
        pools = chance.choices([labels, labels, names or labels, FILLERS, TIE_PHRASES], k=4)
        words = [chance.choice(pool) for pool in pools[: chance.randint(1, 4)]]
        text = chance.choice([" ", " ", ", ", "/", " & ", " — ", ""]).join(words)
        entries.append(chance.choice([str.upper, str.lower, str.title, "({})".format])(text))
    return entries


def entries_for(exercise, position, chance):
    if exercise.kind(position) == "number":
        entries = number_entries(exercise, position, chance)
    else:
        entries = word_entries(exercise, chance)
    for text in chance.sample(entries, 20):
        at = chance.randint(0, len(text))
        entries.append(text[:at] + chance.choice(SCRAPS) + text[at + chance.randint(0, 1) :])
    noise = ["".join(chance.choices(SCRAPS, k=chance.randint(1, 7))) for _ in range(20)]
    return [*entries, *noise, *chance.sample(ODD, 12)]


def python_verdict(exercise, position, typed):
    mark = mark_problem(exercise, {exercise.slot.parts[position].id: typed})[position]
    return [mark.verdict, list(mark.mistakes)]


@pytest.mark.parametrize("style", ["written", "choice"])
def test_generated_entries_of_every_type_get_pythons_verdict(browser, tmp_path, style):
    types = ("--type", ",".join(FIRST_TYPES), "--style", style)
    run("make", tmp_path, *types, "--sheets", 2, "--seed", 5, "--format", "quiz")
    drill, chance, seen = load_record(tmp_path), random.Random(style), set()
    with opened(browser, tmp_path / "quiz.html") as page:
        for number, sheet in enumerate(drill.sheets):
            for at, exercise in enumerate(drill.exercises(sheet)):
                entries = [
                    (position, typed)
                    for position in range(len(exercise.slot.parts))
                    for typed in entries_for(exercise, position, chance)
                ]
                found = page.evaluate(
                    f"text => ({LOOK_UP_ALL})(JSON.parse(text)).then(JSON.stringify)",
                    json.dumps([at, number, entries]),
                )
                for entry, verdict in zip(entries, json.loads(found), strict=True):
                    assert verdict == python_verdict(exercise, *entry), (exercise.slot.type, entry)
                    seen.add((verdict[0], bool(verdict[1])))
    plain = {(verdict, False) for verdict in ("right", "wrong", "blank", "unreadable")}
    assert seen == {*plain, ("wrong", True)}


def test_reference_cases_typed_into_the_page(browser, tmp_path):
    cases = [(given, case) for given, group in CASES.items() for case in group if not case.also]
    recipe, folder = tmp_path / "cases.toml", tmp_path / "drill"
    recipe.write_text(
        "".join(
            '[[problem]]\ntype = "prior-adjustment"\n'
            f'given = {{ counts = "{counts}", train = "{train}", target = "{target}" }}\n'
            for (counts, train, target), _ in cases
        ),
        encoding="utf-8",
    )
    run("make", folder, "--recipe", recipe, "--format", "quiz")
    drill = load_record(folder)
    problems = drill.exercises(drill.sheets[0])
    assert len(cases) > 60
    with opened(browser, folder / "quiz.html") as page:
        for at, ((_, case), exercise) in enumerate(zip(cases, problems, strict=True)):
            asks, _, label = case.part.partition(":")
            position = exercise.slot.positions[asks][exercise.problem.classes.index(label or "A")]
            state, note = page.evaluate(TYPE_AND_CHECK, [at, position, case.typed])
            verdict, mistakes = python_verdict(exercise, position, case.typed)
            assert verdict == case.verdict, case
            assert case.mistake in (None, *mistakes), case
            assert ("blank" if "Give an answer" in note else state or "blank") == verdict, case
            named = [m for m, text in drill.content.mistakes.items() if f"{text.name}." in note]
            assert sorted(named) == sorted(mistakes), case
