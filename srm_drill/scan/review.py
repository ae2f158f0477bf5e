"""What the review page shows, and what the file that it saves does to the scanned pages."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct, field

from srm_drill.class_files.ownership import describe
from srm_drill.class_files.scan_files import REVIEW_MARK
from srm_drill.core import limits
from srm_drill.core.errors import DrillError, counted
from srm_drill.core.files import decode_text, read_input
from srm_drill.export.review_page import Crop
from srm_drill.grading.results import ClassResults
from srm_drill.scan import doubts
from srm_drill.scan.pile import Owner, Pile
from srm_drill.scan.sources import Source
from srm_drill.scan.store import Scans


class _Review(Struct):
    version: int = field(name=REVIEW_MARK)
    drill: str
    # What each crop says, by its id. A page's id stands for its id grid.
    readings: dict[str, str]


def apply_review(source: Source, scans: Scans, pile: Pile, attention: list[str]) -> list[Owner]:
    """Returns those who have lost a page to another student."""
    try:
        review = msgspec.json.decode(
            decode_text(read_input(source.path), source.path), type=_Review
        )
    except ValueError as error:
        raise DrillError(
            f"{source.name} is damaged. Save it again from the review page."
        ) from error
    if review.drill != scans.drill:
        raise DrillError(f"{source.name} is the review of another drill.")
    if not review.readings:
        raise DrillError(f"{source.name} was saved before anything was reviewed.")
    crops, pages = scans.crops(), {page.id: page for page in scans.pages}
    readings = {
        key: " ".join(text[: limits.ANSWER_CHARACTERS].split())
        for key, text in review.readings.items()
    }
    for key in readings.keys() & crops.keys():
        _, cell = crops[key]
        cell.reviewed = readings[key]
    losers = []
    for key, text in readings.items():
        if key in crops:
            pile.touched[crops[key][0].owner] = None
        elif key in pages and text and text != pages[key].student_id:
            losers.append(pages[key].owner)
            pile.claim(pages[key], text)
        elif key in pages:
            pile.touched[pages[key].owner] = None
    if stale := readings.keys() - crops.keys() - pages.keys():
        attention.append(
            f"{source.name} has {counted(len(stale), 'reading')} of pictures that have been "
            "replaced or not graded here. Open the review page again."
        )
    return losers


def crops_to_review(results: ClassResults, scans: Scans) -> Iterator[Crop]:
    crops, listed = scans.crops(), set()
    for result in results.sheets:
        who, waiting = describe(result.sheet.code, result.sheet.student), result.unsettled
        for mark in (mark for problem in result.marks for mark in problem):
            if (key := result.pictures.get(mark.id)) not in crops:
                continue
            page, cell = crops[key]
            doubt = "" if mark not in waiting else cell.doubt
            if mark in waiting and cell.settled is not None:
                doubt = doubts.NO_ANSWER
            yield Crop(key, mark.id, f"{who}, {page.source}", mark.typed, doubt, cell.jpeg)
            grid = page.student
            if grid and (grid.jpeg or page.stand_in) and page.id not in listed:
                listed.add(page.id)
                doubt = "" if page.student_id else grid.doubt or doubts.ID_MISSING
                text = page.student_id or grid.text
                yield Crop(page.id, "", f"{who}, {page.source}", text, doubt, grid.jpeg)
