"""Commands that keep a campaign safe: backup, backups, restore and verify."""

import os
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Annotated

from keeper.campaign import home
from keeper.campaign.restore import restore
from keeper.campaign.verify import problems
from keeper.campaign.workspace import Workspace, home_command
from keeper.engine.commands import Reply
from keeper.engine.english import counted
from keeper.engine.errors import Damaged, KeeperError
from keeper.engine.files import is_database
from keeper.engine.params import File, Param
from keeper.engine.paths import path_of
from keeper.engine.view import Styled, Table, Text, aside, link
from keeper.engine.words import quote
from keeper.store import backups, copies


@home_command("backup", examples=["backup"])
def backup(
    workspace: Workspace,
    file: Annotated[Path | None, File(writes="backup.keeper")] = None,
    overwrite: bool = False,
) -> Reply:
    """Save a checked copy of the campaign. With no file, it goes in the backups folder beside it.

    overwrite replaces an earlier copy of this campaign, and never another campaign.
    """
    campaign = workspace.file
    with campaign.transaction():
        pass  # refuses a file that is gone, and takes up one that was put in its place
    path = file or backups.free_name(campaign.path, str(date.today()))
    if os.path.realpath(path) in map(os.path.realpath, (campaign.path, *home.campaigns().values())):
        raise KeeperError(f"{path} is a campaign in play, so it is not overwritten.")
    if overwrite and is_database(path) and not copies.holds_all(campaign.path, path):
        raise KeeperError(
            f"{path} holds lines that this campaign lacks, so it is not overwritten. "
            "Choose another name."
        )
    with campaign.advised():
        copies.save(campaign.database, path, overwrite)
    return Reply({"path": str(path)}, [Text(f"Saved {path}")])


@home_command("backups", examples=["backups"])
def backups_(workspace: Workspace, name: Annotated[str, Param()] = "") -> Reply:
    """List the backups of this campaign, or of one that is gone, and check each."""
    path = home.place_for(name) if name else workspace.chosen_path()
    found = backups.listed(path)
    rows = [
        {"name": each.path.name, "path": str(each.path), "sound": backups.is_sound(each.path)}
        | {"last_played": each.last_played, "commands": each.commands}
        for each in found
    ]
    if not rows:
        return Reply({"rows": []}, [aside("No backups yet. Make one with: backup")])
    cells = [
        (
            link("backup", each.path.name),
            (each.last_played or "")[:16].replace("T", " "),
            each.commands,
            Styled("sound", "good") if row["sound"] else Styled("damaged", "bad"),
        )
        for each, row in zip(found, rows, strict=True)
    ]
    where = aside(f"They are in {backups.folder_of(path)}. To use one: restore FILE NAME")
    return Reply({"rows": rows}, [Table(("File", "Last played", "Commands", ""), cells), where])


def _at_hand(_: object) -> list[str]:
    """Name every campaign's backups, the newest first."""
    found = backups.folder_of(home.folder() / "any").glob(f"*{home.ENDING}")
    return [path.name for path in sorted(found, key=lambda path: -path.stat().st_mtime)]


@home_command("restore", drastic=True)
def restore_(
    workspace: Workspace,
    file: Annotated[Path, File(is_last=False, choices=_at_hand)],
    name: Annotated[str, Param(what="a new name after the file")],
) -> Reply:
    """Make a new campaign from a backup or a JSON export. It never overwrites or switches."""
    before, path = home.current(), home.place_for(name)
    restore(_source(workspace, file), path)
    if before and home.current() != before:  # it was current only by being the only one
        home.make_current(before)
    text = f"Restored. Play it with: switch {quote(name) if home.is_path(name) else name}"
    told = link("campaign", made := path.name.removesuffix(home.ENDING), text)
    return Reply({"name": made, "path": str(path)}, [Text(told)])


def _source(workspace: Workspace, path: Path) -> Path:
    """Find the file to restore. A bare name is also looked for where the backups are."""
    if not path.exists() and path == path_of(path.name):
        with suppress(KeeperError):
            campaign = workspace.path or home.folder() / path.name
            if (backup := backups.folder_of(campaign) / path.name).exists():
                return backup
    return path


@home_command("verify")
def verify(workspace: Workspace) -> Reply:
    """Check that the file is whole, and that the logbook adds up to the present position."""
    with workspace.file.transaction() as transaction:
        if found := problems(transaction):
            raise Damaged(f"{workspace.file.path} is damaged. {'. '.join(found)}.")
        sql = "SELECT count(*) - 1 FROM entries WHERE status = 'live'"
        commands = transaction.logbook.value(sql)
    text = f"{workspace.file.name} is sound: {counted(commands, 'command')}, and the ledgers agree."
    return Reply({"sound": True, "commands": commands}, [Text(Styled(text, "good"))])
