"""A person on a roster."""

from msgspec import Struct


class Student(Struct, frozen=True, omit_defaults=True):
    id: str | None = None
    name: str | None = None
    email: str | None = None
    # Other identifiers from the roster (a user name, the LMS's own number), for matching only.
    aliases: tuple[str, ...] = ()
    section: str | None = None

    @property
    def label(self) -> str:
        return self.name or self.id or self.email or ""
