"""What a course's page takes from the bank: its reading and its mock."""

from collections import Counter

from srm_drill.bank.problem_type import each_of
from srm_drill.bank.recipe import load_recipe, minutes_in
from srm_drill.bank.recorded import RecordedBank
from srm_drill.export.job import Job, Mock
from srm_drill.generate.course import course
from srm_drill.generate.dealing import Secrets
from srm_drill.generate.selection import expanded
from srm_drill.practice.exam import MINUTES_PER_QUESTION
from srm_drill.practice.paper import EXAM_RECIPE
from srm_drill.record.exercise import Exercise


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
    """From a recipe's time limit, or else the exam's own pace."""
    return minutes_in(limit) / questions or MINUTES_PER_QUESTION
