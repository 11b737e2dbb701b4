"""The documents of a campaign file. An edit is a new row, and the newest live row counts."""

from collections.abc import Sequence
from typing import Any

from keeper.engine.documents import Collection, D, Documents
from keeper.engine.errors import Damaged
from keeper.engine.names import key_of
from keeper.store import changes, versions
from keeper.store.database import Connection
from keeper.store.history import NO_LIMIT

_SHORT = 200
"""A document that is read in bulk stays whole up to this many characters."""
_LIVE = """
    FROM records r CROSS JOIN entries e ON e.id = r.entry_id
    WHERE r.kind = :kind AND e.status = 'live' AND e.id < :before
"""
_ONE = f"SELECT r.data {_LIVE} AND r.key = :key ORDER BY r.id DESC LIMIT 1"
_EVER = "SELECT data FROM records WHERE kind = :kind AND key = :key ORDER BY id"
_FIRST, _LAST = f"{_EVER} LIMIT 1", f"{_EVER} DESC LIMIT 1"
_OWN = "SELECT max(id) FROM records WHERE kind = :kind AND key = :key"
_NEAREST = """SELECT id FROM records WHERE kind = :kind AND key <= :key
    ORDER BY key DESC, id DESC LIMIT 1"""
"""A document's last version. For a new one, its neighbor, which has at least the same fields."""
_NEWEST = f"""
    FROM (SELECT min(r.id) AS first, max(r.id) AS last {_LIVE} GROUP BY r.key)
    CROSS JOIN records ON id = last WHERE data IS NOT NULL ORDER BY first
"""


class Records:
    """The rows that hold documents. Like the column that it reads, it is for one job."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._data = changes.Column(connection, "records", "data")

    def whole(self, data: changes.Cell) -> str:
        """Give the whole JSON of a row that may hold only changes."""
        try:
            return self._data.text(data)
        except ValueError as error:
            raise Damaged("The campaign is damaged: a saved document is unreadable.") from error

    def add(self, rows: Sequence[dict[str, Any]], is_read_in_bulk: bool) -> None:
        """Add rows of one kind, as changes where there is an earlier row to build on."""
        add = self._connection.writer.add
        if is_read_in_bulk:
            add("records", [self._packed(row, _OWN) if _is_long(row) else row for row in rows])
        else:
            for row in rows:  # one at a time, since each may build on the last
                add("records", [self._packed(row, _NEAREST) if row["data"] else row])

    def _packed(self, row: dict[str, Any], earlier: str) -> dict[str, Any]:
        packed = self._data.packed(row["data"], self._connection.value(earlier, row))
        return row | {"data": packed or row["data"]}


def _is_long(row: dict[str, Any]) -> bool:
    return len(row["data"] or "") > _SHORT


class StoredDocuments(Documents):
    def __init__(self, connection: Connection, before: int = NO_LIMIT) -> None:
        """Show the documents as they were before the entry numbered `before`."""
        super().__init__()
        self._connection = connection
        self._before = before
        self._records = Records(connection)

    def saved(self, kind: str, key: str) -> str | None:
        """Read the JSON of a document's live version."""
        data = self._connection.value(_ONE, {"kind": kind, "key": key, "before": self._before})
        return self._records.whole(data) if data else None

    def first_saved(self, kind: str, key: str) -> str | None:
        data = self._connection.value(_FIRST, {"kind": kind, "key": key})
        return self._records.whole(data) if data else None

    def last_saved(self, kind: str, key: str) -> str | None:
        """Read the JSON of a document's newest version, even one that is undone."""
        data = self._connection.value(_LAST, {"kind": kind, "key": key})
        return self._records.whole(data) if data else None

    def ever(self, collection: Collection[D], name: str) -> D | None:
        if key_of(name) in self.changes.get(collection.kind, {}):
            return self.get(collection, name)
        saved = self.last_saved(collection.kind, key_of(name))
        return versions.loaded(collection.model, saved) if saved else None

    def save(self, entry_id: int) -> None:
        for kind, changed in self.changes.items():
            rows = [
                {"entry_id": entry_id, "kind": kind, "key": key, "name": name}
                | {"data": None if document is None else versions.dumped(document)}
                for key, (name, document) in changed.items()
            ]
            in_bulk = any(each and each.is_read_in_bulk for _, each in changed.values())
            self._records.add(rows, in_bulk)

    def _load(self, collection: Collection[D], key: str) -> D | None:
        data = self.saved(collection.kind, key)
        return versions.loaded(collection.model, data) if data else None

    def _load_names(self, kind: str) -> dict[str, str]:
        return self._newest(kind, "name")

    def _load_all(self, collection: Collection[D]) -> dict[str, D]:
        saved, whole = self._newest(collection.kind, "data"), self._records.whole
        return {key: versions.loaded(collection.model, whole(data)) for key, data in saved.items()}

    def _newest(self, kind: str, column: str) -> dict[str, Any]:
        query = f"SELECT key, {column} {_NEWEST}"
        rows = self._connection.execute(query, {"kind": kind, "before": self._before})
        return {row[0]: row[1] for row in rows}
