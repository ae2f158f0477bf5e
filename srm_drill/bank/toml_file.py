"""Reading a TOML file that a person wrote into typed entries, naming the key of every fault."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args, get_origin

import msgspec
import tomli

from srm_drill.core.errors import DrillError, counted, suggestion
from srm_drill.core.files import decode_text, read_input

T = TypeVar("T")
Table = dict[str, Any]
_FAULTS_IN_A_REFUSAL = 20
_LONGEST_KEY = 120
_MISSING = "is missing"


class Fault(NamedTuple):
    """Something wrong at a dotted key, or with the whole file if the key is empty."""

    key: str
    message: str

    @property
    def is_of_a_missing_field(self) -> bool:
        return f"' {_MISSING}." in self.message

    def told(self, place: str) -> str:
        return f"{place}{f', {self.key[:_LONGEST_KEY]}' if self.key else ''}: {self.message}"


def faults_error(place: str, faults: Sequence[str]) -> DrillError:
    if len(faults) == 1:
        return DrillError(faults[0])
    lines = [f"{place} has {counted(len(faults), 'fault')}:", *faults[:_FAULTS_IN_A_REFUSAL]]
    if (more := len(faults) - _FAULTS_IN_A_REFUSAL) > 0:
        lines.append(f"and {more:,} more.")
    return DrillError("\n  ".join(lines))


def read_toml(path: Path) -> Table:
    text = decode_text(read_input(path), path)
    # TOML allows neither a lone carriage return nor, between words, a pasted no-break space.
    return parse_toml(re.sub("\r\n?", "\n", text).replace("\xa0", " "), str(path))


def parse_toml(text: str, place: str) -> Table:
    try:
        # The standard library's parser, compiled.
        return tomli.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"\(at line (\d+),", str(error))
        lines = text.split("\n")
        quoted = f", in {lines[int(line[1]) - 1].strip()[:60]!r}" if line else ""
        raise DrillError(
            f'{place} is not valid TOML: {error}{quoted}. Write each setting as name = "text" or '
            "name = 3, with straight quotes."
        ) from error


def overlaid(base: Table, over: Table) -> Table:
    merged = dict(base)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = overlaid(base[key], value) if both_tables else value
    return merged


def convert(data: object, shape: type[T], place: str, key: str = "") -> T:
    """`data` as `shape`. It stands at `key` of the file `place`."""
    try:
        return msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        faults: list[Fault] = []
        valid_parts(data, shape, key, faults)
        raise faults_error(place, [fault.told(place) for fault in faults]) from error


def under(key: str, name: str) -> str:
    return f"{key}.{name}" if key else name


def valid_parts(data: object, shape: Any, key: str, faults: list[Fault]) -> Any:
    """As much of `data` as fits `shape`, with entries as dicts; what does not goes to `faults`.

    A value that does not fit is left out of its table, and is None in a list or alone.
    """
    inner = _bare(shape)
    args = get_args(inner)
    if isinstance(data, dict) and _is_entry(inner):
        return _sound_fields(data, inner, key, faults)
    if isinstance(data, dict) and get_origin(inner) is dict:
        parts = {name: valid_parts(data[name], args[1], under(key, name), faults) for name in data}
        return {name: part for name, part in parts.items() if part is not None}
    if isinstance(data, list) and data and get_origin(inner) is tuple and _is_entry(args[0]):
        return [
            valid_parts(item, args[0], f"{key} {count}", faults)
            for count, item in enumerate(data, start=1)
        ]
    try:
        return msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        faults.append(Fault(key, _in_plain_words(str(error), data, inner) + _example(shape)))
        return None


def _example(shape: Any) -> str:
    """A sentence with the example that the shape is annotated with, if it has one."""
    notes = get_args(shape)[1:] if get_origin(shape) is Annotated else ()
    return "".join(f" Write it as in {line}." for note in notes for line in note.examples or ())


def _is_entry(shape: object) -> bool:
    """One that checks its own keys, as a figure does, must be converted whole."""
    is_struct = isinstance(shape, type) and issubclass(shape, msgspec.Struct)
    return is_struct and not hasattr(shape, "__post_init__")


def _bare(shape: Any) -> Any:
    """The shape without its constraints, and without the None of an optional one."""
    args = get_args(shape)
    is_optional = get_origin(shape) is UnionType and args[1:] == (type(None),)
    return _bare(args[0]) if is_optional or get_origin(shape) is Annotated else shape


def _sound_fields(data: Table, shape: Any, key: str, faults: list[Fault]) -> Any:
    fields = {field.encode_name: field for field in msgspec.structs.fields(shape)}
    strays = list(unknown_keys(data, fields, key, "field"))
    faults += strays
    # A misspelt field is one fault, not also a missing one.
    faults += [
        Fault(key, f"the field {name!r} {_MISSING}.{_example(field.type)}")
        for name, field in fields.items()
        if field.required
        and name not in data
        and not any(stray.message.endswith(f"mean {name}?") for stray in strays)
    ]
    parts = {
        name: valid_parts(value, fields[name].type, under(key, name), faults)
        for name, value in data.items()
        if name in fields
    }
    return {name: part for name, part in parts.items() if part is not None}


def unknown_keys(names: Iterable[str], known: Iterable[str], key: str, noun: str) -> list[Fault]:
    """A fault for each of the names, in the table at `key`, that is not known."""
    known = list(known)
    return [
        Fault(key, f"there is no {noun} {name[:_LONGEST_KEY]!r}.{suggestion(name, known)}")
        for name in names
        if name not in known
    ]


_PLAIN_WORDS = {
    "Expected `str` of length >= 1": "it cannot be empty",
    "Expected `array` of length >= 1": "it cannot be empty",
    "Expected `array` of length 2": "expected two values, as in [3, 9]",
    "Expected": "expected",
    " | null": "",
    " | ": "` or `",
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text in quotes",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "of length <=": "no longer than",
    ">=": "of at least",
    "<=": "of at most",
    ">": "above",
    "<": "below",
    "`": "",
}


def _in_plain_words(fault: str, data: object, shape: Any) -> str:
    if get_origin(shape) is Literal and isinstance(data, str):
        return f"it cannot be {data[:_LONGEST_KEY]!r}.{suggestion(data, get_args(shape))}"
    fault, _, path = fault.partition(" - at `$")
    for technical, plain in _PLAIN_WORDS.items():
        fault = fault.replace(technical, plain)
    inner = re.sub(r"\[(\d+)\]", lambda at: f".{int(at[1]) + 1}", path).strip(".`")
    if inner.strip(".0123456789"):
        return f"at {inner}, {fault}."
    item = re.match(r"\[(\d+)\]", path)
    return f"for value {int(item[1]) + 1}, {fault}." if item else f"{fault}."
