"""From a recipe to a drill with no sheets yet: its slots, and the content that they need."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import cycle, islice
from typing import cast, get_args

import msgspec
from msgspec.structs import replace

from srm_drill.answers.numerals import read_number
from srm_drill.bank.bank import Bank
from srm_drill.bank.content import Range
from srm_drill.bank.recipe import Recipe, Request, range_fault, typed_given
from srm_drill.core.errors import DrillError, listed, suggestion
from srm_drill.core.exact import Fraction
from srm_drill.formula.method import Method
from srm_drill.formula.working import Working
from srm_drill.generate.fairness import Traps
from srm_drill.generate.givens import own_problem
from srm_drill.generate.options import OPTIONS, as_choice, possible_questions
from srm_drill.generate.sheets import require_within_limits, with_key
from srm_drill.generate.stream import Purpose, RandomStream, drill_stream
from srm_drill.problems import problem_type
from srm_drill.problems.kinds import Computed, Conceptual, ProblemType, Unfair
from srm_drill.record.drill import (
    CHOICE,
    Drill,
    Exercise,
    Paper,
    Part,
    Problem,
    Slot,
    Style,
    part_id,
)

DEFAULT_TITLE = "Neighbor votes and class weights"
_MOST_MARKS = 1000


def _spelled(name: str) -> str:
    return "-".join(name.lower().replace("_", " ").split())


def plan_drill(
    recipe: Recipe,
    bank: Bank,
    *,
    place: str = "",
    problems: int | None = None,
    style: Style | None = None,
    seed: int | None = None,
    title: str | None = None,
    paper: Paper = "letter",
    formats: Sequence[str] = (),
    templates: Mapping[str, str] | None = None,
    made_for: object = None,
) -> Drill:
    """`place` names the recipe in messages. `problems` cuts it short or cycles through it.

    `made_for` is any data that tells this drill from another with its seed, title and problems,
    such as its students. It is None for practice that is never saved.
    """
    count = sum(request.count for request in recipe.problem) if problems is None else problems
    require_within_limits(1, count)
    if seed is not None and seed < 0:
        raise DrillError("The seed must be a whole number, 0 or more.")
    if title and any("\ud800" <= character <= "\udfff" for character in title):
        raise DrillError("The title has bytes that are not text. Type it again, or use a recipe.")
    entries = (
        (
            f"{place}, problem {entry}: " if place else "",
            replace(request, type=_spelled(request.type)),
        )
        for entry, request in enumerate(recipe.problem, start=1)
        for _ in range(request.count)
    )
    requests = list(islice(cycle(entries), count))
    for where, request in requests:
        with _blaming(where):
            problem_type(request.type)
    content, methods = bank.freeze(request.type for _, request in requests)
    drill = Drill(
        id="",
        title=" ".join((title or recipe.title or DEFAULT_TITLE).split()) or DEFAULT_TITLE,
        seed=str(secrets.randbits(64) if seed is None else seed),
        paper=paper,
        formats=tuple(formats),
        templates=dict(templates or {}),
        content=content,
        methods=methods,
        slots=(),
    )
    if made_for is not None:
        asked = [(request, request.style or style or recipe.style) for _, request in requests]
        drill = replace(drill, salt=_digest(drill.title, asked, made_for))
    slots = []
    for number, (where, request) in enumerate(requests, start=1):
        with _blaming(where):
            chosen = _style(request.style or style or recipe.style or "written")
            slots.append(_slot(drill, number, request, chosen))
    identity = _digest(drill.seed, drill.salt, drill.title, content, slots)
    return replace(drill, id=identity, slots=tuple(slots))


def _digest(*data: object) -> str:
    return sha256(msgspec.json.encode(data)).hexdigest()[:16]


@contextmanager
def _blaming(where: str) -> Iterator[None]:
    try:
        yield
    except DrillError as error:
        raise DrillError(f"{where}{error}") from error


def _style(text: str) -> Style:
    if _spelled(text) not in get_args(Style):
        raise DrillError(f"There is no style {text!r}.{suggestion(text, get_args(Style))}")
    return cast(Style, _spelled(text))


def _slot(drill: Drill, number: int, request: Request, style: Style) -> Slot:
    kind = problem_type(request.type)
    stream = drill_stream(drill, Purpose.SHAPES, number)
    slot = Slot(number, request.type, "choice", "1", (Part(part_id(number, 0), CHOICE),))
    if request.given is not None:
        slot = _own_slot(drill, replace(slot, style=style), request, stream)
    else:
        slot = _drawn_slot(drill, slot, request, kind, stream)
        if isinstance(kind, Computed) and style == "written":
            method = next(iter(kind.methods.values()))
            slot = replace(slot, style=style, parts=_parts(slot, method))
    return replace(slot, marks=str(_marks(request.marks) or len(slot.parts)))


def _marks(marks: str | float | None) -> Fraction | None:
    if marks is None:
        return None
    readings = read_number(str(marks))
    if len(readings) != 1 or not Fraction(1, 100) <= readings[0] <= _MOST_MARKS:
        raise DrillError(f"marks must be a number from 0.01 to {_MOST_MARKS:,}, not {marks!r}.")
    return readings[0]


def _parts(slot: Slot, method: Method) -> tuple[Part, ...]:
    sizes = {"class": slot.classes, "row": slot.rows}
    asked = [
        (ask.name, index)
        for ask in method.asks
        if not ask.choice_only
        for index in range(sizes.get(method.named[ask.name].per, 0)) or (None,)
    ]
    return tuple(Part(part_id(slot.number, at), *thing) for at, thing in enumerate(asked))


def _drawn_slot(
    drill: Drill, slot: Slot, request: Request, kind: ProblemType, stream: RandomStream
) -> Slot:
    ranges = _ranges(drill.content.wording[slot.type].ranges, request.ranges)
    named = request.case.split(",") if isinstance(request.case, str) else request.case
    cases = [_spelled(case) for case in named]
    for case in cases:
        if case not in kind.cases:
            raise DrillError(f"{slot.type} has no case {case!r}.{suggestion(case, kind.cases)}")
    if isinstance(kind, Conceptual):
        return replace(slot, cases=tuple(cases or kind.cases), ranges=ranges)
    fewest = max([kind.classes[0], *(kind.cases[case].fewest_classes for case in cases)])
    low, high = ranges.get("classes", kind.classes)
    classes = stream.between(max(low, fewest), max(high, fewest))
    if request.classes is not None:
        if not str(request.classes).strip().isdecimal():
            raise DrillError("classes is a number here. It takes names only beside `given`.")
        classes = int(str(request.classes))
    told = {len(story.classes) for story in drill.content.stories.values()}
    if not fewest <= classes <= kind.classes[1] or classes not in told:
        possible = [str(n) for n in sorted(told) if fewest <= n <= kind.classes[1]]
        raise DrillError(
            f"{slot.type} cannot be drawn with {classes} classes. For these cases, the bank has "
            f"stories with {listed(possible, 'or') or 'no fitting number of'} classes."
        )
    cases = cases or [name for name, case in kind.cases.items() if case.fewest_classes <= classes]
    rows = stream.between(*ranges["rows"]) if "rows" in ranges else 0
    return replace(slot, classes=classes, rows=rows, cases=tuple(cases), ranges=ranges)


def _ranges(usual: Mapping[str, Range], own: Mapping[str, Range]) -> dict[str, Range]:
    ranges = {**usual, **own}
    for name, span in ranges.items():
        if name not in usual:
            raise DrillError(f"This type has no range {name!r}.{suggestion(name, usual)}")
        if fault := range_fault(name, span):
            raise DrillError(fault)
    return ranges


def _own_slot(drill: Drill, slot: Slot, request: Request, stream: RandomStream) -> Slot:
    kind = problem_type(slot.type)
    if not isinstance(kind, Computed):
        raise DrillError(f"{slot.type} has no numbers to give; it is drawn from the bank.")
    if request.case or request.ranges:
        raise DrillError("`given` fixes the numbers, so it cannot go with `case` or `ranges`.")
    names = request.classes if isinstance(request.classes, str | tuple) else ()
    problem, working = own_problem(
        slot.type,
        kind,
        {name: typed_given(value) for name, value in (request.given or {}).items()},
        names.split(",") if isinstance(names, str) else names,
    )
    rows = next((len(working[g.name]) for g in working.method.givens if g.per == "row"), 0)
    slot = replace(slot, classes=len(problem.classes), rows=rows)
    if slot.style == "choice":
        problem = _own_choice(drill, slot, problem, working, stream)
    else:
        slot = replace(slot, parts=_parts(slot, working.method))
        problem = replace(
            problem, traps=Traps(working, Exercise(drill, slot, problem).asked).by_part
        )
    return replace(slot, fixed=with_key(drill, slot, problem))


def _own_choice(
    drill: Drill, slot: Slot, problem: Problem, working: Working, stream: RandomStream
) -> Problem:
    for asked in stream.shuffled(possible_questions(working)):
        written = Exercise(drill, slot, replace(problem, traps=Traps(working, asked).by_part))
        for rank in stream.shuffled(range(OPTIONS)):
            with suppress(Unfair):
                return as_choice(written, asked, rank, stream, thrifty=False)
    raise DrillError('These numbers allow no five distinct options. Use style = "written".')
