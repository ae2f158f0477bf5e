"""Measures a workbook before it is loaded.

calamine allocates the whole rectangle that a tab's cells span and a copy of the text for each
cell, so a file of a few kilobytes can ask for more memory than the machine has.
"""

import re
from xml.parsers import expat
from zipfile import ZipFile, ZipInfo

from srm_drill.class_files.archive import chunks
from srm_drill.class_files.refusals import damaged, too_many_cells, unpacks_too_large
from srm_drill.core import limits

# A cell that does not plainly lie within A1:FZ29999, which is a quarter of the limit.
_OUTLYING_CELL = re.compile(rb'<c(?! r="[A-F]?[A-Z][12]?\d{1,4}")[\s/>]')
_REFERENCE = re.compile(r"([A-Za-z]{1,7})(\d{1,10})")


class _Walk:
    """Follows one XML member and refuses as soon as its cells pass a limit."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.row = self.column = self.height = self.width = 0
        self.earlier_cells = self.characters = 0

    def run(self, archive: ZipFile, member: ZipInfo) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self.start
        parser.CharacterDataHandler = self.text
        try:
            for chunk in chunks(archive, member):
                parser.Parse(chunk)
        except (expat.ExpatError, LookupError) as error:
            raise damaged(self.name) from error

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def text(self, text: str) -> None:
        raise NotImplementedError

    def fill_cell(self) -> None:
        self.height = max(self.height, self.row)
        self.width = max(self.width, self.column)
        if self.earlier_cells + self.height * self.width > limits.CELLS:
            raise too_many_cells(self.name)

    def add_characters(self, count: int) -> None:
        self.characters += count
        if self.characters > limits.UNPACKED_BYTES:
            raise unpacks_too_large(self.name)


class _SharedStrings(_Walk):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.lengths: list[int] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag.rpartition(":")[2] == "si":
            self.lengths.append(0)
        elif int(attributes.get("uniqueCount", 0)) > limits.CELLS:
            raise too_many_cells(self.name)

    def text(self, text: str) -> None:
        if self.lengths:
            self.lengths[-1] += len(text)


class _XlsxTab(_Walk):
    def __init__(self, name: str, string_lengths: list[int]) -> None:
        super().__init__(name)
        self.string_lengths = string_lengths
        self.shared = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            self.shared = attributes.get("t") == "s"
            self.column += 1
            if "r" in attributes:
                self._move_to(attributes["r"])
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag in ("v", "is"):
            self.fill_cell()

    def _move_to(self, reference: str) -> None:
        match = _REFERENCE.fullmatch(reference)
        if match is None:
            raise damaged(self.name)
        self.row, self.column = int(match[2]), 0
        for letter in match[1].upper():
            self.column = self.column * 26 + ord(letter) - ord("A") + 1

    def text(self, text: str) -> None:
        if self.shared and text.isdecimal():
            self.add_characters(self.string_lengths[int(text)])


class _OdsContent(_Walk):
    """All tabs at once, as they are loaded. A row or cell may stand for many equal ones."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.row_repeats = self.repeats = 1

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("table:table-cell", "table:covered-table-cell"):
            columns = max(1, int(attributes.get("table:number-columns-repeated", 1)))
            self.column += columns
            self.repeats = columns * self.row_repeats
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                self.fill_cell()
                self.text(attributes.get("office:string-value", ""))
        elif tag == "table:table-row":
            self.row_repeats = max(1, int(attributes.get("table:number-rows-repeated", 1)))
            self.row, self.column = self.row + self.row_repeats, 0
        elif tag == "text:s":
            self.add_characters(abs(int(attributes.get("text:c", 1))) * self.repeats)
        elif tag == "table:table":
            self.earlier_cells += self.height * self.width
            self.row = self.height = self.width = 0

    def text(self, text: str) -> None:
        self.add_characters(len(text.strip()) * self.repeats)


def check_size(name: str, archive: ZipFile) -> None:
    """Refuse an xlsx or ods workbook whose cells or text would pass the limits."""
    strings = _SharedStrings(name)
    others = []
    for member in archive.infolist():
        if member.filename == "content.xml":
            _OdsContent(name).run(archive, member)
        elif member.filename.lower().endswith("sharedstrings.xml"):
            strings.run(archive, member)
        else:
            others.append(member)
    longest = max(strings.lengths, default=0)
    for member in others:
        if _needs_a_walk(name, archive, member, longest):
            _XlsxTab(name, strings.lengths).run(archive, member)


def _needs_a_walk(name: str, archive: ZipFile, member: ZipInfo, longest_string: int) -> bool:
    """A quick scan that clears ordinary tabs, since a walk takes longer than loading them."""
    is_tab = outlying = False
    cells = 0
    tail = b""
    for chunk in chunks(archive, member):
        text, tail = tail + chunk, chunk[-32:]
        is_tab = is_tab or b"sheetData" in text
        cells += chunk.count(b"</c>")
        if cells > limits.CELLS:
            raise too_many_cells(name)
        if is_tab and not outlying:
            found = _OUTLYING_CELL.search(text)
            # A tag that the end of a full chunk cuts short is seen again with the next one.
            cut_short = found and len(chunk) > 1024 and found.start() > len(text) - 16
            outlying = b":sheetData" in text or bool(found and not cut_short)
    return is_tab and (outlying or cells * longest_string > limits.UNPACKED_BYTES)
