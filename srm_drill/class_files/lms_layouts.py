"""How Canvas, Moodle, Blackboard and Brightspace lay out a gradebook download."""

import re
from dataclasses import dataclass

from srm_drill.class_files.headers import Columns, is_points_row
from srm_drill.class_files.writing import inert
from srm_drill.core.errors import DrillError

_CANVAS_ITEM = re.compile(r"(.*) \(\d+\)", re.DOTALL)
_CANVAS_TOTAL = re.compile(r"(?:Current|Final) (?:Score|Points|Grade)")
_BLACKBOARD_ITEM = re.compile(r"(.*?) ?(?:\[([^\[\]]*)\])? ?\|\d+", re.DOTALL)
_BLACKBOARD_OTHER_KIND = re.compile(r"up to|Letter|Text|Percentage|Complete")
_BRIGHTSPACE_ITEM = re.compile(r"(.*) Points Grade(?: <([^<>]*)>)?", re.DOTALL)
_MOODLE_ITEM = re.compile(r"(.*) \(([^()]*)\)", re.DOTALL)
_MOODLE_OTHER_KIND = re.compile(
    r"percentage|letter|feedback|prozent|pourcentage|lettre|porcentaje|letra", re.IGNORECASE
)
_NUMBER = re.compile(r"(\d+(?:[.,]\d+)*)([eE][-+]?\d\d?)?")


@dataclass(frozen=True)
class Item:
    """A column that takes marks."""

    index: int
    titles: tuple[str, ...]  # what it may be called, the fullest first
    maximum: float | None = None


def _number(text: str) -> float | None:
    """The first number in a text; its last point or comma is the decimal mark."""
    match = _NUMBER.search(text)
    if match is None:
        return None
    *whole, fraction = re.split("[.,]", match[1])
    return float((f"{''.join(whole)}.{fraction}" if whole else fraction) + (match[2] or ""))


class Layout:
    """A download's header and rows, which are all of one length."""

    name = ""
    new_column_advice = ""

    def __init__(self, header: list[str], rows: list[list[str]], columns: Columns) -> None:
        self.header, self.rows, self.columns = header, rows, columns

    def items(self) -> list[Item]:
        raise NotImplementedError

    def add_item(self, title: str, maximum: str) -> int | None:
        """Add an empty column and give its index, or None if an upload cannot make one."""
        return None

    def left_out(self) -> set[int]:
        """Columns of the download that an upload must not have."""
        return set()

    def _matches(self, pattern: re.Pattern[str]) -> list[tuple[int, re.Match[str]]]:
        found = enumerate(pattern.fullmatch(cell.strip()[:1000]) for cell in self.header)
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
                index, (with_ids[index][1] if index in with_ids else cell,), _number(points[index])
            )
            for index, cell in enumerate(self.header)
            if (index in with_ids or _number(points[index])) and not _CANVAS_TOTAL.search(cell)
        ]

    def add_item(self, title: str, maximum: str) -> int | None:
        # Canvas would ignore the one title, and take the other for an assignment's number.
        if _CANVAS_TOTAL.search(title) or _CANVAS_ITEM.fullmatch(title):
            return None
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
            Item(index, (match[1],), _number(match[2] or ""))
            for index, match in self._matches(_BLACKBOARD_ITEM)
            if not _BLACKBOARD_OTHER_KIND.search(match[2] or "")
        ]


class Brightspace(Layout):
    name = "Brightspace"
    new_column_advice = "On import, let Brightspace create the item, and set its maximum."

    def items(self) -> list[Item]:
        return [
            Item(index, (match[1],), _number((match[2] or "").partition("MaxPoints:")[2]))
            for index, match in self._matches(_BRIGHTSPACE_ITEM)
        ]

    def add_item(self, title: str, maximum: str) -> int | None:
        keys = self.columns.keys
        end = keys.index("endoflineindicator") if "endoflineindicator" in keys else len(keys)
        return self._insert(end, f"{title} Points Grade")

    def left_out(self) -> set[int]:
        return {i for role in ("first-name", "last-name", "email") for i in self.columns[role]}


class Moodle(Layout):
    name = "Moodle"
    new_column_advice = 'On import, map it to "New grade item", then set its maximum.'

    def items(self) -> list[Item]:
        return [
            # An activity's title follows its kind, as in "Quiz: Week 3".
            Item(index, (match[1], match[1].partition(": ")[2]))
            for index, match in self._matches(_MOODLE_ITEM)
            if index not in self.columns.recognized
            and not _MOODLE_OTHER_KIND.search(match[2])
            and not match[1].endswith(" total")
        ]

    def add_item(self, title: str, maximum: str) -> int | None:
        return self._insert(len(self.header), title)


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
        kind = Moodle
    else:
        raise not_a_gradebook(name)
    return kind(header, rows, columns)


def not_a_gradebook(name: str) -> DrillError:
    return DrillError(
        f"{name} is not a gradebook from Canvas, Moodle, Blackboard or Brightspace. "
        "Download the course's grades, and give that file unchanged."
    )
