"""Gathering a course, and drawing each lesson's example."""

from collections.abc import Iterable
from zlib import crc32

from srm_drill.bank.bank import Bank
from srm_drill.bank.problem_type import QUOTING
from srm_drill.bank.recipe import Recipe, Request
from srm_drill.compose.course import Course, LessonPage, lesson_page
from srm_drill.compose.formula_sheet import formula_page
from srm_drill.compose.tables import statistical_tables
from srm_drill.core.errors import DrillError
from srm_drill.generate.dealing import Secrets, SlotDealer
from srm_drill.generate.plan import plan_drill
from srm_drill.record.exercise import Exercise


def course(bank: Bank, topics: Iterable[str], secrets: Secrets | None = None) -> Course:
    """No lesson's example gives away any of the `secrets`."""
    wanted = set(topics)
    chosen = {name: topic for name, topic in bank.topics.items() if name in wanted}
    lessons = [name for name, lesson in bank.lessons.items() if lesson.topic in chosen]
    formulas = {name: formula_page(bank, name) for name in chosen}
    return Course(
        chosen,
        {name: lesson_with_example(bank, name, secrets) for name in lessons},
        {name: page for name, page in formulas.items() if page.sections},
        statistical_tables() if any(topic.weight for topic in chosen.values()) else (),
    )


def lesson_with_example(
    bank: Bank, lesson_id: str, secrets: Secrets | None = None, example: str = ""
) -> LessonPage:
    """`example` is the type to work, if not the lesson's usual one. It is the same each time."""
    lesson = bank.lessons[lesson_id]
    if not (type_id := example or lesson.example):
        return lesson_page(lesson, None)
    kind = bank.problem_type(type_id)
    own_case = lesson.example_case if type_id == lesson.example else ""
    case = own_case or next(iter(kind.drawn_cases))
    request = Request(type_id, case=case, topic=lesson.topic if kind.poses in QUOTING else ())
    drill = plan_drill(Recipe((request,)), bank, seed=crc32(lesson_id.encode()))
    try:
        problem = SlotDealer(drill, drill.slots[0], secrets).deal(0)
    except DrillError:
        if not secrets:
            raise
        return lesson_page(lesson, None)
    return lesson_page(lesson, Exercise(drill, drill.slots[0], problem))
