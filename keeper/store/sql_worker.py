"""Answers one read-only query for `free_sql`, as JSON. It is run alone, and imports no keeper."""

import json
import math
import sqlite3
import sys
from collections import Counter
from typing import Any

_LARGEST_VALUE = 1_000_000
_LARGEST_ANSWER = 100_000_000
_MOST_MEMORY = 300_000_000
_CELL_OVERHEAD = 60

_READING = (
    sqlite3.SQLITE_SELECT,
    sqlite3.SQLITE_READ,
    sqlite3.SQLITE_FUNCTION,
    sqlite3.SQLITE_RECURSIVE,
)
_PRAGMAS = ("table_info", "table_xinfo", "table_list", "index_list", "data_version")


def answer(address: str, query: str) -> dict[str, Any]:
    try:
        connection = sqlite3.connect(address, uri=True, timeout=3)
        connection.execute(f"PRAGMA hard_heap_limit = {_MOST_MEMORY}")
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LARGEST_VALUE)
        connection.set_authorizer(_allowed)
        return _fetched(connection.execute(query))
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "")
        if name in ("SQLITE_AUTH", "SQLITE_READONLY") or "because it is a view" in str(error):
            return {"error": "sql is read-only. Use edit or undo to change things."}
        return {"error": f"SQLite says: {error}"}


def _allowed(action: int, first: str | None, second: str | None, *_: str | None) -> int:
    # The read-only file is not enough: ATTACH and VACUUM INTO could still write other files.
    harmless = (
        action in _READING
        or (action == sqlite3.SQLITE_PRAGMA and (first or "").lower() in _PRAGMAS)
        # SQLite asks this as it sets up json_each, and writes nothing.
        or (action == sqlite3.SQLITE_UPDATE and first == "sqlite_master")
    )
    return sqlite3.SQLITE_OK if harmless else sqlite3.SQLITE_DENY


def _fetched(cursor: sqlite3.Cursor) -> dict[str, Any]:
    columns = [column[0] for column in cursor.description or ()]
    # Each row of the reply repeats the names, and a repeated name grows by an underscore each time.
    keys = sum(len(name) * n + n * n // 2 for name, n in Counter(columns).items())
    rows, size = [], 0
    for row in cursor:
        cells = [_plain(value) for value in row]
        size += keys + sum(_CELL_OVERHEAD + (len(v) if isinstance(v, str) else 0) for v in cells)
        if size > _LARGEST_ANSWER:
            return {"error": "The answer is over the limit of 100 MB. Add a WHERE or a LIMIT."}
        rows.append(cells)
    return {"columns": columns, "rows": rows}


def _plain(value: Any) -> Any:
    """Turn a value into one that JSON can carry."""
    if isinstance(value, bytes):
        return value.hex()
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


if __name__ == "__main__":
    sys.stdout.write(json.dumps(answer(*json.loads(sys.stdin.read()))))
