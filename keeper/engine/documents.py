"""What is saved: versioned documents, and the collections of them that pile up in a campaign."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from keeper.engine.model import Model
from keeper.engine.names import key_of

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


class Document(Model):
    """A model that is saved whole. docs/file-format.md says how to change one."""

    version: ClassVar[int] = 1  # Raised with any change to this model, or to a model inside it.
    upgrades: ClassVar[Mapping[int, Upgrade]] = MappingProxyType({})
    """Pure functions, by the version that each leads to. A new field with a default needs none."""
    is_read_in_bulk: ClassVar[bool] = False
    """Whether lines often read all of its kind. Those are then saved for speed, not for size."""


D = TypeVar("D", bound=Document)


class Collection(NamedTuple, Generic[D]):
    """Documents of one kind, such as people or rooms, each known by a name."""

    kind: str
    model: type[D]


class Documents:
    """A campaign's collections. This one is in memory; the store's also reads the file."""

    def __init__(self) -> None:
        self.changes: dict[str, dict[str, tuple[str, Document | None]]] = {}
        """By kind and then by key: the name, and the new version."""

    def get(self, collection: Collection[D], name: str) -> D | None:
        key, changed = key_of(name), self.changes.get(collection.kind, {})
        if key in changed:
            return cast("D | None", changed[key][1])
        return self._load(collection, key)

    def ever(self, collection: Collection[D], name: str) -> D | None:
        """Get a document that never changes, even if the command that put it was undone."""
        return self.get(collection, name)

    def need(self, collection: Collection[D], name: str) -> D:
        """Get a document that keeper itself put there."""
        document = self.get(collection, name)
        if document is None:
            raise LookupError(f"no {collection.kind} is named {name!r}")
        return document

    def put(self, collection: Collection[D], name: str, document: D | None) -> None:
        """Store a new version. None takes the thing away."""
        self.changes.setdefault(collection.kind, {})[key_of(name)] = name, document

    def names(self, collection: Collection[D]) -> list[str]:
        """List their names, oldest first, without reading the documents."""
        names = self._load_names(collection.kind)
        for key, (name, document) in self.changes.get(collection.kind, {}).items():
            if document is None:
                names.pop(key, None)
            else:
                names[key] = name
        return list(names.values())

    def all(self, collection: Collection[D]) -> list[D]:
        documents: dict[str, Document | None] = dict(self._load_all(collection))
        for key, (_, document) in self.changes.get(collection.kind, {}).items():
            documents[key] = document
        return [cast("D", document) for document in documents.values() if document is not None]

    def _load(self, collection: Collection[D], key: str) -> D | None:
        return None

    def _load_names(self, kind: str) -> dict[str, str]:
        return {}

    def _load_all(self, collection: Collection[D]) -> dict[str, D]:
        return {}
