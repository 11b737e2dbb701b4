"""Looking back: the log and the recap."""

from collections.abc import Sequence

from keeper.engine.args import Args, whole
from keeper.engine.commands import Reply, command
from keeper.engine.facts import Event
from keeper.engine.phrases import shortened
from keeper.engine.view import GAP, Block, Span, Styled, Text, aside, heading, prose
from keeper.gamekit.context import AnyContext
from keeper.gamekit.events import COLUMNS, NOT_DELETED, as_now_worded, row_of
from keeper.gamekit.listing import ALL, LIST_OPTIONS, Listing
from keeper.journal import trackers
from keeper.journal.sessions import name_of

_RECAPPED = 5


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
    "[N] [all]",
    role="read",
    options=LIST_OPTIONS,
    complete=("all",),
    examples=["log", "log 50", "log all"],
)
def log(context: AnyContext, args: Args) -> Reply:
    """Show the last 20 things that happened, or the last N. With all, what was undone too."""
    undone = args.flag("all") is not None
    listing = Listing(args)
    if args.words:
        listing.shown = whole(args.text, "The number of lines", 1, ALL)
    events = list(context.logbook.events(last=listing.needed, undone=undone))
    total = context.logbook.value("SELECT count(*) FROM facts")
    if not undone:
        total -= context.logbook.value(
            "SELECT count(*) FROM entries e CROSS JOIN facts f ON f.entry_id = e.id"
            " WHERE status IN ('undone', 'dropped', 'canceled')"
        )
    rows = [row_of(event) for event in events]
    view = by_session(events) or [aside("Nothing has happened yet.")]
    return Reply({"rows": rows, "total": total}, view + listing.footer(rows, total, COLUMNS))


@command("recap", role="read")
def recap(context: AnyContext, args: Args) -> Reply:
    """Remind yourself where you left off."""
    session, place = context.journal.session, context.journal.place
    title = [context.name, name_of(session.number, session.title) if session else "", place]
    view: list[Block] = [heading(" · ".join(part for part in title if part))]
    skipped = ", ".join(
        f"'{kind}'" for kind, of in context.kinds.by_name.items() if not of.recapped
    )
    where = f"kind NOT IN ({skipped}) AND {NOT_DELETED}"
    events = list(as_now_worded(context, context.logbook.events(where, last=_RECAPPED)))
    view += [_line(event._replace(text=shortened(event.text, 220))) for event in events]
    view += [GAP, *story] if (story := trackers.recap(context)) else []
    view += [GAP, *context.game.view(context.state, context.rules)]
    if session and session.opened != context.today and not session.backdated:
        view.append(aside(f"This session began on {session.opened}. For a new one: session start"))
    if step := context.game.next_step(context.state):
        view.append(aside(step))
    data = {"session": session and session.number, "place": place}
    return Reply(data | {"rows": [row_of(event) for event in events]}, view)
