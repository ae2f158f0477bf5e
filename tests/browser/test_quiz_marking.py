"""The page's verdicts are Python's."""

import json
import random
from functools import partial
from itertools import product

import pytest
from bank_types import ALL_TYPES, FIRST_TYPES
from browser_session import browser_fixture, opened  # noqa: F401
from course_steps import course_exercises, course_folder, worked_sheet
from marking_cases import CASES
from running import run

from srm_drill.answers.codes import table_workings
from srm_drill.answers.diagnosis import answer_table
from srm_drill.answers.marking import mark_problem
from srm_drill.answers.words import FILLERS, TIE_PHRASES, vocabulary
from srm_drill.compose.keys import key_text
from srm_drill.core.exact import Fraction, decimal_text, units, units_text
from srm_drill.practice.attempt import Attempt
from srm_drill.record.exercise import exercises_of
from srm_drill.record.storage import load_record

MARK_ALL = """async (cases) => {
    const found = [];
    for (const [[at, number], sheets] of cases.filter(([, sheets]) => sheets.length)) {
        const version = await loadVersion(at === null ? DATA : DATA.problems[at], number);
        const marks = sheets.map((sheet) => markEntry(version, sheet.length - 1, sheet));
        found.push(...marks.map(({ verdict, mistakes }) => [verdict, mistakes]));
    }
    return found;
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
HABITS = ([4], [12], [5], [4, 4, 5, 6, 12])
# Drawn smoothed values never need rounding. The standard error here is written 7.81175.
OWN_NUMBERS = """
[[problem]]
type = "exponential-smoothing"
[problem.given]
series = "52.37,58.11,55.93,57.29"
weight = "0.87"
start = "48.13"
start-double = "44.7"

[[problem]]
type = "regression-intervals"
[problem.given]
intercept = "47.2"
slope = "2.78"
s = "7.4"
n = "18"
mean-x = "10"
sd-x = "3"
new-x = "7"
level = "0.95"
"""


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


def word_entries(exercise, position, chance):
    labels, names = exercise.labels(position), list(vocabulary(exercise, position).names)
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
        entries = word_entries(exercise, position, chance)
    for text in chance.sample(entries, 20):
        at = chance.randint(0, len(text))
        entries.append(text[:at] + chance.choice(SCRAPS) + text[at + chance.randint(0, 1) :])
    noise = ["".join(chance.choices(SCRAPS, k=chance.randint(1, 7))) for _ in range(20)]
    return [*entries, *noise, *chance.sample(ODD, 12)]


def mistaken_entries(exercise, position, chance):
    if exercise.kind(position) != "number":
        return exercise.labels(position)
    codes = sorted(answer_table(exercise, position).diagnosed)
    return map(units_text, chance.sample(codes, min(2, len(codes))))


def python_verdict(exercise, position, typed):
    mark = mark_problem(exercise, {exercise.slot.parts[position].id: typed})[position]
    return [mark.verdict, list(mark.mistakes)]


def in_the_terminal(exercise, earlier, position, typed):
    attempt = Attempt(exercise)
    attempt.right = dict(enumerate(earlier))
    mark = attempt.mark(position, typed)
    return [mark.verdict, list(mark.mistakes)]


def on_the_page(page, cases):
    """`cases` are, for each question, where it is and its sheets. A sheet's last part is marked."""
    script = f"text => ({MARK_ALL})(JSON.parse(text)).then(JSON.stringify)"
    return json.loads(page.evaluate(script, json.dumps(cases)))


@pytest.fixture(scope="module", params=["course", "written", "choice"])
def quiz(request, browser, tmp_path_factory):
    """An open page, and its problems. The course and the first types make up the whole bank."""
    if request.param == "course":
        folder = course_folder(tmp_path_factory)
    else:
        folder = tmp_path_factory.mktemp("first")
        types = ("--type", ",".join(FIRST_TYPES), "--style", request.param)
        run("make", folder, *types, "--sheets", 2, "--seed", 5, "--format", "quiz")
    drill = load_record(folder)
    with opened(browser, folder / "quiz.html") as page:
        if request.param == "course":
            ids = page.evaluate("DATA.questions.map(({ id }) => id)")
            exercises = course_exercises(drill)
            yield page, [((None, at), exercises[name]) for at, name in enumerate(ids)]
        else:
            places = product(range(len(FIRST_TYPES)), range(2))
            yield page, [((at, n), exercises_of(drill, drill.sheets[n])[at]) for at, n in places]


def test_the_two_quizzes_have_every_type_between_them(tmp_path_factory):
    in_course = {slot.type for slot in load_record(course_folder(tmp_path_factory)).slots}
    assert in_course | set(FIRST_TYPES) == set(ALL_TYPES)


def test_right_mistaken_and_unreadable_entries_get_the_terminals_verdict(quiz):
    (page, problems), chance, cases, expected = quiz, random.Random(1), [], []
    for place, exercise in problems:
        keys, sheets = list(map(exercise.shown_key, range(len(exercise.slot.parts)))), []
        for position, key in enumerate(keys):
            entries = entries_for(exercise, position, chance)
            others = chance.sample(entries, min(len(entries), 3000 // len(problems)))
            for typed in (key, "", "?!", *mistaken_entries(exercise, position, chance), *others):
                sheets.append([*keys[:position], typed])
                expected.append(in_the_terminal(exercise, keys[:position], position, typed))
        cases.append((place, sheets))
    sheets = [
        (e.slot.type, s) for (_, e), (_, own) in zip(problems, cases, strict=True) for s in own
    ]
    found = zip(sheets, on_the_page(page, cases), expected, strict=True)
    assert [case for case in found if case[1] != case[2]] == []
    met = {exercise.slot.type: set() for _, exercise in problems}
    for (type_id, _), (verdict, named) in zip(sheets, expected, strict=True):
        met[type_id].add("named" if named else verdict)
    assert [
        name for name in met if not met[name] >= {"right", "named", "blank", "unreadable"}
    ] == []


def rounded_work(page, problems, habits):
    """How many answers differed from their keys, and where the page and the terminal disagree.

    A habit is the numbers of places to which a student may write an answer.
    """
    chance, cases, expected, not_the_key = random.Random(2), [], [], 0
    for place, exercise in problems:
        sheets, workings = [], [None, *table_workings(exercise.working)[:1]]
        for places, working in product(habits, workings) if exercise.slot.parts[1:] else ():
            written = worked_sheet(exercise, partial(chance.choice, places), working)
            for position, typed in enumerate(written):
                entries = [typed]
                if exercise.kind(position) == "number":
                    not_the_key += decimal_text(Fraction(typed)) != exercise.shown_key(position)
                    entries += (units_text(units(Fraction(typed)) + move) for move in (-1, 1))
                for entry in entries:
                    sheets.append([*written[:position], entry])
                    verdict = in_the_terminal(exercise, written[:position], position, entry)
                    expected.append((exercise.slot.type, sheets[-1], verdict))
        cases.append((place, sheets))
    found = zip(on_the_page(page, cases), expected, strict=True)
    return not_the_key, [(got, case) for got, case in found if got != case[2]]


def test_work_from_rounded_answers_gets_the_terminals_verdict(quiz):
    page, problems = quiz
    not_the_key, disagreements = rounded_work(page, problems, HABITS)
    assert disagreements == []
    assert not_the_key or all(exercise.problem.options for _, exercise in problems)


def test_a_long_recurrence_and_an_entry_on_a_half_get_the_terminals_verdict(browser, tmp_path):
    (recipe := tmp_path / "recipe.toml").write_text(OWN_NUMBERS, encoding="utf-8")
    run("make", tmp_path, "--recipe", recipe, "--format", "quiz")
    drill = load_record(tmp_path)
    problems = [((at, 0), one) for at, one in enumerate(exercises_of(drill, drill.sheets[0]))]
    with opened(browser, tmp_path / "quiz.html") as page:
        not_the_key, disagreements = rounded_work(page, problems, [*HABITS, *[[4, 5]] * 10])
    assert disagreements == [] and not_the_key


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
    problems = exercises_of(drill, drill.sheets[0])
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
