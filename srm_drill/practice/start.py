"""From the options of `srm-drill quiz` to the kind of quiz that they ask for."""

import secrets
import time
from collections.abc import Sequence
from pathlib import Path

from srm_drill.authoring.opening import opened_bank
from srm_drill.bank.recipe import USUAL_PROBLEMS
from srm_drill.core import limits
from srm_drill.core.errors import DrillError
from srm_drill.practice.coach import Coach
from srm_drill.practice.dealing import chosen_paper
from srm_drill.practice.exam import MINUTES_PER_QUESTION, Exam
from srm_drill.practice.history import history_path, opened_history
from srm_drill.practice.learner import Learner, type_wording
from srm_drill.practice.quiz import practice
from srm_drill.practice.review import review
from srm_drill.practice.screen import Screen
from srm_drill.record.drill import Exercise, Style

_MOST_MINUTES = 10_000


def start_quiz(
    *,
    types: Sequence[str],
    topics: Sequence[str],
    problems: int | None,
    style: Style | None,
    exam: bool,
    minutes: float | None,
    seed: int | None,
    bank: Path | None,
) -> None:
    _require_sense(problems, style, exam, minutes, seed)
    questions = opened_bank(bank)
    seed = secrets.randbits(64) if seed is None else seed
    paper = None
    if types or topics or exam:
        paper = chosen_paper(questions, types, topics, problems, style, seed, exam=exam)
    count = len(paper) if paper else problems or USUAL_PROBLEMS
    screen = Screen()
    with opened_history(history_path()) as history:
        # Read in every kind of quiz, so that damage is met before any answer is given.
        history.latest(1)
        if paper is None:
            coach, wording = Coach(questions, style, seed), type_wording(questions)

            def adapted(index: int) -> Exercise:
                return coach.choose(Learner(history, wording, time.time()))

            practice(screen, history, count, adapted)
        elif exam:
            mock = Exam(screen, history, paper, minutes or MINUTES_PER_QUESTION * len(paper))
            mock.sit()
            review(screen, mock)
        else:
            practice(screen, history, count, paper.__getitem__)


def _require_sense(
    problems: int | None, style: Style | None, exam: bool, minutes: float | None, seed: int | None
) -> None:
    if problems is not None and not 1 <= problems <= limits.PROBLEMS_PER_SHEET:
        raise DrillError(
            f"A quiz can have 1 to {limits.PROBLEMS_PER_SHEET} problems, not {problems:,}."
        )
    if exam and style == "written":
        raise DrillError("A mock exam is five-choice, so --exam cannot go with --style written.")
    if minutes is not None and not exam:
        raise DrillError("Only a mock exam is timed, so --minutes needs --exam.")
    if minutes is not None and not 0 < minutes <= _MOST_MINUTES:
        raise DrillError(f"--minutes must be above 0 and at most {_MOST_MINUTES:,}.")
    if seed is not None and seed < 0:
        raise DrillError("The seed must be a whole number, 0 or more.")
