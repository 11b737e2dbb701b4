"""Makes a new campaign from a backup or a JSON export."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from keeper import games
from keeper.campaign import verify
from keeper.campaign.file import CampaignFile
from keeper.campaign.transaction import collections_of, kinds_of
from keeper.engine.errors import Damaged, KeeperError
from keeper.engine.files import is_database
from keeper.store import copies, header, lifecycle
from keeper.store.database import Database
from keeper.store.schema import COLUMNS


def restore(source: Path, path: Path) -> None:
    """Make the campaign, which takes its name only after it has been verified."""
    from keeper.store import export_reader

    lifecycle.check_free(path)
    with copies.new_database(path) as draft:
        try:
            if is_database(source):
                header.check(source)
                with Database(source).transaction() as connection:
                    copies.copy(connection, draft, path)
            else:
                with export_reader.numbers_of_any_length():
                    _from_json(source, draft, path)
            with closing(CampaignFile(draft, source)) as file, file.transaction() as transaction:
                found = verify.problems(transaction)
        except Damaged as error:
            found = [str(error).rstrip(".")]
        if found:
            raise KeeperError(f"{source} is damaged, so nothing is restored. {found[0]}.")


def _from_json(source: Path, draft: Path, path: Path) -> None:
    from keeper.store import archive, export_reader

    damaged = f"{source} is damaged, so nothing is restored: "
    version, meta = _opening(source)
    if version < 1 or not (isinstance(meta.get("game"), str) and "seed" in meta):
        raise KeeperError(f"{damaged}it lacks its format, game or seed.")
    game, database = games.named(meta["game"]), Database(draft, path)
    in_bulk = {kind for kind, model in collections_of(game) if model.is_read_in_bulk}
    database.checks_references = False  # an editor may have sorted the tables
    with database.transaction(write=True) as connection:
        # It is built in the export's own format. Opening it then upgrades it like any old file.
        lifecycle.migrate(connection, version)
        filling, head = archive.Filling(connection, version, in_bulk), {}
        try:
            for key, value in export_reader.parts(source):
                if key not in COLUMNS:
                    head[key] = [] if isinstance(value, Iterator) else value
                elif isinstance(value, Iterator):
                    filling.add(key, value)
                else:
                    raise KeeperError(f"{key} should be a list.")
            archive.Head.checked(head)
            filling.finish(kinds_of(game))
        except export_reader.Unreadable:
            raise
        except KeeperError as error:
            raise KeeperError(f"{damaged}{error}") from None


def _opening(source: Path) -> tuple[int, dict[str, Any]]:
    """Read as far as the export's format and settings, and refuse what is not a whole export."""
    from keeper.store import export_reader

    found: dict[str, Any] = {}
    for key, value in export_reader.parts(source):
        if key == "meta" and isinstance(value, Iterator):
            rows = (row for row in value if isinstance(row, dict))
            found[key] = {str(row.get("key")): row.get("value") for row in rows}
        elif key in ("keeper", "session"):
            found[key] = value
        if found.keys() == {"keeper", "session", "meta"}:
            break
    if type(found.get("keeper")) is not int:
        raise KeeperError(f"{source} is JSON, but it was not made by export json.")
    header.check_format(found["keeper"], source)
    if found.get("session") is not None:
        raise KeeperError(f"{source} holds only one session. Restore an export of the whole.")
    return found["keeper"], found.get("meta", {})
