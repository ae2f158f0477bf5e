"""How Canvas, Moodle, Blackboard and Brightspace lay out a gradebook download."""

import re
import unicodedata
from dataclasses import dataclass

from srm_drill.answers.numerals import read_number
from srm_drill.class_files.headers import Columns, is_points_row
from srm_drill.class_files.writing import inert
from srm_drill.core.errors import DrillError

_CANVAS_ITEM = re.compile(r"(.*) \(\d+\)", re.DOTALL)
_CANVAS_TOTAL = re.compile(r"(?:Current|Final) (?:Score|Points|Grade)")
_BLACKBOARD_ITEM = re.compile(r"(.*?) ?(?:\[([^\[\]]*)\])? ?\|\d+", re.DOTALL)
_BLACKBOARD_OTHER_KIND = re.compile(r"up to|Letter|Text|Percentage|Complete\S*")
_BRIGHTSPACE_ITEM = re.compile(
    r"(.*) (Points Grade|Weighted Grade|Grade Symbol|Scheme Symbol|Text Grade)(?: <([^<>]*)>)?",
    re.DOTALL,
)
_MOODLE_ITEM = re.compile(r"(.*) \(([^():]*)\)", re.DOTALL)
_MOODLE_OTHER_KIND = re.compile(
    r"percentage|letter|feedback|prozent|pourcentage|lettre|porcentaje|letra", re.IGNORECASE
)
_NUMBER = re.compile(r"\d(?:[\d.,'’\s]*\d)?(?:[eE][-+]?\d\d?)?")
# With three decimals, the sign could be a thousands separator.
_DECIMAL = re.compile(r"-?\d+([.,])(?:\d\d?|\d{4,})")
_CANVAS_IGNORES = (
    "Canvas's import ignores every column with Current or Final before Score, Points or Grade "
    "in its name. Rename the assignment in Canvas"
)


@dataclass(frozen=True)
class Item:
    """A column of marks."""

    index: int
    titles: tuple[str, ...]  # what it may be called, the fullest first
    maximum: float | None = None
    obstacle: str = ""  # why an upload cannot put points in it


class Layout:
    """A download's header and rows, which are all of one length."""

    name = ""
    new_column_advice = ""  # {maximum} is what the new column is out of
    import_advice = ""

    def __init__(self, header: list[str], rows: list[list[str]], columns: Columns) -> None:
        self.header, self.rows, self.columns = header, rows, columns
        cells = (
            cell.strip()
            for row in rows
            for index, cell in enumerate(row)
            if index not in columns.recognized
        )
        found = (match[1] for cell in cells if (match := _DECIMAL.fullmatch(cell)))
        self.decimal_mark = next(found, ".")

    def items(self) -> list[Item]:
        raise NotImplementedError

    def add_item(self, title: str, maximum: str) -> int:
        """Add an empty column and give its index."""
        raise NotImplementedError

    def cannot_add(self, title: str) -> str:
        """Why an upload cannot make a column with this title, or nothing."""
        return ""

    def uploaded(self, filled: int) -> list[int]:
        """The columns of the upload. Other marks stay out, as they may have changed since."""
        marks = {filled, *(item.index for item in self.items())}
        known = Columns(self.header, lms=True).recognized - marks
        return [*sorted(known | {*range(min(marks))}), filled]

    def _maximum(self, text: str) -> float | None:
        match = _NUMBER.search(text)
        if match is None:
            return None
        # "1,000" and "1.000" are a thousand, since no LMS pads a maximum to three decimals.
        if re.fullmatch(r"[1-9]\d{0,2}[.,]000", match[0]):
            return float(re.sub("[.,]", "", match[0]))
        readings = read_number(match[0])
        return float(readings[0 if self.decimal_mark == "," else -1]) if readings else None

    def _matches(self, pattern: re.Pattern[str]) -> list[tuple[int, re.Match[str]]]:
        found = enumerate(pattern.fullmatch(_tidy(cell)) for cell in self.header)
        return [(index, match) for index, match in found if match]

    def _insert(self, index: int, header: str) -> int:
        self.header.insert(index, inert(header))
        for row in self.rows:
            row.insert(index, "")
        return index


class Canvas(Layout):
    name = "Canvas"
    new_column_advice = 'Canvas will ask about it on import: choose "A new assignment".'

    def _points(self) -> list[str] | None:
        return next((row for row in self.rows[:3] if is_points_row(row)), None)

    def items(self) -> list[Item]:
        points = self._points() or [""] * len(self.header)
        with_ids = dict(self._matches(_CANVAS_ITEM))
        return [
            Item(
                index,
                (with_ids[index][1] if index in with_ids else cell,),
                self._maximum(points[index]),
                _CANVAS_IGNORES if _CANVAS_TOTAL.search(cell) else "",
            )
            for index, cell in enumerate(self.header)
            if index in with_ids or self._maximum(points[index])
        ]

    def cannot_add(self, title: str) -> str:
        if _CANVAS_TOTAL.search(title):
            return f"{_CANVAS_IGNORES}, or create one with another name"
        if _CANVAS_ITEM.fullmatch(title):
            return (
                "Canvas would take the end of that name for an assignment's number. Create it there"
            )
        return ""

    def add_item(self, title: str, maximum: str) -> int:
        points = self._points()
        if points is None:
            points = ["    Points Possible"] + [""] * (len(self.header) - 1)
            self.rows.insert(0, points)
        totals = [index for index, cell in enumerate(self.header) if _CANVAS_TOTAL.search(cell)]
        last_item = max((item.index for item in self.items()), default=0)
        after_items = [index for index in totals if index > last_item]
        index = self._insert(min(after_items, default=len(self.header)), title)
        points[index] = maximum
        return index


class Blackboard(Layout):
    name = "Blackboard"

    def items(self) -> list[Item]:
        return [
            Item(index, (match[1],), self._maximum(match[2] or ""), self._obstacle(match[2] or ""))
            for index, match in self._matches(_BLACKBOARD_ITEM)
        ]

    def _obstacle(self, details: str) -> str:
        kind = _BLACKBOARD_OTHER_KIND.search(details)
        if kind and kind[0] == "up to":
            return "Blackboard calculates it from other columns. Create a Score column"
        return f"it is shown as {kind[0]}. Set its primary display to Score" if kind else ""

    def cannot_add(self, title: str) -> str:
        return "Blackboard cannot make it from an upload. Create it there"


class Brightspace(Layout):
    name = "Brightspace"
    new_column_advice = "On import, let Brightspace create a numeric item out of {maximum}."

    def items(self) -> list[Item]:
        items = []
        for index, match in self._matches(_BRIGHTSPACE_ITEM):
            details, obstacle = match[3] or "Numeric", ""
            if match[2] == "Text Grade" or not details.startswith("Numeric"):
                obstacle = "it is not a numeric item. Create one"
            elif match[2] != "Points Grade":
                obstacle = f'the file has only its {match[2]}. Check "Points grade" in the export'
            maximum = self._maximum(details.partition("MaxPoints:")[2])
            items.append(Item(index, (match[1],), maximum, obstacle))
        return items

    def add_item(self, title: str, maximum: str) -> int:
        return self._insert(len(self.header), f"{title} Points Grade")

    def uploaded(self, filled: int) -> list[int]:
        keys = self.columns.keys
        if "endoflineindicator" in keys:
            end = keys.index("endoflineindicator")
        else:
            end = self._insert(len(self.header), "End-of-Line Indicator")
            for row in self.rows:
                row[end] = "#"
        return [*sorted(self.columns["id"] + self.columns["login"]), filled, end]


class Moodle(Layout):
    name = "Moodle"
    new_column_advice = (
        "Before you import it, create a grade item with the maximum {maximum} in Moodle. "
        'Do not choose "New grade item", which is out of 100.'
    )
    import_advice = (
        "On import, map from Email address to Email address, and map {column} to its grade item: "
        "left unmapped, it is ignored. Download the grades afresh for each upload."
    )

    def items(self) -> list[Item]:
        only_shown = 'the file has only its {}. Check "Real" in the export'
        return [
            Item(
                index,
                # An activity's title follows its kind, as in "Quiz: Week 3".
                (match[1], match[1].partition(": ")[2]),
                obstacle=only_shown.format(match[2]) if _MOODLE_OTHER_KIND.search(match[2]) else "",
            )
            for index, match in self._matches(_MOODLE_ITEM)
            if index not in self.columns.recognized and not match[1].endswith(" total")
        ]

    def add_item(self, title: str, maximum: str) -> int:
        return self._insert(len(self.header), title)

    def uploaded(self, filled: int) -> list[int]:
        """All, since Moodle imports only the columns that the teacher maps."""
        return list(range(len(self.header)))


def _tidy(header: str) -> str:
    """Chinese and Japanese headers have full-width brackets."""
    return unicodedata.normalize("NFKC", header.strip()[:1000])


def recognize(name: str, header: list[str], rows: list[list[str]]) -> Layout:
    columns = Columns(header, lms=True)
    keys = set(columns.keys)
    kind: type[Layout]
    if columns.is_canvas:
        kind = Canvas
    elif keys & {"endoflineindicator", "orgdefinedid"}:
        kind = Brightspace
    elif columns["login"] and (
        keys & {"lastaccess", "availability"} or any(re.search(r"\|\d+$", cell) for cell in header)
    ):
        kind = Blackboard
    elif columns["first-name"] and columns["last-name"] and (columns["email"] or columns["id"]):
        # Gradescope, Google Classroom and Teams start in the same way, but name no item so.
        others = [cell for index, cell in enumerate(header) if index not in columns.recognized]
        if others and not any(_MOODLE_ITEM.fullmatch(_tidy(cell)) for cell in others):
            raise not_a_gradebook(name)
        kind = Moodle
    else:
        raise not_a_gradebook(name)
    return kind(header, rows, columns)


def not_a_gradebook(name: str) -> DrillError:
    return DrillError(
        f"{name} is not a gradebook from Canvas, Moodle, Blackboard or Brightspace. "
        "Download the course's grades, and give that file unchanged."
    )
