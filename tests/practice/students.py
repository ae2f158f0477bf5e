"""Pretend students: what they type, and the problems that a seeded quiz will put to them."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from srm_drill.core.diagnosis import answer_table
from srm_drill.core.drill import OPTION_LETTERS
from srm_drill.core.exact import units_text
from srm_drill.generate.bank import Bank
from srm_drill.practice.dealing import paper_of_types

BANK = Bank()


def drawn(types, seed, problems=1, style=None):
    paper = paper_of_types(types.split(","), problems, style, seed, BANK)
    return [paper[index] for index in range(problems)]


def keys(posed):
    return [posed.shown_key(at) for at in range(len(posed.slot.parts))]


def _typed(posed, position, code):
    if posed.kind(position) == "number":
        return units_text(code)
    labels = OPTION_LETTERS if posed.problem.options else posed.problem.classes
    return " and ".join(label for at, label in enumerate(labels) if code >> at & 1) or "tie"


def mistaken(posed, position, mistake):
    """What a student who makes the mistake types, if that is wrong here."""
    diagnosed = answer_table(posed, position).diagnosed
    return next((_typed(posed, position, c) for c in diagnosed if mistake in diagnosed[c]), None)


def wrong(posed, position, nth=0):
    if posed.kind(position) == "number":
        return str(987654 + nth)
    accepted = answer_table(posed, position).accepted
    codes = (1, 2, 4 if posed.problem.options else 0)
    return _typed(posed, position, [code for code in codes if code not in accepted][nth])


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)


def flat(text):
    return " ".join(text.split())


def history_file():
    return Path(os.environ["SRM_DRILL_HOME"]) / "history.sqlite3"


def stored(query):
    with closing(sqlite3.connect(history_file())) as store, store:
        return store.execute(query).fetchall()
