"""How long work reports its progress, with no knowledge of who is watching."""

from collections.abc import Callable

# Called with what is being done, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]


def unwatched(task: str, done: int, total: int) -> None:
    pass
