"""What every problem type must do, in both styles. SRM_DRILL_DRAWS sets how many are drawn."""

import json
import math
import os
from collections import Counter
from fractions import Fraction
from itertools import cycle

import oracles
import pytest
from bank_types import ALL_TYPES, BANK, COMPUTED_TYPES, FIRST_TYPES, problem_type
from vote_contract import check_vote_choice, check_vote_key
from working_reader import adds_up, as_text, numeric_lines

import srm_drill
from srm_drill.answers.codes import key_of
from srm_drill.answers.marking import mark_problem
from srm_drill.answers.words import offered
from srm_drill.bank.recipe import Recipe, Request
from srm_drill.compose.help import feedback, hint
from srm_drill.compose.keys import key_text
from srm_drill.compose.question import question
from srm_drill.compose.solution import solution
from srm_drill.core.exact import decimal_text
from srm_drill.generate import problem as drawing
from srm_drill.generate.plan import plan_drill
from srm_drill.generate.slots import case_groups
from srm_drill.generate.stream import RandomStream
from srm_drill.record.exercise import exercises_of, pick_text
from srm_drill.record.storage import load_record

DRAWS = int(os.environ.get("SRM_DRILL_DRAWS", "15"))
STYLES = [(name, "written") for name in COMPUTED_TYPES] + [(name, "choice") for name in ALL_TYPES]
each_type_and_style = pytest.mark.parametrize(("type_id", "style"), STYLES)


class Sample:
    def __init__(self, folder, type_id, style):
        self.kind = problem_type(type_id)
        # Sizes and cases are settled once for each problem number, so several are needed.
        problems = max(5, len(case_groups(self.kind, list(self.kind.drawn_cases))))
        options = {"problems": problems, "sheets": -(-DRAWS // problems), "formats": ["json"]}
        self.drill = srm_drill.make(folder, types=[type_id], style=style, seed=7, **options).drill
        self.exercises = [e for sheet in self.drill.sheets for e in exercises_of(self.drill, sheet)]
        sheets = json.loads((folder / "keys" / "key.json").read_bytes())["sheets"]
        self.keys = [problem for sheet in sheets for problem in sheet["problems"]]


@each_type_and_style
def test_contract(type_id, style, tmp_path):
    sample = Sample(tmp_path, type_id, style)
    loaded = load_record(tmp_path)
    assert (loaded.slots, loaded.sheets) == (sample.drill.slots, sample.drill.sheets)
    for exercise, key in zip(sample.exercises, sample.keys, strict=True):
        check_key_earns_full_marks(exercise, key)
        check_working_adds_up(exercise)
        if style == "written":
            (check_vote_key if type_id in FIRST_TYPES else check_key)(exercise, key)
            check_mistakes_are_diagnosed(exercise)
            check_fillers_earn_no_follow_through(exercise)
        else:
            check_options(exercise, key)
    check_key_cannot_be_guessed(sample)


@each_type_and_style
def test_every_case_can_be_drawn_at_either_size_with_any_letter(type_id, style, monkeypatch):
    # With a fifth of the tries, so that no user's seed comes near running out.
    monkeypatch.setattr(drawing, "TRIES", drawing.TRIES // 5)
    kind = problem_type(type_id)
    ranks = cycle(range(5))
    for name, case in kind.drawn_cases.items():
        counts = (
            range(max(kind.classes[0], case.fewest_classes), min(kind.classes[1], 5) + 1)
            if kind.classes
            else [None, None]
        )
        for at, classes in enumerate(counts):
            sizes = {size: (kind.ranges[size][at % 2],) * 2 for size in kind.sizes}
            request = Request(type_id, case=name, classes=classes, style=style, ranges=sizes)
            drill = plan_drill(Recipe((request,)), BANK, seed=1)
            for _ in range(2 if style == "choice" else 1):
                rank = next(ranks)
                drawer = drawing.ProblemDrawer(drill, drill.slots[0], RandomStream(at, rank), ())
                drawer.rank = rank
                assert drawer.draw(name, ()).case == name


def verdicts(exercise, answers):
    typed = {part.id: text for part, text in zip(exercise.slot.parts, answers, strict=True)}
    return mark_problem(exercise, typed)


def check_key_earns_full_marks(exercise, key):
    shown = [part["shown"] for part in key["parts"]]
    printed = [key_text(exercise, at) for at in range(len(shown))]
    fractions = [text.split(" ≈ ")[0].split(" = ")[0] for text in printed]
    for answers in {tuple(shown), tuple(printed), tuple(fractions)}:
        marks = verdicts(exercise, answers)
        assert {mark.verdict for mark in marks} == {"right"}, (answers, key)
        assert sum(mark.earned for mark in marks) == Fraction(exercise.slot.marks)


def check_working_adds_up(exercise):
    assert all(hint(exercise, at[0]) for at in exercise.slot.positions.values())
    for line in numeric_lines([*question(exercise).blocks, *solution(exercise)]):
        assert adds_up(line), as_text(line)


def agrees(exercise, name, recorded, expected):
    """`recorded` is a value as a key holds it, and `expected` the oracle's."""
    if isinstance(recorded, str):
        return math.isclose(Fraction(recorded), expected, rel_tol=1e-6, abs_tol=1e-6)
    if exercise.type.asks[name].kind == "yes-no":
        return recorded == ("yes" if expected else "no",)
    positions = {exercise.labels_for(name).index(label) + 1 for label in recorded}
    return positions == (expected if isinstance(expected, set | frozenset) else {expected} - {0})


def check_key(exercise, key):
    found = oracles.answers(key)
    for part, recorded in zip(key["parts"], exercise.problem.key, strict=True):
        expected = oracles.answer(found, part)
        assert agrees(exercise, part["asks"], recorded, expected), (part, expected, key["given"])
        if isinstance(recorded, str):
            assert abs(float(part["shown"]) - expected) <= 0.000051 + 1e-6 * abs(expected)
            assert (Fraction(recorded) * 10_000).denominator != 2


def check_mistakes_are_diagnosed(exercise):
    kind = exercise.type
    excused = (*kind.excused, *kind.drawn_cases[exercise.problem.case].excused)
    for mistake in exercise.method.mistakes:
        if exercise.method.affected_by[mistake.at].isdisjoint(exercise.slot.positions):
            continue
        try:
            working = exercise.working.mistaken(mistake)
            values = [key_of(exercise, name, working.at(name, at)) for name, at in exercise.asked]
        except (ArithmeticError, IndexError, TypeError):
            continue
        answers = [
            decimal_text(Fraction(value))
            if isinstance(value, str)
            else pick_text(value, is_set=exercise.kind(at) == "set")
            for at, value in enumerate(values)
        ]
        missed = [mark for mark in verdicts(exercise, answers) if mark.verdict != "right"]
        if missed and len(missed[0].typed) < 18:
            assert mistake.id in missed[0].mistakes, (mistake.id, answers, exercise.problem)
            assert feedback(exercise.drill.content, mistake.id)
        assert missed or mistake.slip or mistake.id in excused, (mistake.id, exercise.problem)


def check_fillers_earn_no_follow_through(exercise):
    """Sheets that are filled in with no arithmetic, and agree with themselves."""
    parts = exercise.slot.parts
    for first, rest, pick in (("0", "0", 0), ("1", "1", 1), ("1", "0", 0), ("0", "1", -1)):
        answers = [
            (rest if any(part.index) else first)
            if exercise.kind(at) == "number"
            else offered(exercise, at)[pick]
            for at, part in enumerate(parts)
        ]
        marks = verdicts(exercise, answers)
        assert "follow-through" not in {mark.verdict for mark in marks}, (answers, exercise.problem)


def check_options(exercise, key):
    (part,) = key["parts"]
    options, about = part["options"], part["about"]
    assert len(set(options)) == 5
    for letter, option in zip("ABCDE", exercise.problem.options, strict=True):
        (mark,) = verdicts(exercise, [letter])
        assert (mark.verdict == "right") == (letter == part["exact"])
        assert mark.mistakes == option.mistakes
        assert all(feedback(exercise.drill.content, name) for name in mark.mistakes)
    right = options["ABCDE".index(part["exact"])]
    if key["type"] in FIRST_TYPES:
        check_vote_choice(exercise, key, right)
        return
    found = oracles.answers(key) if about else None
    for thing, (name, index) in zip(about, exercise.problem.asked, strict=True):
        recorded = key_of(exercise, name, exercise.working.at(name, index))
        expected = oracles.answer(found, thing)
        assert agrees(exercise, name, recorded, expected), (thing, expected, key["given"])
        if len(about) == 1 and isinstance(recorded, str):
            assert abs(float(right) - expected) <= 0.000051 + 1e-6 * abs(expected)
            assert list(map(Fraction, options)) == sorted(map(Fraction, options))


def check_key_cannot_be_guessed(sample):
    """No letter, and no position of a pick, is the key much more often than by chance."""
    answers = {}
    for exercise in sample.exercises:
        for at, key in enumerate(exercise.problem.key):
            if not isinstance(key, str) and len(key) == 1 and exercise.kind(at) != "set":
                labels, part = exercise.labels(at), exercise.slot.parts[at]
                answers.setdefault((part.asks, part.index, len(labels)), []).append(
                    labels.index(key[0])
                )
    for (asks, _, count), keys in answers.items():
        # Some picks, such as the best of nested models, cannot be spread quite evenly.
        share = 1 / count + (0 if asks == "choice" else 0.2)
        allowed = share + 4 * math.sqrt(share * (1 - share) / len(keys))
        assert max(Counter(keys).values()) / len(keys) <= allowed, (asks, Counter(keys))
