"""Every type, in both styles, is marked in Moodle and Canvas as `grade` marks it."""

import re
from decimal import Decimal
from xml.etree import ElementTree

import pytest
from bank_types import FIRST_TYPES
from lms_readers import READERS, Page, moodle_variants, parts_of
from running import read_key, run

from srm_drill.answers.diagnosis import answer_table
from srm_drill.answers.marking import mark_problem
from srm_drill.record.storage import load_record

SHEETS = 6
UNIT = Decimal("0.0001")
TEX_COMMANDS = {
    *("displaystyle", "frac", "sqrt", "left", "right", "text", "lfloor", "rfloor", "sum", "cdots"),
    *("times", "div", "approx", "le", "ge", "lt", "gt", "pi", "ln", "max", "min"),
}
both_systems = pytest.mark.parametrize("system", READERS)


@pytest.fixture(
    scope="module",
    params=[(type_id, style) for type_id in FIRST_TYPES for style in ("written", "choice")],
    ids="-".join,
)
def folder(request, tmp_path_factory):
    type_id, style = request.param
    folder = tmp_path_factory.mktemp("lms") / "drill"
    shape = ("--type", type_id, "--style", style, "--problems", 1, "--sheets", SHEETS)
    run("make", folder, *shape, "--seed", 11, "--format", "moodle,canvas")
    return folder


def keyed_parts(folder, system):
    """Each exported part with its entry in key.json."""
    variants = READERS[system](folder)
    assert len(variants) == SHEETS
    for version, sheet in enumerate(read_key(folder), start=1):
        yield from zip(parts_of(variants[1, version]), sheet["problems"][0]["parts"], strict=True)


def recorded_parts(folder, system):
    """Each exported part with its problem in the record and its place there."""
    drill, variants = load_record(folder), READERS[system](folder)
    for version, sheet in enumerate(drill.sheets, start=1):
        for position, part in enumerate(parts_of(variants[1, version])):
            yield part, drill.exercises(sheet)[0], position


@both_systems
def test_the_key_is_accepted_and_its_neighbors_are_not(folder, system):
    for part, key in keyed_parts(folder, system):
        shown = key["shown"]
        assert part.marks == key["marks"]
        if "options" in key:
            texts = [Page(answer.text).text for answer in part.answers]
            letters = [f"({letter}) " if system == "canvas" else "" for letter in "ABCDE"]
            assert texts == [a + b for a, b in zip(letters, key["options"], strict=True)]
            assert [answer.is_right for answer in part.answers] == [c == shown for c in "ABCDE"]
        elif isinstance(key["exact"], list):
            right = "A tie" if len(key["exact"]) > 1 else f"Class {shown}"
            assert [answer.text for answer in part.answers if answer.is_right] == [right]
            assert part.answers[-1].text == "A tie"
        else:
            assert part.accepts(shown)
            assert not part.accepts(Decimal(shown) + UNIT)
            assert not part.accepts(Decimal(shown) - UNIT)
            assert [(a.text, a.tolerance) for a in part.answers if a.is_right] == [
                (shown, UNIT / 2)
            ]
            assert part.answers[0].is_right


@both_systems
def test_each_listed_answer_has_the_verdict_and_mistakes_that_grade_gives(folder, system):
    for part, exercise, position in recorded_parts(folder, system):
        for at, answer in enumerate(part.answers):
            typed = "ABCDE"[at] if exercise.problem.options else answer.text.replace("A tie", "tie")
            mark = mark_problem(exercise, {exercise.slot.parts[position].id: typed})[position]
            said = Page(answer.feedback).text
            if "other scale" in said:
                assert (answer.is_right, mark.verdict) == (False, "right")
                continue
            assert mark.verdict == ("right" if answer.is_right else "wrong")
            assert said.count("This is consistent with") == len(mark.mistakes)
            for name in mark.mistakes:
                opening = exercise.drill.content.mistakes[name].did.split("`")[0]
                assert " ".join(opening.split()[:3]) in said


def test_no_gap_loses_an_alternative(folder):
    for part, exercise, position in recorded_parts(folder, "moodle"):
        if part.kind == "number":
            table = answer_table(exercise, position)
            listed = [Decimal(answer.text) / UNIT for answer in part.answers]
            assert sorted(listed) == sorted({*table.accepted, *table.diagnosed})
            assert all(answer.feedback.endswith(".") for answer in part.answers[1:])
        else:
            assert len(part.answers) == len(
                exercise.problem.options or (*exercise.problem.classes, "tie")
            )


def test_a_written_problem_is_one_cloze_question(folder):
    style = load_record(folder).slots[0].style
    kinds = {question.type for (question,) in moodle_variants(folder).values()}
    assert kinds == {"cloze" if style == "written" else "multichoice"}


@both_systems
def test_prompts_ask_for_decimals_and_no_advice_offers_another_form(folder, system):
    for questions in READERS[system](folder).values():
        for question in questions:
            has_numbers = any(part.kind == "number" for part in question.parts)
            assert ("as a decimal, rounded to four" in question.text) == has_numbers
            assert not re.search("exact fraction|add the sign", "".join(question.html()))


@both_systems
def test_every_variant_has_its_solution_with_sound_tex_and_figures(folder, system):
    for questions in READERS[system](folder).values():
        solution = Page("".join(question.solution for question in questions)).text
        assert "Method." in solution
        assert "left out here" not in solution
        for question in questions:
            for page in map(Page, question.html()):
                assert page.tags.isdisjoint({"math", "svg"})
                assert page.text.count(r"\(") == len(page.tex)
                for tex in page.tex:
                    assert tex.isascii()
                    assert tex.count("{") == tex.count("}")
                    assert set(re.findall(r"\\([a-z]*)", tex)) <= TEX_COMMANDS
            assert question.text.count("<table") == question.text.count('<table border="1"')
            for html, files in (
                (question.text, question.text_files),
                (question.solution, question.solution_files),
            ):
                for image in Page(html).images:
                    drawing = ElementTree.fromstring(files[image["src"]])
                    assert drawing.tag == "{http://www.w3.org/2000/svg}svg"
                    assert image["alt"] == drawing.get("aria-label") != ""
