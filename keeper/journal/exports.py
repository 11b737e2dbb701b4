"""`export`: the campaign as something to read, share or keep."""

from collections.abc import Callable, Iterator

from keeper.engine.args import Args
from keeper.engine.commands import FILES, Command, Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.files import write_text
from keeper.engine.phrases import counted
from keeper.engine.view import Text
from keeper.formats.chronicle import Chronicle, chapters_of
from keeper.formats.lonelog import lonelog
from keeper.formats.story import story
from keeper.journal.desk import AnyDesk
from keeper.journal.past import as_now_worded
from keeper.journal.searching import session_titles
from keeper.journal.sessions import chosen_session
from keeper.journal.stats import pictured

Writer = Callable[[AnyDesk, int | None], Iterator[str]]

_DATES = """
    SELECT min(day) AS first, max(day) AS last FROM entries
    WHERE status = 'live' AND session = coalesce(:n, session)
"""


def _export(kind: str, ending: str) -> Callable[[Writer], Command]:
    def declare(writer: Writer) -> Command:
        def run(desk: AnyDesk, args: Args) -> Reply:
            overwrite = args.flag("overwrite") is not None
            path, given = args.file(example), args.get("session")
            session = chosen_session(desk, args)
            if session is not None and not 1 <= session <= desk.journal.sessions:
                played = counted(desk.journal.sessions, "session")
                raise KeeperError(f"There is no session {given}. The campaign has {played}.")
            write_text(path, writer(desk, session), overwrite)
            return Reply({"path": str(path)}, [Text(f"Saved {path}")])

        run.__doc__, example = writer.__doc__, f"export {kind} {ending}"
        return command(
            f"export {kind}",
            "FILE [session=N] [overwrite]",
            role="read",
            options={"session": ("last",)},
            complete=FILES,
            examples=[example],
        )(run)

    return declare


def _chronicle(desk: AnyDesk, session: int | None) -> Chronicle:
    where = "1" if session is None else "session = :n OR (kind = 'session_end' AND ref = :n)"
    events = as_now_worded(desk, desk.logbook.events(where, n=session))
    titles = {n: title for n, title in session_titles(desk).items() if session in (None, n)}
    chapters = (chapter for chapter in chapters_of(events, titles) if chapter.number in titles)
    (span,) = desk.logbook.rows(_DATES, n=session)
    dates = span["first"] or "", span["last"] or ""
    return Chronicle(desk.name, desk.game, desk.game.players(desk.state), titles, dates, chapters)


@_export("markdown", "log.md")
def markdown(desk: AnyDesk, session: int | None) -> Iterator[str]:
    """Write the full log, every roll included, in Lonelog notation."""
    return lonelog(_chronicle(desk, session))


@_export("story", "story.md")
def story_(desk: AnyDesk, session: int | None) -> Iterator[str]:
    """Write your prose, with each fight in a sentence, as Markdown for a blog."""
    return story(_chronicle(desk, session))


@_export("html", "campaign.html")
def html(desk: AnyDesk, session: int | None) -> Iterator[str]:
    """Write one web page, with the sheets, the story, fights that fold out, and charts."""
    from keeper.formats.page import page

    game = desk.game
    standing = [piece for piece in game.toolbar(desk.state, desk.rules) if piece]
    stats = pictured(desk, session).view
    return page(
        _chronicle(desk, session),
        standing,
        game.sheets(desk.state, desk.rules),
        game.maps(desk.shelf),
        stats,
    )


@_export("json", "campaign.json")
def json_(desk: AnyDesk, session: int | None) -> Iterator[str]:
    """Write everything as JSON, undone commands too. restore makes a campaign of it again."""
    from keeper.store.archive import dumped

    status = {"game": desk.game.name} | desk.game.status(desk.state, desk.rules)
    return dumped(desk.logbook.connection, desk.name, status, session)
