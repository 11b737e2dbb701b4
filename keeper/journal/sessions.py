"""Sessions, scenes and places: the frame around what happens."""

from keeper.engine.args import Args, whole
from keeper.engine.commands import Reply, command
from keeper.engine.errors import KeeperError
from keeper.engine.names import key_of, tidy
from keeper.engine.phrases import counted, quoted
from keeper.engine.view import GAP, Text, aside, heading, prose
from keeper.engine.words import unquoted
from keeper.journal.dates import date_of
from keeper.journal.desk import AnyDesk
from keeper.journal.state import Session


def open_if_needed(desk: AnyDesk, playing: bool) -> None:
    journal = desk.journal
    if journal.session is None:
        journal.sessions += 1
        journal.session = Session(number=journal.sessions, opened=desk.today, adoptable=True)
        _announce(desk, journal.session, "dim")
    if playing:
        journal.session.adoptable = False


def name_of(number: int, title: str) -> str:
    return f"Session {number}: {title}" if title else f"Session {number}"


def session_number(desk: AnyDesk, typed: str) -> int:
    if typed.lower() == "last":
        return desk.journal.sessions
    if not typed.isdigit():
        raise KeeperError(f"session= must be a number or last, not {quoted(typed)}.")
    return whole(typed, "session=", 1, 10**9)


def chosen_session(desk: AnyDesk, args: Args) -> int | None:
    return session_number(desk, typed) if (typed := args.get("session")) else None


def _announce(desk: AnyDesk, session: Session, style: str) -> None:
    text = name_of(session.number, session.title) + ("" if session.title else " begins.")
    desk.record(
        "session", text, ref=session.number, style=style, title=session.title, date=session.opened
    )


@command(
    "session start",
    "[TITLE] [date=DATE]",
    role="aside",
    takes="text",
    options={"date": ("today", "yesterday")},
    examples=["session start Into the ravine", "session start The first trip date=2025-03-01"],
)
def start(desk: AnyDesk, args: Args) -> Reply:
    """Begin an evening's play, ending the one before.

    You need this only to give the session a title or an earlier date: playing opens one.
    """
    journal, given = desk.journal, args.get("date")
    day = date_of(given, "date=", desk.today) if given else desk.today
    if journal.session and not journal.session.adoptable:
        _close(desk, journal.session)
    if journal.session is None:
        journal.sessions += 1
    title = " ".join(unquoted(args.text).split())
    journal.session = Session(
        number=journal.sessions, title=title, opened=day, backdated=given is not None
    )
    _announce(desk, journal.session, "strong")
    return Reply({"session": journal.sessions})


@command("session end", role="aside")
def end(desk: AnyDesk, args: Args) -> Reply:
    """End the session and sum it up."""
    if (session := desk.journal.session) is None:
        raise KeeperError("No session is open. Playing opens one, and so does: session start")
    return Reply({"session": session.number, "summary": _close(desk, session)})


def _close(desk: AnyDesk, session: Session) -> list[str]:
    summary = desk.game.summary(desk.logbook, session.number)
    sql = "SELECT count(*) FROM notes WHERE session = :number"
    if notes := desk.logbook.value(sql, number=session.number):
        summary.append(f"{counted(notes, 'note')} written.")
    text = f"Session {session.number} ends."
    view = [heading(text), *(Text(line, 2, 2) for line in summary)]
    desk.record("session_end", " ".join([text, *summary]), ref=session.number, view=view)
    desk.journal.session = None
    return summary


@command("scene", "TEXT", takes="raw", examples=["scene Dusk at the mouth of the goblin cave"])
def scene(desk: AnyDesk, args: Args) -> None:
    """Open a new scene. It becomes a heading in the chronicle."""
    text = args.need("a few words for the scene", "scene Dusk at the cave mouth")
    desk.journal.scenes += 1
    number = desk.journal.scenes
    view = [GAP, heading(f"Scene {number}"), Text(prose(text))]
    desk.record("scene", text, ref=number, view=view, prose=text)


def known_places(desk: AnyDesk) -> list[str]:
    sql = "SELECT json_extract(data, '$.place') FROM log WHERE kind = 'place' ORDER BY id DESC"
    recent = desk.logbook.column(f"{sql} LIMIT 200")
    return list(dict.fromkeys([*recent, *desk.shelf.names("location")]))


@command("at", "LOCATION", takes="raw", complete=known_places, examples=["at Cave D, room 17"])
def at(desk: AnyDesk, args: Args) -> Reply:
    """Say where you are. It is stamped on all that follows, for where= to find."""
    if not args.text:
        place = desk.journal.place
        text = f"At {place}." if place else "No place is set. Try: at Cave D, room 17"
        return Reply({"place": place}, [aside(text)])
    name = tidy(unquoted(args.text), "place")
    known = (place for place in known_places(desk) if key_of(place) == key_of(name))
    desk.journal.place = place = next(known, name)
    desk.record("place", f"At {place}.", place=place)
    return Reply({"place": place})
