"""The review after a mock exam: the score, each topic, and each question that was missed."""

from contextlib import suppress

from srm_drill.compose.question import question
from srm_drill.compose.solution import solution
from srm_drill.core.errors import counted
from srm_drill.practice.exam import Exam, clock_text
from srm_drill.practice.screen import BAD, Screen, Stop, command
from srm_drill.practice.tutor import name_mistakes
from srm_drill.render import terminal
from srm_drill.render.terminal_charts import bar


def review(screen: Screen, exam: Exam) -> None:
    right = {index for index, mark in exam.marks.items() if mark.verdict == "right"}
    questions = len(exam.paper)
    screen.heading("Results")
    screen.show("")
    blank = questions - len(exam.marks)
    screen.say(
        f"Time used: {clock_text(exam.seconds_used)} of {clock_text(exam.allowed)}."
        + (f" {counted(blank, 'question')} not answered." if blank else ""),
        "bold",
        lead=f"{len(right)} of {questions} right ({len(right) / questions:.0%}).",
    )
    if not exam.marks:
        return
    _wrong_answers(screen, exam, sorted(exam.marks.keys() - right))
    _topics(screen, exam, right)
    if screen.is_live:
        with suppress(Stop, KeyboardInterrupt):
            _solutions(screen, exam)


def _wrong_answers(screen: Screen, exam: Exam, wrong: list[int]) -> None:
    for index in wrong:
        exercise, mark = exam.paper[index], exam.marks[index]
        screen.show("")
        screen.say(
            f"You chose {mark.typed}; the answer is {exercise.shown_key(0)}.",
            BAD,
            lead=f"Question {index + 1} ({exercise.title}).",
        )
        name_mistakes(screen, exercise, mark.mistakes)


def _topics(screen: Screen, exam: Exam, right: set[int]) -> None:
    drill = exam.paper.drill
    by_type: dict[str, set[int]] = {}
    for index, slot in enumerate(drill.slots):
        by_type.setdefault(slot.type, set()).add(index)
    share = {type_id: len(asked & right) / len(asked) for type_id, asked in by_type.items()}
    weakest_first = sorted(share, key=share.__getitem__)
    rows = [
        (
            drill.content.types[type_id].title,
            f"{len(by_type[type_id] & right)} of {len(by_type[type_id])}",
            bar(share[type_id], 10),
            ", ".join(str(index + 1) for index in sorted(by_type[type_id] - right)),
        )
        for type_id in weakest_first
    ]
    header = [terminal.text(name) for name in ("Topic", "Right", "", "Missed")]
    cells = ([terminal.text(cell) for cell in row] for row in rows)
    screen.show("", terminal.table(header, cells, "lrll"), "")
    wrong = exam.marks.keys() - right
    score = f"{len(right)} of {len(drill.slots)} right. Your answers are saved."
    if weak := [type_id for type_id in weakest_first if by_type[type_id] & wrong]:
        screen.say(f"{score} To practice the weakest topic:")
        screen.say(f"srm-drill quiz --type {weak[0]}", indent=3)
    else:
        screen.say(score)


def _solutions(screen: Screen, exam: Exam) -> None:
    screen.show("")
    while typed := screen.ask("Type a question's number for its solution, or press Enter to end: "):
        if command(typed, ["quit", "finish"]):
            return
        if typed in map(str, range(1, len(exam.paper) + 1)):
            exercise = exam.paper[int(typed) - 1]
            screen.heading(f"Question {typed}: {exercise.title}")
            screen.five_choices(question(exercise))
            screen.show(terminal.blocks(solution(exercise)), "")
