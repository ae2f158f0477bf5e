"""Settling which type each problem of a recipe has, and on which topics."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from typing import NamedTuple

from msgspec.structs import replace

from srm_drill.bank.bank import Bank, spelled, spelled_ids
from srm_drill.bank.content import Statement
from srm_drill.bank.files import STATEMENTS
from srm_drill.bank.problem_type import QUOTING, each_of
from srm_drill.bank.recipe import Recipe, Request, listed_names
from srm_drill.core.errors import DrillError, listed
from srm_drill.generate.fixed_question import require_no_fixed_question
from srm_drill.generate.sheets import require_within_limits
from srm_drill.generate.stream import RandomStream


class Selected(NamedTuple):
    # Starts a message about it.
    where: str
    request: Request


@contextmanager
def blaming(where: str) -> Iterator[None]:
    try:
        yield
    except DrillError as error:
        raise DrillError(f"{where}{error}") from error


def selected(
    recipe: Recipe, bank: Bank, place: str, problems: int | None, stream: RandomStream
) -> list[Selected]:
    """One for each problem on a sheet. `problems` cuts the recipe short, or cycles through it."""
    entries = expanded(recipe, bank, place)
    count = len(entries) if problems is None else problems
    require_within_limits(1, count)
    if recipe.order != "as-written" and count < len(entries):
        # From all through the recipe, so that each topic keeps its share.
        start = stream.below(len(entries))
        entries = [entries[(start + at * len(entries)) // count] for at in range(count)]
    entries = list(islice(cycle(entries), count))
    used = Counter(request.type for _, request in entries)
    for at, (where, request) in enumerate(entries):
        if not request.type and not request.question:
            type_id = min(stream.shuffled(fitting_types(request, bank)), key=used.__getitem__)
            used[type_id] += 1
            entries[at] = Selected(where, replace(request, type=type_id))
    if recipe.order == "shuffled":
        entries = stream.shuffled(entries)
    elif recipe.order == "easy-first":
        entries.sort(key=lambda entry: _level(bank, entry.request))
    beside = _topics_beside([request for _, request in entries], bank)
    return [Selected(where, _on_topics(request, beside, bank)) for where, request in entries]


def _level(bank: Bank, request: Request) -> int:
    return bank.problem_type(request.type).level if request.type else 0


def expanded(recipe: Recipe, bank: Bank, place: str = "") -> list[Selected]:
    """Each problem of the recipe by itself, with its ids checked and properly spelled."""
    entries: list[Selected] = []
    for entry, request in enumerate(recipe.problem, start=1):
        with blaming(where := f"{place}, problem {entry}: " if place else ""):
            request = _checked(request, bank)
            requests = [request]
            if request.every:
                had = {earlier.type for _, earlier in entries}
                types = (name for name in fitting_types(request, bank) if name not in had)
                requests = [replace(request, type=name) for name in types]
        entries += [Selected(where, one) for one in requests for _ in range(request.count)]
    return entries


def _checked(request: Request, bank: Bank) -> Request:
    topics = tuple(map(bank.topic_id, listed_names(request.topic)))
    request = replace(request, type=spelled(request.type), topic=topics)
    if request.question:
        return request
    require_no_fixed_question(request)
    if not request.type:
        fitting_types(request, bank)
        return request
    kind = bank.problem_type(request.type)
    if request.kind or request.every:
        raise DrillError("`kind` and `every` go with a `topic`, in place of a `type`.")
    if topics and kind.poses not in QUOTING and set(topics).isdisjoint(each_of(kind.topics)):
        home = listed(each_of(kind.topics)) or "no topic"
        raise DrillError(f"{request.type} is not on {listed(topics, 'or')}. It is on {home}.")
    return request


def fitting_types(request: Request, bank: Bank) -> list[str]:
    topics = each_of(request.topic)
    if not topics:
        raise DrillError("Give a `type`, a `topic`, or a `question` of your own.")
    if types := bank.types_on(topics, request.kind):
        return types
    wanted = f"{request.kind} question" if request.kind else "problem type"
    raise DrillError(f"The bank has no {wanted} on {listed(topics, 'or')}.")


def _topics_beside(requests: Sequence[Request], bank: Bank) -> tuple[str, ...]:
    """What the sheet is about: a topic that all its other problems share, or else all of theirs."""
    kinds = ((r, bank.problem_type(r.type) if r.type else None) for r in requests)
    topics = [
        named
        for request, kind in kinds
        if not (kind and kind.poses in QUOTING)
        if (named := each_of(request.topic or (kind.topics if kind else ())))
    ]
    shared = [name for name in bank.topics if topics and all(name in named for named in topics)]
    return tuple(shared[-1:] or dict.fromkeys(named[0] for named in topics))


def _on_topics(request: Request, beside: Sequence[str], bank: Bank) -> Request:
    """With the topics that the problem counts toward, which are those that it may quote from."""
    if request.question:
        return request
    kind, named = bank.problem_type(request.type), each_of(request.topic)
    if kind.poses not in QUOTING:
        own = (topic for topic in named or beside if topic in each_of(kind.topics))
        return replace(request, topic=tuple(own)[:1])
    known = bank.entries(STATEMENTS, Statement) if request.statements else {}
    pinned = [known[name].topic for name in listed_names(request.statements) if name in known]
    cases = [kind.cases[name] for name in spelled_ids(request.case) if name in kind.cases]
    of_cases = [topic for case in cases for topic in each_of(case.settings.get("topic", ()))]
    quotable = bank.headings[request.type].topics
    on_exam = [name for name, topic in bank.topics.items() if topic.weight]
    topics = (
        [*pinned, *of_cases]
        or named
        or [topic for topic in beside if topic in quotable]
        or each_of(kind.usual_topic)
        or on_exam
    )
    return replace(request, topic=tuple(dict.fromkeys(topics)))
