"""Lines of working for a terminal: compound fractions are stacked, and long lines are broken."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from srm_drill.document.nodes import Bracketed, Math, Matrix, Over, Row, sign
from srm_drill.render import plain
from srm_drill.render.math_layout import ADDITIONS, RELATIONS, flattened, joint, sign_of

Spell = Callable[[str], str]


class _Piece(NamedTuple):
    """Rows of equal width. Only a stacked fraction or a matrix has any above or below the line."""

    level: str
    above: tuple[str, ...] = ()
    below: tuple[str, ...] = ()


def working(lines: Sequence[Math], width: int, spell: Spell) -> list[str]:
    """The rows of text that show the lines. `spell` puts in the console's stand-ins."""
    set_lines = [list(_rows(line, width, spell)) for line in lines]
    gap = [""] * any(len(rows) > 1 for rows in set_lines)
    return [row for rows in set_lines for row in (*gap, *rows)][len(gap) :]


def with_fraction_bars(node: Math) -> Math:
    """a ÷ b as a fraction, since 1/2 ÷ 3/4 can be misread on one line, and 1/2 / 3/4 will be."""
    match node:
        case Row(items=(top, middle, bottom)) if middle == sign("÷"):
            sides = (side.body if isinstance(side, Bracketed) else side for side in (top, bottom))
            return Over(*map(with_fraction_bars, sides))
        case Row():
            return Row(tuple(map(with_fraction_bars, node.items)))
        case Bracketed():
            return Bracketed(with_fraction_bars(node.body), node.pair)
    return node


def _terms(line: Math) -> list[Math]:
    """The line's signs, and what stands between them. A matrix stands alone."""
    items = flattened(line)
    terms: list[list[Math]] = []
    for at, item in enumerate(items):
        if at == 0 or joint(items, at) == "sign" or Matrix in (type(item), type(items[at - 1])):
            terms.append([])
        terms[-1].append(item)
    return [term[0] if len(term) == 1 else Row(tuple(term)) for term in terms]


def _centered(text: str, size: int) -> str:
    return text.center(size + len(text) - cell_len(text))


def _matrix(matrix: Matrix, spell: Spell) -> _Piece:
    cells = [[spell(plain.math(cell)) for cell in row] for row in matrix.rows]
    sizes = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    rows = [
        "  ".join(" " * (size - cell_len(c)) + c for c, size in zip(row, sizes, strict=True))
        for row in cells
    ]
    rows = [f"[ {row} ]" for row in rows]
    middle = (len(rows) - 1) // 2
    return _Piece(rows[middle], tuple(rows[:middle]), tuple(rows[middle + 1 :]))


def _pieces(term: Math, room: int, spell: Spell) -> list[_Piece]:
    if isinstance(term, Over) and any(isinstance(s, Row | Over) for s in (term.top, term.bottom)):
        top, bottom = spell(plain.math(term.top)), spell(plain.math(term.bottom))
        size = max(cell_len(top), cell_len(bottom)) + 2
        if size + 2 <= room:
            return [_Piece(spell("─") * size, (_centered(top, size),), (_centered(bottom, size),))]
    if isinstance(term, Matrix) and cell_len((piece := _matrix(term, spell)).level) + 2 <= room:
        return [piece]
    text = spell(plain.math(term))
    return list(map(_Piece, text.split())) if cell_len(text) + 2 > room else [_Piece(text)]


def _joined(pieces: Sequence[_Piece]) -> Iterator[str]:
    up, down = (max(len(piece[side]) for piece in pieces) for side in (1, 2))
    columns = []
    for level, above, below in pieces:
        blank = [" " * cell_len(level)]
        columns.append(
            [*blank * (up - len(above)), *above, level, *below, *blank * (down - len(below))]
        )
    return (" ".join(row).rstrip() for row in zip(*columns, strict=True))


def _split_before(pieces: Sequence[_Piece], signs: Sequence[str]) -> list[list[_Piece]]:
    runs: list[list[_Piece]] = []
    for piece in pieces:
        if not runs or piece.level in signs:
            runs.append([])
        runs[-1].append(piece)
    return runs


def _rows(line: Math, width: int, spell: Spell) -> Iterator[str]:
    """Breaks before a relation if it can, or else before a plus or minus, or else anywhere."""
    terms = _terms(with_fraction_bars(line))
    is_named = len(terms) > 1 and sign_of(terms[1]) in RELATIONS
    hang = cell_len(spell(plain.math(terms[0]))) + 1 if is_named else 2
    hang = hang if hang <= width // 3 else 2
    room = width - hang
    pieces = [piece for term in terms for piece in _pieces(term, room, spell)]

    def fits(run: Sequence[_Piece], within: int = room) -> bool:
        return sum(cell_len(piece.level) + 1 for piece in run) - 1 <= within

    chunks: list[list[_Piece]] = []
    for stage in _split_before(pieces, [*map(spell, RELATIONS)]):
        for run in [stage] if fits(stage) else _split_before(stage, [*map(spell, ADDITIONS)]):
            chunks += [run] if fits(run) else [[piece] for piece in run]
    filled = [chunks[0]]
    for chunk in chunks[1:]:
        if not fits([*filled[-1], *chunk], width):
            filled.append([_Piece(" " * (hang - 1))])
        filled[-1] += chunk
    for run in filled:
        yield from _joined(run)
