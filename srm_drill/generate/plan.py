"""From a recipe to a drill with no sheets yet: its slots, and the content that they need."""

import secrets
from collections.abc import Sequence
from hashlib import sha256
from typing import cast, get_args

import msgspec
from msgspec.structs import replace

from srm_drill.bank.bank import Bank, spelled
from srm_drill.bank.problem_type import QUOTING, ProblemType, each_of
from srm_drill.bank.recipe import Recipe
from srm_drill.bank.variant import at_key
from srm_drill.core.errors import DrillError, suggestion
from srm_drill.generate.fixed_question import fixed_type
from srm_drill.generate.selection import Selected, blaming, selected
from srm_drill.generate.slots import planned_slot
from srm_drill.generate.stream import Purpose, RandomStream
from srm_drill.record.drill import Drill, Slot, Style

DEFAULT_TITLE = "Exam SRM practice"
# Problems that are all on so many topics are about none in particular.
_MANY_TOPICS = 3


def plan_drill(
    recipe: Recipe,
    bank: Bank,
    *,
    place: str = "",
    problems: int | None = None,
    style: Style | None = None,
    seed: int | None = None,
    title: str | None = None,
    made_for: object = None,
) -> Drill:
    """`place` names the recipe in messages. `problems` cuts it short or cycles through it.

    `made_for` is any data that tells this drill from another with its seed, title and problems,
    such as its students. It is None for practice that is never saved.
    """
    seed, title = checked_seed(seed), checked_title(title or recipe.title)
    requests = selected(recipe, bank, place, problems, RandomStream(seed, Purpose.TYPES))
    own_types: dict[str, ProblemType] = {}
    for at, (where, request) in enumerate(requests):
        if request.question:
            with blaming(where):
                own_types[name := f"own-question-{at + 1}"] = fixed_type(request)
            requests[at] = Selected(where, replace(request, type=name))
    quoting = (
        r for _, r in requests if not r.question and bank.problem_type(r.type).poses in QUOTING
    )
    quoted_topics = {topic for request in quoting for topic in request.topic}
    content = bank.freeze((request.type for _, request in requests), own_types, quoted_topics)
    content = replace(content, types={n: with_steps_solved(k) for n, k in content.types.items()})
    topics = [each_of(r.topic or content.types[r.type].topics) for _, r in requests]
    drill = Drill(
        id="",
        title=title or _usual_title(bank, topics),
        seed=str(seed),
        paper="letter",
        formats=(),
        templates={},
        content=content,
        slots=(),
    )
    if made_for is not None:
        asked = [(request, request.style or style or recipe.style) for _, request in requests]
        drill = replace(drill, salt=digest(drill.title, asked, made_for))
    slots: list[Slot] = []
    for number, (where, request) in enumerate(requests, start=1):
        with blaming(where):
            chosen = _style(request.style or style or recipe.style or "written")
            turn = sum(slot.type == request.type for slot in slots)
            slots.append(planned_slot(drill, number, request, chosen, turn, recipe.marks))
    identity = digest(drill.seed, drill.salt, drill.title, content, slots)
    return replace(drill, id=identity, slots=tuple(slots))


def checked_seed(seed: int | None) -> int:
    if seed is not None and seed < 0:
        raise DrillError("The seed must be a whole number, 0 or more.")
    return secrets.randbits(64) if seed is None else seed


def checked_title(title: str | None) -> str:
    if any("\ud800" <= character <= "\udfff" for character in title or ""):
        raise DrillError("The title has bytes that are not text. Type it again, or use a recipe.")
    return " ".join((title or "").split())


def _usual_title(bank: Bank, topics: Sequence[Sequence[str]]) -> str:
    """The title of a topic that all the problems share."""
    shared = [name for name in bank.topics if all(name in own for own in topics)]
    return bank.topics[shared[-1]].title if shared and len(shared) < _MANY_TOPICS else DEFAULT_TITLE


def with_steps_solved(kind: ProblemType) -> ProblemType:
    """With a formula for each step that is given as an equation, so that the record has one."""
    if not any(step.solves for step in kind.steps.values()):
        return kind
    from srm_drill.solver.symbolic import solved_for

    steps = dict(kind.steps)
    for name, step in kind.steps.items():
        if step.solves:
            with at_key(f"steps.{name}.solves"):
                steps[name] = replace(
                    step, formula=(*step.ways, solved_for(name, step.solves)), solves=""
                )
    return replace(kind, steps=steps)


def digest(*data: object) -> str:
    return sha256(msgspec.json.encode(data)).hexdigest()[:16]


def _style(text: str) -> Style:
    if spelled(text) not in get_args(Style):
        raise DrillError(f"There is no style {text!r}.{suggestion(text, get_args(Style))}")
    return cast(Style, spelled(text))
