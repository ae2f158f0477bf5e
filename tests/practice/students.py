"""Pretend students: what they type, and the problems that a seeded quiz will put to them."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from srm_drill.answers.diagnosis import answer_table
from srm_drill.answers.words import offered
from srm_drill.bank.bank import Bank
from srm_drill.core.exact import units_text
from srm_drill.practice.attempt import Attempt
from srm_drill.practice.paper import chosen_paper
from srm_drill.practice.skills import Syllabus

BANK = Bank()
SYLLABUS = Syllabus(BANK)


def mock_exam(problems, seed):
    return chosen_paper(BANK, (), (), problems, None, seed, exam=True)


def drawn(types, seed, problems=1, style=None):
    paper = chosen_paper(BANK, types.split(","), (), problems, style, seed)
    return [paper[index] for index in range(problems)]


def keys(exercise):
    return [exercise.shown_key(at) for at in range(len(exercise.slot.parts))]


def _typed(exercise, position, code):
    if exercise.kind(position) == "number":
        return units_text(code)
    picked = (label for at, label in enumerate(exercise.labels(position)) if code >> at & 1)
    return " and ".join(picked) or offered(exercise, position)[-1]


def mistaken(exercise, position, mistake):
    """What a student who makes the mistake types, if that is wrong here."""
    diagnosed = answer_table(exercise, position).diagnosed
    return next((_typed(exercise, position, c) for c in diagnosed if mistake in diagnosed[c]), None)


def wrong(exercise, position, nth=0):
    if exercise.kind(position) == "number":
        return str(987654 + nth)
    attempt = Attempt(exercise)
    answers = offered(exercise, position)
    return [one for one in answers if attempt.mark(position, one).verdict == "wrong"][nth]


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)


def flat(text):
    return " ".join(text.split())


def history_file():
    return Path(os.environ["SRM_DRILL_HOME"]) / "history.sqlite3"


def stored(query):
    with closing(sqlite3.connect(history_file())) as store, store:
        return store.execute(query).fetchall()
