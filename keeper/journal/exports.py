"""`export`: the campaign as something to read, share or keep."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

from keeper.engine.commands import Command, Reply, command
from keeper.engine.english import counted
from keeper.engine.errors import KeeperError
from keeper.engine.files import write_text
from keeper.engine.params import File
from keeper.engine.view import Text
from keeper.formats.exporters.chronicle import Chronicle, chapters_of
from keeper.formats.exporters.lonelog import lonelog
from keeper.formats.exporters.passages import story
from keeper.gamekit.context import AnyContext
from keeper.gamekit.listing import as_now_worded
from keeper.journal.searching import session_titles
from keeper.journal.sessions import InSession
from keeper.journal.stats import pictured

Writer = Callable[[AnyContext, int | None], Iterator[str]]

_RENAMINGS = """kind IN ('rename', 'foe_named', 'npc', 'location', 'thread', 'clock')
    AND json_extract(data, '$.was') != ''"""
_DATES = """
    SELECT min(day) AS first, max(day) AS last FROM entries
    WHERE status = 'live' AND session = coalesce(:n, session)
"""


def _export(kind: str, usual_name: str) -> Callable[[Writer], Command]:
    def declare(writer: Writer) -> Command:
        def export(
            context: AnyContext,
            file: Annotated[Path, File(writes=usual_name)],
            overwrite: bool = False,
            *,
            session: InSession = None,
        ) -> Reply:
            if session is not None and not 1 <= session <= context.journal.sessions:
                played = counted(context.journal.sessions, "session")
                raise KeeperError(f"There is no session {session}. The campaign has {played}.")
            write_text(file, writer(context, session), overwrite)
            return Reply({"path": str(file)}, [Text(f"Saved {file}")])

        export.__doc__ = writer.__doc__
        return command(f"export {kind}", role="read", examples=[f"export {kind} {usual_name}"])(
            export
        )

    return declare


def _chronicle(context: AnyContext, session: int | None) -> Chronicle:
    where = "1" if session is None else "session = :n OR (kind = 'session_end' AND ref = :n)"
    events = as_now_worded(context, context.logbook.events(where, n=session))
    titles = {n: title for n, title in session_titles(context).items() if session in (None, n)}
    chapters = (chapter for chapter in chapters_of(events, titles) if chapter.number in titles)
    (span,) = context.logbook.rows(_DATES, n=session)
    dates = span["first"] or "", span["last"] or ""
    game, is_present = context.game, session in (None, context.journal.sessions)
    return Chronicle(
        title=context.name,
        ruleset=game.title,
        kinds=context.kinds,
        episode=game.teller.episode,
        retold=game.teller.retold,
        players=game.players(context.state),
        contents=titles,
        dates=dates,
        renamings=list(context.logbook.events(_RENAMINGS)),
        chapters=chapters,
        closing=game.teller.closing(context.state, context.rules) if is_present else "",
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
        sheets=game.teller.sheets(context.state, context.rules),
        fallen=game.teller.fallen(context, context.logbook),
        maps=game.teller.maps(context, context.logbook),
        stats=pictured(context, session).view,
    )
    return page(_chronicle(context, session), extras)


@_export("json", "campaign.json")
def json_(context: AnyContext, session: int | None) -> Iterator[str]:
    """Write everything as JSON, undone commands too. restore makes a campaign of it again."""
    from keeper.store.archive import dumped

    status = {"game": context.game.name} | context.game.status(context.state, context.rules)
    return dumped(context.logbook.connection, context.name, status, session)
