"""Documents to JSON and back. One from an earlier keeper is upgraded as it is read."""

import json
from typing import Any

from keeper.engine.documents import D, Document
from keeper.engine.errors import Damaged, TooNew

VERSION_KEY = "v"
"""Absent in version 1."""


def dumped(document: Document) -> str:
    text = document.model_dump_json()
    if document.version == 1:
        return text
    return f'{{"{VERSION_KEY}":{document.version},{text[1:]}'


def upgraded(model: type[Document], saved: dict[str, Any]) -> dict[str, Any]:
    """Put what was saved in the shape of today's model."""
    fields = {key: value for key, value in saved.items() if key != VERSION_KEY}
    version = saved.get(VERSION_KEY, 1)
    if version > model.version:
        raise TooNew(
            f"The campaign was saved by a newer keeper ({model.__name__} version {version}; this "
            f"one reads up to {model.version}). Upgrade keeper to open it."
        )
    for step in range(max(version, 1) + 1, model.version + 1):
        if step in model.upgrades:
            fields = model.upgrades[step](fields)
    return fields


UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)
"""What JSON of the wrong shape can raise on its way to a model."""


def loaded(model: type[D], saved: str | dict[str, Any]) -> D:
    try:
        fields = json.loads(saved) if isinstance(saved, str) else saved
        return model.model_validate(upgraded(model, fields))
    except UNREADABLE as error:
        raise Damaged(
            f"The campaign is damaged: a saved {model.__name__} is unreadable."
        ) from error
