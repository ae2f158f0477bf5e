"""Recipes: which problems a sheet has, in order."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from srm_drill.core import limits
from srm_drill.core.content import Entry, Range
from srm_drill.core.errors import DrillError, suggestion
from srm_drill.generate.bank import Bank
from srm_drill.generate.toml_file import convert, read_toml

DEFAULT_RECIPE = "mixed"
_Scalar = str | int | float


class Request(Entry, frozen=True):
    """One [[problem]] of a recipe."""

    type: str
    count: Annotated[int, Meta(ge=1, le=limits.PROBLEMS_PER_SHEET)] = 1
    case: str | tuple[str, ...] = ()
    # How many, or for an instructor's own numbers, their names.
    classes: int | str | tuple[str, ...] | None = None
    style: str | None = None
    marks: _Scalar | None = None
    ranges: dict[str, Range] = {}
    given: dict[str, _Scalar | tuple[_Scalar | tuple[_Scalar, ...], ...]] | None = None


class Recipe(Entry, frozen=True):
    problem: Annotated[tuple[Request, ...], Meta(min_length=1)]
    title: str = ""
    description: str = ""
    style: str | None = None


def load_recipe(name_or_file: str | Path, bank: Bank) -> tuple[Recipe, str]:
    """The recipe, and the place to name in messages about it."""
    path, names = Path(name_or_file), bank.recipe_names()
    if str(name_or_file).lower() in names:
        name = f"recipes/{str(name_or_file).lower()}.toml"
        data, place = bank.table(name, merge=False), bank.place(name)
    elif path.suffix or path.is_file():
        data, place = read_toml(path), str(path)
    else:
        raise DrillError(f"There is no recipe {str(path)!r}.{suggestion(str(path), names)}")
    return convert(_lower_keys(data), Recipe, place), place


def _lower_keys(data: Any) -> Any:
    if isinstance(data, dict):
        return {key.strip().lower(): _lower_keys(value) for key, value in data.items()}
    return [_lower_keys(item) for item in data] if isinstance(data, list) else data


def typed_given(value: object) -> str:
    """A given written as a number or as lists, in the form that `solve` takes it."""
    if not isinstance(value, list | tuple):
        return str(value)
    has_rows = any(isinstance(item, list | tuple) for item in value)
    return (";" if has_rows else ",").join(map(typed_given, value))
