"""Where a student stands, as data: mastery by type, the trend, mistakes and what to do next."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from msgspec import Struct

from srm_drill.bank.bank import Bank
from srm_drill.practice.history import ExamScore, History, Outcome
from srm_drill.practice.learner import Learner, Status, mastery, type_wording

_RUN = 10
_RUNS_SHOWN = 6
_EXAMS_SHOWN = 3
_MISTAKES_SHOWN = 5
_STEPS_SHOWN = 3
_WEAK_CASE_BELOW = 0.5


class TypeProgress(Struct, frozen=True):
    type: str
    title: str
    core: bool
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


class NextStep(Struct, frozen=True):
    why: str
    command: str


class Report(Struct, frozen=True):
    answers: int
    problems: int
    types: list[TypeProgress]
    trend: list[Run]
    mistakes: list[Recurring]
    exams: list[PastExam]
    next: list[NextStep]


def progress_report(history: History, bank: Bank, now: float) -> Report:
    learner = Learner(history, type_wording(bank), now)
    counts = history.problems_by_type()
    types = [
        TypeProgress(
            type_id,
            learner.wording[type_id].title,
            bank.headings[type_id].core,
            counts.get(type_id, 0),
            round(standing.mastery, 2),
            standing.status,
        )
        for type_id, standing in learner.standings.items()
    ]
    mistakes = _recurring(learner, bank)
    return Report(
        history.answer_count(),
        sum(counts.values()),
        types,
        _trend(learner.recent),
        mistakes,
        [_past_exam(score) for score in history.exams(_EXAMS_SHOWN)],
        list(_next_steps(learner, types, mistakes))[:_STEPS_SHOWN],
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


def _recurring(learner: Learner, bank: Bank) -> list[Recurring]:
    """Those not yet overcome first. One made once and overcome since is not worth a line."""
    texts = bank.freeze(learner.wording).mistakes
    habits = [h for h in learner.habits if h.id in texts and (h.is_open or h.times > 1)]
    return [
        Recurring(h.id, texts[h.id].name, h.times, not h.is_open, texts[h.id].fix)
        for h in sorted(habits, key=lambda habit: not habit.is_open)[:_MISTAKES_SHOWN]
    ]


def _next_steps(
    learner: Learner, types: Sequence[TypeProgress], mistakes: Sequence[Recurring]
) -> Iterator[NextStep]:
    if not learner.recent:
        yield NextStep("Start with ten problems, from the easiest.", "srm-drill quiz")
        return
    if lasting := [m for m in mistakes if not m.overcome and m.times > 1]:
        why = f"“{lasting[0].name}” keeps coming up. The quiz brings back problems that test it."
        yield NextStep(why, "srm-drill quiz")
    if begun := [row for row in types if row.status in ("weak", "learning")]:
        row = min(begun, key=lambda row: row.mastery)
        yield NextStep(
            f"{row.title} is the least secure of the types that you have tried."
            + _weak_case(learner, row.type),
            f"srm-drill quiz --type {row.type} --problems 5",
        )
    if due := [row.type for row in types if row.status == "due"]:
        oldest = sorted(due, key=lambda type_id: -learner.standings[type_id].rested)[:2]
        yield NextStep(
            "Check that what you mastered has stayed with you.",
            f"srm-drill quiz --type {','.join(oldest)} --problems {len(oldest)}",
        )
    if new := [row for row in types if row.status == "new"]:
        why = f"The easiest type that you have not tried is “{new[0].title}”."
        yield NextStep(why, f"srm-drill quiz --type {new[0].type} --problems 3")
    elif all(row.status != "weak" for row in types):
        yield NextStep("No type is weak or untried. Sit a mock exam.", "srm-drill quiz --exam")


def _weak_case(learner: Learner, type_id: str) -> str:
    outcomes, described = learner.standings[type_id].outcomes, learner.wording[type_id].drawn_cases
    by_case = {
        case: mastery([o for o in outcomes if o.case == case])
        for case in described
        if any(o.case == case and o.credit < 1 for o in outcomes)
    }
    weakest = min(by_case, key=by_case.__getitem__, default=None)
    if weakest is None or by_case[weakest] >= _WEAK_CASE_BELOW:
        return ""
    return f" Its hardest case for you: {described[weakest].about}."
