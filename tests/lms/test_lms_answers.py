"""Which answers the exports list for particular problems: rounded work, tables and sets."""

import pytest
from lms_drills import make_from
from lms_readers import READERS, Page, parts_of
from lms_students import rounded_sheet

from srm_drill.answers.marking import mark_problem
from srm_drill.record.exercise import exercises_of
from srm_drill.record.storage import load_record

pytestmark = pytest.mark.parametrize("system", READERS)


def exported(tmp_path, system, type_id, settings):
    """The one problem of a drill, and its parts as the system has them."""
    folder, _ = make_from(tmp_path, f'[[problem]]\ntype = "{type_id}"\n{settings}')
    drill = load_record(folder)
    return exercises_of(drill, drill.sheets[0])[0], parts_of(READERS[system](folder)[1, 1])


def right_answers(part):
    return [answer.text for answer in part.answers if answer.is_right]


def test_a_total_from_a_weight_of_four_or_more_decimals_is_right(tmp_path, system):
    _, parts = exported(
        tmp_path, system, "balanced-weights", 'given = { class-counts = "390,260" }'
    )
    # 390 times 5/6, 0.8333, 0.83333 and 0.833333; then 0.833, 0.8334 and no work at all.
    assert right_answers(parts[2]) == ["325.0000", "324.9870", "324.9987", "324.9999"]
    assert not any(map(parts[2].accepts, ("324.8700", "325.0260", "324.9900")))


def test_a_key_rounded_to_five_decimals_is_right_though_it_lies_half_way(tmp_path, system):
    _, parts = exported(tmp_path, system, "ordinary-vote", 'given = { counts = "2,15" }')
    tried = ("0.1176", "0.11765", "0.117647", "0.1177", "0.118")
    assert [parts[0].accepts(typed) for typed in tried] == [True, True, True, False, False]


def test_each_value_of_a_recurrence_may_come_from_the_rounded_one_before(tmp_path, system):
    given = 'given = { series = "52,58,55,61,57,64,60,66", weight = "0.85", start = "48" }'
    exercise, parts = exported(tmp_path, system, "exponential-smoothing", given)
    marks = mark_problem(exercise, rounded_sheet(exercise, exercise.working, 4))
    assert {mark.verdict for mark in marks} == {"right"}
    assert any(mark.typed != exercise.shown_key(at) for at, mark in enumerate(marks[:8]))
    assert all(part.accepts(mark.typed) for part, mark in zip(parts, marks, strict=True))


def test_a_list_of_sets_does_not_tell_the_size_of_the_right_one(tmp_path, system):
    exercise, parts = exported(tmp_path, system, "dendrogram", 'case = "reading"')
    texts = [Page(answer.text).text for answer in parts[1].answers]
    assert (len(set(texts)), texts[:3]) == (2**8, ["none", "A", "B"])
    assert right_answers(parts[1]) == [exercise.shown_key(1)]
