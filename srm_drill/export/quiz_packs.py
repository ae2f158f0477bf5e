"""A quiz's problems as the page holds them: rendered, and compressed in packs."""

import zlib
from base64 import b64encode
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import json

from srm_drill.answers.diagnosis import MIXED_SCALES
from srm_drill.compose.help import feedback, hint, worked_part
from srm_drill.compose.question import Group, question
from srm_drill.compose.solution import solution
from srm_drill.export.quiz_marking import ask_data, part_data
from srm_drill.export.web_page import GRAMMAR, HTML, problem_html, vocabulary_data
from srm_drill.record.drill import Drill, Problem
from srm_drill.record.exercise import Exercise
from srm_drill.render.layout import Layout

# A pack stores its versions' shared wording once. The page unpacks only the pack that it shows, so
# a large pool opens as quickly as a small one.
VERSIONS_IN_A_PACK = 25


def packed(data: object) -> str:
    return b64encode(zlib.compress(json.encode(data))).decode()


def packs(layout: Layout, exercises: Sequence[Exercise]) -> Iterable[str]:
    for start in range(0, len(exercises), VERSIONS_IN_A_PACK):
        yield packed([_version(layout, e) for e in exercises[start : start + VERSIONS_IN_A_PACK]])


def shared_data(drill: Drill) -> dict[str, Any]:
    return {
        # Progress that a browser kept for an earlier quiz of the sheets must not carry over.
        "drill": f"{drill.id}-own" if drill.quiz else drill.id,
        "grammar": GRAMMAR,
        "mistakes": {
            name: {
                "name": text.name,
                "html": HTML.inline(feedback(drill.content, name, after_name=True)),
            }
            for name, text in drill.content.mistakes.items()
        },
        "mixedScales": MIXED_SCALES,
        "versionsInAPack": VERSIONS_IN_A_PACK,
    }


def repeats(problems: Sequence[Problem]) -> list[int]:
    """Where a question comes again, if only in another story or with its options shuffled."""
    first: dict[bytes, int] = {}
    asked = (json.encode((p.type, p.given, p.asked, p.planted, sorted(p.quoted))) for p in problems)
    return [at for at, one in enumerate(asked) if first.setdefault(one, at) != at]


def _version(layout: Layout, exercise: Exercise) -> dict[str, Any]:
    asked = question(exercise)
    return {
        "html": str(problem_html(layout, asked)),
        "vocabulary": vocabulary_data(exercise),
        "parts": [part_data(exercise, position) for position in range(len(exercise.slot.parts))],
        "asks": ask_data(exercise),
        "groups": [_help(exercise, group) for group in asked.groups],
        "solution": HTML.blocks(solution(exercise)),
    }


def _help(exercise: Exercise, group: Group) -> dict[str, str]:
    position = group.fields[0].position
    # A five-choice problem's working is its whole solution, which is stored already.
    working = [] if exercise.problem.options else worked_part(exercise, position)
    return {"hint": HTML.blocks(hint(exercise, position)), "working": HTML.blocks(working)}
