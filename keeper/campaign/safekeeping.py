"""Commands that keep a campaign safe: backup, restore and verify."""

import os
from datetime import date
from typing import TYPE_CHECKING

from keeper.campaign import home
from keeper.engine.args import Args
from keeper.engine.commands import FILES, Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.files import path_of
from keeper.engine.phrases import counted
from keeper.engine.view import Styled, Text
from keeper.engine.words import quote
from keeper.store import copies
from keeper.store.header import RECOVER

if TYPE_CHECKING:
    from keeper.campaign.runner import Runner


@command("backup", "[FILE] [overwrite]", role="home", complete=FILES, examples=["backup"])
def backup(runner: "Runner", args: Args) -> Reply:
    """Save a copy of the campaign. With no file, it goes in the backups folder beside it."""
    overwrite, source = args.flag("overwrite") is not None, runner.book.path
    path = (
        args.file("backup copy.keeper") if args.words else copies.named(source, str(date.today()))
    )
    if os.path.realpath(path) in map(os.path.realpath, (source, *home.campaigns().values())):
        raise KeeperError(f"{path} is a campaign in play, so it is not overwritten.")
    copies.save(source, path, overwrite)
    return Reply({"path": str(path)}, [Text(f"Saved {path}")])


@command("restore", "FILE NAME", role="home", complete=FILES)
def restore(runner: "Runner", args: Args) -> Reply:
    """Make a new campaign from a backup or a JSON export. It never overwrites or switches."""
    from keeper.campaign.restoring import restore

    if not args.words[1:]:
        raise KeeperError("Give a file and a new name, as in: restore campaign.json Caves again")
    name = " ".join(args.words[1:])
    before, path = home.current(), home.place_for(name)
    restore(path_of(args.words[0]), path)
    if before and home.current() != before:  # it was current only by being the only one
        home.make_current(before)
    text = f"Restored. Play it with: switch {quote(name) if home.is_path(name) else name}"
    return Reply({"name": path.name.removesuffix(home.ENDING), "path": str(path)}, [Text(text)])


@command("verify", role="home")
def verify(runner: "Runner", args: Args) -> Reply:
    """Check that the file is whole, and that the logbook adds up to the present position."""
    from keeper.campaign.soundness import problems

    if found := problems(runner.book):
        raise KeeperError(f"{runner.book.path} is damaged. {'. '.join(found)}. {RECOVER}")
    with runner.looking() as desk:
        commands = desk.logbook.value("SELECT count(*) - 1 FROM entries WHERE status = 'live'")
    text = f"{runner.book.name} is sound: {counted(commands, 'command')}, and the ledgers agree."
    return Reply({"sound": True, "commands": commands}, [Text(Styled(text, "good"))])
