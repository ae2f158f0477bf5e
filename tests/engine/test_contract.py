"""What every problem type must do, in both styles. SRM_DRILL_DRAWS sets how many are drawn."""

import json
import math
import os
from collections import Counter
from fractions import Fraction

import oracle
import pytest
from running import run
from srm_drill.problems import TYPE_IDS, problem_type
from srm_drill.problems.kinds import Computed
from working_reader import adds_up, numeric_lines

import srm_drill
from srm_drill.answers.marking import mark_problem
from srm_drill.bank.bank import Bank
from srm_drill.bank.recipe import Recipe, Request
from srm_drill.compose.question import question
from srm_drill.compose.solution import feedback, hint, key_text, solution
from srm_drill.export.formats import MODULES
from srm_drill.generate import problem as drawing
from srm_drill.generate.plan import plan_drill
from srm_drill.generate.stream import RandomStream
from srm_drill.record.drill import winner_text
from srm_drill.record.storage import load_record

DRAWS = int(os.environ.get("SRM_DRILL_DRAWS", "500"))
# The number of classes is settled once for each problem number, so several are needed.
PROBLEMS = 5
STYLES = [
    (type_id, style)
    for type_id in TYPE_IDS
    for style in ("written", "choice")
    if style == "choice" or isinstance(problem_type(type_id), Computed)
]


class Sample:
    def __init__(self, folder, type_id, style):
        self.folder, self.type_id, self.style = folder, type_id, style
        self.kind = problem_type(type_id)
        options = {"problems": PROBLEMS, "sheets": DRAWS // PROBLEMS, "formats": ["json"]}
        self.drill = srm_drill.make(folder, types=[type_id], style=style, seed=7, **options).drill
        self.exercise = [
            exercise for sheet in self.drill.sheets for exercise in self.drill.exercises(sheet)
        ]
        sheets = json.loads((folder / "keys" / "key.json").read_bytes())["sheets"]
        self.keys = [problem for sheet in sheets for problem in sheet["problems"]]


each_type_and_style = pytest.mark.parametrize(("type_id", "style"), STYLES)


@each_type_and_style
def test_contract(type_id, style, tmp_path):
    sample = Sample(tmp_path, type_id, style)
    check_record_round_trips(sample)
    check_cases_are_all_drawn(sample)
    for exercise, key in zip(sample.exercise, sample.keys, strict=True):
        check_key_earns_full_marks(exercise, key)
        check_working_adds_up(exercise)
        if exercise.problem.names:
            check_numbers_fit_the_story(exercise)
        if sample.style == "written":
            check_written_key(exercise, key)
            check_mistakes_are_diagnosed(exercise, sample.kind.cases[exercise.problem.case].excused)
        else:
            check_options(exercise, key)
    check_key_cannot_be_guessed(sample)


@each_type_and_style
def test_every_format_renders(type_id, style, tmp_path):
    formats = [f"--format={name}" for name in MODULES]
    arguments = ["--type", type_id, "--style", style, "--seed", 7, "--problems", 5]
    run("make", tmp_path, *arguments, "--sheets", 2, *formats)
    written = Counter(path.suffix for path in tmp_path.rglob("*.*") if path.stat().st_size)
    assert written == {".pdf": 6, ".html": 3, ".json": 3, ".xlsx": 1, ".xml": 1, ".zip": 1}


@each_type_and_style
def test_every_case_can_be_drawn_with_any_number_of_classes_and_any_letter(
    type_id, style, monkeypatch
):
    # With a fifth of the tries, so that no user's seed comes near running out.
    monkeypatch.setattr(drawing, "TRIES", drawing.TRIES // 5)
    kind, bank = problem_type(type_id), Bank()
    low, high = getattr(kind, "classes", (2, 2))
    for name, case in kind.cases.items():
        for classes in range(max(low, case.fewest_classes), min(high, 5) + 1):
            request = Request(type_id, case=name, classes=classes, style=style)
            drill = plan_drill(Recipe((request,)), bank, seed=1)
            for rank in range(5):
                drawer = drawing.Drawer(drill, drill.slots[0], RandomStream(classes, rank), ())
                drawer.rank = rank
                assert drawer.draw(name, ()).case == name


def check_record_round_trips(sample):
    assert load_record(sample.folder) == sample.drill


def check_cases_are_all_drawn(sample):
    assert {key["case"] for key in sample.keys} == set(sample.kind.cases)
    assert set(sample.drill.content.wording[sample.type_id].cases) == set(sample.kind.cases)


def verdicts(exercise, answers):
    typed = {part.id: text for part, text in zip(exercise.slot.parts, answers, strict=True)}
    return mark_problem(exercise, typed)


def check_key_earns_full_marks(exercise, key):
    shown = [part["shown"] for part in key["parts"]]
    printed = [key_text(exercise, at) for at in range(len(shown))]
    roots = [p["exact"] if "sqrt" in p["exact"] else p["shown"] for p in key["parts"]]
    fractions = [text.split(" ≈ ")[0].split(" = ")[0] for text in printed]
    for answers in (shown, printed, fractions, roots):
        marks = verdicts(exercise, answers)
        assert {mark.verdict for mark in marks} == {"right"}, (answers, key)
        assert sum(mark.earned for mark in marks) == Fraction(exercise.slot.marks)


def check_working_adds_up(exercise):
    assert hint(exercise, 0)
    for line in numeric_lines([*question(exercise).blocks, *solution(exercise)]):
        assert adds_up(line), line


def check_numbers_fit_the_story(exercise):
    given, listed = exercise.problem.given, exercise.story.classes
    places = [[kind.name for kind in listed].index(name) for name in exercise.problem.names]
    population = oracle.numbers(given.get("target") or given.get("class-counts") or ())
    for share, place in zip(oracle.shares(population), places, strict=False):
        low, high = listed[place].share
        assert low <= float(share) <= high
    if "counts" in given and "weights" in given:
        by_cost = [w for _, w in sorted(zip(places, oracle.numbers(given["weights"]), strict=True))]
        assert by_cost == sorted(set(by_cost))


def check_written_key(exercise, key):
    for part in key["parts"]:
        expected = oracle.answer(key, part)
        if isinstance(expected, list):
            assert part["exact"] == expected
            assert (len(expected) > 1) == (
                part["asks"] in problem_type(key["type"]).cases[key["case"]].ties
            )
            continue
        assert part["shown"] == oracle.four_decimals(expected)
        assert expected == 0 or expected >= 0.001
        if isinstance(expected, Fraction):
            assert Fraction(part["exact"]) == expected
            assert (expected * 10_000).denominator != 2
    if key["type"] == "nearest-neighbors":
        printed = sorted(float(part["shown"]) for part in key["parts"][:-1])
        assert printed[int(key["given"]["k"]) - 1] < printed[int(key["given"]["k"])]


def check_mistakes_are_diagnosed(exercise, excused):
    for mistake in exercise.method.mistakes:
        try:
            working = exercise.working.mistaken(mistake)
            values = [working.at(name, index) for name, index in exercise.asked]
        except ArithmeticError:
            continue
        if exercise.method.affected_by[mistake.at].isdisjoint(exercise.slot.positions):
            continue
        answers = [
            winner_text(tuple(exercise.problem.classes[at] for at in sorted(value)))
            if isinstance(value, frozenset)
            else oracle.four_decimals(value)
            for value in values
        ]
        missed = [mark for mark in verdicts(exercise, answers) if mark.verdict != "right"]
        if missed:
            assert mistake.id in missed[0].mistakes, (mistake.id, answers, exercise.problem)
            assert feedback(exercise.drill.content, mistake.id)
        assert missed or mistake.slip or mistake.id in excused, (mistake.id, exercise.problem)


def check_options(exercise, key):
    (part,) = key["parts"]
    options, about = part["options"], part["about"]
    assert len(set(options)) == 5
    right = options["ABCDE".index(part["exact"])]
    for letter, option in zip("ABCDE", exercise.problem.options, strict=True):
        (mark,) = verdicts(exercise, [letter])
        assert (mark.verdict == "right") == (letter == part["exact"])
        assert mark.mistakes == option.mistakes
        assert all(feedback(exercise.drill.content, name) for name in mark.mistakes)
    if len(about) == 1:
        values = [Fraction(option) for option in options]
        assert values == sorted(values)
        assert values[0] > 0
        assert Fraction(right) == Fraction(oracle.four_decimals(oracle.answer(key, about[0])))
        assert values[-1] < 1 or about[0]["asks"] not in ("fraction", "probability", "prevalence")
        assert values[-1] <= int(key["given"].get("k", 10**9))
    elif about:
        winners = [oracle.answer(key, thing) for thing in about]
        said = [sentence.rpartition(": ")[2] for sentence in right.rstrip(".").split(". ")]
        assert said == [f"class {winner[0]}" if len(winner) == 1 else "a tie" for winner in winners]
    elif key["type"] == "statements":
        check_statements(exercise, right)
    elif key["type"] == "justify-adjustment":
        study = exercise.drill.content.studies[key["quoted"][0]]
        assert right == exercise.wording.options[study.situation]
    else:
        shown = set(numeric_lines(question(exercise).blocks))
        assert (right == "There is no error.") == (shown <= set(numeric_lines(solution(exercise))))


def check_statements(exercise, right):
    quoted = [exercise.drill.content.statements[name] for name in exercise.problem.quoted]
    topics = [topic for statement in quoted for topic in statement.topics]
    assert len(topics) == len(set(topics))
    true = {"I" * at for at, statement in enumerate(quoted, start=1) if statement.true}
    claims = [
        {word for word in option.text.replace(",", "").split() if set(word) == {"I"}}
        for option in exercise.problem.options[:4]
    ]
    assert right == exercise.problem.options[claims.index(true) if true in claims else 4].text


def check_key_cannot_be_guessed(sample):
    if sample.style == "choice":
        letters = Counter(key["parts"][0]["exact"] for key in sample.keys)
        assert max(letters.values()) <= 0.28 * len(sample.keys)
        return
    for slot in sample.drill.slots:
        last_parts = [key["parts"][-1] for key in sample.keys if key["number"] == slot.number]
        alone = [p["exact"][0] for p in last_parts if p["asks"] == "winner" and not p["exact"][1:]]
        if alone:
            share = 1 / slot.classes
            allowed = share + 4 * math.sqrt(share * (1 - share) / len(alone))
            assert max(Counter(alone).values()) / len(alone) <= allowed
