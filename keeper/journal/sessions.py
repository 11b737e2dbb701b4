"""Sessions and scenes: the frame around what happens."""

from typing import Annotated

from keeper.engine.args import whole
from keeper.engine.commands import Reply, command
from keeper.engine.english import counted, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.params import OneWord, Prose
from keeper.engine.view import GAP, Text, heading, prose
from keeper.engine.words import unquoted
from keeper.gamekit.context import AnyContext
from keeper.gamekit.listing import Dated
from keeper.gamekit.state import Session
from keeper.journal import facts


def open_if_needed(context: AnyContext, playing: bool) -> None:
    journal = context.journal
    if journal.session is None:
        journal.sessions += 1
        journal.session = Session(number=journal.sessions, opened=context.today, adoptable=True)
        _announce(context, journal.session, "dim")
    if playing:
        journal.session.adoptable = False


def name_of(number: int, title: str) -> str:
    return f"Session {number}: {title}" if title else f"Session {number}"


def title_of(context: AnyContext, number: int) -> str:
    sql = """SELECT json_extract(data, '$.title') FROM log
        WHERE kind IN ('session', 'session_edit') AND ref = :number ORDER BY id DESC"""
    return str(context.logbook.value(sql, number=number) or "")


def _session_number(context: AnyContext, typed: str) -> int:
    if typed.lower() == "last":
        return context.journal.sessions
    if not typed.isdigit():
        raise KeeperError(f"session= must be a number or last, not {quoted(typed)}.")
    return whole(typed, "session=", 1, 10**9)


def _played_session(context: AnyContext, typed: str) -> int:
    played = context.journal.sessions
    number = played if typed.lower() == "last" else whole(typed, "The session's number", 1, 10**9)
    if not 1 <= number <= played:
        raise KeeperError(f"There is no session {typed}, only {counted(played, 'session')}.")
    return number


InSession = Annotated[int | None, OneWord("number", ("last",), _session_number, usage="N")]
PLAYED_SESSION = OneWord(
    "number", ("last",), _played_session, usage="N", what="the session's number"
)


def _announce(context: AnyContext, session: Session, style: str) -> None:
    text = name_of(session.number, session.title) + ("" if session.title else " begins.")
    fact = facts.SessionBegun(title=session.title, date=session.opened)
    context.record(fact, text, ref=session.number, style=style)


@command(
    "session start",
    role="aside",
    examples=["session start Into the ravine", "session start The first trip date=2025-03-01"],
)
def start(context: AnyContext, title: Annotated[str, Prose()] = "", *, date: Dated = None) -> Reply:
    """Begin an evening's play, ending the one before.

    You need this only to give the session a title or an earlier date: playing opens one.
    """
    journal = context.journal
    if journal.session and not journal.session.adoptable:
        _close(context, journal.session)
    if journal.session is None:
        journal.sessions += 1
    title = " ".join(unquoted(title).split())
    day, is_dated = date or context.today, date is not None
    journal.session = Session(number=journal.sessions, title=title, opened=day, backdated=is_dated)
    _announce(context, journal.session, "strong")
    return Reply({"session": journal.sessions})


@command("session end", role="aside")
def end(context: AnyContext) -> Reply:
    """End the session and sum it up."""
    if (session := context.journal.session) is None:
        raise KeeperError("No session is open. Playing opens one, and so does: session start")
    return Reply({"session": session.number, "summary": _close(context, session)})


def _close(context: AnyContext, session: Session) -> list[str]:
    summary = context.game.teller.summary(context.logbook, session.number)
    sql = "SELECT count(*) FROM notes WHERE session = :number"
    if notes := context.logbook.value(sql, number=session.number):
        summary.append(f"{counted(notes, 'note')} written.")
    text = f"Session {session.number} ends."
    view = [heading(text), *(Text(line, 2, 2) for line in summary)]
    context.record(facts.SessionEnded(), " ".join([text, *summary]), ref=session.number, view=view)
    context.journal.session = None
    return summary


@command("scene", examples=["scene Dusk at the mouth of the goblin cave"])
def scene(
    context: AnyContext, text: Annotated[str, Prose(raw=True, what="a few words for the scene")]
) -> None:
    """Open a new scene. It becomes a heading in the chronicle."""
    context.journal.scenes += 1
    number = context.journal.scenes
    view = [GAP, heading(f"Scene {number}"), Text(prose(text))]
    context.record(facts.Scene(prose=text), text, ref=number, view=view)
