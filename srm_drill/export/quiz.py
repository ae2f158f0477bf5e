"""One page that marks itself offline, with numbers that no handed-out sheet has."""

import zlib
from base64 import b64encode
from typing import Any

from msgspec import json

from srm_drill.answers.diagnosis import answer_table
from srm_drill.compose.question import Group, marking_rule, question
from srm_drill.compose.solution import feedback, hint, key_text, solution, worked_part
from srm_drill.core.errors import problem_numbers
from srm_drill.export.job import Files, Job
from srm_drill.export.web_page import GRAMMAR, HTML, problem_html, vocabulary_data, web_layout
from srm_drill.record.drill import Drill, Exercise, Problem, Slot
from srm_drill.render.layout import Layout

# More would make a file too large to send, for versions that no student would reach.
MOST_PROBLEMS = 10_000
# Versions are compressed in packs, which stores their shared wording once. The page unpacks only
# the pack that it shows, so a large pool opens as quickly as a small one.
VERSIONS_IN_A_PACK = 25


def files(job: Job) -> Files:
    drill, layout = job.drill, web_layout(job.drill)
    most_versions = MOST_PROBLEMS // len(drill.slots)
    pools = [_distinct_versions(drill, at) for at in range(len(drill.slots))]
    problems: list[dict[str, Any]] = []
    for slot, pool in zip(drill.slots, pools, strict=True):
        if pool:
            shown = slot.renumbered(len(problems) + 1)
            problems.append(_problem(layout, drill, shown, pool[:most_versions]))
        job.progress("Writing the quiz", slot.number, len(pools))
    page = layout.render(
        "quiz.html.j2",
        title=drill.title,
        paper=drill.paper,
        rule=marking_rule(drill),
        data={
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
            "versionsInAPack": VERSIONS_IN_A_PACK,
            "problems": problems,
        },
    )
    if left_out := [slot.number for slot, pool in zip(drill.slots, pools, strict=True) if not pool]:
        job.notes.append(
            f"quiz.html leaves out {problem_numbers(left_out)}, since every version that it could "
            "ask would give away an answer on a sheet."
        )
    if any(len(pool) > most_versions for pool in pools):
        job.notes.append(
            f"To stay small, quiz.html has the first {most_versions:,} versions of each problem."
        )
    yield "quiz.html", page.encode()


def _distinct_versions(drill: Drill, at: int) -> list[Problem]:
    """Without repeats, since a student who has seen an answer must not be asked it again."""
    versions = drill.quiz[at] if drill.quiz else [sheet.problems[at] for sheet in drill.sheets]
    return list({json.encode(version): version for version in versions}.values())


def _problem(layout: Layout, drill: Drill, slot: Slot, pool: list[Problem]) -> dict[str, Any]:
    packs = (
        [
            _version(layout, Exercise(drill, slot, p))
            for p in pool[start : start + VERSIONS_IN_A_PACK]
        ]
        for start in range(0, len(pool), VERSIONS_IN_A_PACK)
    )
    return {
        "number": slot.number,
        "title": Exercise(drill, slot, pool[0]).title,
        "marks": float(slot.worth),
        "parts": len(slot.parts),
        "versions": len(pool),
        "packs": [b64encode(zlib.compress(json.encode(pack))).decode() for pack in packs],
    }


def _version(layout: Layout, exercise: Exercise) -> dict[str, Any]:
    asked = question(exercise)
    return {
        "html": str(problem_html(layout, asked)),
        "vocabulary": vocabulary_data(exercise),
        "parts": [_part(exercise, position) for position in range(len(exercise.slot.parts))],
        "groups": [_help(exercise, group) for group in asked.groups],
        "solution": HTML.blocks(solution(exercise)),
    }


def _part(exercise: Exercise, position: int) -> dict[str, Any]:
    # Codes are text, since JavaScript would round a long integer.
    accepted, diagnosed = answer_table(exercise, position)
    return {
        "kind": exercise.kind(position),
        "key": key_text(exercise, position),
        "accepted": [str(code) for code in accepted],
        "diagnosed": {str(code): mistakes for code, mistakes in diagnosed.items()},
    }


def _help(exercise: Exercise, group: Group) -> dict[str, str]:
    position = group.fields[0].position
    # A five-choice problem's working is its whole solution, which is stored already.
    working = [] if exercise.problem.options else worked_part(exercise, position)
    return {"hint": HTML.blocks(hint(exercise, position)), "working": HTML.blocks(working)}
