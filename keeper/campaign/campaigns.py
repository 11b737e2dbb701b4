"""Commands that make, list and leave campaigns."""

from pathlib import Path
from typing import Any

from keeper import games
from keeper.campaign import home
from keeper.campaign.file import CampaignFile
from keeper.campaign.workspace import Workspace, home_command
from keeper.engine.args import Args
from keeper.engine.commands import Reply
from keeper.engine.errors import KeeperError
from keeper.engine.view import Block, Table, Text, aside
from keeper.store import header
from keeper.store.database import Database
from keeper.store.history import History
from keeper.store.logbook import Logbook

_YES_OR_NO = ("yes", "true", "on", "no", "false", "off")


@home_command(
    "new",
    "NAME [game=keep] [extras=yes] [seed=N]",
    options={"game": games.NAMES, "extras": ("yes", "no"), "seed": ()},
    examples=["new Caves of Woe"],
)
def new(workspace: Workspace, args: Args) -> Reply:
    """Start an empty campaign and switch to it. It never overwrites one.

    extras=yes turns on spells that work, monster powers and choices in a dungeon. With the same
    seed, the same lines give the same dice.
    """
    game, seed = (
        args.choice("game", games.NAMES) or games.NAMES[0],
        args.number("seed", -(10**18), 10**18),
    )
    switched_on = ["extras"] if args.choice("extras", _YES_OR_NO) in _YES_OR_NO[:3] else []
    if switched_on and "extras" not in games.named(game).switches:
        raise KeeperError("extras= is for Keep. In the other games, type: start advanced")
    path = home.place_for(args.need("a name", "new Caves of Woe"))
    file = CampaignFile.create(path, game, seed, switched_on)
    reply = _enter(workspace, file, f"New campaign: {file.name} ({file.game.title}).")
    with file.transaction() as transaction:
        reply.view = [*reply.view, aside(file.game.next_step(transaction.look().state))]
    return reply


@home_command("switch", "NAME", complete=lambda _: home.campaigns())
def switch(workspace: Workspace, args: Args) -> Reply:
    """Go to another campaign, and make it the current one."""
    path = home.find(args.need("a name", "switch caves"), by_prefix=True)
    file = CampaignFile(path, on_wait=workspace.on_wait)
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
def campaigns(workspace: Workspace, args: Args) -> Reply:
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
    cells = [
        (
            "*" if row["current"] else "",
            row["name"],
            row["game"],
            row["sessions"],
            row["last_played"],
        )
        for row in rows
    ]
    table = Table(("", "Campaign", "Game", "Sessions", "Last played"), cells)
    view = [table if rows else Text("No campaigns yet. Start one with: new NAME")]
    return Reply({"rows": rows}, [*view, aside(f"They are kept in {home.folder()}")])


def _glance(path: Path) -> dict[str, Any]:
    """Reads only what every format has, so that listing never upgrades a file."""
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
def quit_(workspace: Workspace, args: Args) -> Reply:
    """Leave. Everything is saved already. Ctrl-D does the same."""
    workspace.finished = True
    return Reply()
