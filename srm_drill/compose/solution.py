"""A problem's worked solution."""

import re
from itertools import groupby

from srm_drill.answers.codes import codes_of, from_the_table
from srm_drill.bank.problem_type import NUMBER_KINDS, each_of
from srm_drill.compose.figures import figures
from srm_drill.compose.lines import Lines
from srm_drill.compose.question import option_phrases, statement_labels
from srm_drill.compose.steps import as_sentence, notation, wanted, worked_steps
from srm_drill.core.errors import capitalized, listed
from srm_drill.core.exact import decimal_text
from srm_drill.document.markup import filled, joined
from srm_drill.document.nodes import Block, Callout, Inline, Listing, Paragraph, Phrase, Strong
from srm_drill.formula.arithmetic import AS_PRINTED
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.method import Mistake
from srm_drill.formula.operation import RELATION
from srm_drill.formula.operations import OPERATIONS
from srm_drill.formula.parsing import parse
from srm_drill.formula.values import Value
from srm_drill.record.drill import OPTION_LETTERS, Asked
from srm_drill.record.exercise import Exercise
from srm_drill.record.wording import Wording, ask_label, pick_in_words, signed

_ANSWERS_IN_A_LINE = 3


def solution(exercise: Exercise) -> list[Block]:
    """The method, its symbols, each step with its numbers, the answer, and the common mistake."""
    problem = exercise.problem
    opening = [] if problem.planted is None else [_planted_verdict(exercise, problem.planted)]
    method = _headed_blocks("Method.", Wording(exercise).blocks(exercise.type.method))
    if exercise.type.poses:
        return [*method, *_explanations(exercise), _answer(exercise), *_common_mistake(exercise)]
    return [
        *opening,
        *method,
        *notation(exercise),
        *(block for step in worked_steps(exercise) for block in step.blocks),
        *(block for blocks in figures(exercise, solved=True).values() for block in blocks),
        *_check(exercise),
        _answer(exercise),
        *_common_mistake(exercise),
    ]


def _headed(heading: str, text: Phrase) -> Paragraph:
    return Paragraph(joined((Strong(heading), " ", *text)))


def _headed_blocks(heading: str, blocks: list[Block]) -> list[Block]:
    if blocks and isinstance(blocks[0], Paragraph):
        return [_headed(heading, blocks[0].phrase), *blocks[1:]]
    return blocks


def _explanations(exercise: Exercise) -> list[Block]:
    content, quoted = exercise.drill.content, exercise.problem.quoted
    if exercise.type.poses == "study":
        return [Paragraph(filled(content.studies[quoted[0]].explanation))]
    items = tuple(
        (label, (Strong(f"{item.true}."), " ", *filled(item.explanation)))
        for label, item in zip(statement_labels(exercise), exercise.statements, strict=False)
    )
    return [Listing(items)] if items else []


def _planted_verdict(exercise: Exercise, planted: int) -> Paragraph:
    if planted < 0:
        return Paragraph(("The working has no mistake: it agrees with the solution below.",))
    text = exercise.drill.content.mistakes[exercise.method.mistakes[planted].id]
    return Paragraph(
        ("The working goes wrong by ", *filled(text.did), ". The right working follows.")
    )


def _check(exercise: Exercise) -> list[Block]:
    lines, known = Lines(exercise, exercise.working), {*exercise.problem.given, "classes"}
    known.update(exercise.method.leading_to(wanted(exercise)))
    known.update(name for name in exercise.method.formulas if not exercise.variant.reasons[name])
    sums: list[Inline] = []
    for check in map(parse, each_of(exercise.type.checks)):
        for relation in check.args if check.op == "and" else (check,):
            entry = OPERATIONS.get(relation.op)
            if (
                relation.names <= known
                and entry
                and entry.notation
                and entry.notation.tightness == RELATION
            ):
                try:
                    sums += (" and ", lines.check(relation))
                except (FormulaError, StopIteration):
                    continue
    words = Wording(exercise, solved=True).phrase(exercise.type.check.rstrip(". \n"))
    return [_headed("Check.", (*words, ": ", *sums[1:], "."))] if sums and words else []


def _in_words(exercise: Exercise, name: str, value: Value) -> str:
    kind = exercise.type.asks[name].kind
    if kind not in NUMBER_KINDS:
        return pick_in_words(exercise, name, value)
    return signed(str(value) if kind == "count" and value.denominator == 1 else decimal_text(value))


def _stated(exercise: Exercise, asked: Asked) -> str:
    value = exercise.working.at(*asked)
    return f"{ask_label(exercise, asked)}: {_in_words(exercise, asked[0], value)}."


def _answer(exercise: Exercise) -> Callout:
    """The answers, what the exam's tables would make of them, and what they mean."""
    problem, asked, rest = exercise.problem, exercise.asked, list[tuple[str]]()
    if problem.options:
        letter = exercise.shown_key(0)
        text: Phrase = (f"({letter}) ", *option_phrases(exercise)[OPTION_LETTERS.index(letter)])
    else:
        # A long list of answers starts a line for each thing that is asked.
        runs = groupby(asked, lambda one: one[0] if len(asked) > _ANSWERS_IN_A_LINE else "")
        text, *rest = ((" ".join(_stated(exercise, one) for one in run),) for _, run in runs)
    blocks: list[Block] = [_headed("Answer.", text), *map(Paragraph, rest)]
    if by_table := [words for one in asked if (words := _by_table(exercise, one))]:
        lead = "With the printed table's value you would get"
        ending = "which is right too" if not problem.options else "which points to the same option"
        blocks.append(Paragraph((f"{lead} {listed(by_table)}, {ending}.",)))
    meanings: list[Inline] = []
    for name in dict.fromkeys(name for name, _ in asked):
        own = [one for one in asked if one[0] == name]
        wording = Wording(exercise, solved=True, about=own[0] if len(own) == 1 else None)
        if meaning := as_sentence(wording.phrase(exercise.type.asks[name].meaning)):
            meanings += (" ", *meaning)
    return Callout((*blocks, Paragraph(joined(meanings[1:]))) if meanings else tuple(blocks))


def _as_the(exercise: Exercise, asked: Asked, value: Value) -> str:
    ask, label = exercise.type.asks[asked[0]], ask_label(exercise, asked)
    said = _in_words(exercise, asked[0], value)
    if ask.kind == "yes-no":
        return f"“{said}” for “{label}”"
    if ask.kind == "winner" and len(value) > 1:
        return f"{said} in place of {_in_words(exercise, asked[0], exercise.working.at(*asked))}"
    if ask.kind == "pick" and exercise.axes.is_named(exercise.type.steps[asked[0]].among):
        said = f"“{said}”"
    # A name, such as Pearson, is one that the prompt capitalizes within a sentence.
    is_name = re.search(rf"[\w,] {re.escape(label.partition(' ')[0])}\b", ask.prompt)
    lowered = label[:1].lower() + label[1:] if label[1:2].islower() and not is_name else label
    return f"{said} as the {lowered}"


def _by_table(exercise: Exercise, asked: Asked) -> str:
    kind = exercise.type.asks[asked[0]].kind
    for value in from_the_table(exercise, asked, [AS_PRINTED]):
        if codes_of(value, kind) != codes_of(exercise.working.at(*asked), kind):
            return _as_the(exercise, asked, value)
    return ""


def _common_mistake(exercise: Exercise) -> list[Block]:
    """The first of the type's mistakes that changes an answer here, and what it would give."""
    problem = exercise.problem
    if exercise.type.poses == "study":
        # Every wrong verdict on a study overlooks the same thing, so no one option is its outcome.
        overlooked = next(name for option in problem.options for name in option.mistakes)
        return [_warning(exercise, overlooked, "")]
    if exercise.type.poses or problem.planted is not None:
        return []
    for mistake in exercise.method.mistakes:
        if outcome := _outcome(exercise, mistake):
            # "Giving the count would give" repeats itself.
            is_giving = exercise.drill.content.mistakes[mistake.id].did.startswith("giving")
            verb = "leave" if is_giving else "give"
            return [_warning(exercise, mistake.id, f" would {verb} {outcome}")]
    return []


def _warning(exercise: Exercise, mistake_id: str, consequence: str) -> Paragraph:
    text = exercise.drill.content.mistakes[mistake_id]
    did = filled(capitalized(text.did))
    return _headed("Common mistake.", (*did, f"{consequence}. ", *filled(text.fix)))


def _outcome(exercise: Exercise, mistake: Mistake) -> str:
    """The first number and the last pick that the mistake changes, in words."""
    numbers: list[str] = []
    picks: list[str] = []
    try:
        working = exercise.working.mistaken(mistake)
        for one in exercise.asked:
            wrong, kind = working.at(*one), exercise.type.asks[one[0]].kind
            if codes_of(wrong, kind) != codes_of(exercise.working.at(*one), kind):
                (numbers if kind in NUMBER_KINDS else picks).append(_as_the(exercise, one, wrong))
    except (FormulaError, IndexError, TypeError):
        return ""
    return ", and ".join((*numbers[:1], *picks[-1:]))
