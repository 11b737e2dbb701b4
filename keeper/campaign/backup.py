"""Commands that keep a campaign safe: backup, backups, restore and verify."""

import os
from contextlib import suppress
from datetime import date
from pathlib import Path

from keeper.campaign import home
from keeper.campaign.restore import restore
from keeper.campaign.verify import problems
from keeper.campaign.workspace import Workspace, home_command
from keeper.engine.args import Args
from keeper.engine.commands import FILES, Reply
from keeper.engine.errors import Damaged, KeeperError
from keeper.engine.files import is_database
from keeper.engine.paths import path_of
from keeper.engine.phrases import counted
from keeper.engine.view import Styled, Table, Text, aside
from keeper.engine.words import quote
from keeper.store import backups, copies


@home_command("backup", "[FILE] [overwrite]", complete=FILES, examples=["backup"])
def backup(workspace: Workspace, args: Args) -> Reply:
    """Save a checked copy of the campaign. With no file, it goes in the backups folder beside it.

    overwrite replaces an earlier copy of this campaign, and never another campaign.
    """
    overwrite, file = args.flag("overwrite") is not None, workspace.file
    with file.transaction():
        pass  # refuses a file that is gone, and takes up one that was put in its place
    if args.words:
        path = args.file("backup copy.keeper")
    else:
        path = backups.free_name(file.path, str(date.today()))
    if os.path.realpath(path) in map(os.path.realpath, (file.path, *home.campaigns().values())):
        raise KeeperError(f"{path} is a campaign in play, so it is not overwritten.")
    if overwrite and is_database(path) and not copies.holds_all(file.path, path):
        raise KeeperError(
            f"{path} holds lines that this campaign lacks, so it is not overwritten. "
            "Choose another name."
        )
    with file.advised():
        copies.save(file.database, path, overwrite)
    return Reply({"path": str(path)}, [Text(f"Saved {path}")])


@home_command("backups", "[NAME]", examples=["backups"])
def backups_(workspace: Workspace, args: Args) -> Reply:
    """List the backups of this campaign, or of one that is gone, and check each."""
    path = home.place_for(args.text) if args.text else workspace.chosen_path()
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
            each.path.name,
            (each.last_played or "")[:16].replace("T", " "),
            each.commands,
            Styled("sound", "good") if row["sound"] else Styled("damaged", "bad"),
        )
        for each, row in zip(found, rows, strict=True)
    ]
    where = aside(f"They are in {backups.folder_of(path)}. To use one: restore FILE NAME")
    return Reply({"rows": rows}, [Table(("File", "Last played", "Commands", ""), cells), where])


@home_command("restore", "FILE NAME", drastic=True, complete=FILES)
def restore_(workspace: Workspace, args: Args) -> Reply:
    """Make a new campaign from a backup or a JSON export. It never overwrites or switches."""
    if not args.words[1:]:
        raise KeeperError("Give a file and a new name, as in: restore campaign.json Caves again")
    name = " ".join(args.words[1:])
    before, path = home.current(), home.place_for(name)
    restore(_source(workspace, args.words[0]), path)
    if before and home.current() != before:  # it was current only by being the only one
        home.make_current(before)
    text = f"Restored. Play it with: switch {quote(name) if home.is_path(name) else name}"
    return Reply({"name": path.name.removesuffix(home.ENDING), "path": str(path)}, [Text(text)])


def _source(workspace: Workspace, typed: str) -> Path:
    """A bare name from `backups` is looked for where the backups are."""
    path = path_of(typed)
    if not path.exists() and path.name == typed:
        with suppress(KeeperError):
            campaign = workspace.path or home.folder() / typed
            if (backup := backups.folder_of(campaign) / typed).exists():
                return backup
    return path


@home_command("verify")
def verify(workspace: Workspace, args: Args) -> Reply:
    """Check that the file is whole, and that the logbook adds up to the present position."""
    with workspace.file.transaction() as transaction:
        if found := problems(transaction):
            raise Damaged(f"{workspace.file.path} is damaged. {'. '.join(found)}.")
        sql = "SELECT count(*) - 1 FROM entries WHERE status = 'live'"
        commands = transaction.logbook.value(sql)
    text = f"{workspace.file.name} is sound: {counted(commands, 'command')}, and the ledgers agree."
    return Reply({"sound": True, "commands": commands}, [Text(Styled(text, "good"))])
