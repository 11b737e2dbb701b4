"""Reads the past."""

import json
from collections.abc import Iterator
from typing import Any

from keeper.engine.errors import Damaged
from keeper.engine.facts import Die, Event
from keeper.store.database import Connection

Row = dict[str, Any]


PLACE = """coalesce(
    (SELECT place FROM corrections WHERE e.id BETWEEN first AND last ORDER BY id DESC), e.place
)"""
"""Where the entry `e` was played."""
_EVENTS = f"""
    SELECT f.id, e.id, status, session, mission, {PLACE}, day, kind, text, who, foe, ref, dice, data
    FROM facts f CROSS JOIN entries e ON e.id = f.entry_id
"""
_SESSION = """
    +kind IN (SELECT value FROM json_each(:kinds)) AND session = :session AND f.id BETWEEN
    (SELECT min(id) FROM facts WHERE entry_id = (
        SELECT min(entry_id) FROM facts WHERE entry_id >= (
            SELECT min(id) FROM entries WHERE session = :session)))
    AND (SELECT max(id) FROM facts WHERE entry_id = (
        SELECT max(entry_id) FROM facts WHERE entry_id <= (
            SELECT max(id) FROM entries WHERE session = :session)))
"""


class Logbook:
    """SQL passed in here is keeper's own. What a player typed goes in `values`."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def rows(self, sql: str, **values: Any) -> list[Row]:
        cursor = self.connection.execute(sql, values)
        keys = [column[0] for column in cursor.description]
        return [dict(zip(keys, row, strict=False)) for row in cursor.fetchall()]

    def column(self, sql: str, **values: Any) -> list[Any]:
        return [row[0] for row in self.connection.execute(sql, values)]

    def value(self, sql: str, **values: Any) -> Any:
        return self.connection.value(sql, values)

    def events(
        self, where: str = "1", *, last: int | None = None, undone: bool = False, **values: Any
    ) -> Iterator[Event]:
        """Read facts, oldest first. In `where`, `f` is the fact and `e` its entry."""
        live = "1" if undone else "status = 'live'"
        order = "f.id" if last is None else f"f.id DESC LIMIT {last:d}"
        query = f"{_EVENTS} WHERE {live} AND ({where}) ORDER BY {order}"
        rows = self.connection.execute(query, values)
        for *plain, dice, data in rows if last is None else reversed(rows.fetchall()):
            try:
                thrown = [Die(s, f, bool(t), p) for s, f, t, p in json.loads(dice)] if dice else []
                event = Event._make([*plain, thrown, json.loads(data) if data else {}])
            except (ValueError, TypeError) as error:
                raise Damaged(f"The campaign is damaged: fact {plain[0]} is unreadable.") from error
            yield event

    def of_session(self, session: int, *kinds: str) -> list[Event]:
        """Read one session's facts, and no others, however long the campaign is."""
        return list(self.events(_SESSION, session=session, kinds=json.dumps(kinds)))

    def newest(self, kind: str, before: int = 2**62) -> Event | None:
        """Find the live fact of this kind with the highest number, below `before`."""
        found = """f.id = (SELECT id FROM log WHERE kind = :kind AND ref < :before
            ORDER BY ref DESC, id DESC LIMIT 1)"""
        events = list(self.events(found, kind=kind, before=before))
        return events[0] if events else None

    def next_number(self, kind: str) -> int:
        """Give a number that no fact of this kind has had, even an undone one."""
        return int(self.value("SELECT max(ref) FROM facts WHERE kind = :kind", kind=kind) or 0) + 1
