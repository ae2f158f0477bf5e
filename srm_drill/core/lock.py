"""One command at a time in a drill folder. The system frees the lock if a command is killed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fasteners import InterProcessLock

from srm_drill.core.errors import DrillError

_PATIENCE_SECONDS = 120


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    lock = InterProcessLock(folder / ".lock")
    try:
        acquired = lock.acquire(timeout=_PATIENCE_SECONDS)
    except OSError as error:
        raise DrillError(f"{folder} cannot be written: {error.strerror}.") from error
    if not acquired:
        raise DrillError(
            f"Another srm-drill command is still working in {folder}. Try again later."
        )
    try:
        yield
    finally:
        lock.release()
