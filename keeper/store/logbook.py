"""Reads the past."""

import json
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, text

from keeper.engine.errors import Damaged
from keeper.engine.facts import Die, Event

Row = dict[str, Any]


_EVENTS = """
    SELECT f.id, e.id, status, session, mission, place, day, kind, text, who, foe, ref, dice, data
    FROM facts f CROSS JOIN entries e ON e.id = f.entry_id
"""


class Logbook:
    """SQL passed in here is keeper's own. What a player typed goes in `values`."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def rows(self, sql: str, **values: Any) -> list[Row]:
        result = self.connection.execute(text(sql), values)
        keys = list(result.keys())
        return [dict(zip(keys, row, strict=False)) for row in result.all()]

    def column(self, sql: str, **values: Any) -> list[Any]:
        return list(self.connection.execute(text(sql), values).scalars())

    def value(self, sql: str, **values: Any) -> Any:
        return self.connection.execute(text(sql), values).scalar()

    def events(
        self, where: str = "1", *, last: int | None = None, undone: bool = False, **values: Any
    ) -> Iterator[Event]:
        """Oldest first. `f` is the fact and `e` its entry."""
        live = "1" if undone else "status = 'live'"
        order = "f.id" if last is None else f"f.id DESC LIMIT {last:d}"
        query = text(f"{_EVENTS} WHERE {live} AND ({where}) ORDER BY {order}")
        rows = self.connection.execute(query, values)
        for *plain, dice, data in rows if last is None else reversed(rows.all()):
            try:
                thrown = [Die(s, f, bool(t), p) for s, f, t, p in json.loads(dice)] if dice else []
                event = Event._make([*plain, thrown, json.loads(data) if data else {}])
            except (ValueError, TypeError) as error:
                raise Damaged(f"The campaign is damaged: fact {plain[0]} is unreadable.") from error
            yield event

    def next_number(self, kind: str) -> int:
        """A number that no fact of this kind has had, even an undone one."""
        return int(self.value("SELECT max(ref) FROM facts WHERE kind = :kind", kind=kind) or 0) + 1
