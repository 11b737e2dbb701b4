"""Commands that make, list and leave campaigns."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keeper import games
from keeper.campaign import home
from keeper.campaign.book import Book
from keeper.engine.args import Args
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.view import Block, Table, Text, aside
from keeper.store import header
from keeper.store.database import Database
from keeper.store.history import History
from keeper.store.logbook import Logbook

if TYPE_CHECKING:
    from keeper.campaign.runner import Runner


@command(
    "new",
    "NAME [game=keep] [seed=N]",
    role="home",
    options={"game": games.NAMES, "seed": ()},
    examples=["new Caves of Woe"],
)
def new(runner: "Runner", args: Args) -> Reply:
    """Start an empty campaign and switch to it. It never overwrites one.

    With the same seed, the same lines give the same dice.
    """
    game, seed = args.choice("game", games.NAMES) or "keep", args.number("seed", -(10**18), 10**18)
    book = Book.create(home.place_for(args.need("a name", "new Caves of Woe")), game, seed)
    reply = _enter(runner, book, f"New campaign: {book.name} ({book.game.title}).")
    with runner.looking() as desk:
        reply.view = [*reply.view, aside(book.game.next_step(desk.state))]
    return reply


@command("switch", "NAME", role="home", complete=lambda _: home.campaigns())
def switch(runner: "Runner", args: Args) -> Reply:
    """Go to another campaign, and make it the current one."""
    book = Book(home.find(args.need("a name", "switch caves"), by_prefix=True))
    return _enter(runner, book, f"Now playing {book.name} ({book.game.title}).")


def _enter(runner: "Runner", book: Book, text: str) -> Reply:
    runner.enter(book)
    view: list[Block] = [Text(text)]
    try:
        home.make_current(book.path)
    except KeeperError as error:
        view.append(Text(f"It will not open by itself next time. {error}"))
    return Reply({"name": book.name, "game": book.game.name, "path": str(book.path)}, view)


@command("campaigns", role="home")
def campaigns(runner: "Runner", args: Args) -> Reply:
    """List your campaigns."""
    current = runner.path
    known = home.campaigns()
    if current and current.exists() and not any(map(current.samefile, known.values())):
        known[str(current)] = current
    rows: list[dict[str, Any]] = [
        {"name": name, "path": str(path), "current": bool(current and current == path)}
        | _glance(path)
        for name, path in known.items()
    ]
    cells = [
        ("*" * row["current"], row["name"], row["game"], row["sessions"], row["last_played"])
        for row in rows
    ]
    table = Table(("", "Campaign", "Game", "Sessions", "Last played"), cells)
    view = [table if rows else Text("No campaigns yet. Start one with: new NAME")]
    return Reply({"rows": rows}, [*view, aside(f"They are kept in {home.folder()}")])


def _glance(path: Path) -> dict[str, Any]:
    """Reads only what every format has, so that listing never upgrades a file."""
    try:
        header.check(path)
        with closing(Database(path)) as database, database.transaction() as connection:
            (row,) = Logbook(connection).rows(
                "SELECT coalesce(max(session), 0) AS sessions, max(day) AS last_played"
                " FROM entries WHERE status = 'live'"
            )
            return {"game": History(connection).meta()["game"]} | row
    except KeeperError:
        return {"game": "(cannot be read)", "sessions": None, "last_played": None}


@command("quit", role="home", aliases=["exit", "q"])
def quit_(runner: "Runner", args: Args) -> None:
    """Leave. Everything is saved already. Ctrl-D does the same."""
    runner.finished = True
