"""The recipe that the options --type, --topic and --recipe come to."""

from collections.abc import Sequence
from itertools import cycle, islice
from math import ceil

from msgspec.structs import replace

from srm_drill.bank.bank import Bank, spelled
from srm_drill.bank.problem_type import QUOTING, each_of
from srm_drill.bank.recipe import (
    DEFAULT_RECIPE,
    USUAL_PROBLEMS,
    Recipe,
    Request,
    listed_names,
    load_recipe,
    minutes_in,
)
from srm_drill.core import limits
from srm_drill.core.errors import DrillError, listed

# Of the problems on a topic, every so many is a concept question.
_CONCEPT_EVERY = 3


def chosen_recipe(
    bank: Bank,
    types: Sequence[str] = (),
    topics: Sequence[str] = (),
    recipe: str | None = None,
    problems: int | None = None,
    style: str | None = None,
) -> tuple[Recipe, str, int | None]:
    """The recipe, the place to name in messages about it, and how many problems to take."""
    types = listed_names(types)
    topics = tuple(dict.fromkeys(map(bank.topic_id, listed_names(topics))))
    if types and recipe:
        raise DrillError("Choose the problems with --type or with --recipe, not both.")
    usual = max(USUAL_PROBLEMS, len(types)) if problems is None else problems
    if types:
        return Recipe(tuple(Request(type_id, topic=topics) for type_id in types)), "", usual
    if topics and not recipe:
        return _on_topics(bank, topics, usual, style), "", usual
    name = recipe or DEFAULT_RECIPE
    if len(topics) == 1 and (its_own := f"{spelled(name)}-{topics[0]}") in bank.ids("recipes"):
        name, topics = its_own, ()
    whole, place = load_recipe(name, bank)
    chosen = _kept_to(topics, whole, bank, place) if topics else whole
    # A time limit in the user's own file is meant for this very drill.
    if name.lower() in map(str.lower, bank.ids("recipes")):
        chosen = _at_the_pace_of(whole, chosen, problems)
    return chosen, place, problems


def _at_the_pace_of(whole: Recipe, chosen: Recipe, problems: int | None) -> Recipe:
    """With a time limit in proportion to the problems that are taken."""
    minutes, usual = minutes_in(whole.time_limit), sum(one.count for one in whole.problem)
    taken = problems or sum(one.count for one in chosen.problem)
    if not minutes or taken == usual or any(one.every for one in whole.problem):
        return chosen
    return replace(chosen, time_limit=ceil(minutes * taken / usual))


def _on_topics(bank: Bank, topics: Sequence[str], problems: int, style: str | None) -> Recipe:
    requests = []
    count = min(max(problems, 1), limits.PROBLEMS_PER_SHEET)
    for at, topic in enumerate(islice(cycle(topics), count)):
        is_concept = at // len(topics) % _CONCEPT_EVERY == _CONCEPT_EVERY - 1 and style != "written"
        request = Request(topic=topic, kind="concept" if is_concept else "calculation")
        requests.append(request if bank.types_on([topic], request.kind) else Request(topic=topic))
    return Recipe(tuple(requests), order="easy-first", marks="by-work")


def _kept_to(topics: Sequence[str], recipe: Recipe, bank: Bank, place: str) -> Recipe:
    kept = []
    for request in recipe.problem:
        own = tuple(map(bank.topic_id, listed_names(request.topic)))
        if request.type and not own:
            kind = bank.problem_type(spelled(request.type))
            own = tuple(topics) if kind.poses in QUOTING else each_of(kind.topics)
        if shared := tuple(topic for topic in own if topic in topics):
            kept.append(replace(request, topic=shared))
    if not kept:
        raise DrillError(f"{place} has no problem on {listed(topics, 'or')}.")
    return replace(recipe, problem=tuple(kept))
