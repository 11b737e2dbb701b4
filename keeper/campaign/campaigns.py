"""Commands that make, list and leave campaigns."""

from pathlib import Path
from typing import Annotated, Any

from keeper import games
from keeper.campaign import home
from keeper.campaign.file import CampaignFile
from keeper.campaign.workspace import Workspace, home_command
from keeper.engine.commands import Reply
from keeper.engine.errors import KeeperError
from keeper.engine.params import Choice, Number, Param, YesOrNo
from keeper.engine.view import Block, Table, Text, aside, tip
from keeper.store import header
from keeper.store.database import Database
from keeper.store.history import History
from keeper.store.logbook import Logbook


@home_command("new", examples=["new Caves of Woe"])
def new(
    workspace: Workspace,
    name: Annotated[str, Param(what="a name")],
    *,
    game: Annotated[str, Choice(games.NAMES)] = games.NAMES[0],
    extras: Annotated[bool, YesOrNo()] = False,
    seed: Annotated[int | None, Number(-(10**18), 10**18)] = None,
) -> Reply:
    """Start an empty campaign and switch to it. It never overwrites one.

    extras=yes turns on spells that work, monster powers and choices in a dungeon. With the same
    seed, the same lines give the same dice.
    """
    if extras and "extras" not in games.named(game).switches:
        raise KeeperError("extras= is for Keep. In the other games, type: start advanced")
    file = CampaignFile.create(home.place_for(name), game, seed, ["extras"] if extras else [])
    reply = _enter(workspace, file, f"New campaign: {file.name} ({file.game.title}).")
    with file.transaction() as transaction:
        reply.view = [*reply.view, tip(file.game.next_step(transaction.look().state))]
    return reply


@home_command("switch")
def switch(
    workspace: Workspace,
    name: Annotated[str, Param("choice", lambda _: home.campaigns(), what="a name")],
) -> Reply:
    """Go to another campaign, and make it the current one."""
    file = CampaignFile(home.find(name, by_prefix=True), on_wait=workspace.on_wait)
    return _enter(workspace, file, f"Now playing {file.name} ({file.game.title}).")


def _enter(workspace: Workspace, file: CampaignFile, text: str) -> Reply:
    workspace.enter(file)
    view: list[Block] = [Text(text)]
    try:
        home.make_current(file.path)
    except KeeperError as error:
        view.append(Text(f"It will not open by itself next time. {error}"))
    return Reply({"name": file.name, "game": file.game.name, "path": str(file.path)}, view)


@home_command("campaigns")
def campaigns(workspace: Workspace) -> Reply:
    """List your campaigns."""
    current = workspace.path
    known = home.campaigns()
    if current and current.exists() and not any(map(current.samefile, known.values())):
        known[str(current)] = current
    rows: list[dict[str, Any]] = [
        {"name": name, "path": str(path), "current": bool(current and current == path)}
        | _glance(path)
        for name, path in known.items()
    ]
    keys = "name", "game", "sessions", "last_played"
    cells = [("*" if row["current"] else "", *(row[key] for key in keys)) for row in rows]
    table = Table(("", "Campaign", "Game", "Sessions", "Last played"), cells)
    view = [table if rows else Text("No campaigns yet. Start one with: new NAME")]
    return Reply({"rows": rows}, [*view, aside(f"They are kept in {home.folder()}")])


def _glance(path: Path) -> dict[str, Any]:
    """Read only what every format has, so that listing never upgrades a file."""
    try:
        header.check(path)
        with Database(path).transaction() as connection:
            (row,) = Logbook(connection).rows(
                "SELECT coalesce(max(session), 0) AS sessions, max(day) AS last_played"
                " FROM entries WHERE status = 'live'"
            )
            return {"game": History(connection).meta()["game"]} | row
    except KeeperError:
        return {"game": "(cannot be read)", "sessions": None, "last_played": None}


@home_command("quit", aliases=["exit", "q"])
def quit_(workspace: Workspace) -> Reply:
    """Leave. Everything is saved already. Ctrl-D does the same."""
    workspace.finished = True
    return Reply()
