"""The versioned JSON files that grading keeps beside the record."""

from pathlib import Path
from typing import ClassVar, Self, TypeVar

import msgspec

from srm_drill.core.errors import DrillError
from srm_drill.core.files import write_whole


class _Versioned(msgspec.Struct):
    version: int


class Stored(_Versioned):
    NAME: ClassVar[str]
    VERSION: ClassVar[int] = 1
    # The id of the drill, since a file copied from another would mark the wrong problems.
    drill: str

    @classmethod
    def upgraded(cls, text: str) -> Self:
        """From an earlier version. This serves if the later ones have only added fields."""
        return msgspec.structs.replace(msgspec.json.decode(text, type=cls), version=cls.VERSION)

    def save(self, folder: Path) -> None:
        write_whole(folder / self.NAME, msgspec.json.format(msgspec.json.encode(self)) + b"\n")


Kind = TypeVar("Kind", bound=Stored)


def load(kind: type[Kind], folder: Path, drill_id: str) -> Kind:
    """The folder's file of this kind, or an empty one if there is none yet."""
    path = folder / kind.NAME
    try:
        text = path.read_text(encoding="utf-8-sig")
        version = msgspec.json.decode(text, type=_Versioned).version
        if version > kind.VERSION:
            raise DrillError(f"{path} was made by a newer srm-drill. Upgrade srm-drill to open it.")
        is_old = version < kind.VERSION
        stored = kind.upgraded(text) if is_old else msgspec.json.decode(text, type=kind)
    except FileNotFoundError:
        return kind(kind.VERSION, drill_id)
    except OSError as error:
        raise DrillError(f"{path} cannot be read: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise DrillError(
            f"{path} is damaged ({error}), so nothing was marked. Restore it from a copy, or move "
            "it out of the folder to start without it."
        ) from error
    if stored.drill != drill_id:
        raise DrillError(f"{path} belongs to another drill. Move it out of the folder.")
    return stored
