"""Runs the player's own SQL, on a connection that can only read."""

import math
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from keeper.engine.errors import KeeperError
from keeper.engine.phrases import shortened
from keeper.store.database import connect

SECONDS = 5
_LARGEST_VALUE = 1_000_000
_LARGEST_ANSWER = 100_000_000
_CELL_OVERHEAD = 60

_READING = (
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
)
_PRAGMAS = ("table_info", "table_xinfo", "table_list", "index_list", "data_version")


def answer(path: Path, query: str) -> tuple[list[str], list[list[Any]]]:
    deadline = time.monotonic() + SECONDS
    try:
        with closing(connect(path, "ro")) as connection:
            connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LARGEST_VALUE)
            connection.set_authorizer(_allowed)
            connection.set_progress_handler(lambda: time.monotonic() > deadline, 100)
            cursor = connection.execute(query)
            return _distinct([column[0] for column in cursor.description or ()]), _rows(cursor)
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "")
        if name == "SQLITE_INTERRUPT":
            raise KeeperError(f"The query was stopped at its limit of {SECONDS} seconds.") from None
        if name in ("SQLITE_AUTH", "SQLITE_READONLY") or "because it is a view" in str(error):
            raise KeeperError("sql is read-only. Use edit or undo to change things.") from None
        raise KeeperError(f"SQLite says: {shortened(str(error), 200).rstrip('.')}.") from None


def _allowed(action: int, first: str | None, second: str | None, *_: str | None) -> int:
    # The read-only file is not enough: ATTACH and VACUUM INTO could still write other files.
    harmless = (
        action in _READING
        or (action == sqlite3.SQLITE_PRAGMA and (first or "").lower() in _PRAGMAS)
        # SQLite asks this as it sets up json_each, and writes nothing.
        or (action == sqlite3.SQLITE_UPDATE and first == "sqlite_master")
    )
    return sqlite3.SQLITE_OK if harmless else sqlite3.SQLITE_DENY


def _rows(cursor: sqlite3.Cursor) -> list[list[Any]]:
    rows, size = [], 0
    for row in cursor:
        rows.append([_plain(value) for value in row])
        size += sum(_CELL_OVERHEAD + (len(v) if isinstance(v, str) else 0) for v in rows[-1])
        if size > _LARGEST_ANSWER:
            raise KeeperError("The answer is over the limit of 100 MB. Add a WHERE or a LIMIT.")
    return rows


def _plain(value: Any) -> Any:
    """What JSON can carry."""
    if isinstance(value, bytes):
        return value.hex()
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _distinct(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    for name in names:
        while name in taken:
            name += "_"
        taken[name] = None
    return list(taken)
