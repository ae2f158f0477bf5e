"""Typesetting tagged PDFs with the `typst` package, on all cores."""

import os
import subprocess
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from tempfile import TemporaryFile

from srm_drill.core.errors import DrillError
from srm_drill.render import compiling
from srm_drill.render import typst as notation
from srm_drill.render.compiling import SURELY_PRINTABLE, CannotTypeset, compile_pdf
from srm_drill.render.layout import Layout

# A document takes up to 350 MB. On further cores, Typst lays out each one's sheets side by side.
_AT_ONCE = max(2, min(os.cpu_count() or 1, 4))
# Typst takes some 300 bytes for each character of source, and keeps them for its next ten
# documents. So a longer source than this is set by a process of its own, which gives them back.
_longest_in_process = 100_000
_workers = ThreadPoolExecutor(_AT_ONCE + 1)


def _after_fork() -> None:
    """A forked process inherits pools without their threads: ours, and Typst's own."""
    global _workers, _longest_in_process
    _workers, _longest_in_process = ThreadPoolExecutor(_AT_ONCE + 1), 0


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def compiles(markup: str) -> bool:
    try:
        _compile(f'#set document(title: "trial")\n{markup}')
    except CannotTypeset:
        return False
    return True


def can_print(text: str) -> bool:
    """Whether some font on this machine has every character of the text."""
    return SURELY_PRINTABLE.issuperset(text) or compiles(f"#{notation.string(text)}")


def typst_layout(own_templates: Mapping[str, str]) -> Layout:
    return Layout(
        own_templates, string=notation.string, inline=notation.inline, blocks=notation.blocks
    )


def _compile_apart(source: str) -> bytes:
    # -P keeps the script's own folder, which has a typst.py, off the import path.
    command = [sys.executable, "-P", compiling.__file__]
    # Files, since a pipe is fed in small pieces, each of which waits for this busy interpreter.
    with TemporaryFile() as given, TemporaryFile() as made:
        given.write(source.encode())
        given.seek(0)
        done = subprocess.run(command, stdin=given, stdout=made, stderr=subprocess.PIPE)
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().splitlines()
            raise CannotTypeset(said[-1] if said else "the typesetter was stopped")
        made.seek(0)
        return made.read()


def _compile(source: str) -> bytes:
    return _compile_apart(source) if len(source) > _longest_in_process else compile_pdf(source)


def start(source: str) -> Future[bytes]:
    """Typeset in the background. Typst lets Python run meanwhile."""
    return _workers.submit(_compile, source)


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
