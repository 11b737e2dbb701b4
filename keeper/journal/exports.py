"""`export`: the campaign as something to read, share or keep."""

from collections.abc import Callable, Iterator

from keeper.engine.args import Args
from keeper.engine.commands import FILES, Command, Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.files import write_text
from keeper.engine.phrases import counted
from keeper.engine.view import Text
from keeper.formats.exporters.chronicle import Chronicle, chapters_of
from keeper.formats.exporters.lonelog import lonelog
from keeper.formats.exporters.story import story
from keeper.gamekit.context import AnyContext
from keeper.gamekit.events import as_now_worded
from keeper.journal.searching import session_titles
from keeper.journal.sessions import chosen_session
from keeper.journal.stats import pictured

Writer = Callable[[AnyContext, int | None], Iterator[str]]

_RENAMINGS = """kind IN ('rename', 'foe_named', 'npc', 'location', 'thread', 'clock')
    AND json_extract(data, '$.was') != ''"""
_DATES = """
    SELECT min(day) AS first, max(day) AS last FROM entries
    WHERE status = 'live' AND session = coalesce(:n, session)
"""


def _export(kind: str, ending: str) -> Callable[[Writer], Command]:
    def declare(writer: Writer) -> Command:
        def run(context: AnyContext, args: Args) -> Reply:
            overwrite = args.flag("overwrite") is not None
            path, given = args.file(example), args.get("session")
            session = chosen_session(context, args)
            if session is not None and not 1 <= session <= context.journal.sessions:
                played = counted(context.journal.sessions, "session")
                raise KeeperError(f"There is no session {given}. The campaign has {played}.")
            write_text(path, writer(context, session), overwrite)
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


def _chronicle(context: AnyContext, session: int | None) -> Chronicle:
    where = "1" if session is None else "session = :n OR (kind = 'session_end' AND ref = :n)"
    events = as_now_worded(context, context.logbook.events(where, n=session))
    titles = {n: title for n, title in session_titles(context).items() if session in (None, n)}
    chapters = (chapter for chapter in chapters_of(events, titles) if chapter.number in titles)
    (span,) = context.logbook.rows(_DATES, n=session)
    dates = span["first"] or "", span["last"] or ""
    game = context.game
    return Chronicle(
        title=context.name,
        ruleset=game.title,
        kinds=context.kinds,
        episode=game.episode,
        retold=game.retold,
        players=game.players(context.state),
        contents=titles,
        dates=dates,
        renamings=list(context.logbook.events(_RENAMINGS)),
        chapters=chapters,
    )


@_export("markdown", "log.md")
def markdown(context: AnyContext, session: int | None) -> Iterator[str]:
    """Write the full log, every roll included, in Lonelog notation."""
    return lonelog(_chronicle(context, session))


@_export("story", "story.md")
def story_(context: AnyContext, session: int | None) -> Iterator[str]:
    """Write the story, with your prose and each fight in a line or two, as Markdown for a blog."""
    return story(_chronicle(context, session))


@_export("html", "campaign.html")
def html(context: AnyContext, session: int | None) -> Iterator[str]:
    """Write one web page, with the sheets, the story, fights that fold out, and charts."""
    from keeper.formats.exporters.page import Extras, page

    game = context.game
    extras = Extras(
        standing=[piece for piece in game.toolbar(context.state, context.rules) if piece],
        sheets=game.sheets(context.state, context.rules),
        fallen=game.fallen(context, context.logbook),
        maps=game.maps(context),
        stats=pictured(context, session).view,
    )
    return page(_chronicle(context, session), extras)


@_export("json", "campaign.json")
def json_(context: AnyContext, session: int | None) -> Iterator[str]:
    """Write everything as JSON, undone commands too. restore makes a campaign of it again."""
    from keeper.store.archive import dumped

    status = {"game": context.game.name} | context.game.status(context.state, context.rules)
    return dumped(context.logbook.connection, context.name, status, session)
