"""A progress report on the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from srm_drill.core.errors import counted, listed
from srm_drill.document.markup import filled
from srm_drill.document.nodes import Listing
from srm_drill.practice.learner import RECENT_PROBLEMS, STREAK_FOR_MASTERY
from srm_drill.practice.progress import ConceptProgress, Report, Run, TypeProgress
from srm_drill.practice.readiness import FEWEST_PROBLEMS, TopicProgress, percent_text
from srm_drill.practice.screen import word_table
from srm_drill.render.terminal import blocks, paragraph, table, text
from srm_drill.render.terminal_charts import bar

Row = TypeProgress | ConceptProgress
_WEAKEST_SHOWN = 6
_ROOM_FOR_BARS = 70
_STYLES = {"new": "dim", "weak": "red", "learning": "yellow", "mastered": "green", "due": "cyan"}
_STEADY_WITHIN = 0.1
_FEWEST_TO_COMPARE = 5


def _heading(title: str, words: str = "") -> list[RenderableType]:
    return ["", paragraph((words,), lead=title, style="bold")]


def _gauge(share: float, has_bars: bool) -> str:
    return f"{bar(share, 10)} {share:4.0%}" if has_bars else f"{share:4.0%}"


def _mastered(rows: Sequence[Row]) -> str:
    return f"{sum(row.status in ('mastered', 'due') for row in rows)} of {len(rows)}"


def _direction(trend: Sequence[Run]) -> str:
    if len(trend) < 2 or trend[-2].last - trend[-2].first + 1 < _FEWEST_TO_COMPARE:
        return "It is too early to say."
    change = trend[-1].score - trend[-2].score
    word = "Steady" if abs(change) < _STEADY_WITHIN else "Rising" if change > 0 else "Falling"
    return f"{word}: {trend[-1].score:.0%} on your last ten, after {trend[-2].score:.0%}."


def progress_screen(report: Report, width: int, *, in_full: bool) -> Iterator[RenderableType]:
    has_bars = width >= _ROOM_FOR_BARS
    if report.problems:
        yield from _score(report)
        yield ""
        yield _topics(report.topics, has_bars)
    elif report.has_unfinished_exam:
        yield paragraph(("Your mock exam will count here once it is handed in.",))
    else:
        yield text("You have not answered anything yet.")
    yield from _heading("What to do next")
    for number, step in enumerate(report.next, start=1):
        yield blocks([Listing(((f"{number}.", (step.why,)),))])
        yield paragraph((step.command,), style="bold cyan", indent=6)
    if report.problems or in_full:
        yield from _mastery(report, has_bars, in_full)
    if report.problems:
        yield from _heading("Trend.", _direction(report.trend))
        if in_full:
            runs = [
                (f"{run.first:,} to {run.last:,}", run.day, _gauge(run.score, has_bars))
                for run in report.trend
            ]
            yield word_table(("Problems", "Up to", "Score"), runs, "lll")
        yield from _mistakes(report)
        yield from _exams(report, has_bars)


def _score(report: Report) -> Iterator[RenderableType]:
    if not (score := report.estimate):
        words = (
            f"That takes {FEWEST_PROBLEMS} problems on the syllabus, from topics that make up half "
            "of the exam or more. One full mock exam is enough."
        )
        yield paragraph(
            (words,), lead="There is too little evidence to estimate a score.", style="bold"
        )
        return
    unseen = [f"“{row.title}”" for row in report.topics if row.weight and row.expected is None]
    interval = f"{score.level:.0%} interval: {score.low} to {score.high}"
    yield paragraph(
        (f"({interval})",),
        lead=f"Estimated score: {score.score} out of {score.out_of}",
        style="bold",
    )
    yield paragraph(
        (
            "This is what you would average on the mock exams here, going by your last "
            f"{score.problems} problems. One sitting can fall a few questions to either side. It "
            "is not a chance of passing: no results of the real exam stand behind it."
            + (f" It is partly a guess, with so little done on {listed(unseen)}." * bool(unseen)),
        )
    )


def _topics(topics: Sequence[TopicProgress], has_bars: bool) -> RenderableType:
    def expected(row: TopicProgress) -> str:
        if row.expected is None or row.low is None or row.high is None:
            return "too few" if row.weight else ""
        return f"{_gauge(row.expected, has_bars)} ({row.low * 100:.0f}–{row.high * 100:.0f})"

    rows = (
        (
            row.topic or "other",
            percent_text(row.weight) if row.weight else "no",
            f"{row.problems:,}",
            expected(row),
        )
        for row in topics
    )
    header = (
        ("Topic", "Of exam", "Problems", "You would get")
        if has_bars
        else ("Topic", "Exam", "Done", "You get")
    )
    return word_table(header, rows, "lrrl")


def _mastery(report: Report, has_bars: bool, in_full: bool) -> Iterator[RenderableType]:
    core = [row for row in report.types if row.core]
    yield from _heading(
        "Mastery.",
        f"{counted(report.answers, 'answer')} to {counted(report.problems, 'problem')}. You have "
        f"mastered {_mastered(report.types)} types, {_mastered(core)} core types (*), and the "
        f"concepts of {_mastered(report.concepts)} lessons. That takes {STREAK_FOR_MASTERY} "
        "problems in a row right unaided."
        + " `srm-drill progress --all` lists them all."
        * (not in_full),
    )
    rows: list[Row] = [*report.concepts, *report.types]
    if not in_full:
        weak = sorted(
            (r for r in rows if r.status == "weak"), key=lambda r: (r.mastery, -r.problems)
        )
        yield from ("", _skills("Weakest", weak[:_WEAKEST_SHOWN], has_bars)) if weak else ()
        return
    for topic in sorted(dict.fromkeys(map(_home, rows)), key=lambda topic: not topic):
        own = [row for row in rows if _home(row) == topic]
        yield from ("", _skills(topic or "any topic", own, has_bars))


def _home(row: Row) -> str:
    """A type that quotes statements is in every topic, and goes under none."""
    if isinstance(row, ConceptProgress):
        return row.topic
    return row.topics[0] if 0 < len(row.topics) < 3 else ""


def _name(row: Row) -> str:
    return (
        f"{row.lesson} concepts" if isinstance(row, ConceptProgress) else row.type + " *" * row.core
    )


def _skills(title: str, rows: Sequence[Row], has_bars: bool) -> RenderableType:
    cells = (
        (
            text(_name(row)),
            text(f"{row.problems:,}"),
            text(_gauge(row.mastery, has_bars) if row.problems else ""),
            text("due for review" if row.status == "due" else row.status, _STYLES[row.status]),
        )[: 4 if has_bars else 3]
        for row in rows
    )
    header = (title, "Done", "Mastery", "Status")[: 4 if has_bars else 3]
    return table([*map(text, header)], cells, "lrll")


def _mistakes(report: Report) -> Iterator[RenderableType]:
    span = counted(min(report.problems, RECENT_PROBLEMS), "problem")
    recurring = [mistake for mistake in report.mistakes if mistake.times > 1]
    if not recurring:
        yield from _heading("Recurring mistakes.", f"None in your last {span}.")
        return
    yield from _heading("Recurring mistakes", f"in your last {span}")
    for mistake in recurring:
        advice = ("Overcome since.",) if mistake.overcome else filled(mistake.fix)
        lead = f"{mistake.name} ({counted(mistake.times, 'problem')})."
        yield paragraph(advice, lead=lead, style="green" if mistake.overcome else "red", indent=3)


def _exams(report: Report, has_bars: bool) -> Iterator[RenderableType]:
    if report.exams:
        yield from _heading("Mock exams")
        rows = [
            (
                e.day,
                str(e.answered),
                f"{e.right} of {e.questions}",
                _gauge(e.right / e.questions, has_bars),
            )
            for e in report.exams
        ]
        yield word_table(("Day", "Answered", "Right", "Score"), rows, "lrrl")
