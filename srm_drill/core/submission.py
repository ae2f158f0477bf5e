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
    # If it was graded alone, the answers that it replaced: the class's file may still hold them.
    in_place_of: dict[str, str] | None = None
