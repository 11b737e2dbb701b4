"""Finding words, and sessions, in the logbook."""

from typing import Annotated

from keeper.engine.commands import Reply, command
from keeper.engine.english import listed, quoted
from keeper.engine.errors import KeeperError
from keeper.engine.names import similar
from keeper.engine.params import Prose
from keeper.engine.view import Block, Ref, Span, Styled, Table, Text, aside, heading, link
from keeper.engine.words import unquoted
from keeper.gamekit.context import AnyContext
from keeper.gamekit.listing import Dated, Listed
from keeper.journal import facts, recap
from keeper.journal.sessions import PLAYED_SESSION, InSession, name_of
from keeper.journal.trackers import names_of
from keeper.store import search
from keeper.store.logbook import Row

_MOST_WORDS = 50
_CONTEXT = 160

# A note is found only as it now reads, and in the session where it was first written.
_HITS = """
    FROM search CROSS JOIN log ON log.id = search.rowid
    WHERE search MATCH :query AND (:session IS NULL OR session = :session)
    AND (kind NOT IN ('note', 'note_edit') OR
        (kind = 'note' OR json_extract(data, '$.prose') IS NOT NULL) AND NOT EXISTS (
            SELECT 1 FROM log later
            WHERE later.kind = 'note_edit' AND later.ref = log.ref AND later.id > log.id))
"""
_COLUMNS = ("id", "session", "date", "place", "kind", "text")

_SESSIONS = """
    SELECT ref AS id, date, max(id) AS fact, json_extract(coalesce((
        SELECT data FROM log AS edit WHERE kind = 'session_edit' AND ref = log.ref ORDER BY id DESC
    ), data), '$.title') AS title
    FROM log WHERE kind = 'session' GROUP BY ref ORDER BY ref
"""


def session_titles(context: AnyContext) -> dict[int, str]:
    return {row["id"]: row["title"] for row in context.logbook.rows(_SESSIONS)}


SearchName = Annotated[str, Prose(usage="WORDS", what="some words")]


@command("search", role="read", examples=["search hermit", "search silver key session=last"])
def search_(
    context: AnyContext, typed: SearchName, *, session: InSession = None, listing: Listed
) -> Reply:
    """Find notes, names and events that have all these words, in any order.

    Case, accents, apostrophes and hyphens do not matter, and the start of a word is enough.
    Single attack and defense rolls are left out: replay the fight for those.
    """
    if context.game.guide.is_in_reach(context, typed):
        raise KeeperError(
            f"To search the logbook for that, put it in quotes: search {quoted(typed)}"
        )
    if len(wanted := search.terms(typed)) > _MOST_WORDS:
        raise KeeperError(f"Search for at most {_MOST_WORDS} words.")
    values = {"query": search.query(typed) or '""', "session": session}
    newest = f"SELECT ref, log.{', '.join(_COLUMNS)} {_HITS} ORDER BY search.rowid DESC LIMIT :most"
    rows = context.logbook.rows(newest, most=listing.needed, **values)[::-1]
    total = len(rows)
    if total == listing.needed:
        total = context.logbook.value(f"SELECT count(*) {_HITS}", **values)
    view: list[Block] = [] if rows else [aside(_nothing(context, unquoted(typed)))]
    titles, shown = session_titles(context), 0
    for row in rows:
        if row["kind"] == "note_edit":
            (note,) = context.logbook.rows("SELECT * FROM notes WHERE id = :ref", ref=row["ref"])
            row |= {key: note[key] for key in ("session", "date", "place", "text")} | {
                "kind": "note"
            }
        if row["session"] != shown:
            shown = row["session"]
            name = name_of(shown, titles.get(shown, "")) if shown else "Between sessions"
            view.append(heading(f"{name}, {row['date']}"))
        is_told = not row["place"] or row["place"] in row["text"]
        where = [] if is_told else [Styled(f"  ({row['place']})", "dim")]
        view.append(Text([*_highlighted(row, wanted), *where], 2, 2))
    return Reply({"rows": rows, "total": total}, view + listing.footer(rows, total, _COLUMNS))


def _nothing(context: AnyContext, typed: str) -> str:
    filed = [*names_of("npc", context), *names_of("location", context)]
    names = [*context.game.players(context.state), *filed]
    close = similar(typed, names)
    hint = f" Did you mean {listed(close, 'or')}?" if close else ""
    if not hint and context.game.guide.is_in_reach(context, "the room"):
        hint = " This searches the logbook, not the room. For the room, type search alone."
    return f"Nothing has {quoted(typed)}.{hint}"


def _highlighted(row: Row, wanted: list[list[str]]) -> list[Span]:
    """Mark the matches in a text, cutting a long one down to what surrounds the first."""
    text = " ".join(row["text"].split())
    found = [word for word in search.WORD.finditer(text) if search.matches(word[0], wanted)]
    first = found[0].start() if found else 0
    at, end = max(0, first - _CONTEXT), first + 2 * _CONTEXT
    line: list[Span] = []
    if row["kind"] == "note":
        line.append(link("note", row["ref"], f"Note {row['ref']}: ", "dim"))
    elif row["session"]:
        line.append(Styled("", "", Ref("session", str(row["session"]))))
    if at:
        line.append("…")
    for word in (word for word in found if word.end() <= end):
        line += text[at : word.start()], Styled(word[0], "match")
        at = word.end()
    return [*line, text[at:end], "…" if end < len(text) else ""]


@command("sessions", role="read")
def sessions(
    context: AnyContext,
    number: Annotated[int, PLAYED_SESSION] = 0,
    *,
    session: InSession = None,
    since: Dated = None,
    until: Dated = None,
    listing: Listed,
) -> Reply:
    """List the sessions, with what happened in each, or tell of one."""
    if number:
        return recap.of_session(context, number)
    tallies = {
        "notes": "SELECT session, count(*) AS n FROM notes GROUP BY 1",
        **context.game.teller.tallies,
    }
    counts = {
        column: {row["session"]: row["n"] for row in context.logbook.rows(sql)}
        for column, sql in tallies.items()
    }
    rows = [
        {key: row[key] for key in ("id", "date", "title")}
        | {column: of.get(row["id"], 0) for column, of in counts.items()}
        for row in context.logbook.rows(_SESSIONS)
        if (since or "0") <= row["date"] <= (until or "9999") and session in (None, row["id"])
    ]
    total, rows = len(rows), listing.newest(rows)
    columns = ("id", "date", "title", *tallies)
    headers = ["#", *(c.capitalize().replace("_", " ").replace("Hp", "hp") for c in columns[1:])]
    table = Table(headers, [[link("session", id), *rest] for id, *rest in map(dict.values, rows)])
    view = [table if rows else aside("No sessions."), *listing.footer(rows, total, columns)]
    return Reply({"rows": rows, "total": total}, view)


@command(
    "sessions edit",
    role="aside",
    aliases=["session edit", "session rename", "sessions rename"],
    examples=["sessions edit 1 Into the ravine"],
)
def retitle(
    context: AnyContext,
    number: Annotated[int, PLAYED_SESSION],
    title: Annotated[str, Prose(raw=True)],
) -> Reply:
    """Give a session another title."""
    title = " ".join(unquoted(title.removeprefix("to ").removeprefix("title=")).split())
    if (session := context.journal.session) and session.number == number:
        session.title = title
    fact = facts.SessionEdited(title=title)
    context.record(fact, f"Session {number} is now: {title}", ref=number)
    return Reply({"session": number, "title": title})
