"""A problem's worked solution, hints, and feedback on named mistakes."""

import re

from msgspec import Struct

from srm_drill.answers.diagnosis import codes_of
from srm_drill.bank.content import Content
from srm_drill.compose.charts import chart
from srm_drill.compose.formulas import WithNumbers, in_symbols
from srm_drill.compose.question import ROMAN, ask_label
from srm_drill.compose.wording import joined, paragraphs, phrase, plain_phrase, value_in_words
from srm_drill.core.exact import Fraction, decimal_text, places_needed
from srm_drill.document.nodes import Block, Equations, Listing, Paragraph, Phrase, Strong
from srm_drill.formula.method import Mistake, Step
from srm_drill.formula.operations import Value
from srm_drill.record.drill import OPTION_LETTERS, Exercise


class WorkedStep(Struct, frozen=True):
    name: str
    blocks: tuple[Block, ...]


def solution(exercise: Exercise) -> list[Block]:
    """The method, each step with its numbers, a check, and the common mistake."""
    problem = exercise.problem
    blocks: list[Block] = []
    if problem.planted is not None:
        blocks.append(_planted_verdict(exercise, problem.planted))
    blocks.append(_headed("Method.", phrase(exercise, exercise.wording.method)))
    for worked in worked_steps(exercise):
        blocks += worked.blocks
    if not problem.quoted:
        blocks += (*chart(exercise, solved=True), _check(exercise))
    if problem.options:
        letter = exercise.shown_key(0)
        text = problem.options[OPTION_LETTERS.index(letter)].text
        blocks.append(_headed("Answer.", (f"({letter}) {text}",)))
    return [*blocks, *_common_mistake(exercise)]


def _headed(heading: str, text: Phrase) -> Paragraph:
    return Paragraph(joined((Strong(heading), " ", *text)))


def _shown_steps(exercise: Exercise) -> list[Step]:
    """The worded steps, less those that only a five-choice question on something else needs."""
    unasked = {ask.name for ask in exercise.method.asks if ask.choice_only}
    unasked -= {name for name, _ in exercise.problem.asked}
    return [
        step
        for step in exercise.method.steps
        if step.name in exercise.wording.steps
        and not exercise.method.affected_by[step.name] <= unasked
    ]


def worked_steps(exercise: Exercise) -> list[WorkedStep]:
    if exercise.problem.quoted:
        return [WorkedStep("choice", (_explanations(exercise),))]
    writer = WithNumbers(exercise, exercise.working)
    worked = []
    for count, step in enumerate(_shown_steps(exercise), start=1):
        blocks: list[Block] = [Paragraph(joined((f"{count}. ", *_step_text(exercise, step))))]
        if step.symbol:
            blocks.append(Equations(writer.lines(step)))
        worked.append(WorkedStep(step.name, tuple(blocks)))
    return worked


def _step_text(exercise: Exercise, step: Step) -> Phrase:
    text = phrase(exercise, exercise.wording.steps[step.name])
    formula = in_symbols(exercise, step) if step.symbol else None
    return (*text, ": ", formula, ".") if formula else (*text, ".")


def _explanations(exercise: Exercise) -> Block:
    content, quoted = exercise.drill.content, exercise.problem.quoted
    if len(quoted) == 1:
        return Paragraph(plain_phrase(content.studies[quoted[0]].explanation))
    statements = [content.statements[name] for name in quoted]
    return Listing(
        tuple(
            (f"{numeral}.", (Strong(f"{item.true}."), " ", *plain_phrase(item.explanation)))
            for numeral, item in zip(ROMAN, statements, strict=True)
        )
    )


def _planted_verdict(exercise: Exercise, planted: int) -> Paragraph:
    if planted < 0:
        return Paragraph(("The working has no mistake: it agrees with the solution below.",))
    text = exercise.drill.content.mistakes[exercise.method.mistakes[planted].id]
    return Paragraph(
        ("The working goes wrong by ", *plain_phrase(text.did), ". The right working follows.")
    )


def _check(exercise: Exercise) -> Paragraph:
    writer = WithNumbers(exercise, exercise.working)
    sums = [piece for check in exercise.method.checks for piece in (" and ", writer.check(check))]
    return _headed("Check.", (*phrase(exercise, exercise.wording.check), ": ", *sums[1:], "."))


def _common_mistake(exercise: Exercise) -> list[Block]:
    """The first of the type's mistakes that changes an answer here, and what it would give."""
    problem = exercise.problem
    if problem.planted is not None:
        return []
    if len(problem.quoted) == 1:
        # Every wrong verdict on a study overlooks the same thing, so no one option is its outcome.
        overlooked = next(m for option in problem.options for m in option.mistakes)
        return [_warning(exercise, overlooked, "")]
    if problem.quoted:
        options = zip(OPTION_LETTERS, problem.options, strict=True)
        tried = ((m, f"an option such as ({letter})") for letter, o in options for m in o.mistakes)
    else:
        tried = ((mistake.id, _outcome(exercise, mistake)) for mistake in exercise.method.mistakes)
    for mistake_id, outcome in tried:
        if outcome:
            return [_warning(exercise, mistake_id, f" would give {outcome}")]
    return []


def _warning(exercise: Exercise, mistake_id: str, consequence: str) -> Paragraph:
    text = exercise.drill.content.mistakes[mistake_id]
    did = plain_phrase(text.did[0].upper() + text.did[1:])
    return _headed("Common mistake.", (*did, f"{consequence}. ", *plain_phrase(text.fix)))


def _outcome(exercise: Exercise, mistake: Mistake) -> str:
    """The first number and the last winner that the mistake changes, in words."""
    numbers: list[tuple[str, int | None, Value]] = []
    winners: list[tuple[str, int | None, Value]] = []
    try:
        working = exercise.working.mistaken(mistake)
        for name, index in exercise.asked:
            wrong = working.at(name, index)
            if codes_of(wrong) != codes_of(exercise.working.at(name, index)):
                (winners if type(wrong) is frozenset else numbers).append((name, index, wrong))
    except ArithmeticError:
        return ""
    said = []
    for name, index, wrong in (*numbers[:1], *winners[-1:]):
        label = ask_label(exercise, name, index)
        in_words = exercise.method.ask[name].kind in ("winner", "count")
        value = value_in_words(exercise, name, wrong) if in_words else decimal_text(wrong)
        said.append(f"{value} as the {label[:1].lower()}{label[1:]}")
    return ", and ".join(said)


def _steps_for_part(exercise: Exercise, position: int) -> set[str]:
    """The steps that lead to this part and to no earlier question."""
    parts, affected = exercise.slot.parts, exercise.method.affected_by
    wanted = {name for name, _ in exercise.problem.asked} or {parts[position].asks}
    earlier = {part.asks for part in parts[:position]} - wanted
    steps = {step.name for step in exercise.method.steps}
    if exercise.problem.planted is not None:
        return steps
    return {name for name in steps if affected[name] & wanted and not affected[name] & earlier}


def worked_part(exercise: Exercise, position: int) -> list[Block]:
    """The working of one part. It shows the keys of the other parts of the same ask too."""
    if exercise.problem.options:
        return solution(exercise)
    names = _steps_for_part(exercise, position)
    return [block for step in worked_steps(exercise) if step.name in names for block in step.blocks]


def worked_line(exercise: Exercise, position: int) -> list[Block]:
    """The working of one part, without the lines that answer the other parts of its ask."""
    part = exercise.slot.parts[position]
    if part.index is None:
        return worked_part(exercise, position)
    names, named = _steps_for_part(exercise, position), exercise.method.named
    blocks: list[Block] = []
    is_own = True
    for step in reversed([step for step in worked_steps(exercise) if step.name in names]):
        # A total needs every line of the steps before it.
        is_own = is_own and named[step.name].per == named[part.asks].per
        blocks[:0] = [
            Equations((block.lines[part.index],))
            if is_own and isinstance(block, Equations)
            else block
            for block in step.blocks
        ]
    return blocks


def hint(exercise: Exercise, position: int) -> list[Block]:
    """How to go about a part, with no value worked out."""
    if not exercise.problem.options and exercise.kind(position) == "number":
        names = _steps_for_part(exercise, position)
        steps = [step for step in _shown_steps(exercise) if step.name in names and step.symbol]
        return [Paragraph(_step_text(exercise, step)) for step in steps]
    if position < len(exercise.slot.parts) - 1:
        # The method leads to the last part, so an earlier winner gets the start of its own step.
        step_text = exercise.wording.steps.get(exercise.slot.parts[position].asks, "")
        if before_values := step_text.partition("{")[0].rpartition(". ")[0]:
            return list(paragraphs(exercise, f"{before_values}."))
    content = exercise.drill.content
    wording = (
        exercise.wording
        if exercise.problem.planted is None
        else content.wording[exercise.slot.type]
    )
    return list(paragraphs(exercise, wording.method))


def feedback(content: Content, mistake_id: str) -> Phrase:
    """What a wrong answer is consistent with, and how to do it right. Never gives the key."""
    text = content.mistakes[mistake_id]
    return ("This is consistent with ", *plain_phrase(text.did), ". ", *plain_phrase(text.fix))


def key_text(exercise: Exercise, position: int) -> str:
    """The key to mark from: "7/15 ≈ 0.4667", "tie between A and B", or a letter."""
    key, shown = exercise.problem.key[position], exercise.shown_key(position)
    if not isinstance(key, str):
        return shown
    if position in exercise.problem.irrational:
        root = re.fullmatch(r"(?:(\d+)\*)?sqrt\((\d+)\)", exercise.problem.irrational[position])
        return f"{root[1] or ''}√{root[2]} ≈ {shown}" if root else shown
    if "/" not in key:
        return key if exercise.ask(position).kind == "count" else shown
    return f"{key} {'≈' if places_needed([Fraction(key)]) is None else '='} {shown}"
