"""Typesetting tagged PDFs with the `typst` package, on both of two cores."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from tempfile import TemporaryDirectory
from typing import cast

import typst

from srm_drill.core.drill import Drill, Sheet
from srm_drill.core.errors import DrillError
from srm_drill.render import typst as notation
from srm_drill.render.layout import Layout

# The built-in fonts have these, so the system's, which are slow to list, are not needed.
_SURELY_PRINTABLE = frozenset(map(chr, [10, *range(32, 127), *range(160, 384)])) | frozenset(
    "π−≈≤≥√∑⌊⌋⋯²“”‘’–—…"
)
_AT_ONCE = 2
_COMPILES_TO_FORGET = 11
# Characters of source that Typst may hold at once.
ROOM = 700_000


@cache
def _fonts(with_system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=with_system)


def _compile(source: str) -> bytes:
    fonts = _fonts(not _SURELY_PRINTABLE.issuperset(source))
    # An empty root, so that a template can read none of the user's files.
    with TemporaryDirectory() as root:
        # PDF/UA-1 also makes Typst refuse a character that no font has, in place of a box.
        compiler = typst.Compiler(source.encode(), root=root, font_paths=fonts)
        return cast(bytes, compiler.compile(pdf_standards=["ua-1"]))


def can_print(text: str) -> bool:
    """Whether some font on this machine has every character of the text."""
    if _SURELY_PRINTABLE.issuperset(text):
        return True
    try:
        _compile(f'#set document(title: "trial")\n#{notation.string(text)}')
    except typst.TypstError:
        return False
    return True


def printed_names(sheets: Iterable[Sheet], notes: list[str]) -> dict[str, str]:
    """By sheet code, whom each named sheet is for. A name that no font has is left off."""
    students = {sheet.code: sheet.student for sheet in sheets if sheet.student}
    names = {}
    for code, student in students.items():
        known = [text for text in (student.name, student.id or student.email) if text]
        printable = [text for text in known if can_print(text)]
        names[code] = " · ".join(printable)
        note = (
            f"No font here can print {student.label}, so sheet {code} shows "
            f"{names[code] or 'only its code'}. Install a font for that script and export again."
        )
        if printable != known and note not in notes:
            notes.append(note)
    return names


def typst_layout(drill: Drill) -> Layout:
    return Layout(
        drill.templates, string=notation.string, inline=notation.inline, blocks=notation.blocks
    )


class _Press:
    """Typesets in the background, where Typst lets Python run, within a bound on memory.

    Typst takes about 300 bytes for each character of source, and keeps them until ten more
    documents have been compiled.
    """

    def __init__(self) -> None:
        self._workers = ThreadPoolExecutor(_AT_ONCE + 1)
        self._held = 0
        self._running: list[Future[bytes]] = []

    def start(self, source: str, room: int) -> Future[bytes]:
        """Waits first if this and what Typst still holds come to more than `room` characters."""
        if self._held and self._held + len(source) > room:
            wait(self._running)
            for _ in range(_COMPILES_TO_FORGET):
                typst.compile(b"", font_paths=_fonts(False), format="svg")
            self._held = 0
        self._held += len(source)
        future = self._workers.submit(_compile, source)
        self._running = [*(other for other in self._running if not other.done()), future]
        return future


start = _Press().start


def typeset(
    sources: Iterable[tuple[str, str | Future[bytes]]], room: int = ROOM
) -> Iterator[tuple[str, bytes]]:
    """Each named source, or one already started, as a PDF. The next is written meanwhile."""
    waiting: deque[tuple[str, Future[bytes]]] = deque()

    def finished() -> tuple[str, bytes]:
        name, future = waiting.popleft()
        try:
            return name, future.result()
        except typst.TypstError as error:
            raise DrillError(
                f"{name} cannot be typeset: {error.message}. If a character is missing, install "
                "a font that has it; if you changed a template, check it."
            ) from error

    for name, source in sources:
        waiting.append((name, start(source, room) if isinstance(source, str) else source))
        if len(waiting) > _AT_ONCE:
            yield finished()
    while waiting:
        yield finished()
