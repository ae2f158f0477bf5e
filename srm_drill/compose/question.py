"""A problem as the student sees it. Nothing here reads the key."""

from msgspec import Struct

from srm_drill.answers.marking import expected_form
from srm_drill.bank.problem_type import CLASS, NUMBER_KINDS
from srm_drill.compose.givens import story_and_givens, told_in
from srm_drill.compose.lines import Lines
from srm_drill.compose.symbols import symbol_text
from srm_drill.document.markup import ROMAN, filled, joined
from srm_drill.document.nodes import Block, Equations, Listing, Paragraph, Phrase, Strong
from srm_drill.record.drill import CHOICE, OPTION_LETTERS, Asked, Drill
from srm_drill.record.exercise import AnswerKind, Exercise, exercises_of
from srm_drill.record.wording import Wording, ask_label, signed

WRITTEN_RULE = (
    "Give each number to four decimal places, or as an exact fraction; do not round along the way."
)
# In letters: a longer one would not fit on the line at the top of an answer box.
_LONGEST_NOUN = 9
_CLASS_RULE = "Where a class is asked for, give its letter, or write “tie”."
TABLE_RULE = "Values from the exam's statistical tables may be used as printed."
_CHOICE_RULE = "For a five-choice question, give the letter of one option."


class Field(Struct, frozen=True):
    """Where one part is answered."""

    position: int
    id: str
    kind: AnswerKind
    # Enough to stand alone: "Score of class B".
    label: str
    # Within its group: "B", or empty.
    item: str
    # What is printed in its answer box: "1c · class B".
    tag: str
    # What to type, in a few words.
    hint: str = ""


class Group(Struct, frozen=True):
    """Parts that share a prompt, such as the score of each class."""

    prompt: Phrase
    fields: tuple[Field, ...]
    # Whether the answers may be on either of two scales.
    two_scales: bool = False


class Question(Struct, frozen=True):
    blocks: tuple[Block, ...]
    groups: tuple[Group, ...]
    # A five-choice problem's letters and options, to be shown after its one group's prompt.
    choices: tuple[tuple[str, Phrase], ...]
    # The same as plain text.
    options: tuple[tuple[str, str], ...]


def written_rule(exercises: list[Exercise]) -> str:
    """How to answer those of the problems that are written."""
    written = [exercise for exercise in exercises if not exercise.problem.options]
    asks = [(e, part.asks) for e in written for part in e.slot.parts]
    rules = {
        WRITTEN_RULE: written,
        _CLASS_RULE: any(e.type.asks[name].kind == "winner" for e, name in asks),
        TABLE_RULE: any(name in e.method.from_tables for e, name in asks),
    }
    return " ".join(rule for rule, applies in rules.items() if applies)


def marking_rule(drill: Drill) -> str:
    has_choice = any(slot.style == "choice" for slot in drill.slots)
    rules = (written_rule(exercises_of(drill, drill.sheets[0])), _CHOICE_RULE * has_choice)
    return " ".join(filter(None, rules))


def option_phrases(exercise: Exercise) -> list[Phrase]:
    """Options that were worked out are plain text; the others are the bank's, with its notation."""
    texts = [option.text for option in exercise.problem.options]
    if exercise.problem.asked:
        return [
            (" ".join(signed(w) if w[:1] == "-" else w for w in text.split(" ")),) for text in texts
        ]
    return list(map(filled, texts))


def question(exercise: Exercise) -> Question:
    choices = tuple(zip(OPTION_LETTERS, option_phrases(exercise), strict=False))
    texts = (option.text.replace("`", "") for option in exercise.problem.options)
    options = tuple(zip(OPTION_LETTERS, texts, strict=False))
    return Question(tuple(statement(exercise)), groups(exercise), choices, options)


def statement(exercise: Exercise, *, solved: bool = False) -> list[Block]:
    """The story and the givens, without what is asked."""
    problem = exercise.problem
    if problem.quoted:
        return [*Wording(exercise).blocks(exercise.type.question), *_quotation(exercise, solved)]
    prompts = _prompt_texts(exercise)
    blocks = story_and_givens(exercise, prompts, _for_other_parts(exercise), solved=solved)
    if problem.planted is not None:
        introduction = exercise.drill.content.types[exercise.slot.type].question
        blocks += (
            *Wording(exercise).blocks(introduction),
            *_shown_working(exercise, problem.planted),
        )
    return blocks


def _for_other_parts(exercise: Exercise) -> set[str]:
    """Givens that belong to a written part's prompt, and have no bearing on a five-choice one."""
    asked, wording = {name for name, _ in exercise.problem.asked}, Wording(exercise)
    return {
        name
        for ask in (exercise.type.asks.values() if asked else ())
        for name in told_in(wording, ask.prompt)
        if asked.isdisjoint(exercise.method.affected_by.get(name, ()))
    }


def restatement(exercise: Exercise) -> list[Block]:
    """The problem above its solution, with what is asked."""
    asked = [piece for group in groups(exercise) for piece in (" ", *group.prompt)]
    return [*statement(exercise, solved=True), Paragraph(joined((Strong("Asked."), *asked)))]


def _quotation(exercise: Exercise, solved: bool) -> list[Block]:
    if exercise.type.poses == "study":
        return [Paragraph(filled(exercise.drill.content.studies[exercise.problem.quoted[0]].text))]
    if exercise.type.poses == "one-statement" and not solved:
        return []
    texts = (filled(item.text) for item in exercise.statements)
    return [Listing(tuple(zip(statement_labels(exercise), texts, strict=False)))]


def statement_labels(exercise: Exercise) -> list[str]:
    if exercise.type.poses == "one-statement":
        return [f"({letter})" for letter in OPTION_LETTERS]
    return [f"{numeral}." for numeral in ROMAN]


def _shown_working(exercise: Exercise, planted: int) -> list[Block]:
    """The lines that a student who made the planted mistake would write."""
    method, working, changed = exercise.method, exercise.working, {}
    if planted >= 0:
        mistake = method.mistakes[planted]
        working, changed = working.mistaken(mistake), {mistake.at: mistake.instead}
    lines, asks = Lines(exercise, working), exercise.type.asks
    needed = {name for name in method.asks if not asks[name].choice_only}
    blocks: list[Block] = []
    for name, own in reversed(method.formulas.items()):
        if name in needed:
            formula = changed.get(name, own)
            needed |= formula.names
            if symbol_text(exercise, name):
                means = exercise.type.steps[name].means or f"the {name.replace('-', ' ')}"
                plain = f"Find {means}."
                heading = Wording(exercise).phrase(asks[name].prompt if name in asks else plain)
                blocks[:0] = Paragraph(heading), Equations(lines.of_step(name, formula))
    return blocks


def _prompt_texts(exercise: Exercise) -> list[str]:
    asks, asked = exercise.type.asks, exercise.problem.asked
    if not exercise.problem.options:
        return [asks[name].prompt for name in exercise.slot.positions]
    names = list(dict.fromkeys(name for name, _ in asked))
    # Of several asks, the last one's wording for five choices asks for them all.
    if names and asks[names[-1]].choice and (len(names) > 1 or len(asked) == 1):
        is_its_own = len(names) > 1 and asks[names[-1]].kind in NUMBER_KINDS
        if not is_its_own:
            return [asks[names[-1]].choice]
    return [asks[name].prompt for name in names]


def groups(exercise: Exercise) -> tuple[Group, ...]:
    if exercise.problem.options:
        part_id = exercise.slot.parts[0].id
        return (
            Group(_choice_prompt(exercise), (Field(0, part_id, "choice", "Choice", "", part_id),)),
        )
    return tuple(
        Group(
            Wording(exercise).phrase(exercise.type.asks[name].prompt),
            tuple(_field(exercise, position) for position in positions),
            bool(exercise.type.asks[name].scale),
        )
        for name, positions in exercise.slot.positions.items()
    )


def part_label(exercise: Exercise, position: int) -> str:
    return "Choice" if exercise.problem.options else ask_label(exercise, exercise.asked[position])


def _item_words(exercise: Exercise, asked: Asked) -> tuple[str, str]:
    """An item's labels alone, and as they fit in an answer box."""
    name, index = asked
    axes, shape = exercise.axes, (*exercise.method.shapes[name], "", "")
    item = ", ".join(axes.label(axis, at) for axis, at in zip(shape, index, strict=False))
    if len(index) != 1 or not (item.isdecimal() or len(item) == 1 or item in ROMAN):
        return item, item
    noun = axes.noun(shape[0]) if shape[0] else "no."
    return item, f"{noun if shape[0] == CLASS or len(noun) <= _LONGEST_NOUN else 'no.'} {item}"


def _field(exercise: Exercise, position: int) -> Field:
    part, kind = exercise.slot.parts[position], exercise.kind(position)
    item, in_box = _item_words(exercise, (part.asks, part.index)) if part.index else ("", "")
    hints = {"number": "4 decimals or a/b", "winner": "class, or tie"}
    hint = hints.get(kind) or expected_form(exercise, position)
    is_one_of_several = len(exercise.slot.positions[part.asks]) > 1
    tag = f"{part.id} · {in_box}" if item and is_one_of_several else part.id
    return Field(position, part.id, kind, part_label(exercise, position), item, tag, hint)


def _choice_prompt(exercise: Exercise) -> Phrase:
    asked = exercise.problem.asked
    if not asked:
        return Wording(exercise).phrase(
            exercise.drill.content.types[exercise.slot.type].asks[CHOICE].prompt
        )
    return Wording(exercise, about=asked[-1]).phrase(" ".join(_prompt_texts(exercise)))
