"""What was handed in for one sheet."""

from msgspec import Struct


class Submission(Struct, omit_defaults=True):
    # By part id; a part that is not here is blank.
    typed: dict[str, str]
    # Where to find it, such as "answers.csv, row 9".
    source: str
    flags: list[str] = []
    # The URI of the file that it was read from, if any.
    file: str = ""
    # When it was saved, in seconds: if its date has the month first, and if the day.
    when: tuple[float, float] | None = None
    # For a resubmission, the row that it replaced, which the class's file may still hold.
    replaces: "Submission | None" = None

    def is_same_as(self, other: "Submission") -> bool:
        """Whether this is the other one read again, from its file or from a new download."""
        same_time = self.when is not None and self.when == other.when
        return self.typed == other.typed and (self.file == other.file or same_time)
