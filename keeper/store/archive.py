"""A whole campaign as plain data, and back again."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import Field
from sqlalchemy import Connection, insert, select
from sqlalchemy.exc import IntegrityError

from keeper.engine.errors import KeeperError
from keeper.engine.facts import FactKinds
from keeper.engine.model import Model
from keeper.store import search
from keeper.store.history import packed, unpacked
from keeper.store.schema import COLUMNS, FORMAT, TABLES, entries, facts, to_json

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
    keeper: int
    """The format of the file that it came from."""
    name: str
    session: int | None
    status: Json
    meta: list[_Meta]
    states: list[_State]
    entries: list[_Entry]
    facts: list[_Fact]
    records: list[_Record]


def dumped(connection: Connection, name: str, status: Json, session: int | None) -> Iterator[str]:
    """JSON, a row to a line. One session is only its live commands and their facts."""
    head = {"keeper": FORMAT, "name": name, "session": session, "status": status}
    yield to_json(head).removesuffix("}")
    chosen = (entries.c.session == session) & (entries.c.status == "live")
    only = {"entries": chosen, "facts": facts.c.entry_id.in_(select(entries.c.id).where(chosen))}
    for title, table in TABLES.items():
        if session is not None and title not in ("meta", *only):
            continue
        query = select(table).order_by(table.c[0])
        yield f',\n"{title}":['
        rows = connection.execute(query.where(only[title]) if session and title in only else query)
        for number, row in enumerate(rows):
            cells = (
                f'"{key}":{_cell(key, value)}'
                for key, value in zip(COLUMNS[title], row, strict=True)
            )
            yield f"{',' if number else ''}\n{{{','.join(cells)}}}"
        yield "]"
    yield "}\n"


def _cell(key: str, value: Any) -> str:
    if key == "body":
        return unpacked(value)
    return value if key in _AS_JSON and value else json.dumps(value, ensure_ascii=False)


def fill(connection: Connection, archive: Archive, kinds: FactKinds) -> None:
    try:
        for title, table in TABLES.items():
            if rows := [_stored(vars(row)) for row in getattr(archive, title)]:
                connection.execute(insert(table), rows)
    except (IntegrityError, OverflowError, UnicodeError):
        raise KeeperError(f"its {title} do not fit together.") from None
    search.index(connection, (vars(f) for f in archive.facts if kinds[f.kind].searched))


def _stored(row: Json) -> Json:
    row = row | {key: to_json(row[key]) for key in _AS_JSON if row.get(key) is not None}
    return row | {"body": packed(to_json(row["body"]))} if "body" in row else row
