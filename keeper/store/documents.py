"""The documents of a campaign file. An edit is a new row, and the newest live row counts."""

from keeper.engine.documents import Collection, D, Document, Documents
from keeper.engine.errors import Damaged
from keeper.engine.names import key_of
from keeper.store import changes, versions
from keeper.store.database import Connection
from keeper.store.history import NO_LIMIT

_LIVE = """
    FROM records r CROSS JOIN entries e ON e.id = r.entry_id
    WHERE r.kind = :kind AND e.status = 'live' AND e.id < :before
"""
_ONE = f"SELECT r.data {_LIVE} AND r.key = :key ORDER BY r.id DESC LIMIT 1"
_EVER = "SELECT data, id FROM records WHERE kind = :kind AND key = :key ORDER BY id"
_FIRST, _LAST = f"{_EVER} LIMIT 1", f"{_EVER} DESC LIMIT 1"
_BY_ID = "SELECT data FROM records WHERE id = :id"
_NEWEST = f"""
    FROM (SELECT min(r.id) AS first, max(r.id) AS last {_LIVE} GROUP BY r.key)
    CROSS JOIN records ON id = last WHERE data IS NOT NULL ORDER BY first
"""


class StoredDocuments(Documents):
    def __init__(self, connection: Connection, before: int = NO_LIMIT) -> None:
        """Show the documents as they were before the entry numbered `before`."""
        super().__init__()
        self._connection = connection
        self._before = before

    def saved(self, kind: str, key: str) -> str | None:
        """Read the JSON of a document's live version."""
        data = self._connection.value(_ONE, {"kind": kind, "key": key, "before": self._before})
        return self.whole(data) if data else None

    def first_saved(self, kind: str, key: str) -> str | None:
        data: str | None = self._connection.value(_FIRST, {"kind": kind, "key": key})
        return data

    def last_saved(self, kind: str, key: str) -> str | None:
        """Read the JSON of a document's newest version, even one that is undone."""
        data = self._connection.value(_LAST, {"kind": kind, "key": key})
        return self.whole(data) if data else None

    def ever(self, collection: Collection[D], name: str) -> D | None:
        if key_of(name) in self.changes.get(collection.kind, {}):
            return self.get(collection, name)
        saved = self.last_saved(collection.kind, key_of(name))
        return versions.loaded(collection.model, saved) if saved else None

    def save(self, entry_id: int) -> None:
        rows = [
            {
                "entry_id": entry_id,
                "kind": kind,
                "key": key,
                "name": name,
                "data": None if document is None else self._shortest(kind, key, document),
            }
            for kind, changed in self.changes.items()
            for key, (name, document) in changed.items()
        ]
        self._connection.writer.add("records", rows)

    def whole(self, data: str) -> str:
        """Give the whole JSON of a row that may hold only changes."""
        if (base := changes.base_of(data)) is None:
            return data
        try:
            return changes.whole(data, self._connection.value(_BY_ID, {"id": base}) or "")
        except versions.UNREADABLE as error:
            raise Damaged("The campaign is damaged: a saved document is unreadable.") from error

    def _shortest(self, kind: str, key: str, document: Document) -> str:
        """Write a document whole, or as its changes since an earlier version."""
        data = versions.dumped(document)
        if not changes.is_worth_comparing(data):
            return data
        last = self._connection.execute(_LAST, {"kind": kind, "key": key}).fetchone()
        if last is None or last[0] is None:
            return data
        base = changes.base_of(last[0]) or last[1]
        return changes.shortest(data, base, self._connection.value(_BY_ID, {"id": base}))

    def _load(self, collection: Collection[D], key: str) -> D | None:
        data = self.saved(collection.kind, key)
        return versions.loaded(collection.model, data) if data else None

    def _load_names(self, kind: str) -> dict[str, str]:
        return self._newest(kind, "name")

    def _load_all(self, collection: Collection[D]) -> dict[str, D]:
        saved = self._newest(collection.kind, "data")
        return {
            key: versions.loaded(collection.model, self.whole(data)) for key, data in saved.items()
        }

    def _newest(self, kind: str, column: str) -> dict[str, str]:
        query = f"SELECT key, {column} {_NEWEST}"
        rows = self._connection.execute(query, {"kind": kind, "before": self._before})
        return {row[0]: row[1] for row in rows}
