"""What `grade` prints: one sheet part by part, or a summary of a class."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from textwrap import fill, indent, wrap

from srm_drill.answers.marking import FOLLOW_THROUGH_SHARE, Mark, expected_form
from srm_drill.api.grading_run import Graded
from srm_drill.class_files.ownership import describe
from srm_drill.core.errors import argument, counted, shortened
from srm_drill.core.exact import Fraction, marks_number, out_of
from srm_drill.grading.history import History
from srm_drill.grading.results import ClassResults, SheetResult, total
from srm_drill.record.exercise import Exercise

_WIDTH = 80
_MARGIN = " " * 7
_MISTAKES_SHOWN = 5
_EVENTS = {
    "read": "",
    "typed": "",
    "restored": ", restored",
    "moved": ", corrected to another student",
    "forgotten": "",
}


def screen(graded: Graded) -> str:
    results = graded.results
    if len(graded.sheets) == 1:
        sections = list(_one_sheet(results, graded.sheets[0]))
    else:
        sections = list(_class_summary(results)) if graded.sheets else []
    sections += [
        _terms(graded),
        _headed("Decisions:", decision_lines(graded.decisions)),
        _headed("Marks that moved:", _moves(graded)),
        _headed("Needs attention:", [f"- {line}" for line in graded.attention]),
        _headed("Wrote:", _files(graded)),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def decision_lines(decisions: list[str]) -> list[str]:
    return [f"{number}. {text}" for number, text in enumerate(decisions, start=1)]


def history_screen(history: History, folder: Path) -> str:
    lines = [f"Answers of {describe(history.sheet, history.student)}, in the order read:"]
    for step in history.steps:
        marks = "absent" if step.total is None else f"total {step.total:g}"
        lines += ["", f"{step.number}. {step.source}{_EVENTS[step.event]} ({marks})"]
        answers = "; ".join(
            f"{part}{'*' * (part in step.counting)}:\N{NBSP}{shortened(text, 24) or '(blank)'}"
            for part, text in step.typed.items()
        )
        wrapped = wrap(answers, _WIDTH - 3, break_on_hyphens=False)
        lines += ["   " + line.replace("\N{NBSP}", " ") for line in wrapped]
    command = f"srm-drill regrade {argument(folder)} --restore {argument(history.key)} N"
    return "\n".join([*lines, "", "* counts now. To go back to number N:", f"  {command}"])


def _headed(heading: str, lines: list[str]) -> list[str]:
    return [heading, *(f"  {line}" for line in lines)] if lines else []


def _percent(earned: Fraction, possible: Fraction) -> str:
    return f"{float(earned / possible):.0%}" if possible else "-"


def _one_sheet(results: ClassResults, result: SheetResult) -> Iterator[list[str]]:
    yield [f"{results.drill.title}: {describe(result.sheet.code, result.sheet.student)}"]
    for exercise, marks in results.problems(result):
        slot = exercise.slot
        void = slot.number in results.void
        score = "void" if void else out_of(total(marks), slot.worth)
        lines = [f"Problem {slot.number}: {exercise.title} ({score})"]
        for position, mark in enumerate(marks):
            lines += _part(
                exercise,
                marks[: position + 1],
                result.reasons.get(mark.id),
                mark.id in result.pictures,
            )
        yield lines
    earned, possible = result.earned, results.possible
    yield [f"Total: {out_of(earned, possible)} ({_percent(earned, possible)})"]


def _part(
    exercise: Exercise, marks: list[Mark], reason: str | None, is_scanned: bool
) -> Iterator[str]:
    """The lines for the last of these marks."""
    from srm_drill.compose.help import feedback
    from srm_drill.compose.keys import key_text
    from srm_drill.compose.question import part_label
    from srm_drill.render.plain import plain

    *earlier, mark = marks
    position, content = len(earlier), exercise.drill.content
    answer = shortened(mark.typed, 24)
    line = f"  {mark.id:<4} {mark.verdict:<14} {part_label(exercise, position)}"
    line += f": {answer}" if answer else ""
    yield line if mark.verdict == "right" else f"{line}  (key: {key_text(exercise, position)})"
    remarks = [
        f"{content.mistakes[name].name}, as above."
        if any(name in other.mistakes for other in earlier)
        else f"{plain(feedback(content, name))} ({name})"
        for name in mark.mistakes
    ]
    if mark.verdict == "follow-through":
        remarks.append("Worked correctly from an earlier wrong answer.")
    elif mark.verdict == "unreadable" and is_scanned:
        remarks.append("Waits for your review.")
    elif mark.verdict == "unreadable":
        remarks.append(f"Expected {expected_form(exercise, position)}.")
    if reason:
        remarks.append(f"Set to {marks_number(mark.earned)}. {reason}")
    for remark in remarks:
        yield indent(fill(remark, _WIDTH - len(_MARGIN), break_on_hyphens=False), _MARGIN)


def _class_summary(results: ClassResults) -> Iterator[list[str]]:
    drill, sheets = results.drill, results.sheets
    earned = sorted(result.earned for result in sheets)
    expected = len(sheets) + len(results.absent())
    mean = sum(earned, Fraction(0)) / len(earned)
    median = (earned[len(earned) // 2] + earned[(len(earned) - 1) // 2]) / 2
    heading = [
        f"{drill.title}: marked {len(sheets):,} of {counted(expected, 'sheet')}",
        f"Mean {float(mean):.1f} of {marks_number(results.possible)} "
        f"({_percent(mean, results.possible)}), median {marks_number(median)}, "
        f"lowest {marks_number(earned[0])}, highest {marks_number(earned[-1])}",
    ]
    if waiting := sum(not result.is_settled for result in sheets):
        heading.append(f"These figures may rise: the marks of {waiting:,} are not settled yet.")
    yield heading
    problems = []
    made: Counter[str] = Counter()
    for at, slot in enumerate(drill.slots):
        marks = [mark for result in sheets for mark in result.marks[at]]
        void = slot.number in results.void
        score = "void" if void else _percent(total(marks), slot.worth * len(sheets))
        problems.append(f"{slot.number:>3} {score:>5}  {drill.content.types[slot.type].title}")
        made.update([] if void else [name for mark in marks for name in mark.mistakes])
    yield _headed("Marks earned, by problem:", problems)
    yield _headed(
        "Commonest mistakes, by number of answers:",
        [
            f"{count:>5,}  {drill.content.mistakes[name].name} ({name})"
            for name, count in made.most_common(_MISTAKES_SHOWN)
        ],
    )


def _terms(graded: Graded) -> list[str]:
    """What carries over from earlier gradings."""
    lines = []
    if kept := len(graded.results.sheets) - len(graded.sheets):
        lines.append(f"The results include {counted(kept, 'sheet')} graded earlier.")
    if graded.follow_through != str(FOLLOW_THROUGH_SHARE):
        lines.append(f"The follow-through share of this drill is {graded.follow_through}.")
    return lines


def _moves(graded: Graded) -> list[str]:
    people = graded.results.drill.people
    return [
        f"{describe(code, student or people.get(code))}: {before:.10g} to "
        + ("absent" if after is None else f"{after:.10g}")
        for code, before, after, student in graded.moved
    ]


def _files(graded: Graded) -> list[str]:
    feedback = [path for path in graded.files if path.parent.name == "feedback"]
    lines = [str(path) for path in graded.files if path.parent.name != "feedback"]
    if feedback:
        lines.append(f"{feedback[0].parent} ({counted(len(feedback), 'file')})")
    return lines
