"""Lines of working for a terminal: compound fractions are stacked, and long lines are broken."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from srm_drill.document.nodes import Atom, Bracketed, Math, Over, Row, sign
from srm_drill.render import plain

Spell = Callable[[str], str]
_RELATIONS = ("=", "≈", "<", ">", "≤", "≥")


class _Piece(NamedTuple):
    """Three rows of equal width. Only a stacked fraction has anything above or below."""

    above: str
    level: str
    below: str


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


def _terms(node: Math) -> Iterator[Math]:
    if isinstance(node, Row) and not plain.math(node).startswith("−"):
        for item in node.items:
            yield from _terms(item)
    else:
        yield node


def _flat(text: str) -> _Piece:
    blank = " " * cell_len(text)
    return _Piece(blank, text, blank)


def _pieces(term: Math, room: int, spell: Spell) -> list[_Piece]:
    if isinstance(term, Over) and any(isinstance(s, Row | Over) for s in (term.top, term.bottom)):
        top, bottom = spell(plain.math(term.top)), spell(plain.math(term.bottom))
        size = max(len(top), len(bottom)) + 2
        if size + 2 <= room:
            return [_Piece(top.center(size), spell("─") * size, bottom.center(size))]
    text = spell(plain.math(term))
    return [_flat(word) for word in text.split()] if len(text) + 2 > room else [_flat(text)]


def _joined(pieces: Sequence[_Piece]) -> _Piece:
    return _Piece(*(" ".join(row) for row in zip(*pieces, strict=True)))


def _split_before(pieces: Sequence[_Piece], signs: Sequence[str]) -> list[list[_Piece]]:
    runs: list[list[_Piece]] = []
    for piece in pieces:
        if not runs or piece.level in signs:
            runs.append([])
        runs[-1].append(piece)
    return runs


def _rows(line: Math, width: int, spell: Spell) -> Iterator[str]:
    """Breaks before a relation if it can, or else before a plus or minus, or else anywhere."""
    terms = list(_terms(with_fraction_bars(line)))
    is_named = len(terms) > 1 and isinstance(terms[1], Atom) and terms[1].text in _RELATIONS
    hang = cell_len(spell(plain.math(terms[0]))) + 1 if is_named else 2
    room = width - hang
    pieces = [piece for term in terms for piece in _pieces(term, room, spell)]

    def fits(run: Sequence[_Piece], within: int = room) -> bool:
        return cell_len(_joined(run).level) <= within

    chunks: list[list[_Piece]] = []
    for stage in _split_before(pieces, [*map(spell, _RELATIONS)]):
        for run in [stage] if fits(stage) else _split_before(stage, ("+", spell("−"))):
            chunks += [run] if fits(run) else [[piece] for piece in run]
    filled = [chunks[0]]
    for chunk in chunks[1:]:
        if not fits([*filled[-1], *chunk], width):
            filled.append([_flat(" " * (hang - 1))])
        filled[-1] += chunk
    for run in filled:
        yield from (row.rstrip() for row in _joined(run) if row.strip())
