"""The question bank as typed entries, and the part of it that a drill keeps.

Built-in files are read only when a drill needs them. A bank is data: nothing in it is run.
"""

from collections.abc import Container, Iterable
from pathlib import Path
from typing import Any, TypeVar

from srm_drill.answers.diagnosis import GENERAL_MISTAKES
from srm_drill.bank.content import Content, MistakeText, Statement, Story, Study, Wording
from srm_drill.bank.files import BankFiles, overlaid, type_file
from srm_drill.bank.toml_file import convert, faults_error
from srm_drill.core.errors import DrillError
from srm_drill.formula.method import Method
from srm_drill.problems import problem_type
from srm_drill.problems.kinds import Conceptual, form_id

T = TypeVar("T")


class Bank(BankFiles):
    def __init__(self, own: Path | None = None, without: Container[str] = ()) -> None:
        """Refuses an instructor's bank that has any fault which can be seen without drawing."""
        super().__init__(own, without)
        self._wording: dict[str, dict[str, Wording]] = {}
        self._entries: dict[str, dict[str, Any]] = {}
        if own is not None:
            from srm_drill.generate.bank_faults import faults_by_file

            found = faults_by_file(self)
            if faults := [fault for name in found if name not in without for fault in found[name]]:
                raise faults_error(f"The bank {own}", faults)

    def entries(self, name: str, shape: type[T]) -> dict[str, T]:
        """A file of entries by id. `id = false` leaves out a built-in one."""
        if name not in self._entries:
            place = self.place(name)
            self._entries[name] = {
                key: convert(entry, shape, place, key)
                for key, entry in self.table(name).items()
                if entry is not False
            }
        return dict(self._entries[name])

    def wording(self, type_id: str) -> dict[str, Wording]:
        """The wording of a type, and of each of its other forms, by form id."""
        if type_id not in self._wording:
            name = type_file(type_id)
            place, base = self.place(name), self.table(name)
            forms = convert(base.pop("forms", {}), dict[str, dict[str, Any]], place, "forms")
            self._wording[type_id] = {type_id: convert(base, Wording, place)} | {
                form_id(type_id, form): convert(
                    overlaid(base, own), Wording, place, f"forms.{form}"
                )
                for form, own in forms.items()
            }
        return self._wording[type_id]

    def freeze(self, type_ids: Iterable[str]) -> tuple[Content, dict[str, Method]]:
        """All that problems of these types can use, for a record to keep."""
        wording: dict[str, Wording] = {}
        methods: dict[str, Method] = {}
        mistake_ids, uses = set(GENERAL_MISTAKES), set[str]()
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
