"""Reading a TOML file that a person wrote into typed entries, naming the key of any fault."""

import re
import tomllib
from pathlib import Path
from typing import Any, TypeVar, get_args

import msgspec

from srm_drill.core.errors import DrillError, suggestion
from srm_drill.core.files import decode_text, read_input

T = TypeVar("T")


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(decode_text(read_input(path), path), str(path))


def parse_toml(text: str, place: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise DrillError(
            f'{place} is not valid TOML: {error}. Write each setting as name = "text" or '
            "name = 3, with straight quotes."
        ) from error


def convert(data: object, shape: type[T], place: str, key: str = "") -> T:
    """`data` as `shape`. It stands at `key` of the file `place`."""
    try:
        return msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at `$")
        path = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", path.rstrip("`"))
        where = f"{key}{path}".strip(".")
        if unknown := re.fullmatch("Object contains unknown field `(.*)`", fault, re.DOTALL):
            fault = f"there is no field {unknown[1]!r}.{suggestion(unknown[1], _fields(shape))}"
        elif missing := re.fullmatch("Object missing required field `(.*)`", fault):
            fault = f"the field {missing[1]!r} is missing."
        else:
            fault = f"{_in_plain_words(fault)}."
        raise DrillError(f"{place}{f', {where}' if where else ''}: {fault}") from error


_PLAIN_WORDS = {
    "Expected": "expected",
    "Invalid enum value": "cannot be",
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text in quotes",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
}


def _in_plain_words(fault: str) -> str:
    for technical, plain in _PLAIN_WORDS.items():
        fault = fault.replace(technical, plain)
    return fault


def _fields(shape: object) -> list[str]:
    """The field names of an entry and of all the entries inside it."""
    if isinstance(shape, type) and issubclass(shape, msgspec.Struct):
        fields = msgspec.structs.fields(shape)
        return [name for field in fields for name in (field.encode_name, *_fields(field.type))]
    return [name for inner in get_args(shape) for name in _fields(inner)]
