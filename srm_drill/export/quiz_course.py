"""The quiz as a whole course: lessons, practice by topic, and mock exams."""

from collections.abc import Sequence
from html import escape
from math import ceil
from typing import Any

from msgspec.structs import replace

from srm_drill.answers.marking import mark_problem
from srm_drill.compose.course import Course, Page
from srm_drill.compose.question import written_rule
from srm_drill.export.job import Job, Mock
from srm_drill.export.quiz_packs import VERSIONS_IN_A_PACK, packed, packs, repeats, shared_data
from srm_drill.export.web_page import HTML, web_layout
from srm_drill.record.drill import Drill, Pool
from srm_drill.record.exercise import Exercise

_NO_TOPIC = "Other questions"
# A question's id, by which a browser stores the work on it, and the question.
_Questions = list[tuple[str, Exercise]]


def course_page(job: Job, pools: Sequence[Pool]) -> str:
    drill, layout = job.drill, web_layout(job.drill)
    course = job.course or Course({}, {}, {}, ())
    questions = _questions(drill, pools)
    exercises = [exercise for _, exercise in questions]
    written = []
    for pack in packs(layout, exercises):
        written.append(pack)
        job.progress("Writing the quiz", len(written), ceil(len(exercises) / VERSIONS_IN_A_PACK))
    skills = _skills(course, exercises)
    data = shared_data(drill) | {
        "title": drill.title,
        "opensAsExam": drill.quiz_form == "exam",
        "topics": _topics(course, exercises),
        "skills": list(skills.values()),
        "questions": _question_data(questions, {key: at for at, key in enumerate(skills)}),
        "packs": written,
        "mock": _mock(job.mock or Mock(1, {}), exercises),
        "lessons": [
            {"id": name, "title": lesson.title, "topic": lesson.topic, "summary": lesson.summary}
            | {"minutes": lesson.minutes, "pack": packed(_page_html(lesson.page))}
            for name, lesson in course.lessons.items()
        ],
        "formulas": [
            {"id": topic, "title": page.title, "pack": packed(_page_html(page))}
            for topic, page in course.formulas.items()
        ],
        "tables": [{"title": p.title, "pack": packed(_page_html(p))} for p in course.tables],
    }
    rule = written_rule(exercises)
    return layout.render(
        "course.html.j2", title=drill.title, paper=drill.paper, rule=rule, data=data
    )


def _questions(drill: Drill, pools: Sequence[Pool]) -> _Questions:
    found: _Questions = []
    for pool in pools:
        # A course's questions have no numbers, so a part goes by its letter.
        parts = tuple(replace(part, id=part.id.lstrip("0123456789")) for part in pool.slot.parts)
        slot, skipped = replace(pool.slot, parts=parts), set(repeats(pool.problems))
        found += (
            (f"{slot.number}.{at}", Exercise(drill, slot, problem))
            for at, problem in enumerate(pool.problems)
            if at not in skipped
        )
    # Questions that are alike compress best side by side.
    return sorted(found, key=lambda pair: (_skill_key(pair[1]), pair[1].slot.cases))


def _skill_key(exercise: Exercise) -> tuple[str, str, str]:
    """A skill is a type of problem, or the statements of one lesson."""
    if statements := exercise.statements:
        return exercise.topic, "", statements[0].lesson
    return exercise.topic, exercise.slot.type, ""


def _skills(course: Course, exercises: Sequence[Exercise]) -> dict[object, dict[str, Any]]:
    """In the order of the lessons, each of which has its statements last."""
    places = {name: at for at, name in enumerate(course.lessons)}
    skills, order = {}, {}
    for key, exercise in {_skill_key(e): e for e in exercises}.items():
        topic, type_id, lesson = key
        title, level = exercise.title, exercise.drill.content.types[exercise.slot.type].level
        if type_id:
            teaching = [name for name, page in course.lessons.items() if type_id in page.types]
            teaching.sort(key=lambda name: course.lessons[name].topic != topic)
            lesson = "".join(teaching[:1])
        elif lesson in course.lessons:
            title = f"Concepts: {course.lessons[lesson].title}"
        formulas = _formula_heading(course, topic, type_id, lesson)
        skills[key] = {"title": title, "topic": topic, "lesson": lesson, "formulas": formulas}
        order[key] = places.get(lesson, len(places)), not type_id, level
    return {key: skills[key] for key in sorted(skills, key=order.__getitem__)}


def _formula_heading(course: Course, topic: str, type_id: str, lesson: str) -> str:
    """Where the topic's formula sheet has the type's formulas, or else those of its lesson."""
    headings = course.formulas[topic].headings if topic in course.formulas else {}
    taught = course.lessons[lesson].types if lesson in course.lessons else ()
    return next((headings[name] for name in (type_id, *taught) if name in headings), "")


def _topics(course: Course, exercises: Sequence[Exercise]) -> list[dict[str, Any]]:
    others = dict.fromkeys(e.topic for e in exercises if e.topic not in course.topics)
    return [
        *({"id": name, "title": t.title, "weight": t.weight} for name, t in course.topics.items()),
        *({"id": name, "title": name or _NO_TOPIC, "weight": None} for name in others),
    ]


def _question_data(questions: _Questions, skills: dict[object, int]) -> list[dict[str, Any]]:
    numbers: dict[tuple[str, str], int] = {}

    def numbered(sort: str, names: Sequence[str]) -> list[int]:
        return [numbers.setdefault((sort, name), len(numbers)) for name in names]

    data = []
    for name, exercise in questions:
        parts, skill = len(exercise.slot.parts), skills[_skill_key(exercise)]
        entry: dict[str, Any] = {"id": name, "skill": skill, "parts": parts}
        if exercise.problem.options:
            entry |= {"key": exercise.shown_key(0), "mistakes": _mistakes_by_option(exercise)}
        if quoted := exercise.problem.quoted:
            ideas = [idea for item in exercise.statements for idea in item.ideas]
            entry |= {"quotes": numbered("quote", quoted), "ideas": numbered("idea", ideas)}
        data.append(entry)
    return data


def _mistakes_by_option(exercise: Exercise) -> dict[str, tuple[str, ...]]:
    """So that an exam can be handed in without unpacking its questions."""
    part = exercise.slot.parts[0].id
    marks = (mark_problem(exercise, {part: letter})[0] for letter in exercise.labels(0))
    return {mark.typed: mark.mistakes for mark in marks if mark.mistakes}


def _mock(mock: Mock, exercises: Sequence[Exercise]) -> dict[str, Any]:
    """Each draw is so many questions from among some, which are given by their places."""
    choices = [(at, exercise) for at, exercise in enumerate(exercises) if exercise.problem.options]
    draws = []
    for (topics, kind, type_id), count in mock.counts.items():
        among = [
            at
            for at, e in choices
            if (e.topic in topics or not topics) and type_id in ("", e.slot.type)
            if kind in (None, "concept" if _is_concept(e) else "calculation")
        ]
        draws.append({"count": min(count, len(among)), "among": among})
    if not mock.counts:
        by_slot: dict[int, list[int]] = {}
        for at, exercise in choices:
            by_slot.setdefault(exercise.slot.number, []).append(at)
        draws = [{"count": 1, "among": by_slot[number]} for number in sorted(by_slot)]
    return {"minutesEach": mock.minutes_each, "isShuffled": bool(mock.counts), "draws": draws}


def _is_concept(exercise: Exercise) -> bool:
    return bool(exercise.drill.content.types[exercise.slot.type].poses)


def _page_html(page: Page) -> str:
    return "".join(
        "<section>"
        + (f"<h3>{escape(section.heading)}</h3>" if section.heading else "")
        + f"{HTML.blocks(section.blocks)}</section>"
        for section in page.sections
    )
