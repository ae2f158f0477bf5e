"""Typesetting tagged PDFs with the `typst` package, on both of two cores."""

import os
import subprocess
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from tempfile import TemporaryFile
from unicodedata import bidirectional

from srm_drill.core.errors import DrillError
from srm_drill.record.drill import Drill, Sheet
from srm_drill.render import compiling
from srm_drill.render import typst as notation
from srm_drill.render.compiling import SURELY_PRINTABLE, CannotTypeset, compile_pdf
from srm_drill.render.layout import Layout

_AT_ONCE = 2
# Typst takes some 300 bytes for each character of source, and keeps them for its next ten
# documents. So a longer source than this is set by a process of its own, which gives them back.
_LONGEST_IN_PROCESS = 100_000
_SETTINGS = {
    # Taking memory in large pieces saves a sixth of the time on Linux. Other systems ignore this.
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864",
    # Documents set at once share the cores; Typst's threads only waste time fighting for them.
    "RAYON_NUM_THREADS": str(max(1, (os.cpu_count() or 1) // _AT_ONCE)),
}
_WORKERS = ThreadPoolExecutor(_AT_ONCE + 1)


def can_print(text: str) -> bool:
    """Whether some font on this machine has every character of the text."""
    if SURELY_PRINTABLE.issuperset(text):
        return True
    try:
        compile_pdf(f'#set document(title: "trial")\n#{notation.string(text)}')
    except CannotTypeset:
        return False
    return True


def printed_names(sheets: Iterable[Sheet], notes: list[str]) -> dict[str, str]:
    """By sheet code, whom each named sheet is for. A name that no font has is left off."""
    students = {sheet.code: sheet.student for sheet in sheets if sheet.student}
    names = {}
    for code, student in students.items():
        known = [text for text in (student.name, student.id or student.email) if text]
        printable = [text for text in known if can_print(text)]
        names[code] = " · ".join(map(_isolated, printable))
        note = (
            f"No font here can print {student.label}, so sheet {code} shows "
            f"{names[code] or 'only its code'}. Install a font for that script and export again."
        )
        if printable != known and note not in notes:
            notes.append(note)
    return names


def _isolated(text: str) -> str:
    """Right-to-left letters would otherwise change places with the numbers that follow them."""
    is_reversed = any(bidirectional(letter) in ("R", "AL") for letter in text)
    return f"\u2068{text}\u2069" if is_reversed else text


def typst_layout(drill: Drill) -> Layout:
    return Layout(
        drill.templates, string=notation.string, inline=notation.inline, blocks=notation.blocks
    )


def _compile_apart(source: str) -> bytes:
    # -P keeps the script's own folder, which has a typst.py, off the import path.
    command = [sys.executable, "-P", compiling.__file__]
    # Files, since a pipe is fed in small pieces, each of which waits for this busy interpreter.
    with TemporaryFile() as given, TemporaryFile() as made:
        given.write(source.encode())
        given.seek(0)
        env = {**_SETTINGS, **os.environ}
        done = subprocess.run(command, stdin=given, stdout=made, stderr=subprocess.PIPE, env=env)
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().splitlines()
            raise CannotTypeset(said[-1] if said else "the typesetter was stopped")
        made.seek(0)
        return made.read()


def start(source: str) -> Future[bytes]:
    """Typeset in the background. Typst lets Python run meanwhile."""
    is_long = len(source) > _LONGEST_IN_PROCESS
    return _WORKERS.submit(_compile_apart if is_long else compile_pdf, source)


def typeset(sources: Iterable[tuple[str, str | Future[bytes]]]) -> Iterator[tuple[str, bytes]]:
    """Each named source, or one already started, as a PDF. The next is written meanwhile."""
    waiting: deque[tuple[str, Future[bytes]]] = deque()

    def finished() -> tuple[str, bytes]:
        name, future = waiting.popleft()
        try:
            return name, future.result()
        except CannotTypeset as error:
            raise DrillError(
                f"{name} cannot be typeset: {error}. If a character is missing, install "
                "a font that has it; if you changed a template, check it."
            ) from error

    for name, source in sources:
        waiting.append((name, start(source) if isinstance(source, str) else source))
        if len(waiting) > _AT_ONCE:
            yield finished()
    while waiting:
        yield finished()
