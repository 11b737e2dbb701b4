"""Copies of a campaign file, taken through SQLite so that each is whole."""

from contextlib import closing
from pathlib import Path

from keeper.store.database import connect, explained


def copy(source: Path, draft: Path, shown_as: Path) -> None:
    with explained(source), closing(connect(source)) as old:
        old.execute("BEGIN")
        old.execute("SELECT count(*) FROM sqlite_master")  # takes the lock, or finds the damage
        with explained(shown_as), closing(connect(draft)) as new:
            old.backup(new)
