"""One SQLite file: its transactions, and plain words for its failures."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakSet

from keeper.engine.errors import Damaged, KeeperError
from keeper.engine.files import address_of

if TYPE_CHECKING:
    from keeper.store.writer import Writer

T = TypeVar("T")

DURABLE = ("PRAGMA synchronous = EXTRA", "PRAGMA fullfsync = ON")
"""EXTRA flushes the journal's removal, which is the commit. macOS flushes only with fullfsync."""

PATIENCE = 60
"""Seconds to wait for another program's lock."""
_QUIET_WAIT = 1
_ONE_WAIT = 0.05
"""SQLite cannot be interrupted while it waits, so it is given only this long at a time."""

_FAILURES = {
    "BUSY": "is busy: another program has held it for a minute. Try again.",
    "FULL": "cannot be saved: the disk is full. Free some space and try again.",
    "READONLY": "cannot be saved: the file or its folder is read-only, or has been moved.",
    "CANTOPEN": "cannot be opened or saved. Check that you may write to it and to its folder.",
    "IOERR": "cannot be read or saved: the disk reported an error, or is full.",
}


class Connection(sqlite3.Connection):
    """Reads by plain SQL, and writes through `writer`.

    It closes its cursors too. One that Ctrl-C left half read would otherwise keep its lock.
    """

    writer: "Writer"  # Only a connection that was opened to write has one.

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def cursor(self, *args: Any, **options: Any) -> Any:
        cursor = super().cursor(*args, **options)
        self._cursors.add(cursor)
        return cursor

    def rollback(self) -> None:
        self._close_cursors()
        super().rollback()

    def execute(self, sql: str, values: Any = (), /) -> sqlite3.Cursor:
        cursor: sqlite3.Cursor = self.cursor()
        return cursor.execute(sql, values)

    def value(self, sql: str, values: Any = ()) -> Any:
        """Read the first cell of the first row, or None if there is no row."""
        rows = self.execute(sql, values).fetchall()
        return rows[0][0] if rows else None

    def close(self) -> None:
        self._close_cursors()
        if writer := vars(self).pop("writer", None):
            writer.core.close()
        super().close()

    def _close_cursors(self) -> None:
        while self._cursors:
            self._cursors.pop().close()


def connect(path: Path) -> Connection:
    # With no isolation level the driver leaves BEGIN to us.
    address = f"{address_of(path.resolve())}?mode=rw"
    return sqlite3.connect(
        address,
        uri=True,
        timeout=_ONE_WAIT,
        isolation_level=None,
        check_same_thread=False,
        factory=Connection,
    )


def _failure(error: Exception) -> str:
    """Give SQLite's name for the kind of error, such as BUSY, or nothing if it is not SQLite's."""
    cause = getattr(error, "orig", error)  # SQLAlchemy wraps it
    return getattr(cause, "sqlite_errorname", "_").split("_")[1]


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        kind = _failure(error)
        if kind in ("CORRUPT", "NOTADB"):
            raise Damaged(f"Nothing has changed. {path} is damaged.") from error
        if kind not in _FAILURES:
            raise
        raise KeeperError(f"Nothing has changed. {path} {_FAILURES[kind]}") from error


def _signature(path: Path) -> tuple[int, ...] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


class Database:
    """Another program may put another file in this one's place, where SQLite would not notice.

    So a writer always opens the file anew. With `stay_open`, a reader uses the last connection for
    as long as the file has not been touched, and the owner must call `close`.
    """

    def __init__(self, path: Path, shown_as: Path | None = None, stay_open: bool = False) -> None:
        self.path = path
        self.shown_as = shown_as or path
        self.on_wait: Callable[[str], None] | None = None
        """Told, in a sentence, when a lock is slow to come."""
        self.checks_references = True
        """Whether a row is refused when it refers to one that is not there yet."""
        self._stay_open = stay_open
        self._idle: Connection | None = None
        self._left_as: tuple[int, ...] | None = None

    def can_reuse(self, write: bool) -> bool:
        """Tell whether the last connection will do for a reader, or a writer."""
        return not write and self.is_untouched()

    def is_untouched(self) -> bool:
        return self._idle is not None and self._left_as == _signature(self.path)

    def close(self) -> None:
        if self._idle:
            self._idle.close()
        self._idle = None

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Connection]:
        """Open a transaction. A writer locks before it reads, so it never acts on a stale state."""
        signature = _signature(self.path)
        if not self.can_reuse(write):
            self.close()
        with explained(self.shown_as), ExitStack() as cleanup:
            is_new, in_wal = self._idle is None, False
            connection, self._idle = self._idle or connect(self.path), None
            cleanup.callback(connection.close)
            if write and not hasattr(connection, "writer"):
                from keeper.store.writer import Writer

                connection.writer = Writer(connection)
            if is_new:
                self._patiently(lambda: self._prepare(connection))
                in_wal = self._patiently(lambda: self._leave_wal(connection))
            self._patiently(lambda: connection.execute("BEGIN IMMEDIATE" if write else "BEGIN"))
            self._patiently(lambda: connection.value("PRAGMA schema_version"))  # locks it
            yield connection
            if write:
                self._patiently(lambda: connection.writer.core.exec_driver_sql("COMMIT"))
                signature = _signature(self.path)
            connection.rollback()
            if in_wal:
                connection.value("PRAGMA wal_checkpoint(TRUNCATE)")
            elif self._stay_open and self._idle is None:
                self._idle, self._left_as = connection, signature
                cleanup.pop_all()

    def _prepare(self, driver: sqlite3.Connection) -> None:
        for pragma in (*DURABLE, f"PRAGMA foreign_keys = {self.checks_references:d}"):
            driver.execute(pragma)

    def _leave_wal(self, driver: sqlite3.Connection) -> bool:
        """Undo another tool's switch to WAL, since players copy and sync the one file.

        That fails while the tool has the file open. Gives whether the file is still in WAL.
        """
        if driver.execute("PRAGMA journal_mode").fetchall() != [("wal",)]:
            return False
        try:
            return driver.execute("PRAGMA journal_mode = DELETE").fetchall() == [("wal",)]
        except sqlite3.OperationalError:
            return True

    def _patiently(self, step: Callable[[], T]) -> T:
        began, told = time.monotonic(), False
        while True:
            try:
                return step()
            except Exception as error:
                waited = time.monotonic() - began
                if _failure(error) != "BUSY" or waited > PATIENCE:
                    raise
            if self.on_wait and waited > _QUIET_WAIT and not told:
                self.on_wait(f"Waiting: another program has {self.shown_as.name}. Ctrl-C gives up.")
                told = True
