"""A whole campaign as plain data, and back again."""

import json
from collections.abc import Container, Iterable, Iterator
from itertools import islice
from struct import error as OutOfRange
from typing import Any

from pydantic import Field
from sqlalchemy.exc import IntegrityError

from keeper.engine.errors import Damaged, KeeperError
from keeper.engine.facts import FactKinds
from keeper.engine.model import Model
from keeper.store import search
from keeper.store.database import Connection
from keeper.store.documents import Records
from keeper.store.history import compressed, states
from keeper.store.schema import COLUMNS, FORMAT, to_json

_AS_JSON = ("pause", "dice", "data")
_FIRST_WITH_CHANGES = 3
_BATCH = 200
Json = dict[str, Any]


class _Meta(Model):
    key: str
    value: str


class _State(Model):
    id: int
    body: Json


class _Entry(Model):
    id: int
    line: str
    time: str
    day: str = Field(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$")
    status: str
    session: int | None
    mission: int | None
    place: str | None
    state_id: int
    pause: Json | None


class _Fact(Model):
    id: int
    entry_id: int
    kind: str
    text: str
    who: str | None
    foe: str | None
    ref: int | None
    dice: list[list[int | str]] | None
    data: Json | None


class _Record(Model):
    id: int
    entry_id: int
    kind: str
    key: str
    name: str
    data: Json | None


class Head(Model):
    """All of an export but its tables."""

    keeper: int  # The format of the file that it came from.
    name: str
    session: int | None
    status: Json


_ROWS: dict[str, type[Model]] = {
    "meta": _Meta,
    "states": _State,
    "entries": _Entry,
    "facts": _Fact,
    "records": _Record,
}

_OF_A_SESSION = {
    "meta": "1",
    "entries": "session = :session AND status = 'live'",
    "facts": "entry_id IN (SELECT id FROM entries WHERE session = :session AND status = 'live')",
}


def dumped(connection: Connection, name: str, status: Json, session: int | None) -> Iterator[str]:
    """Write JSON, a row to a line. One session is only its live commands and their facts."""
    head = {"keeper": FORMAT, "name": name, "session": session, "status": status}
    bodies, records = states(connection), Records(connection)

    def cell(key: str, value: Any) -> str:
        if key == "body":
            try:
                return bodies.text(value)
            except ValueError as error:
                raise Damaged("The campaign is damaged: a saved position is unreadable.") from error
        if key in _AS_JSON and value:
            return records.whole(value)
        return json.dumps(value, ensure_ascii=False)

    yield to_json(head).removesuffix("}")
    for title, where in (_OF_A_SESSION if session else dict.fromkeys(COLUMNS, "1")).items():
        keys = COLUMNS[title]
        query = f"SELECT {', '.join(keys)} FROM {title} WHERE {where} ORDER BY 1"
        yield f',\n"{title}":['
        for number, row in enumerate(connection.execute(query, {"session": session})):
            cells = (f'"{key}":{cell(key, value)}' for key, value in zip(keys, row, strict=True))
            yield f"{',' if number else ''}\n{{{','.join(cells)}}}"
        yield "]"
    yield "}\n"


class Filling:
    """Puts an export's tables into an empty file, in any order and a few rows at a time."""

    def __init__(self, connection: Connection, version: int, in_bulk: Container[str]) -> None:
        """`version` is the file's format, and `in_bulk` the kinds of record that are read so."""
        self._connection = connection
        self._packs = version >= _FIRST_WITH_CHANGES
        self._in_bulk = in_bulk
        self._missing = list(COLUMNS)

    def add(self, title: str, rows: Iterable[Any]) -> None:
        if title not in self._missing:
            raise KeeperError(f"{title} is given twice.")
        self._missing.remove(title)
        checked = (_checked(title, number, row) for number, row in enumerate(rows, 1))
        try:
            if title == "states":
                self._add_states(checked)
            elif title == "records":
                self._add_records(checked)
            else:
                while batch := list(islice(checked, _BATCH)):
                    self._connection.writer.add(title, batch)
        except (IntegrityError, OverflowError, OutOfRange, UnicodeError):
            raise KeeperError(f"its {title} do not fit together.") from None

    def finish(self, kinds: FactKinds) -> None:
        """Check that the tables are all there and agree, and index the facts."""
        if self._missing:
            raise KeeperError(f"{self._missing[0]} is missing.")
        if stray := self._connection.execute("PRAGMA foreign_key_check").fetchone():
            raise KeeperError(f"its {stray[0]} do not fit together.")
        facts = self._connection.execute("SELECT id, kind, text FROM facts")
        while batch := facts.fetchmany(_BATCH):
            found = ({"id": id, "text": text} for id, kind, text in batch if kinds[kind].searched)
            search.index(self._connection, found)

    def _add_states(self, rows: Iterable[Json]) -> None:
        bodies, last = states(self._connection), None
        for row in rows:
            body = bodies.packed(row["body"], last) or compressed(row["body"])
            self._connection.writer.add_one("states", row | {"body": body})
            last = row["id"] if self._packs else None

    def _add_records(self, rows: Iterable[Json]) -> None:
        records = Records(self._connection)
        for row in rows:
            if self._packs:
                records.add([row], row["kind"] in self._in_bulk)
            else:
                self._connection.writer.add_one("records", row)


def _checked(title: str, number: int, row: Any) -> Json:
    """Check a row of an export, and give it with its JSON as text."""
    if not isinstance(row, dict):
        raise KeeperError(f"{title}.{number} is not a row.")
    cells = vars(_ROWS[title].checked(row, f"{title}.{number}."))
    nested = (key for key in (*_AS_JSON, "body") if cells.get(key) is not None)
    return cells | {key: to_json(cells[key]) for key in nested}
