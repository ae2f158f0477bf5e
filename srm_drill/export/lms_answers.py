"""The answers that Moodle and Canvas are told of: keys, options, and feedback on mistakes."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations, islice
from typing import NamedTuple

from msgspec.structs import replace

from srm_drill.answers.codes import NOTHING, TIE, bits, key_codes, table_keys
from srm_drill.answers.diagnosis import (
    PERCENT_WITHOUT_SIGN,
    TOO_FEW_DECIMALS,
    answer_table,
)
from srm_drill.answers.rounded_work import worked_codes
from srm_drill.answers.words import offered
from srm_drill.bank.problem_type import Content
from srm_drill.compose.help import feedback
from srm_drill.compose.question import option_phrases
from srm_drill.core.errors import DrillError, capitalized
from srm_drill.core.exact import UNITS_IN_ONE, roundings, units_text
from srm_drill.document.nodes import Phrase
from srm_drill.export.lms import scale_symbol
from srm_drill.export.lms_html import inline
from srm_drill.record.exercise import NONE, Exercise, pick_text

TOLERANCE = "0.00005"
# Both systems hold a key as a double, whose fifth decimal is unsure not far past this.
_LARGEST_KEY = 10**9
_MOST_SETS = 500
# The bank's advice on these offers a fraction or a % sign.
_REWORDED = {
    TOO_FEW_DECIMALS: {"fix": "Give four decimal places."},
    PERCENT_WITHOUT_SIGN: {"did": "giving a percentage", "fix": "Write the value as a decimal."},
}


def number_keys(exercise: Exercise) -> dict[int, tuple[int, ...]]:
    """By the position of each number, the units that earn its mark, the key first.

    The others come from a half-way key, a printed table, or earlier answers that were rounded.
    """
    worked, keys = worked_codes(exercise), {}
    for position, part in enumerate(exercise.slot.parts):
        if exercise.kind(position) != "number":
            continue
        own = key_codes(exercise, position)
        if abs(own[0]) >= _LARGEST_KEY * UNITS_IN_ONE:
            raise DrillError(
                f"The answer to {part.id} is {_LARGEST_KEY:,} or more, which Moodle and Canvas "
                "cannot mark to four decimals. They need smaller numbers."
            )
        by_table = (code for value in table_keys(exercise, position) for code in roundings(value))
        keys[position] = tuple(dict.fromkeys((*own, *by_table, *worked.get(position, ()))))
    return keys


class Answer(NamedTuple):
    """An option or a number, and its feedback, both as HTML."""

    text: str
    is_right: bool
    feedback: str = ""


class Answers:
    """Lists the answers to a part, with the feedback on each named mistake as `write` sets it."""

    def __init__(self, content: Content, write: Callable[[Phrase], str] = inline) -> None:
        self._write = write
        reworded = {name: replace(content.mistakes[name], **new) for name, new in _REWORDED.items()}
        self._content = replace(content, mistakes=content.mistakes | reworded)
        self._feedback = lru_cache(maxsize=None)(self._worded)

    def _worded(self, mistakes: tuple[str, ...]) -> str:
        return " ".join([self._write(feedback(self._content, name)) for name in mistakes])

    def numbers(self, exercise: Exercise, position: int, keys: Sequence[int]) -> list[Answer]:
        """The keys first, then every other value that has an explanation."""
        table = answer_table(exercise, position)
        wrong = {code: self._feedback(mistakes) for code, mistakes in table.diagnosed.items()}
        for code in table.accepted:
            if code not in keys:
                said = "This is on the other scale. The question asks you not to divide by "
                wrong[code] = self._write((said, *scale_symbol(exercise, position)))
        return [
            *(Answer(units_text(key), True) for key in keys),
            *(Answer(units_text(c), False, text) for c, text in wrong.items() if c not in keys),
        ]

    def options(self, exercise: Exercise, position: int) -> list[Answer]:
        """The five options, or all that can be picked, in an order that owes nothing to the key."""
        table = answer_table(exercise, position)
        return [
            Answer(
                inline(text), code in table.accepted, self._feedback(table.diagnosed.get(code, ()))
            )
            for code, text in choices(exercise, position).items()
        ]


def choices(exercise: Exercise, position: int) -> dict[int, Phrase]:
    """The text of each answer that can be picked, by its code."""
    kind, labels = exercise.kind(position), exercise.labels(position)
    if kind == "choice":
        return {1 << at: text for at, text in enumerate(option_phrases(exercise))}
    among, places = (
        exercise.type.steps[exercise.slot.parts[position].asks].among,
        range(len(labels)),
    )
    if kind == "set":
        # A list of one size tells the key's size, so it is only for when all sizes do not fit.
        all_fit = 2 ** len(labels) <= _MOST_SETS
        sizes = range(len(labels) + 1) if all_fit else [len(exercise.problem.key[position])]
        sets = list(
            islice((one for size in sizes for one in combinations(places, size)), _MOST_SETS + 1)
        )
        if len(sets) > _MOST_SETS:
            raise DrillError(
                f"{exercise.slot.parts[position].id} picks among too many things for Moodle or "
                "Canvas to list."
            )
        return {
            bits(one) or NOTHING: (pick_text([labels[at] for at in one], is_set=True),)
            for one in sets
        }
    texts = {
        1 << at: exercise.axes.in_a_sentence(among, at)
        if among and kind != "yes-no"
        else labels[at]
        for at in places
    }
    besides = offered(exercise, position)[len(labels) :]
    texts |= {
        code: text
        for code, word, text in ((TIE, "tie", "a tie"), (NOTHING, NONE, NONE))
        if word in besides
    }
    return {code: (capitalized(text),) for code, text in texts.items()}
