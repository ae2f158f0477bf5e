"""Adding a file's rows to the register: each was read before, corrects an earlier row, or is new.

A file is compared with its earlier self, which is found by the rows that the two share, so that
it may have been renamed or moved.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from urllib.parse import unquote_to_bytes

from srm_drill.grading.register import Place, Register
from srm_drill.grading.submission import Cell, Entry, When

# How well a text suits a part of a sheet, from the sheet's code, the part's id and the text.
Fit = Callable[[str, str, str], int]
RIGHT = 2
_TWINS_TRIED = 20


@dataclass
class Row:
    paper: int
    entry: Entry
    # Where it is in the register, once that is known.
    place: Place | None = None
    is_new: bool = False
    # The row of the earlier file that it stands in place of, on this paper or another.
    was: Place | None = None


class Intake:
    def __init__(self, register: Register, fit: Fit) -> None:
        self._register = register
        self._fit = fit
        self._files_with: dict[Place, set[str]] = defaultdict(set)
        self._files_named: dict[str, list[str]] = defaultdict(list)
        for file, places in register.files.items():
            self._files_named[os.path.basename(file)].append(file)  # noqa: PTH119 (not a Path)
            for place in places:
                self._files_with[place].add(file)

    def take(self, file: str, rows: list[Row], only: set[int] | None = None) -> list[Place]:
        """Store the rows, and return those of the earlier file that this one has lost.

        `only` has the papers that were looked for, if the file's other rows were passed over.
        """
        self._recognize(rows)
        before, is_same_file = self._earlier(file, rows)
        others = [place for place in before if only is not None and place.paper not in only]
        before = [place for place in before if only is None or place.paper in only]
        lost = self._pair(rows, before)
        if not is_same_file or lost or (len(rows) > len(before) and all(r.place for r in rows)):
            # An old copy is no correction. Only in the very file can a change be changed back.
            for row in rows:
                if row.place and row.was:
                    lost.append(row.was)
                    row.was = None
        self._store(rows)
        places = [row.place for row in rows if row.place]
        self._register.files[file] = others + places
        for place in places:
            self._files_with[place].add(file)
        return lost

    def _recognize(self, rows: list[Row]) -> None:
        """Each stored entry stands for one row, since a student may go back to an answer."""
        used: set[Place] = set()
        for row in rows:
            paper, texts = self._register.papers[row.paper], _texts(row.entry)
            for at in paper.remembered():
                place = Place(row.paper, at)
                if place not in used and _is_again(row.entry, texts, paper.history[at]):
                    row.place = place
                    used.add(place)
                    break

    def _earlier(self, file: str, rows: list[Row]) -> tuple[list[Place], bool]:
        """The rows of the file that this one is a version of, and whether it is that very file."""
        register = self._register
        own = file if file in register.files else self._moved_from(file)
        shared = Counter(name for row in rows if row.place for name in self._files_with[row.place])
        if not shared or own in shared:
            chosen = own
        else:
            # One student's row is in many files of one row, and says nothing about them.
            chosen = max(sorted(shared), key=shared.__getitem__) if len(rows) > 1 else own
        places = register.files.get(chosen, [])
        remembered = [p for p in places if p.entry in register.papers[p.paper].remembered()]
        return remembered, chosen == own

    def _moved_from(self, file: str) -> str:
        namesakes = self._files_named[os.path.basename(file)]  # noqa: PTH119
        if len(namesakes) != 1 or os.path.exists(unquote_to_bytes(namesakes[0])):  # noqa: PTH110
            return ""
        return namesakes[0]

    def _pair(self, rows: list[Row], before: list[Place]) -> list[Place]:
        """Find what each row of the earlier file has become. Returns those that are gone."""
        entry = self._register.entry
        gone: dict[int, list[Place]] = defaultdict(list)
        for place in before:
            gone[place.paper].append(place)
        arrived = []
        for row in rows:
            texts = _texts(row.entry)
            if same := [p for p in gone[row.paper] if _is_again(row.entry, texts, entry(p))]:
                row.place = same[0]
                gone[row.paper].remove(same[0])
            else:
                arrived.append(row)
        left = [place for places in gone.values() for place in places]
        self._pair_moves(arrived, left, len(before), {row.paper for row in rows})
        for moved in (row.was for row in arrived if row.was):
            gone[moved.paper].remove(moved)
        if len(arrived) < len(rows) or {p.paper for p in before} <= {row.paper for row in rows}:
            for row in (row for row in arrived if not row.was):
                if edited := [p for p in gone[row.paper] if _is_edit(row.entry, entry(p))]:
                    row.was = edited[0]
                    gone[row.paper].remove(edited[0])
        return [place for places in gone.values() for place in places]

    def _pair_moves(self, arrived: list[Row], left: list[Place], size: int, here: set[int]) -> None:
        """Find the rows whose code or id was corrected, in a file that had `size` rows."""
        entry = self._register.entry
        by_answers, by_position = defaultdict(list), {}
        for place in left:
            by_answers[frozenset(_texts(entry(place)).items())].append(place)
            by_position[_position(entry(place))] = place
        is_steady = 2 * len(left) <= size or 2 < len(left) <= len(arrived) <= len(left) + 2
        is_kept = len(left) < size and 2 * sum(place.paper not in here for place in left) <= size
        free = set(left)
        for row in arrived:
            twins = by_answers[frozenset(_texts(row.entry).items())]
            beside = by_position.get(_position(row.entry))
            for place in [*twins[:_TWINS_TRIED], *filter(None, [beside])]:
                is_alone = is_kept and twins == [place]
                if place in free and self._has_moved(place, row, is_steady, is_alone):
                    row.was = place
                    free.remove(place)
                    break
        if len(left) - len(free) > max(len(free), 2):
            # Most rows have moved, as when all were one off, so the rest need no proof.
            for row in (row for row in arrived if not row.was):
                twins = by_answers[frozenset(_texts(row.entry).items())]
                row.was = next((p for p in twins if p in free and p.paper != row.paper), None)
                free -= {row.was}
        if 4 * sum(place.paper not in here for place in free) > size:
            # Another download, in which some newcomer's answers are bound to match by chance.
            for row in arrived:
                row.was = None

    def _has_moved(self, place: Place, row: Row, is_steady: bool, is_alone: bool) -> bool:
        """Whether answers under another code or id are one row, and not two students' alike.

        `is_steady` says that the file has the shape it had. `is_alone` says that most students
        are still in it, and that of the changed rows only this one had these answers.
        """
        old, new = self._register.entry(place), row.entry
        was, now = self._register.papers[place.paper], self._register.papers[row.paper]
        then, texts = _texts(old), _texts(new)
        retyped = len({part for part, _ in then.items() ^ texts.items()})
        if was is now or not _at_one_time(old.when, new.when) or 5 * retyped > len(texts):
            return False
        right = self._right(now.sheet, new)
        gain = right - self._right(was.sheet, new)
        if retyped:
            return gain > 2
        is_one_save = bool(old.when and old.when == new.when and old.when[0] % 60)
        if is_one_save or (was.student and was.student == now.student):
            return True
        if gain:
            return gain > (0 if is_steady else 1)
        # The keys do not tell. Full marks are alike for everyone, so they must stay in their row.
        return is_alone and right > 0 and (right < len(texts) or _position(old) == _position(new))

    def _right(self, code: str, entry: Entry) -> int:
        return sum(self._fit(code, part, text) == RIGHT for part, text in entry.typed.items())

    def _store(self, rows: list[Row]) -> None:
        register = self._register
        for row, turn_below in zip(rows, self._turns_below(rows), strict=True):
            if row.place and not row.was:
                self._refresh(row.place, row.entry)
                continue
            entry = row.entry
            entry.turn = turn_below or register.next_turn()
            if row.was and row.was.paper == row.paper:
                entry.amends = row.was.entry
            elif row.was:
                wrong = register.papers[row.was.paper]
                wrong.add(Entry(entry.source, register.next_turn(), "moved", amends=row.was.entry))
                # It was handed in when it was first read, so what came since still replaces it.
                entry.turn = wrong.history[min(wrong.versions(row.was.entry))].turn
            row.place, row.is_new = Place(row.paper, register.papers[row.paper].add(entry)), True

    def _refresh(self, place: Place, again: Entry) -> None:
        """The same answers may come with a slip in the code put right, or another empty column."""
        known = self._register.entry(place)
        seen = {part for one in self._register.papers[place.paper].history for part in one.typed}
        known.flags = again.flags
        known.typed = known.typed | {p: t for p, t in again.typed.items() if t or p not in seen}

    def _turns_below(self, rows: list[Row]) -> Iterable[int | None]:
        """A row never replaces an unchanged one of its student's that is below it, unless later."""
        below: dict[int, Entry] = {}
        turns = []
        for row in reversed(rows):
            known = below.get(row.paper)
            turns.append(known.turn if known and not known.is_older_than(row.entry.when) else None)
            if row.place and not row.was:
                below[row.paper] = self._register.entry(row.place)
        return reversed(turns)


def _texts(entry: Entry) -> dict[str, str]:
    return {part: text for part, (text, _) in entry.compared().items()}


def _position(entry: Entry) -> str:
    """Such as "row 9", or nothing for a list."""
    return entry.source.rpartition(", ")[2] if entry.is_row else ""


def _is_again(new: Entry, texts: dict[str, str], known: Entry) -> bool:
    """Whether it says nothing that the known entry did not. `texts` are the new one's."""
    return (
        known.event == "read"
        and _texts(known) == texts
        and _at_one_time(known.when, new.when)
        and known.is_weak <= new.is_weak
        and known.lacks_code <= new.lacks_code
        and known.waits.keys() <= new.waits.keys()
    )


def _at_one_time(first: When | None, second: When | None) -> bool:
    if not (first and second):
        return True
    # A spreadsheet that saves a time again may drop its seconds.
    return any(a == b or a // 60 * 60 == b or a == b // 60 * 60 for a in first for b in second)


def _is_edit(new: Entry, old: Entry) -> bool:
    """Whether most of the row is as it was, even if it has slid into other columns."""
    if not _at_one_time(old.when, new.when):
        return False
    if (old.is_weak, old.lacks_code) != (new.is_weak, new.lacks_code):
        return False
    now: dict[str, Cell] = new.compared()
    then = {part: cell for part, cell in old.compared().items() if part in new.typed}
    kept = len(now.items() & then.items())
    is_retyped = len(then) == 1 and then.keys() == now.keys()
    has_slid = list(now.values()) == list(then.values()) and len(then) > 2
    return 2 * kept >= len(then) or is_retyped or has_slid
