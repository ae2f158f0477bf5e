"""One page that marks itself offline, with numbers that no handed-out sheet has."""

from typing import Any

from msgspec import json

from srm_drill.compose.question import marking_rule
from srm_drill.core import limits
from srm_drill.core.errors import listed, problem_numbers
from srm_drill.export.job import Files, Job
from srm_drill.export.quiz_course import course_page
from srm_drill.export.quiz_packs import packs, repeats, shared_data
from srm_drill.export.web_page import web_layout
from srm_drill.record.drill import Pool
from srm_drill.record.exercise import Exercise
from srm_drill.render.layout import is_replaceable


def files(job: Job) -> Files:
    drill = job.drill
    own = [_without_copies(pool) for pool in drill.quiz_pools[: len(drill.slots)]]
    room = limits.QUIZ_PROBLEMS - sum(len(pool.problems) for pool in drill.course_pools)
    most = max(1, room // len(own))
    pools = [Pool(pool.slot, pool.problems[:most]) for pool in own if pool.problems]
    if drill.quiz_form == "drill":
        page = _drill_page(job, pools)
    else:
        page = course_page(job, [*pools, *drill.course_pools])
    if left_out := [pool.slot.number for pool in own if not pool.problems]:
        job.notes.append(
            f"quiz.html leaves out {problem_numbers(left_out)}, since every version that it could "
            "ask would give away an answer on a sheet."
        )
    if any(len(pool.problems) > most for pool in own):
        job.notes.append(
            f"To stay small, quiz.html has the first {most:,} versions of each problem."
        )
    if unused := [name for name in drill.templates if not is_replaceable(name)]:
        job.notes.append(
            f"quiz.html does not use your own {listed(unused)}. The scripts that mark answers "
            "always come from this release, so that they agree with `grade`."
        )
    yield "quiz.html", page.encode()


def _without_copies(pool: Pool) -> Pool:
    return Pool(pool.slot, tuple({json.encode(one): one for one in pool.problems}.values()))


def _drill_page(job: Job, pools: list[Pool]) -> str:
    drill, layout = job.drill, web_layout(job.drill)
    problems: list[dict[str, Any]] = []
    for number, pool in enumerate(pools, start=1):
        slot = pool.slot.renumbered(number)
        exercises = [Exercise(drill, slot, problem) for problem in pool.problems]
        problems.append(
            {
                "number": number,
                "title": exercises[0].title,
                "marks": float(slot.worth),
                "parts": len(slot.parts),
                "versions": len(exercises),
                # They keep their places, by which a browser has stored the student's work.
                "repeats": repeats(pool.problems),
                "packs": list(packs(layout, exercises)),
            }
        )
        job.progress("Writing the quiz", number, len(pools))
    return layout.render(
        "quiz-page.html.j2",
        title=drill.title,
        paper=drill.paper,
        rule=marking_rule(drill),
        data=shared_data(drill) | {"problems": problems},
    )
