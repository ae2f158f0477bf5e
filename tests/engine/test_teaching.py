"""Problems on class imbalance are worded and solved as a good teacher would have them."""

from functools import cache
from itertools import chain

import pytest
from running import pdf_pages, run, said

from srm_drill.bank.bank import Bank
from srm_drill.bank.recipe import Recipe, Request
from srm_drill.compose.figures import figures
from srm_drill.compose.formulas import in_symbols
from srm_drill.compose.help import feedback, hint
from srm_drill.compose.question import groups, statement
from srm_drill.compose.solution import solution
from srm_drill.compose.steps import meanings, shown_steps
from srm_drill.compose.symbols import symbol_text
from srm_drill.document.nodes import Callout, Paragraph
from srm_drill.generate.dealing import SlotDealer
from srm_drill.generate.plan import plan_drill
from srm_drill.record.exercise import Exercise
from srm_drill.record.wording import Wording
from srm_drill.render.plain import plain

BANK = Bank()
TYPES = BANK.types_on(["class-imbalance"], "calculation")


@cache
def dealt(type_id, style="written", problems=1, sheets=12):
    """For each problem number, the problems of several students."""
    drill = plan_drill(Recipe((Request(type_id, count=problems),)), BANK, style=style, seed=8)
    dealers = [(slot, SlotDealer(drill, slot)) for slot in drill.slots]
    return [[Exercise(drill, s, d.deal(at)) for at in range(sheets)] for s, d in dealers]


def prose(blocks):
    return " ".join(plain(block.phrase) for block in blocks if isinstance(block, Paragraph))


@pytest.mark.parametrize("style", ["written", "choice"])
@pytest.mark.parametrize("type_id", TYPES)
def test_a_solution_defines_its_symbols_and_says_what_each_answer_means(type_id, style):
    for exercise in chain(*dealt(type_id, style, problems=4, sheets=2)):
        steps = [name for name in shown_steps(exercise) if symbol_text(exercise, name)]
        written = [name for name in steps if in_symbols(exercise, name)]
        used = {*steps, *(n for name in written for n in exercise.method.formulas[name].names)}
        symbols = {symbol_text(exercise, name) for name in used} - {""}
        assert symbols <= meanings(exercise, steps).keys()
        (answer,) = (block for block in solution(exercise) if isinstance(block, Callout))
        for name, _ in exercise.asked:
            meaning = plain(Wording(exercise, solved=True).phrase(exercise.type.asks[name].meaning))
            assert meaning and meaning in prose(answer.blocks)


def test_students_with_one_problem_number_have_the_same_number_of_predictors():
    numbers = dealt("nearest-neighbors", problems=6, sheets=6)
    sizes = [{len(exercise.working["query"]) for exercise in number} for number in numbers]
    assert all(len(size) == 1 for size in sizes) and len(set().union(*sizes)) > 1


def test_dropping_the_farthest_neighbors_is_worked_out():
    text = said("solve", "tie-break", "--neighbors", "B,B,A,C,A,C,C,B,A", "--rule", "drop-farthest")
    assert "down to 7, and the lead is then 3 to 2. The model predicts class C." in text
    assert "down to" not in said(
        "solve", "tie-break", "--neighbors", "A,B,A", "--rule", "drop-farthest"
    )


def test_a_tie_is_not_called_a_winner():
    text = said("solve", "ordinary-vote", "--counts", "2,4,5")
    assert "would give a tie between A, B and C in place of class C." in text


def test_many_answers_start_a_line_for_each_thing_asked():
    (answer,) = (b for b in solution(dealt("prior-adjustment")[0][0]) if isinstance(b, Callout))
    starts = [plain(block.phrase).split()[0] for block in answer.blocks[:4]]
    assert starts == ["Answer.", "Score", "Probability", "Adjusted"]


@pytest.mark.parametrize("type_id", TYPES)
def test_a_hint_says_more_than_the_question(type_id):
    exercise = dealt(type_id, sheets=7)[0][0]
    for group in groups(exercise):
        assert prose(hint(exercise, group.fields[0].position)) not in plain(group.prompt)


def test_one_predictor_needs_no_root_and_no_coordinates():
    numbers = ("--points", "1;3;8", "--labels", "A,B,B", "--query", 2.5, "--k", 1)
    text = said("solve", "nearest-neighbors", *numbers)
    assert "the value of predictor 1 is 2.5." in text and "is at" not in text
    assert "|8 − 2.5| = 5.5" in text and "√" not in text


@pytest.mark.parametrize("style", ["written", "choice"])
def test_with_no_rule_for_ties_nothing_is_asked_twice(style):
    without_rule = [e for e in dealt("tie-break", style)[0] if e.problem.given["rule"] == "none"]
    assert without_rule
    for exercise in without_rule:
        assert not {"ordinary-winner", "winner"} <= {name for name, _ in exercise.asked}


def test_classes_on_a_scale_are_listed_up_it_or_down_it():
    unordered = {"cyber-incidents", "provider-billing"}
    for exercise in dealt("ordinary-vote", sheets=30)[0]:
        scale = tuple(one.name for one in exercise.story.classes)
        assert exercise.problem.story in unordered or exercise.problem.names in (scale, scale[::-1])


@pytest.mark.parametrize("type_id", [t for t in TYPES if "train" in BANK.problem_type(t).givens])
def test_a_question_says_why_its_training_shares_are_not_the_population_s(type_id):
    assert "drawn class by class" in prose(statement(dealt(type_id, sheets=7)[0][0]))


def test_a_break_even_chart_keeps_its_crossing_away_from_the_sides():
    exercises = dealt("break-even-prevalence", sheets=60)[0]
    assert max(exercise.working["prevalence"] for exercise in exercises) > 0.9
    for exercise in exercises:
        (chart,) = figures(exercise, solved=True)["chart"]
        along = (float(exercise.working["prevalence"]) - chart.x.low) / (chart.x.high - chart.x.low)
        assert 0.3 < along < 0.7


def test_a_student_s_working_is_headed_by_whole_sentences():
    text = " ".join(prose(statement(exercise)) for exercise in dealt("find-the-error")[0])
    assert "Find the total number of training examples." in text
    assert "Find the total of the scores." in text
    assert "Examples." not in text and "Score total." not in text


def test_feedback_does_not_repeat_the_name_of_a_mistake():
    content = BANK.freeze(["weighted-vote", "prior-adjustment"])
    assert plain(feedback(content, "divided-by-weight", after_name=True)).startswith("A weight")
    assert "dividing by the weights" in plain(feedback(content, "divided-by-weight"))
    assert "training over target" in plain(feedback(content, "inverted-ratio", after_name=True))


def test_marks_follow_the_work():
    marks = {type_id: float(BANK.problem_type(type_id).marks) for type_id in TYPES}
    assert marks["break-even-weight"] < marks["break-even-prevalence"] < marks["prior-adjustment"]
    assert marks["ordinary-vote"] < marks["nearest-neighbors"] < marks["prior-and-cost"]


def test_solutions_have_page_numbers_and_every_chart_has_text_after_it(tmp_path):
    types = "break-even-weight,prior-adjustment,break-even-prevalence"
    run("make", tmp_path / "d", "--type", types, "--problems", 3, "--sheets", 6, "--seed", 1)
    for number, page in enumerate(pdf_pages(tmp_path / "d/keys/solutions.pdf"), start=1):
        assert page.endswith(f"page {number}")
        after_chart = page.rpartition("adjusted probability")[2]
        assert "adjusted probability" not in page or "Check." in after_chart
