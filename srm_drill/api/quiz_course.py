"""What a course's page takes from the bank: its reading and its mock."""

import re
from collections import Counter

from srm_drill.bank.problem_type import each_of
from srm_drill.bank.recipe import load_recipe
from srm_drill.bank.recorded import RecordedBank
from srm_drill.export.job import Job, Mock
from srm_drill.generate.course import course
from srm_drill.generate.selection import expanded
from srm_drill.generate.sheets import Secrets
from srm_drill.practice.exam import MINUTES_PER_QUESTION
from srm_drill.practice.paper import EXAM_RECIPE
from srm_drill.record.drill import Exercise

_CLOCK = re.compile(r"(\d+):(\d\d)")
_DURATION = re.compile(r"(\d+(?:\.\d+)?) *([hm])", re.IGNORECASE)


def add_course(job: Job) -> None:
    drill, bank = job.drill, RecordedBank(job.drill.own_bank)
    topics = {
        Exercise(drill, pool.slot, problem).topic
        for pool in drill.quiz_pools
        for problem in pool.problems
    }
    job.course = course(bank, topics, Secrets(drill.handed_out))
    if drill.quiz_form == "exam":
        job.mock = Mock(_minutes_each(drill.front.time_limit, len(drill.slots)), {})
        return
    recipe, place = load_recipe(EXAM_RECIPE, bank)
    requests = [request for _, request in expanded(recipe, bank, place)]
    counts = Counter((each_of(request.topic), request.kind, request.type) for request in requests)
    job.mock = Mock(_minutes_each(recipe.time_limit, len(requests)), counts)


def _minutes_each(limit: int | str, questions: int) -> float:
    """From a recipe's time limit, which is minutes or words, or else the exam's own pace."""
    words = _CLOCK.sub(r"\1 h \2 m", f"{limit} m")
    spans = _DURATION.findall(words)
    minutes = sum(float(count) * (60 if unit in "hH" else 1) for count, unit in spans)
    return minutes / questions or MINUTES_PER_QUESTION
