"""An instructor's bank as a record keeps it, for when the folder is no longer at hand."""

from pathlib import Path

from srm_drill.bank.bank import Bank
from srm_drill.bank.files import ENTRY_FILES
from srm_drill.bank.toml_file import Table

_FOLDERS = ("types", "lessons", "recipes")


def own_tables(bank: Bank) -> dict[str, Table]:
    """By file name."""
    in_folders = (f"{folder}/{one}.toml" for folder in _FOLDERS for one in bank.ids(folder))
    names = filter(bank.own_file, (*ENTRY_FILES, *in_folders))
    return {name: bank.own_table(name) for name in names}


class RecordedBank(Bank):
    """Its paths only name files in messages. None is read."""

    def __init__(self, tables: dict[str, Table]) -> None:
        super().__init__(Path() if tables else None)
        self._tables = tables

    def own_file(self, name: str) -> Path | None:
        return Path(name) if name in self._tables else None

    def own_table(self, name: str) -> Table:
        return self._tables.get(name, {})

    def own_ids(self, folder: str) -> list[str]:
        return [Path(name).stem for name in self._tables if name.startswith(f"{folder}/")]
