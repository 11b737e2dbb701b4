"""Where things that pile up are kept: people, rooms, tables. The state holds only the present."""

from typing import Any

from keeper.engine.names import key_of

Document = dict[str, Any]


class Shelf:
    """Documents by kind and name. This one is in memory; the store's also reads the file."""

    def __init__(self) -> None:
        self.changes: dict[tuple[str, str], tuple[str, Document | None]] = {}

    def get(self, kind: str, name: str) -> Document | None:
        key = key_of(name)
        return self.changes[kind, key][1] if (kind, key) in self.changes else self._load(kind, key)

    def put(self, kind: str, name: str, document: Document | None) -> None:
        """Store a new version. None takes the thing away."""
        self.changes[kind, key_of(name)] = name, document

    def names(self, kind: str) -> list[str]:
        """Oldest first, without reading the documents."""
        names = self._load_names(kind)
        for (changed, key), (name, document) in self.changes.items():
            if changed == kind and document is None:
                names.pop(key, None)
            elif changed == kind:
                names[key] = name
        return list(names.values())

    def all(self, kind: str) -> list[Document]:
        documents: dict[str, Document | None] = dict(self._load_all(kind))
        documents |= {key: doc for (of, key), (_, doc) in self.changes.items() if of == kind}
        return [document for document in documents.values() if document is not None]

    def _load(self, kind: str, key: str) -> Document | None:
        return None

    def _load_names(self, kind: str) -> dict[str, str]:
        return {}

    def _load_all(self, kind: str) -> dict[str, Document]:
        return {}
