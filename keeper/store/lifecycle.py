"""Makes, opens and upgrades campaign files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection

from keeper.engine.content import shipped
from keeper.engine.errors import KeeperError
from keeper.engine.files import written_whole
from keeper.engine.phrases import shortened
from keeper.store import copies, header
from keeper.store.database import Database
from keeper.store.schema import FORMAT


def check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise KeeperError(f"{path} exists already, and is never overwritten. Choose another name.")


@contextmanager
def creating(path: Path) -> Iterator[Connection]:
    """Fill a new file. It appears under its name only once it is whole."""
    check_free(path)
    with written_whole(path) as draft:
        database = Database(draft, shown_as=path)
        try:
            with database.transaction(write=True) as connection:
                migrate(connection, FORMAT)
                yield connection
        finally:
            database.close()


def opened(path: Path, shown_as: Path) -> Database:
    header.check(path)
    database = Database(path, shown_as)
    try:
        with database.transaction() as connection:
            version = format_of(connection)
        if version < FORMAT:
            _upgrade(database, version, shown_as)
    except BaseException:
        database.close()
        raise
    return database


def _upgrade(database: Database, version: int, shown_as: Path) -> None:
    if database.path == shown_as:  # a file being restored is a copy already
        copies.save(database.path, copies.named(database.path, f"format {version}"))
    try:
        with database.transaction(write=True) as connection:
            migrate(connection, FORMAT)
    except KeeperError:
        raise
    except Exception as error:
        raise KeeperError(
            f"{shown_as} could not be upgraded to format {FORMAT}, and is as it was. The keeper "
            f"that saved it can still open it. The cause: {shortened(str(error), 200)}"
        ) from error


def format_of(connection: Connection) -> int:
    return int(connection.exec_driver_sql("PRAGMA user_version").scalar_one())


def migrate(connection: Connection, version: int) -> None:
    # Alembic would add half again to every start, so it is imported only when it has work.
    from alembic.command import upgrade
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(shipped("migrations")).replace("%", "%%"))
    upgrade(config, f"{version:04}")
