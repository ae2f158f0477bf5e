"""Every type, in both styles, is marked in Moodle and Canvas as `grade` marks it."""

import re
from decimal import Decimal
from functools import cache
from xml.etree import ElementTree

import pytest
from bank_types import ALL_TYPES
from lms_readers import READERS, Page, parts_of
from lms_students import rounded_sheets

import srm_drill
from srm_drill.answers.diagnosis import SLIPS_OF_FORM, answer_table
from srm_drill.answers.marking import mark_problem
from srm_drill.answers.rounded_work import worked_codes
from srm_drill.record.exercise import exercises_of

UNIT = Decimal("0.0001")
# MathJax 2, which Moodle and Canvas load, knows all of these.
TEX_COMMANDS = {
    *("displaystyle", "frac", "sqrt", "left", "right", "text", "unicode", "begin", "cr", "end"),
    *("lfloor", "rfloor", "lbrack", "rbrack", "vert", "mid", "sum", "prod", "cdots", "prime"),
    *("times", "div", "cdot", "pm", "approx", "ne", "le", "ge", "lt", "gt", "sim", "to", "infty"),
    *("exp", "ln", "log", "max", "min", "hat", "bar", "tilde", "widehat", "overline", "ast"),
    *("alpha", "beta", "gamma", "delta", "varepsilon", "eta", "theta", "lambda", "mu", "pi"),
    *("rho", "sigma", "tau", "phi", "chi", "Delta", "Phi"),
}
both_systems = pytest.mark.parametrize("system", READERS)


@pytest.fixture(scope="module", params=["written", "choice"])
def exported(request, tmp_path_factory):
    """For a system, each problem of a drill of every type, with the questions that it became."""
    folder = tmp_path_factory.mktemp("lms")
    drill = srm_drill.make(
        folder, types=ALL_TYPES, style=request.param, sheets=2, seed=11, formats=list(READERS)
    ).drill

    @cache
    def read(system):
        variants = READERS[system](folder)
        assert len(variants) == 2 * len(ALL_TYPES)
        return [
            (exercise, variants[exercise.slot.number, version])
            for version, sheet in enumerate(drill.sheets, start=1)
            for exercise in exercises_of(drill, sheet)
        ]

    return read


def recorded_parts(problems):
    """Each exported part with its problem in the record and its place there."""
    for exercise, questions in problems:
        assert len(parts_of(questions)) == len(exercise.slot.parts)
        for position, part in enumerate(parts_of(questions)):
            yield part, exercise, position


def marked_alone(exercise, position, typed):
    return mark_problem(exercise, {exercise.slot.parts[position].id: typed})[position]


@both_systems
def test_the_key_comes_first_and_a_neighbor_is_right_only_if_right_work_gives_it(exported, system):
    for part, exercise, position in recorded_parts(exported(system)):
        if part.kind != "number":
            assert sum(answer.is_right for answer in part.answers) == 1
            continue
        key = Decimal(exercise.shown_key(position))
        assert (Decimal(part.answers[0].text), part.answers[0].is_right) == (key, True)
        assert {answer.tolerance for answer in part.answers} == {UNIT / 2}
        for typed in (key - UNIT, key + UNIT):
            if (
                part.accepts(typed)
                and marked_alone(exercise, position, str(typed)).verdict != "right"
            ):
                assert typed / UNIT in worked_codes(exercise)[position]


@both_systems
def test_work_from_rounded_answers_and_printed_tables_is_right_as_for_grade(exported, system):
    off_the_key = 0
    for exercise, questions in exported(system):
        for typed in rounded_sheets(exercise):
            for part, mark in zip(parts_of(questions), mark_problem(exercise, typed), strict=True):
                assert mark.verdict == "right", (exercise.slot.type, mark)
                if part.kind == "number":
                    assert part.accepts(mark.typed), (exercise.slot.type, mark)
                    assert part.match(mark.typed).feedback == ""
                    off_the_key += part.match(mark.typed) is not part.answers[0]
    assert off_the_key > 20 or all(exercise.problem.options for exercise, _ in exported(system))


@both_systems
def test_each_listed_answer_has_the_verdict_and_mistakes_that_grade_gives(exported, system):
    for exercise, questions in exported(system):
        for question, position in zip(
            (q for q in questions for _ in q.parts), range(len(exercise.slot.parts)), strict=True
        ):
            part = parts_of(questions)[position]
            for at, answer in enumerate(part.answers):
                if part.kind == "number" and answer.is_right and at:
                    continue
                typed = "ABCDE"[at] if exercise.problem.options else Page(answer.text).text
                mark = marked_alone(exercise, position, typed.replace("A tie", "tie"))
                said = Page(answer.feedback).text
                if said.startswith("This is on the other scale."):
                    assert (answer.is_right, mark.verdict) == (False, "right")
                    continue
                assert mark.verdict == ("right" if answer.is_right else "wrong"), exercise.slot.type
                named = () if question.type == "multiple_dropdowns_question" else mark.mistakes
                assert bool(said) == bool(named)
                for name in named:
                    opening = exercise.drill.content.mistakes[name].did.split("`")[0]
                    assert " ".join(opening.split()[:3]) in said


@both_systems
def test_options_and_marks_are_those_of_the_printed_sheet(exported, system):
    for part, exercise, _ in recorded_parts(exported(system)):
        if system == "canvas":
            assert float(part.marks) == float(exercise.slot.part_marks)
        for letter, option, answer in zip(
            "ABCDE", exercise.problem.options, part.answers, strict=False
        ):
            if "`" not in option.text:
                lettered = f"({letter}) {option.text}" if system == "canvas" else option.text
                assert Page(answer.text).text.replace("−", "-") == lettered.replace("−", "-")


def test_no_gap_loses_a_mistake_and_only_slips_of_rounding_become_right(exported):
    for part, exercise, position in recorded_parts(exported("moodle")):
        if part.kind == "number":
            for code, mistakes in answer_table(exercise, position).diagnosed.items():
                answer = part.match(code * UNIT)
                if answer.is_right:
                    assert set(mistakes) <= {"rounded-early", *SLIPS_OF_FORM}
                else:
                    assert answer.feedback.endswith(".")


def test_a_written_problem_is_one_cloze_question(exported):
    for exercise, (question,) in exported("moodle"):
        assert question.type == ("multichoice" if exercise.problem.options else "cloze")


@both_systems
def test_prompts_ask_for_decimals_and_no_advice_offers_another_form(exported, system):
    for exercise, questions in exported(system):
        for question in questions:
            has_numbers = any(part.kind == "number" for part in question.parts)
            assert ("as a decimal, rounded to four" in question.text) == has_numbers
            assert not re.search("exact fraction|add the sign", "".join(question.html()))
        if not exercise.problem.options:
            uses_table = not exercise.method.from_tables.isdisjoint(
                part.asks
                for at, part in enumerate(exercise.slot.parts)
                if exercise.kind(at) == "number"
            )
            assert any("used as printed" in question.text for question in questions) == uses_table


@both_systems
def test_every_variant_has_its_solution_with_sound_tex_and_figures(exported, system):
    for _, questions in exported(system):
        solution = Page("".join(question.solution for question in questions)).text
        assert "Answer." in solution
        assert "left out here" not in solution
        for question in questions:
            for page in map(Page, set(question.html())):
                assert page.tags.isdisjoint({"math", "svg"})
                assert page.text.count(r"\(") == len(page.tex)
                for tex in page.tex:
                    assert tex.isascii()
                    assert tex.count("{") == tex.count("}")
                    assert set(re.findall(r"\\([A-Za-z]+)", tex)) <= TEX_COMMANDS
            assert question.text.count("<table") == question.text.count('<table border="1"')
            for html, files in (
                (question.text, question.text_files),
                (question.solution, question.solution_files),
            ):
                for image in Page(html).images:
                    drawing = ElementTree.fromstring(files[image["src"]])
                    assert drawing.tag == "{http://www.w3.org/2000/svg}svg"
                    assert image["alt"] == drawing.get("aria-label") != ""
