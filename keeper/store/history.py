"""The entries of a campaign, one for each command. Undo marks them; nothing is deleted."""

import re
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from keeper.engine.documents import Document
from keeper.engine.errors import Damaged
from keeper.engine.facts import Fact, Question
from keeper.engine.play import Tape
from keeper.store import changes, search, versions
from keeper.store.database import Connection
from keeper.store.schema import to_json

Status = Literal["live", "undone", "dropped", "canceled"]
"""An undone entry can be redone, until a new command drops it."""


def _to_2(saved: dict[str, Any]) -> dict[str, Any]:
    """Upgrade version 1, which counted its facts and told a die from a decision by its key."""
    kept = {key: value for key, value in saved.items() if key != "facts"}
    return kept | {"for_die": re.match("d[0-9]", saved["key"]) is not None}


class Paused(Document):
    version = 2
    upgrades = {2: _to_2}

    key: str
    text: str
    choices: list[str]
    for_die: bool
    tape: Tape

    @property
    def question(self) -> Question:
        return Question(self.key, self.text, self.choices, self.for_die)


class Entry(NamedTuple):
    id: int
    line: str
    state_id: int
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

_NEWEST = """SELECT id, line, state_id, pause, day, time FROM entries
    WHERE status = 'live' AND id < ? ORDER BY id DESC LIMIT 1"""


_STEPS = "SELECT id, line FROM entries WHERE status = ? AND id > 0"
Bookmark = tuple[Any, ...]
"""The last line and the last fact, each with its number."""
_BOOKMARK = """SELECT * FROM (SELECT id, line FROM entries ORDER BY id DESC LIMIT 1)
    LEFT JOIN (SELECT id, text FROM facts ORDER BY id DESC LIMIT 1)"""
_HAS_BOOKMARK = """SELECT (SELECT line FROM entries WHERE id = ?) = ?
    AND (SELECT text FROM facts WHERE id = ?) IS ?"""


def states(connection: Connection) -> changes.Column:
    return changes.Column(connection, "states", "body")


def compressed(state: str) -> bytes:
    """Write a position whole."""
    return zlib.compress(state.encode())


class History:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._states = states(connection)

    def meta(self) -> dict[str, str]:
        return dict(self._connection.execute("SELECT key, value FROM meta"))

    def set_meta(self, **values: str) -> None:
        rows = [{"key": key, "value": value} for key, value in values.items()]
        self._connection.writer.add("meta", rows)

    def newest(self, before: int = NO_LIMIT) -> Entry:
        """Read the last live entry, or the last before some number."""
        try:
            id, line, state_id, pause, *when = self._connection.execute(
                _NEWEST, [before]
            ).fetchone()
            return Entry(id, line, state_id, pause and versions.loaded(Paused, pause), *when)
        except (ValueError, TypeError) as error:
            raise Damaged("The campaign's last position is damaged.") from error

    def next_id(self) -> int:
        return int(self._connection.value("SELECT max(id) FROM entries")) + 1

    def last_fact(self) -> int:
        return self._connection.value("SELECT max(id) FROM facts") or 0

    def state(self, state_id: int) -> str:
        """Read a saved position, as JSON."""
        try:
            return self._states.text_of_row(state_id)
        except ValueError as error:
            raise Damaged("The campaign is damaged: a saved position is unreadable.") from error

    def add_state(self, state: str, after: int | None = None) -> int:
        """Save a position, as its changes since the one numbered `after`."""
        body = self._states.packed(state, after) or compressed(state)
        state_id = self._connection.writer.add_one("states", {"body": body})
        self._states.forget(state_id)
        return state_id

    def add(self, id: int, line: str, stamp: Stamp, state_id: int, status: Status = "live") -> None:
        row = {"id": id, "line": line, "status": status, "state_id": state_id}
        self._connection.writer.add_one("entries", row | stamp._asdict())

    def advance(self, id: int, stamp: Stamp, state_id: int, pause: Paused | None) -> None:
        """Move a paused entry on, to its next question or to its end."""
        values = stamp._asdict() | {"state_id": state_id, "pause": pause and versions.dumped(pause)}
        self._connection.writer.change_entries([id], values)

    def add_facts(self, entry_id: int, new: Sequence[Fact]) -> None:
        rows = [_row(id, entry_id, fact) for id, fact in enumerate(new, self.last_fact() + 1)]
        self._connection.writer.add("facts", rows)
        searched = (row for row, fact in zip(rows, new, strict=True) if fact.payload.searched)
        search.index(self._connection, searched)

    def redate(self, session: int, day: str | None) -> None:
        """Date a session's commands. With no day, each goes back to the day it was typed."""
        self._connection.writer.redate(session, day)

    def bookmark(self) -> Bookmark:
        return tuple(self._connection.execute(_BOOKMARK).fetchone())

    def has(self, bookmark: Bookmark) -> bool:
        """Tell whether this is the history that was bookmarked, or a continuation of it."""
        return bool(self._connection.value(_HAS_BOOKMARK, bookmark))

    def drop_undone(self) -> None:
        self._connection.writer.drop_undone()

    def steps(self, status: Status, most: int) -> list[tuple[int, str]]:
        """List the entries next in line for undo (live) or redo (undone). The first one stays."""
        order = "DESC" if status == "live" else "ASC"
        query = f"{_STEPS} ORDER BY id {order} LIMIT ?"
        return self._connection.execute(query, [status, most]).fetchall()

    def since(self, first: int) -> list[int]:
        """List the live entries from that one on."""
        query = "SELECT id FROM entries WHERE status = 'live' AND id >= ? ORDER BY id"
        return [id for (id,) in self._connection.execute(query, [first])]

    def mark(self, ids: Iterable[int], status: Status) -> None:
        self._connection.writer.change_entries(ids, {"status": status})


def _row(id: int, entry_id: int, fact: Fact) -> dict[str, Any]:
    dice = [(die.sides, die.face, int(die.typed), die.purpose) for die in fact.dice]
    data = fact.data
    saved = {"dice": to_json(dice) if dice else None, "data": to_json(data) if data else None}
    named = {key: getattr(fact, key) for key in ("kind", "text", "who", "foe", "ref")}
    return {"id": id, "entry_id": entry_id, **named, **saved}
