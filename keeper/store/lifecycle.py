"""Makes and upgrades campaign files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from keeper.engine.content import shipped
from keeper.engine.english import shortened
from keeper.engine.errors import KeeperError
from keeper.store import backups, copies, header
from keeper.store.database import Connection, Database
from keeper.store.schema import FORMAT

_ONE_MIGRATION = Lock()
"""Alembic keeps its connection in a global."""


def check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise KeeperError(f"{path} exists already, and is never overwritten. Choose another name.")


@contextmanager
def creating(path: Path) -> Iterator[Connection]:
    """Fill a new file. It appears under its name only once it is whole."""
    check_free(path)
    with copies.new_database(path) as draft, Database(draft, path).transaction(write=True) as new:
        migrate(new, FORMAT)
        yield new


def is_current(connection: Connection, path: Path) -> bool:
    """Tell whether the file has today's format. One that cannot be upgraded to it is refused."""
    header.check_application(connection.value("PRAGMA application_id"), path)
    version = connection.value("PRAGMA user_version")
    header.check_format(version, path)
    return bool(version == FORMAT)


def upgrade(database: Database) -> None:
    if database.path == database.shown_as:  # a file being restored is a copy already
        _back_up(database)
    try:
        with database.transaction(write=True) as connection:
            migrate(connection, FORMAT)
            if not is_current(connection, database.shown_as):
                raise ValueError("its version numbers disagree")
    except KeeperError:
        raise
    except Exception as error:
        raise KeeperError(
            f"{database.shown_as} could not be upgraded to format {FORMAT}, and is as it was. The "
            f"keeper that saved it can still open it. The cause: {shortened(str(error), 200)}"
        ) from error


def _back_up(database: Database) -> None:
    """Copy the file unchecked, since one with a bad page of its past can still be played."""
    with database.transaction() as connection:
        version = connection.value("PRAGMA user_version")
        path = backups.free_name(database.path, f"format {version}")
        with copies.new_database(path) as draft:
            copies.copy(connection, draft, path)


def migrate(connection: Connection, version: int) -> None:
    # Alembic would add half again to every start, so it is imported only when it has work.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection.writer.core})
    config.set_main_option("script_location", str(shipped("migrations")).replace("%", "%%"))
    with _ONE_MIGRATION:
        command.upgrade(config, f"{version:04}")
