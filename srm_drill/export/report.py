"""The class report: one offline page that opens with what to teach again. It names no student."""

from html import escape

from srm_drill.core.errors import counted, problem_numbers
from srm_drill.core.exact import marks_text
from srm_drill.export.report_advice import Advice, case_text, type_title
from srm_drill.export.report_parts import (
    bar,
    figure,
    histogram,
    percent,
    signed_bar,
    table,
    tiles,
    with_note,
)
from srm_drill.export.report_sections import by_section
from srm_drill.grading.losses import DEDUCTED, NAMED, Losses, class_losses
from srm_drill.grading.results import ClassResults
from srm_drill.grading.statistics import (
    SHEETS_FOR_DISCRIMINATION,
    SHEETS_FOR_RELIABILITY,
    Item,
    Statistics,
    class_statistics,
    counted_slots,
)
from srm_drill.record.drill import Drill
from srm_drill.render.layout import Layout

_MISTAKES_SHOWN = 10
_CAUSES = {
    NAMED: "A named mistake",
    "wrong": "Wrong, with no known cause",
    "follow-through": "An earlier error carried forward",
    "blank": "Left blank",
    "unreadable": "Unreadable",
    DEDUCTED: "Taken off by you",
}
_ITEM_HEADINGS = ("Marks earned", "Discrimination")


def class_report(results: ClassResults) -> bytes:
    sections = {}
    if results.sheets and results.possible:
        statistics, losses = class_statistics(results), class_losses(results)
        advice = Advice(results, statistics, losses)
        sections = {
            "hardest": advice.hardest(),
            "scores": _scores(results, statistics),
            "reliability": _reliability(results, statistics),
            "by_section": by_section(results, statistics.scores.deviation),
            "problems": _problems(results, statistics),
            "cases": _cases(results.drill, statistics),
            "losses": _causes(losses),
            "mistakes": _mistakes(results.drill, losses),
            "lessons": advice.lessons(),
        }
    page = Layout(results.drill.templates).render(
        "report.html.j2",
        title=results.drill.title,
        summary=_summary(results),
        sections=sections,
        fewest=SHEETS_FOR_DISCRIMINATION,
    )
    return page.encode()


def _summary(results: ClassResults) -> str:
    handed_in, made = len(results.sheets), len(results.sheets) + len(results.absent())
    sentences = [
        f"{handed_in:,} of {counted(made, 'sheet')} marked, out of {marks_text(results.possible)}."
    ]
    if handed_in < made:
        sentences.append("Absent students are left out, not counted as zero.")
    if results.void:
        sentences.append(f"Void, and left out: {problem_numbers(results.void)}.")
    if results.attention:
        sentences.append(
            f"Grading listed {counted(len(results.attention), 'thing')} for your attention, "
            "so these figures may yet change."
        )
    return " ".join(sentences)


def _scores(results: ClassResults, statistics: Statistics) -> str:
    scores, possible = statistics.scores, float(results.possible)
    shown = {
        "Mean": scores.mean,
        "Median": scores.median,
        "Lowest": scores.lowest,
        "Highest": scores.highest,
    }
    figures = [(name, figure(marks), percent(marks / possible)) for name, marks in shown.items()]
    if scores.deviation is not None:
        figures.append(("Standard deviation", figure(scores.deviation), "marks"))
    return tiles(figures) + histogram(scores.bands)


def _reliability(results: ClassResults, statistics: Statistics) -> str:
    if statistics.reliability is None:
        reason = "every sheet has the same total"
        if len(results.sheets) < SHEETS_FOR_RELIABILITY:
            reason = f"it needs at least {SHEETS_FOR_RELIABILITY} sheets"
        elif len(statistics.problems) < 2:
            reason = "it needs at least two problems"
        return f"<p>Reliability is not estimated: {reason}.</p>"
    alpha, error = statistics.reliability
    meaning = "low: use these totals as practice, not to rank students"
    if alpha >= 0.7:
        meaning = f"{'good' if alpha >= 0.8 else 'fair'}: the problems agree on who is strong"
    return (
        f"<p><strong>Reliability</strong> (Cronbach’s alpha) is {figure(alpha, 2)}, which is "
        f"{meaning}. The standard error of a student’s total is {figure(error)} marks.</p>"
    )


def _item_cells(item: Item) -> tuple[str, str]:
    return bar(item.difficulty, percent(item.difficulty)), signed_bar(item.discrimination)


def _problems(results: ClassResults, statistics: Statistics) -> str:
    rows = [
        (
            escape(f"{slot.number}. {type_title(results.drill, slot.type)}"),
            escape(slot.marks),
            *_item_cells(statistics.problems[slot.number]),
        )
        for _, slot in counted_slots(results)
    ]
    return table("Results by problem", ("Problem", "Out of", *_ITEM_HEADINGS), {"": rows})


def _cases(drill: Drill, statistics: Statistics) -> str:
    groups: dict[str, list[tuple[str, ...]]] = {}
    for type_id, cases in statistics.cases.items():
        groups.setdefault(type_title(drill, type_id), []).extend(
            (
                escape(case_text(drill, type_id, case)),
                f"{item.attempts:,}",
                *_item_cells(item),
            )
            for case, item in sorted(cases.items(), key=lambda pair: pair[1].difficulty)
        )
    return table("Results by case", ("Case", "Times set", *_ITEM_HEADINGS), groups)


def _causes(losses: Losses) -> str:
    lost = sum(losses.causes.values())
    if not lost:
        return "<p>No marks were lost.</p>"
    rows = [
        (_CAUSES[cause], figure(marks), bar(marks / lost, percent(marks / lost)))
        for cause, marks in sorted(losses.causes.items(), key=lambda pair: -pair[1])
        if marks
    ]
    return table("Marks lost, by cause", ("Cause", "Marks", "Share of all marks lost"), {"": rows})


def _mistakes(drill: Drill, losses: Losses) -> str:
    if not losses.mistakes:
        return "<p>No answer matched a named mistake.</p>"
    commonest = list(losses.mistakes.items())[:_MISTAKES_SHOWN]
    most = commonest[0][1].students
    rows = [
        (
            with_note(escape(drill.content.mistakes[name].name), problem_numbers(tally.problems)),
            figure(tally.answers),
            figure(tally.marks),
            bar(tally.students / most, figure(tally.students)),
        )
        for name, tally in commonest
    ]
    headings = ("Mistake", "Answers", "Marks lost", "Students")
    rarer = len(losses.mistakes) - len(commonest)
    rest = f"<p>Not shown: {counted(rarer, 'rarer mistake')}.</p>" if rarer else ""
    return table("The commonest mistakes", headings, {"": rows}) + rest
