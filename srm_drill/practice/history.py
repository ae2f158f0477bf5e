"""The student's answers, in a SQLite file in the per-user data folder.

Each answer is its own transaction, so a kill or a second quiz loses nothing. Reads take only the
latest rows through an index, so a long history costs no time.
"""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from srm_drill.core.errors import DrillError
from srm_drill.practice.schema import APPLICATION_ID, STEPS, VERSION

T = TypeVar("T")
Mode = Literal["practice", "exam"]
Moment = Annotated[float, Meta(ge=0, lt=2**34)]

FILE_NAME = "history.sqlite3"
_PATIENCE_SECONDS = 30
_OUTCOME = (
    "time, type, variety, coverage, credit, made, avoided, skill, topic, options, quoted, misjudged"
)
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_CONSTRAINT")


class Outcome(Struct, frozen=True, array_like=True):
    """How one problem has gone."""

    time: Moment
    type: str
    case: str
    # The share of its parts that the student got to, and the mean credit on those.
    coverage: Annotated[float, Meta(gt=0, le=1)]
    credit: Annotated[float, Meta(ge=0, le=1)]
    # Ids, with spaces between: the mistakes made, and those that would have shown but did not.
    made: str = ""
    avoided: str = ""
    skill: str = ""
    topic: str = ""
    # How many there were to choose from, or 0 for a written problem.
    options: Annotated[int, Meta(ge=0)] = 0
    # Ids again: the statements in the question, and those that the student may have wrong.
    quoted: str = ""
    misjudged: str = ""
    # Its place among all the problems of the history, from 1.
    place: int = 0

    @property
    def is_clean(self) -> bool:
        """Whether all of it was right at the first try, unaided."""
        return self.credit == self.coverage == 1


class Answer(Struct, frozen=True):
    part: str
    typed: str
    verdict: str
    mistakes: tuple[str, ...] = ()


class ExamScore(Struct, frozen=True, array_like=True):
    time: Moment
    questions: Annotated[int, Meta(ge=1)]
    answered: int
    right: int


def history_path() -> Path:
    if home := os.environ.get("SRM_DRILL_HOME"):
        return Path(home).expanduser() / FILE_NAME
    from platformdirs import user_data_path

    return user_data_path("srm-drill", appauthor=False) / FILE_NAME


class History:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        # An exam's clock writes from a thread of its own.
        self._one_writer = threading.Lock()

    def rows(self, shape: type[T], query: str, *values: object) -> list[T]:
        rows = self._connection.execute(query, values).fetchall()
        return [msgspec.convert(row, shape) for row in rows]

    def latest(self, most: int, **having: str) -> list[Outcome]:
        """The last outcomes, of all or of one `type` or `skill`, oldest first."""
        where = "".join(f"WHERE {column} = ?" for column in having)
        query = f"SELECT {_OUTCOME}, id FROM outcomes {where} ORDER BY id DESC LIMIT ?"
        return self.rows(Outcome, query, *having.values(), most)[::-1]

    def problems_by(self, column: Literal["type", "skill", "topic"]) -> dict[str, int]:
        query = f"SELECT {column}, count(*) FROM outcomes GROUP BY 1"
        return dict(self.rows(tuple[str, int], query))

    def answer_count(self) -> int:
        return self.rows(tuple[int], "SELECT count(*) FROM answers")[0][0]

    def exams(self, most: int) -> list[ExamScore]:
        """The last mock exams, oldest first."""
        query = """
            SELECT exam.time, exam.problems,
                (SELECT count(DISTINCT part) FROM answers WHERE answers.sitting = exam.id),
                sum(credit = 1)
            FROM (SELECT * FROM sittings WHERE mode = 'exam' ORDER BY id DESC LIMIT ?) AS exam
            CROSS JOIN outcomes ON sitting = exam.id GROUP BY exam.id ORDER BY exam.id"""
        return self.rows(ExamScore, query, most)

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self._one_writer, self._connection:
            # The write lock is taken first: SQLite does not wait to upgrade a read lock.
            self._connection.execute("BEGIN IMMEDIATE")
            yield self._connection


class Sitting:
    """One run of the quiz. It leaves no trace until something is answered."""

    def __init__(self, history: History, mode: Mode, problems: int) -> None:
        self._history = history
        self._row = (time.time(), mode, problems)
        self._id: int | None = None

    def save(self, number: int, outcome: Outcome, answers: Sequence[Answer] = ()) -> None:
        """Add the answers, and put `outcome` in place of any earlier one for this problem."""
        with self._history.writing() as store:
            self.write(store, number, outcome, answers)

    def write(
        self, store: sqlite3.Connection, number: int, outcome: Outcome, answers: Sequence[Answer]
    ) -> None:
        """`save`, within a transaction that is already open."""
        if self._id is None:
            added = store.execute("INSERT INTO sittings VALUES (NULL, ?, ?, ?)", self._row)
            self._id = added.lastrowid
        values = (self._id, number, *msgspec.structs.astuple(outcome)[:-1])
        store.execute(
            f"""INSERT INTO outcomes (sitting, number, {_OUTCOME})
            VALUES ({", ".join("?" * len(values))}) ON CONFLICT (sitting, number) DO UPDATE SET
            time = excluded.time, coverage = excluded.coverage, credit = excluded.credit,
            made = excluded.made, avoided = excluded.avoided, misjudged = excluded.misjudged""",
            values,
        )
        store.executemany(
            "INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            [
                (self._id, a.part, outcome.time, a.typed, a.verdict, " ".join(a.mistakes))
                for a in answers
            ],
        )


@contextmanager
def opened_history(path: Path) -> Iterator[History]:
    """The history at `path`, begun if there is none. Any fault in using it is a DrillError."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(path, str(error.strerror)) from error
    try:
        _leave_write_ahead_log(path)
        connection = sqlite3.connect(
            path, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
        )
        with closing(connection):
            yield _checked(connection, path)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise _damaged(path, "it holds a value that no quiz wrote") from error
    except sqlite3.DatabaseError as error:
        is_damage = getattr(error, "sqlite_errorname", _DAMAGE[0]).startswith(_DAMAGE)
        raise (_damaged if is_damage else _unusable)(path, str(error)) from error


def _identity(connection: sqlite3.Connection) -> tuple[int, int, int]:
    found: tuple[int, int, int] = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    return found


def _leave_write_ahead_log(path: Path) -> None:
    """Release 0.1 kept such a log, which needs shared memory and so fails on a network drive."""
    # If another quiz has the file open, this is left for the next time.
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(path, timeout=0)) as alone:
        # One connection by itself can read the log without shared memory.
        alone.execute("PRAGMA locking_mode = EXCLUSIVE")
        application, version, _ = _identity(alone)
        if application == APPLICATION_ID and 1 <= version <= VERSION:
            alone.execute("PRAGMA journal_mode = DELETE")


def _steps_due(connection: sqlite3.Connection) -> Sequence[Sequence[str]]:
    application, version, _ = found = _identity(connection)
    is_ours = application == APPLICATION_ID and version >= 1
    return STEPS[version:] if is_ours or not any(found) else ()


def _checked(connection: sqlite3.Connection, path: Path) -> History:
    history = History(connection)
    if _steps_due(connection):
        with history.writing():
            # Another quiz may have taken them while this one waited for the lock.
            for statement in chain.from_iterable(_steps_due(connection)):
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {VERSION}")
            # Damage that this meets undoes the steps, and so leaves the file as it was.
            history.latest(-1)
    application, version, _ = _identity(connection)
    if application != APPLICATION_ID or version < 1:
        raise _damaged(path, "it is some other database")
    if version > VERSION:
        raise DrillError(
            f"Your quiz history, {path}, was saved by a newer srm-drill (format {version}; this "
            f"one reads up to {VERSION}). It has been left as it is. Upgrade srm-drill to go on."
        )
    return history


def _damaged(path: Path, cause: str) -> DrillError:
    return DrillError(
        f"Your quiz history, {path}, is damaged: {cause}. It has been left as it is. Put a backup "
        "in its place, or run `srm-drill progress --start-over` to set it aside and begin anew."
    )


def _unusable(path: Path, cause: str) -> DrillError:
    return DrillError(
        f"Your quiz history, {path}, cannot be used: {cause}. Earlier answers are kept. "
        "To keep the history in another folder, set SRM_DRILL_HOME to that folder."
    )


def set_aside(path: Path) -> Path | None:
    """Rename the history, whatever its state, and return its new path if there was one."""
    if not path.exists():
        return None
    names = (path.with_stem(f"{path.stem}-old-{count}") for count in range(1, 10**6))
    kept = next(name for name in names if not name.exists())
    try:
        # A log left by a kill belongs to its file, and is found by that file's name.
        for suffix in ("", "-journal", "-wal", "-shm"):
            if (file := Path(f"{path}{suffix}")).exists():
                file.rename(f"{kept}{suffix}")
    except OSError as error:
        raise _unusable(path, str(error.strerror)) from error
    return kept
