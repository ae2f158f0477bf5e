"""From the options of `srm-drill quiz` to the kind of quiz that they ask for."""

import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from srm_drill.authoring.opening import opened_bank
from srm_drill.bank.bank import Bank, spelled_ids
from srm_drill.bank.recipe import USUAL_PROBLEMS, listed_names
from srm_drill.core import limits
from srm_drill.core.errors import DrillError, counted
from srm_drill.practice.exam import MINUTES_PER_QUESTION, Exam, is_same_exam
from srm_drill.practice.history import History, history_path, opened_history
from srm_drill.practice.learner import Learner
from srm_drill.practice.missed import questions_in
from srm_drill.practice.paper import Paper, chosen_paper
from srm_drill.practice.quiz import Quiz
from srm_drill.practice.review import Review
from srm_drill.practice.saved_exam import ExamOptions, SavedExam, unfinished_exam
from srm_drill.practice.screen import NOTE, Screen
from srm_drill.practice.skills import Syllabus
from srm_drill.practice.sources import Missed, coached
from srm_drill.record.drill import Style

_MOST_MINUTES = 10_000


def start_quiz(
    *,
    types: Sequence[str],
    topics: Sequence[str],
    problems: int | None,
    style: Style | None,
    exam: bool,
    missed: bool,
    minutes: float | None,
    seed: int | None,
    bank: Path | None,
) -> None:
    _require_sense(problems, style, exam, minutes, seed)
    if exam and missed:
        raise DrillError("A mock exam has new questions, so --exam cannot go with --missed.")
    questions = opened_bank(bank)
    topics = tuple(dict.fromkeys(map(questions.topic_id, listed_names(topics))))
    types = tuple(spelled_ids(types))
    for type_id in types:
        questions.problem_type(type_id)
    screen = Screen()
    with opened_history(history_path()) as history:
        # Read in every kind of quiz, so that damage is met before any answer is given.
        history.latest(1)
        if exam:
            own = str(bank.resolve()) if bank else None
            _mock_exam(screen, history, ExamOptions(types, topics, problems, minutes, seed, own))
            return
        seed = secrets.randbits(64) if seed is None else seed
        quiz = Quiz(screen, history, questions)
        if types and not missed:
            paper = chosen_paper(questions, types, topics, problems, style, seed)
            quiz.run(map(paper.__getitem__, range(len(paper))), lambda done: len(paper))
            return
        syllabus = Syllabus(questions)
        learner = Learner(syllabus, time.time(), history)
        most = problems or USUAL_PROBLEMS
        if missed:
            _missed_again(quiz, Missed(syllabus, learner, types, topics), most, style, seed)
        else:
            quiz.run(coached(syllabus, learner, topics, style, seed), lambda done: most, learner)


def _missed_again(quiz: Quiz, missed: Missed, most: int, style: Style | None, seed: int) -> None:
    if not missed.open():
        quiz.screen.say("No missed question is waiting. `srm-drill quiz` gives new ones.")
        return
    quiz.run(
        missed.again(style, seed),
        lambda done: min(most, done + questions_in(missed.open())),
        missed.learner,
    )
    left = questions_in(missed.open())
    quiz.screen.say(
        f"{counted(left, 'missed question')} still to put right." if left else "All are put right."
    )


def _paper(options: ExamOptions, seed: int) -> tuple[Bank, Paper]:
    bank = opened_bank(options.bank)
    paper = chosen_paper(
        bank, options.types, options.topics, options.problems, "choice", seed, exam=True
    )
    return bank, paper


def _resumed(screen: Screen, history: History, saved: SavedExam) -> tuple[Bank, Paper] | None:
    with suppress(DrillError):
        bank, paper = _paper(saved.options, saved.seed)
        if is_same_exam(saved, paper):
            return bank, paper
    saved.hand_in(history)
    screen.say(
        "Its questions have changed in the bank, or the bank has moved. It has been handed in as "
        "it stood, and `srm-drill progress` has its score. Here is a new one.",
        NOTE,
        lead="Your unfinished exam cannot be resumed.",
    )
    return None


def _mock_exam(screen: Screen, history: History, options: ExamOptions) -> None:
    saved = unfinished_exam(history, options)
    if saved and (resumed := _resumed(screen, history, saved)):
        bank, paper = resumed
    else:
        seed = secrets.randbits(64) if options.seed is None else options.seed
        bank, paper = _paper(options, seed)
        minutes = options.minutes or MINUTES_PER_QUESTION * len(paper)
        saved = SavedExam(options, seed, len(paper), minutes * 60)
    if Exam(screen, history, paper, saved).sit():
        Review(screen, bank, paper, saved).run()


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
