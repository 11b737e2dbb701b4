"""Looking back: the log."""

from collections.abc import Sequence
from typing import Annotated

from keeper.engine.commands import Reply, command
from keeper.engine.facts import Event
from keeper.engine.params import Flag, Number
from keeper.engine.view import Block, Span, Styled, Text, aside, heading, prose
from keeper.gamekit.context import AnyContext
from keeper.gamekit.events import COLUMNS, row_of
from keeper.gamekit.listing import Listed
from keeper.journal.filters import Filtered, as_sql
from keeper.store.logbook import PLACE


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


@command(
    "log",
    role="read",
    examples=["log", "log 50", "log all"],
)
def log(
    context: AnyContext,
    lines: Annotated[int | None, Number(what="the number of lines")] = None,
    *,
    undone: Annotated[bool, Flag("all")] = False,
    filters: Filtered,
    listing: Listed,
) -> Reply:
    """Show the last 20 things that happened, or the last N. With all, what was undone too."""
    listing.last = lines or listing.last
    where, values = as_sql(context, filters, place=PLACE, date="day")
    events = list(context.logbook.events(where, last=listing.needed, undone=undone, **values))
    total = context.logbook.value("SELECT count(*) FROM facts")
    if values:
        total = context.logbook.value(
            "SELECT count(*) FROM facts f CROSS JOIN entries e ON e.id = f.entry_id"
            f" WHERE {where} AND (status = 'live' OR :undone)",
            undone=undone,
            **values,
        )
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
