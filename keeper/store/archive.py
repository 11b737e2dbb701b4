"""A whole campaign as plain data, and back again."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import Field
from sqlalchemy.exc import IntegrityError

from keeper.engine.errors import KeeperError
from keeper.engine.facts import FactKinds
from keeper.engine.model import Model
from keeper.store import search
from keeper.store.database import Connection
from keeper.store.history import packed, unpacked
from keeper.store.schema import COLUMNS, FORMAT, to_json

_AS_JSON = ("pause", "dice", "data")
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


class Archive(Model):
    keeper: int  # The format of the file that it came from.
    name: str
    session: int | None
    status: Json
    meta: list[_Meta]
    states: list[_State]
    entries: list[_Entry]
    facts: list[_Fact]
    records: list[_Record]


_OF_A_SESSION = {
    "meta": "1",
    "entries": "session = :session AND status = 'live'",
    "facts": "entry_id IN (SELECT id FROM entries WHERE session = :session AND status = 'live')",
}


def dumped(connection: Connection, name: str, status: Json, session: int | None) -> Iterator[str]:
    """Write JSON, a row to a line. One session is only its live commands and their facts."""
    head = {"keeper": FORMAT, "name": name, "session": session, "status": status}
    yield to_json(head).removesuffix("}")
    for title, where in (_OF_A_SESSION if session else dict.fromkeys(COLUMNS, "1")).items():
        keys = COLUMNS[title]
        query = f"SELECT {', '.join(keys)} FROM {title} WHERE {where} ORDER BY 1"
        yield f',\n"{title}":['
        for number, row in enumerate(connection.execute(query, {"session": session})):
            cells = (f'"{key}":{_cell(key, value)}' for key, value in zip(keys, row, strict=True))
            yield f"{',' if number else ''}\n{{{','.join(cells)}}}"
        yield "]"
    yield "}\n"


def _cell(key: str, value: Any) -> str:
    if key == "body":
        return unpacked(value)
    return value if key in _AS_JSON and value else json.dumps(value, ensure_ascii=False)


def fill(connection: Connection, archive: Archive, kinds: FactKinds) -> None:
    try:
        for title in COLUMNS:
            connection.writer.add(title, [_stored(vars(row)) for row in getattr(archive, title)])
    except (IntegrityError, OverflowError, UnicodeError):
        raise KeeperError(f"its {title} do not fit together.") from None
    search.index(connection, (vars(f) for f in archive.facts if kinds[f.kind].searched))


def _stored(row: Json) -> Json:
    row = row | {key: to_json(row[key]) for key in _AS_JSON if row.get(key) is not None}
    return row | {"body": packed(to_json(row["body"]))} if "body" in row else row
