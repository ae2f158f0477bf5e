"""Reading a pile of scans and photos, several pages at a time. A bad page stops no other."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from hashlib import sha256

import cv2

from srm_drill.core.errors import some
from srm_drill.core.progress import Progress
from srm_drill.record.drill import Drill
from srm_drill.scan import doubts
from srm_drill.scan.finding import BLANK, Finder, too_poor
from srm_drill.scan.page_reader import read_page
from srm_drill.scan.pictures import Unreadable, page_count, pictures
from srm_drill.scan.pixels import Pixels
from srm_drill.scan.sources import Source
from srm_drill.scan.store import Page

_AT_ONCE = min(os.cpu_count() or 1, 4)


def read_pile(
    drill: Drill, sources: Sequence[Source], progress: Progress, attention: list[str]
) -> list[Page]:
    counts = {}
    for source in sources:
        try:
            counts[source] = page_count(source.path)
        except Unreadable as fault:
            attention.append(f"{source.name} {fault}.")
    pages, blanks, total = [], [], sum(counts.values())
    for done, (name, found) in enumerate(_Reader(drill).read_all(counts), start=1):
        for page in found:
            if isinstance(page, Page):
                pages.append(page)
            elif page == BLANK:
                blanks.append(name)
            else:
                attention.append(f"{name} {page}.")
        progress("Reading pages", done, total)
    if blanks:
        attention.append(f"Passed over as blank: {some([f'({name})' for name in blanks], 6)}.")
    return pages


class _Reader:
    def __init__(self, drill: Drill) -> None:
        self._drill, self._finder = drill, Finder(drill)
        self._sheets = {sheet.code: sheet for sheet in drill.sheets}

    def read_all(self, counts: dict[Source, int]) -> Iterator[tuple[str, list[Page | str]]]:
        """PDFium may be used by one thread only, so this one decodes while the others read."""
        cv2.setNumThreads(1)
        waiting: deque[tuple[str, Future[list[Page | str]]]] = deque()
        with ThreadPoolExecutor(_AT_ONCE) as workers:
            for source, count in counts.items():
                for number, picture in enumerate(pictures(source.path, count), start=1):
                    name = f"{source.name}, page {number}" if count > 1 else source.name
                    waiting.append((name, workers.submit(self._read, name, picture)))
                    if len(waiting) > _AT_ONCE:
                        name, future = waiting.popleft()
                        yield name, future.result()
            for name, future in waiting:
                yield name, future.result()

    def _read(self, name: str, picture: Pixels | Unreadable) -> list[Page | str]:
        if isinstance(picture, Unreadable):
            return [str(picture)]
        digest = sha256(picture.tobytes()).hexdigest()[:12]
        found: list[Page | str] = []
        for at, flat in enumerate(self._finder.pages_in(picture)):
            if isinstance(flat, str):
                found.append(flat)
                continue
            page = read_page(
                flat, self._drill, self._sheets[flat.code.sheet], f"{digest}{at}", name
            )
            hidden = sum(cell.doubt == doubts.HIDDEN for cell in page.cells.values())
            found.append(too_poor(flat.code) if hidden > max(3, len(page.cells) / 2) else page)
        return found
