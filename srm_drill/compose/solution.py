"""A problem's worked solution, hints, and feedback on named mistakes."""

import re

from msgspec import Struct

from srm_drill.compose.charts import chart
from srm_drill.compose.formulas import WithNumbers, in_symbols
from srm_drill.compose.question import ROMAN, ask_label
from srm_drill.compose.wording import joined, paragraphs, phrase, plain_phrase, value_in_words
from srm_drill.core.content import Content
from srm_drill.core.diagnosis import codes_of
from srm_drill.core.drill import OPTION_LETTERS, Posed
from srm_drill.core.exact import Fraction, decimal_text, places_needed
from srm_drill.core.method import Mistake, Step
from srm_drill.core.nodes import Block, Equations, Listing, Paragraph, Phrase, Strong
from srm_drill.core.operations import Value


class WorkedStep(Struct, frozen=True):
    name: str
    blocks: tuple[Block, ...]


def solution(posed: Posed) -> list[Block]:
    """The method, each step with its numbers, a check, and the common mistake."""
    problem = posed.problem
    blocks: list[Block] = []
    if problem.planted is not None:
        blocks.append(_planted_verdict(posed, problem.planted))
    blocks.append(_headed("Method.", phrase(posed, posed.wording.method)))
    for worked in worked_steps(posed):
        blocks += worked.blocks
    if not problem.quoted:
        blocks += (*chart(posed, solved=True), _check(posed))
    if problem.options:
        letter = posed.shown_key(0)
        text = problem.options[OPTION_LETTERS.index(letter)].text
        blocks.append(_headed("Answer.", (f"({letter}) {text}",)))
    return [*blocks, *_common_mistake(posed)]


def _headed(heading: str, text: Phrase) -> Paragraph:
    return Paragraph(joined((Strong(heading), " ", *text)))


def _shown_steps(posed: Posed) -> list[Step]:
    """The worded steps, less those that only a five-choice question on something else needs."""
    unasked = {ask.name for ask in posed.method.asks if ask.choice_only}
    unasked -= {name for name, _ in posed.problem.asked}
    return [
        step
        for step in posed.method.steps
        if step.name in posed.wording.steps and not posed.method.affected_by[step.name] <= unasked
    ]


def worked_steps(posed: Posed) -> list[WorkedStep]:
    if posed.problem.quoted:
        return [WorkedStep("choice", (_explanations(posed),))]
    writer = WithNumbers(posed, posed.working)
    worked = []
    for count, step in enumerate(_shown_steps(posed), start=1):
        blocks: list[Block] = [Paragraph(joined((f"{count}. ", *_step_text(posed, step))))]
        if step.symbol:
            blocks.append(Equations(writer.lines(step)))
        worked.append(WorkedStep(step.name, tuple(blocks)))
    return worked


def _step_text(posed: Posed, step: Step) -> Phrase:
    text = phrase(posed, posed.wording.steps[step.name])
    formula = in_symbols(posed, step) if step.symbol else None
    return (*text, ": ", formula, ".") if formula else (*text, ".")


def _explanations(posed: Posed) -> Block:
    content, quoted = posed.drill.content, posed.problem.quoted
    if len(quoted) == 1:
        return Paragraph(plain_phrase(content.studies[quoted[0]].explanation))
    statements = [content.statements[name] for name in quoted]
    return Listing(
        tuple(
            (f"{numeral}.", (Strong(f"{item.true}."), " ", *plain_phrase(item.explanation)))
            for numeral, item in zip(ROMAN, statements, strict=True)
        )
    )


def _planted_verdict(posed: Posed, planted: int) -> Paragraph:
    if planted < 0:
        return Paragraph(("The working has no mistake: it agrees with the solution below.",))
    text = posed.drill.content.mistakes[posed.method.mistakes[planted].id]
    return Paragraph(
        ("The working goes wrong by ", *plain_phrase(text.did), ". The right working follows.")
    )


def _check(posed: Posed) -> Paragraph:
    writer = WithNumbers(posed, posed.working)
    sums = [piece for check in posed.method.checks for piece in (" and ", writer.check(check))]
    return _headed("Check.", (*phrase(posed, posed.wording.check), ": ", *sums[1:], "."))


def _common_mistake(posed: Posed) -> list[Block]:
    """The first of the type's mistakes that changes an answer here, and what it would give."""
    problem = posed.problem
    if problem.planted is not None:
        return []
    if len(problem.quoted) == 1:
        # Every wrong verdict on a study overlooks the same thing, so no one option is its outcome.
        overlooked = next(m for option in problem.options for m in option.mistakes)
        return [_warning(posed, overlooked, "")]
    if problem.quoted:
        options = zip(OPTION_LETTERS, problem.options, strict=True)
        tried = ((m, f"an option such as ({letter})") for letter, o in options for m in o.mistakes)
    else:
        tried = ((mistake.id, _outcome(posed, mistake)) for mistake in posed.method.mistakes)
    for mistake_id, outcome in tried:
        if outcome:
            return [_warning(posed, mistake_id, f" would give {outcome}")]
    return []


def _warning(posed: Posed, mistake_id: str, consequence: str) -> Paragraph:
    text = posed.drill.content.mistakes[mistake_id]
    did = plain_phrase(text.did[0].upper() + text.did[1:])
    return _headed("Common mistake.", (*did, f"{consequence}. ", *plain_phrase(text.fix)))


def _outcome(posed: Posed, mistake: Mistake) -> str:
    """The first number and the last winner that the mistake changes, in words."""
    numbers: list[tuple[str, int | None, Value]] = []
    winners: list[tuple[str, int | None, Value]] = []
    try:
        working = posed.working.mistaken(mistake)
        for name, index in posed.asked:
            wrong = working.at(name, index)
            if codes_of(wrong) != codes_of(posed.working.at(name, index)):
                (winners if type(wrong) is frozenset else numbers).append((name, index, wrong))
    except ArithmeticError:
        return ""
    said = []
    for name, index, wrong in (*numbers[:1], *winners[-1:]):
        label = ask_label(posed, name, index)
        in_words = posed.method.ask[name].kind in ("winner", "count")
        value = value_in_words(posed, name, wrong) if in_words else decimal_text(wrong)
        said.append(f"{value} as the {label[:1].lower()}{label[1:]}")
    return ", and ".join(said)


def _steps_for_part(posed: Posed, position: int) -> set[str]:
    """The steps that lead to this part and to no earlier question."""
    parts, affected = posed.slot.parts, posed.method.affected_by
    wanted = {name for name, _ in posed.problem.asked} or {parts[position].asks}
    earlier = {part.asks for part in parts[:position]} - wanted
    steps = {step.name for step in posed.method.steps}
    if posed.problem.planted is not None:
        return steps
    return {name for name in steps if affected[name] & wanted and not affected[name] & earlier}


def worked_part(posed: Posed, position: int) -> list[Block]:
    """The working of one part. It shows the keys of the other parts of the same ask too."""
    if posed.problem.options:
        return solution(posed)
    names = _steps_for_part(posed, position)
    return [block for step in worked_steps(posed) if step.name in names for block in step.blocks]


def worked_line(posed: Posed, position: int) -> list[Block]:
    """The working of one part, without the lines that answer the other parts of its ask."""
    part = posed.slot.parts[position]
    if part.index is None:
        return worked_part(posed, position)
    names, named = _steps_for_part(posed, position), posed.method.named
    blocks: list[Block] = []
    is_own = True
    for step in reversed([step for step in worked_steps(posed) if step.name in names]):
        # A total needs every line of the steps before it.
        is_own = is_own and named[step.name].per == named[part.asks].per
        blocks[:0] = [
            Equations((block.lines[part.index],))
            if is_own and isinstance(block, Equations)
            else block
            for block in step.blocks
        ]
    return blocks


def hint(posed: Posed, position: int) -> list[Block]:
    """How to go about a part, with no value worked out."""
    if not posed.problem.options and posed.kind(position) == "number":
        names = _steps_for_part(posed, position)
        steps = [step for step in _shown_steps(posed) if step.name in names and step.symbol]
        return [Paragraph(_step_text(posed, step)) for step in steps]
    if position < len(posed.slot.parts) - 1:
        # The method leads to the last part, so an earlier winner gets the start of its own step.
        step_text = posed.wording.steps.get(posed.slot.parts[position].asks, "")
        if before_values := step_text.partition("{")[0].rpartition(". ")[0]:
            return list(paragraphs(posed, f"{before_values}."))
    content = posed.drill.content
    wording = posed.wording if posed.problem.planted is None else content.wording[posed.slot.type]
    return list(paragraphs(posed, wording.method))


def feedback(content: Content, mistake_id: str) -> Phrase:
    """What a wrong answer is consistent with, and how to do it right. Never gives the key."""
    text = content.mistakes[mistake_id]
    return ("This is consistent with ", *plain_phrase(text.did), ". ", *plain_phrase(text.fix))


def key_text(posed: Posed, position: int) -> str:
    """The key to mark from: "7/15 ≈ 0.4667", "tie between A and B", or a letter."""
    key, shown = posed.problem.key[position], posed.shown_key(position)
    if not isinstance(key, str):
        return shown
    if position in posed.problem.irrational:
        root = re.fullmatch(r"(?:(\d+)\*)?sqrt\((\d+)\)", posed.problem.irrational[position])
        return f"{root[1] or ''}√{root[2]} ≈ {shown}" if root else shown
    if "/" not in key:
        return key if posed.ask(position).kind == "count" else shown
    return f"{key} {'≈' if places_needed([Fraction(key)]) is None else '='} {shown}"
