"""Where a campaign keeps its modules and their maps: once each, under a digest of the content."""

import base64
import hashlib
import zlib
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainSerializer

from keeper.engine.documents import Collection, Document, Documents
from keeper.engine.errors import Damaged
from keeper.formats.modules.model import MapPicture, Module

_MOST_IN_MEMORY = 3
_in_memory: dict[str, Module] = {}
"""A digest stands for one text in any campaign, so a module is unpacked only once."""


def _sealed(module: Module) -> str:
    text = module.model_dump_json(exclude_defaults=True)
    return base64.b64encode(zlib.compress(text.encode())).decode()


def _unsealed(saved: Any) -> Any:
    if not isinstance(saved, str):
        return saved
    try:
        return Module.model_validate_json(zlib.decompress(base64.b64decode(saved)))
    except zlib.error as error:
        raise ValueError(error) from None


class Book(Document):
    """A module, without its maps. It is compressed, so that no glance at the file spoils it."""

    module: Annotated[Module, BeforeValidator(_unsealed), PlainSerializer(_sealed)]
    pictures: dict[str, int | None] = {}  # The page of each of its maps, by digest.


class StoredPicture(Document):
    picture: MapPicture


BOOKS = Collection("book", Book)
PICTURES = Collection("picture", StoredPicture)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def put_module(documents: Documents, module: Module) -> str:
    """Store a module unless the campaign has it already, and give its digest."""
    pictures = {put_picture(documents, picture): picture.page for picture in module.maps}
    module = module.model_copy(update={"maps": []})
    digest = _digest(module.model_dump_json(exclude_defaults=True))
    if documents.ever(BOOKS, digest) is None:
        documents.put(BOOKS, digest, Book(module=module, pictures=pictures))
    return digest


def put_picture(documents: Documents, picture: MapPicture) -> str:
    """Store a map unless the campaign has it already, and give its digest."""
    digest = _digest(picture.content)
    if documents.ever(PICTURES, digest) is None:
        documents.put(PICTURES, digest, StoredPicture(picture=picture))
    return digest


def book(documents: Documents, digest: str) -> Book:
    """Read a module, even if the command that stored it has been undone or played again."""
    if (found := documents.ever(BOOKS, digest)) is None:
        raise Damaged("The campaign is damaged: the text of its module is missing.")
    return found


def module(documents: Documents, digest: str) -> Module:
    if (found := _in_memory.get(digest)) is None:
        if len(_in_memory) >= _MOST_IN_MEMORY:
            _in_memory.clear()
        found = _in_memory[digest] = book(documents, digest).module
    return found


def picture(documents: Documents, digest: str) -> MapPicture:
    if (found := documents.ever(PICTURES, digest)) is None:
        raise Damaged("The campaign is damaged: a map of its module is missing.")
    return found.picture
