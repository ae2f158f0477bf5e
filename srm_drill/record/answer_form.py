"""Where everything stands on a printed answer sheet, kept so that any release can read it."""

import re
from typing import Annotated, NamedTuple, Self

from msgspec import Meta, Struct

Points = Annotated[float, Meta(ge=0, le=2000)]
# Left, top, width and height, in points from the page's top left corner.
Box = tuple[Points, Points, Points, Points]


class FormField(Struct, frozen=True, gc=False):
    """A bubble that answers `choice` or, without one, a box to write a number in."""

    part: str
    # A position among the part's labels, which may differ from sheet to sheet, or a word.
    choice: int | str | None
    box: Box
    # How many characters fit above the bubble.
    room: int = 0


class FormPage(Struct, frozen=True):
    fields: tuple[FormField, ...]
    # Black squares, by which a picture of the page is straightened.
    anchors: tuple[Box, ...]
    # Parts that may have several bubbles filled.
    several: tuple[str, ...] = ()


class AnswerForm(Struct, frozen=True):
    """The pages of one answer sheet. Sheets that ask alike share a form."""

    size: tuple[Points, Points]
    pages: tuple[FormPage, ...]
    # The rest is on every page, since pages may come back in any order.
    qr_codes: tuple[Box, ...]
    name: Box
    # For each digit of the student's id, the bubbles for 0 to 9. A named sheet has none.
    id_grid: tuple[tuple[Box, ...], ...] = ()


class PageCode(NamedTuple):
    """What a QR code says. Its 16 characters fit the smallest code, which has the largest dots."""

    drill: str
    sheet: str
    # Positions in the drill's `answer_forms`, and in that form's `pages` and `qr_codes`.
    form: int
    page: int
    corner: int

    @property
    def text(self) -> str:
        return f"{self.drill}{self.form:02X}{self.page:02X}{self.corner}{self.sheet}"

    @classmethod
    def parse(cls, text: str) -> Self | None:
        found = re.fullmatch("([0-9A-F]{5})([0-9A-F]{2})([0-9A-F]{2})([01])([0-9A-Z]{6})", text)
        if not found:
            return None
        drill, form, page, corner, sheet = found.groups()
        return cls(drill, sheet, int(form, 16), int(page, 16), int(corner))


def drill_tag(drill_id: str) -> str:
    return drill_id[:5].upper()
