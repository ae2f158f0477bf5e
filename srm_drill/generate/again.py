"""New numbers for problems that are already planned: for one of them, or for a drill like it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from srm_drill.core import limits
from srm_drill.core.errors import DrillError
from srm_drill.core.progress import Progress, unwatched
from srm_drill.generate.dealing import Secrets, SlotDealer
from srm_drill.generate.plan import checked_seed, checked_title, digest
from srm_drill.generate.sheets import codes_from
from srm_drill.record.drill import Drill, Problem, Slot


def planned_like(drill: Drill, seed: int | None, title: str | None, made_for: object) -> Drill:
    """A drill with the same problems and settings, but no sheets yet and nothing else in common."""
    planned = replace(
        drill,
        title=checked_title(title) or drill.title,
        seed=str(checked_seed(seed)),
        salt=digest(drill.id, title, made_for),
        sheets=(),
        quiz=(),
        course_pools=(),
        answer_forms=(),
        retired=(),
    )
    return replace(planned, id=digest(planned.seed, planned.salt))


def redrawn(drill: Drill, numbers: Iterable[int], progress: Progress = unwatched) -> Drill:
    """Every sheet gets a new code too, so that no earlier printout passes for it."""
    slots = [_redrawable(drill, number) for number in sorted(set(numbers))]
    retired = (*drill.retired, *(sheet.code for sheet in drill.sheets))
    drill = replace(drill, retired=retired, id=digest(drill.id, retired))
    problems = [list(sheet.problems) for sheet in drill.distinct_sheets]
    for slot in slots:
        _deal_again(drill, slot, problems, progress)
    sheets = (
        replace(sheet, code=code, problems=tuple(problems[at % len(problems)]))
        for at, (sheet, code) in enumerate(zip(drill.sheets, codes_from(drill, 0), strict=False))
    )
    return replace(drill, sheets=tuple(sheets), answer_forms=())


def _redrawable(drill: Drill, number: int) -> Slot:
    if not 1 <= number <= len(drill.slots):
        raise DrillError(f"There is no problem {number}: a sheet has {len(drill.slots)}.")
    if drill.slots[number - 1].fixed:
        raise DrillError(
            f"Problem {number} is your own, so it has no numbers to draw. Change it in the "
            "recipe, and make a new drill."
        )
    return drill.slots[number - 1]


def _deal_again(
    drill: Drill, slot: Slot, sheets: Sequence[list[Problem]], progress: Progress
) -> None:
    secrets = Secrets(drill.quizzed)
    dealer, place = SlotDealer(drill, slot, secrets, for_quiz=drill.is_only_a_quiz), slot.number - 1
    for problems in sheets:
        dealer.remember(problems[place])
    for at, problems in enumerate(sheets):
        # Past the place of any sheet's stream, and of any earlier redraw's.
        problems[place] = dealer.deal(limits.SHEETS + len(drill.retired) + at, problems)
        progress("Drawing sheets", at + 1, len(sheets))
