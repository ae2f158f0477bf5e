"""Whether a number that was read clearly may be marked without the instructor."""

from collections.abc import Iterator

from srm_drill.answers.diagnosis import answer_table
from srm_drill.answers.numerals import read_number
from srm_drill.core.exact import units
from srm_drill.record.exercise import Exercise
from srm_drill.scan import doubts


def doubt_about(text: str, exercise: Exercise, position: int) -> str:
    """A misreading seldom lands on the key or on a named mistake, so only those are taken."""
    table = answer_table(exercise, position)
    if not _codes(text).isdisjoint(table.accepted):
        return ""
    if _codes(text).isdisjoint(table.diagnosed):
        return doubts.OTHER_NUMBER
    # But one misread character can turn a right answer into a slip, such as a truncation.
    is_near = any(not _codes(other).isdisjoint(table.accepted) for other in _one_away(text))
    return doubts.NEAR_THE_KEY if is_near else ""


def _codes(text: str) -> set[int]:
    return set(map(units, read_number(text)))


def _one_away(text: str) -> Iterator[str]:
    """The text with one character dropped, added or changed."""
    for at in range(len(text) + 1):
        yield text[:at] + text[at + 1 :]
        for sign in "0123456789./-":
            yield text[:at] + sign + text[at:]
            yield text[:at] + sign + text[at + 1 :]
