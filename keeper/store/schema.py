"""The tables, as today's code reads and writes them. `migrations/` makes them."""

import json
from typing import Any

FORMAT = 3
"""The file's `user_version`, and the number of the newest migration."""

APPLICATION_ID = int.from_bytes(b"KEEP", "big")

COLUMNS = {
    "meta": ("key", "value"),
    "states": ("id", "body"),
    "entries": (
        *("id", "line", "time", "day", "status"),
        *("session", "mission", "place", "state_id", "pause"),
    ),
    "facts": ("id", "entry_id", "kind", "text", "who", "foe", "ref", "dice", "data"),
    "records": ("id", "entry_id", "kind", "key", "name", "data"),
}


def to_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
