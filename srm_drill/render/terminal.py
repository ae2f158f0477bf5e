"""Document nodes for a terminal, as Rich renderables. Text is never read as Rich markup."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, JustifyMethod, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table as Grid
from rich.text import Text

from srm_drill.document.nodes import (
    Block,
    Callout,
    Equations,
    Figure,
    Listing,
    Panels,
    Paragraph,
    Phrase,
    Printout,
    Strong,
    Table,
)
from srm_drill.render import plain
from srm_drill.render.stand_ins import spelled_for
from srm_drill.render.terminal_charts import figure_rows, panel_rows
from srm_drill.render.terminal_math import with_fraction_bars, working

WIDTH = 80
_INDENT = 3
# Holds a formula together while its paragraph is wrapped. Rich breaks at a no-break space.
_GLUE = "\ue000"
_LONGEST_GLUED = 60
# Rich's own stand-in for SIMPLE_HEAD draws every border.
_ASCII_HEAD = box.Box("    \n    \n -- \n    \n    \n    \n    \n    \n", ascii=True)


def console() -> Console:
    screen = Console(markup=False, emoji=False, highlight=False)
    screen.width = min(screen.width, WIDTH)
    return screen


def _encoding() -> str:
    return sys.stdout.encoding or "utf-8"


def spelled(words: str) -> str:
    """The words as this console can show them, with nothing in them that it would obey."""
    return spelled_for(_encoding(), plain.printable(words))


def text(words: str, style: str = "") -> Text:
    return Text(spelled(words), style)


def inline(phrase: Phrase, space_in_formulas: str = " ") -> Text:
    line = Text()
    for item in phrase:
        if isinstance(item, str | Strong):
            line.append(spelled(plain.plain((item,))), "bold" if isinstance(item, Strong) else "")
        else:
            words = spelled(plain.math(with_fraction_bars(item)))
            is_short = len(words) <= _LONGEST_GLUED
            line.append(words.replace(" ", space_in_formulas) if is_short else words)
    return line


class _Wrapped:
    """Lines that are made once the width is known, then wrapped and indented."""

    def __init__(self, lines: Callable[[int], Iterable[Text]], indent: int) -> None:
        self.lines = lines
        self.indent = indent

    def __rich_console__(self, screen: Console, options: ConsoleOptions) -> Iterator[Text]:
        width = max(options.max_width - self.indent, 1)
        for line in self.lines(width):
            for piece in line.wrap(screen, width):
                piece.plain = piece.plain.replace(_GLUE, " ")
                piece.pad_left(self.indent)
                piece.rstrip()
                yield piece


def paragraph(phrase: Phrase, *, lead: str = "", style: str = "", indent: int = 0) -> _Wrapped:
    """Wrapped text in which no formula is split. `style` is that of `lead`, or else of it all."""
    line = inline(phrase, _GLUE)
    if lead:
        line = Text.assemble((spelled(lead), style), " ", line)
    else:
        line.stylize(style)
    return _Wrapped(lambda width: [line], indent)


class _Fitted:
    """A table that breaks no word or number. Columns that do not fit go below, as in R."""

    def __init__(self, rows: Sequence[Sequence[Text]], align: str) -> None:
        self.rows = rows
        self.align = align
        columns = [[cell.plain for cell in column] for column in zip(*rows, strict=True)]
        self.widest = [max(map(cell_len, column)) for column in columns]
        self.least = [max(map(cell_len, " ".join(column).split(" "))) for column in columns]

    def __rich_console__(
        self, screen: Console, options: ConsoleOptions
    ) -> Iterator[RenderableType]:
        room, parts = options.max_width - _INDENT, [[0]]
        for at in range(1, len(self.least)):
            if parts[-1][1:] and self._width([*parts[-1], at], self.least, 2) > room:
                parts.append([0])
            parts[-1].append(at)
        for part in parts:
            yield from [""] * (part is not parts[0])
            yield Padding(self._grid(part, room), (0, 0, 0, _INDENT), expand=False)

    @staticmethod
    def _width(part: Sequence[int], widths: Sequence[int], gap: int) -> int:
        return sum(widths[at] + gap for at in part) - gap

    def _grid(self, part: Sequence[int], room: int) -> Grid:
        widths = list(self.widest)
        gap = 3 if self._width(part, widths, 3) <= room else 2
        while self._width(part, widths, gap) > room and max(widths[at] for at in part) > 1:
            widths[max(part, key=lambda at: (widths[at] > self.least[at], widths[at]))] -= 1
        lines = box.SIMPLE_HEAD if _encoding().lower().startswith("utf") else _ASCII_HEAD
        grid = Grid(box=lines, show_edge=False, pad_edge=False, padding=(0, gap - 1, 0, 0))
        for at in part:
            justify: JustifyMethod = "left" if self.align[at : at + 1] == "l" else "right"
            grid.add_column(self.rows[0][at], justify=justify, overflow="fold", width=widths[at])
        for row in self.rows[1:]:
            grid.add_row(*(row[at] for at in part))
        return grid


def table(header: Sequence[Text], rows: Iterable[Sequence[Text]], align: str = "l") -> _Fitted:
    """`align` has an l or an r for each column; those past its end are set right."""
    return _Fitted([header, *rows], align)


def _block(block: Block) -> RenderableType:
    match block:
        case Paragraph():
            return paragraph(block.phrase)
        case Equations():
            return _Wrapped(lambda width: map(Text, working(block.lines, width, spelled)), _INDENT)
        case Table():
            rows = ([text(cell) for cell in row] for row in block.rows)
            return table([inline(heading) for heading in block.header], rows)
        case Listing():
            grid = Grid.grid(padding=(0, 1))
            grid.add_column(overflow="fold")
            grid.add_column(overflow="fold")
            for marker, item in block.items:
                grid.add_row(text(marker), inline(item))
            return Padding(grid, (0, 0, 0, _INDENT), expand=False)
        case Callout():
            return Panel(blocks(block.blocks), box.SQUARE)
        case Figure():
            return _Wrapped(lambda width: map(Text, figure_rows(block, width, spelled)), _INDENT)
        case Panels():
            figures = block.figures
            return _Wrapped(lambda width: map(Text, panel_rows(figures, width, spelled)), _INDENT)
        case Printout():
            return _Wrapped(lambda width: _printout(block, width), _INDENT)


def _printout(block: Printout, width: int) -> Iterator[Text]:
    cells = [[spelled(cell) for cell in row] for row in block.table]
    return map(text, (*block.before, *plain.table_lines(cells, width), *block.after))


def blocks(items: Iterable[Block]) -> Group:
    """The blocks with a blank line between them, but for working, which follows its sentence."""
    spaced: list[RenderableType] = []
    for block in items:
        spaced += [""] * bool(spaced and not isinstance(block, Equations))
        spaced.append(_block(block))
    return Group(*spaced)
