"""The question bank: the built-in files, with an instructor's own laid over them.

Files are read only when a drill needs them, and are data: nothing in them is run.
"""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from srm_drill.core.content import Content, MistakeText, Statement, Story, Study, Wording
from srm_drill.core.diagnosis import GENERAL_MISTAKES
from srm_drill.core.errors import DrillError
from srm_drill.core.method import Method
from srm_drill.generate.toml_file import convert, parse_toml, read_toml
from srm_drill.problems import problem_type
from srm_drill.problems.kinds import Conceptual, form_id

T = TypeVar("T")
BUILT_IN = files("srm_drill.question_bank")


def _overlaid(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _overlaid(base[key], value) if both_tables else value
    return merged


class Bank:
    def __init__(self, own: Path | None = None) -> None:
        if own is not None and not own.is_dir():
            raise DrillError(f"{own} is not a bank folder. `srm-drill bank init` starts one.")
        self.own = own
        self._wording: dict[str, dict[str, Wording]] = {}

    def place(self, name: str) -> str:
        """The file to name in a message: the instructor's own, if there is one."""
        own = self.own and self.own / name
        return str(own) if own and own.is_file() else f"question_bank/{name}"

    def table(self, name: str, *, merge: bool = True) -> dict[str, Any]:
        """A file's contents. The instructor's keys add to or replace the built-in ones."""
        built_in = BUILT_IN.joinpath(*name.split("/"))
        data = parse_toml(built_in.read_text(encoding="utf-8"), name) if built_in.is_file() else {}
        if self.own and (self.own / name).is_file():
            return _overlaid(data if merge else {}, read_toml(self.own / name))
        return data

    def entries(self, name: str, shape: type[T]) -> dict[str, T]:
        """A file of entries by id. `id = false` leaves out a built-in one."""
        place = self.place(name)
        return {
            key: convert(entry, shape, place, key)
            for key, entry in self.table(name).items()
            if entry is not False
        }

    def wording(self, type_id: str) -> dict[str, Wording]:
        """The wording of a type, and of each of its other forms, by form id."""
        if type_id not in self._wording:
            name = f"types/{type_id}.toml"
            place, base = self.place(name), self.table(name)
            forms = convert(base.pop("forms", {}), dict[str, dict[str, Any]], place, "forms")
            self._wording[type_id] = {type_id: convert(base, Wording, place)} | {
                form_id(type_id, form): convert(
                    _overlaid(base, own), Wording, place, f"forms.{form}"
                )
                for form, own in forms.items()
            }
        return self._wording[type_id]

    def recipe_names(self) -> list[str]:
        folders = [BUILT_IN / "recipes", *([self.own / "recipes"] if self.own else [])]
        names = {file.name for folder in folders if folder.is_dir() for file in folder.iterdir()}
        return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))

    def freeze(self, type_ids: Iterable[str]) -> tuple[Content, dict[str, Method]]:
        """All that problems of these types can use, for a record to keep."""
        wording: dict[str, Wording] = {}
        methods: dict[str, Method] = {}
        mistake_ids, uses = set(GENERAL_MISTAKES), set()
        waiting = list(dict.fromkeys(type_ids))
        for type_id in waiting:
            kind = problem_type(type_id)
            wording |= self.wording(type_id)
            methods |= {form_id(type_id, form): method for form, method in kind.methods.items()}
            if isinstance(kind, Conceptual):
                mistake_ids.update(kind.mistakes)
                uses.update(kind.uses)
                waiting += [t for t in kind.uses if t not in ("statements", "studies", *waiting)]
        mistake_ids.update(m.id for method in methods.values() for m in method.mistakes)
        mistakes = self.entries("mistakes.toml", MistakeText)
        for type_wording in wording.values():
            mistakes |= type_wording.mistakes
        if unworded := sorted(mistake_ids - mistakes.keys()):
            raise DrillError(f"{self.place('mistakes.toml')}: {unworded[0]} has no feedback.")
        content = Content(
            wording,
            {name: text for name, text in mistakes.items() if name in mistake_ids},
            self.entries("stories.toml", Story),
            self.entries("statements.toml", Statement) if "statements" in uses else {},
            self.entries("studies.toml", Study) if "studies" in uses else {},
        )
        return content, methods
