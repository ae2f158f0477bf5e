"""Five-choice answers written as one run of letters, such as ABCDE."""

import re

from srm_drill.core.errors import DrillError, counted, quoted

# Letters, the signs that stand for a blank, and the star that scanners print for two marks.
RUN = re.compile(r"[_.*\s,;-]*[A-Ea-e][A-Ea-e_.*\s,;-]*")


def split_run(run: str, count: int, place: str) -> list[str]:
    """A letter, or nothing, for each of `count` parts."""
    if len(run) < 5000 and RUN.fullmatch(run):
        between = re.split(r"[,;\t]", run)
        # Spaces may set off groups, or stand for blanks; only one reading can have the right count.
        for letters in (between, re.sub(r"[\s,;]", "", run), run):
            if len(letters) == count and all(len(letter.strip()) < 2 for letter in letters):
                return [letter.strip(" _.-") for letter in letters]
    raise DrillError(
        f"{place}: {quoted(run)} is not one letter for each of the drill's "
        f"{counted(count, 'part')}. Write - for a blank."
    )
