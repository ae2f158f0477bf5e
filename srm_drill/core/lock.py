"""One command at a time in a drill folder. The system frees the lock if a command is killed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock, ThreadError

from fasteners import InterProcessLock

from srm_drill.core.errors import DrillError

_PATIENCE_SECONDS = 120
# The system's lock belongs to a whole process, so it does not keep threads apart.
_THREAD_LOCKS: dict[Path, Lock] = {}
if hasattr(os, "register_at_fork"):
    # A forked process lacks the threads that would release them.
    os.register_at_fork(after_in_child=_THREAD_LOCKS.clear)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    with _THREAD_LOCKS.setdefault(folder.resolve(), Lock()), _locked_by_process(folder):
        yield


@contextmanager
def _locked_by_process(folder: Path) -> Iterator[None]:
    lock = InterProcessLock(folder / ".lock")
    try:
        acquired = lock.acquire(timeout=_PATIENCE_SECONDS)
    except OSError as error:
        raise DrillError(f"{folder} cannot be written: {error.strerror}.") from error
    except ThreadError as error:
        raise DrillError(
            f"{folder} is on a drive that cannot lock files, where two commands at once could "
            "lose work. Use a folder on this computer's own disk, and copy it back afterward."
        ) from error
    if not acquired:
        raise DrillError(
            f"Another srm-drill command is still working in {folder}. Try again later."
        )
    try:
        yield
    finally:
        lock.release()
