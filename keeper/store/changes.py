"""A large value that changes a little is saved as its changes, against a row that has it whole."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import zip_longest
from operator import getitem
from typing import Any

from keeper.store.schema import to_json

_BASE, _CHANGES = "@base", "@changes"
_SMALL = 400
"""A value of fewer characters than this is always saved whole."""
_SHARE = 12
"""Once its changes pass this part of its size, and are not small, a value is saved whole again."""

_ABSENT = object()

Change = list[Any]
"""The keys and indexes that lead to a part, and then its new value."""


def is_worth_comparing(text: str) -> bool:
    return len(text) > _SMALL


def shortest(text: str, base_id: int, base: str) -> str:
    """Give the JSON of a value as it is, or as its changes since the row `base_id`."""
    old, new = json.loads(base), json.loads(text)
    if list(old) != list(new):
        return text
    changes = to_json({_BASE: base_id, _CHANGES: list(_between(old, new, []))})
    is_short = len(changes) < min(len(text) / 2, 2 * _SMALL + len(text) / _SHARE)
    return changes if is_short and whole(changes, base) == text else text


def base_of(saved: str) -> int | None:
    """Give the row that a saved value builds on, or None if it is whole."""
    found = re.match(rf'{{"{_BASE}":([0-9]+)', saved)
    return int(found[1]) if found else None


@lru_cache(maxsize=16)
def whole(saved: str, base: str) -> str:
    """Give the JSON of the value that these changes make of their base."""
    value = json.loads(base)
    for *path, last, new in json.loads(saved)[_CHANGES]:
        part = reduce(getitem, path, value)
        if isinstance(part, list) and last == len(part):
            part.append(new)
        else:
            part[last] = new
    return to_json(value)


def _between(old: Any, new: Any, path: list[Any]) -> Iterator[Change]:
    """List the changes that turn one value into another. The order of a dict's keys counts."""
    parts: list[tuple[Any, Any, Any]]
    if isinstance(old, dict) and isinstance(new, dict) and list(new)[: len(old)] == list(old):
        parts = [(key, old.get(key, _ABSENT), new[key]) for key in new]
    elif isinstance(old, list) and isinstance(new, list) and len(new) >= len(old) > 0:
        parts = [(at, *pair) for at, pair in enumerate(zip_longest(old, new, fillvalue=_ABSENT))]
    else:
        yield [*path, new]
        return
    for key, before, after in parts:
        if before != after:
            yield from _between(before, after, [*path, key])
