"""The report's figures, against NumPy and SciPy and against cases worked by hand."""

import numpy as np
import pytest
from marked_class import drawn, marked, mistaken, mixed, right
from scipy import stats

from srm_drill.answers.marking import Mark
from srm_drill.core.exact import Fraction
from srm_drill.grading.losses import class_losses
from srm_drill.grading.statistics import class_statistics


@pytest.fixture(scope="module")
def drill(tmp_path_factory):
    return drawn(tmp_path_factory.mktemp("class"), sheets=60)


@pytest.fixture(scope="module")
def results(drill):
    return marked(drill, mixed, void=[2])


@pytest.fixture(scope="module")
def matrix(results):
    """A row per student and a column per problem that counts."""
    rows = [[float(sum(m.earned for m in marks)) for marks in r.marks] for r in results.sheets]
    return np.delete(np.array(rows), 1, axis=1)


def counted(drill):
    return [slot for slot in drill.slots if slot.number != 2]


def test_scores_agree_with_numpy(results, matrix):
    scores, totals = class_statistics(results).scores, matrix.sum(axis=1)
    expected = totals.mean(), np.median(totals), totals.min(), totals.max(), totals.std(ddof=1)
    assert scores[:5] == pytest.approx(expected)
    tenths = totals * 10 / float(results.possible)
    assert scores.bands == np.histogram(tenths, bins=range(11))[0].tolist()


def test_problems_agree_with_scipy(drill, results, matrix):
    problems = class_statistics(results).problems
    assert list(problems) == [slot.number for slot in counted(drill)]
    for slot, column in zip(counted(drill), matrix.T, strict=True):
        corrected = stats.pearsonr(column, matrix.sum(axis=1) - column).statistic
        expected = (60, column.mean() / float(slot.marks), corrected)
        assert problems[slot.number] == pytest.approx(expected)


def test_cases_agree_with_scipy(drill, results, matrix):
    cases, compared = class_statistics(results).cases, 0
    for slot, column in zip(counted(drill), matrix.T, strict=True):
        dealt = np.array([r.sheet.problems[slot.number - 1].case for r in results.sheets])
        for case, item in cases[slot.type].items():
            own, rest = column[dealt == case], (matrix.sum(axis=1) - column)[dealt == case]
            assert item[:2] == pytest.approx((len(own), own.mean() / float(slot.marks)))
            if len(own) < 10 or len(set(own)) == 1:
                assert item.discrimination is None
            else:
                assert item.discrimination == pytest.approx(stats.pearsonr(own, rest).statistic)
                compared += 1
    assert compared > 10


def test_alpha_agrees_with_hoyts_analysis_of_variance(results, matrix):
    students, problems = matrix.shape
    residual = matrix - matrix.mean(axis=0) - matrix.mean(axis=1, keepdims=True) + matrix.mean()
    within = (residual**2).sum() / ((students - 1) * (problems - 1))
    between = problems * matrix.mean(axis=1).var(ddof=1)
    alpha, error = class_statistics(results).reliability
    assert alpha == pytest.approx(1 - within / between)
    assert error == pytest.approx(np.sqrt(problems * within))


@pytest.mark.parametrize(("sheets", "has_r", "has_alpha"), [(9, 0, 0), (19, 1, 0), (20, 1, 1)])
def test_small_classes_get_no_figures_that_are_mostly_chance(drill, sheets, has_r, has_alpha):
    found = class_statistics(marked(drill, mixed, sheets=sheets))
    assert any(item.discrimination for item in found.problems.values()) == has_r
    assert (found.reliability is not None) == has_alpha


def test_equal_totals_reached_in_different_orders_have_no_spread(drill):
    results = marked(drill, lambda *_: "")
    for student, result in enumerate(results.sheets):
        for at, tenths in enumerate((1, 2, 3) if student % 2 else (3, 2, 1)):
            result.marks[at][0].earned = Fraction(tenths, 10)
    assert 0.1 + 0.2 + 0.3 != 0.3 + 0.2 + 0.1
    assert class_statistics(results).reliability is None


def test_every_lost_mark_is_counted_once(results):
    losses = class_losses(results)
    lost = sum(results.possible - result.earned for result in results.sheets)
    assert sum(losses.causes.values()) == pytest.approx(float(lost))
    named = [m for r in results.sheets for row in r.marks[:1] + r.marks[2:] for m in row]
    assert any(len(mark.mistakes) > 1 for mark in named)
    tallies = losses.mistakes.values()
    assert sum(t.answers for t in tallies) == pytest.approx(sum(bool(m.mistakes) for m in named))
    assert sum(t.marks for t in tallies) == pytest.approx(losses.causes["named"])


def with_wrong_answers(drill, *diagnoses):
    results = marked(drill, right, sheets=1)
    marks = results.sheets[0].marks[0]
    for at, names in enumerate(diagnoses):
        marks[at] = Mark(marks[at].id, "9", "wrong", Fraction(0), names)
    return results


def shares(results):
    return {name: (t.students, t.answers) for name, t in class_losses(results).mistakes.items()}


def test_an_answer_that_fits_two_mistakes_counts_half_for_each(drill):
    assert shares(with_wrong_answers(drill, ("x", "y"))) == {"x": (0.5, 0.5), "y": (0.5, 0.5)}


def test_other_answers_to_the_problem_settle_which_mistake_it_was(drill):
    assert shares(with_wrong_answers(drill, ("x", "y"), ("y",))) == {"y": (1, 2)}


def test_an_answer_that_the_instructor_accepted_is_no_mistake(drill):
    results = with_wrong_answers(drill, ("x",))
    results.sheets[0].marks[0][0].earned = drill.slots[0].part_marks
    results.sheets[0].reasons["1a"] = "The copy was smudged"
    assert shares(results) == {}


def test_a_planted_mistake_is_counted_once_for_each_student(tmp_path):
    drill = drawn(tmp_path, types=["balanced-weights"], problems=2, sheets=12)

    def answer(student, exercise, at):
        return (
            mistaken(exercise, at, "class-number-omitted")
            if student < 5
            else exercise.shown_key(at)
        )

    name, tally = next(iter(class_losses(marked(drill, answer)).mistakes.items()))
    assert (name, tally.students) == ("class-number-omitted", 5)


def test_a_case_set_in_several_problems_gets_the_partial_correlation(tmp_path):
    drill = drawn(tmp_path, types=["break-even-weight"], problems=4, sheets=40)
    results = marked(drill, mixed)
    earned = np.array([[float(m[0].earned) for m in r.marks] for r in results.sheets])
    dealt = np.array([[problem.case for problem in r.sheet.problems] for r in results.sheets])
    rest = earned.sum(axis=1, keepdims=True) - earned
    for case, item in class_statistics(results).cases["break-even-weight"].items():
        design = np.eye(4)[np.nonzero(dealt == case)[1]]
        values = np.column_stack([earned[dealt == case], rest[dealt == case]])
        residuals = values - design @ np.linalg.lstsq(design, values, rcond=None)[0]
        assert item.discrimination == pytest.approx(stats.pearsonr(*residuals.T).statistic)
