"""One variant of a problem as Canvas questions, within Canvas's limits on length."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from srm_drill.answers.codes import key_codes
from srm_drill.compose.question import Field, groups, statement
from srm_drill.compose.solution import solution
from srm_drill.core.errors import DrillError
from srm_drill.core.exact import PLACES, fraction, units_text
from srm_drill.document.nodes import Block, Equations, Paragraph, Strong
from srm_drill.export import lms, lms_answers
from srm_drill.export.lms_html import Figures, xml_safe
from srm_drill.record.drill import OPTION_LETTERS
from srm_drill.record.exercise import Exercise
from srm_drill.render.plain import plain

# Canvas's limits are 16,384 and 5,120 characters, counted after it lengthens a figure's address.
# It replaces a longer question with an error message, and will not save longer feedback.
_LONGEST_QUESTION = 16_100
_LONGEST_FEEDBACK = 4_900
_MOST_BUTTONS = 32
_DROP_DOWN = "multiple_dropdowns_question"
# Where Canvas puts the list. The template gives the blank the same name.
_BLANK = "<p>[pick]</p>"
_LEFT_OUT = "<p>(Some of the working is left out here for length.)</p>"


class Item(NamedTuple):
    id: str
    title: str
    type: str
    points: float
    text: str
    # Each right number, with the lowest and highest values that count as it.
    keys: tuple[tuple[str, str, str], ...] = ()
    options: tuple[lms_answers.Answer, ...] = ()
    solution: str = ""


class ItemWriter:
    def __init__(self, answers: lms_answers.Answers, figures: Figures) -> None:
        self.answers = answers
        self.figures = figures
        # The numbers of the problems whose solution or feedback had to be shortened.
        self.shortened: set[int] = set()

    def items(self, variant: lms.Variant) -> Iterator[Item]:
        """One question; or for several parts, a statement and then a question for each."""
        exercise = variant.exercise
        slot, opening = exercise.slot, statement(exercise)
        is_split = len(slot.parts) > 1
        if is_split:
            heading = Paragraph((Strong(f"Problem {slot.number}"),))
            text = self._question(exercise, [heading, *opening])
            yield Item(variant.id, variant.name, "text_only_question", 0, text)
        solutions, keys = self._solutions(exercise), lms_answers.number_keys(exercise)
        for group in groups(exercise):
            prompt = lms.prompt(exercise, group)
            for field in group.fields:
                blocks = [prompt, _label(field)] if is_split else [*opening, prompt]
                kind, options = self._kind_and_options(exercise, field)
                if field.kind == "number":
                    blocks.append(lms.number_rule(exercise, [field.position]))
                yield Item(
                    f"{variant.id}_{field.id}",
                    f"{variant.name}, part {field.id}" if is_split else variant.name,
                    kind,
                    float(slot.part_marks),
                    self._question(exercise, blocks) + _BLANK * (kind == _DROP_DOWN),
                    # Canvas counts every listed number as right, so no mistake may be listed.
                    keys=_with_margins(keys.get(field.position, ())),
                    options=options,
                    solution=solutions[field.position],
                )

    def _kind_and_options(
        self, exercise: Exercise, field: Field
    ) -> tuple[str, tuple[lms_answers.Answer, ...]]:
        if field.kind == "number":
            return "numerical_question", ()
        choices = lms_answers.choices(exercise, field.position)
        if len(choices) <= _MOST_BUTTONS:
            return "multiple_choice_question", self._options(exercise, field)
        # A drop-down list holds plain text, and Canvas imports no feedback for it.
        right = key_codes(exercise, field.position)
        return _DROP_DOWN, tuple(
            lms_answers.Answer(xml_safe(plain(text)), code in right)
            for code, text in choices.items()
        )

    def _question(self, exercise: Exercise, blocks: Sequence[Block]) -> str:
        html = self.figures.html(blocks)
        if len(html) > _LONGEST_QUESTION:
            raise DrillError(
                f"Problem {exercise.slot.number} ({exercise.slot.type}) takes {len(html):,} "
                "characters of HTML, and Canvas drops a question past about "
                f"{_LONGEST_QUESTION:,}. "
                "Canvas needs a drill with fewer rows or a shorter story."
            )
        return html

    def _options(self, exercise: Exercise, field: Field) -> tuple[lms_answers.Answer, ...]:
        options = []
        for at, (text, is_right, feedback) in enumerate(
            self.answers.options(exercise, field.position)
        ):
            if len(feedback) > _LONGEST_FEEDBACK:
                self.shortened.add(exercise.slot.number)
                feedback = ""
            # Canvas prints no letters, and the solution names the answer by its letter.
            letter = f"({OPTION_LETTERS[at]}) " if field.kind == "choice" else ""
            options.append(lms_answers.Answer(letter + text, is_right, feedback))
        return tuple(options)

    def _solutions(self, exercise: Exercise) -> list[str]:
        """Each part's feedback. The solution ends under the last, and takes as many as it needs."""
        parts = exercise.slot.parts
        pieces = [self.figures.html([block]) for block in _divided(solution(exercise))]
        pages = _paged(pieces)
        if len(pages) > len(parts) or max(map(len, pages)) > _LONGEST_FEEDBACK:
            self.shortened.add(exercise.slot.number)
            pages = [_abridged(pieces)]
        first = len(parts) - len(pages)
        pointer = f"<p>The worked solution starts under {parts[first].id}.</p>"
        return [pointer] * first + pages


def _label(field: Field) -> Paragraph:
    return Paragraph((Strong(f"{field.id}."), f" {field.label}"))


def _with_margins(keys: Sequence[int]) -> tuple[tuple[str, str, str], ...]:
    margin = int(fraction(lms_answers.TOLERANCE) * 10 ** (PLACES + 1))
    return tuple(
        (
            units_text(key),
            units_text(10 * key - margin, PLACES + 1),
            units_text(10 * key + margin, PLACES + 1),
        )
        for key in keys
    )


def _divided(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Equations):
            yield from (Equations((line,)) for line in block.lines)
        else:
            yield block


def _paged(pieces: list[str]) -> list[str]:
    pages = pieces[:1]
    for piece in pieces[1:]:
        if len(pages[-1]) + len(piece) > _LONGEST_FEEDBACK:
            pages.append("")
        pages[-1] += piece
    return pages


def _abridged(pieces: list[str]) -> str:
    """As much of the solution's start and end as fits: the method and the result matter most."""
    room = _LONGEST_FEEDBACK - len(_LEFT_OUT)
    end = "".join(reversed(_leading(pieces[::-1], room // 2)))
    return "".join(_leading(pieces, room - len(end))) + _LEFT_OUT + end


def _leading(pieces: list[str], room: int) -> list[str]:
    return pieces[: bisect_right(list(accumulate(map(len, pieces))), room)]
