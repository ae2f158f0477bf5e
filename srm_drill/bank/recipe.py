"""Recipes: which problems a sheet has, in order."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta

from srm_drill.bank.content import Entry, Range
from srm_drill.bank.files import BankFiles
from srm_drill.bank.toml_file import convert, read_toml
from srm_drill.core import limits
from srm_drill.core.errors import DrillError, suggestion

DEFAULT_RECIPE = "mixed"
# How many problems there are when only their types are chosen.
USUAL_PROBLEMS = 10
# A key of `given` or `ranges`, in a problem, in the list of problems, in the file.
_DEEPEST_KEY = 4
_RANGE_LIMITS = {
    "rows": limits.TABLE_ROWS,
    "k": limits.TABLE_ROWS,
    "classes": limits.CLASSES,
    "predictors": limits.PREDICTORS,
}
Kind = Literal["concept", "calculation"]
_Scalar = str | int | float
_Line = Annotated[str, Meta(max_length=200)]
_CLOCK = re.compile(r"(\d+):(\d\d)")
_DURATION = re.compile(r"(\d+(?:\.\d+)?) *([hm])", re.IGNORECASE)


class Request(Entry, frozen=True):
    """One [[problem]] of a recipe."""

    type: str = ""
    count: Annotated[int, Meta(ge=1, le=limits.PROBLEMS_PER_SHEET)] = 1
    case: str | tuple[str, ...] = ()
    # How many, or for an instructor's own numbers, their names.
    classes: int | str | tuple[str, ...] | None = None
    style: str | None = None
    marks: _Scalar | None = None
    ranges: dict[str, Range] = {}
    given: dict[str, _Scalar | tuple[_Scalar | tuple[_Scalar, ...], ...]] | None = None
    # Ids of statements that every sheet's question quotes.
    statements: str | tuple[str, ...] = ()
    # A question of the instructor's own, in place of a type.
    question: Annotated[str, Meta(max_length=5000)] = ""
    answer: _Scalar | None = None
    options: tuple[_Scalar, ...] = ()
    solution: Annotated[str, Meta(max_length=5000)] = ""
    title: _Line = ""
    # With no type, one is chosen from the topic: of this kind, if any, or else every one in turn.
    topic: str | tuple[str, ...] = ()
    kind: Kind | None = None
    every: bool = False


class Recipe(Entry, frozen=True):
    problem: Annotated[
        tuple[Request, ...], Meta(min_length=1, examples=['[[problem]] and type = "ID"'])
    ]
    title: str = ""
    description: str = ""
    style: str | None = None
    order: Literal["as-written", "shuffled", "easy-first"] = "as-written"
    # What a written problem is worth where it does not say.
    marks: Literal["by-part", "by-work"] = "by-part"
    cover: bool = False
    # Whether the statistical tables are printed too.
    tables: bool = False
    instructions: Annotated[str, Meta(max_length=5000)] = ""
    # Minutes, or words.
    time_limit: Annotated[int, Meta(ge=1)] | _Line = ""
    # A TOML date, or words.
    date: Any = ""


def minutes_in(limit: int | str) -> float:
    """Of a time limit, which is minutes or words. Zero if the words give no time."""
    spans = _DURATION.findall(_CLOCK.sub(r"\1 h \2 m", f"{limit} m"))
    return sum(float(count) * (60 if unit in "hH" else 1) for count, unit in spans)


def listed_names(some: str | Iterable[str]) -> list[str]:
    """From a list, from text with commas, or from a list of such texts."""
    texts = [some] if isinstance(some, str) else some
    return [name.strip() for text in texts for name in text.split(",") if name.strip()]


def load_recipe(name_or_file: str | Path, bank: BankFiles) -> tuple[Recipe, str]:
    """The recipe, and the place to name in messages about it."""
    data, place = recipe_table(name_or_file, bank)
    return convert(data, Recipe, place), place


def recipe_table(name_or_file: str | Path, bank: BankFiles) -> tuple[dict[str, Any], str]:
    path, names = Path(name_or_file), bank.ids("recipes")
    alike = [name for name in names if name.lower() == str(name_or_file).lower()]
    if alike:
        name = f"recipes/{name_or_file if name_or_file in alike else alike[0]}.toml"
        data, place = bank.table(name), bank.place(name)
    elif path.suffix or path.is_file():
        data, place = read_toml(path), str(path)
    else:
        raise DrillError(f"There is no recipe {str(path)!r}.{suggestion(str(path), names)}")
    return _lower_keys(data, _DEEPEST_KEY), place


def _lower_keys(data: Any, depth: int) -> Any:
    if depth and isinstance(data, dict):
        return {key.strip().lower(): _lower_keys(value, depth - 1) for key, value in data.items()}
    if depth and isinstance(data, list):
        return [_lower_keys(item, depth - 1) for item in data]
    return data


def range_fault(name: str, span: Range) -> str | None:
    """Why no type can draw from this range, if none can."""
    low, high = span
    if low > high:
        return f"The range {name} runs backwards, from {low} to {high}."
    if low < 1 and name in _RANGE_LIMITS:
        return f"The range {name} must start at 1 or more."
    if high > _RANGE_LIMITS.get(name, high):
        return f"The range {name} goes past the limit of {_RANGE_LIMITS[name]}."
    return None


def typed_given(value: object) -> str:
    """A given written as a number or as lists, in the form that `solve` takes it."""
    if not isinstance(value, list | tuple):
        return str(value)
    has_rows = any(isinstance(item, list | tuple) for item in value)
    return (";" if has_rows else ",").join(map(typed_given, value))
