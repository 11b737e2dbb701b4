"""The documents of a campaign file. An edit is a new row, and the newest live row counts."""

from sqlalchemy import Connection, insert, text

from keeper.engine.documents import Collection, D, Documents
from keeper.store import versions
from keeper.store.history import NO_LIMIT
from keeper.store.schema import records

_LIVE = """
    FROM records r CROSS JOIN entries e ON e.id = r.entry_id
    WHERE r.kind = :kind AND e.status = 'live' AND e.id < :before
"""
_ONE = text(f"SELECT r.data {_LIVE} AND r.key = :key ORDER BY r.id DESC LIMIT 1")
_EVER = "SELECT data FROM records WHERE kind = :kind AND key = :key ORDER BY id"
_FIRST, _LAST = text(f"{_EVER} LIMIT 1"), text(f"{_EVER} DESC LIMIT 1")
_NEWEST = f"""
    FROM (SELECT min(r.id) AS first, max(r.id) AS last {_LIVE} GROUP BY r.key)
    CROSS JOIN records ON id = last WHERE data IS NOT NULL ORDER BY first
"""


class StoredDocuments(Documents):
    def __init__(self, connection: Connection, before: int = NO_LIMIT) -> None:
        """Shows the documents as they were before the entry numbered `before`."""
        super().__init__()
        self._run = connection.execute
        self._before = before

    def saved(self, kind: str, key: str) -> str | None:
        """A document's JSON, as it is in the file."""
        return self._run(_ONE, {"kind": kind, "key": key, "before": self._before}).scalar()

    def first_saved(self, kind: str, key: str) -> str | None:
        return self._run(_FIRST, {"kind": kind, "key": key}).scalar()

    def last_saved(self, kind: str, key: str) -> str | None:
        return self._run(_LAST, {"kind": kind, "key": key}).scalar()

    def save(self, entry_id: int) -> None:
        rows = [
            {
                "entry_id": entry_id,
                "kind": kind,
                "key": key,
                "name": name,
                "data": None if document is None else versions.dumped(document),
            }
            for kind, changed in self.changes.items()
            for key, (name, document) in changed.items()
        ]
        if rows:
            self._run(insert(records), rows)

    def _load(self, collection: Collection[D], key: str) -> D | None:
        data = self.saved(collection.kind, key)
        return versions.loaded(collection.model, data) if data else None

    def _load_names(self, kind: str) -> dict[str, str]:
        return self._newest(kind, "name")

    def _load_all(self, collection: Collection[D]) -> dict[str, D]:
        saved = self._newest(collection.kind, "data")
        return {key: versions.loaded(collection.model, data) for key, data in saved.items()}

    def _newest(self, kind: str, column: str) -> dict[str, str]:
        query = text(f"SELECT key, {column} {_NEWEST}")
        rows = self._run(query, {"kind": kind, "before": self._before})
        return {row[0]: row[1] for row in rows}
