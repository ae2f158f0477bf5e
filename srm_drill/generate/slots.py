"""Planning one problem number: its cases, its sizes, and the parts that every sheet has."""

from collections.abc import Mapping, Sequence
from zlib import crc32

from msgspec.structs import replace

from srm_drill.answers.numerals import read_number
from srm_drill.bank.bank import spelled_ids
from srm_drill.bank.content import Range, are_ample
from srm_drill.bank.problem_type import CLASSES, QUOTING, ProblemType, each_of
from srm_drill.bank.recipe import Request, listed_names, range_fault
from srm_drill.core import limits
from srm_drill.core.errors import DrillError, did_you_mean, listed, suggestion
from srm_drill.core.exact import Fraction
from srm_drill.generate.fixed_question import fixed_slot
from srm_drill.generate.own_slot import own_slot
from srm_drill.generate.posers.statements import quotes_three
from srm_drill.generate.problem import ProblemDrawer, with_sizes_settled
from srm_drill.generate.stream import Purpose, RandomStream, drill_stream
from srm_drill.record.drill import CHOICE, Drill, Part, Slot, Style, part_id, parts_for

_MOST_MARKS = 1000


def planned_slot(
    drill: Drill, number: int, request: Request, style: Style, turn: int, marking: str = "by-part"
) -> Slot:
    """`turn` counts the earlier problems of this type, so that each can ask something else."""
    kind, stream = drill.content.types[request.type], drill_stream(drill, Purpose.SHAPES, number)
    slot = Slot(number, request.type, "choice", "1", (Part(part_id(number, 0), CHOICE),))
    slot = replace(slot, topics=each_of(request.topic))
    if request.question:
        slot = fixed_slot(drill, slot, request)
    elif request.given is not None:
        slot = own_slot(drill, replace(slot, style=style), request, stream)
    else:
        slot = _drawn_slot(drill, slot, request, turn, stream)
        if not kind.poses and style == "written":
            asked = ProblemDrawer(drill, slot, stream, ()).parts(slot.cases[0])
            slot = replace(slot, style=style, parts=parts_for(number, asked))
    by_work = kind.marks if marking == "by-work" and slot.style == "written" else None
    marks = _marks(by_work if request.marks is None else request.marks)
    return replace(slot, marks=str(marks or len(slot.parts)))


def _marks(marks: str | float | None) -> Fraction | None:
    if marks is None:
        return None
    readings = read_number(str(marks))
    if len(readings) != 1 or not Fraction(1, 100) <= readings[0] <= _MOST_MARKS:
        raise DrillError(f"marks must be a number from 0.01 to {_MOST_MARKS:,}, not {marks!r}.")
    return readings[0]


def _drawn_slot(
    drill: Drill, slot: Slot, request: Request, turn: int, stream: RandomStream
) -> Slot:
    kind = drill.content.types[slot.type]
    ranges, named = _ranges(kind.ranges, request.ranges), spelled_ids(request.case)
    for case in named:
        if case not in kind.drawn_cases:
            raise DrillError(
                f"{slot.type} has no case {case!r}.{suggestion(case, kind.drawn_cases)}"
            )
    if request.statements:
        slot = replace(slot, pinned=_pinned(drill, kind, request.statements))
    if kind.poses:
        usable = _on_topic(kind, slot)
        if kind.poses == "statements" and not are_ample(
            drill.content.statements.values(), slot.topics
        ):
            usable = [name for name in usable if quotes_three(kind.drawn_cases[name])] or usable
        cases = named or _turn_of(drill, slot, case_groups(kind, usable), turn)
        return replace(slot, cases=tuple(cases), ranges=ranges)
    classes = 0
    if kind.classes:
        classes = _classes(drill, slot.type, request, named, ranges, stream)
        ranges[CLASSES] = (classes, classes)
    elif request.classes is not None:
        raise DrillError(f"{slot.type} has no classes.")
    groups = case_groups(kind, named or kind.cases_for(classes), bool(named))
    cases = _turn_of(drill, slot, groups, turn)
    return replace(slot, cases=tuple(cases), ranges=with_sizes_settled(kind, ranges, stream))


def _turn_of(drill: Drill, slot: Slot, groups: Sequence[list[str]], turn: int) -> list[str]:
    first = drill_stream(drill, Purpose.GROUPS, crc32(slot.type.encode())).below(len(groups))
    return groups[(first + turn) % len(groups)]


def _on_topic(kind: ProblemType, slot: Slot) -> list[str]:
    """The cases written for the slot's topic, or else those written for any."""
    topics = {name: each_of(c.settings.get("topic", ())) for name, c in kind.drawn_cases.items()}
    own = [name for name in topics if topics[name] == slot.topics]
    return own or [name for name in topics if not topics[name]] or list(topics)


def case_groups(
    kind: ProblemType, names: Sequence[str], by_parts_alone: bool = False
) -> list[list[str]]:
    """Cases that can share a problem number: they ask the same, and take as much work."""
    groups: dict[object, list[str]] = {}
    for name in names:
        case = kind.drawn_cases[name]
        is_alike = by_parts_alone and bool(case.asks)
        key = case.asks, case.group, frozenset(() if is_alike or case.group else case.given)
        groups.setdefault(key, []).append(name)
    return list(groups.values())


def _pinned(drill: Drill, kind: ProblemType, statements: str | Sequence[str]) -> tuple[str, ...]:
    if kind.poses not in QUOTING:
        raise DrillError("`statements` goes with a type that quotes statements.")
    known = drill.content.statements
    names = listed_names(statements)
    for name in names:
        if name not in known:
            raise DrillError(f"There is no statement {name!r}.{did_you_mean(name, known)}")
    if len(set(names)) > limits.PINNED_STATEMENTS:
        raise DrillError(f"A question can pin at most {limits.PINNED_STATEMENTS} statements.")
    return tuple(dict.fromkeys(names))


def _classes(
    drill: Drill,
    type_id: str,
    request: Request,
    cases: Sequence[str],
    ranges: Mapping[str, Range],
    stream: RandomStream,
) -> int:
    kind = drill.content.types[type_id]
    assert kind.classes
    fewest = max([kind.classes[0], *(kind.drawn_cases[case].fewest_classes for case in cases)])
    low, high = ranges.get(CLASSES, kind.classes)
    classes = stream.between(max(low, fewest), max(high, fewest))
    if request.classes is not None:
        if not str(request.classes).strip().isdecimal():
            raise DrillError("classes is a number here. It takes names only beside `given`.")
        classes = int(str(request.classes))
    stories = drill.content.stories.values()
    told = {len(s.classes) for s in stories if kind.stories in s.suits} or range(limits.CLASSES + 1)
    if not fewest <= classes <= kind.classes[1] or classes not in told:
        possible = [str(n) for n in sorted(told) if fewest <= n <= kind.classes[1]]
        raise DrillError(
            f"{type_id} cannot be drawn with {classes} classes. For these cases, the bank has "
            f"stories with {listed(possible, 'or') or 'no fitting number of'} classes."
        )
    return classes


def _ranges(usual: Mapping[str, Range], own: Mapping[str, Range]) -> dict[str, Range]:
    ranges = {**usual, **own}
    for name, span in ranges.items():
        if name not in usual:
            raise DrillError(f"This type has no range {name!r}.{suggestion(name, usual)}")
        if fault := range_fault(name, span):
            raise DrillError(fault)
    return ranges
