"""Document nodes for a terminal, as Rich renderables. Text is never read as Rich markup."""

from collections.abc import Iterable

from rich import box
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from srm_drill.core.nodes import Block, Equations, Listing, Paragraph, Phrase, Strong, Table
from srm_drill.render import plain

WIDTH = 80
_INDENT = (0, 0, 0, 3)


def console() -> Console:
    screen = Console(markup=False, emoji=False, highlight=False)
    screen.width = min(screen.width, WIDTH)
    return screen


def text(words: str, style: str = "") -> Text:
    return Text(plain.printable(words), style)


def inline(phrase: Phrase) -> Text:
    return Text.assemble(
        *(text(plain.plain((item,)), "bold" if isinstance(item, Strong) else "") for item in phrase)
    )


def _block(block: Block) -> RenderableType:
    match block:
        case Paragraph():
            return inline(block.phrase)
        case Equations():
            return Padding(
                Group(*(text(plain.math(m)) for m in block.lines)), _INDENT, expand=False
            )
        case Table():
            grid = Grid(box=box.SIMPLE_HEAD, show_edge=False)
            for at, heading in enumerate(block.header):
                grid.add_column(inline(heading), justify="right" if at else "left", overflow="fold")
            for row in block.rows:
                grid.add_row(*map(text, row))
            return Padding(grid, (0, 0, 0, 2), expand=False)
        case Listing():
            grid = Grid.grid(padding=(0, 1))
            for marker, item in block.items:
                grid.add_row(text(marker), inline(item))
            return Padding(grid, _INDENT, expand=False)
        case _:
            return text(block.alt, "italic")


def blocks(items: Iterable[Block]) -> Group:
    """The blocks with a blank line between them, but for working, which follows its sentence."""
    spaced: list[RenderableType] = []
    for block in items:
        spaced += [""] * bool(spaced and not isinstance(block, Equations))
        spaced.append(_block(block))
    return Group(*spaced)
