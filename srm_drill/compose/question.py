"""A problem as the student sees it. Nothing here reads the key."""

from typing import Literal

from msgspec import Struct

from srm_drill.compose.charts import chart
from srm_drill.compose.formulas import WithNumbers
from srm_drill.compose.wording import (
    class_title,
    exact_texts,
    given_texts,
    item_label,
    joined,
    paragraphs,
    phrase,
    plain_phrase,
    predictor_names,
)
from srm_drill.document.nodes import (
    Block,
    Equations,
    Figure,
    Inline,
    Listing,
    Paragraph,
    Phrase,
    Table,
)
from srm_drill.record.drill import OPTION_LETTERS, Drill, Exercise

ROMAN = ("I", "II", "III")
WRITTEN_RULE = (
    "Give each number to four decimal places, or as an exact fraction; do not round along the "
    "way. Where a class is asked for, give its letter, or write “tie”."
)
_CHOICE_RULE = "For a five-choice question, give the letter of one option."


class Field(Struct, frozen=True):
    """Where one part is answered."""

    position: int
    id: str
    kind: Literal["number", "winner", "choice"]
    # Enough to stand alone: "Score of class B".
    label: str
    # Within its group: "B", or empty.
    item: str

    @property
    def tag(self) -> str:
        """What is printed in its answer box."""
        if not self.item:
            return self.id
        return f"{self.id} · {'no.' if self.item.isdecimal() else 'class'} {self.item}"


class Group(Struct, frozen=True):
    """Parts that share a prompt, such as the score of each class."""

    prompt: Phrase
    fields: tuple[Field, ...]
    # Whether the answers may be on either of two scales.
    two_scales: bool = False


class Question(Struct, frozen=True):
    blocks: tuple[Block, ...]
    groups: tuple[Group, ...]
    # A five-choice problem's (letter, text) pairs, to be shown after its one group's prompt.
    options: tuple[tuple[str, str], ...]


def marking_rule(drill: Drill) -> str:
    rules = {"written": WRITTEN_RULE, "choice": _CHOICE_RULE}
    styles = {slot.style for slot in drill.slots}
    return " ".join(rule for style, rule in rules.items() if style in styles)


def question(exercise: Exercise) -> Question:
    options = zip(
        OPTION_LETTERS, (option.text for option in exercise.problem.options), strict=False
    )
    return Question(tuple(statement(exercise)), groups(exercise), tuple(options))


def statement(exercise: Exercise) -> list[Block]:
    """The story and the givens, without what is asked."""
    problem, wording = exercise.problem, exercise.wording
    if problem.quoted:
        return [*paragraphs(exercise, wording.question), _quotation(exercise)]
    blocks: list[Block] = [
        *paragraphs(exercise, wording.question),
        *givens_table(exercise),
        *chart(exercise, solved=False),
        *paragraphs(exercise, wording.after_table),
    ]
    if problem.planted is not None:
        introduction = exercise.drill.content.wording[exercise.slot.type].question
        blocks += (*paragraphs(exercise, introduction), *_shown_working(exercise, problem.planted))
    return blocks


def restatement(exercise: Exercise) -> list[Block]:
    """The statement above a solution: compact, and less the chart that the solution has."""
    problem = exercise.problem
    is_all_in_table = problem.given and problem.given.keys() <= exercise.wording.columns.keys()
    shown = (
        givens_table(exercise)
        if is_all_in_table and problem.planted is None
        else statement(exercise)
    )
    blocks: list[Block] = [
        _in_lines(block) if isinstance(block, Table) else block
        for block in shown
        if not isinstance(block, Figure)
    ]
    if problem.options:
        blocks.append(Paragraph(_choice_prompt(exercise)))
    return blocks


def _in_lines(table: Table) -> Paragraph:
    """The table as a sentence for each column."""
    pieces: list[Inline] = []
    for heading, cells in zip(table.header, zip(*table.rows, strict=True), strict=True):
        pieces += (*heading, f": {', '.join(cells)}.\u2003")
    return Paragraph(joined(pieces))


def _quotation(exercise: Exercise) -> Block:
    content, quoted = exercise.drill.content, exercise.problem.quoted
    if len(quoted) == 1:
        return Paragraph(plain_phrase(content.studies[quoted[0]].text))
    texts = (plain_phrase(content.statements[name].text) for name in quoted)
    return Listing(tuple((f"{numeral}.", text) for numeral, text in zip(ROMAN, texts, strict=True)))


def givens_table(exercise: Exercise) -> list[Table]:
    # A form takes on its type's columns, but has only some of the givens.
    columns = {
        n: text for n, text in exercise.wording.columns.items() if n in exercise.problem.given
    }
    if not columns:
        return []
    header: list[Phrase] = []
    cells: list[list[str]] = []
    for name, heading in columns.items():
        value = exercise.working[name]
        if type(value[0]) is tuple:
            header += [(predictor.capitalize(),) for predictor in predictor_names(exercise)]
            cells += [exact_texts(column) for column in zip(*value, strict=True)]
        else:
            header.append(phrase(exercise, heading))
            cells.append(given_texts(exercise, name))
    by_class = exercise.method.named[next(iter(columns))].per == "class"
    rows = tuple(
        (
            class_title(exercise, at) if by_class else str(at + 1),
            *(c.replace("-", "−") for c in row),
        )
        for at, row in enumerate(zip(*cells, strict=True))
    )
    heading = "".join(map(str, phrase(exercise, exercise.wording.row_heading))) or "class"
    return [Table(((heading.capitalize(),), *header), rows)]


def _shown_working(exercise: Exercise, planted: int) -> list[Block]:
    """The lines that a student who made the planted mistake would write."""
    method, working, changed = exercise.method, exercise.working, {}
    if planted >= 0:
        mistake = method.mistakes[planted]
        working, changed = working.mistaken(mistake), {mistake.at: mistake.instead}
    writer, asks = WithNumbers(exercise, working), exercise.wording.asks
    needed = set(method.ask)
    blocks: list[Block] = []
    for step in reversed(method.steps):
        if step.name in needed:
            formula = changed.get(step.name, step.formula)
            needed |= formula.refs()
            if step.symbol:
                name = f"{step.name.replace('-', ' ').capitalize()}."
                heading = phrase(exercise, asks[step.name].prompt) if step.name in asks else (name,)
                blocks[:0] = Paragraph(heading), Equations(writer.lines(step, formula))
    return blocks


def groups(exercise: Exercise) -> tuple[Group, ...]:
    if exercise.problem.options:
        field = Field(0, exercise.slot.parts[0].id, "choice", "Choice", "")
        return (Group(_choice_prompt(exercise), (field,)),)
    return tuple(
        Group(
            phrase(exercise, exercise.wording.asks[name].prompt),
            tuple(_field(exercise, position) for position in positions),
            bool(exercise.method.ask[name].scale),
        )
        for name, positions in exercise.slot.positions.items()
    )


def part_label(exercise: Exercise, position: int) -> str:
    if exercise.problem.options:
        return "Choice"
    part = exercise.slot.parts[position]
    return ask_label(exercise, part.asks, part.index)


def ask_label(exercise: Exercise, name: str, index: int | None) -> str:
    item = "" if index is None else item_label(exercise, name, index)
    label = phrase(exercise, exercise.wording.asks[name].label, item)
    return "".join(piece for piece in label if isinstance(piece, str))


def _field(exercise: Exercise, position: int) -> Field:
    part = exercise.slot.parts[position]
    item = "" if part.index is None else item_label(exercise, part.asks, part.index)
    return Field(position, part.id, exercise.kind(position), part_label(exercise, position), item)


def _choice_prompt(exercise: Exercise) -> Phrase:
    if not exercise.problem.asked:
        return phrase(
            exercise, exercise.drill.content.wording[exercise.slot.type].asks["choice"].prompt
        )
    # Of a pair of winners, the later one's wording asks for both.
    name, index = exercise.problem.asked[-1]
    text = exercise.wording.asks[name]
    item = "" if index is None else item_label(exercise, name, index)
    return phrase(exercise, text.choice or text.prompt, item)
