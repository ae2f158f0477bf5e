"""Asking for one sheet's answers. The drill is not locked while a person types."""

import io
import sys
from pathlib import Path
from typing import Any

import click

from srm_drill.answers.marking import expected_form, mark_problem
from srm_drill.api.grading import chosen_paper, grade
from srm_drill.api.grading_run import Graded, open_papers
from srm_drill.class_files.ownership import describe
from srm_drill.class_files.papers import Papers
from srm_drill.cli.shared import progress_bars, tell
from srm_drill.compose.question import part_label
from srm_drill.core.errors import DrillError, argument, counted
from srm_drill.core.lock import locked
from srm_drill.grading.decisions import share
from srm_drill.grading.register import Unfinished
from srm_drill.grading.stored import load
from srm_drill.grading.submission import Paper
from srm_drill.record.drill import Drill
from srm_drill.record.exercise import Exercise, exercises_of
from srm_drill.record.storage import opened_drill
from srm_drill.render.plain import printable

_ERASE = "-"
_BACK = "back"


def grade_at_prompts(folder: Path, sheet: str | None, **options: Any) -> Graded:
    if options["follow_through"] is not None:
        share(options["follow_through"], "--follow-through")
    if isinstance(sys.stdin, io.TextIOWrapper):
        # A stray byte makes an answer unreadable, and it is asked again.
        sys.stdin.reconfigure(errors="replace")
    with opened_drill(folder) as drill:
        papers = open_papers(folder, drill)
        unfinished = load(Unfinished, folder, drill.id).typed
    paper = _ask_paper(papers) if sheet is None else chosen_paper(papers, sheet)
    stored, resumed = paper.submission(drill.part_ids), unfinished.get(paper.key, {})
    earlier = (stored.typed if stored else {}) | resumed
    typed = _ask_answers(folder, drill, paper, earlier, resumed)
    if not any((earlier | typed).values()) or not typed:
        raise DrillError(
            "No answers were typed, so nothing was marked. To mark a file, name it: "
            f"srm-drill grade {argument(folder)} FILE"
        )
    with progress_bars() as progress:
        graded = grade(folder, resumed | typed, sheet=paper.key, progress=progress, **options)
    _keep(folder, drill, paper.key, {})
    if unasked := drill.part_ids[len(typed) :]:
        graded.attention.append(
            f"The input ended at {unasked[0]}, with {counted(len(unasked), 'part')} "
            f"{'as before' if earlier else 'blank'}. To go on, run the command again."
        )
    return graded


def _read_line(prompt: str) -> str:
    """Raises EOFError if the input is closed."""
    click.echo(printable(prompt), nl=False, err=True)
    line = sys.stdin.readline() if sys.stdin else ""
    if not (line and sys.stdin.isatty()):
        tell("")
    if not line:
        raise EOFError
    return line.strip()


def _ask_paper(papers: Papers) -> Paper:
    # Piped lines are answers, and the first of them must not be taken for a code.
    while len(papers.people) > 1 and sys.stdin and sys.stdin.isatty():
        try:
            return chosen_paper(papers, _read_line("Sheet code: "))
        except DrillError as error:
            tell(str(error).removeprefix("--sheet: "))
        except EOFError:
            break
    return chosen_paper(papers, None)


def _ask_answers(
    folder: Path, drill: Drill, paper: Paper, earlier: dict[str, str], resumed: dict[str, str]
) -> dict[str, str]:
    """The answers up to where the input ended. Each is saved as soon as it is typed."""
    sheet = next(sheet for sheet in drill.sheets if sheet.code == paper.sheet)
    offered = earlier if sys.stdin and sys.stdin.isatty() else {}
    who = describe(sheet.code, paper.student or sheet.student)
    tell(f"Answers for {who}. Press Enter alone to leave a part blank.")
    tell(f"To correct the answer before, type {_BACK}.")
    if offered:
        tell(f"Where an earlier answer is in brackets, Enter keeps it and {_ERASE} erases it.")
    typed: dict[str, str] = {}
    places = [
        (exercise, at)
        for exercise in exercises_of(drill, sheet)
        for at in range(len(exercise.slot.parts))
    ]
    place = 0
    try:
        while place < len(places):
            (exercise, position), part = places[place], drill.part_ids[place]
            if position == 0:
                tell(f"\nProblem {exercise.slot.number}: {exercise.title}")
            answer = _ask_part(exercise, position, (offered | typed).get(part, ""))
            if answer is None:
                place = max(place - 1, 0)
            else:
                typed[part] = answer
                _keep(folder, drill, paper.key, resumed | typed)
                place += 1
    except EOFError:
        pass
    except KeyboardInterrupt:
        tell("\nNothing is marked yet. What you typed is kept: run the command again to go on.")
        raise
    tell("")
    return typed


def _ask_part(exercise: Exercise, position: int, offered: str) -> str | None:
    """The answer, or None to go back. A class that is named "back" is an answer."""
    part = exercise.slot.parts[position].id
    prompt = f"  {part} {part_label(exercise, position)}{f' [{offered}]' if offered else ''}: "
    while True:
        answer = _read_line(prompt) or offered
        if answer == _ERASE:
            return ""
        if mark_problem(exercise, {part: answer})[position].verdict != "unreadable":
            return answer
        if answer.lower() == _BACK:
            return None
        tell(f"  That is unreadable. Type {expected_form(exercise, position)}.")


def _keep(folder: Path, drill: Drill, key: str, typed: dict[str, str]) -> None:
    with locked(folder):
        unfinished = load(Unfinished, folder, drill.id)
        every = unfinished.typed | {key: typed}
        unfinished.typed = {one: kept for one, kept in every.items() if any(kept.values())}
        if unfinished.typed:
            unfinished.save(folder)
        else:
            (folder / Unfinished.NAME).unlink(missing_ok=True)
