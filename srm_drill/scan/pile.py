"""Filing pages under their students: repeats are joined, and gaps and strangers are noted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from string import ascii_uppercase

from srm_drill.class_files.ownership import describe
from srm_drill.class_files.response import Response
from srm_drill.record.drill import Drill
from srm_drill.record.student import Student
from srm_drill.scan import doubts
from srm_drill.scan.store import Cell, Page, Scans

# A sheet's code, with a student's id or a stand-in for the name if the sheet has none printed.
Owner = tuple[str, str, str]


class Pile:
    def __init__(self, drill: Drill, scans: Scans, attention: list[str]) -> None:
        self._drill, self._scans, self._attention = drill, scans, attention
        self._people = drill.people
        self._by_picture = {one: page for page in scans.pages for one in page.pictures}
        self._filed: dict[str, list[Page]] = defaultdict(list)
        for page in scans.pages:
            self._filed[page.sheet].append(page)
        # Those whose pages this grading is about.
        self.touched: dict[Owner, None] = {}

    def add(self, pages: list[Page]) -> None:
        """Pages with an id go first, since they tell whether a sheet is shared."""
        met: dict[str, str] = {}
        new: list[Page] = []
        for page in pages:
            if page.id in met:
                self._attention.append(f"{page.source} is a repeat of {met[page.id]}.")
            elif known := self._by_picture.get(page.id):
                self.touched[known.owner] = None
            else:
                new.append(page)
            met.setdefault(page.id, page.source)
        idless = defaultdict(list)
        for page in new:
            if page.student and not page.student_id:
                idless[page.sheet].append(page)
            else:
                self._file(page)
        for alike in idless.values():
            self._find_owners(alike)
            for page in alike:
                self._file(page)

    def claim(self, page: Page, student_id: str) -> None:
        """File the page under the id that the instructor gives."""
        if page.student:
            self._filed[page.sheet].remove(page)
            self.touched[page.owner] = None
            page.student.reviewed, page.stand_in = student_id, ""
            self._file(page)

    def responses(self) -> Iterator[Response]:
        """The pages of everyone touched, each followed by its review. This ends the filing."""
        for owner in self.touched:
            self._note_gaps(owner)
            for page in sorted(self._pages_of(owner), key=lambda page: page.number):
                yield from _responses(page)
        self._scans.pages = [page for pages in self._filed.values() for page in pages]

    def _pages_of(self, owner: Owner) -> list[Page]:
        return [page for page in self._filed[owner[0]] if page.owner == owner]

    def _find_owners(self, pages: list[Page]) -> None:
        """For one sheet's pages that have no id. On a sheet for one student, none is needed."""
        filed = [page for page in self._filed[pages[0].sheet] if page.pictures]
        owners = {page.owner for page in filed}
        first: dict[int, Page] = {}
        agree = not any(_conflicts(first.setdefault(p.number, p), p) for p in filed + pages)
        is_unclear = any(page.student and page.student.doubt for page in pages)
        is_copied = bool(self._drill.versions)
        if agree and len(owners) <= 1 and not (is_copied or is_unclear):
            _, student_id, stand_in = min(owners, default=("", "", ""))
            for page in pages:
                page.stand_in = stand_in
                if page.student and student_id:
                    page.student.text = student_id
            return
        is_one_student = not filed and max(Counter(p.number for p in pages).values()) == 1
        for page in pages:
            _set_aside(page, doubts.ID_MISSING, pages[0] if is_one_student else page)

    def _file(self, page: Page) -> None:
        known = next((one for one in self._pages_of(page.owner) if one.number == page.number), None)
        if known and page.student and page.student.reviewed is None and _conflicts(known, page):
            _set_aside(page, doubts.ID_TWICE, page)
            known = None
        self.touched[page.owner] = None
        if known is None:
            self._filed[page.sheet].append(page)
            return
        if known.pictures:
            differ = (
                f", and they differ in {', '.join(c)}" if (c := _conflicts(known, page)) else ""
            )
            self._attention.append(
                f"{page.source} is a repeat of page {page.number + 1} of {self._who(page)}, "
                f"first read from {known.source}{differ}."
            )
        else:
            known.source, known.student = page.source, page.student
        joined = {part: _joined(known.cells.get(part), cell) for part, cell in page.cells.items()}
        known.is_revised |= joined != known.cells
        known.cells, known.pictures = joined, known.pictures + page.pictures

    def _note_gaps(self, owner: Owner) -> None:
        """The parts on a missing page wait, so that nobody is uploaded with half their marks."""
        pages = self._pages_of(owner)
        if not any(page.pictures for page in pages):
            for page in pages:
                self._filed[page.sheet].remove(page)
            return
        first, numbers = pages[0], {page.number: page for page in pages}
        for number, printed in enumerate(self._drill.answer_forms[first.form].pages):
            if number not in numbers and not first.stand_in:
                cells = {field.part: Cell("", doubts.PAGE_MISSING) for field in printed.fields}
                student = first.student and Cell(first.student_id)
                source, page_id = f"missing page {number + 1}", f"{first.id}-{number}"
                numbers[number] = Page(
                    page_id, source, first.sheet, first.form, number, cells, student
                )
                self._filed[first.sheet].append(numbers[number])
            if (gap := numbers.get(number)) and not gap.pictures and _waits(gap.cells.values()):
                self._attention.append(f"Page {number + 1} of {self._who(first)} is missing.")

    def _who(self, page: Page) -> str:
        given = Student(page.student_id or None, page.stand_in or None)
        return describe(page.sheet, self._people[page.sheet] or (given if given.label else None))


def _waits(cells: Iterable[Cell]) -> bool:
    return any(cell.settled is None for cell in cells)


def _set_aside(page: Page, doubt: str, first: Page) -> None:
    """The page is marked under a stand-in name, which `first` shares, until its id is given."""
    if page.student:
        page.student.doubt = page.student.doubt or doubt
        letters = "".join(ascii_uppercase[int(digit, 16)] for digit in first.id[-7:])
        page.stand_in = f"Unidentified-{letters}"


def _conflicts(first: Page, second: Page) -> list[str]:
    """The parts that two pictures both show clearly, and not alike."""
    return [
        part
        for part, cell in second.cells.items()
        if (old := first.cells.get(part))
        and not (old.doubt or cell.doubt)
        and old.text != cell.text
    ]


def _joined(old: Cell | None, new: Cell) -> Cell:
    """What two pictures of one answer say together."""
    if old is None:
        return new
    if old.reviewed is not None:
        is_news = new.settled is not None and new.settled not in (old.reviewed, old.text)
        return Cell(new.text, doubts.COPIES_DIFFER, new.jpeg) if is_news else old
    if old.doubt in doubts.OF_THE_PICTURE:
        return new
    if new.doubt in doubts.OF_THE_PICTURE or new.text == old.text:
        return old
    return Cell(new.text, new.doubt or doubts.COPIES_DIFFER, new.jpeg, new.reviewed)


def _responses(page: Page) -> Iterator[Response]:
    """Each is a file of its own, so that only a new reading of the same thing corrects it."""

    def response(source: str, file: str, typed: dict[str, str], erases: bool) -> Response:
        ids = [page.student_id] if page.student_id else []
        pictures = {part: page.crop_id(part) for part in typed}
        return Response(
            source, typed, file, page.sheet, ids, page.stand_in, pictures=pictures, erases=erases
        )

    if cells := {part: cell for part, cell in page.cells.items() if cell.reviewed is None}:
        texts = {part: cell.text for part, cell in cells.items()}
        read = response(page.source, f"scan {page.id}", texts, page.is_revised)
        read.waits = {part: cell.doubt for part, cell in cells.items() if cell.doubt}
        yield read
    for part, cell in page.cells.items():
        if cell.reviewed is not None:
            source = f"review of {page.source}"
            yield response(source, f"review {page.id} {part}", {part: cell.reviewed}, True)
