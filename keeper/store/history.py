"""The entries of a campaign, one for each command. Undo marks them; nothing is deleted."""

import zlib
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, bindparam, func, insert, select, update
from sqlalchemy.exc import NoResultFound

from keeper.engine.errors import Damaged
from keeper.engine.facts import Fact
from keeper.store import search, versions
from keeper.store.paused import Paused
from keeper.store.schema import entries, facts, meta, states, to_json

Status = Literal["live", "undone", "dropped", "canceled"]
"""An undone entry can be redone, until a new command drops it."""


class Entry(NamedTuple):
    id: int
    line: str
    state_id: int
    state: str
    """The state after the command, as JSON."""
    pause: Paused | None
    day: str
    time: str


class Stamp(NamedTuple):
    time: str
    day: str
    session: int | None = None
    mission: int | None = None
    place: str | None = None


NO_LIMIT = 2**62

_NEWEST = (
    select(entries, states.c.body)
    .join_from(entries, states, states.c.id == entries.c.state_id)
    .where(entries.c.status == "live", entries.c.id < bindparam("before"))
    .order_by(entries.c.id.desc())
    .limit(1)
)
Bookmark = tuple[Any, ...]
"""The last line and the last fact, each with its number."""
_BOOKMARK = """SELECT * FROM (SELECT id, line FROM entries ORDER BY id DESC LIMIT 1)
    LEFT JOIN (SELECT id, text FROM facts ORDER BY id DESC LIMIT 1)"""
_HAS_BOOKMARK = """SELECT (SELECT line FROM entries WHERE id = ?) = ?
    AND (SELECT text FROM facts WHERE id = ?) IS ?"""
_DROP = update(entries).where(entries.c.status == "undone").values(status="dropped")


def packed(state: str) -> bytes:
    return zlib.compress(state.encode())


def unpacked(body: bytes) -> str:
    return zlib.decompress(body).decode()


class History:
    def __init__(self, connection: Connection) -> None:
        self._run = connection.execute
        self._connection = connection

    def meta(self) -> dict[str, str]:
        return {row.key: row.value for row in self._run(select(meta))}

    def set_meta(self, **values: str) -> None:
        self._run(insert(meta), [{"key": key, "value": value} for key, value in values.items()])

    def newest(self, before: int = NO_LIMIT) -> Entry:
        try:
            row = self._run(_NEWEST, {"before": before}).one()
            pause = versions.loaded(Paused, row.pause) if row.pause else None
            return Entry(
                row.id, row.line, row.state_id, unpacked(row.body), pause, row.day, row.time
            )
        except (NoResultFound, zlib.error, ValueError, TypeError) as error:
            raise Damaged("The campaign's last position is damaged.") from error

    def next_id(self) -> int:
        return int(self._run(select(func.max(entries.c.id))).scalar_one()) + 1

    def last_fact(self) -> int:
        return self._run(select(func.max(facts.c.id))).scalar() or 0

    def add_state(self, state: str) -> int:
        return self._run(insert(states), {"body": packed(state)}).lastrowid

    def add(self, id: int, line: str, stamp: Stamp, state_id: int, status: Status = "live") -> None:
        row = {"id": id, "line": line, "status": status, "state_id": state_id}
        self._run(insert(entries), row | stamp._asdict())

    def advance(self, id: int, stamp: Stamp, state_id: int, pause: Paused | None) -> None:
        """Move a paused entry on, to its next question or to its end."""
        values = stamp._asdict() | {"state_id": state_id, "pause": pause and versions.dumped(pause)}
        self._run(update(entries).where(entries.c.id == id).values(values))

    def add_facts(self, entry_id: int, new: Sequence[Fact]) -> None:
        if not new:
            return
        first = self.last_fact() + 1
        rows = [_row(id, entry_id, fact) for id, fact in enumerate(new, first)]
        self._run(insert(facts), rows)
        searched = (row for row, fact in zip(rows, new, strict=True) if fact.payload.searched)
        search.index(self._connection, searched)

    def redate(self, session: int, day: str | None) -> None:
        """Date a session's commands. With no day, each goes back to the day it was typed."""
        chosen = update(entries).where(entries.c.session == session, entries.c.status == "live")
        self._run(chosen.values(day=day or func.substr(entries.c.time, 1, 10)))

    def bookmark(self) -> Bookmark:
        return tuple(self._connection.exec_driver_sql(_BOOKMARK).one())

    def has(self, bookmark: Bookmark) -> bool:
        """Whether this is the history that was bookmarked, or a continuation of it."""
        return bool(self._connection.exec_driver_sql(_HAS_BOOKMARK, bookmark).scalar())

    def drop_undone(self) -> None:
        self._run(_DROP)

    def steps(self, status: Status, most: int) -> list[tuple[int, str]]:
        """The entries next in line for undo (live) or redo (undone). The first entry stays."""
        order = entries.c.id.desc() if status == "live" else entries.c.id
        query = select(entries.c.id, entries.c.line).order_by(order).limit(most)
        rows = self._run(query.where(entries.c.status == status, entries.c.id > 0))
        return [(row.id, row.line) for row in rows]

    def since(self, first: int) -> list[int]:
        """The live entries from that one on."""
        query = select(entries.c.id).where(entries.c.status == "live", entries.c.id >= first)
        return list(self._run(query.order_by(entries.c.id)).scalars())

    def mark(self, ids: Iterable[int], status: Status) -> None:
        query = update(entries).where(entries.c.id == bindparam("entry")).values(status=status)
        if rows := [{"entry": id} for id in ids]:
            self._run(query, rows)


def _row(id: int, entry_id: int, fact: Fact) -> dict[str, Any]:
    dice = [(die.sides, die.face, int(die.typed), die.purpose) for die in fact.dice]
    data = fact.data
    return {
        "id": id,
        "entry_id": entry_id,
        "kind": fact.kind,
        "text": fact.text,
        "who": fact.who,
        "foe": fact.foe,
        "ref": fact.ref,
        "dice": to_json(dice) if dice else None,
        "data": to_json(data) if data else None,
    }
