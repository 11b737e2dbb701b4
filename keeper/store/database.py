"""One SQLite file: its connection, its transactions, and plain words for its failures."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from keeper.engine.errors import KeeperError
from keeper.store.header import RECOVER

_PATIENCE = 60
"""Seconds to wait for another writer."""

_FAILURES = {
    "BUSY": "is busy: another program has been writing to it for a minute. Try again.",
    "FULL": "cannot be saved: the disk is full. Free some space and try again.",
    "READONLY": "cannot be saved: the file or its folder is read-only, or has been moved.",
    "CANTOPEN": "cannot be opened or saved. Check that you may write to it and to its folder.",
    "IOERR": "cannot be read or saved: the disk reported an error, or is full.",
    "CORRUPT": f"is damaged. {RECOVER}",
    "NOTADB": f"is damaged. {RECOVER}",
}


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    # With no isolation level the driver leaves BEGIN to us.
    address = f"{path.resolve().as_uri()}?mode={mode}"
    return sqlite3.connect(
        address, uri=True, timeout=_PATIENCE, isolation_level=None, check_same_thread=False
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        _, kind, *_ = getattr(cause, "sqlite_errorname", "_").split("_")
        if kind not in _FAILURES:
            raise
        raise KeeperError(f"Nothing has changed. {path} {_FAILURES[kind]}") from error


class Database:
    def __init__(self, path: Path, shown_as: Path | None = None) -> None:
        self.path = path
        self._shown_as = shown_as or path
        with explained(self._shown_as):
            engine = create_engine("sqlite://", creator=self._connect, poolclass=NullPool)
            self._connection = engine.connect()

    def _connect(self) -> sqlite3.Connection:
        # The rollback journal stays, not WAL: players copy and sync the one file.
        connection = connect(self.path)
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Connection]:
        """A writer takes its lock before it reads, so that it never acts on a stale state."""
        if self._connection.closed:
            raise KeeperError("The campaign is closed.")
        with explained(self._shown_as):
            try:
                self._connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
                yield self._connection
                if write:
                    self._connection.exec_driver_sql("COMMIT")
            finally:
                self._connection.rollback()

    def close(self) -> None:
        self._connection.close()
