"""The further problems that make a long drill's quiz a course: every case, in both styles."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from math import ceil

from msgspec.structs import replace

from srm_drill.bank.problem_type import QUOTING
from srm_drill.bank.recipe import Request
from srm_drill.core import limits
from srm_drill.core.progress import Progress, unwatched
from srm_drill.generate.dealing import Secrets, SlotDealer, with_key
from srm_drill.generate.problem import Undrawable, signature
from srm_drill.generate.slots import planned_slot
from srm_drill.record.drill import Drill, Pool, Problem, Slot, Style

# About as many as a question quotes, so that each round of versions quotes each statement once.
_STATEMENTS_A_QUESTION = 4
# Practice is written. Five choices are for mock exams, which use up fewer.
_WRITTEN_FOR_EACH_CHOICE = 2


def with_course_pools(drill: Drill, progress: Progress = unwatched) -> Drill:
    """The drill with pools that keep step with the versions of its own problems in its quiz."""
    if drill.quiz_form != "course" or not (any(drill.quiz) or drill.is_only_a_quiz):
        return drill
    pools = list(drill.course_pools or (Pool(slot) for slot in _further_slots(drill)))
    own = drill.quiz_pools[: len(drill.slots)]
    most = limits.QUIZ_PROBLEMS // (2 * (len(own) + len(pools)))
    versions = min(most, max(len(pool.problems) for pool in own))
    secrets = Secrets(drill.handed_out)
    statements = Counter(s.topic for s in secrets.left_of(drill.content).statements.values())
    sharing = Counter(pool.slot.topics for pool in pools if _quotes(drill, pool.slot))
    seen = {signature(problem) for pool in (*own, *pools) for problem in pool.problems}
    quoting: dict[tuple[str, ...], list[Problem]] = {topics: [] for topics in sharing}
    for at, pool in enumerate(pools):
        slot, wanted, a_round = pool.slot, versions, 0
        if _quotes(drill, slot):
            a_round = ceil(statements[slot.topics[0]] / _STATEMENTS_A_QUESTION)
            wanted = ceil(versions * a_round / sharing[slot.topics])
        elif slot.style == "choice" and not drill.content.types[slot.type].poses:
            wanted = ceil(versions / _WRITTEN_FOR_EACH_CHOICE)
        dealer = SlotDealer(drill, slot, secrets, for_quiz=True)
        earlier = quoting[slot.topics] if a_round else []
        pools[at] = _filled(pool, dealer, wanted, seen, earlier, a_round)
        progress("Drawing the course", at + 1, len(pools))
    return replace(drill, course_pools=tuple(pools))


def _quotes(drill: Drill, slot: Slot) -> bool:
    return drill.content.types[slot.type].poses in QUOTING


def _filled(
    pool: Pool,
    dealer: SlotDealer,
    wanted: int,
    seen: set[Hashable],
    earlier: list[Problem],
    a_round: int,
) -> Pool:
    """Each question prefers statements that are new in its round of `earlier` ones."""
    problems, dealer.seen = list(pool.problems), seen
    earlier += problems
    # Nobody asked for this case in this style, so one that cannot be drawn is left out.
    with suppress(Undrawable):
        for index in range(len(problems), wanted):
            recent = earlier[len(earlier) - len(earlier) % a_round :] if a_round else earlier
            problem = next(dealer.candidates(index, recent, may_repeat=False), None)
            if a_round and not problem:
                # The last few statements of a round may make no new question.
                dealer.used_up.clear()
                problem = next(dealer.candidates(index, (), may_repeat=False), None)
            if not problem:
                break
            problems.append(with_key(dealer.drill, pool.slot, problem))
            earlier.append(problem)
    return Pool(pool.slot, tuple(problems))


def _further_slots(drill: Drill) -> Iterator[Slot]:
    had = {(slot.type, slot.topics, slot.style, slot.cases) for slot in drill.slots}
    number = len(drill.slots)
    for request in _requests(drill):
        is_posed = drill.content.types[request.type].poses
        styles: tuple[Style, ...] = ("choice",) if is_posed else ("written", "choice")
        for cases in _case_groups(drill, request):
            for style in styles:
                if (request.type, request.topic, style, cases) not in had:
                    with suppress(Undrawable):
                        alike = replace(request, case=cases)
                        yield planned_slot(drill, number + 1, alike, style, 0, "by-work")
                        number += 1


def _requests(drill: Drill) -> list[Request]:
    """Each drawn type once, or once for each topic if it quotes statements."""
    found: dict[tuple[str, tuple[str, ...]], None] = {}
    for slot in drill.slots:
        if not slot.fixed:
            each = [(topic,) for topic in slot.topics] if _quotes(drill, slot) else [slot.topics]
            found |= dict.fromkeys((slot.type, topics) for topics in each)
    return [Request(type_id, topic=topics) for type_id, topics in found]


def _case_groups(drill: Drill, request: Request) -> Sequence[tuple[str, ...]]:
    turns = range(len(drill.content.types[request.type].drawn_cases))
    return list(dict.fromkeys(planned_slot(drill, 0, request, "choice", n).cases for n in turns))
