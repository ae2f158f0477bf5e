"""Whether a number that was read clearly may be marked without the instructor."""

from srm_drill.answers.diagnosis import answer_table
from srm_drill.answers.numerals import read_number
from srm_drill.core.exact import units, units_text
from srm_drill.record.drill import Exercise
from srm_drill.scan import doubts


def doubt_about(text: str, exercise: Exercise, position: int) -> str:
    """A misreading seldom lands on the key or on a named mistake, so only those are taken."""
    codes = {units(value) for value in read_number(text)}
    table = answer_table(exercise, position)
    if codes & set(table.accepted):
        return ""
    if not codes & table.diagnosed.keys():
        return doubts.OTHER_NUMBER
    # But one misread character can turn the key into a slip, such as a truncation.
    keys = [units_text(code) for code in table.accepted]
    keys += [key.rstrip("0").rstrip(".") for key in keys if "." in key]
    if "/" in text:
        keys = [str(exercise.problem.key[position])]
    is_near = any(_differ_by_one(_bare(text), _bare(key)) for key in keys)
    return doubts.NEAR_THE_KEY if is_near else ""


def _bare(text: str) -> str:
    """Without the point, which is easily misplaced, and without leading zeros."""
    digits = text.replace(".", "").replace(",", "")
    return "-" * digits.startswith("-") + digits.lstrip("-0")


def _differ_by_one(first: str, second: str) -> bool:
    """Whether changing, adding or dropping at most one character makes them equal."""
    pairs = enumerate(zip(first, second, strict=False))
    at = next((at for at, (a, b) in pairs if a != b), min(len(first), len(second)))
    return any(first[at + a :] == second[at + b :] for a, b in ((1, 1), (1, 0), (0, 1)))
