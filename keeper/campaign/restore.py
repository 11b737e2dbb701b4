"""Makes a new campaign from a backup or a JSON export."""

import json
from contextlib import closing
from pathlib import Path

from keeper import games
from keeper.campaign import verify
from keeper.campaign.file import CampaignFile
from keeper.campaign.transaction import kinds_of
from keeper.engine.errors import Damaged, KeeperError
from keeper.engine.files import is_database, read_bytes
from keeper.store import copies, header, lifecycle
from keeper.store.database import Database

_LARGEST_EXPORT = 2_000_000_000


def restore(source: Path, path: Path) -> None:
    """Make the campaign, which takes its name only after it has been verified."""
    lifecycle.check_free(path)
    with copies.new_database(path) as draft:
        try:
            if is_database(source):
                header.check(source)
                with Database(source).transaction() as connection:
                    copies.copy(connection, draft, path)
            else:
                _from_json(source, draft, path)
            with closing(CampaignFile(draft, source)) as file, file.transaction() as transaction:
                found = verify.problems(transaction)
        except Damaged as error:
            found = [str(error).rstrip(".")]
        if found:
            raise KeeperError(f"{source} is damaged, so nothing is restored. {found[0]}.")


def _from_json(source: Path, draft: Path, path: Path) -> None:
    from keeper.store import archive

    try:
        document = json.loads(read_bytes(source, _LARGEST_EXPORT))
    except (ValueError, RecursionError) as error:
        where = f" (line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise KeeperError(f"{source} is neither a backup nor whole JSON{where}.") from None
    if not isinstance(document, dict) or type(document.get("keeper")) is not int:
        raise KeeperError(f"{source} is JSON, but it was not made by export json.")
    header.check_format(document["keeper"], source)
    if document.get("session") is not None:
        raise KeeperError(f"{source} holds only one session. Restore an export of the whole.")
    damaged = f"{source} is damaged, so nothing is restored: "
    saved = archive.Archive.checked(document, damaged)
    meta = {row.key: row.value for row in saved.meta}
    if saved.keeper < 1 or not meta.keys() >= {"game", "seed"}:
        raise KeeperError(f"{damaged}it lacks its format, game or seed.")
    kinds = kinds_of(games.named(meta["game"]))
    with Database(draft, path).transaction(write=True) as connection:
        # It is built in the export's own format. Opening it then upgrades it like any old file.
        lifecycle.migrate(connection, saved.keeper)
        try:
            archive.fill(connection, saved, kinds)
        except KeeperError as error:
            raise KeeperError(f"{damaged}{error}") from None
