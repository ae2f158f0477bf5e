"""The bank's files as raw tables, with an instructor's own laid over the built-in ones."""

from collections.abc import Container
from importlib.resources import files
from pathlib import Path
from typing import Any

from srm_drill.bank.toml_file import parse_toml, read_toml
from srm_drill.core.errors import DrillError

BUILT_IN = files("srm_drill.question_bank")


def overlaid(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = overlaid(base[key], value) if both_tables else value
    return merged


def built_in_table(name: str) -> dict[str, Any]:
    file = BUILT_IN.joinpath(*name.split("/"))
    return parse_toml(file.read_text(encoding="utf-8"), name) if file.is_file() else {}


def type_file(type_id: str) -> str:
    return f"types/{type_id}.toml"


class BankFiles:
    """Files go by their names inside a bank, such as types/tie-break.toml."""

    def __init__(self, own: Path | None = None, without: Container[str] = ()) -> None:
        """`without` names files of `own` that are to be passed over."""
        if own is not None and not own.is_dir():
            raise DrillError(f"{own} is not a bank folder. `srm-drill bank init` starts one.")
        self.own = own
        self._without = without

    def own_file(self, name: str) -> Path | None:
        if self.own and name not in self._without and (self.own / name).is_file():
            return self.own / name
        return None

    def place(self, name: str) -> str:
        """The file to name in a message: the instructor's own, if there is one."""
        return str(self.own_file(name) or f"question_bank/{name}")

    def table(self, name: str, *, merge: bool = True) -> dict[str, Any]:
        """A file's contents. The instructor's keys add to or replace the built-in ones."""
        if own := self.own_file(name):
            return overlaid(built_in_table(name) if merge else {}, read_toml(own))
        return built_in_table(name)

    def recipe_names(self) -> list[str]:
        names = {file.name for file in (BUILT_IN / "recipes").iterdir()}
        if self.own:
            names.update(file.name for file in self.own.glob("recipes/[!.]*") if file.is_file())
        return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))
