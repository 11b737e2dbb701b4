"""Looking back: the log, and a recap for someone who has been a week away."""

from collections.abc import Sequence
from typing import Annotated

from keeper.engine.commands import Reply, command
from keeper.engine.english import shortened
from keeper.engine.facts import Event
from keeper.engine.params import All, Number
from keeper.engine.view import GAP, Block, Line, Span, Styled, Text, aside, heading, prose, tip
from keeper.gamekit.context import AnyContext
from keeper.gamekit.listing import COLUMNS, NOT_DELETED, Listed, as_now_worded, row_of
from keeper.journal import trackers
from keeper.journal.filters import Filtered, as_sql
from keeper.journal.sessions import PLAYED_SESSION, name_of, title_of
from keeper.store.logbook import PLACE

_ROWS = 5
_LOOK_BACK = 3
"""Sessions, for one in which something happened."""
_LONGEST = 210
_LAST_NOTE = """SELECT ref FROM log WHERE kind = 'note'
    AND EXISTS (SELECT 1 FROM notes WHERE notes.id = log.ref) ORDER BY ref DESC LIMIT 1"""


def _line(event: Event) -> Text:
    label = {"note": f"Note {event.ref}: ", "scene": f"Scene {event.ref}: "}.get(event.kind)
    line: list[Span] = [Styled(label, "dim"), prose(event.text)] if label else [event.text]
    if event.status != "live":
        line.insert(0, Styled("(canceled) " if event.status == "canceled" else "(undone) ", "bad"))
    return Text(line, 2, 2)


def by_session(events: Sequence[Event]) -> list[Block]:
    view: list[Block] = []
    session = None
    for event in events:
        if event.session and event.session != session:
            view.append(heading(f"Session {event.session}, {event.date}"))
        session = event.session or session
        view.append(_line(event))
    return view


@command("log", role="read", examples=["log", "log 50", "log all"])
def log(
    context: AnyContext,
    lines: Annotated[int | None, Number(what="the number of lines")] = None,
    *,
    undone: All = False,
    filters: Filtered,
    listing: Listed,
) -> Reply:
    """Show the last 20 things that happened, or the last N. With all, what was undone too."""
    listing.last = lines or listing.last
    where, values = as_sql(context, filters, place=PLACE, date="day")
    events = list(context.logbook.events(where, last=listing.needed, undone=undone, **values))
    total = context.logbook.value("SELECT count(*) FROM facts")
    if values:
        joined = "facts f CROSS JOIN entries e ON e.id = f.entry_id"
        count = f"SELECT count(*) FROM {joined} WHERE {where} AND (status = 'live' OR :undone)"
        total = context.logbook.value(count, undone=undone, **values)
    elif not undone:
        total -= context.logbook.value(
            "SELECT count(*) FROM entries e CROSS JOIN facts f ON f.entry_id = e.id"
            " WHERE status IN ('undone', 'dropped', 'canceled')"
        )
    rows = [row_of(event) for event in events]
    view = by_session(events) or [
        aside("Nothing matches." if values else "Nothing has happened yet.")
    ]
    return Reply({"rows": rows, "total": total}, view + listing.footer(rows, total, COLUMNS))


def _labeled(label: str, text: Line) -> Text:
    return Text(
        [Styled(f"{label:9}", "dim"), *(text if isinstance(text, list) else [text])], hang=9
    )


@command("recap", role="read", examples=["recap", "recap 1"])
def recap(context: AnyContext, number: Annotated[int, PLAYED_SESSION] = 0) -> Reply:
    """Remind yourself where you left off, or of what happened in session N."""
    if number:
        return of_session(context, number)
    session, place = context.journal.session, context.journal.place
    title = [context.name, name_of(session.number, session.title) if session else "", place]
    view: list[Block] = [heading(" · ".join(part for part in title if part))]
    number, summary = _last_session(context)
    if summary:
        label = "So far" if session and session.number == number else "Lately"
        view.append(_labeled(label, " ".join(summary)))
    if fight := context.logbook.newest(context.game.teller.episode[1]):
        where = f" ({fight.place})" if fight.place else ""
        view.append(_labeled(context.game.teller.episode[0].capitalize(), fight.text + where))
    if note := _last_note(context):
        others = len(context.logbook.of_session(number, "note")) - 1
        more = Styled(f" ({others} more: notes session={number})" if others > 0 else "", "dim")
        view.append(_labeled("Note", [prose(shortened(note, _LONGEST)), more]))
    view += (
        _labeled(label, text)
        for label, text in context.game.teller.reminders(context.state).items()
    )
    view += trackers.recap(context)
    view += [GAP, *context.game.view(context.state, context.rules)]
    if session and session.opened != context.today and not session.backdated:
        view.append(aside(f"This session began on {session.opened}. For a new one: session start"))
    if step := context.game.next_step(context.state):
        view.append(tip(step))
    data = {"session": session and session.number, "place": place, "summary": summary}
    data |= {"fight": fight.text if fight else None, "note": note}
    return Reply(data | {"rows": [row_of(event) for event in _latest(context)]}, view)


def _last_session(context: AnyContext) -> tuple[int, list[str]]:
    newest = context.journal.sessions
    for number in range(newest, max(0, newest - _LOOK_BACK), -1):
        if summary := context.game.teller.recap(context.logbook, number):
            return number, summary
    return newest, []


def _last_note(context: AnyContext) -> str | None:
    number = context.logbook.value(_LAST_NOTE)
    text: str | None = context.logbook.value("SELECT text FROM notes WHERE id = :id", id=number)
    return text


def _latest(context: AnyContext) -> list[Event]:
    kinds = context.kinds.by_name
    skipped = ", ".join(f"'{kind}'" for kind, declared in kinds.items() if not declared.recapped)
    where = f"kind NOT IN ({skipped}) AND {NOT_DELETED}"
    return list(as_now_worded(context, context.logbook.events(where, last=_ROWS)))


def of_session(context: AnyContext, number: int) -> Reply:
    kinds = "session", "note", "scene", context.game.teller.episode[1]
    events = list(as_now_worded(context, context.logbook.of_session(number, *kinds)))
    title, summary = title_of(context, number), context.game.teller.recap(context.logbook, number)
    date = next((event.date for event in events), "")
    view: list[Block] = [
        heading(f"{name_of(number, title)} · {date}"),
        *map(Text, filter(None, [" ".join(summary)])),
    ]
    told = [event for event in events if event.kind != "session"]
    for event in told:
        label = event.kind.removesuffix("_end").capitalize()
        view.append(_labeled(f"{label} {event.ref} ", prose(shortened(event.text, _LONGEST))))
    if not summary and not told:
        view.append(aside("Nothing much happened."))
    data = {"session": number, "title": title, "date": date, "summary": summary}
    return Reply(data | {"rows": [row_of(event) for event in told]}, view)
