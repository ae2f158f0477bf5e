"""A progress report on the terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import RenderableType

from srm_drill.core.errors import counted
from srm_drill.document.markup import filled
from srm_drill.practice.learner import RECENT_PROBLEMS, STREAK_FOR_MASTERY
from srm_drill.practice.progress import Report, Run, TypeProgress
from srm_drill.render.terminal import paragraph, table, text
from srm_drill.render.terminal_charts import bar

_STYLES = {"new": "dim", "weak": "red", "learning": "yellow", "mastered": "green", "due": "cyan"}
_STEADY_WITHIN = 0.1
_FEWEST_TO_COMPARE = 5


def _heading(title: str, words: str = "") -> list[RenderableType]:
    return ["", paragraph((words,), lead=title, style="bold")]


def _grid(header: Sequence[str], rows: Iterable[Sequence[str]], align: str) -> RenderableType:
    return table([text(name) for name in header], ([*map(text, row)] for row in rows), align)


def _gauge(share: float) -> str:
    return f"{bar(share, 10)} {share:4.0%}"


def _mastered(types: Sequence[TypeProgress]) -> str:
    return f"{sum(row.status in ('mastered', 'due') for row in types)} of {len(types)}"


def _direction(trend: Sequence[Run]) -> str:
    if len(trend) < 2 or trend[-2].last - trend[-2].first + 1 < _FEWEST_TO_COMPARE:
        return "It is too early to say."
    change = trend[-1].score - trend[-2].score
    word = "Steady" if abs(change) < _STEADY_WITHIN else "Rising" if change > 0 else "Falling"
    return f"{word}: {trend[-1].score:.0%} on your last ten, after {trend[-2].score:.0%}."


def progress_screen(report: Report) -> Iterator[RenderableType]:
    if not report.problems:
        yield text("You have not answered anything yet.")
    else:
        yield from _mastery(report)
        yield from _heading("Trend.", _direction(report.trend))
        runs = [
            (f"{run.first:,} to {run.last:,}", run.day, _gauge(run.score)) for run in report.trend
        ]
        yield _grid(("Problems", "Up to", "Score"), runs, "lll")
        yield from _mistakes(report)
        yield from _exams(report)
    yield from _heading("What to do next")
    for step in report.next:
        yield paragraph((step.why,), indent=3)
        yield paragraph((step.command,), style="bold cyan", indent=6)


def _mastery(report: Report) -> Iterator[RenderableType]:
    core = [row for row in report.types if row.core]
    yield paragraph(
        (
            f"{counted(report.answers, 'answer')} to {counted(report.problems, 'problem')}. "
            f"Mastered: {_mastered(report.types)} types, and {_mastered(core)} core types (*). "
            f"A type is mastered after {STREAK_FOR_MASTERY} problems in a row right unaided.",
        )
    )
    yield ""
    rows = (
        (
            text(f"{row.type}{' *' * row.core}"),
            text(f"{row.problems:,}"),
            text(_gauge(row.mastery) if row.problems else ""),
            text("due for review" if row.status == "due" else row.status, _STYLES[row.status]),
        )
        for row in report.types
    )
    yield table([text(name) for name in ("Type", "Problems", "Mastery", "Status")], rows, "lrll")


def _mistakes(report: Report) -> Iterator[RenderableType]:
    span = counted(min(report.problems, RECENT_PROBLEMS), "problem")
    if not report.mistakes:
        yield from _heading("Recurring mistakes.", f"None in your last {span}.")
        return
    yield from _heading("Recurring mistakes", f"in your last {span}")
    for mistake in report.mistakes:
        advice = ("Overcome since.",) if mistake.overcome else filled(mistake.fix)
        lead = f"{mistake.name} ({counted(mistake.times, 'problem')})."
        yield paragraph(advice, lead=lead, style="green" if mistake.overcome else "red", indent=3)


def _exams(report: Report) -> Iterator[RenderableType]:
    if report.exams:
        yield from _heading("Mock exams")
        rows = [
            (e.day, str(e.questions), str(e.answered), str(e.right), _gauge(e.right / e.questions))
            for e in report.exams
        ]
        yield _grid(("Day", "Questions", "Answered", "Right", "Score"), rows, "lrrrl")
