"""Reading a spec's keys for one problem: formulas are worked out, and their shapes are checked."""

from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any, NamedTuple, NoReturn, cast

from srm_drill.core.exact import Fraction, decimal_text, fraction, places_needed
from srm_drill.document.figures.spec import Keys, Place, attribute, holds

_LARGEST, _MOST_ITEMS, _MOST_PLACES = 10**150, 1000, 10
# From here up, a number is written with a power of ten.
_LONG = 1e10


def number_text(value: Fraction | float, places: int | None = None) -> str:
    """To the given decimals, or else to as many as it needs, up to four."""
    size = abs(float(value))
    if size >= _LONG or (places is None and 0 < size < 0.001) or (places or 0) > _MOST_PLACES:
        text = f"{float(value):.4g}"
    else:
        exact = fraction(repr(value)) if isinstance(value, float) else value
        text = decimal_text(exact, 4 if places is None else places)
        text = text.rstrip("0").rstrip(".") if places is None else text
    return text.replace("-", "−")


def number_texts(values: Sequence[Fraction], places: int | None, inexact: int = 4) -> list[str]:
    """With the same decimals for all: those given, or those that write them exactly."""
    places = places_needed(values) if places is None else places
    return [number_text(value, inexact if places is None else places) for value in values]


class Reader(NamedTuple):
    table: Keys
    value: Callable[[str], Any]
    words: Callable[[str], str]
    solved: bool
    prefix: str = ""

    def within(self, table: Keys, key: str) -> "Reader":
        return self._replace(table=table, prefix=f"{key}.")

    def fail(self, key: str, fault: str) -> NoReturn:
        raise ValueError(f"`{self.prefix}{key}` {fault}")

    def shows(self, place: Place) -> bool:
        return place in ("both", "solution" if self.solved else "question")

    def has(self, key: str) -> bool:
        return getattr(self.table, attribute(key)) is not None

    def get(self, key: str) -> Any:
        written, held = getattr(self.table, attribute(key)), holds(type(self.table))[key]
        if written in held.choices:
            return written
        role = held.array if isinstance(written, tuple) else held.string
        return self._worked(written, self.value if role == "formula" else self.words)

    def _worked(self, written: Any, work: Callable[[str], Any]) -> Any:
        if isinstance(written, tuple):
            return tuple(self._worked(item, work) for item in written)
        if isinstance(written, str) and written.strip():
            return work(written)
        return written

    def text(self, key: str) -> str:
        return str(self.get(key))

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.get(key)
        if value not in (None, True, False):
            self.fail(key, "must be true or false")
        return default if value is None else bool(value)

    def choice(self, key: str, default: str) -> str:
        value, choices = self.get(key), holds(type(self.table))[key].choices
        if value is not None and value not in choices:
            self.fail(key, f"must be one of {', '.join(choices)}")
        return value or default

    def _number(self, key: str, value: Any, shape: str) -> Fraction:
        if not isinstance(value, Real):
            self.fail(key, f"must be {shape}")
        exact = fraction(str(value)) if isinstance(value, float) else Fraction(cast(Any, value))
        if abs(exact) >= _LARGEST:
            self.fail(key, "holds a number too large to draw")
        return exact

    def whole(self, key: str, low: int, high: int) -> int:
        value = self._number(key, self.get(key), "a number")
        if value.denominator != 1 or not low <= value <= high:
            self.fail(key, f"must be a whole number from {low} to {high}")
        return int(value)

    def places(self) -> int | None:
        return self.whole("places", 0, _MOST_PLACES) if self.has("places") else None

    def items(self, key: str) -> tuple[Any, ...]:
        """A list. One value is a list of one, and a key that is not set is an empty one."""
        value = self.get(key)
        if isinstance(value, frozenset):
            return tuple(sorted(value))
        items = () if value is None else value if isinstance(value, tuple) else (value,)
        if len(items) > _MOST_ITEMS:
            self.fail(key, f"has more than {_MOST_ITEMS} values")
        return items

    def numbers(self, key: str) -> list[Fraction]:
        return [self._number(key, item, "a number or a list of them") for item in self.items(key)]

    def rows(self, key: str, *widths: int) -> list[list[Fraction]]:
        """A table of numbers with one of the given widths. A list is a table of one row."""
        items = self.items(key)
        rows = items if all(isinstance(item, tuple) for item in items) else (items,)
        lengths = set(map(len, rows))
        if len(lengths) > 1 or 0 in lengths:
            self.fail(key, "must have rows of one length")
        if widths and not lengths <= set(widths):
            self.fail(key, f"must have {' or '.join(map(str, widths))} numbers in each row")
        return [[self._number(key, cell, "a table of numbers") for cell in row] for row in rows]

    def positions(self, key: str, count: int) -> list[int]:
        """Positions, which formulas count from 1, counted from 0. Flags mark them too."""
        items = self.items(key)
        if len(items) == count and all(isinstance(item, bool) for item in items):
            return [at for at, item in enumerate(items) if item]
        if not all(item in range(1, count + 1) for item in items):
            self.fail(key, f"must hold whole numbers from 1 to {count}")
        return [int(item) - 1 for item in items]

    def names(self, key: str, count: int | None = None) -> list[str]:
        """Labels, `count` of them unless the key is not set."""
        names = [
            item if isinstance(item, str) else number_text(self._number(key, item, "a list"))
            for item in self.items(key)
        ]
        if self.has(key) and count not in (None, len(names)):
            self.fail(key, f"has {len(names)} names where {count} are needed")
        return names
