"""Where a student stands, as data: a score, topics, types, the trend, mistakes and next steps."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice

from msgspec import Struct

from srm_drill.bank.bank import Bank
from srm_drill.practice.estimate import PROBLEMS_USED
from srm_drill.practice.history import ExamScore, History, Outcome
from srm_drill.practice.learner import PROBLEMS_PER_SKILL, Learner, Standing, Status
from srm_drill.practice.next_steps import Adviser, NextStep
from srm_drill.practice.readiness import Score, TopicProgress, readiness
from srm_drill.practice.saved_exam import unfinished_exam
from srm_drill.practice.skills import CONCEPTS, Syllabus

_RUN = 10
_RUNS_SHOWN = 6
_EXAMS_SHOWN = 3
_MISTAKES_SHOWN = 5


class TypeProgress(Struct, frozen=True):
    type: str
    title: str
    core: bool
    problems: int
    mastery: float
    status: Status
    topics: tuple[str, ...]


class ConceptProgress(Struct, frozen=True):
    """The statements of one lesson, in whatever form of question."""

    lesson: str
    title: str
    topic: str
    problems: int
    mastery: float
    status: Status


class Run(Struct, frozen=True):
    """Consecutive problems, the day of the last, and the mean credit."""

    first: int
    last: int
    day: str
    score: float


class Recurring(Struct, frozen=True):
    id: str
    name: str
    times: int
    overcome: bool
    fix: str


class PastExam(Struct, frozen=True):
    day: str
    questions: int
    answered: int
    right: int


class Report(Struct, frozen=True):
    estimate: Score | None
    topics: list[TopicProgress]
    next: list[NextStep]
    answers: int
    problems: int
    types: list[TypeProgress]
    concepts: list[ConceptProgress]
    trend: list[Run]
    mistakes: list[Recurring]
    exams: list[PastExam]
    has_unfinished_exam: bool


def progress_report(history: History, bank: Bank, now: float) -> Report:
    syllabus = Syllabus(bank)
    learner = Learner(syllabus, now, history)
    by_topic = history.problems_by("topic")
    score, topics = readiness(history.latest(PROBLEMS_USED), by_topic, syllabus)
    unfinished = unfinished_exam(history)
    return Report(
        score,
        topics,
        Adviser(syllabus, learner, score, topics).steps(unfinished),
        history.answer_count(),
        sum(by_topic.values()),
        list(_types(history, bank, now)),
        list(_concepts(history, syllabus, learner)),
        _trend(learner.recent),
        list(islice(_mistakes(learner, bank), _MISTAKES_SHOWN)),
        [_past_exam(score) for score in history.exams(_EXAMS_SHOWN)],
        unfinished is not None,
    )


def _types(history: History, bank: Bank, now: float) -> Iterator[TypeProgress]:
    counts = history.problems_by("type")
    for name, heading in bank.headings.items():
        standing = Standing(history.latest(PROBLEMS_PER_SKILL, type=name), now)
        figures = counts.get(name, 0), round(standing.mastery, 2), standing.status
        yield TypeProgress(name, heading.title, heading.core, *figures, heading.topics)


def _concepts(history: History, syllabus: Syllabus, learner: Learner) -> Iterator[ConceptProgress]:
    counts = history.problems_by("skill")
    for name, skill in syllabus.skills.items():
        if name.startswith(CONCEPTS):
            standing = learner.standings[name]
            figures = counts.get(name, 0), round(standing.mastery, 2), standing.status
            yield ConceptProgress(
                name.removeprefix(CONCEPTS), skill.title, skill.topics[0], *figures
            )


def _day(moment: float) -> str:
    return datetime.fromtimestamp(moment).date().isoformat()


def _past_exam(score: ExamScore) -> PastExam:
    return PastExam(_day(score.time), score.questions, score.answered, score.right)


def _trend(recent: Sequence[Outcome]) -> list[Run]:
    """The latest problems in runs of ten, counted back from the last, oldest first."""
    ends = range(len(recent), 0, -_RUN)[:_RUNS_SHOWN]
    runs = [recent[max(0, end - _RUN) : end] for end in reversed(ends)]
    return [
        Run(
            run[0].place,
            run[-1].place,
            _day(run[-1].time),
            round(sum(o.credit * o.coverage for o in run) / sum(o.coverage for o in run), 2),
        )
        for run in runs
    ]


def _mistakes(learner: Learner, bank: Bank) -> Iterator[Recurring]:
    """Repeated ones first, and open before overcome. One made once is listed while open."""
    habits = (habit for habit in learner.habits() if habit.is_open or habit.times > 1)
    for habit in sorted(habits, key=lambda habit: (habit.times < 2, not habit.is_open)):
        type_id = habit.places[-1].type
        texts = bank.freeze([type_id]).mistakes if type_id in bank.headings else {}
        # In an exam, a type's name goes before an id that another type also has.
        if text := texts.get(habit.id) or texts.get(habit.id.removeprefix(f"{type_id}-")):
            yield Recurring(habit.id, text.name, habit.times, not habit.is_open, text.fix)
