"""Every change to a campaign's rows, through SQLAlchemy Core.

It is imported only to write, since SQLAlchemy would be half of the time that `keeper status` takes.
"""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextvars import ContextVar
from typing import Any

from sqlalchemy import NullPool, bindparam, column, create_engine, func, insert, table, update

from keeper.store.schema import COLUMNS

Row = Mapping[str, Any]

_HANDED_OVER: ContextVar[sqlite3.Connection] = ContextVar("connection")
_ENGINE = create_engine("sqlite://", creator=lambda: _HANDED_OVER.get(), poolclass=NullPool)
_TABLES = {
    name: table(name, *map(column, columns))
    for name, columns in {**COLUMNS, "search": ("rowid", "words")}.items()
}
_INSERTS = {name: insert(each) for name, each in _TABLES.items()}
_INSERTS["meta"] = _INSERTS["meta"].prefix_with("OR REPLACE")
_ENTRIES = _TABLES["entries"]
_CHANGE_ENTRY = update(_ENTRIES).where(_ENTRIES.c.id == bindparam("entry"))
_DROP_UNDONE = update(_ENTRIES).where(_ENTRIES.c.status == "undone").values(status="dropped")


class Writer:
    def __init__(self, connection: sqlite3.Connection) -> None:
        """Take over a connection that has no transaction open. Closing `core` closes it."""
        _HANDED_OVER.set(connection)
        self.core = _ENGINE.connect()

    def add_one(self, name: str, row: Row) -> int:
        """Insert a row into a table, and give its id."""
        return self.core.execute(_INSERTS[name], row).lastrowid

    def add(self, name: str, rows: Sequence[Row]) -> None:
        if rows:
            self.core.execute(_INSERTS[name], rows)

    def change_entries(self, ids: Iterable[int], values: Row) -> None:
        if rows := [{"entry": id, **values} for id in ids]:
            self.core.execute(_CHANGE_ENTRY, rows)

    def drop_undone(self) -> None:
        self.core.execute(_DROP_UNDONE)

    def redate(self, session: int, day: str | None) -> None:
        chosen = update(_ENTRIES).where(_ENTRIES.c.session == session, _ENTRIES.c.status == "live")
        self.core.execute(chosen.values(day=day or func.substr(_ENTRIES.c.time, 1, 10)))
