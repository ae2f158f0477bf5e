"""How a question tells its givens: in its words, in tables, in figures, and the rest in a list."""

from collections.abc import Iterable

from srm_drill.bank.placeholders import read_placeholder
from srm_drill.compose.figures import figures, names_in
from srm_drill.compose.symbols import symbol, symbol_text, whole_value
from srm_drill.core.errors import capitalized
from srm_drill.document.markup import joined, numbered, paragraphs_in, placeholders, sentences
from srm_drill.document.nodes import Block, Equations, Paragraph, Phrase, Table, row, sign
from srm_drill.formula.errors import FormulaError
from srm_drill.formula.values import lengths
from srm_drill.record.exercise import Exercise
from srm_drill.record.wording import Wording, is_stated, value_texts


def told_in(wording: Wording, text: str) -> set[str]:
    """The names in those of the text's sentences that are not left out."""
    return {
        name
        for part in paragraphs_in(text)
        for line in part.split("\n- ")
        for sentence in sentences(line)
        if (found := placeholders(sentence)) and wording.phrase(sentence)
        for placeholder in found
        for name in _told_whole(placeholder)
    }


def _told_whole(placeholder: str) -> frozenset[str]:
    """A list is not told by a sentence that only says how long it is."""
    reference = read_placeholder(placeholder)
    formula = reference.formula
    return frozenset() if formula and formula.op in ("size", "if") else reference.names


def _columns(exercise: Exercise) -> dict[tuple[str, int], list[str]]:
    """The values that are set in tables, by the axis along which their rows run and its length."""
    by_axis: dict[tuple[str, int], list[str]] = {}
    for name in exercise.type.columns:
        if name in exercise.method.shapes and is_stated(exercise, name):
            try:
                rows = len(exercise.working[name])
            except FormulaError:
                continue
            by_axis.setdefault((exercise.method.shapes[name][0], rows), []).append(name)
    return by_axis


def tables(exercise: Exercise) -> list[Table]:
    return [_table(exercise, *axis, names) for axis, names in _columns(exercise).items()]


def _table(exercise: Exercise, axis: str, rows: int, names: list[str]) -> Table:
    axes = exercise.axes
    header: list[Phrase] = [(capitalized(axes.noun(axis)) if axis else "No.",)]
    cells = [axes.titles(axis) if axis else [str(at + 1) for at in range(rows)]]
    for name in names:
        value, heading = exercise.working[name], exercise.type.columns[name]
        if len(lengths(value)) < 2:
            header.append(Wording(exercise).phrase(heading))
            cells.append(value_texts(exercise, name, value, grouped=True))
            continue
        across = axes.names(exercise.method.shapes[name][1])
        for at, column in enumerate(zip(*value, strict=True)):
            own = Wording(exercise, about=(name, (0, at))).phrase(heading)
            header.append(own or (capitalized(across[at]),))
            cells.append(value_texts(exercise, name, column, grouped=True))
    return Table(tuple(header), tuple(zip(*cells, strict=True)))


def _listed(exercise: Exercise, names: Iterable[str]) -> list[Block]:
    items: list[Phrase] = []
    matrices: list[Block] = []
    for name in names:
        given, value, own = (
            exercise.type.givens[name],
            exercise.working[name],
            symbol_text(exercise, name),
        )
        step = exercise.type.steps.get(name)
        means = Wording(exercise).phrase(given.means or (step.means if step else "")) or (
            name.replace("-", " "),
        )
        opening = (capitalized(means[0]), *means[1:]) if isinstance(means[0], str) else means
        if len(lengths(value)) > 1:
            math = whole_value(exercise, name, value)
            shown = row(symbol(own), sign("="), math) if own else math
            matrices += [Paragraph(joined((*opening, ":"))), Equations((shown,))]
        elif own and type(value) is not tuple and not given.words:
            stated = row(symbol(own), sign("="), whole_value(exercise, name, value))
            items.append(joined((*opening, ": ", stated, ".")))
        else:
            texts = value_texts(exercise, name, value, grouped=type(value) is not tuple)
            items.append(joined((*opening, f": {', '.join(texts)}.")))
    if items[1:]:
        return [Paragraph(("You are given:",)), numbered(items), *matrices]
    return [*(Paragraph(_as_given(item)) for item in items), *matrices]


def _as_given(item: Phrase) -> Phrase:
    """A list's only item, as a sentence."""
    first, *rest = item
    if isinstance(first, str) and first.startswith("The "):
        return (f"You are given the{first.removeprefix('The')}", *rest)
    return item


def story_and_givens(
    exercise: Exercise, prompts: Iterable[str], unneeded: set[str], *, solved: bool = False
) -> list[Block]:
    """With `solved`, a figure that the solution draws again is left to it."""
    kind, wording = exercise.type, Wording(exercise)
    drawn = figures(exercise, solved=False)
    told = {name for names in _columns(exercise).values() for name in names} | unneeded
    for text in (kind.question, kind.after_table, *prompts):
        told |= told_in(wording, text)
    for name in drawn:
        told |= names_in(kind.figures[name], solved=False)
    rest = [
        name for name in exercise.problem.given if name not in told and not kind.givens[name].hidden
    ]
    shown = [name for name in drawn if not (solved and kind.figures[name].shown_in == "both")]
    return [
        *wording.blocks(kind.question),
        *tables(exercise),
        *(block for name in shown for block in drawn[name]),
        *_listed(exercise, rest),
        *wording.blocks(kind.after_table),
    ]
