"""Copies of a campaign file, taken through SQLite so that each is whole, and then checked."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from keeper.engine.errors import Damaged, KeeperError
from keeper.engine.files import address_of, written_whole
from keeper.store import changes, header
from keeper.store.database import Connection, Database, connect, explained

_BLANKED = "instr(CAST({} AS BLOB), zeroblob(16))"
# SQLite's own check does not look inside a value that is too long for one page.
_CHECKS = {
    "facts": f"NOT json_valid(coalesce(data, '0')) OR {_BLANKED.format('text')}",
    "records": "typeof(data) = 'text' AND NOT json_valid(data)",
    "entries": f"NOT json_valid(coalesce(pause, '0')) OR {_BLANKED.format('line')}",
}
_COMPRESSED = {
    "Saved position": "SELECT id, body FROM states",
    "Document": "SELECT id, data FROM records WHERE typeof(data) NOT IN ('text', 'null')",
}
# Rows are only ever added, so a later copy of a campaign has each of these unchanged.
_OTHER_CAMPAIGN = "SELECT * FROM other.meta WHERE key != 'menu' EXCEPT SELECT * FROM main.meta"
_NEVER_CHANGED = {
    "entries": ("line",),
    "facts": ("entry_id", "text", "dice"),
    "records": ("entry_id", "data"),
}


def unreadable_parts(connection: Connection) -> list[str]:
    run = connection.execute
    found = [" ".join(line.split()) for (line,) in run("PRAGMA integrity_check(5)") if line != "ok"]
    if found:
        return found
    if run("PRAGMA foreign_key_check").fetchone():
        found.append("Some rows refer to others that are missing")
    for table, wrong in _CHECKS.items():
        for (id,) in run(f"SELECT id FROM {table} WHERE {wrong} LIMIT 1"):
            found.append(f"Row {id} of the {table} cannot be read")
    for what, query in _COMPRESSED.items():
        for id, cell in run(query):
            if not changes.is_sound(cell):
                return [*found, f"{what} {id} cannot be read"]
    return found


@contextmanager
def new_database(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """Give a draft to fill, which takes the name only if all goes well."""
    with written_whole(path, overwrite) as draft:
        yield draft
        _set_aside_journals(Path(os.path.realpath(path)))


def _set_aside_journals(path: Path) -> None:
    """Move away an earlier file's journals, which SQLite would play into the new one."""
    for ending in "-journal", "-wal", "-shm":
        left = path.with_name(path.name + ending)
        if left.exists():
            names = (left.with_name(f"{left.name}.left-{number}") for number in count(1))
            left.rename(next(name for name in names if not name.exists()))


def copy(source: sqlite3.Connection, draft: Path, shown_as: Path) -> None:
    with explained(shown_as), closing(connect(draft)) as new:
        source.backup(new)


def save(source: Database, path: Path, overwrite: bool = False) -> None:
    """Copy a database. A copy that is not sound is never given the name."""
    with new_database(path, overwrite) as draft:
        with source.transaction() as connection:
            copy(connection, draft, path)
        if found := problems(draft):
            raise Damaged(f"No copy was saved, as {source.shown_as} is damaged. {found[0]}.")


def problems(path: Path) -> list[str]:
    try:
        header.check(path)
        with Database(path).transaction() as connection:
            return unreadable_parts(connection)
    except Damaged:
        return ["Part of it cannot be read"]


def holds_all(path: Path, other: Path) -> bool:
    """Tell whether a campaign has every line of another file, which can then be let go."""
    try:
        header.check(other)
        with Database(path).transaction() as connection:
            connection.execute("ATTACH ? AS other", (f"{address_of(other.resolve())}?mode=ro",))
            if connection.execute(_OTHER_CAMPAIGN).fetchall():
                return False
            return not any(_lacks(connection, *each) for each in _NEVER_CHANGED.items())
    except (KeeperError, sqlite3.Error):
        return False


def _lacks(connection: sqlite3.Connection, table: str, columns: tuple[str, ...]) -> bool:
    differs = " OR ".join(f"ours.{name} IS NOT theirs.{name}" for name in columns)
    join = f"other.{table} theirs LEFT JOIN main.{table} ours USING (id)"
    return bool(connection.execute(f"SELECT 1 FROM {join} WHERE {differs} LIMIT 1").fetchall())
