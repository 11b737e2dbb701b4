"""The shelf of a campaign file. An edit is a new row, and the newest live row counts."""

import json

from sqlalchemy import Connection, insert, text

from keeper.engine.shelf import Document, Shelf
from keeper.store.history import NO_LIMIT
from keeper.store.schema import records, to_json

_LIVE = """
    FROM records r CROSS JOIN entries e ON e.id = r.entry_id
    WHERE r.kind = :kind AND e.status = 'live' AND e.id < :before
"""
_VERSION = text(f"SELECT r.id {_LIVE} AND r.key = :key ORDER BY r.id DESC LIMIT 1")
_DATA = text("SELECT data FROM records WHERE id = :id")
_NEWEST = f"""
    FROM (SELECT min(r.id) AS first, max(r.id) AS last {_LIVE} GROUP BY r.key)
    CROSS JOIN records ON id = last WHERE data IS NOT NULL ORDER BY first
"""


class StoredShelf(Shelf):
    def __init__(self, connection: Connection, before: int = NO_LIMIT) -> None:
        """Shows the shelf as it was before the entry numbered `before`."""
        super().__init__()
        self._run = connection.execute
        self._before = before

    def version(self, kind: str, key: str) -> int | None:
        """Changes whenever the stored document does."""
        return self._run(_VERSION, {"kind": kind, "key": key, "before": self._before}).scalar()

    def save(self, entry_id: int) -> None:
        for (kind, key), (name, document) in self.changes.items():
            data = None if document is None else to_json(document)
            row = {"entry_id": entry_id, "kind": kind, "key": key, "name": name, "data": data}
            self._run(insert(records), row)

    def _load(self, kind: str, key: str) -> Document | None:
        data = self._run(_DATA, {"id": self.version(kind, key)}).scalar()
        document: Document | None = json.loads(data) if data else None
        return document

    def _load_names(self, kind: str) -> dict[str, str]:
        return self._newest(kind, "name")

    def _load_all(self, kind: str) -> dict[str, Document]:
        return {key: json.loads(data) for key, data in self._newest(kind, "data").items()}

    def _newest(self, kind: str, column: str) -> dict[str, str]:
        query = text(f"SELECT key, {column} {_NEWEST}")
        rows = self._run(query, {"kind": kind, "before": self._before})
        return {row[0]: row[1] for row in rows}
