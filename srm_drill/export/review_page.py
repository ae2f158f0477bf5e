"""results/review.html: the crops that wait for the instructor, and those that were accepted."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from srm_drill.class_files.scan_files import REVIEW_MARK
from srm_drill.core.files import file_stem
from srm_drill.export.answer_layout import asked_on
from srm_drill.export.web_page import GRAMMAR, web_layout
from srm_drill.record.drill import Drill

REVIEW_PAGE = "results/review.html"


class Crop(NamedTuple):
    id: str
    # Empty for a student's name and id.
    part: str
    where: str
    text: str
    # Why it waits, if it does.
    doubt: str
    jpeg: bytes


def review_file_name(drill: Drill) -> str:
    return f"review-{file_stem(drill.title)}.json"


def review_page(drill: Drill, crops: Iterable[Crop]) -> bytes:
    """The page is given no keys, so that none can sway the reading of a doubtful digit."""
    by_part, pictures = defaultdict(list), bytearray()
    for line, crop in enumerate(crops):
        by_part[crop.part].append((crop.id, crop.where, crop.text, crop.doubt, line))
        pictures += b64encode(crop.jpeg) + b"\n"
    offered: dict[str, dict[str, None]] = defaultdict(dict)
    several = set()
    for sheet in drill.distinct_sheets:
        for asked in asked_on(drill, sheet):
            offered[asked.part] |= dict.fromkeys(asked.labels + asked.words)
            several |= {asked.part} if asked.allows_several else set()
    titles = {"": "Whose page is this?"} | {
        part.id: f"{part.id}. {drill.content.types[slot.type].title}"
        for slot in drill.slots
        for part in slot.parts
    }
    groups = [
        {
            "part": part,
            "title": title,
            "choices": list(offered[part]),
            "several": part in several,
            # Alike readings stand together, where the odd one out is easy to see.
            "crops": sorted(by_part[part], key=lambda crop: crop[2]),
        }
        for part, title in titles.items()
        if by_part[part]
    ]
    data = {
        "drill": drill.id,
        "mark": REVIEW_MARK,
        "fileName": review_file_name(drill),
        "grammar": GRAMMAR,
        "groups": groups,
    }
    page = web_layout(drill).render(
        "review.html.j2", title=drill.title, paper=drill.paper, data=data
    )
    # The pictures are most of the page, and a template would copy them several times over.
    before, opening, after = page.encode().partition(b'id="pictures">')
    return b"".join((before, opening, pictures, after))
