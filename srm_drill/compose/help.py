"""Help with one part of a problem: a hint, its working, and feedback on a named mistake."""

import re

from srm_drill.bank.problem_type import Content
from srm_drill.compose.solution import solution
from srm_drill.compose.steps import WorkedStep, shown_steps, step_text, worked_steps
from srm_drill.compose.symbols import symbol_text
from srm_drill.document.markup import filled
from srm_drill.document.nodes import Block, Equations, Listing, Paragraph, Phrase
from srm_drill.record.exercise import Exercise
from srm_drill.record.wording import Wording


def _steps_for_part(exercise: Exercise, position: int) -> set[str]:
    """The steps that lead to this part and to no earlier question."""
    parts, method = exercise.slot.parts, exercise.method
    earlier = {part.asks for part in parts[:position]} - {parts[position].asks}
    return set(method.leading_to([parts[position].asks])) - set(method.leading_to(earlier))


def _worked_for(exercise: Exercise, position: int) -> list[WorkedStep]:
    names = _steps_for_part(exercise, position) | {exercise.slot.parts[position].asks}
    return [step for step in worked_steps(exercise) if step.name in names]


def worked_part(exercise: Exercise, position: int) -> list[Block]:
    """The working of one part. It shows the keys of the other parts of the same ask too."""
    if exercise.problem.options:
        return solution(exercise)
    return [block for step in _worked_for(exercise, position) for block in step.blocks]


def worked_line(exercise: Exercise, position: int) -> list[Block]:
    """The working of one part, without the lines that answer the other parts of its ask."""
    part = exercise.slot.parts[position]
    if not part.index:
        return worked_part(exercise, position)
    shapes, siblings = exercise.method.shapes, exercise.slot.positions[part.asks]
    blocks: list[Block] = []
    is_own = True
    for step in reversed(_worked_for(exercise, position)):
        # A total needs every line of the steps before it.
        is_own = is_own and shapes[step.name] == shapes[part.asks]
        blocks[:0] = [
            _one_line(block, siblings.index(position), len(siblings)) if is_own else block
            for block in step.blocks
        ]
    return blocks


def _one_line(block: Block, at: int, count: int) -> Block:
    if isinstance(block, Equations) and len(block.lines) == count:
        return Equations((block.lines[at],))
    if isinstance(block, Listing) and len(block.items) == count:
        return Listing((block.items[at],))
    return block


def hint(exercise: Exercise, position: int) -> list[Block]:
    """How to go about a part, with no value worked out."""
    is_last = position == len(exercise.slot.parts) - 1
    if not exercise.problem.options and (exercise.kind(position) == "number" or not is_last):
        names = _steps_for_part(exercise, position)
        steps = [name for name in shown_steps(exercise) if name in names]
        if exercise.kind(position) == "number":
            steps = [name for name in steps if symbol_text(exercise, name)] or steps
        if texts := [text for name in steps if (text := step_text(exercise, name, solved=False))]:
            return list(map(Paragraph, texts))
    kind = exercise.drill.content.types[exercise.slot.type]
    if not (exercise.problem.given or exercise.problem.quoted):
        # The method of an instructor's own question is its solution.
        return [Paragraph(("This question has no hint.",))]
    return Wording(exercise).blocks((kind if kind.poses else exercise.type).method)


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall("[a-z]{4,}", text.lower())}


def feedback(content: Content, mistake_id: str, *, after_name: bool = False) -> Phrase:
    """What a wrong answer is consistent with, and how to do it right. Never gives the key."""
    text = content.mistakes[mistake_id]
    # After the mistake's name, a description that adds one verb to it would only say it twice.
    if after_name and "`" not in text.did and len(_stems(text.did) - _stems(text.name)) <= 1:
        return filled(text.fix)
    return ("This is consistent with ", *filled(text.did), ". ", *filled(text.fix))
