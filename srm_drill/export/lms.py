"""What Moodle and Canvas are both given: the variants and their prompts.

Each marks a part alone and reads only decimals, so a prompt asks for one form on one scale.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from srm_drill.compose.question import TABLE_RULE, Group
from srm_drill.compose.symbols import symbol, symbol_text
from srm_drill.document.nodes import Paragraph, Phrase
from srm_drill.export.job import Job
from srm_drill.record.drill import Drill, Sheet, Slot
from srm_drill.record.exercise import Exercise

_DECIMAL_RULE = (
    "Type each number as a decimal, rounded to four places, and not as a fraction or a "
    "percentage. Do not round along the way."
)
# A written variant takes tens of kilobytes, and the whole export is one upload.
MOST_VARIANTS = 10_000


def exported_sheets(job: Job, system: str) -> Sequence[Sheet]:
    sheets, most = job.drill.distinct_sheets, MOST_VARIANTS // len(job.drill.slots)
    if len(sheets) > most:
        job.notes.append(
            f"{system} gets the problems of the first {most:,} sheets, since an export holds at "
            f"most {MOST_VARIANTS:,} variants."
        )
    return sheets[:most]


class Variant(NamedTuple):
    exercise: Exercise
    # The sheet's place in the drill and its code, by which to find it in the printed key.
    version: int
    code: str
    # In a drill with versions, the one that the printed key names.
    letter: str = ""

    @property
    def id(self) -> str:
        return f"srm{self.exercise.drill.id}_p{self.exercise.slot.number}_v{self.version}"

    @property
    def name(self) -> str:
        problem = f"Problem {self.exercise.slot.number}"
        return problem if self.exercise.slot.fixed else f"{problem}, {self.version_name}"

    @property
    def version_name(self) -> str:
        return (
            f"version {self.letter}" if self.letter else f"version {self.version:03d} ({self.code})"
        )


def variants(drill: Drill, slot: Slot, sheets: Sequence[Sheet]) -> Iterator[Variant]:
    """The slot's problem on each sheet, or once if it is the instructor's own."""
    for version, sheet in enumerate(sheets[:1] if slot.fixed else sheets, start=1):
        yield Variant(
            Exercise(drill, slot, sheet.problems[slot.number - 1]),
            version,
            sheet.code,
            sheet.version,
        )


def number_rule(exercise: Exercise, positions: Iterable[int]) -> Paragraph:
    """How to answer these parts, which ask for numbers."""
    asks = (exercise.slot.parts[position].asks for position in positions)
    uses_table = not exercise.method.from_tables.isdisjoint(asks)
    return Paragraph((f"{_DECIMAL_RULE} {TABLE_RULE}" if uses_table else _DECIMAL_RULE,))


def prompt(exercise: Exercise, group: Group) -> Paragraph:
    if not group.two_scales:
        return Paragraph(group.prompt)
    scale = scale_symbol(exercise, group.fields[0].position)
    return Paragraph((*group.prompt, " Use the scale of the counts: do not divide by ", *scale))


def scale_symbol(exercise: Exercise, position: int) -> Phrase:
    return symbol(symbol_text(exercise, exercise.ask(position).scale)), "."
