"""Pretend students: what they type, and the problems that a seeded quiz will put to them."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from srm_drill.answers.diagnosis import answer_table
from srm_drill.bank.bank import Bank
from srm_drill.core.exact import units_text
from srm_drill.practice.dealing import chosen_paper
from srm_drill.record.drill import OPTION_LETTERS

BANK = Bank()


def mock_exam(problems, seed, bank):
    return chosen_paper(bank, (), (), problems, None, seed, exam=True)


def drawn(types, seed, problems=1, style=None):
    paper = chosen_paper(BANK, types.split(","), (), problems, style, seed)
    return [paper[index] for index in range(problems)]


def keys(exercise):
    return [exercise.shown_key(at) for at in range(len(exercise.slot.parts))]


def _typed(exercise, position, code):
    if exercise.kind(position) == "number":
        return units_text(code)
    labels = OPTION_LETTERS if exercise.problem.options else exercise.problem.classes
    return " and ".join(label for at, label in enumerate(labels) if code >> at & 1) or "tie"


def mistaken(exercise, position, mistake):
    """What a student who makes the mistake types, if that is wrong here."""
    diagnosed = answer_table(exercise, position).diagnosed
    return next((_typed(exercise, position, c) for c in diagnosed if mistake in diagnosed[c]), None)


def wrong(exercise, position, nth=0):
    if exercise.kind(position) == "number":
        return str(987654 + nth)
    accepted = answer_table(exercise, position).accepted
    codes = (1, 2, 4 if exercise.problem.options else 0)
    return _typed(exercise, position, [code for code in codes if code not in accepted][nth])


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)


def flat(text):
    return " ".join(text.split())


def history_file():
    return Path(os.environ["SRM_DRILL_HOME"]) / "history.sqlite3"


def stored(query):
    with closing(sqlite3.connect(history_file())) as store, store:
        return store.execute(query).fetchall()
