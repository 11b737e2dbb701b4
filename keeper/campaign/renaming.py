"""Gives a campaign another name, and its backups with it."""

from contextlib import closing
from typing import Annotated

from keeper.campaign import home
from keeper.campaign.file import CampaignFile
from keeper.campaign.workspace import Workspace, home_command
from keeper.engine.args import Args
from keeper.engine.commands import Reply
from keeper.engine.errors import KeeperError
from keeper.engine.names import tidy
from keeper.engine.params import Known, Missing, Param
from keeper.engine.view import Text
from keeper.store import backups, lifecycle


def _new_name(workspace: Workspace, args: Args) -> str:
    if args.words[1:] and args.tokens[0].means("to"):
        args.pop_word()
    if not args.words:
        raise Missing("Give the new name")
    return tidy(args.pop_text(), "campaign's name")


@home_command("campaigns rename")
def rename(
    workspace: Workspace,
    old: Annotated[str, Known(lambda _: home.campaigns(), "campaign")],
    name: Annotated[str, Param(read=_new_name, usage="to NAME")],
) -> Reply:
    """Give a campaign another name. Its backups are renamed too."""
    if home.is_path(name):
        raise KeeperError("Give only a name. To put a copy elsewhere: backup FILE")
    source, target = home.campaigns()[old], home.place_for(name)
    if target == source:  # it differs only in case or accents
        target = source.with_name(name + home.ENDING)
    else:
        lifecycle.check_free(target)
    with closing(CampaignFile(source)):
        pass  # settles any journal, which would not follow the file
    was_current, was_open = home.current() == source, workspace.path == source
    if was_open:
        workspace.close()
    try:
        source.rename(target)
    except OSError as error:
        target = source
        raise KeeperError(f"Cannot rename {old}: {error.strerror}.") from None
    finally:
        if was_open:
            workspace.enter(CampaignFile(target, on_wait=workspace.on_wait))
    backups.follow(source, target)
    if was_current:
        home.make_current(target)
    return Reply({"name": name, "path": str(target)}, [Text(f"{old} is now called {name}.")])
