"""Copies of a campaign file, taken through SQLite so that each is whole, and then checked."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from keeper.engine.errors import Damaged, KeeperError
from keeper.engine.files import address_of, written_whole
from keeper.store import header, integrity
from keeper.store.database import Database, connect, explained

# Rows are only ever added, so a later copy of a campaign has each of these unchanged.
_OTHER_CAMPAIGN = "SELECT * FROM other.meta WHERE key != 'menu' EXCEPT SELECT * FROM main.meta"
_NEVER_CHANGED = {
    "entries": ("line",),
    "facts": ("entry_id", "text", "dice"),
    "records": ("entry_id", "data"),
}


@contextmanager
def new_database(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """Give a draft to fill, which takes the name only if all goes well."""
    with written_whole(path, overwrite) as draft:
        yield draft
        _set_aside_journals(Path(os.path.realpath(path)))


def _set_aside_journals(path: Path) -> None:
    """SQLite would play an earlier file's journal into the new one. That file may yet need it."""
    for ending in "-journal", "-wal", "-shm":
        left = path.with_name(path.name + ending)
        if left.exists():
            names = (left.with_name(f"{left.name}.left-{number}") for number in count(1))
            left.rename(next(name for name in names if not name.exists()))


def copy(source: sqlite3.Connection, draft: Path, shown_as: Path) -> None:
    with explained(shown_as), closing(connect(draft)) as new:
        source.backup(new)


def save(source: Database, path: Path, overwrite: bool = False) -> None:
    """A copy that is not sound is never given the name."""
    with new_database(path, overwrite) as draft:
        with source.transaction() as connection:
            copy(connection, draft, path)
        if found := problems(draft):
            raise Damaged(f"No copy was saved, as {source.shown_as} is damaged. {found[0]}.")


def problems(path: Path) -> list[str]:
    try:
        header.check(path)
        with Database(path).transaction() as connection:
            return integrity.problems(connection)
    except Damaged:
        return ["Part of it cannot be read"]


def holds_all(path: Path, other: Path) -> bool:
    """Whether a campaign has every line of another file, so that losing that one loses nothing."""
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
